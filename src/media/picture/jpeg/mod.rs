//! JPEG, decoded at a scale that is only a little above the size wanted.

mod entropy;
mod pixels;
mod reduced;
pub mod segments;

use libjpeg_turbo_rs::{DecodeLimits, Decoder, JpegError, PixelFormat, ScalingFactor};

use super::{Alpha, Channels, Page, Raster, Shrinker, Size};
use crate::media::failure::{self, Decoded, Failure};

/// Encoders write about ten scans. Each costs a pass over the picture.
const MAX_SCANS: usize = 100;

pub fn decode(jpeg: Vec<u8>, edge: usize) -> Decoded<Page> {
    let decoder = open(&jpeg)?;
    let full_size = Size::checked(decoder.header().width, decoder.header().height)?;
    let size = full_size.within(edge);
    let eighths = scale_in_eighths(full_size.longest() as f64 / size.longest() as f64);
    let profile = decoder.icc_profile().unwrap_or_default();
    let orientation = decoder.exif_orientation().map(u64::from);
    let segments = segments::split(&jpeg);
    // A download that broke off may leave zeros, which decode as if they were the picture.
    if segments.is_none() && jpeg.ends_with(&[0; 64]) {
        return Err(Failure::Damaged);
    }
    let raster = match segments.filter(|segments| reduced::can_decode(&decoder, segments, eighths))
    {
        Some(segments) => {
            let frame = decoder.header().clone();
            drop(decoder);
            reduced::decode(jpeg, &frame, &segments, eighths, size)?
        }
        None => by_library(decoder, eighths as u32, size)?,
    };
    Ok(Page { raster, full_size, profile, orientation })
}

/// Blocks are scaled one by one, so their edges would show without some pixels to spare. The
/// scales between a half and the whole lose detail, and are no quicker.
fn scale_in_eighths(reduction: f64) -> usize {
    const SPARE: f64 = 1.25;
    if reduction < 2.0 { 8 } else { ((8.0 * SPARE / reduction).ceil() as usize).min(4) }
}

fn by_library(decoder: Decoder, eighths: u32, size: Size) -> Decoded<Raster> {
    let frame = decoder.header();
    let samples = u64::from(frame.width) * u64::from(frame.height) * frame.components.len() as u64;
    if frame.is_progressive || frame.is_lossless || frame.precision != 8 {
        failure::check_memory(2 * samples)?;
    }
    let (channels, format) = match frame.components.len() {
        1 => (Channels::Grey, PixelFormat::Grayscale),
        4 => (Channels::Cmyk, PixelFormat::Cmyk),
        _ => (Channels::Rgb, PixelFormat::Rgb),
    };
    // The library knows each fraction only in its lowest terms.
    let halvings = eighths.trailing_zeros();
    let scale = ScalingFactor::try_new(eighths >> halvings, 8 >> halvings)?;
    let mut image =
        decoder.with_scale(scale).with_output_format(format).decode_image().map_err(explain)?;
    if channels == Channels::Cmyk {
        // Photoshop stores inks inverted, and every other program has followed it.
        image.data.iter_mut().for_each(|ink| *ink = !*ink);
    }
    let decoded = Size { width: image.width, height: image.height };
    Shrinker::new(decoded, size, channels, Alpha::None)?.all(image.data)
}

pub fn open(jpeg: &[u8]) -> Decoded<Decoder<'_>> {
    let limits = DecodeLimits {
        max_scans: MAX_SCANS,
        max_width: 65_535,
        max_height: 65_535,
        ..Default::default()
    };
    Decoder::new_with_limits(jpeg, limits).map_err(explain)
}

fn explain(error: JpegError) -> Failure {
    match error {
        JpegError::Unsupported(_) => Failure::Unsupported("a rare kind of JPEG".into()),
        _ => Failure::Damaged,
    }
}
