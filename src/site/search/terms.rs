//! Turns text into the terms that are searched. `find-words.js` does the same to a query, by
//! the tables here, which the index carries.

use std::borrow::Cow;
use std::collections::BTreeMap;

use serde_json::json;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::{decompose_canonical, is_combining_mark};

use crate::base::text::natural_key;

const MOST_CHARACTERS: usize = 40;

/// What people leave out when they type: accents, the vowel points of Hebrew and Arabic, and
/// signs that are not seen. The vowel signs of Indic scripts are typed, so they are kept.
const IGNORED: [(char, char); 11] = [
    ('\u{ad}', '\u{ad}'),
    ('\u{2b9}', '\u{2bf}'),
    ('\u{300}', '\u{36f}'),
    ('\u{591}', '\u{5bd}'),
    ('\u{5bf}', '\u{5c7}'),
    ('\u{640}', '\u{640}'),
    ('\u{64b}', '\u{65f}'),
    ('\u{670}', '\u{670}'),
    ('\u{200d}', '\u{200f}'),
    ('\u{fe00}', '\u{fe2f}'),
    ('\u{e0100}', '\u{e01ef}'),
];

/// What is typed or printed as an apostrophe, with the ʻokina and the signs for hamza and ayn.
const APOSTROPHES: [char; 13] = ['\'', '`', '´', '‘', '’', '′', 'ʹ', 'ʻ', 'ʼ', 'ʽ', 'ʾ', 'ʿ', '׳'];

/// What printers, typists and text recognition put where a word is broken at the end of a line.
const HYPHENS: [char; 5] = ['-', '\u{ad}', '¬', '‐', '⸗'];

/// Letters that Unicode does not take apart, with what is typed for them.
const LETTERS: [(char, &str); 14] = [
    ('ß', "ss"),
    ('æ', "ae"),
    ('œ', "oe"),
    ('ø', "o"),
    ('ł', "l"),
    ('đ', "d"),
    ('ð', "d"),
    ('þ', "th"),
    ('ħ', "h"),
    ('ı', "i"),
    ('ς', "σ"),
    ('ى', "ي"),
    ('ی', "ي"),
    ('ک', "ك"),
];

/// Scripts in which spaces do not mark off words: Thai and Lao, Myanmar, Khmer, and those of
/// China, Japan and Korea. Each pair of neighbouring characters is a term.
const UNSPACED: [(char, char); 6] = [
    ('\u{e00}', '\u{eff}'),
    ('\u{1000}', '\u{109f}'),
    ('\u{1780}', '\u{17ff}'),
    ('\u{3005}', '\u{9fff}'),
    ('\u{ac00}', '\u{d7af}'),
    ('\u{20000}', '\u{3ffff}'),
];

/// The zeros of the scripts of Arabia, Persia, India, Thailand, Laos, Tibet, Myanmar and Cambodia.
const ZEROS: &str = "٠۰०০੦૦୦௦౦೦൦๐໐༠၀០";

/// What a word gives the index.
pub struct Term {
    /// Without case, accents or apostrophes.
    pub text: String,
    /// With its accents, which stemmers need, if it has any.
    pub accented: Option<String>,
    /// Whether it is a piece of the word before it, as `brien` is of `O'Brien`.
    pub is_part: bool,
}

pub fn rules() -> serde_json::Value {
    json!({
        "longest": MOST_CHARACTERS,
        "apostrophes": String::from_iter(APOSTROPHES),
        "hyphens": String::from_iter(HYPHENS),
        "ignored": IGNORED,
        "letters": BTreeMap::from(LETTERS),
        "unspaced": UNSPACED,
        "zeros": ZEROS,
    })
}

fn is_in(ranges: &[(char, char)], character: char) -> bool {
    !character.is_ascii()
        && ranges.iter().any(|(first, last)| (*first..=*last).contains(&character))
}

/// Whether the term is made of letters, so that it can have a stem and can be misspelt.
pub fn is_spelt(term: &str) -> bool {
    term.chars().all(is_letter)
}

fn is_letter(character: char) -> bool {
    let is_inside = character.is_alphabetic() || is_combining_mark(character);
    is_inside && !character.is_numeric() && !is_in(&UNSPACED, character)
}

/// Puts an apostrophe in place of the hyphen and line break inside a word. Like `O'Brien`, it is
/// then indexed both whole and in parts, as nothing tells `com-mission` from `well-known`.
pub fn join_broken_words(text: &str) -> Cow<'_, str> {
    if memchr::memchr2(b'\n', b'\r', text.as_bytes()).is_none() {
        return text.into();
    }
    let mut joined = String::with_capacity(text.len());
    for line in text.split(['\n', '\r']).map(str::trim).filter(|line| !line.is_empty()) {
        let continues = |half: &&str| {
            let has_case = |case: fn(char) -> bool| half.ends_with(case) && line.starts_with(case);
            has_case(char::is_lowercase) || has_case(char::is_uppercase)
        };
        match joined.strip_suffix(HYPHENS).filter(continues).map(str::len) {
            Some(end) => joined.replace_range(end.., "'"),
            None => joined.push(' '),
        }
        joined.push_str(line);
    }
    joined.into()
}

/// A quick first cut of the text, at the ASCII spaces and punctuation that are never in a term.
pub fn rough_words(text: &str) -> impl Iterator<Item = &str> {
    const IS_INSIDE: [bool; 256] = {
        let (mut table, mut byte) = ([true; 256], 0u8);
        while byte.is_ascii() {
            table[byte as usize] =
                byte.is_ascii_alphanumeric() || matches!(byte, b'\'' | b'`' | b'.');
            byte += 1;
        }
        table
    };
    let is_inside = |byte: &u8| IS_INSIDE[*byte as usize];
    let mut rest = text;
    std::iter::from_fn(move || {
        rest = &rest[rest.as_bytes().iter().position(is_inside)?..];
        let word;
        (word, rest) = rest.split_at(rest.bytes().take_while(is_inside).count());
        Some(word.strip_suffix('.').unwrap_or(word))
    })
}

/// In lower case, with one kind of apostrophe and of digit, and without what is not typed.
fn tidy(text: &str) -> Vec<char> {
    let one_apostrophe = text.chars().map(|c| if APOSTROPHES.contains(&c) { '\'' } else { c });
    if text.is_ascii() {
        return one_apostrophe.map(|c| c.to_ascii_lowercase()).collect();
    }
    let digit = |c: char| {
        let value = |zero: char| char::from_digit((c as u32).checked_sub(zero as u32)?, 10);
        if c.is_numeric() { ZEROS.chars().find_map(value).unwrap_or(c) } else { c }
    };
    let lower = one_apostrophe.nfkc().flat_map(char::to_lowercase);
    lower.filter(|c| !is_in(&IGNORED, *c)).map(digit).collect()
}

/// Text that is in lower case already, without its accents.
pub fn fold(text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    let mut push = |character: char| match LETTERS.iter().find(|(letter, _)| *letter == character) {
        Some((_, typed)) => plain.push_str(typed),
        None if is_in(&IGNORED, character) => {}
        None => plain.push(character),
    };
    text.chars().for_each(|character| decompose_canonical(character, &mut push));
    if plain.is_ascii() { plain } else { plain.nfc().collect() }
}

/// Orders texts as a reader would look for them, whatever their case, accents and quotes.
pub fn sort_key(text: &str) -> Vec<u8> {
    natural_key(&fold(&text.trim_start_matches(|c: char| !c.is_alphanumeric()).to_lowercase()))
}

pub fn of(text: &str) -> Vec<Term> {
    let text = tidy(text);
    let (mut terms, mut at) = (Vec::new(), 0);
    while at < text.len() {
        let is_unspaced =
            |c: &&char| is_in(&UNSPACED, **c) && (c.is_alphanumeric() || is_combining_mark(**c));
        let run = &text[at..at + text[at..].iter().take_while(is_unspaced).count()];
        // The last character is a term by itself, so that a search for any one character finds a
        // term that starts with it.
        terms.extend((0..run.len()).map(|at| term(run[at..].iter().take(2), false)));
        let word = if run.is_empty() { word_at(&text, at) } else { &[] };
        if !word.is_empty() {
            let is_gap = |c: &char| matches!(c, '\'' | '.');
            terms.push(term(word.iter().filter(|c| !is_gap(c)), false));
            if word.iter().any(is_gap) {
                terms.extend(word.split(is_gap).map(|part| term(part.iter(), true)));
            }
        }
        at += (run.len() + word.len()).max(1);
    }
    terms
}

/// The word that starts here. It is either initials, such as `i.o.o.f`, or any digits followed by
/// any letters and apostrophes. So `1910s` is one word, but `p118` is two, like `p 118`.
fn word_at(text: &[char], start: usize) -> &[char] {
    let has_letter = |at: usize| text.get(at).copied().is_some_and(is_letter);
    let is_initial = |at: usize| has_letter(at) && !has_letter(at + 1);
    let mut end = start;
    while is_initial(end) && text.get(end + 1) == Some(&'.') && is_initial(end + 2) {
        end += 2;
    }
    if end > start {
        return &text[start..=end];
    }
    end += text[start..].iter().take_while(|c| c.is_numeric()).count();
    while has_letter(end) || (end > start && text.get(end) == Some(&'\'') && has_letter(end + 1)) {
        end += 1;
    }
    &text[start..end]
}

fn term<'a>(characters: impl Iterator<Item = &'a char>, is_part: bool) -> Term {
    let typed: String = characters.take(MOST_CHARACTERS).collect();
    if typed.is_ascii() {
        return Term { text: typed, accented: None, is_part };
    }
    let text = fold(&typed);
    Term { accented: (typed != text).then_some(typed), text, is_part }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn terms_are_what_people_type() {
        for (text, expected) in [
            ("Škola, R\u{30c}EKA’s 1914–18", "skola rekas reka s 1914 18"),
            ("Straße Łódź ﬁord İzmir ΟΔΟΣ οδός", "strasse lodz fiord izmir οδοσ οδοσ"),
            ("نَهْر שָׁלוֹם Qurʼan ١٩٢٠", "نهر שלום quran qur an 1920"),
            ("O'Brien Hawaiʻi Mary´s '", "obrien o brien hawaii hawai i marys mary s"),
            ("I.O.O.F. A.C.Doyle St.Joe", "ioof i o o f ac a c doyle st joe"),
            ("P118.2 1910s 3.5x5", "p 118 2 1910s 3 5x 5"),
            ("abc東京都。川 ｶﾞｽ", "abc 東京 京都 都 川 ガス ス"),
            ("हिन्दी", "हिन्दी"),
            ("-- … . --", ""),
            ("com-\nmission ZU¬ \r\n CKER", "commission com mission zucker zu cker"),
            ("Mary-\nAnn 1914-\n18 so -\nfar re-do", "mary ann 1914 18 so far re do"),
        ] {
            let text = join_broken_words(text);
            let terms: Vec<_> = rough_words(&text).flat_map(of).map(|term| term.text).collect();
            assert_eq!(terms.join(" "), expected);
        }
    }
}
