//! Decodes a TIFF page by page and row by row.
//!
//! The crate `tiff` holds a whole strip in memory, and many scanners write a whole page as one
//! strip.

mod compression;
mod lzw;
mod samples;

use std::collections::HashSet;
use std::io::{Cursor, Read};

use compression::Compression;
use samples::Samples;

use super::{Page, Shrinker, Size};
use crate::media::bytes::Bytes;
use crate::media::failure::{self, Decoded, Failure, MAX_FILE_PIXELS, MAX_TIFF_PAGES};
use crate::media::ifd::{Directory, ORIENTATION, Tiff};

const SUBFILE_TYPE: u16 = 254;
const WIDTH: u16 = 256;
const HEIGHT: u16 = 257;
const ROWS_PER_STRIP: u16 = 278;
const X_RESOLUTION: u16 = 282;
const Y_RESOLUTION: u16 = 283;
const TILE_WIDTH: u16 = 322;
const TILE_HEIGHT: u16 = 323;
const ICC_PROFILE: u16 = 34675;

pub fn decode(
    bytes: &dyn Bytes,
    edge: usize,
    take: &mut dyn FnMut(Page) -> Decoded<()>,
) -> Decoded<()> {
    let tiff = Tiff::open(bytes, 0)?;
    pages(&tiff)?.into_iter().try_for_each(|at| take(page(&tiff, at, edge)?))
}

/// Decodes only one page, counted from 1.
pub fn decode_page(bytes: &dyn Bytes, number: usize, edge: usize) -> Decoded<Page> {
    let tiff = Tiff::open(bytes, 0)?;
    let at = pages(&tiff)?.get(number.wrapping_sub(1)).copied();
    page(&tiff, at.ok_or(Failure::Damaged)?, edge)
}

/// The offsets of the pages' directories. All limits are checked before anything is decoded.
fn pages(tiff: &Tiff) -> Decoded<Vec<u64>> {
    const PREVIEW: u64 = 1;
    const MASK: u64 = 4;
    /// A page may come with previews at several sizes.
    const MOST_PREVIEWS: usize = 16;
    let (mut pages, mut seen, mut pixels) = (Vec::new(), HashSet::new(), 0);
    let mut next = Some(tiff.first);
    while let Some(at) = next.filter(|at| seen.insert(*at)) {
        let directory = tiff.directory(at)?;
        let kind = tiff.number(&directory, SUBFILE_TYPE).unwrap_or(0);
        if directory.entry(WIDTH).and(directory.entry(HEIGHT)).is_some()
            && kind & (MASK | PREVIEW) == 0
        {
            pixels += size_of_page(tiff, &directory)?.pixels();
            pages.push(at);
        }
        failure::check_pages(pages.len().max(seen.len() / MOST_PREVIEWS), MAX_TIFF_PAGES)?;
        next = directory.next;
    }
    if pixels > MAX_FILE_PIXELS {
        let billions = MAX_FILE_PIXELS / 1_000_000_000;
        return Err(Failure::TooLarge(format!(
            "its pages have more than {billions} billion pixels"
        )));
    }
    if pages.is_empty() { Err(unsupported("without a main picture")) } else { Ok(pages) }
}

fn size_of_page(tiff: &Tiff, directory: &Directory) -> Decoded<Size> {
    let side = |tag| tiff.number(directory, tag).ok_or(Failure::Damaged);
    Size::checked(side(WIDTH)?, side(HEIGHT)?)
}

fn page(tiff: &Tiff, at: u64, edge: usize) -> Decoded<Page> {
    let directory = &tiff.directory(at)?;
    let (size, number) = (size_of_page(tiff, directory)?, |tag| tiff.number(directory, tag));
    let mut samples = Samples::of(tiff, directory)?;
    // A strip is a tile as wide as the page.
    let tile = match (number(TILE_WIDTH), number(TILE_HEIGHT)) {
        (Some(width), Some(height)) => Size::checked(width, height)?,
        _ => {
            let rows = number(ROWS_PER_STRIP).filter(|rows| *rows > 0).unwrap_or(u64::MAX);
            Size { height: rows.min(size.height as u64) as usize, ..size }
        }
    };
    let (across, down) = (size.width.div_ceil(tile.width), size.height.div_ceil(tile.height));
    let mut stored = vec![0; samples.stored_length(tile.width)];
    if across > 1 {
        failure::check_memory(
            (across * samples.planes) as u64 * stored.len() as u64 * tile.height as u64,
        )?;
    }
    let compression = Compression::of(tiff, directory, &samples, tile.width)?;
    let chunks = tiff.chunks(directory)?;
    let full_size = with_square_pixels(tiff, directory, size);
    let mut shrinker =
        Shrinker::new(size, full_size.within(edge), samples.channels, samples.alpha)?;
    let mut row = Vec::new();
    for band in 0..down {
        let rows = tile.height.min(size.height - band * tile.height);
        let open = |index: usize| -> Decoded<Box<dyn Read + '_>> {
            let (column, plane) = (index / samples.planes, index % samples.planes);
            let chunk =
                chunks.get((plane * down + band) * across + column).ok_or(Failure::Damaged)?;
            let mut reader = compression.open(tiff.bytes, chunk.clone(), rows)?;
            if across == 1 {
                return Ok(reader);
            }
            // Tiles side by side are read at the same time. Each is unpacked at once, as a
            // decompressor's tables can take more memory than its tile.
            let mut whole = vec![0; stored.len() * rows];
            reader.read_exact(&mut whole)?;
            Ok(Box::new(Cursor::new(whole)))
        };
        let mut readers = (0..across * samples.planes).map(open).collect::<Decoded<Vec<_>>>()?;
        for _ in 0..rows {
            if let [reader] = &mut readers[..] {
                reader.read_exact(&mut stored)?;
                shrinker.push(samples.unpack(&mut stored, size.width))?;
                continue;
            }
            row.resize(across * tile.width * samples.per_pixel(), 0);
            let (planes, per_pixel) = (samples.planes, samples.per_pixel());
            for (index, reader) in readers.iter_mut().enumerate() {
                reader.read_exact(&mut stored)?;
                let part = samples.unpack(&mut stored, tile.width);
                let place = &mut row[index / planes * tile.width * per_pixel + index % planes..];
                place
                    .iter_mut()
                    .step_by(planes)
                    .zip(part)
                    .for_each(|(place, sample)| *place = *sample);
            }
            shrinker.push(&row[..size.width * per_pixel])?;
        }
    }
    let profile = tiff.value(directory, ICC_PROFILE);
    Ok(Page { raster: shrinker.finish()?, full_size, profile, orientation: number(ORIENTATION) })
}

/// The size at which a page looks right. A fax, for example, has twice as many pixels to the inch
/// across as down.
fn with_square_pixels(tiff: &Tiff, directory: &Directory, size: Size) -> Size {
    let resolution = |tag| match tiff.numbers(directory, tag).as_deref() {
        Ok(&[pixels, length]) => pixels as f64 / length as f64,
        _ => f64::NAN,
    };
    let scaled = |side: usize, factor: f64| ((side as f64 * factor).round() as usize).max(1);
    match resolution(X_RESOLUTION) / resolution(Y_RESOLUTION) {
        ratio @ 1.1..=4.5 => Size { width: scaled(size.width, 1.0 / ratio), ..size },
        ratio @ 0.22..=0.9 => Size { height: scaled(size.height, ratio), ..size },
        _ => size,
    }
}

fn unsupported(how: &str) -> Failure {
    Failure::Unsupported(format!("a TIFF {how}"))
}
