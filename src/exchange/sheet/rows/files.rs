//! Finds the files that a row names.

use std::collections::HashSet;

use super::{AWAITED_SCAN_REMEDY, RowReader};
use crate::archive;
use crate::base::diagnostic::Refusal;
use crate::base::text::quote;
use crate::base::xml::XmlText;
use crate::exchange::merge::plain;
use crate::exchange::sheet::layout::ValueColumn;
use crate::exchange::sheet::lookup::is_address;
use crate::model::{Detail, Key, Value};

impl RowReader<'_> {
    /// For a row that names no file.
    pub fn add_scan_named_after_id(&mut self) {
        let layout = self.layout;
        let id = layout.id(self.row).unwrap_or_default();
        if id.is_empty() || layout.has_cell(self.row, Key::File) {
            return;
        }
        match self.path_of(&id, Key::File) {
            Ok(path) => {
                let at = self.read.values.partition_point(|value| value.key <= Key::File);
                self.read.values.splice(at..at, path.and_then(|path| plain(Key::File, &path)));
            }
            Err(refusal) => {
                let error = layout.table.error(self.row, layout.column_of(None), refusal);
                self.read.diagnostics.push(error.into_warning());
            }
        }
    }

    /// The path of the one file that a name fits. If the row's item already has such a file, it
    /// keeps it, even if this copy of the folder lacks it or a second file now fits too.
    fn path_of(&self, name: &str, key: Key) -> Result<Option<String>, Refusal> {
        let lookup = self.layout.lookup;
        let item = self.layout.id(self.row).ok().and_then(|id| lookup.item(&id));
        let mut own = item.iter().flat_map(|item| &item.values).filter(|value| value.key == key);
        if let Some(value) =
            own.find(|it| !is_address(&it.text) && archive::name_fits(name, &it.text))
        {
            return Ok(Some(value.text.to_string()));
        }
        match lookup.archive.files.fitting(name)[..] {
            [] => Ok(None),
            [path] => Ok(Some(path.to_owned())),
            [one, other, ..] => Err(Refusal::new(
                format!("`{}` could be files/{one} or files/{other}", quote(name)),
                "give the scan's folder and its ending too, in the column of scans",
            )),
        }
    }

    /// Replaces each name by its file's path. Repeated files are left out, and so are missing ones
    /// if the mapping says `missing: wait`.
    pub fn resolve_files(&mut self, source: &ValueColumn, values: &mut Vec<Value>) {
        let (key, lookup) = (source.rule.field.key, self.layout.lookup);
        let earlier = self.read.values.iter().filter(|value| value.key == key);
        let mut seen: HashSet<_> = earlier.map(|value| value.text.to_string()).collect();
        // Some spreadsheets give a file's name in one column, and its whole path or address in
        // another.
        let others = self
            .layout
            .sources
            .iter()
            .filter(|it| it.rule.field.key == key && it.column.index != source.column.index);
        let others: Vec<_> = others.map(|other| self.row.cell(other.column.index)).collect();
        let is_name_in = |name: &str, path: &str| {
            path.strip_suffix(name).is_some_and(|rest| rest.ends_with('/'))
        };
        let is_here = |name: &str| !is_address(name) && lookup.archive.files.find(name).is_ok();
        values.retain_mut(|value| {
            let is_exact = is_address(&value.text) || is_here(&value.text);
            let is_in_other = others.iter().any(|other| is_name_in(&value.text, other));
            if !is_exact && !is_in_other {
                match self.path_of(&value.text, key).and_then(|it| it.map(XmlText::new).transpose())
                {
                    Ok(Some(path)) => value.text = path,
                    Ok(None) => {}
                    Err(refusal) => {
                        self.error(source.column, refusal);
                        return false;
                    }
                }
            }
            let text = value.text.as_str();
            let is_twin = |other: &&str| {
                is_name_in(text, other) && !is_here(text)
                    || is_name_in(other, text) && is_here(other)
            };
            if others.iter().any(is_twin) || !seen.insert(text.to_owned()) {
                return false;
            }
            let mut awaits = |name: &str| {
                let is_awaited = source.rule.waits && lookup.is_awaited(name);
                if is_awaited {
                    let cause = format!("left out `{}`, which is not in files/", quote(name));
                    self.warn(source.column, Refusal::new(cause, AWAITED_SCAN_REMEDY));
                }
                is_awaited
            };
            if awaits(text) {
                self.read.awaited.push(value.clone());
                return false;
            }
            if value.detail(Detail::Transcript).is_some_and(awaits) {
                let details = value.details().iter().filter(|(it, _)| *it != Detail::Transcript);
                value.set_details(Vec::from_iter(details.cloned()));
            }
            true
        });
    }
}
