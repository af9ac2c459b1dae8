//! Interprets a page without drawing it, to collect its text and its images.

use hayro::hayro_interpret::font::{Glyph, GlyphRun};
use hayro::hayro_interpret::hayro_cmap::BfString;
use hayro::hayro_interpret::{
    BlendMode, ClipPath, Context, Device, DrawMode, DrawProps, Image, ImageDrawProps,
    InterpreterCache, InterpreterSettings, RenderContent, SoftMask, TransformExt, interpret_page,
};
use hayro::hayro_syntax::Filter;
use hayro::hayro_syntax::object::{Array, Name, Object, Stream};
use hayro::hayro_syntax::page::Page;
use hayro::kurbo::{Affine, BezPath, Point, Rect, Shape, Vec2};
use unicode_normalization::UnicodeNormalization;
use xxhash_rust::xxh3::xxh3_64;

use super::black_boxes::{BlackBoxes, keeps_black};
use super::streams;
use crate::media::failure::{self, Decoded};

/// Glyphs are measured in thousandths of the font's size.
const EM: f64 = 1000.0;

#[derive(Default)]
pub struct Contents {
    pub text: String,
    pub images: Vec<PlacedImage>,
    /// Whether the page has anything visible besides images, or masks or blends them.
    pub has_drawing: bool,
    pub bounds: Rect,
    pub black_boxes: BlackBoxes,
    wants_images: bool,
    /// Where the last glyph ended.
    pen: Option<Point>,
    /// Where the current word starts in `text`. Right-to-left words are often drawn from the left,
    /// last letter first, so each further letter is inserted here.
    word_start: usize,
}

pub struct PlacedImage {
    pub width: u32,
    pub height: u32,
    /// A hash of its data, still compressed.
    pub hash: u64,
    /// From the image's pixels to the page as it is shown.
    pub transform: Affine,
    pub within_limits: Decoded<()>,
    /// The image as a JPEG file, if it is the page's first and is shown just as it is stored.
    pub jpeg: Option<PlainJpeg>,
}

pub struct PlainJpeg {
    pub data: Vec<u8>,
    pub profile: Option<Vec<u8>>,
}

impl Contents {
    pub fn of<'a>(
        page: &Page<'a>,
        cache: &InterpreterCache<'a>,
        render_content: RenderContent,
        wants_images: bool,
    ) -> Self {
        let (width, height) = page.render_dimensions();
        let bounds = Rect::new(0.0, 0.0, width.into(), height.into());
        let transform = page.initial_transform(true).to_kurbo();
        let settings = InterpreterSettings { render_content, ..Default::default() };
        let mut context = Context::new(transform, bounds, cache, page.xref(), settings);
        let mut contents = Self { bounds, wants_images, ..Self::default() };
        interpret_page(page, &mut context, &mut contents);
        if !contents.text.is_empty() {
            // Ligatures and the joined forms of Arabic become the letters that people type.
            contents.text = contents.text.nfkc().chain(['\n']).collect();
        }
        contents
    }

    /// Adds a glyph's letters, after a space or a line break if it stands apart from the last.
    fn write(&mut self, letters: &str, place: Affine, advance: f64) {
        let (start, along) =
            (place * Point::ZERO, place * Point::new(EM, 0.0) - place * Point::ZERO);
        // The gap since the last glyph, along the line and across it, in units of the font's size.
        let gap = self.pen.map_or(Vec2::ZERO, |pen| (start - pen) / along.hypot2());
        let (forward, aside) = (gap.dot(along), gap.cross(along).abs());
        self.pen = Some(place * Point::new(advance, 0.0));
        let is_right_to_left = letters.starts_with(is_right_to_left);
        if aside > 0.7 {
            self.end_line(letters);
        } else if !(-2.0..0.15).contains(&forward) && !self.text.ends_with(' ') {
            self.text.push(' ');
        }
        if is_right_to_left && forward > -0.3 && self.text.ends_with(self::is_right_to_left) {
            self.text.insert_str(self.word_start, letters);
        } else {
            self.word_start = self.text.len();
            self.text.extend(
                letters.chars().map(|letter| if letter.is_control() { ' ' } else { letter }),
            );
        }
    }

    /// Starts a new line, unless a word was hyphenated here. Its two halves are then joined.
    fn end_line(&mut self, next: &str) {
        match self.text.trim_end().strip_suffix(['-', '\u{ad}']) {
            Some(half)
                if half.ends_with(char::is_lowercase) && next.starts_with(char::is_lowercase) =>
            {
                self.text.truncate(half.len());
            }
            _ => self.text.push('\n'),
        }
    }
}

fn is_right_to_left(letter: char) -> bool {
    letter.is_alphabetic()
        && matches!(letter, '\u{590}'..='\u{8ff}' | '\u{fb1d}'..='\u{fdff}' | '\u{fe70}'..='\u{fefc}')
}

impl<'a> Device<'a> for Contents {
    fn draw_glyph_run(&mut self, run: &GlyphRun<'_, 'a>, props: DrawProps<'a>, mode: &DrawMode) {
        self.has_drawing |= !matches!(mode, DrawMode::Invisible);
        for glyph in run.glyphs() {
            let advance = match &**glyph {
                Glyph::Outline(glyph) => glyph.advance_width(),
                Glyph::Type3(glyph) => glyph.advance_width(),
            };
            let (place, advance) =
                (props.transform * glyph.transform(), advance.map_or(EM / 2.0, f64::from));
            // What was cropped off the page is not shown, so it must not be found either.
            let middle = place * Point::new(advance / 2.0, EM / 4.0);
            if !self.bounds.contains(middle) {
                continue;
            }
            let (unicode, mut buffer) = (glyph.as_unicode(), [0; 4]);
            let letters = match &unicode {
                Some(BfString::Char(letter)) => &*letter.encode_utf8(&mut buffer),
                Some(BfString::String(letters)) => letters,
                None => continue,
            };
            self.write(letters, place, advance);
            if letters.contains(char::is_alphanumeric) {
                self.black_boxes.add_letter(middle, &props, mode);
            }
        }
    }

    fn draw_image(&mut self, image: Image<'a, '_>, props: ImageDrawProps<'a>) {
        let (width, height) = (image.width(), image.height());
        let pixels = Rect::new(0.0, 0.0, width.into(), height.into());
        self.black_boxes.add_image(props.transform.transform_rect_bbox(pixels));
        if !self.wants_images {
            return;
        }
        let (stream, bytes_per_pixel) = match &image {
            Image::Raster(raster) => (raster.stream(), 4),
            Image::Stencil(stencil) => (stencil.stream(), 1),
        };
        let within_limits = failure::check_pixels(width.into(), height.into())
            .and_then(|()| {
                failure::check_memory(u64::from(width) * u64::from(height) * bytes_per_pixel)
            })
            .and_then(|()| streams::check_size(stream));
        let jpeg = self.images.is_empty().then(|| plain_jpeg(stream)).flatten();
        self.images.push(PlacedImage {
            width,
            height,
            hash: xxh3_64(&stream.raw_data()),
            transform: props.transform,
            within_limits,
            jpeg,
        });
    }

    fn draw_path(&mut self, path: &BezPath, props: DrawProps<'a>, mode: &DrawMode) {
        self.has_drawing = true;
        self.black_boxes.add_path(path, &props, mode);
    }

    fn push_clip_path(&mut self, clip: &ClipPath) {
        self.has_drawing = true;
        self.black_boxes.push_clip(clip.path.bounding_box());
    }

    fn push_clip_rect(&mut self, clip: &Rect) {
        self.has_drawing |= !clip.bounding_box().inflate(0.5, 0.5).contains_rect(self.bounds);
        self.black_boxes.push_clip(clip.bounding_box());
    }

    fn push_transparency_group(
        &mut self,
        opacity: f32,
        mask: Option<SoftMask<'a>>,
        blend: BlendMode,
        _: bool,
        _: bool,
    ) {
        self.has_drawing |= opacity < 1.0 || mask.is_some() || blend != BlendMode::Normal;
        self.black_boxes.push_group(opacity < 1.0 || mask.is_some() || !keeps_black(blend));
    }

    fn pop_clip(&mut self) {
        self.black_boxes.pop_clip();
    }

    fn pop_transparency_group(&mut self) {
        self.black_boxes.pop_group();
    }
}

fn plain_jpeg(stream: &Stream) -> Option<PlainJpeg> {
    let dict = stream.dict();
    let is_altered =
        ["SMask", "Mask", "ImageMask", "Decode"].iter().any(|key| dict.contains_key(key));
    if is_altered || stream.filters()[..] != [Filter::DctDecode] {
        return None;
    }
    let profile = match dict.get::<Object>("ColorSpace")? {
        Object::Name(name) if matches!(&*name, b"DeviceRGB" | b"DeviceGray") => None,
        Object::Array(space) => Some(icc_profile(&space)?),
        _ => return None,
    };
    Some(PlainJpeg { data: stream.raw_data().into_owned(), profile })
}

fn icc_profile(space: &Array) -> Option<Vec<u8>> {
    let mut parts = space.flex_iter();
    parts.next::<Name>().filter(|name| &**name == b"ICCBased")?;
    // A CMYK JPEG may have its inks inverted, which only the renderer can tell.
    let profile =
        parts.next::<Stream>().filter(|profile| profile.dict().get::<u8>("N") != Some(4))?;
    Some(profile.decoded().ok()?.into_owned())
}
