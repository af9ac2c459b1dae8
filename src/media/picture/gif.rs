//! Decodes a GIF. Of an animation, only the first frame is used.

use std::io::BufReader;

use gif::{ColorOutput, DecodeOptions};

use super::{Alpha, Channels, Page, Shrinker, Size};
use crate::media::bytes::Bytes;
use crate::media::failure::{self, Decoded, Failure};

const RGBA: usize = 4;

pub fn decode(bytes: &dyn Bytes, edge: usize) -> Decoded<Page> {
    let mut options = DecodeOptions::new();
    options.set_color_output(ColorOutput::RGBA);
    let mut decoder = options.read_info(BufReader::new(bytes.reader(0..bytes.size())))?;
    let frame = decoder.next_frame_info()?.ok_or(Failure::Damaged)?;
    let [left, top, width, height] =
        [frame.left, frame.top, frame.width, frame.height].map(u32::from);
    let full_size = Size::checked(
        (left + width).max(decoder.width().into()),
        (top + height).max(decoder.height().into()),
    )?;
    failure::check_memory(full_size.pixels() * RGBA as u64)?;
    let mut samples = vec![0; decoder.buffer_size()];
    decoder.read_into_buffer(&mut samples)?;

    // The frame may cover only a part of the picture.
    let size = full_size.within(edge);
    let mut shrinker = Shrinker::new(full_size, size, Channels::Rgb, Alpha::Straight)?;
    let mut frame_rows = samples.chunks_exact(width as usize * RGBA);
    let mut row = vec![0; full_size.width * RGBA];
    for y in 0..full_size.height {
        row.fill(0);
        if y >= top as usize
            && let Some(part) = frame_rows.next()
        {
            row[left as usize * RGBA..][..part.len()].copy_from_slice(part);
        }
        shrinker.push(&row)?;
    }
    Ok(Page::plain(shrinker.finish()?, full_size))
}
