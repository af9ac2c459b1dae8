//! Changes a picture's height with a Lanczos filter, holding only the rows that it still needs.
//!
//! `pic-scale` would need the whole picture, which more than doubles the memory for a large copy.

use std::f64::consts::PI;

/// The filter reaches this many rows of the result up and down.
const LOBES: f64 = 3.0;
/// The weights for one row add up to this. With more, a sum would not fit in 16 bits.
const TOTAL_WEIGHT: i16 = 128;
/// This many samples are summed at a time, in the processor's registers.
const LANES: usize = 32;

pub struct VerticalFilter {
    from: usize,
    to: usize,
    length: usize,
    rows_taken: usize,
    rows_made: usize,
    /// A ring buffer of the latest rows. Each is padded to a multiple of [`LANES`].
    recent: Vec<Vec<[u8; LANES]>>,
}

impl VerticalFilter {
    /// For rows of `length` samples. It is exact enough to shrink by a factor of up to about 3.
    pub fn new(from: usize, to: usize, length: usize) -> Self {
        let count = 2 * (LOBES as usize) * from.div_ceil(to) + 2;
        let recent = vec![vec![[0; LANES]; length.div_ceil(LANES)]; count];
        Self { from, to, length, rows_taken: 0, rows_made: 0, recent }
    }

    /// Takes the next row, and adds to `made` the rows that it completes.
    pub fn push(&mut self, row: &[u8], made: &mut Vec<u8>) {
        if self.from == self.to {
            return made.extend_from_slice(row);
        }
        let place = self.rows_taken % self.recent.len();
        self.recent[place].as_flattened_mut()[..self.length].copy_from_slice(row);
        self.rows_taken += 1;
        while self.rows_made < self.to {
            let weights = self.weights();
            if weights.last().is_some_and(|(row, _)| *row >= self.rows_taken) {
                return;
            }
            self.sum(&weights, made);
            self.rows_made += 1;
        }
    }

    /// The numbers of the rows that make up the next row of the result, each with its weight.
    fn weights(&self) -> Vec<(usize, i16)> {
        let step = self.from as f64 / self.to as f64;
        let (centre, width) = ((self.rows_made as f64 + 0.5) * step, step.max(1.0));
        let edge = |side: f64| ((centre + side * LOBES * width).round() as usize).min(self.from);
        let exact =
            (edge(-1.0)..edge(1.0)).map(|row| (row, lanczos((row as f64 + 0.5 - centre) / width)));
        let total: f64 = exact.clone().map(|(_, weight)| weight).sum();
        // Rounding each weight by itself would change their total, so the running sum is rounded.
        let (mut so_far, mut rounded) = (0.0, 0);
        let round = |(row, weight): (usize, f64)| {
            so_far += weight / total * f64::from(TOTAL_WEIGHT);
            let share = so_far.round() as i16 - rounded;
            rounded += share;
            (share != 0).then_some((row, share))
        };
        exact.filter_map(round).collect()
    }

    fn sum(&self, weights: &[(usize, i16)], made: &mut Vec<u8>) {
        // The sums are centred on zero instead of on mid-grey. That leaves room in 16 bits for the
        // filter to overshoot both black and white.
        const START: i16 = TOTAL_WEIGHT / 2 - 128 * TOTAL_WEIGHT;
        let rows =
            weights.iter().map(|(row, weight)| (&*self.recent[row % self.recent.len()], *weight));
        let (rows, end) = (Vec::from_iter(rows), made.len() + self.length);
        for at in 0..self.length.div_ceil(LANES) {
            let mut sums = [START; LANES];
            for (row, weight) in &rows {
                for (sum, sample) in sums.iter_mut().zip(&row[at]) {
                    *sum = sum.wrapping_add(weight.wrapping_mul(i16::from(*sample)));
                }
            }
            made.extend_from_slice(
                &sums.map(|sum| ((sum >> TOTAL_WEIGHT.ilog2()) + 128).clamp(0, 255) as u8),
            );
        }
        made.truncate(end);
    }
}

fn lanczos(distance: f64) -> f64 {
    let sinc = |x: f64| if x == 0.0 { 1.0 } else { (PI * x).sin() / (PI * x) };
    sinc(distance) * sinc(distance / LOBES)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::media::picture::{Channels, Raster, Size};

    #[test]
    fn it_agrees_with_the_library_at_every_ratio_even_on_black_and_white_noise() {
        let mut random = fastrand::Rng::with_seed(1);
        for from in 1..=60usize {
            let samples = Vec::from_iter((0..from * 37).map(|_| 255 * random.u8(0..2)));
            let size = Size { width: 37, height: from };
            let raster = Raster { size, channels: Channels::Grey, samples };
            for to in from.div_ceil(3)..=from + 1 {
                let (mut filter, mut made) = (VerticalFilter::new(from, to, 37), Vec::new());
                raster.samples.chunks(37).for_each(|row| filter.push(row, &mut made));
                let wanted = raster.resized(Size { height: to, ..size }).unwrap().samples;
                assert_eq!(made.len(), wanted.len());
                let worst = made.iter().zip(wanted).map(|(a, b)| a.abs_diff(b)).max().unwrap();
                assert!(worst <= 10, "{from} rows to {to}: off by {worst}");
            }
        }
    }
}
