//! How a TIFF page stores its pixels, and their conversion to eight bits a sample.

use super::compression::JPEG;
use super::unsupported;
use crate::media::failure::Decoded;
use crate::media::ifd::{COMPRESSION, Directory, PHOTOMETRIC, Tiff};
use crate::media::picture::{Alpha, Channels};

const BITS_PER_SAMPLE: u16 = 258;
const SAMPLES_PER_PIXEL: u16 = 277;
const MAX_SAMPLE_VALUE: u16 = 281;
const PLANAR: u16 = 284;
const PREDICTOR: u16 = 317;
const COLOUR_MAP: u16 = 320;
const EXTRA_SAMPLES: u16 = 338;
const SAMPLE_FORMAT: u16 = 339;

pub struct Samples {
    pub channels: Channels,
    pub alpha: Alpha,
    /// More than one if each sample of a pixel has strips or tiles of its own.
    pub planes: usize,
    /// The samples of a pixel that are stored side by side.
    pub interleaved: usize,
    pub is_ycbcr: bool,
    bits: usize,
    /// How many bits of a 16-bit sample are used. Some scanners store 12 or 14 bits in each.
    bits_used: u32,
    big_endian: bool,
    /// Each sample is stored as its difference from the one to its left.
    differenced: bool,
    white_is_zero: bool,
    /// For a palette, or for fewer than 8 bits a sample: the samples that each stored byte stands
    /// for. Otherwise it is empty.
    table: Vec<u8>,
    has_palette: bool,
    unpacked: Vec<u8>,
}

impl Samples {
    pub fn of(tiff: &Tiff, directory: &Directory) -> Decoded<Self> {
        let number = |tag, default| tiff.number(directory, tag).unwrap_or(default) as usize;
        let (bits, count) = (number(BITS_PER_SAMPLE, 1), number(SAMPLES_PER_PIXEL, 1));
        let photometric = number(PHOTOMETRIC, 0);
        let channels = match photometric {
            0 | 1 => Channels::Grey,
            2 | 3 => Channels::Rgb,
            5 => Channels::Cmyk,
            6 if number(COMPRESSION, 1) == JPEG as usize => Channels::Rgb,
            6 => return Err(unsupported("in YCbCr colour")),
            8..=10 => return Err(unsupported("in Lab colour")),
            _ => return Err(unsupported("in a rare colour model")),
        };
        let has_palette = photometric == 3;
        let is_plain = matches!(number(SAMPLE_FORMAT, 1), 1 | 4)
            && match bits {
                1 | 2 | 4 | 8 if count == 1 && (has_palette || channels == Channels::Grey) => true,
                8 | 16 => !has_palette && (channels as usize..=8).contains(&count),
                _ => false,
            };
        if !is_plain {
            return Err(unsupported(&format!("with {count} samples of {bits} bits in a pixel")));
        }
        let alpha = match number(EXTRA_SAMPLES, 0) {
            1 if count > channels as usize => Alpha::Premultiplied,
            2 if count > channels as usize => Alpha::Straight,
            _ => Alpha::None,
        };
        let palette = if has_palette { tiff.numbers(directory, COLOUR_MAP)? } else { Vec::new() };
        let planes = if number(PLANAR, 1) == 2 { count } else { 1 };
        Ok(Self {
            channels,
            alpha,
            planes,
            interleaved: count / planes,
            is_ycbcr: photometric == 6,
            bits,
            bits_used: bits_used(number(MAX_SAMPLE_VALUE, 0)),
            big_endian: tiff.big_endian,
            // The predictor applies only to LZW and Deflate, whatever the tag says.
            differenced: number(PREDICTOR, 1) == 2
                && matches!(number(COMPRESSION, 1), 5 | 8 | 32946),
            white_is_zero: photometric == 0,
            table: if has_palette || bits < 8 {
                table(bits, &palette, photometric == 0)
            } else {
                Vec::new()
            },
            has_palette,
            unpacked: Vec::new(),
        })
    }

    /// The bytes in a stored row of one plane.
    pub fn stored_length(&self, width: usize) -> usize {
        (width * self.interleaved * self.bits).div_ceil(8)
    }

    /// The samples of an unpacked pixel, in all planes together.
    pub fn per_pixel(&self) -> usize {
        if self.has_palette { 3 } else { self.interleaved * self.planes }
    }

    /// The first `width` pixels of a stored row.
    pub fn unpack<'a>(&'a mut self, stored: &'a mut [u8], width: usize) -> &'a [u8] {
        let length = width * self.per_pixel() / self.planes;
        if self.bits == 16 {
            self.keep_high_bytes(stored.as_chunks_mut().0);
        } else if self.differenced {
            match self.interleaved {
                1 => add_up::<1>(stored),
                3 => add_up::<3>(stored),
                4 => add_up::<4>(stored),
                step => (step..stored.len())
                    .for_each(|at| stored[at] = stored[at].wrapping_add(stored[at - step])),
            }
        }
        if !self.table.is_empty() {
            self.look_up(stored);
            return &self.unpacked[..length];
        }
        let row =
            if self.bits == 16 { &mut self.unpacked[..length] } else { &mut stored[..length] };
        if self.white_is_zero {
            row.iter_mut().step_by(self.interleaved).for_each(|grey| *grey = !*grey);
        }
        row
    }

    fn keep_high_bytes(&mut self, stored: &mut [[u8; 2]]) {
        if self.big_endian {
            stored.iter_mut().for_each(|sample| sample.reverse());
        }
        if self.differenced {
            for at in self.interleaved..stored.len() {
                let [left, step] =
                    [stored[at - self.interleaved], stored[at]].map(u16::from_le_bytes);
                stored[at] = left.wrapping_add(step).to_le_bytes();
            }
        }
        self.unpacked.clear();
        let shift = self.bits_used - 8;
        let high_byte = |sample: &[u8; 2]| (u16::from_le_bytes(*sample) >> shift).min(255) as u8;
        self.unpacked.extend(stored.iter().map(high_byte));
    }

    fn look_up(&mut self, stored: &[u8]) {
        let length = self.table.len() / 256;
        self.unpacked.resize(stored.len() * length, 0);
        // A fixed length makes this several times as fast for pages in black and white.
        if length == 8 {
            let (table, places) = (self.table.as_chunks::<8>().0, self.unpacked.as_chunks_mut().0);
            return places
                .iter_mut()
                .zip(stored)
                .for_each(|(place, byte)| *place = table[usize::from(*byte)]);
        }
        for (place, byte) in self.unpacked.chunks_exact_mut(length).zip(stored) {
            place.copy_from_slice(&self.table[usize::from(*byte) * length..][..length]);
        }
    }
}

/// Some programs set `MaxSampleValue` to the brightest sample in the picture, or to 255. So it is
/// believed only if it is the highest value of 9 to 15 bits, such as 4095 for 12.
fn bits_used(max_sample_value: usize) -> u32 {
    (9..16).find(|bits| max_sample_value == (1 << bits) - 1).unwrap_or(16)
}

/// Undoes the predictor, which stores each sample as its difference from the one to its left.
fn add_up<const N: usize>(row: &mut [u8]) {
    let mut left = [0u8; N];
    for pixel in row.as_chunks_mut::<N>().0 {
        left = std::array::from_fn(|channel| left[channel].wrapping_add(pixel[channel]));
        *pixel = left;
    }
}

/// The samples for each of the 256 bytes. A palette lists all reds, then greens, then blues.
fn table(bits: usize, palette: &[u64], white_is_zero: bool) -> Vec<u8> {
    let highest = (1 << bits) - 1;
    // A palette's levels should have 16 bits, but some programs write only 8.
    let shift = if palette.iter().any(|level| *level > 255) { 8 } else { 0 };
    let mut table = Vec::new();
    for byte in 0..256usize {
        for value in (0..8 / bits).rev().map(|place| byte >> (place * bits) & highest) {
            if palette.is_empty() {
                let grey = (value * 255 / highest) as u8;
                table.push(if white_is_zero { !grey } else { grey });
            } else {
                let levels = palette.iter().skip(value).step_by(palette.len() / 3);
                table.extend(levels.map(|level| (level >> shift) as u8));
            }
        }
    }
    table
}
