//! JPEG 2000, decoded at the smallest of its resolutions that is not below the size wanted.

use hayro_jpeg2000::{ColorSpace, DecodeSettings, DecoderContext, Image};

use super::{Alpha, Channels, Page, Shrinker, Size};
use crate::media::failure::{self, Decoded, Failure};

pub fn decode(bytes: &[u8], edge: usize) -> Decoded<Page> {
    // The format can be decoded from any part of a file, so the decoder would not notice one that
    // is cut short. Only the end marker shows that it is whole.
    const END: &[u8] = b"\xff\xd9";
    let start = memchr::memmem::find(bytes, b"\xff\x4f\xff\x51").ok_or(Failure::Damaged)?;
    if !bytes.ends_with(END) && !ends_before_last_box(bytes, start) {
        return Err(Failure::Damaged);
    }
    let header = Image::new(bytes, &DecodeSettings::default())?;
    let full_size = Size::checked(header.width(), header.height())?;
    let size = full_size.within(edge);
    let target_resolution = Some((size.width as u32, size.height as u32));
    let image = Image::new(bytes, &DecodeSettings { target_resolution, ..Default::default() })?;
    let decoded = Size::checked(image.width(), image.height())?;
    let channels = match image.color_space().num_channels() {
        1 => Channels::Grey,
        3 => Channels::Rgb,
        4 => Channels::Cmyk,
        count => return Err(Failure::Unsupported(format!("a JPEG 2000 of {count} channels"))),
    };
    // The decoder holds two copies of each sample, as floats of four bytes.
    failure::check_memory(8 * decoded.pixels() * channels as u64)?;
    let samples = image.decode(&mut DecoderContext::default())?.data_u8()?;
    let shrinker = Shrinker::new(decoded, size, channels, Alpha::straight_if(image.has_alpha()))?;
    let mut page = Page::plain(shrinker.all(samples)?, full_size);
    if let ColorSpace::Icc { profile, .. } = image.color_space() {
        page.profile = Some(profile.clone());
    }
    Ok(page)
}

/// Whether the box of the codestream at `start` is whole, with other boxes after it.
fn ends_before_last_box(bytes: &[u8], start: usize) -> bool {
    let Some(&[a, b, c, d, b'j', b'p', b'2', b'c']) = bytes[..start].last_chunk() else {
        return false;
    };
    let length = u32::from_be_bytes([a, b, c, d]) as usize;
    length > 8 && start - 8 + length <= bytes.len()
}
