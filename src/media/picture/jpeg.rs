//! JPEG, decoded row by row where the file allows it, and otherwise at a reduced scale.

use zune_jpeg::errors::DecodeErrors;
use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;
use zune_jpeg::{JpegDecoder, JpegScale, ScanlineReadStatus};

use super::{Alpha, Channels, Page, Raster, Shrinker, Size};
use crate::media::failure::{self, Decoded, Failure};
use crate::media::ifd;

/// With room for its tallest row of blocks, the decoder writes straight into our buffer.
const STRIP_ROWS: usize = 32;

/// A JPEG whose headers have been read.
pub struct Jpeg<'a> {
    decoder: JpegDecoder<ZCursor<&'a [u8]>>,
    pub size: Size,
    pub channels: Channels,
    is_lossless: bool,
}

pub fn decode(mut bytes: Vec<u8>, edge: usize) -> Decoded<Page> {
    add_missing_end(&mut bytes)?;
    let jpeg = Jpeg::open(&bytes)?;
    let (full_size, channels, size) = (jpeg.size, jpeg.channels, jpeg.size.within(edge));
    let profile = jpeg.decoder.icc_profile();
    let orientation = jpeg.decoder.exif().and_then(|exif| ifd::orientation(exif));
    let scale = jpeg.smallest_scale_for(size);
    // Decoding at half size needs the whole picture in memory and is no quicker, so it is used only
    // if the file cannot be read row by row.
    let mut raster = if jpeg.can_stream() && scale.is_none_or(|scale| scale == JpegScale::Half) {
        jpeg.shrink_row_by_row(size)?
    } else {
        let whole = jpeg.whole(scale)?;
        Shrinker::new(whole.size, size, channels, Alpha::None)?.all(whole.samples)?
    };
    if channels == Channels::Cmyk {
        // Photoshop stores inks inverted, and every other program has followed it.
        raster.samples.iter_mut().for_each(|ink| *ink = !*ink);
    }
    Ok(Page { raster, full_size, profile, orientation })
}

/// Some cameras leave out the marker that ends the file, though the picture is whole.
fn add_missing_end(bytes: &mut Vec<u8>) -> Decoded<()> {
    const END: &[u8] = b"\xff\xd9";
    let mut jpeg = Jpeg::open(bytes)?;
    let first_scan = jpeg.decoder.inner_reader().position().map_err(|_| Failure::Damaged)?;
    if memchr::memmem::rfind(&bytes[first_scan as usize..], END).is_some() {
        return Ok(());
    }
    // The file may really be cut short. A broken download can leave zeros at its end, which would
    // be decoded as part of the picture. And in a progressive file, only the marker shows that no
    // pass is missing.
    if bytes.ends_with(&[0; 64]) || !jpeg.can_stream() {
        return Err(Failure::Damaged);
    }
    bytes.extend(END);
    Ok(())
}

impl<'a> Jpeg<'a> {
    pub fn open(bytes: &'a [u8]) -> Decoded<Self> {
        // Stray bytes between headers do no harm, so only the picture itself is read strictly.
        let options = DecoderOptions::default()
            .set_max_width(usize::MAX)
            .set_max_height(usize::MAX)
            .set_strict_mode(false);
        let mut decoder = JpegDecoder::new_with_options(ZCursor::new(bytes), options);
        decoder.decode_headers().map_err(explain)?;
        let header = decoder.info().ok_or(Failure::Damaged)?;
        // The library's name for the bits in a sample is `pixel_density`.
        let (channels, colours) = match (header.components, header.pixel_density) {
            (1, 8) => (Channels::Grey, ColorSpace::Luma),
            (3, 8) => (Channels::Rgb, ColorSpace::RGB),
            (4, 8) => (Channels::Cmyk, ColorSpace::CMYK),
            _ => return Err(unsupported()),
        };
        decoder.set_options(options.set_strict_mode(true).jpeg_set_out_colorspace(colours));
        let size = Size::checked(header.width, header.height)?;
        Ok(Self { decoder, size, channels, is_lossless: header.sof.is_lossless() })
    }

    /// The whole picture, at a fraction of its size if a scale is given.
    pub fn whole(mut self, scale: Option<JpegScale>) -> Decoded<Raster> {
        self.decoder.set_options(self.decoder.options().jpeg_set_scale(scale));
        let size =
            Size::from(<[_; 2]>::from(self.decoder.output_dimensions().ok_or_else(unsupported)?));
        // A reduced picture is held twice: as planes, and as pixels.
        let pixel_bytes = size.pixels() * self.channels as u64 * (1 + u64::from(scale.is_some()));
        failure::check_memory(pixel_bytes + self.coefficient_bytes())?;
        let samples = self.decoder.decode().map_err(explain)?;
        Ok(Raster { size, channels: self.channels, samples })
    }

    fn shrink_row_by_row(mut self, size: Size) -> Decoded<Raster> {
        let mut shrinker = Shrinker::new(self.size, size, self.channels, Alpha::None)?;
        let length = self.size.width * self.channels as usize;
        let (mut source, mut strip) =
            (self.decoder.scanline_output(), vec![0; length * STRIP_ROWS]);
        while let ScanlineReadStatus::RowsProcessed { rows: rows @ 1.. } =
            source.read_scanlines(&mut strip, length).map_err(explain)?
        {
            strip.chunks_exact(length).take(rows).try_for_each(|row| shrinker.push(row))?;
        }
        // This fails if rows are missing.
        shrinker.finish()
    }

    fn can_stream(&self) -> bool {
        !self.is_lossless && self.decoder.buffers_all_coefficients() == Some(false)
    }

    /// The extra memory for a progressive file, which the decoder holds whole until its last pass,
    /// at two bytes for each sample.
    fn coefficient_bytes(&mut self) -> u64 {
        if self.can_stream() {
            return 0;
        }
        let planes = self.decoder.raw_output().layout();
        planes.iter().flatten().map(|plane| 2 * plane.byte_size as u64).sum()
    }

    /// The decoder scales each block separately, which shows at the blocks' edges. So the larger
    /// reductions are used only if they leave a quarter more pixels than are wanted, for the final
    /// resizing to smooth.
    fn smallest_scale_for(&self, size: Size) -> Option<JpegScale> {
        let reduction = self.size.longest() as f64 / size.longest() as f64;
        match reduction {
            _ if self.is_lossless => None,
            10.0.. => Some(JpegScale::Eighth),
            5.0.. => Some(JpegScale::Quarter),
            2.0.. => Some(JpegScale::Half),
            _ => None,
        }
    }
}

fn explain(error: DecodeErrors) -> Failure {
    if matches!(error, DecodeErrors::Unsupported(_)) { unsupported() } else { Failure::Damaged }
}

fn unsupported() -> Failure {
    Failure::Unsupported("a rare kind of JPEG".into())
}
