//! Writes rows as a spreadsheet in which every cell stays text.

use std::borrow::Cow;

use rust_xlsxwriter::{Format, Workbook, XlsxError};

use crate::base::error::{Error, Result};
use crate::exchange::sheet::notation::needs_apostrophe;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileFormat {
    Csv,
    Xlsx,
}

impl FileFormat {
    pub fn bytes(self, rows: &[Vec<String>]) -> Result<Vec<u8>> {
        let bytes = match self {
            Self::Csv => csv(rows).map_err(|error| error.to_string()),
            Self::Xlsx => xlsx(rows).map_err(|error| error.to_string()),
        };
        bytes.map_err(|error| Error::Outside(format!("cannot write the spreadsheet: {error}")))
    }
}

fn with_apostrophe(cell: &str) -> Cow<'_, str> {
    if needs_apostrophe(cell) { format!("'{cell}").into() } else { cell.into() }
}

fn csv(rows: &[Vec<String>]) -> csv::Result<Vec<u8>> {
    // Excel recognises UTF-8 only by a byte order mark. In some languages it splits cells at `;`,
    // so every cell is quoted: otherwise text after a `;` could be read as a formula.
    let mut builder = csv::WriterBuilder::new();
    builder.terminator(csv::Terminator::CRLF).quote_style(csv::QuoteStyle::Always);
    let mut writer = builder.from_writer("\u{feff}".as_bytes().to_vec());
    for row in rows {
        row.iter().try_for_each(|cell| writer.write_field(with_apostrophe(cell).as_bytes()))?;
        writer.write_record(None::<&[u8]>)?;
    }
    writer.into_inner().map_err(|error| error.into_error().into())
}

fn xlsx(rows: &[Vec<String>]) -> std::result::Result<Vec<u8>, XlsxError> {
    let mut book = Workbook::new();
    let sheet = book.add_worksheet_with_constant_memory()?.set_name("Items")?;
    // In a column of this format, what the keeper types stays text as well.
    let text = Format::new().set_num_format("@");
    let last = u16::try_from(rows[0].len() - 1).map_err(|_| XlsxError::RowColumnLimitError)?;
    sheet.set_column_range_format(0, last, &text)?.set_column_range_width(0, last, 28)?;
    sheet.set_row_format(0, &text.clone().set_bold())?.set_freeze_panes(1, 1)?;
    for (row, number) in rows.iter().zip(0..) {
        for (cell, column) in row.iter().zip(0..).filter(|(cell, _)| !cell.is_empty()) {
            // A workbook's cell needs no apostrophe to stay text. But the import removes a leading
            // one, so a value that really starts with one may need a second.
            let cell = if cell.starts_with('\'') { with_apostrophe(cell) } else { cell.into() };
            sheet.write_string(number, column, cell)?;
        }
    }
    book.save_to_buffer()
}
