//! PNG, decoded row by row unless it is interlaced.

use std::io::BufReader;

use png::{ColorType, Decoder, Transformations};

use super::{Alpha, Channels, Page, Shrinker, Size};
use crate::media::bytes::{BLOCK, Bytes};
use crate::media::failure::{self, Decoded, Failure};
use crate::media::ifd;

pub fn decode(bytes: &dyn Bytes, edge: usize) -> Decoded<Page> {
    let mut decoder = Decoder::new(BufReader::with_capacity(BLOCK, bytes.reader(0..bytes.size())));
    decoder.set_transformations(Transformations::normalize_to_color8());
    decoder.set_ignore_text_chunk(true);
    let header = decoder.read_header_info()?;
    let full_size = Size::checked(header.width, header.height)?;
    let mut reader = decoder.read_info()?;
    let (channels, alpha) = match reader.output_color_type().0 {
        ColorType::Grayscale => (Channels::Grey, Alpha::None),
        ColorType::GrayscaleAlpha => (Channels::Grey, Alpha::Straight),
        ColorType::Rgba => (Channels::Rgb, Alpha::Straight),
        ColorType::Rgb | ColorType::Indexed => (Channels::Rgb, Alpha::None),
    };
    let mut shrinker = Shrinker::new(full_size, full_size.within(edge), channels, alpha)?;
    let raster = if reader.info().interlaced {
        let length = reader.output_buffer_size().ok_or(Failure::Damaged)?;
        failure::check_memory(length as u64)?;
        let mut samples = vec![0; length];
        reader.next_frame(&mut samples)?;
        shrinker.all(samples)?
    } else {
        while let Some(row) = reader.next_row()? {
            shrinker.push(row.data())?;
        }
        shrinker.finish()?
    };
    let info = reader.info();
    let profile = info.icc_profile.as_deref().map(<[u8]>::to_vec);
    let orientation = info.exif_metadata.as_deref().and_then(ifd::orientation);
    Ok(Page { raster, full_size, profile, orientation })
}
