//! The position, the maker's note and the preview in EXIF data, or in a TIFF's own directories.

use std::collections::HashSet;
use std::io;
use std::ops::Range;

use super::{Findings, MAX_METADATA, Secret};
use crate::media::bytes::Bytes;
use crate::media::ifd::{COMPRESSION, Directory, PHOTOMETRIC, SUB_DIRECTORIES, Tiff};

const PREVIEW: u16 = 513;
const PREVIEW_LENGTH: u16 = 514;
const EXIF_DIRECTORY: u16 = 34665;
const GPS_DIRECTORY: u16 = 34853;
const MAKER_NOTE: u16 = 37500;
const PHOTOSHOP_LAYERS: u16 = 37724;
/// Latitude and longitude, of the camera and of what it shows.
const COORDINATES: [u16; 4] = [2, 4, 20, 22];
const MAX_DIRECTORIES: usize = 50_000;

/// Reads the TIFF data at `start`, and returns where its pixels lie.
pub fn find(bytes: &dyn Bytes, start: u64, findings: &mut Findings) -> io::Result<Vec<Range<u64>>> {
    let tiff = Tiff::open(bytes, start)?;
    let (mut waiting, mut seen, mut pixels) = (vec![tiff.first], HashSet::new(), Vec::new());
    let mut has_note = false;
    // Only Canon's raw files name themselves, and some makers' have a number of their own.
    let mut is_raw_file = matches!(&bytes.array::<10>(start)?, [.., b'C', b'R'])
        || !matches!(bytes.array(start + 2)?, [42 | 43, 0] | [0, 42 | 43]);
    while let Some(at) = waiting.pop().filter(|_| seen.len() < MAX_DIRECTORIES) {
        let Some(Ok(directory)) = seen.insert(at).then(|| tiff.directory(at)) else { continue };
        let places = |tag| {
            let offsets = tiff.numbers(&directory, tag).unwrap_or_default().into_iter();
            offsets.take(MAX_DIRECTORIES).map(|offset| start.saturating_add(offset))
        };
        if let Some(Ok(gps)) = places(GPS_DIRECTORY).next().map(|at| tiff.directory(at)) {
            wipe_gps(&tiff, &gps, findings);
        }
        // Canon's raw files keep the GPS directory as TIFF data of its own.
        if start >= 4 && bytes.array(start - 4)? == *b"CMT4" {
            wipe_gps(&tiff, &directory, findings);
        }
        is_raw_file |= is_raw(&tiff, &directory);
        if let Some(note) = directory.entry(MAKER_NOTE)
            && findings.scope.includes(Secret::MakersData)
        {
            has_note |= is_unknown_note(&tiff, &note.value);
            wipe(&tiff, note.value.clone(), findings);
        }
        // What is painted over on a layer is still whole on the one below.
        if directory.entry(PHOTOSHOP_LAYERS).is_some() {
            findings.cannot_remove(Secret::Picture);
        }
        if at == tiff.first && tiff.chunks(&directory).is_ok_and(|chunks| chunks.is_empty()) {
            wipe_preview(&tiff, &directory, findings);
        }
        // A page that is stored as JPEG may have EXIF data of its own.
        if start == 0 && !matches!(tiff.number(&directory, COMPRESSION), Some(6 | 7)) {
            pixels.extend(tiff.chunks(&directory).unwrap_or_default());
        }
        waiting.extend(places(SUB_DIRECTORIES).chain(places(EXIF_DIRECTORY)).chain(directory.next));
    }
    match (has_note, is_raw_file) {
        // A raw file cannot be developed without its note.
        (true, true) => findings.cannot_remove(Secret::MakersData),
        (true, false) => findings.found(Secret::MakersData),
        (false, _) => {}
    }
    Ok(pixels)
}

/// Whether a directory has the data of a camera's sensor.
fn is_raw(tiff: &Tiff, directory: &Directory) -> bool {
    matches!(tiff.number(directory, PHOTOMETRIC), Some(32803 | 34892))
}

/// Makers note the position and keep previews, each in a form of its own. Apple does neither.
fn is_unknown_note(tiff: &Tiff, note: &Range<u64>) -> bool {
    let start = tiff.bytes.up_to(note.start, (note.end - note.start).min(256)).unwrap_or_default();
    !start.starts_with(b"Apple iOS\0") && start.iter().any(|byte| *byte != 0)
}

/// Leaves an empty directory. Many cameras write one without coordinates, which is no position.
fn wipe_gps(tiff: &Tiff, gps: &Directory, findings: &mut Findings) {
    let is_known = |tag| {
        let fractions = tiff.numbers(gps, tag).unwrap_or_default();
        fractions.iter().step_by(2).any(|numerator| *numerator != 0)
    };
    if findings.scope.includes(Secret::Position) && COORDINATES.into_iter().any(is_known) {
        findings.found(Secret::Position);
        gps.entries.iter().for_each(|entry| wipe(tiff, entry.value.clone(), findings));
        wipe(tiff, gps.place.clone(), findings);
    }
}

/// In EXIF data, whose first directory has no picture, the second is a preview.
fn wipe_preview(tiff: &Tiff, first: &Directory, findings: &mut Findings) {
    let Some(Ok(second)) = first.next.map(|at| tiff.directory(at)) else { return };
    let in_file = |range: Range<u64>| {
        tiff.start.saturating_add(range.start)..tiff.start.saturating_add(range.end)
    };
    let mut parts = Vec::from_iter(tiff.chunks(&second).into_iter().flatten().map(in_file));
    if !parts.is_empty() {
        findings.found(Secret::Picture);
    } else if let (Some(offset), Some(length)) =
        (tiff.number(&second, PREVIEW), tiff.number(&second, PREVIEW_LENGTH))
        && let jpeg = in_file(offset..offset.saturating_add(length))
        && let Ok([0xff, 0xd8]) = tiff.bytes.array(jpeg.start)
    {
        findings
            .preview(tiff.bytes.up_to(jpeg.start, length.min(MAX_METADATA)).unwrap_or_default());
        parts.push(jpeg);
    } else {
        return;
    }
    parts.into_iter().for_each(|part| wipe(tiff, part, findings));
    wipe(tiff, first.link.clone(), findings);
}

/// Editors leave wrong offsets behind, and one must not lead an edit into the picture itself.
fn wipe(tiff: &Tiff, range: Range<u64>, findings: &mut Findings) {
    let end = match tiff.bytes.array(tiff.start.wrapping_sub(10)) {
        Ok([0xff, 0xe1, high, low]) => tiff.start - 8 + u64::from(u16::from_be_bytes([high, low])),
        _ => u64::MAX,
    };
    let range = range.start..range.end.min(end).min(tiff.bytes.size());
    if !range.is_empty() && range.end - range.start <= MAX_METADATA {
        findings.fill(range, 0);
    }
}
