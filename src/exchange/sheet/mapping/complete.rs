//! Adds to a mapping what it does not say yet about a sheet.

use std::collections::HashSet;

use super::propose::{self, Cells};
use super::{
    Children, ColumnLine, ColumnRule, MappedColumn, Mapping, STOP_AT_CONFLICTS, ValueRule,
};
use crate::base::error::Result;
use crate::base::yaml;
use crate::exchange::sheet::heading::ColumnHeading;
use crate::exchange::sheet::holding::{CellLists, Effect};
use crate::exchange::sheet::lookup::Lookup;
use crate::exchange::sheet::notation::ID_COLUMN;
use crate::exchange::sheet::preset::Preset;
use crate::exchange::sheet::reader::{Table, same_name};
use crate::model::Key;
use crate::model::terms::holding_words;

const UNDECIDED_ROWS: &str = "undecided  # hold, or publish";
const MAY_HOLD: &str = "if it holds rows back: {key: status, publish: [...], hold: [...]}";
const WAS_GUESSED: &str = "published by a guess: `ignore` takes its values out, its key keeps them";
/// What version 0.1 wrote after the columns that it left out by itself.
const NOT_KNOWN: &str = "# not known";
const WAS_EMPTY: &str = "# not known, and empty";

impl Mapping {
    /// The mapping with the preset and the settings that decide which rows there are.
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

    /// The mapping with a line for each column. A new one keeps back what `others` keep back.
    pub fn completed(&self, tables: &[Table], others: &[Self], lookup: &Lookup) -> Result<Self> {
        let id = tables.first().and_then(|table| propose::id_column(table, self.preset));
        let mut seen = HashSet::new();
        let columns = tables.iter().flat_map(|table| &table.columns);
        let columns = columns.filter(|column| seen.insert(column.name.to_lowercase()));
        let all: Vec<_> = columns.map(|column| Cells { tables, column }).collect();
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
        let lines: Vec<_> = revised.chain(new).collect();

        let has_hidden_rows = tables.iter().flat_map(|table| &table.rows).any(|row| row.hidden);
        // One that version 0.1 wrote stays as it is while nothing in it needs to change.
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
        mapping.with_lines(&lines)
    }

    /// `None` for a column of files that is empty, as its first names decide how it is read.
    fn proposed(
        &self,
        cells: &Cells,
        is_id: bool,
        others: &[Self],
        lookup: &Lookup,
    ) -> Option<ColumnLine> {
        let (column, rule) = (cells.column, propose::rule(cells, self.preset, lookup));
        let is_empty = cells.filled().next().is_none();
        let kept_back = others.iter().filter_map(|other| other.withholding_rule(&column.name));
        let kept_back = kept_back.max_by_key(|rule| rule.guards_publication());
        let publishes = !rule.is_left_out() && !rule.guards_publication();
        let (rule, comment) = match (rule, kept_back) {
            (ColumnRule::Undecided, _) if is_id => (ColumnRule::Ignore, "it is the id"),
            (_, Some(ColumnRule::Ignore)) if publishes => {
                (ColumnRule::Ignore, "as in another mapping")
            }
            (_, Some(other)) if other.guards_publication() => {
                (other.clone(), "as in another mapping")
            }
            (rule, _) if is_empty && matches!(rule.key(), Some(Key::File | Key::Thumbnail)) => {
                return None;
            }
            _ if publishes && column.hidden && !is_id => {
                (ColumnRule::Undecided, "hidden in the sheet")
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

    /// A better line for one that leaves something unsaid, as those of version 0.1 do.
    fn revised(
        &self,
        entry: &MappedColumn,
        cells: Option<&Cells>,
        lookup: &Lookup,
    ) -> Option<ColumnLine> {
        let by_preset = || Some(propose::rule(cells?, self.preset, lookup));
        let rule = match &entry.rule {
            ColumnRule::Status { cells: None, keeps_access } => {
                let lists = match by_preset()? {
                    ColumnRule::Status { cells, .. } => cells,
                    _ if holding_words::in_heading(&entry.name) => None,
                    _ => propose::with_spellings(statuses(), cells?),
                };
                ColumnRule::Status { cells: Some(lists?), keeps_access: *keeps_access }
            }
            ColumnRule::Ignore if !self.has("preset") && !self.is_id(&entry.name) => {
                let line = self.text.lines().nth(entry.at.line as usize - 1).unwrap_or_default();
                let is_old =
                    line.contains(NOT_KNOWN) || self.has_read("*", &lookup.archive.history);
                match self.preset.rules(&ColumnHeading::of(&entry.name)) {
                    _ if !is_old => return None,
                    Some([ColumnRule::Ignore]) => return None,
                    // Its rows may have been published as items, so they stay items.
                    Some([ColumnRule::Parent { by_depth, .. }]) => {
                        ColumnRule::Parent { children: Children::Items, by_depth: *by_depth }
                    }
                    _ if !holding_words::in_heading(&entry.name) => return None,
                    _ => match by_preset().filter(ColumnRule::guards_publication) {
                        Some(rule) if line.contains(WAS_EMPTY) => rule,
                        _ => {
                            let line = ColumnLine::new(&entry.name, ColumnRule::Undecided);
                            return Some(ColumnLine { comment: MAY_HOLD, ..line });
                        }
                    },
                }
            }
            ColumnRule::Values(rule) if self.is_old_guess(entry, rule, cells?, lookup) => {
                let line = ColumnLine::new(&entry.name, ColumnRule::Undecided);
                return Some(ColumnLine { comment: WAS_GUESSED, ..line });
            }
            _ => return None,
        };
        Some(ColumnLine::new(&entry.name, rule))
    }

    /// Whether version 0.1 published the column by itself, though it may be for the staff alone:
    /// a hidden one, or a `Location` beside an `objectid`.
    fn is_old_guess(
        &self,
        entry: &MappedColumn,
        rule: &ValueRule,
        cells: &Cells,
        lookup: &Lookup,
    ) -> bool {
        let is_location = || {
            rule.field.key == Key::Spatial
                && ColumnHeading::of(&entry.name).bare == "location"
                && cells.tables.iter().any(|table| table.own_column("objectid").is_some())
                && propose::rule(cells, self.preset, lookup) == ColumnRule::Undecided
        };
        let is_hidden = cells.column.hidden
            && !self.is_id(&entry.name)
            && !self.preset.is_export()
            && !entry.rule.guards_publication();
        !self.has("preset")
            && (is_hidden || is_location())
            && self.has_read("*", &lookup.archive.history)
    }
}

/// What the key `status` itself takes.
fn statuses() -> CellLists {
    let mut lists = CellLists::default();
    ["", "published"].iter().for_each(|cell| _ = lists.add(cell, Effect::Publish));
    ["draft", "withdrawn"].iter().for_each(|cell| _ = lists.add(cell, Effect::Hold));
    lists
}
