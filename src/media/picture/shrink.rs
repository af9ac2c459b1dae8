//! Shrinks a picture row by row as it is decoded, so that it is never held whole.
//!
//! Rows are averaged down to a little more than the height wanted, which is cheap. Lanczos
//! filters then make the last step in height, and narrow the rows in batches.

use super::raster::{Channels, Raster, Resizer, Size};
use super::vertical::VerticalFilter;
use crate::media::failure::{Decoded, Failure};

/// Averaging leaves at least this many rows for each row of the result. With fewer, the picture
/// would be blurred.
const SPARE_ROWS: f64 = 1.2;
const BATCH_ROWS: usize = 16;
/// The weights of the rows in one average add up to this.
const TOTAL_WEIGHT: usize = 256;

/// What the extra sample after a pixel's colours means. Transparent parts are shown on white.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Alpha {
    None,
    Straight,
    Premultiplied,
}

impl Alpha {
    pub fn straight_if(has_alpha: bool) -> Self {
        if has_alpha { Self::Straight } else { Self::None }
    }
}

pub struct Shrinker {
    from: Size,
    /// How many rows averaging leaves.
    averages: usize,
    alpha: Alpha,
    rows_taken: usize,
    opaque_row: Vec<u8>,
    sums: Vec<u16>,
    averaged_row: Vec<u8>,
    vertical: VerticalFilter,
    batch: Vec<u8>,
    narrower: Resizer,
    narrowed: Raster,
}

impl Shrinker {
    pub fn new(from: Size, to: Size, channels: Channels, alpha: Alpha) -> Decoded<Self> {
        let factor = (from.height as f64 / to.height as f64 / SPARE_ROWS).max(1.0) as usize;
        let averages = from.height / factor;
        let [wide, narrow] = [from, to].map(|size| Size { height: BATCH_ROWS, ..size });
        let row = from.width * channels as usize;
        let samples = Vec::with_capacity(to.width * (to.height + BATCH_ROWS) * channels as usize);
        Ok(Self {
            from,
            averages,
            alpha,
            rows_taken: 0,
            opaque_row: Vec::new(),
            sums: vec![0; row],
            averaged_row: Vec::new(),
            vertical: VerticalFilter::new(averages, to.height, row),
            batch: Vec::with_capacity(row * BATCH_ROWS),
            narrower: Resizer::new(channels, wide, narrow)?,
            narrowed: Raster { size: to, channels, samples },
        })
    }

    /// Shrinks a picture that is in memory already.
    pub fn all(mut self, samples: Vec<u8>) -> Decoded<Raster> {
        samples
            .chunks_exact(samples.len() / self.from.height)
            .try_for_each(|row| self.push(row))?;
        drop(samples);
        self.finish()
    }

    /// Takes the next row. Its pixels may have extra samples after their colours, such as alpha.
    pub fn push(&mut self, row: &[u8]) -> Decoded<()> {
        if row.len() == self.sums.len() {
            return self.average(row);
        }
        let mut opaque = std::mem::take(&mut self.opaque_row);
        opaque.resize(self.sums.len(), 0);
        self.flatten(row, &mut opaque);
        let averaged = self.average(&opaque);
        self.opaque_row = opaque;
        averaged
    }

    pub fn finish(mut self) -> Decoded<Raster> {
        if self.rows_taken != self.from.height {
            return Err(Failure::Damaged);
        }
        self.batch.resize(self.sums.len() * BATCH_ROWS, 0);
        self.narrow()?;
        let Raster { size, channels, samples } = &mut self.narrowed;
        samples.truncate(size.width * size.height * *channels as usize);
        Ok(self.narrowed)
    }

    /// Drops the extra samples of each pixel, and blends transparent pixels with white.
    fn flatten(&self, row: &[u8], opaque: &mut [u8]) {
        let colours = self.narrowed.channels as usize;
        let paper = if self.narrowed.channels == Channels::Cmyk { 0 } else { 255 };
        let pixels = row.chunks_exact(row.len() / self.from.width);
        for (pixel, opaque) in pixels.zip(opaque.chunks_exact_mut(colours)) {
            let alpha = if self.alpha == Alpha::None { 255 } else { u32::from(pixel[colours]) };
            let weight = if self.alpha == Alpha::Straight { alpha } else { 255 };
            for (sample, opaque) in pixel.iter().zip(opaque) {
                let mixed = (u32::from(*sample) * weight + paper * (255 - alpha) + 127) / 255;
                *opaque = mixed.min(255) as u8;
            }
        }
    }

    /// Adds a row to the current average. A row that lies on the border between two averages counts
    /// towards both in proportion, so that nothing in the picture shifts.
    fn average(&mut self, row: &[u8]) -> Decoded<()> {
        let (rows, averages) = (self.from.height, self.averages);
        let [top, bottom] = [self.rows_taken, self.rows_taken + 1]
            .map(|edge| (edge as u64 * (averages * TOTAL_WEIGHT) as u64 / rows as u64) as usize);
        self.rows_taken += 1;
        let border = (top / TOTAL_WEIGHT + 1) * TOTAL_WEIGHT;
        let weight = (bottom.min(border) - top) as u16;
        if rows == averages {
            self.vertical.push(row, &mut self.batch);
        } else if bottom < border {
            self.sums
                .iter_mut()
                .zip(row)
                .for_each(|(sum, sample)| *sum += weight * u16::from(*sample));
        } else {
            let carried = (bottom - border) as u16;
            self.averaged_row.clear();
            self.averaged_row.extend(self.sums.iter_mut().zip(row).map(|(sum, sample)| {
                let sample = u16::from(*sample);
                ((std::mem::replace(sum, carried * sample) + weight * sample + 128) >> 8) as u8
            }));
            self.vertical.push(&self.averaged_row, &mut self.batch);
        }
        self.narrow()
    }

    /// Narrows each full batch of rows.
    fn narrow(&mut self) -> Decoded<()> {
        let length = self.sums.len() * BATCH_ROWS;
        while let Some(batch) = self.batch.get(..length) {
            let Raster { size, channels, samples } = &mut self.narrowed;
            let start = samples.len();
            samples.resize(start + size.width * BATCH_ROWS * *channels as usize, 0);
            self.narrower.run(batch, &mut samples[start..])?;
            self.batch.drain(..length);
        }
        Ok(())
    }
}
