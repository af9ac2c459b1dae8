//! Rows that are held back: the cells that say so, and the columns that may.

use std::collections::HashMap;
use std::sync::LazyLock;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use crate::base::diagnostic::Faults;
use crate::base::yaml::{self, Fields};
use crate::exchange::merge::held_until;
use crate::model::{Key, Value};

/// What a cell of a column that is mapped to `status` does to its row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    Publish,
    Hold,
    /// Holds it until the day in its embargo column, or for good if that has none.
    Embargo,
}

impl Effect {
    pub const NAMED: [(&str, Self); 3] =
        [("publish", Self::Publish), ("hold", Self::Hold), ("embargo", Self::Embargo)];
}

/// The cells that a mapping lists. They match whatever their letter case.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct CellLists {
    typed: Vec<(String, Effect)>,
    effects: HashMap<String, Effect>,
}

pub fn comparable(cell: &str) -> String {
    let words: Vec<_> = cell.split_whitespace().collect();
    words.join("-").replace('_', "-").to_lowercase().nfc().collect()
}

impl CellLists {
    /// Returns the effect that the cell has now, which is the one that it was given first.
    pub fn add(&mut self, cell: &str, effect: Effect) -> Effect {
        *self.effects.entry(comparable(cell)).or_insert_with(|| {
            self.typed.push((cell.to_owned(), effect));
            effect
        })
    }

    pub fn effect(&self, cell: &str) -> Option<Effect> {
        self.effects.get(&comparable(cell)).copied()
    }

    pub fn with(&self, wanted: Effect) -> impl Iterator<Item = &str> {
        self.typed.iter().filter(move |(_, effect)| *effect == wanted).map(|(cell, _)| &**cell)
    }
}

struct HoldingWords {
    parts: String,
    words: String,
    innocent: Vec<String>,
}

static WORDS: LazyLock<HoldingWords> = LazyLock::new(|| {
    let faults = &mut Faults::of("".as_ref());
    let document =
        yaml::parse(include_str!("../../../templates/presets/holding-words.yaml"), faults);
    let pairs = document.as_ref().map_or(&[][..], |node| node.pairs("", faults));
    let fields = Fields::new(pairs, &["parts", "words", "innocent"], "", faults);
    let mut read = |key| fields.many(key, faults, |text| Ok(folded(text)));
    HoldingWords {
        parts: read("parts").concat(),
        words: read("words").concat(),
        innocent: read("innocent"),
    }
});

/// Its words in lower case, without accents.
fn folded(text: &str) -> String {
    let letters: String = text.nfkd().filter(|c| !is_combining_mark(*c)).collect();
    let words = letters.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join(" ").to_lowercase()
}

/// Whether a column of this name may hold rows back. It only ever makes an import stricter.
pub fn name_suggests(heading: &str) -> bool {
    let name = WORDS.innocent.iter().fold(folded(heading), |name, it| name.replace(it, " "));
    // `Box no` counts boxes, and `No photo` does not.
    let name = name.trim_end_matches(" no");
    WORDS.parts.split(' ').any(|part| name.contains(part))
        || name.split(' ').any(|word| WORDS.words.split(' ').any(|known| known == word))
}

/// The same for a cell such as `closed` or `Staff only`.
pub fn cell_suggests(cell: &str) -> bool {
    const STATES: [&str; 9] = [
        "closed",
        "private",
        "restricted",
        "confidential",
        "embargoed",
        "draft",
        "staff-only",
        "do-not-publish",
        "not-for-publication",
    ];
    cell.len() < 40 && STATES.contains(&comparable(cell).as_str())
}

/// Whether a cell that could have had a day or a tick says that there is none.
pub fn says_no(cell: &str) -> bool {
    let no = ["0", "0.0", "no", "n", "false", "f", "none", "non", "nein", "nao", "não", "ne"];
    no.contains(&cell.to_lowercase().as_str())
}

/// Of several statuses, and of several embargoes, keeps the one that holds back most.
pub fn keep_strictest(values: &mut Vec<Value>) {
    let strictness = |it: &Value| (held_until(it), it.text.eq_ignore_ascii_case("withdrawn"));
    values.sort_by_key(|value| value.key);
    values.dedup_by(|next, kept| {
        let is_rival = next.key == kept.key && matches!(kept.key, Key::Status | Key::Embargo);
        if is_rival && strictness(next) > strictness(kept) {
            std::mem::swap(next, kept);
        }
        is_rival
    });
}
