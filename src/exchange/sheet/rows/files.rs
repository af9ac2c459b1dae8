//! Which of the files that a row names become values.

use std::collections::HashSet;

use super::RowReader;
use crate::base::diagnostic::Refusal;
use crate::base::text::quote;
use crate::exchange::sheet::layout::ValueColumn;
use crate::exchange::sheet::lookup::is_address;
use crate::model::{Detail, Value};

impl RowReader<'_> {
    /// Leaves out the files that the row has named already, and those that it waits for.
    pub fn sift_files(&mut self, source: &ValueColumn, values: &mut Vec<Value>) {
        let (key, lookup) = (source.rule.field.key, self.layout.lookup);
        let earlier = self.read.values.iter().filter(|value| value.key == key);
        let mut seen: HashSet<_> = earlier.map(|value| value.text.to_string()).collect();
        // Some sheets give a file's name in one column, and its whole path or address in another.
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
                    self.warn(source.column, Refusal::new(cause, "put it there, and import again"));
                }
                is_awaited
            };
            if awaits(text) {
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
