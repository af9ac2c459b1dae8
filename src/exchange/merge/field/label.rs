//! The label that divides staff-only values, or notes, into separate fields.

use std::cmp::Ordering;
use std::hash::{Hash, Hasher};

use unicode_normalization::UnicodeNormalization;

use crate::base::xml::XmlText;
use crate::model::{Detail, Value};

/// Stands for the label of a note that has none.
pub const NO_LABEL: &str = "(no label)";
/// Long headings are cut short, so only this many characters of two labels are compared.
const MOST_COMPARED: usize = 80;

/// Labels become the headings of an export, where letter case, spacing and the encoding of accents
/// may change. So two labels are equal if they differ only in those.
#[derive(Clone, Debug)]
pub struct Label {
    pub spelled: XmlText,
    /// The form in which labels are compared. It has no white space and no `=`, so the history can
    /// store it.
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
