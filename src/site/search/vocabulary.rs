//! The distinct words of some items, with the items and places in which each stands.

use std::mem::take;
use std::ops::Range;

use foldhash::HashMap;

use super::fields::{self, Field};
use super::postings::{Postings, push_number};
use super::stems::Languages;
use super::terms;

/// Positions skip ahead to a multiple of this after each value. The gap keeps a phrase from
/// matching across two values, and a small edit seldom moves the values after it.
const VALUE_STEP: u32 = 4;
/// A longer rough word is a passage in a script without spaces. It will not come again, so its
/// terms are not cached.
const MOST_BYTES_REMEMBERED: usize = 64;
/// A frequent word's positions are kept in pieces of about this size. One long string would
/// double its capacity as it grew, and leave up to half of it unused.
const MOST_BYTES_IN_A_RUN: usize = 4000;

/// A word, and where it stands in some consecutive items, which are called a run.
#[derive(Default)]
pub struct Word {
    pub text: String,
    pub postings: Postings,
    /// For each posting, the word's positions in the item. Each is written as twice its distance
    /// from the one before, plus 1 for the item's first.
    pub positions: String,
    /// The languages of the items that have it.
    pub languages: Languages,
    /// Its spellings with accents.
    pub accented: Vec<String>,
    /// Its weighted frequency in the item that is being read.
    frequency: f32,
    /// Its last position in that item, counted from 1, or 0 if it has not been met there.
    position: u32,
}

#[derive(Default)]
pub struct Vocabulary {
    words: Vec<Word>,
    /// The earlier runs of frequent words.
    full: Vec<Word>,
    /// Each word's place in `words`.
    places: HashMap<String, u32>,
    /// A cache of where each rough word's terms are in `spelt`. Making terms is slow, and most
    /// words come many times.
    spellings: HashMap<Box<str>, Range<u32>>,
    /// Places in `words`, each with whether it is a part of the word before it.
    spelt: Vec<(u32, bool)>,
    /// How much of `spelt` belongs to `spellings`.
    remembered: usize,
    /// The place and position of each word of the field that is being read.
    field: Vec<(u32, u32)>,
    /// The words of the item that is being read.
    met: Vec<u32>,
    position: u32,
}

impl Vocabulary {
    pub fn add_value(&mut self, text: &str) {
        let text = &*terms::join_broken_words(text);
        let has_address = |text: &str| {
            (text.contains(':') && (text.contains("://") || text.contains("info:")))
                || text.contains("www.")
        };
        if has_address(text) {
            let pieces = text.split_whitespace().filter(|piece| !has_address(piece));
            pieces.for_each(|piece| self.add_words(piece));
        } else {
            self.add_words(text);
        }
        self.position = (self.position + 1).next_multiple_of(VALUE_STEP);
    }

    fn add_words(&mut self, text: &str) {
        for rough in terms::rough_words(text) {
            for at in self.spelling(rough) {
                let (place, is_part) = self.spelt[at as usize];
                self.position += u32::from(!is_part);
                self.field.push((place, self.position));
            }
        }
    }

    /// Weighs the values that were added since the last field.
    pub fn end_field(&mut self, field: Field) {
        let weight = field.weight(self.field.len());
        for (place, position) in self.field.drain(..) {
            let word = &mut self.words[place as usize];
            let is_first = word.position == 0;
            if is_first {
                self.met.push(place);
                if word.positions.len() > MOST_BYTES_IN_A_RUN {
                    let (postings, positions) =
                        (take(&mut word.postings), take(&mut word.positions));
                    let text = word.text.clone();
                    self.full.push(Word { text, postings, positions, ..Word::default() });
                }
            }
            push_number(&mut word.positions, 2 * (position - word.position) + u32::from(is_first));
            word.position = position;
            word.frequency += weight;
        }
    }

    pub fn end_item(&mut self, document_id: u32, levels: u32, languages: Languages) {
        for place in self.met.drain(..) {
            let word = &mut self.words[place as usize];
            word.postings.push(document_id, fields::level(word.frequency, levels), levels);
            word.languages.extend(languages);
            (word.frequency, word.position) = (0.0, 0);
        }
        self.position = 0;
    }

    /// Appends the text's words as the index spells them, and returns how many there are.
    pub fn push_plainly(&mut self, out: &mut String, text: &str) -> usize {
        let mut count = 0;
        for rough in terms::rough_words(text) {
            for at in self.spelling(rough) {
                if let (place, false) = self.spelt[at as usize] {
                    out.extend([
                        if count == 0 { "" } else { " " },
                        &self.words[place as usize].text,
                    ]);
                    count += 1;
                }
            }
        }
        count
    }

    pub fn into_words(self) -> [Vec<Word>; 2] {
        [self.full, self.words]
    }

    #[inline]
    fn spelling(&mut self, rough: &str) -> Range<u32> {
        self.spellings.get(rough).cloned().unwrap_or_else(|| self.learn(rough))
    }

    fn learn(&mut self, rough: &str) -> Range<u32> {
        self.spelt.truncate(self.remembered);
        for term in terms::of(rough) {
            let place = *self.places.entry(term.text).or_insert_with_key(|text| {
                self.words.push(Word { text: text.clone(), ..Word::default() });
                self.words.len() as u32 - 1
            });
            self.words[place as usize].accented.extend(term.accented);
            self.spelt.push((place, term.is_part));
        }
        let range = self.remembered as u32..self.spelt.len() as u32;
        if rough.len() <= MOST_BYTES_REMEMBERED {
            self.spellings.insert(rough.into(), range.clone());
            self.remembered = self.spelt.len();
        }
        range
    }
}

#[cfg(test)]
mod tests {
    use super::super::postings;
    use super::*;

    #[test]
    fn the_runs_of_a_frequent_word_join_to_its_whole_list() {
        let (mut vocabulary, document_ids) =
            (Vocabulary::default(), (0..10_000).map(|item| 3 * item));
        for document_id in document_ids.clone() {
            vocabulary.add_value("mill");
            vocabulary.end_field(Field::Title);
            vocabulary.end_item(document_id, 2, Languages::default());
        }
        let runs = Vec::from_iter(vocabulary.into_words().into_iter().flatten());
        assert!(runs.len() > 1);
        let joined = Postings::join(runs.iter().map(|run| &run.postings), 2);
        assert_eq!(joined, postings::pack(document_ids.map(|document_id| (document_id, 1)), 2));
        assert_eq!(runs.iter().map(|run| run.positions.len()).sum::<usize>(), 10_000);
    }
}
