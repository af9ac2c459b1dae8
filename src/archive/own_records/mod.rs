//! An archive's own formats: XML files beside the items.

mod limits;
mod rewrite;

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use unicode_normalization::UnicodeNormalization;

use super::ArchiveItem;
use crate::base::diagnostic::{Diagnostic, Position, gather};
use crate::base::error::Result;
use crate::base::source;
use crate::model::Settings;
use crate::model::oai::FormatName;

/// Room for the finding aid of a large collection.
const MOST_BYTES: u64 = 8 * source::MEGABYTE;

/// Gives the items their records from among `files`, and returns the files that are left.
pub fn attach(
    settings: &Settings,
    items: &mut [ArchiveItem],
    files: Vec<PathBuf>,
    diagnostics: &mut Vec<Diagnostic>,
) -> Result<Vec<PathBuf>> {
    let is_xml =
        |path: &PathBuf| path.extension().is_some_and(|end| end.eq_ignore_ascii_case("xml"));
    let (xml, others): (Vec<_>, Vec<_>) = files.into_iter().partition(is_xml);
    if xml.is_empty() {
        return Ok(others);
    }
    let mut unclaimed: HashMap<String, &Path> = HashMap::new();
    for path in &xml {
        diagnostics.extend(unclaimed.insert(bare_name(path), path).map(not_read));
    }
    let formats = settings.formats.iter().filter(|format| format.is_own());
    let mut wanted = Vec::new();
    for (index, item) in items.iter().enumerate() {
        let stem = bare_name(&item.path);
        for name in formats.clone().map(|format| &format.name) {
            let path = unclaimed.remove(&format!("{stem}.{}", name.prefix));
            wanted.extend(
                path.filter(|_| item.status.is_or_will_be_public()).map(|path| (index, name, path)),
            );
        }
    }
    diagnostics.extend(unclaimed.into_values().map(not_read));

    let read = |(_, name, path): &(usize, &FormatName, &Path)| {
        Ok(rewrite::rewrite(&source::read(path, MOST_BYTES)?, path, name)?)
    };
    let records: Vec<Result<String>> = wanted.par_iter().map(read).collect();
    for ((index, name, _), record) in wanted.iter().zip(records) {
        let record = gather(record, diagnostics)?;
        items[*index].item.own_records.extend(record.map(|record| (name.prefix.clone(), record)));
    }
    Ok(others)
}

/// A path without its extension, in one spelling of its accents.
fn bare_name(path: &Path) -> String {
    path.with_extension("").to_string_lossy().nfc().collect()
}

fn not_read(path: &Path) -> Diagnostic {
    let remedy = "an item's own record is named like the item, as 17.marc21.xml is beside 17.yaml, \
                  and its prefix is declared below `formats:` in oaigen.yaml";
    Diagnostic::warning(path, Position::START, "this file is not read", remedy)
}
