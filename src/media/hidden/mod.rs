//! Finds what a file holds unseen, and the edits that remove it: the place where it was made, and
//! pictures from before it was cropped or blacked out.
//!
//! EXIF, XMP and a video's boxes turn up inside all sorts of files: a photograph in a PDF, a
//! preview or a short film behind a JPEG. So the whole file is searched for their signatures,
//! whatever its format. An edit overwrites bytes and moves none, which keeps every offset in the
//! file right and leaves the picture as it was encoded.

mod base64;
mod exif;
mod findings;
mod jpeg;
mod packed;
mod photoshop;
mod png;
mod previews;
mod video;
mod xmp;

use std::cell::Cell;
use std::io;
use std::ops::Range;

use memchr::memmem::Finder;

use self::findings::Scope;
pub use self::findings::{Findings, Secret, Sought};
use super::bytes::{BLOCK, Bytes};
use super::failure::MAX_MEMORY;
use super::format::FileFormat;
use super::picture::Copies;

/// The most metadata of one kind that is read at once.
const MAX_METADATA: u64 = 64 << 20;

/// `first_page` spares decoding the file again, if it has previews.
pub fn find(
    bytes: &dyn Bytes,
    first_page: Option<&Copies>,
    sought: Sought,
) -> io::Result<Findings> {
    find_within(bytes, first_page, Scope { sought, depth: 0 })
}

fn find_within(
    bytes: &dyn Bytes,
    first_page: Option<&Copies>,
    scope: Scope,
) -> io::Result<Findings> {
    const MAX_DEPTH: u8 = 4;
    if scope.depth > MAX_DEPTH {
        return Ok(Findings::stuck_with(Secret::Unread, scope));
    }
    let limited = Rationed { bytes, left: Cell::new(MAX_MEMORY / 4 + 8 * bytes.size()) };
    let findings = find_by_format(&limited, first_page, scope);
    // A file that is made of nothing but signatures could keep the search busy for hours.
    if limited.left.get() == 0 { Ok(Findings::stuck_with(Secret::Unread, scope)) } else { findings }
}

/// Bytes of which only so many may be read in all.
struct Rationed<'a> {
    bytes: &'a dyn Bytes,
    left: Cell<u64>,
}

impl Bytes for Rationed<'_> {
    fn size(&self) -> u64 {
        self.bytes.size()
    }

    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> io::Result<()> {
        // A read takes time, however short it is.
        const LEAST: usize = 64;
        self.left.set(self.left.get().saturating_sub(buffer.len().max(LEAST) as u64));
        if self.left.get() == 0 {
            return Err(io::ErrorKind::QuotaExceeded.into());
        }
        self.bytes.read_at(offset, buffer)
    }
}

fn find_by_format(
    bytes: &dyn Bytes,
    first_page: Option<&Copies>,
    scope: Scope,
) -> io::Result<Findings> {
    let head = bytes.up_to(0, FileFormat::HEAD)?;
    if let Some(findings) = packed::find(bytes, &head, scope) {
        return Ok(findings);
    }
    let (format, mut findings) = (FileFormat::of(&head), Findings::new(scope));
    if format == FileFormat::Png {
        png::find(bytes, &mut findings)?;
    } else {
        // Cameras' raw files are TIFF with signatures of their own.
        let mut pixels = exif::find(bytes, 0, &mut findings).unwrap_or_default();
        pixels.retain(|_| format == FileFormat::Tiff);
        pixels.sort_by_key(|range| range.start);
        let mut start = 1;
        for range in pixels.into_iter().chain(std::iter::once(bytes.size()..bytes.size())) {
            search(bytes, start..range.start.min(bytes.size()), &METADATA, &mut findings)?;
            start = start.max(range.end);
        }
    }
    match format {
        FileFormat::Jpeg => jpeg::find(bytes, &mut findings)?,
        FileFormat::Tiff => previews::find_in_tiff(bytes, &mut findings),
        FileFormat::Other => {
            video::find_in_stream(bytes, &head, &mut findings)?;
            search(bytes, 0..bytes.size(), &[base64::ATTACHMENT], &mut findings)?;
        }
        _ => {}
    }
    previews::judge(bytes, format, first_page, &mut findings);
    Ok(findings)
}

/// How something starts, and what reads it from there.
type Signature = (&'static [u8], fn(&dyn Bytes, u64, &mut Findings) -> io::Result<()>);

const METADATA: [Signature; 6] = [
    (b"II*\0", |bytes, at, findings| exif::find(bytes, at, findings).map(drop)),
    (b"MM\0*", |bytes, at, findings| exif::find(bytes, at, findings).map(drop)),
    (xmp::START, xmp::find),
    (photoshop::START, photoshop::find),
    (b"moov", video::find),
    base64::DATA_URL,
];

fn search(
    bytes: &dyn Bytes,
    range: Range<u64>,
    signatures: &[Signature],
    findings: &mut Findings,
) -> io::Result<()> {
    const OVERLAP: u64 = 16;
    for start in range.clone().step_by(BLOCK) {
        let block = bytes.range(start..range.end.min(start + BLOCK as u64 + OVERLAP))?;
        for (signature, read) in signatures {
            for at in Finder::new(signature).find_iter(&block).filter(|at| *at < BLOCK) {
                // What cannot be read only looked like metadata.
                let _ = read(bytes, start + at as u64, findings);
            }
        }
    }
    Ok(())
}

/// Wipes what follows the end of a picture, which no viewer shows: further pictures, a short film,
/// or the rest of the file that a cropped one was saved over.
fn wipe_trailer(bytes: &dyn Bytes, end: u64, findings: &mut Findings) -> io::Result<()> {
    /// Too short for a picture, and left by many programs.
    const HARMLESS: usize = 32;
    let trailer = bytes.up_to(end, MAX_METADATA)?;
    if trailer.iter().filter(|byte| !matches!(byte, 0 | 0xff)).nth(HARMLESS).is_some() {
        findings.found(Secret::Picture);
        findings.fill(end..bytes.size(), 0);
    }
    Ok(())
}
