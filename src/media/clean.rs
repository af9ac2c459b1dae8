//! Makes the cleaned version of a file, which is published in its place. In a PDF or a film, the
//! location and the previews are overwritten. A picture of `static/` keeps only the parts that are
//! needed to show it.

use std::io::{self, Write};
use std::path::Path;

use xxhash_rust::xxh3::{Xxh3Default, xxh3_64};

use super::bytes::{BLOCK, Bytes};
use super::facts::{Derivative, Facts};
use super::store::Store;
use super::{hidden, pdf, picture};
use crate::base::error::{IoContext, Result};

/// Puts the cleaned version in the cache, and returns its size and hash.
pub fn make(
    bytes: &dyn Bytes,
    facts: &Facts,
    cleaned: Derivative,
    store: &Store,
    path: &Path,
) -> Result<(u64, u64)> {
    let Derivative::Cleaned { keeps_location } = cleaned else {
        let picture =
            stripped(bytes).ok_or(io::ErrorKind::InvalidData.into()).when("read", path)?;
        store.put(facts.hash, cleaned, |file| file.write_all(&picture))?;
        return Ok((picture.size(), xxh3_64(&picture)));
    };
    // If the cache is read-only, nothing is hashed. Such a command publishes no files, so it does
    // not need the hash.
    let mut hasher = Xxh3Default::new();
    store.put(facts.hash, cleaned, |file| {
        let edits = edits(bytes, facts, keeps_location)?;
        for start in (0..bytes.size()).step_by(8 * BLOCK) {
            let mut block = bytes.up_to(start, 8 * BLOCK as u64)?;
            for (at, edit) in &edits {
                let in_block = block.iter_mut().skip(at.saturating_sub(start) as usize);
                let in_edit = edit.iter().skip(start.saturating_sub(*at) as usize);
                in_block.zip(in_edit).for_each(|(old, new)| *old = *new);
            }
            hasher.update(&block);
            file.write_all(&block)?;
        }
        Ok(())
    })?;
    Ok((bytes.size(), hasher.digest()))
}

pub fn stripped(bytes: &dyn Bytes) -> Option<Vec<u8>> {
    hidden::stripped(&picture::whole(bytes).ok()?)
}

/// The bytes to overwrite, each with its offset. Where two edits overlap, the later one wins.
fn edits(
    bytes: &dyn Bytes,
    facts: &Facts,
    keeps_location: bool,
) -> io::Result<Vec<(u64, Vec<u8>)>> {
    let found = hidden::find(bytes)?;
    let mut edits = if keeps_location { Vec::new() } else { found.edits };
    for preview in found.previews {
        edits.push((preview.start, vec![b' '; (preview.end - preview.start) as usize]));
    }
    for part in facts.pdf.iter().flat_map(|pdf| &pdf.previews) {
        edits.push((part.start, pdf::without_preview(&bytes.range(part.clone())?)));
    }
    Ok(edits)
}
