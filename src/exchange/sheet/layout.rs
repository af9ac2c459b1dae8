//! Applies the mapping to one table, to find out which column gives what.

use super::holding::CellLists;
use super::lookup::Lookup;
use super::mapping::{Addition, Children, ColumnRule, MappedColumn, Mapping, ValueRule};
use super::notation::{self, CHECKSUM_COLUMN, ERRORS};
use super::reader::{Column, Row, Table, same_name};
use super::refusal::SheetRefusal;
use super::{Sheet, targets};
use crate::base::diagnostic::{Diagnostic, Refusal};
use crate::base::xml::XmlText;
use crate::exchange::merge::field::composed;
use crate::exchange::merge::{Field, Target};
use crate::model::Key;

pub struct TableLayout<'a> {
    pub table: &'a Table,
    pub mapping: &'a Mapping,
    pub lookup: &'a Lookup<'a>,
    pub is_export: bool,
    /// All its rows become drafts, because it does not say which of them are public.
    pub holds_all: bool,
    pub id_columns: Vec<usize>,
    /// The fields that its columns can change, sorted.
    pub targets: Vec<Target>,
    /// The history's lines for how its columns are mapped.
    pub history_lines: Vec<String>,
    /// The columns that give values, sorted by key.
    pub sources: Vec<ValueColumn<'a>>,
    /// The columns that decide what is published. The flag says whether a cell that reads `open` is
    /// also kept as `accessRights`.
    pub statuses: Vec<(&'a Column, &'a CellLists, bool)>,
    /// The first of `parent_columns`, which says what rows with a parent become.
    pub parent: Option<ParentColumn>,
    pub parent_columns: Vec<ParentColumn>,
    pub order_column: Option<usize>,
    pub checksum_column: Option<usize>,
    /// Texts such as `NULL`, which count as empty cells.
    fillers: &'a [String],
}

/// A column that gives values, with the columns that say more about them.
pub struct ValueColumn<'a> {
    pub column: &'a Column,
    pub rule: &'a ValueRule,
    pub additions: Vec<(&'a Column, &'a Addition)>,
}

#[derive(Clone, Copy)]
pub struct ParentColumn {
    pub index: usize,
    pub children: Children,
    pub by_depth: bool,
}

impl<'a> TableLayout<'a> {
    pub fn new(
        table: &'a Table,
        sheet: &'a Sheet,
        lookup: &'a Lookup,
        id_columns: Vec<usize>,
    ) -> Self {
        let mapping = &sheet.mapping;
        // Columns are taken in the mapping's order. Otherwise moving a column would reorder the
        // values, and move the items' datestamps.
        let mapped =
            || mapping.columns.iter().filter_map(|it| Some((table.column(&it.name)?, &it.rule)));
        let (mut sources, mut statuses, mut parent_columns, mut order_column) =
            (Vec::new(), Vec::new(), Vec::new(), None);
        for (column, rule) in mapped() {
            match rule {
                ColumnRule::Values(rule) => {
                    sources.push(ValueColumn { column, rule, additions: Vec::new() })
                }
                ColumnRule::Status { cells: Some(cells), keeps_access } => {
                    statuses.push((column, cells, *keeps_access));
                    let remarks = cells.remarks.as_deref();
                    sources.extend(remarks.map(|rule| ValueColumn {
                        column,
                        rule,
                        additions: Vec::new(),
                    }));
                }
                &ColumnRule::Parent { children, by_depth } => {
                    parent_columns.push(ParentColumn { index: column.index, children, by_depth });
                }
                ColumnRule::Order => order_column = Some(column.index),
                _ => {}
            }
        }
        for (column, rule) in mapped() {
            let ColumnRule::Adds { of, addition } = rule else { continue };
            for name in of {
                named(name, &mut sources)
                    .for_each(|source| source.additions.push((column, addition)));
            }
        }
        for source in &mut sources {
            // A range's end date must be added before the range is marked as approximate.
            source.additions.sort_by_key(|(_, addition)| **addition == Addition::Approximate);
        }
        sources.sort_by_key(|source| source.rule.field.key);
        let (targets, history_lines) = targets::of(table, &sources, sheet, &lookup.archive.history);
        Self {
            table,
            mapping,
            lookup,
            holds_all: mapping.preset.hides_status(table) && mapping.all_public != Some(true),
            is_export: mapping.preset.is_export(),
            fillers: mapping.preset.fillers(),
            id_columns,
            targets,
            history_lines,
            sources,
            statuses,
            parent: parent_columns.first().copied(),
            parent_columns,
            order_column,
            checksum_column: table.own_column(CHECKSUM_COLUMN).map(|column| column.index),
        }
    }

    /// An error for each column that decided what is published, and that the table now lacks.
    pub fn deleted_column_errors(&self, sheet: &Sheet) -> Vec<Diagnostic> {
        let (table, history) = (self.table, &self.lookup.archive.history);
        let was_here = |name: &str| {
            sheet.tables.iter().all(|table| table.column(name).is_none())
                || targets::place_in_tab(table, sheet, name)
                    .is_some_and(|place| history.column(&place).is_some())
        };
        // An export is exempt: its items exist, and keep any value for which it has no column.
        let guards = self
            .mapping
            .columns
            .iter()
            .filter(|it| it.rule.guards_publication() && !self.is_export);
        let lost =
            guards.filter(|entry| table.column(&entry.name).is_none() && was_here(&entry.name));
        let error = |name: &str| {
            let cause = format!("the column `{name}` decides what is published, and is gone");
            let remedy = format!(
                "edit its line in {}: if the column was renamed, give that line the new name, and delete any \
                 other line for it; if the column is no longer needed, delete the line",
                self.mapping.path.display()
            );
            table.error_in_header(SheetRefusal::new(cause, "put it back", remedy))
        };
        lost.map(|entry| error(&entry.name)).collect()
    }

    /// A warning for each deleted column whose values stay in the items.
    pub fn deleted_column_warnings(&self, sheet: &Sheet) -> Vec<Diagnostic> {
        let history = &self.lookup.archive.history;
        let stays = |entry: &&MappedColumn| {
            let is_spoken_for = |field: Field| self.targets.iter().any(|it| it.field == field);
            !self.is_export
                && !entry.rule.field().is_none_or(is_spoken_for)
                && sheet.tables.iter().all(|table| table.column(&entry.name).is_none())
                && history.column(&self.mapping.place("*", &entry.name)).is_some()
        };
        let warning = |entry: &MappedColumn| {
            let cause = format!(
                "the spreadsheet has no column `{}` now, and its values stay in the items",
                entry.name
            );
            let remedy = "to take them out, map it to `ignore` and import again; to keep them, delete this line";
            Diagnostic::warning(&self.mapping.path, entry.at, cause, remedy)
        };
        self.mapping.columns.iter().filter(stays).map(warning).collect()
    }

    /// The column to name in an error of a field, or of the whole row.
    pub fn column_of(&self, field: Option<&Field>) -> usize {
        let source = self.sources.iter().find(|source| Some(&source.rule.field) == field);
        let status =
            self.statuses.first().filter(|_| field.is_some_and(|it| it.key == Key::Status));
        let column = source.map(|source| source.column).or(status.map(|(column, ..)| *column));
        column.map(|column| column.index).or(self.id_columns.first().copied()).unwrap_or(0)
    }

    pub fn cell<'r>(&self, row: &'r Row, column: usize) -> Result<&'r str, Refusal> {
        let cell = row.cell(column);
        if cell.starts_with('#') && ERRORS.contains(&cell) {
            let cause = format!("the cell shows the error {cell}");
            return Err(Refusal::new(cause, "fix its formula, or empty it"));
        }
        Ok(if self.is_export {
            notation::without_apostrophe(cell)
        } else {
            self.unless_filler(cell)
        })
    }

    /// The row's cell in a column that the preset names. Empty if there is no such column.
    pub fn cell_in<'r>(&self, row: &'r Row, column: Option<&str>) -> &'r str {
        let column = column.and_then(|name| self.table.column(name));
        column.map_or("", |column| self.unless_filler(row.cell(column.index)))
    }

    /// The language of the row, if the spreadsheet has a row for each translation of an item.
    pub fn language<'r>(&self, row: &'r Row) -> &'r str {
        self.cell_in(row, self.mapping.preset.translated_by.as_deref())
    }

    pub fn unless_filler<'r>(&self, text: &'r str) -> &'r str {
        if self.fillers.iter().any(|filler| filler == text) { "" } else { text }
    }

    /// Whether the row has a cell for the key.
    pub fn has_cell(&self, row: &Row, key: Key) -> bool {
        let mut sources = self.sources.iter().filter(|source| source.rule.field.key == key);
        sources.any(|source| !self.unless_filler(row.cell(source.column.index)).is_empty())
    }

    /// The row's id. It is empty if any of the cells that make it is empty.
    pub fn id(&self, row: &Row) -> Result<String, Refusal> {
        let cells = self.id_columns.iter().map(|column| self.cell(row, *column));
        let cells = cells.collect::<Result<Vec<_>, _>>()?;
        let id = XmlText::new(composed(&cells.join("-")))?;
        let is_last = self.table.rows.last().is_some_and(|last| last.number == row.number);
        let is_total = || {
            ["total", "totals", "sum", "grand total"]
                .contains(&id.to_lowercase().trim_end_matches(':'))
        };
        if self.is_export {
            Ok(id.to_string())
        } else if row.cells == self.table.header.cells || is_last && is_total() {
            Err(Refusal::new("this row is a heading or a total, not an item", "delete the row"))
        } else if id.contains("E+") && id.parse::<f64>().is_ok() {
            let remedy = "give the column the format Text, and type such ids again";
            Err(Refusal::new(format!("the spreadsheet has rounded this id to {id}"), remedy))
        } else if cells.is_empty() || cells.contains(&"") {
            Ok(String::new())
        } else {
            Ok(format!("{}{id}", self.mapping.id_prefix))
        }
    }
}

/// The column that has this name, or else the first that is mapped to the key of this name. For
/// `file` it gives every such column, because a row's scan may be in any of them.
fn named<'s, 'a>(
    name: &str,
    sources: &'s mut [ValueColumn<'a>],
) -> impl Iterator<Item = &'s mut ValueColumn<'a>> {
    let key = Key::from_name(name);
    let is_a_column = sources.iter().any(|source| same_name(&source.column.name, name));
    let by_key = key == Some(Key::File) || !is_a_column;
    let fitting = sources.iter_mut().filter(move |source| {
        same_name(&source.column.name, name) || by_key && Some(source.rule.field.key) == key
    });
    fitting.take(if key == Some(Key::File) { usize::MAX } else { 1 })
}
