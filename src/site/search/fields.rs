//! How much a word counts, by where it stands: the weights of BM25F.

use crate::model::Key;

/// BM25's `k1`: at this frequency, a word gets half of its highest possible score.
pub const K1: f32 = 2.0;
/// A word counts for more in a short field, but only down to this share of the field's usual
/// length. Without the limit, a word in a short caption would outweigh one in a title.
const SHORTEST_LENGTH: f32 = 0.25;

/// An item's words get their positions in this order of fields. An edit changes the positions of
/// all later words, so the long texts come before the short values that are often edited.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Field {
    FileText,
    Description,
    Other,
    /// Who, what, where and when.
    Name,
    Title,
    /// The values that nearly all items have, whatever their keys.
    Shared,
}

impl Field {
    pub fn of(key: Key) -> Option<Self> {
        match key.element().unwrap_or(key) {
            Key::Title => Some(Self::Title),
            Key::Creator | Key::Contributor | Key::Advisor | Key::Subject => Some(Self::Name),
            Key::Coverage | Key::Date | Key::Identifier => Some(Self::Name),
            Key::Description | Key::Note => Some(Self::Description),
            Key::Rights | Key::Url | Key::File | Key::Thumbnail | Key::Coordinates => None,
            key => key.is_content().then_some(Self::Other),
        }
    }

    /// What each use of a word adds to its frequency, in a field of so many words.
    ///
    /// The usual lengths are fixed. If they were the archive's averages, any edit would change
    /// every file of the index.
    pub fn weight(self, words: usize) -> f32 {
        let (weight, usual_length, b) = match self {
            Self::Title => (3.0, 10.0, 0.5),
            Self::Name => (2.0, 10.0, 0.5),
            Self::Description => (1.0, 150.0, 0.75),
            Self::FileText => (0.5, 1000.0, 0.75),
            Self::Other => return 0.5,
            Self::Shared => return 0.0,
        };
        let length = (words as f32 / usual_length).max(SHORTEST_LENGTH);
        weight / (1.0 - b + b * length)
    }
}

/// Rounds a frequency to one of so many steps on BM25's curve. Level 0 tells the browser that the
/// item has the word only in shared values.
pub fn level(frequency: f32, levels: u32) -> u32 {
    let lowest = u32::from(frequency > 0.0);
    ((frequency / (frequency + K1) * levels as f32) as u32).clamp(lowest, levels - 1)
}
