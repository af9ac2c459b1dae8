//! Finds the GPS position in EXIF data, or in a TIFF's own directories.

use std::collections::HashSet;
use std::io;
use std::ops::Range;

use super::{Findings, Location, MAX_METADATA};
use crate::media::bytes::Bytes;
use crate::media::ifd::{Directory, SUB_DIRECTORIES, Tiff};

const EXIF_DIRECTORY: u16 = 34665;
const GPS_DIRECTORY: u16 = 34853;
/// The tags for the latitude and longitude of the camera, and for those of its subject.
const COORDINATES: [u16; 4] = [2, 4, 20, 22];
const MAX_DIRECTORIES: usize = 50_000;

/// Reads the TIFF data at `start`. It fails if not even the first directory can be read.
pub fn find(bytes: &dyn Bytes, start: u64, findings: &mut Findings) -> io::Result<()> {
    let tiff = Tiff::open(bytes, start)?;
    let first = tiff.directory(tiff.first)?;
    // Canon's raw files keep the GPS directory as TIFF data of its own.
    if start >= 4 && bytes.array(start - 4)? == *b"CMT4" {
        wipe_gps(&tiff, &first, findings);
    }
    let (mut waiting, mut seen) = (vec![tiff.first], HashSet::new());
    while let Some(at) = waiting.pop().filter(|_| seen.len() < MAX_DIRECTORIES) {
        let Some(Ok(directory)) = seen.insert(at).then(|| tiff.directory(at)) else { continue };
        let places = |tag| {
            let offsets = tiff.numbers(&directory, tag).unwrap_or_default().into_iter();
            offsets.take(MAX_DIRECTORIES).map(|offset| start.saturating_add(offset))
        };
        match places(GPS_DIRECTORY).find(|at| *at != start).map(|at| tiff.directory(at)) {
            Some(Ok(gps)) => wipe_gps(&tiff, &gps, findings),
            Some(Err(_)) => findings.found(Location::Unknown),
            None => {}
        }
        waiting.extend(places(SUB_DIRECTORIES).chain(places(EXIF_DIRECTORY)).chain(directory.next));
    }
    Ok(())
}

/// Overwrites a GPS directory with zeros, which leaves a valid, empty one. Many cameras write such
/// a directory without coordinates, and that does not count as a location.
fn wipe_gps(tiff: &Tiff, gps: &Directory, findings: &mut Findings) {
    let is_known = |tag| {
        let fractions = tiff.numbers(gps, tag).unwrap_or_default();
        fractions.iter().step_by(2).any(|numerator| *numerator != 0)
    };
    if COORDINATES.into_iter().any(is_known) {
        findings.found(Location::Removable);
        gps.entries.iter().for_each(|entry| wipe(tiff, entry.value.clone(), findings));
        wipe(tiff, gps.place.clone(), findings);
    }
}

/// Overwrites a range with zeros, but never past the end of the JPEG segment that holds the EXIF
/// data. Photo editors sometimes leave wrong offsets, which could point into the picture itself.
fn wipe(tiff: &Tiff, range: Range<u64>, findings: &mut Findings) {
    // In a JPEG, the segment's marker and length stand ten bytes before the TIFF data.
    let end = match tiff.bytes.array(tiff.start.wrapping_sub(10)) {
        Ok([0xff, 0xe1, high, low]) => tiff.start - 8 + u64::from(u16::from_be_bytes([high, low])),
        _ => u64::MAX,
    };
    let range = range.start..range.end.min(end).min(tiff.bytes.size());
    if !range.is_empty() && range.end - range.start <= MAX_METADATA {
        findings.fill(range, 0);
    }
}
