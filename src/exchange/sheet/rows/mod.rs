//! Turns a row's cells into values, as the mapping says.

mod additions;
mod files;

use std::borrow::Cow;

use super::dates::{self, Dates, is_date};
use super::holding::{CellLists, Effect};
use super::layout::{TableLayout, ValueColumn};
use super::notation::{self, TOO_LONG};
use super::reader::{Column, Row};
use super::refusal::SheetRefusal;
use super::terms;
use crate::archive::policy::holds;
use crate::base::diagnostic::{Diagnostic, Refusal};
use crate::base::text::quote;
use crate::base::xml::XmlText;
use crate::exchange::merge::field::composed;
use crate::exchange::merge::history::Checksums;
use crate::exchange::merge::{Field, plain};
use crate::model::oai::SetSpec;
use crate::model::terms::holding_words;
use crate::model::{Detail, Key, Value, details};

/// The remedy of the warning about a scan that a row names and the archive does not have yet.
pub const AWAITED_SCAN_REMEDY: &str = "put it there, and import again";

#[derive(Default)]
pub struct RowValues {
    /// In the order of keys.
    pub values: Vec<Value>,
    /// Fields whose cell stands for values too long to export.
    pub omitted: Vec<Field>,
    /// The collections that the settings do not have yet, with their names.
    pub new_sets: Vec<(SetSpec, String)>,
    /// The files that were left out of `values` because they are not in `files/` yet.
    pub awaited: Vec<Value>,
    pub diagnostics: Vec<Diagnostic>,
}

struct RowReader<'a> {
    layout: &'a TableLayout<'a>,
    row: &'a Row,
    read: RowValues,
}

impl TableLayout<'_> {
    pub fn read(&self, row: &Row) -> RowValues {
        let read = RowValues { values: Vec::with_capacity(24), ..RowValues::default() };
        let mut reader = RowReader { layout: self, row, read };
        for source in &self.sources {
            if let Err(refusal) = reader.cell(source) {
                reader.error(source.column, refusal);
            }
        }
        if self.mapping.scans_by_id == Some(true) {
            reader.add_scan_named_after_id();
        }
        for &(column, lists, keeps_access) in &self.statuses {
            if let Err(refusal) = reader.status(column, lists, keeps_access) {
                reader.error(column, refusal);
            }
        }
        if self.holds_all || row.hidden && self.mapping.hidden_rows != Some(Effect::Publish) {
            reader.read.values.extend(plain(Key::Status, "draft"));
        }
        holds::keep_strictest(&mut reader.read.values);
        reader.read
    }

    /// In an export, the checksums of the item as it was then.
    pub fn exported<'r>(&self, row: &'r Row) -> Option<&'r str> {
        self.is_export.then(|| self.checksum_column.map_or("", |column| row.cell(column)))
    }
}

/// Gives the value the detail, unless it has one.
pub fn add_detail(value: &mut Value, detail: Detail, text: XmlText) {
    if value.detail(detail).is_none() && value.key.details().contains(&detail) {
        let mut all = value.details().to_vec();
        all.push((detail, text));
        all.sort_by_key(|(detail, _)| value.key.details().iter().position(|it| it == detail));
        value.set_details(all);
    }
}

impl RowReader<'_> {
    fn error(&mut self, column: &Column, refusal: impl Into<SheetRefusal>) {
        self.read.diagnostics.push(self.layout.table.error(self.row, column.index, refusal));
    }

    fn warn(&mut self, column: &Column, refusal: impl Into<SheetRefusal>) {
        let error = self.layout.table.error(self.row, column.index, refusal);
        self.read.diagnostics.push(error.into_warning());
    }

    fn cell(&mut self, source: &ValueColumn) -> Result<(), SheetRefusal> {
        let (layout, ValueColumn { column, rule, .. }) = (self.layout, source);
        let (cell, key) = (layout.cell(self.row, column.index)?, rule.field.key);
        if cell == TOO_LONG {
            self.read.omitted.push(rule.field.clone());
            return Ok(());
        } else if cell.is_empty() {
            self.warn_of_unused_additions(source);
            return Ok(());
        }
        // An address must keep its exact characters.
        let is_exact =
            matches!(key, Key::OaiIdentifier | Key::Url | Key::OldUrl | Key::File | Key::Thumbnail);
        let cell = if is_exact { cell.into() } else { composed(cell) };
        let mut parts = notation::split(&cell, &rule.separators);
        if key == Key::File && !layout.is_export {
            parts = parts.into_iter().map(terms::file).flat_map(notation::addresses).collect();
        }
        if layout.is_export
            && let Some(warning) = notation::unsplit_list(key, &parts)
            && !self.is_unedited(&rule.field, &parts)
        {
            self.warn(column, warning);
        }
        let order = match is_date(key) && self.is_unedited(&rule.field, &parts) {
            true => Dates::AsTyped,
            false => rule.dates.unwrap_or(layout.mapping.dates),
        };
        let mut values = Vec::with_capacity(parts.len());
        for part in parts {
            let text = self.text(layout.unless_filler(part), part == cell, order, source)?;
            values.push(notation::value(&rule.field, &text)?);
        }
        for (other, addition) in &source.additions {
            if let Err(refusal) = self.add(other, addition, source, &mut values) {
                self.error(other, refusal);
            }
        }
        let mut values: Vec<_> = values.into_iter().flatten().collect();
        if let Some(label) = &rule.label {
            values.iter_mut().for_each(|value| add_detail(value, Detail::Label, label.clone()));
        }
        match key {
            Key::File | Key::Thumbnail if !layout.is_export => {
                self.resolve_files(source, &mut values)
            }
            Key::Coordinates if !layout.is_export => values.retain(|value| {
                let Err(why) = value.text.parse::<details::Coordinates>() else { return true };
                let remedy =
                    "give a latitude and a longitude in decimal degrees, such as 46.73 and -117.00";
                self.warn(column, Refusal::new(format!("left out: {}", why.cause), remedy));
                false
            }),
            _ => {}
        }
        self.read.values.append(&mut values);
        let own = self.read.values.iter().filter(|value| value.key == key);
        if key.takes_one_value() && key != Key::Embargo && own.count() > 1 {
            let path = layout.mapping.path.display();
            let remedy = format!("map only one column to it in {path}, and do not split that");
            return Err(SheetRefusal::new(format!("`{}` takes one value", rule.field), "", remedy));
        }
        Ok(())
    }

    /// The text of the value that one part of a cell gives. Empty if it gives none.
    fn text<'p>(
        &mut self,
        part: &'p str,
        is_whole_cell: bool,
        order: Dates,
        source: &ValueColumn,
    ) -> Result<Cow<'p, str>, SheetRefusal> {
        let layout = self.layout;
        Ok(match source.rule.field.key {
            _ if part.is_empty() => "".into(),
            Key::Embargo if holding_words::says_no(part) => "".into(),
            Key::Sets => {
                let spec = layout.lookup.set(part)?;
                if !layout.lookup.has_set(spec.as_str()) {
                    self.read.new_sets.push((spec.clone(), XmlText::new(part)?.to_string()));
                }
                spec.to_string().into()
            }
            key if is_date(key) => {
                let meant =
                    layout.table.day(self.row, source.column.index).filter(|_| is_whole_cell);
                let read = if key == Key::Embargo { dates::read_day } else { dates::read };
                read(part, order, meant).map_err(|cause| {
                    let line = layout.mapping.how_to_set("dates: day-first");
                    let in_mapping = format!(
                        "{line}, or with `month-first`, or with `as-typed` to leave them alone"
                    );
                    SheetRefusal::new(cause, "write such dates like 1923-10-25", in_mapping)
                })?
            }
            _ if layout.is_export => part.into(),
            Key::Url => terms::page(part, layout.mapping.preset.terms),
            key => {
                let term = terms::bare(part, key, layout.mapping.preset.terms);
                term.map_err(|why| self.warn(source.column, why)).unwrap_or_default().into()
            }
        })
    }

    /// Whether an export's cell still says what its item said, as far as can be told.
    fn is_unedited(&self, field: &Field, parts: &[&str]) -> bool {
        let Some(exported) = self.layout.exported(self.row) else { return false };
        let values: Vec<_> =
            parts.iter().filter_map(|part| notation::value(field, part).ok()?).collect();
        self.layout.checksum_column.is_none()
            || field.checksum(&values) == Checksums::parse(exported).latest(&field.to_string())
    }

    fn status(
        &mut self,
        column: &Column,
        lists: &CellLists,
        keeps_access: bool,
    ) -> Result<(), SheetRefusal> {
        let (cell, values) = (self.layout.cell(self.row, column.index)?, &mut self.read.values);
        // A filler such as `NULL` may mean that the export lost the status, so it does not count as
        // an empty cell.
        let cell = if cell.is_empty() { self.row.cell(column.index) } else { cell };
        let is = |words: &[&str]| words.iter().any(|word| cell.eq_ignore_ascii_case(word));
        values.extend(match lists.effect(cell) {
            Some(Effect::Publish) if is(&["published"]) => plain(Key::Status, cell),
            Some(Effect::Publish) if keeps_access && is(&["open", "open access"]) => {
                plain(Key::AccessRights, cell)
            }
            Some(Effect::Publish) => None,
            Some(Effect::Embargo) if values.iter().any(|value| value.key == Key::Embargo) => None,
            Some(_) => plain(Key::Status, if is(&["draft", "withdrawn"]) { cell } else { "draft" }),
            None => {
                let what = if cell.is_empty() {
                    "an empty cell".into()
                } else {
                    format!("`{}`", quote(cell))
                };
                let cause =
                    format!("it is not known whether {what} means that the row may be published");
                let path = self.layout.mapping.path.display();
                let remedy = format!("add it to the column's `publish` or `hold` in {path}");
                return Err(SheetRefusal::new(cause, "change the cell", remedy));
            }
        });
        Ok(())
    }
}
