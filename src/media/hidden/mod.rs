//! Finds the place where a file was made, and the edits that remove it from a PDF or a film.
//!
//! EXIF, XMP and the boxes of MP4 turn up inside all sorts of files: a PDF may hold a photograph,
//! and a JPEG may have a short film appended. So the whole file is searched for their signatures,
//! whatever its format. An edit only overwrites bytes and never moves any, so every offset in the
//! file stays valid.

mod exif;
mod findings;
mod png;
mod strip;
mod video;
mod xmp;

use std::cell::Cell;
use std::io;
use std::ops::Range;

use memchr::memmem::Finder;

pub use self::findings::{Findings, Flaw, Hidden, Location};
pub use self::strip::stripped;
use super::bytes::{BLOCK, Bytes};
use super::failure::MAX_MEMORY;
use super::format::FileFormat;

/// The most metadata of one kind that is read at once.
const MAX_METADATA: u64 = 64 << 20;

pub fn find(bytes: &dyn Bytes) -> io::Result<Findings> {
    let limited = ReadBudget { bytes, left: Cell::new(MAX_MEMORY / 4 + 8 * bytes.size()) };
    let mut findings = Findings::default();
    let outcome = find_by_format(&limited, &mut findings);
    // A file that is made of nothing but signatures could keep the search busy for hours.
    if limited.left.get() == 0 {
        findings.found(Location::Unknown);
        return Ok(findings);
    }
    outcome.map(|()| findings)
}

/// Limits how much of a file may be read in all, counting bytes that are read twice.
struct ReadBudget<'a> {
    bytes: &'a dyn Bytes,
    left: Cell<u64>,
}

impl Bytes for ReadBudget<'_> {
    fn size(&self) -> u64 {
        self.bytes.size()
    }

    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> io::Result<()> {
        // Even the shortest read takes time, so each is charged at least this much.
        const LEAST: usize = 64;
        self.left.set(self.left.get().saturating_sub(buffer.len().max(LEAST) as u64));
        if self.left.get() == 0 {
            return Err(io::ErrorKind::QuotaExceeded.into());
        }
        self.bytes.read_at(offset, buffer)
    }
}

fn find_by_format(bytes: &dyn Bytes, findings: &mut Findings) -> io::Result<()> {
    let format = FileFormat::of(&bytes.up_to(0, FileFormat::HEAD)?);
    match format {
        FileFormat::Packed => return Ok(()),
        FileFormat::Png => png::find(bytes, findings)?,
        FileFormat::Mp4 => video::check_boxes(bytes, findings),
        FileFormat::Recording => video::find_in_stream(bytes, findings)?,
        _ => {}
    }
    // Cameras' raw files are TIFF with signatures of their own, so this is tried on every file.
    if exif::find(bytes, 0, findings).is_err() && format == FileFormat::Tiff {
        findings.found(Location::Unknown);
    }
    search(bytes, 1..bytes.size(), &METADATA, findings)
}

/// The bytes that a kind of metadata starts with, and the function that reads it from there.
type Signature = (&'static [u8], fn(&dyn Bytes, u64, &mut Findings) -> io::Result<()>);

const METADATA: [Signature; 6] = [
    (b"II*\0", exif::find),
    (b"MM\0*", exif::find),
    (xmp::START, xmp::find),
    (b"moov", video::find),
    // JPEG XL compresses its EXIF and XMP with Brotli, which we do not read.
    (b"brobExif", unreadable),
    (b"brobxml ", unreadable),
];

fn unreadable(_: &dyn Bytes, _: u64, findings: &mut Findings) -> io::Result<()> {
    findings.found(Location::Unknown);
    Ok(())
}

fn search(
    bytes: &dyn Bytes,
    range: Range<u64>,
    signatures: &[Signature],
    findings: &mut Findings,
) -> io::Result<()> {
    // Blocks overlap, so that a signature is found even if it lies across a border.
    const OVERLAP: u64 = 16;
    for start in range.clone().step_by(BLOCK) {
        let block = bytes.range(start..range.end.min(start + BLOCK as u64 + OVERLAP))?;
        for (signature, read) in signatures {
            for at in Finder::new(signature).find_iter(&block).filter(|at| *at < BLOCK) {
                // Compressed data often starts like metadata by chance, and then cannot be read.
                let _ = read(bytes, start + at as u64, findings);
            }
        }
    }
    Ok(())
}
