//! Decodes a scan, and makes its copies.

mod colour;
mod gif;
pub mod jpeg;
mod jpeg2000;
mod png;
mod raster;
mod shrink;
pub mod tiff;
mod vertical;
mod webp;

use libjpeg_turbo_rs::{PixelFormat, Subsampling, compress, compress_raw};
pub use raster::{Channels, Raster, Size};
pub use shrink::{Alpha, Shrinker};

use super::bytes::Bytes;
use super::failure::{Decoded, Failure};
use super::format::FileFormat;

/// The longest side of each copy, in pixels.
pub const ZOOM_EDGE: usize = 4000;
pub const ACCESS_EDGE: usize = 1600;
pub const THUMBNAIL_EDGE: usize = 400;
const QUALITY: u8 = 82;

/// A page at the size of its largest copy, still in the file's own colours and orientation.
pub struct Page {
    pub raster: Raster,
    /// The size of the master, corrected if its pixels are not square.
    pub full_size: Size,
    pub profile: Option<Vec<u8>>,
    /// As EXIF numbers them, from 1 to 8.
    pub orientation: Option<u64>,
}

/// The copies of one page, each as its size and a JPEG file. They are turned upright.
pub struct Copies {
    /// Only if the page is larger than its access copy.
    pub zoom: Option<(Size, Vec<u8>)>,
    pub access: (Size, Vec<u8>),
    pub thumbnail: (Size, Vec<u8>),
}

/// Hands over the pages of a picture file one by one, with no side longer than `edge`.
pub fn decode(
    format: FileFormat,
    bytes: &dyn Bytes,
    edge: usize,
    take: &mut dyn FnMut(Page) -> Decoded<()>,
) -> Decoded<()> {
    take(match format {
        FileFormat::Tiff => return tiff::decode(bytes, edge, take),
        FileFormat::Jpeg => jpeg::decode(whole(bytes)?, edge)?,
        FileFormat::Png => png::decode(bytes, edge)?,
        FileFormat::Webp => webp::decode(bytes, edge)?,
        FileFormat::Gif => gif::decode(bytes, edge)?,
        FileFormat::Jpeg2000 => jpeg2000::decode(&whole(bytes)?, edge)?,
        _ => return Err(Failure::Damaged),
    })
}

/// Reads the whole file, unless that would take too much memory.
pub fn whole(bytes: &dyn Bytes) -> Decoded<Vec<u8>> {
    super::failure::check_memory(bytes.size())?;
    Ok(bytes.range(0..bytes.size())?)
}

impl Page {
    /// A page without a colour profile or an orientation.
    pub fn plain(raster: Raster, full_size: Size) -> Self {
        Self { raster, full_size, profile: None, orientation: None }
    }

    pub fn into_copies(self) -> Decoded<Copies> {
        let orientation = self.orientation.unwrap_or(1);
        let full_size = self.full_size.upright(orientation);
        let largest = colour::to_srgb(self.raster, self.profile.as_deref()).upright(orientation);
        let (zoom, access) = if largest.size.longest() > ACCESS_EDGE {
            let size = full_size.within(ACCESS_EDGE);
            let shrinker = Shrinker::new(largest.size, size, largest.channels, Alpha::None)?;
            (Some((largest.size, encode(&largest)?)), shrinker.all(largest.samples)?)
        } else {
            (None, largest)
        };
        let thumbnail = access.resized(access.size.within(THUMBNAIL_EDGE))?;
        Ok(Copies {
            zoom,
            access: (access.size, encode(&access)?),
            thumbnail: (thumbnail.size, encode(&thumbnail)?),
        })
    }
}

fn encode(raster: &Raster) -> Decoded<Vec<u8>> {
    let (samples, Size { width, height }) = (&raster.samples[..], raster.size);
    Ok(if raster.channels == Channels::Grey {
        // Given grey pixels, `compress` would make six planes of the picture's size.
        compress_raw(&[samples], &[width], &[height], width, height, QUALITY, Subsampling::S444)?
    } else {
        compress(samples, width, height, PixelFormat::Rgb, QUALITY, Subsampling::S420)?
    })
}
