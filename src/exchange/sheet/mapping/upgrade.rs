//! Completes the lines of a mapping that version 0.1 wrote, or that leave something unsaid.

use super::complete::MAY_HOLD;
use super::propose::{self, Cells};
use super::{Children, ColumnLine, ColumnRule, MappedColumn, Mapping, ValueRule};
use crate::exchange::sheet::heading::ColumnHeading;
use crate::exchange::sheet::holding::{CellLists, Effect};
use crate::exchange::sheet::lookup::Lookup;
use crate::model::Key;
use crate::model::terms::holding_words;

const WAS_GUESSED: &str = "published by a guess: `ignore` takes its values out, its key keeps them";
/// What version 0.1 wrote after the columns that it left out by itself.
const NOT_KNOWN: &str = "# not known";
const WAS_EMPTY: &str = "# not known, and empty";

impl Mapping {
    /// The line that replaces this one, if it is incomplete or was a risky guess of version 0.1.
    pub(super) fn revised(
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

    /// Whether version 0.1 published the column without asking, though it may be for the staff
    /// alone. That is a hidden column, or a `Location` in a table that has an `objectid`.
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

/// The lists for a column that has the words of an item's own `status`.
fn statuses() -> CellLists {
    let mut lists = CellLists::default();
    ["", "published"].iter().for_each(|cell| _ = lists.add(cell, Effect::Publish));
    ["draft", "withdrawn"].iter().for_each(|cell| _ = lists.add(cell, Effect::Hold));
    lists
}
