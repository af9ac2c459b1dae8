//! Converts a picture to sRGB, which is what a JPEG without a profile means to a browser.

use moxcms::{ColorProfile, DataColorSpace, Layout, TransferCharacteristics, TransformOptions};

use super::raster::{Channels, Raster};

/// A profile that cannot be read, or that is for other channels, is ignored, as browsers do.
pub fn to_srgb(raster: Raster, profile: Option<&[u8]>) -> Raster {
    let channels = if raster.channels == Channels::Grey { Channels::Grey } else { Channels::Rgb };
    let samples = match profile.and_then(|profile| by_profile(&raster, profile)) {
        Some(samples) => samples,
        None if raster.channels == Channels::Cmyk => inks_on_white(&raster.samples),
        None => raster.samples,
    };
    Raster { size: raster.size, channels, samples }
}

fn by_profile(raster: &Raster, profile: &[u8]) -> Option<Vec<u8>> {
    let profile = ColorProfile::new_from_slice(profile).ok()?;
    let layout = match (raster.channels, profile.color_space) {
        (Channels::Grey, DataColorSpace::Gray) => Layout::Gray,
        (Channels::Rgb, DataColorSpace::Rgb) => Layout::Rgb,
        (Channels::Cmyk, DataColorSpace::Cmyk) => Layout::Rgba,
        _ => return None,
    };
    let (srgb, options) = (ColorProfile::new_srgb(), TransformOptions::default());
    let transform = profile.create_transform_8bit(layout, &srgb, Layout::Rgb, options).ok()?;
    let convert = |samples: &[u8]| {
        let mut rgb = vec![0; samples.len() / raster.channels as usize * 3];
        transform.transform(samples, &mut rgb).ok().map(|()| rgb)
    };
    match raster.channels {
        Channels::Rgb => convert(&raster.samples),
        Channels::Grey => {
            let greys = convert(&Vec::from_iter(0..=255))?;
            Some(raster.samples.iter().map(|grey| greys[usize::from(*grey) * 3 + 1]).collect())
        }
        Channels::Cmyk => {
            let levels = from_black_point(convert(&[255; 4])?[1]);
            Some(
                convert(&raster.samples)?
                    .into_iter()
                    .map(|level| levels[usize::from(level)])
                    .collect(),
            )
        }
    }
}

/// Stretches the levels so that the darkest ink is black on a screen, and not a dull grey.
fn from_black_point(darkest: u8) -> [u8; 256] {
    let curve = TransferCharacteristics::Srgb;
    let light = |level: u8| curve.linearize(f64::from(level) / 255.0);
    let black = light(darkest.min(127));
    std::array::from_fn(|level| {
        let stretched = (light(level as u8) - black).max(0.0) / (1.0 - black);
        (255.0 * curve.gamma(stretched)).round() as u8
    })
}

/// A rough conversion for CMYK pictures that have no profile.
fn inks_on_white(cmyk: &[u8]) -> Vec<u8> {
    let light = |ink: u8, black: u8| ((u16::from(!ink) * u16::from(!black) + 127) / 255) as u8;
    let (pixels, _) = cmyk.as_chunks();
    pixels.iter().flat_map(|&[c, m, y, k]| [light(c, k), light(m, k), light(y, k)]).collect()
}
