//! Decodes a WebP. Of an animation, only the first frame is used.

use std::io::Cursor;

use image_webp::WebPDecoder;

use super::{Alpha, Channels, Page, Shrinker, Size};
use crate::media::bytes::Bytes;
use crate::media::failure::{self, Decoded, Failure};
use crate::media::ifd;

pub fn decode(bytes: &dyn Bytes, edge: usize) -> Decoded<Page> {
    // The decoder would not notice a file that is cut short, so the length in its header is
    // checked.
    if u64::from(u32::from_le_bytes(bytes.array(4)?)) + 7 > bytes.size() {
        return Err(Failure::Damaged);
    }
    let mut decoder = WebPDecoder::new(Cursor::new(super::whole(bytes)?))?;
    decoder.set_memory_limit(failure::MAX_MEMORY as usize);
    let (width, height) = decoder.dimensions();
    let full_size = Size::checked(width, height)?;
    failure::check_memory(8 * full_size.pixels())?;
    let mut samples = vec![0; decoder.output_buffer_size().ok_or(Failure::Damaged)?];
    decoder.read_image(&mut samples)?;
    let alpha = Alpha::straight_if(decoder.has_alpha());
    let shrinker = Shrinker::new(full_size, full_size.within(edge), Channels::Rgb, alpha)?;
    Ok(Page {
        raster: shrinker.all(samples)?,
        full_size,
        profile: decoder.icc_profile()?,
        orientation: decoder.exif_metadata()?.as_deref().and_then(ifd::orientation),
    })
}
