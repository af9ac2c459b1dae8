//! The picture of a PDF's first page.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use hayro::hayro_interpret::{InterpreterSettings, InterpreterWarning};
use hayro::hayro_syntax::page::Page as PdfPage;
use hayro::kurbo::{Point, Rect};
use hayro::vello_cpu::color::palette::css::WHITE;
use hayro::{PixmapSettings, RenderCache, RenderSettings};

use super::contents::{Contents, PlacedImage};
use crate::media::failure::{Decoded, Failure};
use crate::media::picture::{ACCESS_EDGE, Channels, Page, Raster, Size, jpeg};

pub fn draw(page: &PdfPage, contents: &Contents) -> Decoded<Page> {
    // If the page is nothing but one JPEG, decoding that is quicker and sharper than rendering. If
    // anything is drawn over it, the page must be rendered, or a black box over a name would be
    // lost.
    if let [image @ PlacedImage { jpeg: Some(plain), .. }] = &contents.images[..]
        && !contents.has_drawing
        && let Some(orientation) = orientation_on(contents.bounds, image)
    {
        let page = jpeg::decode(plain.data.clone(), ACCESS_EDGE)?;
        return Ok(Page { profile: plain.profile.clone(), orientation: Some(orientation), ..page });
    }
    contents.images.iter().try_for_each(|image| image.within_limits.clone())?;
    render(page, contents)
}

/// The EXIF orientation in which an image is shown. `None` unless it fills the page exactly and is
/// not stretched.
fn orientation_on(page: Rect, image: &PlacedImage) -> Option<u64> {
    let (width, height) = (f64::from(image.width), f64::from(image.height));
    let corners = [(0.0, 0.0), (width, 0.0), (0.0, height)]
        .map(|corner| image.transform * Point::from(corner));
    let (a, b) = (Point::new(page.x0, page.y0), Point::new(page.x1, page.y0));
    let (c, d) = (Point::new(page.x0, page.y1), Point::new(page.x1, page.y1));
    // Where the image's top left, top right and bottom left corners land in orientations 1 to 8.
    let by_orientation =
        [[a, b, c], [b, a, d], [d, c, b], [c, d, a], [a, c, b], [b, d, a], [d, b, c], [c, a, d]];
    let slack = page.size().max_side() / ACCESS_EDGE as f64;
    let fits = |places: &[Point; 3]| {
        places.iter().zip(corners).all(|(place, corner)| place.distance(corner) < slack)
    };
    let stretch =
        corners[0].distance(corners[1]) / corners[0].distance(corners[2]) * height / width;
    let index = by_orientation.iter().position(fits).filter(|_| (stretch - 1.0).abs() < 0.005)?;
    Some(index as u64 + 1)
}

fn render(page: &PdfPage, contents: &Contents) -> Decoded<Page> {
    let shape = contents.bounds.size();
    let mut scale = ACCESS_EDGE as f64 / shape.max_side();
    if !contents.has_drawing {
        // A page that has only images is drawn no larger than the finest of them.
        let resolutions =
            contents.images.iter().map(|image| image.transform.determinant().abs().sqrt().recip());
        scale = resolutions.reduce(f64::max).map_or(scale, |finest| finest.min(scale));
    }
    // The renderer rounds sizes down, so a little is added to keep it from losing a pixel.
    let scale_of = |side: f64| (((side * scale).round().max(1.0) + 0.01) / side) as f32;
    let pixmap = PixmapSettings {
        x_scale: scale_of(shape.width),
        y_scale: scale_of(shape.height),
        bg_color: WHITE,
    };
    let damaged = Arc::new(AtomicBool::new(false));
    let noted = damaged.clone();
    let warning_sink = Arc::new(move |warning| {
        noted
            .fetch_or(matches!(warning, InterpreterWarning::ImageDecodeFailure), Ordering::Relaxed);
    });
    let interpreter = InterpreterSettings { warning_sink, ..Default::default() };
    let pixmap =
        hayro::render(page, &RenderCache::new(), &interpreter, &RenderSettings::default(), &pixmap);
    if damaged.load(Ordering::Relaxed) {
        return Err(Failure::Damaged);
    }
    let size = Size::checked(pixmap.width(), pixmap.height())?;
    let (pixels, _) = pixmap.data_as_u8_slice().as_chunks();
    let samples = Vec::from_iter(pixels.iter().map(|&[red, green, blue, _]| [red, green, blue]));
    Ok(Page::plain(
        Raster { size, channels: Channels::Rgb, samples: samples.into_flattened() },
        size,
    ))
}
