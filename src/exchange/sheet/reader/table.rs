//! Finds the table in a tab: its column names, and the rows below them.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use chrono::NaiveDate;
use unicode_normalization::UnicodeNormalization;

use super::grid::{Grid, Row};
use crate::base::diagnostic::{Diagnostic, Position, Refusal};
use crate::base::text::count;
use crate::base::yaml;
use crate::exchange::sheet::preset::{is_essential, is_known};
use crate::exchange::sheet::refusal::SheetRefusal;

/// Titles and notes may stand above the column names.
const MOST_ROWS_ABOVE: usize = 20;
/// How Islandora Workbench marks the rows that describe its columns.
const LABEL_ROW: &str = "(REMOVE THIS ROW)";
const MOST_NAME_CHARACTERS: usize = 200;

pub struct Column {
    pub index: usize,
    /// As typed, but on one line.
    pub heading: String,
    /// The heading, made distinct from the others of its table.
    pub name: String,
    pub hidden: bool,
}

pub struct Table {
    path: PathBuf,
    pub tab: Option<String>,
    pub hidden: bool,
    pub header: Row,
    /// How many rows above the header hold something.
    pub rows_above: usize,
    pub columns: Vec<Column>,
    pub rows: Vec<Row>,
    days: HashMap<(usize, usize), NaiveDate>,
}

/// Finds the header. Returns its index, and how many of its headings are known.
pub fn header_of(rows: &[Row]) -> Option<(usize, usize)> {
    let top = &rows[..rows.len().min(MOST_ROWS_ABOVE)];
    let widest = top.iter().map(|row| row.filled().count()).max()?;
    let known =
        top.iter().map(|row| row.filled().filter(|name| is_known(name)).count()).enumerate();
    let first_wide = known.clone().find(|(index, _)| rows[*index].filled().count() * 2 > widest);
    let likely =
        known.filter(|(index, known)| *known < 2 || !is_data(&top[*index], *known, &top[..*index]));
    let best =
        likely.max_by_key(|(index, known)| (*known, has_essential(&top[*index]), Reverse(*index)));
    // A single known heading proves little, since it may be a value that happens to read like one.
    best.filter(|(index, known)| *known > 1 || *index == 0 && widest < 3).or(first_wide)
}

/// Whether a row that has some known headings is really data: values such as `Author` and
/// `Collection` read like headings too. It is data if at most two thirds of its cells are known,
/// and a row above it is about as wide and no less likely to name the ids or titles.
fn is_data(row: &Row, known: usize, above: &[Row]) -> bool {
    let width = row.filled().count();
    let is_rival = |other: &Row| {
        other.filled().count() * 4 >= width * 3 && (has_essential(other) || !has_essential(row))
    };
    known * 3 <= width * 2 && above.iter().any(is_rival)
}

fn has_essential(row: &Row) -> bool {
    row.filled().any(is_essential)
}

pub fn same_name(a: &str, b: &str) -> bool {
    a.chars().flat_map(char::to_lowercase).eq(b.chars().flat_map(char::to_lowercase))
}

/// A column's letters, as a spreadsheet program shows them.
fn letters(index: usize) -> String {
    rust_xlsxwriter::column_number_to_name(index as u16)
}

impl Table {
    /// `None` if the tab is empty.
    pub(super) fn of(path: &Path, mut grid: Grid, errors: &mut Vec<Diagnostic>) -> Option<Self> {
        let (rows_above, _) = header_of(&grid.rows)?;
        grid.mark_hidden_rows();
        let mut table = Self::below(rows_above, path, &mut grid)?;
        if table.tab.is_none() {
            table.remove_ragged_rows(&grid.broken_quotes, errors);
        }
        Some(table)
    }

    /// Makes a table from cells that were not read from a file. Its errors name `path`.
    pub fn of_cells(path: &Path, names: Vec<String>, rows: Vec<Vec<String>>) -> Option<Self> {
        let rows = [names].into_iter().chain(rows).zip(1..);
        let rows = rows.map(|(cells, number)| Row { number, line: 1, cells, hidden: false });
        Self::below(0, path, &mut Grid { rows: rows.collect(), ..Grid::default() })
    }

    fn below(rows_above: usize, path: &Path, grid: &mut Grid) -> Option<Self> {
        let rows = grid.rows.split_off(rows_above + 1);
        let mut table = Self {
            path: path.to_owned(),
            tab: grid.tab.take(),
            hidden: grid.hidden,
            header: grid.rows.pop()?,
            rows_above,
            columns: Vec::new(),
            rows,
            days: std::mem::take(&mut grid.days),
        };
        table.name_columns(&grid.hidden_parts.columns);
        Some(table)
    }

    fn name_columns(&mut self, hidden: &[RangeInclusive<usize>]) {
        let widths = self.rows.iter().filter(|_| self.tab.is_some()).map(|row| row.cells.len());
        for index in 0..widths.fold(self.header.cells.len(), usize::max) {
            let is_gap =
                |c: char| c.is_whitespace() || c.is_control() || crate::base::xml::is_forbidden(c);
            let words = self.header.cell(index).split(is_gap).filter(|word| !word.is_empty());
            let heading = words.collect::<Vec<_>>().join(" ");
            let heading: String = heading.nfc().take(MOST_NAME_CHARACTERS).collect();
            let mut name = heading.trim().to_owned();
            if heading.is_empty() {
                if self.cells(index).next().is_none() {
                    continue;
                }
                name = format!("(column {})", letters(index));
            }
            let mut number = 1;
            while self.column(&name).is_some() {
                number += 1;
                name = format!("{heading} ({number})");
            }
            let hidden = hidden.iter().any(|columns| columns.contains(&index));
            self.columns.push(Column { index, heading, name, hidden });
        }
    }

    /// Reports and removes the rows that have too few or too many cells, because those cells would
    /// fall under the wrong headings.
    fn remove_ragged_rows(&mut self, broken: &HashMap<usize, usize>, errors: &mut Vec<Diagnostic>) {
        let width = self.header.cells.len();
        let named = self.columns.last().map_or(0, |column| column.index + 1);
        // Some programs end every row but the header with a separator, or only the header.
        let usual = self.rows.first().map(|row| row.cells.len()).filter(|usual| {
            let fits = |row: &Row| (named..*usual).all(|column| row.cell(column).is_empty());
            usual.abs_diff(width) == 1
                && *usual >= named
                && self.rows.len() > 1
                && self.rows.iter().all(|row| row.cells.len() == *usual && fits(row))
        });
        let mut is_whole = |row: &Row| {
            let cells = row.cells.len();
            let (column, cause) = match broken.get(&row.number) {
                Some(column) => {
                    (*column, "this cell opens a quote, and does not end by closing it".into())
                }
                None if cells == width || Some(cells) == usual => return true,
                None => {
                    let cause =
                        format!("the row has {}, and the header {width}", count(cells, "cell"));
                    (cells.min(width), cause)
                }
            };
            let remedy = "give each row a cell for every column; put a cell that holds a separator \
                          or a quote in quotes, and write its own quotes twice";
            errors.push(self.error(row, column, Refusal::new(cause, remedy)));
            false
        };
        is_whole(&self.header);
        let whole: Vec<bool> = self.rows.iter().map(is_whole).collect();
        let mut whole = whole.into_iter();
        self.rows.retain(|_| whole.next() == Some(true));
    }

    /// Takes out the rows whose first cell starts with `mark` or is a label, and says where they were.
    pub fn remove_comments(&mut self, mark: Option<&str>) -> Vec<String> {
        let is_comment = |row: &mut Row| {
            mark.is_some_and(|mark| row.cell(0).starts_with(mark))
                || row.cell(0).ends_with(LABEL_ROW)
        };
        let comments: Vec<_> = self.rows.extract_if(.., is_comment).collect();
        comments.iter().map(|row| self.place_of(row)).collect()
    }

    pub fn column(&self, name: &str) -> Option<&Column> {
        self.columns.iter().find(|column| same_name(&column.name, name))
    }

    /// Another column with the same heading, and other cells.
    pub fn differing_namesake(&self, column: &Column) -> Option<&Column> {
        let mut twins = self.columns.iter().filter(|it| same_name(&it.heading, &column.heading));
        twins
            .find(|twin| self.rows.iter().any(|row| row.cell(twin.index) != row.cell(column.index)))
    }

    /// Finds one of an export's own columns, even if its heading has been respelled.
    pub fn own_column(&self, name: &str) -> Option<&Column> {
        self.columns.iter().find(|column| yaml::same_key(&column.name, name))
    }

    /// A column's cells that hold anything.
    pub fn cells(&self, column: usize) -> impl Iterator<Item = &str> + Clone {
        self.rows.iter().map(move |row| row.cell(column)).filter(|cell| !cell.is_empty())
    }

    /// The day that a workbook's date cell means, however it is shown.
    pub fn day(&self, row: &Row, column: usize) -> Option<NaiveDate> {
        self.days.get(&(row.number, column)).copied()
    }

    /// Such as "row 5" or "tab Maps, row 5".
    pub fn place_of(&self, row: &Row) -> String {
        let tab = self.tab.as_ref().map(|tab| format!("tab {}, ", yaml::scalar(tab)));
        format!("{}row {}", tab.unwrap_or_default(), row.number)
    }

    /// An error at the header row, for a fault such as a missing column.
    pub fn error_in_header(&self, refusal: impl Into<SheetRefusal>) -> Diagnostic {
        let position = Position::new(self.header.line, 1);
        refusal.into().into_error(&self.path, position, &self.place_of(&self.header))
    }

    pub fn error(&self, row: &Row, column: usize, refusal: impl Into<SheetRefusal>) -> Diagnostic {
        let named = self.columns.iter().find(|named| named.index == column);
        let name = named.map(|named| format!(" ({})", named.name)).unwrap_or_default();
        let place = format!("{}, column {}{name}", self.place_of(row), letters(column));
        refusal.into().into_error(&self.path, Position::new(row.line, column + 1), &place)
    }
}
