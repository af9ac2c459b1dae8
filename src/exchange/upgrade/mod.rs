//! Turns what earlier releases stored into today's form, as it is read.

mod first_line;

pub use first_line::FirstLine;

use super::merge::history::{Checksums, History, Line};
use super::merge::{CLOSED_BY_FOLDER, EXPORT_MAPPING, EXPORTED_ITEM};

/// Versions 0.1 and 0.2 recorded no sources. But their lines for columns name each spreadsheet and
/// its mapping, as in `mapping/spreadsheet/column`. Each of those spreadsheets becomes a source
/// without a path.
pub fn source_lines(history: &History) -> Vec<String> {
    let sheets = history.column_places().filter_map(|place| {
        let (mapping, rest) = place.split_once('/')?;
        Some((rest.split_once('/')?.0, mapping))
    });
    let mut sheets: Vec<_> = sheets.collect();
    sheets.retain(|(name, mapping)| {
        !name.starts_with(['*', '['])
            && *mapping != EXPORT_MAPPING
            && history.mapping_of(name).is_none()
    });
    sheets.sort_by_key(|(name, mapping)| (*name, name != mapping));
    sheets.dedup_by_key(|(name, _)| *name);
    sheets.into_iter().map(|(name, mapping)| Line::Source { name, mapping }.text()).collect()
}

/// The checksums in a row of an export. Version 0.1 did not record whether a folder's defaults
/// closed the item. To be safe, they are assumed to have done so if any subfolder has defaults.
pub fn export_checksums(cell: &str, has_subfolder_defaults: bool) -> Checksums<'_> {
    let mut sums = Checksums::parse(cell);
    if !cell.is_empty() && !sums.has_mark(EXPORTED_ITEM) {
        sums.set_mark(CLOSED_BY_FOLDER, has_subfolder_defaults);
    }
    sums
}
