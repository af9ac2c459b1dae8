//! Writes each item's own values as a row, in a form that an import reads back unchanged.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::path::Path;

use rayon::prelude::*;
use rust_xlsxwriter::{Format, Workbook, XlsxError};

use super::notation::{self, CHECKSUM_COLUMN, ID_COLUMN, TOO_LONG, needs_apostrophe};
use crate::archive::edit;
use crate::base::error::{Error, Result};
use crate::base::write;
use crate::exchange::merge::{Destination, Existing, Field};
use crate::model::{Key, Settings};

/// Columns that every export has, ready to be filled in.
const USUAL: [Key; 7] =
    [Key::Title, Key::Creator, Key::Subject, Key::Description, Key::Date, Key::Sets, Key::Status];

/// The item that `oaigen init` writes.
const EXAMPLE_ITEM: &str = include_str!("../../../templates/starter/items/example.yaml");

pub struct Exported {
    pub items: usize,
    /// Cells that stand for values too long for a spreadsheet.
    pub too_long: usize,
}

pub fn run(root: &Path, to: &Path) -> Result<Exported> {
    let extension = to.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    if !["csv", "xlsx"].contains(&extension.as_str()) {
        return Err(Error::Usage(format!("{} must end in .csv or .xlsx", to.display())));
    }
    // It may be the user's own catalogue, or an export with edits that are not imported yet.
    if to.symlink_metadata().is_ok() {
        return Err(Error::Usage(format!(
            "{} already exists, and an export replaces no file: give another name after --to, \
             or delete that file if nothing in it is needed",
            to.display()
        )));
    }
    Settings::load(root)?;
    let mut archive = Destination::open(root, "")?;
    // As a row among the drafts, it would be published with them.
    let example = edit::read(EXAMPLE_ITEM).map(|file| file.values);
    archive.items.retain(|item| example.as_ref() != Some(&item.values));
    let rows = rows(&archive);
    let bytes = match extension.as_str() {
        "csv" => csv(&rows).map_err(|error| error.to_string()),
        _ => xlsx(&rows).map_err(|error| error.to_string()),
    };
    let failed = |error| Error::Outside(format!("cannot write {}: {error}", to.display()));
    write::replace(to, &bytes.map_err(failed)?)?;
    let too_long = rows.iter().flatten().filter(|cell| *cell == TOO_LONG).count();
    Ok(Exported { items: archive.items.len(), too_long })
}

/// The header, then a row for each item.
fn rows(archive: &Destination) -> Vec<Vec<String>> {
    let items = &archive.items;
    let values = items
        .iter()
        .flat_map(|item| &item.values)
        .filter(|value| ![Key::Id, Key::Private].contains(&value.key));
    let mut fields = BTreeSet::from(USUAL.map(Field::plain));
    fields.extend(values.map(Field::of));
    let fields = Vec::from_iter(fields);
    let names: Vec<_> = fields.iter().map(Field::to_string).collect();
    let row = |item: &Existing| {
        let cell = |field: &Field| notation::join(field, &item.values);
        let cells = [item.id.clone()].into_iter().chain(fields.iter().map(cell));
        cells.chain([archive.export_checksums(item, &fields, items.len())]).collect()
    };
    let mut rows =
        vec![[&[ID_COLUMN.to_owned()], &names[..], &[CHECKSUM_COLUMN.to_owned()]].concat()];
    rows.par_extend(items.par_iter().map(row));
    rows
}

fn with_apostrophe(cell: &str) -> Cow<'_, str> {
    if needs_apostrophe(cell) { format!("'{cell}").into() } else { cell.into() }
}

fn csv(rows: &[Vec<String>]) -> csv::Result<Vec<u8>> {
    // Excel takes a file for UTF-8 only by its byte order mark. Where it parts cells at `;`
    // instead, only the quotes keep what follows one from starting a cell, as a formula.
    let mut builder = csv::WriterBuilder::new();
    builder.terminator(csv::Terminator::CRLF).quote_style(csv::QuoteStyle::Always);
    let mut writer = builder.from_writer("\u{feff}".as_bytes().to_vec());
    for row in rows {
        row.iter().try_for_each(|cell| writer.write_field(with_apostrophe(cell).as_bytes()))?;
        writer.write_record(None::<&[u8]>)?;
    }
    writer.into_inner().map_err(|error| error.into_error().into())
}

fn xlsx(rows: &[Vec<String>]) -> Result<Vec<u8>, XlsxError> {
    let mut book = Workbook::new();
    let sheet = book.add_worksheet_with_constant_memory()?.set_name("Items")?;
    // In a column of this format, what the user types stays text as well.
    let text = Format::new().set_num_format("@");
    let last = u16::try_from(rows[0].len() - 1).map_err(|_| XlsxError::RowColumnLimitError)?;
    sheet.set_column_range_format(0, last, &text)?.set_column_range_width(0, last, 28)?;
    sheet.set_row_format(0, &text.clone().set_bold())?.set_freeze_panes(1, 1)?;
    for (row, number) in rows.iter().zip(0..) {
        for (cell, column) in row.iter().zip(0..).filter(|(cell, _)| !cell.is_empty()) {
            // Text needs no apostrophe here, but one that starts it must outlast the import.
            let cell = if cell.starts_with('\'') { with_apostrophe(cell) } else { cell.into() };
            sheet.write_string(number, column, cell)?;
        }
    }
    book.save_to_buffer()
}
