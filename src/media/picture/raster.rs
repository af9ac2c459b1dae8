//! Pixels in memory, at eight bits a sample.

use std::sync::Arc;

use pic_scale::{ImageSize, ImageStore, ImageStoreMut, Resampling, ResamplingFunction, Scaler};
use serde::{Deserialize, Serialize};

use crate::media::failure::{self, Decoded};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "[usize; 2]", into = "[usize; 2]")]
pub struct Size {
    pub width: usize,
    pub height: usize,
}

impl From<[usize; 2]> for Size {
    fn from([width, height]: [usize; 2]) -> Self {
        Self { width, height }
    }
}

impl From<Size> for [usize; 2] {
    fn from(size: Size) -> Self {
        [size.width, size.height]
    }
}

impl Size {
    /// The size that a file's header gives. It fails if that is beyond the limit on pixels.
    pub fn checked(width: impl Into<u64>, height: impl Into<u64>) -> Decoded<Self> {
        let (width, height) = (width.into(), height.into());
        failure::check_pixels(width, height)?;
        Ok(Self { width: width as usize, height: height as usize })
    }

    pub fn pixels(self) -> u64 {
        self.width as u64 * self.height as u64
    }

    pub fn longest(self) -> usize {
        self.width.max(self.height)
    }

    /// Scales the size down until no side is longer than `edge`. It never scales up.
    pub fn within(self, edge: usize) -> Self {
        let longest = self.longest().max(edge);
        let scaled = |side: usize| ((side * edge + longest / 2) / longest).max(1);
        Self { width: scaled(self.width), height: scaled(self.height) }
    }

    pub fn upright(self, orientation: u64) -> Self {
        match orientation {
            5..=8 => Self { width: self.height, height: self.width },
            _ => self,
        }
    }
}

/// Each variant's number is how many samples a pixel has. In CMYK, a sample of 0 means no ink.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Channels {
    Grey = 1,
    Rgb = 3,
    Cmyk = 4,
}

pub struct Raster {
    pub size: Size,
    pub channels: Channels,
    pub samples: Vec<u8>,
}

impl Raster {
    pub fn resized(&self, size: Size) -> Decoded<Self> {
        let mut samples = vec![0; size.width * size.height * self.channels as usize];
        Resizer::new(self.channels, self.size, size)?.run(&self.samples, &mut samples)?;
        Ok(Self { size, channels: self.channels, samples })
    }

    /// Undoes an EXIF orientation.
    pub fn upright(self, orientation: u64) -> Self {
        let samples = match (orientation, self.channels) {
            (2..=8, Channels::Grey) => turned::<1>(&self, orientation),
            (2..=8, Channels::Rgb) => turned::<3>(&self, orientation),
            (2..=8, Channels::Cmyk) => turned::<4>(&self, orientation),
            _ => return self,
        };
        Self { size: self.size.upright(orientation), channels: self.channels, samples }
    }
}

fn turned<const N: usize>(raster: &Raster, orientation: u64) -> Vec<u8> {
    let (pixels, _) = raster.samples.as_chunks::<N>();
    let (width, last) = (raster.size.width as isize, pixels.len() as isize - 1);
    // The stored pixel that belongs at the top left, and the steps to the right and downwards.
    let (corner, right, down) = match orientation {
        2 => (width - 1, -1, width),
        3 => (last, -1, -width),
        4 => (last + 1 - width, 1, -width),
        5 => (0, width, 1),
        6 => (last + 1 - width, -width, 1),
        7 => (last, -width, -1),
        _ => (width - 1, width, -1),
    };
    let size = raster.size.upright(orientation);
    let mut upright = Vec::with_capacity(pixels.len());
    for y in 0..size.height as isize {
        let row = 0..size.width as isize;
        upright.extend(row.map(|x| pixels[(corner + y * down + x * right) as usize]));
    }
    upright.into_flattened()
}

type Resize = dyn Fn(&[u8], &mut [u8]) -> Decoded<()>;

/// A Lanczos filter from one size to another.
pub struct Resizer(Box<Resize>);

impl Resizer {
    pub fn new(channels: Channels, from: Size, to: Size) -> Decoded<Self> {
        let scaler = Scaler::new(ResamplingFunction::Lanczos3);
        let [source, target] = [from, to].map(|size| ImageSize::new(size.width, size.height));
        Ok(match channels {
            Channels::Grey => Self::with(scaler.plan_planar_resampling(source, target)?, from, to),
            Channels::Rgb => Self::with(scaler.plan_rgb_resampling(source, target)?, from, to),
            Channels::Cmyk => {
                Self::with(scaler.plan_rgba_resampling(source, target, false)?, from, to)
            }
        })
    }

    fn with<const N: usize>(plan: Arc<Resampling<u8, N>>, from: Size, to: Size) -> Self {
        Self(Box::new(move |source, target| {
            let source = ImageStore::borrow(source, from.width, from.height)?;
            Ok(plan.resample(&source, &mut ImageStoreMut::borrow(target, to.width, to.height)?)?)
        }))
    }

    pub fn run(&self, source: &[u8], target: &mut [u8]) -> Decoded<()> {
        self.0(source, target)
    }
}
