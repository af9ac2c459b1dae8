//! Tells whether a preview shows anything that its file's picture does not. One that shows the
//! same may stay, so that a master is published with the checksum that its keeper has noted.

use super::{Findings, Secret};
use crate::media::bytes::Bytes;
use crate::media::failure::{self, Decoded, Failure};
use crate::media::format::FileFormat;
use crate::media::ifd::Tiff;
use crate::media::picture::{self, Copies, Raster, jpeg, tiff};

/// In levels of 255: what another program's scaling and compression change.
const TOLERANCE: u8 = 24;

/// Makes a secret of the previews that were found, unless each shows the first page.
pub fn judge(
    bytes: &dyn Bytes,
    format: FileFormat,
    first_page: Option<&Copies>,
    findings: &mut Findings,
) {
    let previews = std::mem::take(&mut findings.previews);
    if previews.is_empty() || findings.secret.is_some() {
        return;
    }
    let all_match = || {
        let decoded;
        let page = match first_page {
            Some(page) => page,
            None => {
                decoded = decode_first_page(format, bytes)?;
                &decoded
            }
        };
        previews.into_iter().try_for_each(|preview| {
            let preview = jpeg::decode(preview, picture::ACCESS_EDGE)?
                .raster
                .grey()
                .upright(page.orientation);
            let is_small = preview.size.longest() <= page.thumbnail.0.longest();
            let (_, copy) = if is_small { &page.thumbnail } else { &page.access };
            compare(&preview, &jpeg::decode(copy.clone(), picture::ACCESS_EDGE)?.raster.grey())
        })
    };
    if failure::without_panic(all_match).is_err() {
        findings.found(Secret::Picture);
    }
}

fn decode_first_page(format: FileFormat, bytes: &dyn Bytes) -> Decoded<Copies> {
    let mut first = None;
    // The error is only the way to stop after one page.
    let _ = picture::decode(format, bytes, picture::ACCESS_EDGE, &mut |page| {
        first = Some(page);
        Err(Failure::Damaged)
    });
    first.ok_or(Failure::Damaged)?.into_copies()
}

/// A TIFF's smaller versions of its pages are directories of their own.
pub fn find_in_tiff(bytes: &dyn Bytes, findings: &mut Findings) {
    let Ok(file) = Tiff::open(bytes, 0) else { return };
    let Ok(pages) = tiff::pages(&file) else { return };
    for page in pages.iter().filter(|page| !page.previews.is_empty()) {
        let grey = |at| {
            failure::without_panic(|| {
                Ok(tiff::page(&file, at, picture::ACCESS_EDGE)?.raster.grey())
            })
        };
        let shown = grey(page.at);
        for &(at, ref link) in &page.previews {
            let matches = |shown| failure::without_panic(|| compare(&grey(at)?, shown)).is_ok();
            if !shown.as_ref().is_ok_and(matches) {
                findings.found(Secret::Picture);
                wipe_page(&file, at, link.clone(), findings);
            }
        }
    }
}

fn wipe_page(file: &Tiff, at: u64, link: Option<std::ops::Range<u64>>, findings: &mut Findings) {
    let unlink = || {
        let (directory, link) = (file.directory(at).ok()?, link?);
        let next = file.bytes.range(directory.link.clone()).ok()?;
        let chunks = file.chunks(&directory).ok()?;
        let is_whole = !chunks.is_empty() && chunks.iter().all(|it| it.end <= file.bytes.size());
        is_whole.then_some((link, next, chunks))
    };
    let Some((link, next, chunks)) = unlink() else {
        return findings.cannot_remove(Secret::Picture);
    };
    // A preview before this one may have been taken out of the chain already.
    let old = file.bytes.range(link.clone()).unwrap_or_default();
    let earlier = findings.edits.last_mut().filter(|edit| edit.bytes == old);
    let at = earlier.map_or(link.start, |edit| edit.at);
    chunks.into_iter().for_each(|chunk| findings.fill(chunk, 0));
    findings.write(at, next);
}

/// Fails unless each pixel of either is like one of those around its place in the other.
fn compare(preview: &Raster, page: &Raster) -> Decoded<()> {
    let size = if preview.size.pixels() < page.size.pixels() { preview.size } else { page.size };
    let [preview, page] = [preview.resized(size)?, page.resized(size)?].map(|raster| {
        // Averages of three by three pixels, in which the noise of compression is lost.
        windows(&raster.samples, size.width, |levels| {
            (levels.into_iter().map(u16::from).sum::<u16>() / 9) as u8
        })
    });
    let is_within = |one: &[u8], other: &[u8]| {
        let width = size.width.saturating_sub(2);
        let ranges = windows(other, width, |levels| {
            levels
                .into_iter()
                .fold((255, 0), |(low, high), level| (level.min(low), level.max(high)))
        });
        windows(one, width, |levels| levels[4]).into_iter().zip(ranges).all(
            |(level, (low, high))| {
                (low.saturating_sub(TOLERANCE)..=high.saturating_add(TOLERANCE)).contains(&level)
            },
        )
    };
    if is_within(&preview, &page) && is_within(&page, &preview) {
        Ok(())
    } else {
        Err(Failure::Damaged)
    }
}

/// One result for each square of three by three pixels.
fn windows<T>(levels: &[u8], width: usize, of: impl Fn([u8; 9]) -> T) -> Vec<T> {
    let rows = Vec::from_iter(levels.chunks_exact(width.max(1)));
    let squares = rows.windows(3).flat_map(|rows| {
        (2..width).map(move |x| std::array::from_fn(|at| rows[at / 3][x - 2 + at % 3]))
    });
    squares.map(of).collect()
}
