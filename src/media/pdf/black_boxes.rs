//! Finds words that a black box hides on the page, but that can still be copied out of the file.
//!
//! The box may be drawn over the words, or behind black words as a word processor's highlighter
//! does. Light words on a black box are meant to be read, and do not count.

use hayro::hayro_interpret::{BlendMode, DrawMode, DrawProps, Paint};
use hayro::kurbo::{BezPath, Point, Rect, Shape};

/// One or two letters may end up under a bullet or a thick rule by chance.
const FEWEST_HIDDEN_LETTERS: usize = 3;
/// Of red, green and blue, out of 255.
const BRIGHTEST_BLACK: u8 = 40;

/// What has been drawn on a page so far.
#[derive(Default)]
pub struct BlackBoxes {
    /// The middle of each letter, and whether it is black.
    letters: Vec<(Point, bool)>,
    /// From the lowest to the topmost.
    shapes: Vec<FilledShape>,
    /// What is drawn shows only within the last of these.
    clips: Vec<Rect>,
    /// For each group that has begun, whether what is below it shows through.
    groups: Vec<bool>,
}

struct FilledShape {
    bounds: Rect,
    is_black_box: bool,
    /// How many letters had been drawn before it.
    letters_below: usize,
}

impl BlackBoxes {
    pub fn add_letter(&mut self, middle: Point, props: &DrawProps, mode: &DrawMode) {
        self.letters.push((middle, matches!(mode, DrawMode::Fill(_)) && is_black(props)));
    }

    pub fn add_path(&mut self, path: &BezPath, props: &DrawProps, mode: &DrawMode) {
        if !matches!(mode, DrawMode::Fill(_) | DrawMode::FillAndStroke(..)) {
            return;
        }
        let path = props.transform * path;
        let bounds = path.bounding_box();
        let is_box = || (path.area().abs() / bounds.area() - 1.0).abs() < 0.1;
        self.add_shape(bounds, is_black(props) && !self.groups.contains(&true) && is_box());
    }

    pub fn add_image(&mut self, bounds: Rect) {
        self.add_shape(bounds, false);
    }

    fn add_shape(&mut self, bounds: Rect, is_black_box: bool) {
        // Other shapes matter only where they lie over a black box.
        if is_black_box || !self.shapes.is_empty() {
            let (bounds, letters_below) = (self.clipped(bounds), self.letters.len());
            self.shapes.push(FilledShape { bounds, is_black_box, letters_below });
        }
    }

    fn clipped(&self, bounds: Rect) -> Rect {
        self.clips.last().map_or(bounds, |clip| clip.intersect(bounds))
    }

    pub fn push_clip(&mut self, bounds: Rect) {
        self.clips.push(self.clipped(bounds));
    }

    pub fn pop_clip(&mut self) {
        self.clips.pop();
    }

    pub fn push_group(&mut self, is_see_through: bool) {
        self.groups.push(is_see_through);
    }

    pub fn pop_group(&mut self) {
        self.groups.pop();
    }

    pub fn hide_words(&self) -> bool {
        let is_hidden = |(place, (middle, is_black)): &(usize, &(Point, bool))| {
            let topmost = self.shapes.iter().rfind(|shape| shape.bounds.contains(*middle));
            topmost.is_some_and(|it| it.is_black_box && (*is_black || *place < it.letters_below))
        };
        self.letters.iter().enumerate().filter(is_hidden).nth(FEWEST_HIDDEN_LETTERS - 1).is_some()
    }
}

fn is_black(props: &DrawProps) -> bool {
    let Paint::Color(colour) = &props.paint else { return false };
    let [red, green, blue, alpha] = colour.to_rgba().to_rgba8();
    let is_opaque = alpha == u8::MAX && props.soft_mask.is_none() && keeps_black(props.blend_mode);
    is_opaque && red.max(green).max(blue) <= BRIGHTEST_BLACK
}

/// Whether black comes out as black in this way of mixing it with what is below.
pub fn keeps_black(blend: BlendMode) -> bool {
    matches!(blend, BlendMode::Normal | BlendMode::Multiply | BlendMode::Darken)
}
