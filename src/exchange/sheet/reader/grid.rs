//! The cells of one tab, before it is known where its table starts.

use std::collections::HashMap;
use std::ops::RangeInclusive;

use chrono::NaiveDate;
use indicatif::HumanCount;

use super::{MOST_UNPACKED, too_large};
use crate::base::diagnostic::Refusal;
use crate::base::source::MEGABYTE;

const MOST_ROWS: usize = 1_000_000;
const MOST_COLUMNS: usize = 1_000;
pub const MOST_CELLS: usize = 20_000_000;

#[derive(Clone, Default)]
pub struct Row {
    /// As a spreadsheet program counts, from 1.
    pub number: usize,
    /// Where it starts in a text file, in which a cell may take several lines.
    pub line: usize,
    pub cells: Vec<String>,
    /// A workbook hides the row, by hand or by a filter.
    pub hidden: bool,
}

impl Row {
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", |cell| cell.trim())
    }

    pub fn filled(&self) -> impl Iterator<Item = &str> {
        self.cells.iter().map(|cell| cell.trim()).filter(|cell| !cell.is_empty())
    }
}

#[derive(Default)]
pub struct Grid {
    /// A text file has no tabs.
    pub tab: Option<String>,
    pub hidden: bool,
    /// The rows that are not empty, in order.
    pub rows: Vec<Row>,
    pub hidden_parts: HiddenParts,
    /// The day that each date cell of a workbook stores, by row number and column.
    pub days: HashMap<(usize, usize), NaiveDate>,
    /// The row numbers and columns of a text file's cells whose quotes do not pair.
    pub broken_quotes: HashMap<usize, usize>,
}

/// The row numbers and the columns that a tab does not show.
#[derive(Default)]
pub struct HiddenParts {
    pub rows: Vec<RangeInclusive<usize>>,
    pub columns: Vec<RangeInclusive<usize>>,
}

/// Counts the cells and bytes read so far. They need a limit, because a small workbook can repeat
/// one cell without end.
#[derive(Default)]
pub struct Budget {
    cells: usize,
    bytes: usize,
}

impl Budget {
    /// Adds `cells` and `bytes` to the counts, and fails past any limit. `end` is the row number
    /// and the width that they reach.
    pub fn spend(
        &mut self,
        end: (usize, usize),
        cells: usize,
        bytes: usize,
    ) -> Result<(), Refusal> {
        self.cells = self.cells.saturating_add(cells);
        self.bytes = self.bytes.saturating_add(bytes);
        let counts = [
            (end.0, MOST_ROWS, "rows"),
            (end.1, MOST_COLUMNS, "columns"),
            (self.cells, MOST_CELLS, "cells"),
            (self.bytes / MEGABYTE as usize, (MOST_UNPACKED / MEGABYTE) as usize, "MB of text"),
        ];
        match counts.iter().find(|(count, most, _)| count > most) {
            Some((_, most, unit)) => Err(too_large(format!("{} {unit}", HumanCount(*most as u64)))),
            None => Ok(()),
        }
    }
}

impl Grid {
    pub fn mark_hidden_rows(&mut self) {
        let ranges = &mut self.hidden_parts.rows;
        ranges.sort_by_key(|range| *range.start());
        let mut ranges = ranges.iter().peekable();
        for row in &mut self.rows {
            while ranges.next_if(|range| *range.end() < row.number).is_some() {}
            row.hidden = ranges.peek().is_some_and(|range| range.contains(&row.number));
        }
    }

    pub fn put(
        &mut self,
        (number, column): (usize, usize),
        text: String,
        budget: &mut Budget,
    ) -> Result<(), Refusal> {
        if text.trim().is_empty() {
            return Ok(());
        }
        if self.rows.last().is_none_or(|row| row.number < number) {
            self.rows.push(Row { number, line: number, ..Row::default() });
        }
        let Some(row) = self.row_mut(number) else {
            return Err(super::damaged("its rows are out of order"));
        };
        let width = column.saturating_add(1);
        budget.spend((number, width), width.saturating_sub(row.cells.len()).max(1), text.len())?;
        row.cells.resize(width.max(row.cells.len()), String::new());
        row.cells[column] = text;
        Ok(())
    }

    fn row_mut(&mut self, number: usize) -> Option<&mut Row> {
        let index = match self.rows.last() {
            Some(last) if last.number == number => self.rows.len() - 1,
            _ => self.rows.binary_search_by_key(&number, |row| row.number).ok()?,
        };
        self.rows.get_mut(index)
    }

    /// A cell that is merged over several rows shows in each of them.
    pub fn fill_down(
        &mut self,
        numbers: RangeInclusive<usize>,
        column: usize,
        budget: &mut Budget,
    ) -> Result<(), Refusal> {
        let Some(top) = self.row_mut(*numbers.start()) else { return Ok(()) };
        let text = top.cell(column).to_owned();
        let day = self.days.get(&(*numbers.start(), column)).copied();
        let mut index = self.rows.partition_point(|row| row.number <= *numbers.start());
        while !text.is_empty()
            && let Some(number) = self.rows.get(index).map(|row| row.number)
            && numbers.contains(&number)
        {
            self.put((number, column), text.clone(), budget)?;
            self.days.extend(day.map(|day| ((number, column), day)));
            index += 1;
        }
        Ok(())
    }
}
