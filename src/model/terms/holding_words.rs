//! The one list of words that may mean "hold this back", from
//! `templates/presets/holding-words.yaml`.
//!
//! No list can be complete. So these words may close something or suggest an answer, but their
//! absence never opens anything that was closed.

use std::cmp::Reverse;
use std::sync::LazyLock;

use foldhash::HashMap;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::is_in;
use crate::base::diagnostic::Faults;
use crate::base::yaml::{self, Fields};

/// In bytes. A longer text is prose, and not one of the listed words.
const LONGEST_ENTRY: usize = 40;

struct Words {
    /// The phrases by their first word. The longest comes first, so that a harmless phrase wins
    /// over a shorter limiting one that it starts with.
    phrases: HashMap<String, Vec<Phrase>>,
    /// Words that limit access only when they are a whole cell or clause.
    alone: Vec<String>,
    heading_parts: String,
    heading_words: String,
    innocent_headings: Vec<String>,
    /// For each other spelling, the usual word.
    spellings: HashMap<String, String>,
}

struct Phrase {
    text: String,
    /// False for a phrase that only looks like a limit.
    limits: bool,
}

static WORDS: LazyLock<Words> = LazyLock::new(|| {
    let faults = &mut Faults::unreported();
    let document =
        yaml::parse(include_str!("../../../templates/presets/holding-words.yaml"), faults);
    let pairs = document.as_ref().map_or(&[][..], |node| node.pairs("", faults));
    let keys = ["phrases", "harmless", "alone", "parts", "words", "innocent", "spellings"];
    let fields = Fields::new(pairs, &keys, "", faults);
    let mut spellings = HashMap::default();
    for pair in fields.get("spellings").map_or(&[][..], |node| node.pairs("", faults)) {
        let others = pair.value.entries().iter().filter_map(|entry| entry.text("", faults));
        spellings.extend(others.map(|other| (comparable(&other), pair.key.to_string())));
    }
    let mut read = |key| fields.many(key, faults, |text| Ok(folded(text)));
    let mut phrases = HashMap::<String, Vec<Phrase>>::default();
    for (key, limits) in [("phrases", true), ("harmless", false)] {
        for text in read(key) {
            let alike = phrases.entry(first_word(&text).to_owned()).or_default();
            alike.push(Phrase { text, limits });
            alike.sort_by_key(|phrase| Reverse(phrase.text.len()));
        }
    }
    Words {
        phrases,
        alone: read("alone"),
        heading_parts: read("parts").concat(),
        heading_words: read("words").concat(),
        innocent_headings: read("innocent"),
        spellings,
    }
});

/// Whether a statement of rights has words that may speak of limited access.
pub fn in_statement(text: &str) -> bool {
    let words = folded(text);
    let starts = std::iter::once(0).chain(words.match_indices(' ').map(|(space, _)| space + 1));
    let mut phrases = starts.filter_map(|start| phrase_at_start(&words[start..]));
    phrases.any(|phrase| phrase.limits)
        || text.split(['.', ';']).any(|sentence| is_limit(first_clause(sentence)))
}

/// Whether the whole text is a limit, as the cell `Staff only` is.
pub fn is_limit(text: &str) -> bool {
    text.len() < LONGEST_ENTRY && {
        let words = folded(text);
        WORDS.alone.contains(&words)
            || phrase_at_start(&words).is_some_and(|phrase| phrase.limits && phrase.text == words)
    }
}

/// Whether a column or a key of this name may hold its row or item back.
pub fn in_heading(heading: &str) -> bool {
    let name =
        WORDS.innocent_headings.iter().fold(folded(heading), |name, it| name.replace(it, " "));
    // At the end of a heading, as in `Box no`, "no" means number. In `No photo` it is a denial.
    let name = name.trim_end_matches(" no");
    WORDS.heading_parts.split(' ').any(|part| name.contains(part))
        || name.split(' ').any(|word| is_in(&WORDS.heading_words, word))
}

/// The word that the text is another spelling of, as `oui` is of `yes`.
pub fn usual_spelling(text: &str) -> Option<&'static str> {
    WORDS.spellings.get(&comparable(text)).map(String::as_str)
}

/// Whether the text answers "Is it private?" with a yes, as `true`, `closed` and `Yes, until
/// 2040` do.
pub fn says_private(text: &str) -> bool {
    is_one_of(text, "yes true x 1 closed embargoed withdrawn")
        || first_word(&folded(text)) == "yes"
        || is_limit(text)
}

/// Whether a text that could have been a day or a tick says that there is none.
pub fn says_no(text: &str) -> bool {
    is_one_of(text, "no false 0")
}

fn is_one_of(text: &str, words: &str) -> bool {
    is_in(words, usual_spelling(text).unwrap_or(&text.to_lowercase()))
}

/// The form in which cells are compared, which ignores letter case and spacing.
pub fn comparable(cell: &str) -> String {
    let words: Vec<_> = cell.split_whitespace().collect();
    words.join("-").replace('_', "-").to_lowercase().nfc().collect()
}

fn phrase_at_start(words: &str) -> Option<&'static Phrase> {
    WORDS.phrases.get(first_word(words))?.iter().find(|phrase| {
        words.strip_prefix(&phrase.text).is_some_and(|rest| first_word(rest).is_empty())
    })
}

fn first_word(words: &str) -> &str {
    words.split_once(' ').map_or(words, |(first, _)| first)
}

/// The text before a colon, a bracket or a dash, which begin an explanation.
fn first_clause(text: &str) -> &str {
    let text = text.split_once(" - ").map_or(text, |(before, _)| before);
    text.split([':', '(', '–', '—']).next().unwrap_or(text)
}

/// Its words in lower case, without accents and digits.
fn folded(text: &str) -> String {
    let mut words = String::with_capacity(text.len());
    let add = |c: char| match c {
        _ if c.is_ascii_alphabetic() => words.push(c.to_ascii_lowercase()),
        _ if c.is_alphabetic() => words.extend(c.to_lowercase()),
        _ if words.is_empty() || words.ends_with(' ') => {}
        _ => words.push(' '),
    };
    if text.is_ascii() {
        text.chars().for_each(add);
    } else {
        text.nfkd().filter(|c| !is_combining_mark(*c)).for_each(add);
    }
    words.truncate(words.trim_end().len());
    words
}
