//! The label that parts staff-only values, or notes, into fields.

use std::cmp::Ordering;
use std::hash::{Hash, Hasher};

use unicode_normalization::UnicodeNormalization;

use crate::base::xml::XmlText;
use crate::model::{Detail, Value};

/// Stands for the label of a note that has none.
pub const NO_LABEL: &str = "(no label)";
/// Well below the length at which a heading is cut short.
const MOST_COMPARED: usize = 80;

/// Labels become headings, so two are equal if they differ only in what a heading or a mapping
/// does not keep: letter case, spacing, and how accents are encoded.
#[derive(Clone, Debug)]
pub struct Label {
    pub spelled: XmlText,
    /// What equal labels have in common. It has no white space and no `=`.
    pub folded: String,
}

impl Label {
    pub fn new(text: &str) -> Option<Self> {
        let spelled = XmlText::new(text).ok()?;
        Some(Self { folded: folded(&spelled), spelled })
    }

    pub fn text_of(value: &Value) -> &str {
        value.detail(Detail::Label).unwrap_or(NO_LABEL)
    }

    pub fn is_none(&self) -> bool {
        self.spelled.is_empty() || self.spelled.eq_ignore_ascii_case(NO_LABEL)
    }

    pub fn fits(&self, value: &Value) -> bool {
        let text = Self::text_of(value);
        text == self.spelled.as_str() || folded(text) == self.folded
    }
}

fn folded(text: &str) -> String {
    let text =
        if text.is_ascii() { text.to_lowercase() } else { text.to_lowercase().nfc().collect() };
    let is_gap = |c: char| c.is_whitespace() || c.is_control() || "_=".contains(c);
    let words = text.split(is_gap).filter(|word| !word.is_empty());
    let letters = words.flat_map(|word| ['_'].into_iter().chain(word.chars()));
    letters.skip(1).take(MOST_COMPARED).collect::<String>().trim_end_matches('_').to_owned()
}

impl PartialEq for Label {
    fn eq(&self, other: &Self) -> bool {
        self.folded == other.folded
    }
}

impl Eq for Label {}

impl PartialOrd for Label {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Ord for Label {
    fn cmp(&self, other: &Self) -> Ordering {
        self.folded.cmp(&other.folded)
    }
}

impl Hash for Label {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.folded.hash(state);
    }
}
