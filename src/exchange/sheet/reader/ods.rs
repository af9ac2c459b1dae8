//! Reads an OpenDocument spreadsheet. It stores the text that each cell shows beside the cell's
//! value, and spreadsheet libraries give only the value.

use std::io::BufRead;

use chrono::NaiveDate;
use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};

use super::grid::{Budget, Grid};
use super::{attribute, damaged};
use crate::base::diagnostic::Refusal;

#[derive(Default)]
struct Cell {
    /// Its paragraphs, each after a line break.
    text: String,
    /// The stored value. It is used if the cell has no text, as in files that a script has made.
    value: Option<String>,
    day: Option<NaiveDate>,
    repeats: usize,
    rows_spanned: usize,
}

#[derive(Default)]
struct Book {
    grids: Vec<Grid>,
    grid: Grid,
    budget: Budget,
    hidden_styles: Vec<String>,
    style: String,
    rows_above: usize,
    columns_declared: usize,
    row_repeats: usize,
    /// The row's cells so far that hold anything, each with its column.
    row: Vec<(usize, Cell)>,
    column: usize,
    cell: Cell,
    in_paragraph: bool,
    /// The first and last row number, and the column, of each merged cell.
    merged: Vec<(usize, usize, usize)>,
}

pub fn read(content: impl BufRead) -> Result<Vec<Grid>, Refusal> {
    let mut reader = Reader::from_reader(content);
    reader.config_mut().expand_empty_elements = true;
    let (mut book, mut buffer, mut skipped) = (Book::default(), Vec::new(), Vec::new());
    loop {
        buffer.clear();
        match reader.read_event_into(&mut buffer).map_err(damaged)? {
            Event::Start(tag) if is_beside_cells(tag.name().0) => {
                reader.read_to_end_into(tag.name(), &mut skipped).map_err(damaged)?;
            }
            Event::Start(tag) => book.open(&tag)?,
            Event::End(tag) if tag.name().0 == "office:spreadsheet" => return Ok(book.grids),
            Event::End(tag) => book.close(tag.name().0)?,
            Event::Text(text) if book.in_paragraph => book.cell.text += &text.xml10_content(),
            Event::GeneralRef(name) if book.in_paragraph => {
                let reference = format!("&{};", &*name);
                book.cell.text += &quick_xml::escape::unescape(&reference).map_err(damaged)?;
            }
            Event::Eof => return Err(damaged("it holds no spreadsheet")),
            _ => {}
        }
    }
}

/// Comments and drawings have paragraphs too, which must not be taken for a cell's text.
fn is_beside_cells(name: &str) -> bool {
    name.starts_with("draw:")
        || ["office:annotation", "table:tracked-changes", "table:content-validations"]
            .contains(&name)
}

fn is_hidden(tag: &BytesStart) -> bool {
    attribute(tag, "table:visibility").is_some_and(|visibility| visibility != "visible")
}

fn times(tag: &BytesStart, name: &str) -> Result<usize, Refusal> {
    attribute(tag, name).map_or(Ok(1), |number| number.parse().map_err(damaged))
}

impl Book {
    fn open(&mut self, tag: &BytesStart) -> Result<(), Refusal> {
        match tag.name().0 {
            "style:style" => self.style = attribute(tag, "style:name").unwrap_or_default(),
            "style:table-properties"
                if attribute(tag, "table:display").as_deref() == Some("false") =>
            {
                self.hidden_styles.push(self.style.clone());
            }
            "table:table" => {
                let style = attribute(tag, "table:style-name");
                self.grid.hidden = style.is_some_and(|style| self.hidden_styles.contains(&style));
                self.grid.tab = Some(attribute(tag, "table:name").unwrap_or_default());
                (self.rows_above, self.columns_declared) = (0, 0);
            }
            "table:table-row" => {
                (self.row_repeats, self.column) = (times(tag, "table:number-rows-repeated")?, 0);
                let last = self.rows_above.saturating_add(self.row_repeats);
                let numbers = self.rows_above.saturating_add(1)..=last;
                self.grid.hidden_parts.rows.extend(is_hidden(tag).then_some(numbers));
            }
            "table:table-column" => {
                let first = self.columns_declared;
                self.columns_declared =
                    first.saturating_add(times(tag, "table:number-columns-repeated")?.max(1));
                let columns = first..=self.columns_declared - 1;
                self.grid.hidden_parts.columns.extend(is_hidden(tag).then_some(columns));
            }
            "table:table-cell" | "table:covered-table-cell" => {
                let date = attribute(tag, "office:date-value");
                self.cell = Cell {
                    text: String::new(),
                    day: date.as_ref().and_then(|date| date.get(..10)?.parse().ok()),
                    value: date
                        .or_else(|| attribute(tag, "office:value"))
                        .or_else(|| attribute(tag, "office:string-value")),
                    repeats: times(tag, "table:number-columns-repeated")?,
                    rows_spanned: times(tag, "table:number-rows-spanned")?,
                };
            }
            "text:p" | "text:line-break" => {
                self.in_paragraph = true;
                self.cell.text.push('\n');
            }
            "text:tab" => self.cell.text.push('\t'),
            "text:s" => {
                let spaces = times(tag, "text:c")?;
                self.budget.spend((0, 0), 0, spaces)?;
                self.cell.text += &" ".repeat(spaces);
            }
            _ => {}
        }
        Ok(())
    }

    fn close(&mut self, name: &str) -> Result<(), Refusal> {
        match name {
            "text:p" => self.in_paragraph = false,
            "table:table-cell" | "table:covered-table-cell" => {
                let (mut cell, column) = (std::mem::take(&mut self.cell), self.column);
                self.column = column.saturating_add(cell.repeats);
                if cell.text.is_empty() {
                    cell.text = cell.value.take().unwrap_or_default();
                }
                if name == "table:table-cell" && cell.repeats > 0 && !cell.text.trim().is_empty() {
                    self.budget.spend((0, self.column), 0, 0)?;
                    self.row.push((column, cell));
                }
            }
            "table:table-row" => self.close_row()?,
            "table:table" => {
                for (first, last, column) in std::mem::take(&mut self.merged) {
                    self.grid.fill_down(first..=last, column, &mut self.budget)?;
                }
                self.grids.push(std::mem::take(&mut self.grid));
            }
            _ => {}
        }
        Ok(())
    }

    fn close_row(&mut self) -> Result<(), Refusal> {
        let (cells, above) = (std::mem::take(&mut self.row), self.rows_above);
        self.rows_above = above.saturating_add(self.row_repeats);
        if cells.is_empty() {
            return Ok(());
        }
        // Refuses a row that is repeated past the limits before any of it is made.
        let all_cells = cells.iter().map(|(_, cell)| cell.repeats).sum::<usize>();
        Budget::default().spend(
            (self.rows_above, 0),
            all_cells.saturating_mul(self.row_repeats),
            0,
        )?;
        for number in above + 1..=self.rows_above {
            for (first, cell) in &cells {
                for column in *first..first + cell.repeats {
                    self.grid.put((number, column), cell.text.trim().into(), &mut self.budget)?;
                    self.grid.days.extend(cell.day.map(|day| ((number, column), day)));
                }
                if cell.rows_spanned > 1 {
                    self.merged.push((
                        number,
                        number.saturating_add(cell.rows_spanned - 1),
                        *first,
                    ));
                }
            }
        }
        Ok(())
    }
}
