//! Reads a CSV, TSV, xlsx, xls or ods file as tables of text.

mod delimited;
mod excel;
mod grid;
mod hidden;
mod ods;
mod table;
mod xls;
mod xlsx;

use std::fs::File;
use std::io::{self, Cursor, Read};
use std::path::Path;

use quick_xml::XmlVersion;
use quick_xml::events::BytesStart;
use zip::ZipArchive;

pub use grid::Row;
pub use table::{Column, Table, same_name};

use crate::base::diagnostic::{Diagnostic, Position, Refusal};
use crate::base::error::{IoContext, Result};
use crate::base::source::{self, MEGABYTE};
use grid::Grid;

const MOST_BYTES: u64 = 256 * MEGABYTE;
const MOST_UNPACKED: u64 = 512 * MEGABYTE;
const ZIP: &[u8] = b"PK";
/// How Excel 97 workbooks start, and newer ones that have a password.
const COMPOUND_FILE: &[u8] = b"\xd0\xcf\x11\xe0";

/// A table for each tab that holds anything. Errors of single rows go to `errors`.
pub fn read(path: &Path, errors: &mut Vec<Diagnostic>) -> Result<Vec<Table>> {
    let refuse = |it: Refusal| Diagnostic::error(path, Position::START, it.cause, it.remedy);
    let is_scan = mime_guess::from_path(path).first().is_some_and(|kind| {
        ["image", "audio", "video"].contains(&kind.type_().as_str()) || kind.subtype() == "pdf"
    });
    if is_scan {
        let remedy = "move it to files/, and give its name in the spreadsheet's `file` column";
        return Err(refuse(Refusal::new("this is not a spreadsheet", remedy)).into());
    }
    let file = File::open(path).when("read", path)?;
    let size = file.metadata().when("read", path)?.len();
    if size > MOST_BYTES {
        return Err(refuse(too_large(format!("{} MB", MOST_BYTES / MEGABYTE))).into());
    }
    let mut bytes = Vec::with_capacity(size as usize);
    file.take(MOST_BYTES).read_to_end(&mut bytes).when("read", path)?;
    let grids = if bytes.starts_with(COMPOUND_FILE) {
        xls::read(&bytes)
    } else if bytes.starts_with(ZIP) && bytes.get(2).is_some_and(u8::is_ascii_control) {
        workbook(&bytes)
    } else {
        let remedy = "in Excel, save it as \"CSV UTF-8\", or import the workbook itself; \
                      elsewhere, choose UTF-8 as the encoding";
        let text = source::decode(path, &bytes);
        delimited::read(&text.map_err(|error| Diagnostic { remedy: remedy.into(), ..error })?)
            .map(|grid| vec![grid])
    };
    let grids = grids.map_err(refuse)?;
    if grids.iter().any(is_garbled) {
        let cause = "this spreadsheet was once opened in the wrong encoding, which garbles accented letters";
        let remedy = "open the first CSV file again, with UTF-8 as its character set; \
                      or delete the odd signs from the first cell, and correct the letters";
        return Err(refuse(Refusal::new(cause, remedy)).into());
    }
    let tables: Vec<_> =
        grids.into_iter().filter_map(|grid| Table::of(path, grid, errors)).collect();
    if tables.is_empty() {
        let remedy = "it needs a row of column names, and below that a row for each item";
        return Err(refuse(Refusal::new("the spreadsheet is empty", remedy)).into());
    }
    Ok(tables)
}

/// Whether it starts with UTF-8's byte order mark, as read in Windows-1252, 1250, 1251 or Mac Roman.
fn is_garbled(grid: &Grid) -> bool {
    let first = grid.rows.first().map_or("", |row| row.cell(0));
    ["ï»¿", "ď»ż", "п»ї", "Ôªø"].iter().any(|mark| first.starts_with(mark))
}

fn workbook(bytes: &[u8]) -> Result<Vec<Grid>, Refusal> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    let bomb = || too_large(format!("{} MB once unpacked", MOST_UNPACKED / MEGABYTE));
    if archive.decompressed_size().is_some_and(|size| size > MOST_UNPACKED.into()) {
        return Err(bomb());
    }
    // The sizes that a zip file declares may be false, so each entry is unpacked and measured.
    let mut room = MOST_UNPACKED;
    for index in 0..archive.len() {
        let mut part = archive.by_index(index).map_err(damaged)?.take(room + 1);
        let size = io::copy(&mut part, &mut io::sink()).map_err(damaged)?;
        room = room.checked_sub(size).ok_or_else(bomb)?;
    }
    let maker =
        archive.by_name("docProps/app.xml").ok().and_then(|part| io::read_to_string(part).ok());
    if let Ok(content) = archive.by_name("content.xml") {
        return ods::read(io::BufReader::new(content));
    }
    let is_from_libreoffice = maker.is_some_and(|maker| maker.contains("LibreOffice"));
    let (grids, hidden) =
        rayon::join(|| xlsx::read(bytes, is_from_libreoffice), || hidden::by_tab(archive));
    let (mut grids, mut hidden) = (grids?, hidden?);
    for grid in &mut grids {
        let parts = grid.tab.as_ref().and_then(|tab| hidden.remove(tab));
        grid.hidden_parts = parts.ok_or_else(|| damaged("a tab has no part of its own"))?;
    }
    Ok(grids)
}

fn attribute(tag: &BytesStart, name: &str) -> Option<String> {
    let attribute = tag.try_get_attribute(name).ok()??;
    Some(attribute.normalized_value(XmlVersion::Implicit1_0).ok()?.into_owned())
}

fn too_large(limit: String) -> Refusal {
    let remedy = "delete what lies outside the table, or divide it among several files";
    Refusal::new(format!("the spreadsheet has more than {limit}"), remedy)
}

fn damaged(error: impl std::fmt::Display) -> Refusal {
    Refusal::new(
        format!("this workbook is damaged ({error})"),
        "open it in your spreadsheet program, and save it again as .xlsx, .ods or CSV",
    )
}
