//! What the index knows of languages: stems, endings and the words that say little.
//!
//! The browser has no stemmer. So the index lists the words of each stem, and the endings that the
//! stemmers took off. If no item has a typed word, the browser takes these endings off it to look
//! for a stem that the index has.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use foldhash::HashMap;
use isolang::Language;
use snowball_stemmers_rs::{Algorithm, Stemmer};

use super::terms;
use super::vocabulary::Word;
use crate::model::terms::languages;
use crate::model::{Item, Key, Settings};

const MOST_ENDINGS: usize = 200;
const LONGEST_ENDING: usize = 7;

/// The stemmer for each code of ISO 639-1.
#[rustfmt::skip]
const STEMMERS: [(&str, Algorithm); 39] = {
    use Algorithm::*;
    [
        ("ar", Arabic), ("hy", Armenian), ("eu", Basque), ("ca", Catalan), ("cs", Czech),
        ("da", Danish), ("nl", Dutch), ("en", English), ("eo", Esperanto), ("et", Estonian),
        ("fi", Finnish), ("fr", French), ("de", German), ("el", Greek), ("hi", Hindi),
        ("hu", Hungarian), ("id", Indonesian), ("ga", Irish), ("it", Italian), ("lt", Lithuanian),
        ("ne", Nepali), ("no", Norwegian), ("nb", Norwegian), ("nn", Norwegian), ("fa", Persian),
        ("pl", Polish), ("pt", Portuguese), ("ro", Romanian), ("ru", Russian), ("sr", Serbian),
        ("hr", Serbian), ("bs", Serbian), ("st", Sesotho), ("es", Spanish), ("sv", Swedish),
        ("ta", Tamil), ("tr", Turkish), ("uk", Ukrainian), ("yi", Yiddish),
    ]
};

/// A word in one of these scripts is taken to be in the first of its languages, unless an item
/// that has it names another.
const SCRIPTS: [(char, char, &[&str]); 6] = [
    ('\u{370}', '\u{3ff}', &["el"]),
    ('\u{400}', '\u{4ff}', &["ru", "uk", "sr"]),
    ('\u{530}', '\u{58f}', &["hy"]),
    ('\u{600}', '\u{6ff}', &["ar", "fa"]),
    ('\u{900}', '\u{97f}', &["hi", "ne"]),
    ('\u{b80}', '\u{bff}', &["ta"]),
];

/// Endings that a small archive may have no example of, with what stands for them in a stem.
const COMMON_ENDINGS: [(&str, &str); 5] = [
    ("en", "s es e ed ed>e ing ing>e y>i ies>i ies>y ied>i"),
    ("es", "s es a o e as os"),
    ("cs", "a e i o u y ou em um ech ich ach ami ovi"),
    ("de", "e n s en er es ern"),
    ("fr", "s x e es"),
];

/// Arabic joins its article and some prepositions to the start of a word.
pub const BEGINNINGS: [&str; 9] = ["و", "ب", "ل", "ال", "لل", "وال", "بال", "كال", "فال"];

/// The catalogue speaks Czech, and the library has no list for it.
const CZECH_STOP_WORDS: [&str; 24] = [
    "a", "ale", "byl", "byla", "bylo", "do", "i", "je", "jsou", "k", "ke", "na", "nad", "nebo",
    "o", "od", "po", "pod", "pro", "s", "se", "u", "v", "z",
];

/// A set of languages, with one bit for each of [`STEMMERS`].
#[derive(Clone, Copy, Default)]
pub struct Languages(u64);

impl Languages {
    /// The one that a code or a name stands for, if it has a stemmer.
    fn named(text: &str) -> Self {
        let by_name = || Language::from_name_lowercase(&text.to_lowercase());
        let language = languages::of_code(text).or_else(by_name).or(Language::from_autonym(text));
        language
            .and_then(|language| languages::names(language).short_code)
            .map(Self::of)
            .unwrap_or_default()
    }

    fn of(code: &str) -> Self {
        Self(STEMMERS.iter().position(|(known, _)| *known == code).map_or(0, |at| 1 << at))
    }

    pub fn extend(&mut self, other: Self) {
        self.0 |= other.0;
    }

    fn stemmers(self) -> impl Iterator<Item = (&'static str, Algorithm)> {
        let is_among = move |(at, _): &(usize, _)| self.0 >> at & 1 == 1;
        STEMMERS.iter().enumerate().filter(is_among).map(|(_, stemmer)| *stemmer)
    }

    fn codes(self) -> impl Iterator<Item = &'static str> {
        self.stemmers().map(|(code, _)| code)
    }
}

/// How many items are in each language.
#[derive(Default)]
pub struct Tally {
    items: HashMap<u64, usize>,
    names: HashMap<String, Languages>,
}

impl Tally {
    /// Returns the item's languages. The catalogue's is among them, as a thing is often described
    /// in another language than its own.
    pub fn add(&mut self, item: &Item, settings: &Settings) -> Languages {
        let own = item.all(Key::Language).map(|value| value.text.as_str());
        let tags = item.values.iter().map(|value| value.lang()).filter(|tag| !tag.is_empty());
        let mut all = Languages::default();
        for name in own.chain(tags).chain([settings.language.as_str()]) {
            all.extend(match self.names.get(name) {
                Some(known) => *known,
                None => *self.names.entry(name.to_owned()).or_insert(Languages::named(name)),
            });
        }
        *self.items.entry(all.0).or_default() += 1;
        all
    }

    pub fn append(&mut self, other: Self) {
        other
            .items
            .into_iter()
            .for_each(|(all, count)| *self.items.entry(all).or_default() += count);
    }

    fn by_language(&self) -> BTreeMap<&'static str, usize> {
        let mut counts = BTreeMap::new();
        for (all, count) in &self.items {
            Languages(*all).codes().for_each(|code| *counts.entry(code).or_default() += count);
        }
        counts
    }

    /// The stop words of each language that more than half of the items are in. Those of other
    /// languages would hide real words: `war` is a stop word in German.
    pub fn stop_words(&self) -> BTreeSet<String> {
        let total: usize = self.items.values().sum();
        let main = self.by_language().into_iter().filter(|(_, count)| 2 * count > total);
        let listed = main.flat_map(|(code, _)| match code {
            "cs" => &CZECH_STOP_WORDS,
            _ => stop_words::lookup(code).unwrap_or_default(),
        });
        // Words with an apostrophe are left out, or `she'll` would make a stop word of `shell`.
        listed.filter(|word| terms::is_spelt(word)).map(|word| terms::fold(word)).collect()
    }

    /// The commonest endings of `stemmed` words, each with what replaces it in the stem.
    pub fn endings<'a>(
        &self,
        stemmed: impl Iterator<Item = (&'a str, &'a str)>,
    ) -> BTreeSet<(&'a str, &'a str)> {
        let mut counts: HashMap<(&str, &str), usize> = HashMap::default();
        stemmed.filter_map(ending).for_each(|ending| *counts.entry(ending).or_default() += 1);
        let mut learnt: Vec<_> = counts.into_iter().collect();
        learnt.sort_unstable_by_key(|(ending, count)| (Reverse(*count), *ending));
        let spoken = self.by_language();
        let common = COMMON_ENDINGS.iter().filter(|(code, _)| spoken.contains_key(code));
        let common = common.flat_map(|(_, endings)| endings.split(' '));
        let common = common.map(|ending| ending.split_once('>').unwrap_or((ending, "")));
        learnt.into_iter().take(MOST_ENDINGS).map(|(ending, _)| ending).chain(common).collect()
    }
}

/// The ends of a word and its stem, from where they differ. An ending of one letter includes the
/// letter before it. Otherwise `mined` and `mine` would give the ending `d`, and a search for
/// `card` would find `car`.
fn ending<'a>((word, stem): (&'a str, &'a str)) -> Option<(&'a str, &'a str)> {
    let shared = word.chars().zip(stem.chars()).take_while(|(a, b)| a == b).count();
    let left = word.chars().count() - shared;
    let (at, _) = word.char_indices().nth(shared.checked_sub(usize::from(left == 1))?)?;
    (shared >= 2 && left <= LONGEST_ENDING).then(|| (&word[at..], &stem[at..]))
}

/// A word's stem in each language of the items that have it, followed by a space and the
/// language's code.
pub fn of(runs: &[&Word]) -> Vec<String> {
    let text = &runs[0].text;
    if !terms::is_spelt(text) {
        return Vec::new();
    }
    let mut languages = Languages::default();
    runs.iter().for_each(|word| languages.extend(word.languages));
    let mut spellings: Vec<_> = runs.iter().flat_map(|word| &word.accented).chain([text]).collect();
    spellings.sort_unstable();
    spellings.dedup();
    let is_written_in =
        |(first, last, _): &&(char, char, _)| text.starts_with(|c| (*first..=*last).contains(&c));
    if let Some((.., codes)) = SCRIPTS.iter().find(is_written_in) {
        let named = codes.iter().fold(0, |all, code| all | Languages::of(code).0) & languages.0;
        languages = if named == 0 { Languages::of(codes[0]) } else { Languages(named) };
    }
    let mut stems = Vec::new();
    for (code, algorithm) in languages.stemmers() {
        let stemmer = Stemmer::create(algorithm);
        let stem = |spelling: &String| terms::fold(&stemmer.stem(spelling)) + " " + code;
        stems.extend(spellings.iter().copied().map(stem));
    }
    stems.sort_unstable();
    stems.dedup();
    stems
}

/// A result of [`of`] without its language.
pub fn bare(stem: &str) -> &str {
    stem.rsplit_once(' ').map_or(stem, |(stem, _)| stem)
}
