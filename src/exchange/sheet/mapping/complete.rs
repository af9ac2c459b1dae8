//! Completes a mapping, with a line for each column and setting that it does not have yet.

use super::propose::{self, Cells};
use super::{ColumnLine, ColumnRule, Mapping, STOP_AT_CONFLICTS};
use crate::base::error::Result;
use crate::base::yaml;
use crate::exchange::merge::Field;
use crate::exchange::sheet::lookup::Lookup;
use crate::exchange::sheet::notation::ID_COLUMN;
use crate::exchange::sheet::preset::Preset;
use crate::exchange::sheet::reader::{Table, same_name};
use crate::model::Key;
use crate::model::terms::holding_words;

const UNDECIDED_ROWS: &str = "undecided  # hold, or publish";
pub(super) const MAY_HOLD: &str =
    "if it holds rows back: {key: status, publish: [...], hold: [...]}";

impl Mapping {
    /// Chooses the preset, and adds its mark for comment rows. This comes first, because those rows
    /// must be removed before the columns are looked at.
    pub fn prepared(&self, tables: &[Table]) -> Result<Self> {
        let preset = if self.has("preset") { self.preset } else { Preset::recognising(tables) };
        let mark = preset.comment_mark.as_deref();
        let mapping = match mark.filter(|_| self.columns.is_empty() && self.comment_mark.is_none())
        {
            Some(mark) => self.with_setting("skip_rows_starting_with", &yaml::scalar(mark))?,
            None => self.clone(),
        };
        Ok(Self { preset, ..mapping })
    }

    /// The mapping with a line for each column. A column that one of the `others` holds back is
    /// left undecided, unless the preset holds it back in the same way.
    pub fn completed(&self, tables: &[Table], others: &[Self], lookup: &Lookup) -> Result<Self> {
        let id = tables.first().and_then(|table| propose::id_column(table, self.preset));
        let all: Vec<_> = Cells::of_each_column(tables).collect();
        let is_id = |name: &str| match self.id_columns.is_empty() {
            true => id.is_some_and(|id| id.name == name),
            false => self.is_id(name),
        };
        let new = all.iter().filter(|cells| self.rule(&cells.column.name).is_none());
        let new = new.filter_map(|it| self.proposed(it, is_id(&it.column.name), others, lookup));
        let revised = self.columns.iter().filter_map(|entry| {
            let cells = all.iter().find(|cells| same_name(&cells.column.name, &entry.name));
            self.revised(entry, cells, lookup)
        });
        let new: Vec<_> = new.collect();
        let new_columns = new.iter().map(|line| line.name.clone()).collect();
        let lines: Vec<_> = revised.chain(new).collect();

        let has_hidden_rows = tables.iter().flat_map(|table| &table.rows).any(|row| row.hidden);
        // A mapping that version 0.1 wrote gets no `preset` line until something else in it
        // changes.
        let is_changed =
            !lines.is_empty() || has_hidden_rows || !self.has_read("*", &lookup.archive.history);
        let id_name =
            id.map(|column| &*column.name).or(self.preset.is_export().then_some(ID_COLUMN));
        let hides_status = tables.iter().any(|table| self.preset.hides_status(table));
        let settings = [
            ("preset", is_changed.then(|| self.preset.name.into())),
            ("id_column", id_name.map(yaml::scalar)),
            ("hidden_rows", has_hidden_rows.then_some(UNDECIDED_ROWS.into())),
            ("all_public", hides_status.then_some("undecided  # yes, or no for drafts".into())),
            ("dates", Some("certain  # or day-first, month-first, as-typed".into())),
            ("conflicts", Some(STOP_AT_CONFLICTS.into())),
        ];
        let mut mapping = self.clone();
        for (name, value) in settings.into_iter().filter(|(name, _)| !self.has(name)) {
            if let Some(value) = value {
                mapping = mapping.with_setting(name, &value)?;
            }
        }
        Ok(Self { new_columns, ..mapping.with_lines(&lines)? })
    }

    /// The line for a new column. An empty column of scans gets none yet, because its first cells
    /// decide how it is split and whether files may be missing.
    fn proposed(
        &self,
        cells: &Cells,
        is_id: bool,
        others: &[Self],
        lookup: &Lookup,
    ) -> Option<ColumnLine> {
        let (column, rule) = (cells.column, propose::rule(cells, self.preset, lookup));
        let is_empty = cells.is_empty();
        let held_back = others.iter().filter_map(|other| other.rule(&column.name));
        let held_back = held_back.filter(|other| other.holds_anything_back() && **other != rule);
        let held_back = held_back.max_by_key(|rule| rule.guards_publication());
        let publishes = !rule.is_left_out() && !rule.holds_anything_back();
        // An id column is published as an identifier too, if it holds the keeper's own numbers.
        // Another system's ids mean nothing outside it, and a column called `id` is only the id.
        let is_number = self.columns.is_empty()
            && self.preset.name == Preset::plain().name
            && !column.hidden
            && !same_name(&column.heading, Key::Id.name());
        let (rule, comment) = match (rule, held_back) {
            (ColumnRule::Undecided, _) if is_id && is_number => {
                (ColumnRule::to(Field::plain(Key::Identifier)), "it is the id too")
            }
            (ColumnRule::Undecided, _) if is_id => (ColumnRule::Ignore, "it is the id"),
            (_, Some(other)) if !is_id && (publishes || other.guards_publication()) => {
                (ColumnRule::Undecided, "another mapping holds it back")
            }
            (rule, _) if is_empty && matches!(rule.key(), Some(Key::File | Key::Thumbnail)) => {
                return None;
            }
            _ if publishes && column.hidden && !is_id => {
                (ColumnRule::Undecided, "hidden in the spreadsheet")
            }
            (ColumnRule::Ignore, _) => (ColumnRule::Ignore, "administrative"),
            (ColumnRule::Undecided, _) if holding_words::in_heading(&column.name) => {
                (ColumnRule::Undecided, MAY_HOLD)
            }
            (ColumnRule::Undecided, _) if is_empty => (ColumnRule::Undecided, "empty so far"),
            (rule, _) => (rule, ""),
        };
        Some(ColumnLine { comment, ..ColumnLine::new(&column.name, rule) })
    }
}
