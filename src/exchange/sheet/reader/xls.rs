//! Reads a workbook of Excel 97 to 2003. calamine gives the values. The number formats and the
//! hidden rows and columns are read here, from the file's binary records. The constants have the
//! names that Microsoft's specification [MS-XLS] gives those records.

use std::collections::HashMap;
use std::io::{Cursor, Read};

use calamine::{Data, DataRef, Reader, SheetType, Xls};
use ssfmt::NumberFormat;

use super::damaged;
use super::excel::{self, Calendar};
use super::grid::{Budget, Grid, HiddenParts};
use crate::base::diagnostic::Refusal;
use crate::base::error::without_panic;

const FORMULA: u16 = 0x0006;
const EOF: u16 = 0x000a;
const FILE_PASS: u16 = 0x002f;
const COL_INFO: u16 = 0x007d;
const BOUND_SHEET: u16 = 0x0085;
const MUL_RK: u16 = 0x00bd;
const XF: u16 = 0x00e0;
const NUMBER: u16 = 0x0203;
const ROW: u16 = 0x0208;
const RK: u16 = 0x027e;
const FORMAT: u16 = 0x041e;

pub fn read(bytes: &[u8]) -> Result<Vec<Grid>, Refusal> {
    let stream = workbook_stream(bytes)?;
    let (mut codes, mut format_ids, mut starts) = (HashMap::new(), Vec::new(), Vec::new());
    for record in records(&stream) {
        match record.kind {
            FORMAT => drop(codes.insert(record.number(0), record.format_code())),
            XF => format_ids.push(record.number(1)),
            BOUND_SHEET => starts.push(record.number(0) | record.number(1) << 16),
            _ => {}
        }
    }
    let format = |id: &usize| {
        let built_in = ssfmt::format_code_from_id(*id as u32).unwrap_or("General");
        excel::number_format(Some(*id as u32), codes.get(id).map_or(built_in, String::as_str))
    };
    let formats: Vec<Option<NumberFormat>> = format_ids.iter().map(format).collect();

    // calamine panics at some damaged records.
    let book = without_panic(|| Xls::new(Cursor::new(bytes)));
    let mut book = book.ok_or_else(|| damaged("a record is cut short"))?.map_err(damaged)?;
    let calendar = Calendar::new(book.has_1904_epoch(), false);
    let (mut grids, mut budget) = (Vec::new(), Budget::default());
    let tabs = book.sheets_metadata().to_vec().into_iter().zip(starts);
    for (tab, start) in tabs.filter(|(tab, _)| tab.typ == SheetType::WorkSheet) {
        let (styles, hidden_parts) =
            styles_and_hidden_parts(stream.get(start..).unwrap_or_default());
        let mut grid = Grid { hidden_parts, ..excel::empty_grid(&tab) };
        let cells = book.worksheet_range(&tab.name).map_err(damaged)?;
        let (top, left) = cells.start().unwrap_or_default();
        for (row, column, value) in cells.used_cells() {
            let place = (top as usize + row + 1, left as usize + column);
            let format = styles.get(&place).and_then(|style| formats.get(*style)?.as_ref());
            let (text, day) = match value {
                Data::Int(whole) => calendar.read(&DataRef::Int(*whole), format),
                Data::Float(number) => calendar.read(&DataRef::Float(*number), format),
                Data::DateTime(time) => calendar.read(&DataRef::DateTime(*time), format),
                Data::Bool(truth) => calendar.read(&DataRef::Bool(*truth), format),
                other => (other.to_string(), None),
            };
            grid.days.extend(day.map(|day| (place, day)));
            grid.put(place, text, &mut budget)?;
        }
        let merged = book.merge_cells_by_sheet_name(&tab.name).map_err(damaged)?;
        excel::fill_merged(&mut grid, &merged, &mut budget)?;
        grids.push(grid);
    }
    Ok(grids)
}

fn workbook_stream(bytes: &[u8]) -> Result<Vec<u8>, Refusal> {
    let mut file = cfb::CompoundFile::open(Cursor::new(bytes)).map_err(damaged)?;
    let mut stream = Vec::new();
    if let Ok(part) = file.open_stream("Workbook") {
        part.take(bytes.len() as u64).read_to_end(&mut stream).map_err(damaged)?;
    }
    if stream.is_empty() || records(&stream).any(|record| record.kind == FILE_PASS) {
        let cause = "this workbook has a password, or is older than Excel 97";
        return Err(Refusal::new(cause, "save it as .xlsx, without a password"));
    }
    Ok(stream)
}

/// The style of each cell of a tab that has a number, by row number and column, and what it hides.
fn styles_and_hidden_parts(tab: &[u8]) -> (HashMap<(usize, usize), usize>, HiddenParts) {
    let (mut styles, mut hidden) = (HashMap::new(), HiddenParts::default());
    for record in records(tab) {
        let (row, column) = (record.number(0) + 1, record.number(1));
        match record.kind {
            NUMBER | RK | FORMULA => drop(styles.insert((row, column), record.number(2))),
            MUL_RK => {
                let cells = 0..record.body.len().saturating_sub(6) / 6;
                styles.extend(cells.map(|at| ((row, column + at), record.number(2 + 3 * at))));
            }
            ROW if record.number(6) & 0x20 != 0 => hidden.rows.push(row..=row),
            COL_INFO if record.number(4) & 1 != 0 => hidden.columns.push(row - 1..=column),
            _ => {}
        }
    }
    (styles, hidden)
}

struct BiffRecord<'a> {
    kind: u16,
    body: &'a [u8],
}

/// The records up to the next `EOF`, which ends the workbook's own part and each tab's.
fn records(mut rest: &[u8]) -> impl Iterator<Item = BiffRecord<'_>> {
    std::iter::from_fn(move || {
        let ([a, b, c, d], after) = rest.split_first_chunk()?;
        let (body, after) = after.split_at_checked(u16::from_le_bytes([*c, *d]).into())?;
        rest = after;
        Some(BiffRecord { kind: u16::from_le_bytes([*a, *b]), body }).filter(|it| it.kind != EOF)
    })
}

impl BiffRecord<'_> {
    /// The two-byte number at this index in the body.
    fn number(&self, index: usize) -> usize {
        self.body.as_chunks().0.get(index).map_or(0, |bytes| u16::from_le_bytes(*bytes).into())
    }

    /// After its id and length come a flag for UTF-16, and the text.
    fn format_code(&self) -> String {
        match self.body.get(4..).and_then(<[u8]>::split_first) {
            Some((0, latin)) => encoding_rs::mem::decode_latin1(latin).into_owned(),
            Some((_, wide)) => encoding_rs::UTF_16LE.decode(wide).0.into_owned(),
            None => String::new(),
        }
    }
}
