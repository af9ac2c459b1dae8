//! Reads CSV and TSV, whichever separator the program that saved it chose.

use std::borrow::Cow;

use super::grid::{Budget, Grid, MOST_CELLS, Row};
use super::table::header_of;
use crate::base::diagnostic::Refusal;

/// If several separators fit equally well, the last is chosen.
const SEPARATORS: [u8; 4] = *b"|\t;,";
const SAMPLE_CHARACTERS: usize = 32 * 1024;
const MOST_TRIED: usize = 200;

pub fn read(text: &str) -> Result<Grid, Refusal> {
    let mut text = Cow::Borrowed(text);
    if text.contains('\r') {
        text = text.replace("\r\n", "\n").replace('\r', "\n").into();
    }
    let sample = text.char_indices().nth(SAMPLE_CHARACTERS).map_or(&*text, |(end, _)| &text[..end]);
    let mut headers = Vec::new();
    for separator in SEPARATORS {
        // Only the start of each line is tried, so that a wide table does not fail the trial at the
        // limit on columns.
        let lines = sample.lines().map(|line| {
            line.match_indices(char::from(separator))
                .nth(MOST_TRIED)
                .map_or(line, |(end, _)| &line[..end])
        });
        let sample = lines.collect::<Vec<_>>().join("\n");
        let mut rows = parse(&sample, separator, true).unwrap_or_default().rows;
        let header = header_of(&rows).map(|(index, known)| (known, rows.swap_remove(index).cells));
        headers.push((separator, header.unwrap_or_default()));
    }
    let best = headers.into_iter().max_by_key(|(_, (known, names))| (*known, names.len()));
    let (separator, (_, names)) = best.unwrap_or_default();
    if names.len() > 1 && names[1..].iter().all(|name| name.starts_with(' ')) {
        text = without_spaces_before_quotes(&text, separator).into();
    }
    let grid = parse(&text, separator, true)?;
    // Many programs write TSV in which a quote is a character like any other.
    if separator == b'\t' && !grid.broken_quotes.is_empty() {
        return parse(&text, separator, false);
    }
    Ok(grid)
}

fn without_spaces_before_quotes(text: &str, separator: u8) -> String {
    let parts = text.split('"').enumerate().map(|(index, part)| {
        let trimmed = part.trim_end_matches(' ');
        if index % 2 == 0 && trimmed.ends_with(char::from(separator)) { trimmed } else { part }
    });
    parts.collect::<Vec<_>>().join("\"")
}

fn parse(text: &str, separator: u8, quoting: bool) -> Result<Grid, Refusal> {
    // The CSV reader holds a whole row before its cells can be counted, so a file with too many
    // separators is refused at once.
    if memchr::memchr_iter(separator, text.as_bytes()).count() > MOST_CELLS {
        Budget::default().spend((0, 0), usize::MAX, 0)?;
    }
    let mut builder = csv::ReaderBuilder::new();
    builder.has_headers(false).flexible(true).delimiter(separator).quoting(quoting);
    let mut reader = builder.from_reader(text.as_bytes());
    let (mut grid, mut budget) = (Grid::default(), Budget::default());
    let (mut record, mut number) = (csv::StringRecord::new(), 0);
    loop {
        let start = reader.position().clone();
        let unreadable =
            |error: csv::Error| Refusal::new(error.to_string(), "save it again as CSV");
        if !reader.read_record(&mut record).map_err(unreadable)? {
            return Ok(grid);
        }
        let typed = &text.as_bytes()[start.byte() as usize..reader.position().byte() as usize];
        let blank_lines = typed.iter().take_while(|byte| **byte == b'\n').count();
        number += blank_lines + 1;
        if record.iter().all(|cell| cell.trim().is_empty()) {
            continue;
        }
        budget.spend((number, record.len()), record.len(), 0)?;
        if quoting && let Some(column) = broken_quote(&typed[blank_lines..], &record) {
            grid.broken_quotes.insert(number, column);
        }
        let (line, cells) = (start.line() as usize + blank_lines, record.iter().map(String::from));
        grid.rows.push(Row { number, line, cells: cells.collect(), hidden: false });
    }
}

/// The first cell that opens a quote and does not end by closing it. The CSV reader would accept
/// that silently, by dropping the quotes or by swallowing the following rows.
fn broken_quote(mut typed: &[u8], record: &csv::StringRecord) -> Option<usize> {
    record.iter().position(|cell| {
        let mut length = cell.len();
        if typed.first() == Some(&b'"') {
            length += 2 + memchr::memchr_iter(b'"', cell.as_bytes()).count();
            let closed = typed.get(..length).map(<[u8]>::trim_ascii_end);
            if !closed.is_some_and(|closed| closed.ends_with(b"\"")) {
                return true;
            }
        }
        typed = typed.get(length + 1..).unwrap_or_default();
        false
    })
}
