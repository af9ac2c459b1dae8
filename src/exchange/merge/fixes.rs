//! Notes what `check --fix` changes, so that a later import does not take it for the keeper's edit.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::destination::Destination;
use super::field::Field;
use super::history::{self, Line};
use super::matching::ItemIndex;
use crate::archive::edit;
use crate::base::error::Result;

/// Call this before the `files` are written, while holding the archive's lock.
pub fn note_fixes(root: &Path, files: &[(PathBuf, String)]) -> Result<()> {
    if !history::path(root).exists() {
        return Ok(());
    }
    let archive = Destination::open(root, "")?;
    let texts: HashMap<_, _> = files.iter().map(|(path, text)| (path, text)).collect();
    let mut lines = Vec::new();
    for (item, short_id) in archive.items.iter().zip(&ItemIndex::of(&archive).short_ids) {
        let text = texts.get(&item.path).filter(|_| archive.history.knows(short_id));
        let Some(fixed) = text.and_then(|text| edit::read(text)) else { continue };
        let fixed = fixed.into_editable();
        let mut states = archive.history.fixed(short_id);
        for field in Field::all_of(&item.values) {
            let (old, new) = (field.checksum(&item.values), field.checksum(&fixed));
            if old != new {
                // If the field was edited since an earlier fix, that fix no longer counts.
                states.note(&field.to_string(), old, true);
                states.note(&field.to_string(), new, false);
            }
        }
        lines.push(Line::Fixed { item: short_id, states: &states }.text());
    }
    if lines.is_empty() { Ok(()) } else { history::save(root, &archive.history.with(&lines)) }
}
