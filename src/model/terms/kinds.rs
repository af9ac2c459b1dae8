//! What kind of thing an item is: the words for `type`, and what each format calls them.

use std::collections::HashMap;
use std::sync::LazyLock;

use super::{after, eu_repo, without_scheme};
use crate::model::{Item, Key};

/// The broad classes: DCMI's types, and the few that MODS and EDM tell apart besides.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    Text,
    Image,
    Map,
    Score,
    Sound,
    Video,
    Model,
    Object,
    Dataset,
    Software,
    Other,
}

impl Class {
    /// Whether this says more exactly what the `broad` class says: a map is an image.
    fn narrows(self, broad: Self) -> bool {
        match broad {
            Self::Image => matches!(self, Self::Video | Self::Map | Self::Score | Self::Model),
            Self::Text => matches!(self, Self::Map | Self::Score),
            Self::Sound => self == Self::Video,
            _ => false,
        }
    }
}

#[derive(Debug)]
pub struct Kind {
    /// Its label and code in COAR's vocabulary of resource types.
    pub label: &'static str,
    pub code: &'static str,
    pub class: Class,
    /// Its name below `info:eu-repo/semantics/`.
    pub eu_repo: &'static str,
    /// The words that name it, with commas between them.
    words: &'static str,
}

const fn kind(code: &'static str, class: Class, words: &'static str) -> Kind {
    // COAR's label is the first of the words.
    let mut end = 0;
    while end < words.len() && words.as_bytes()[end] != b',' {
        end += 1;
    }
    Kind { label: words.split_at(end).0, code, class, eu_repo: "other", words }
}

const fn writing(code: &'static str, eu_repo: &'static str, words: &'static str) -> Kind {
    Kind { eu_repo, ..kind(code, Class::Text, words) }
}

/// The DCMI Type Vocabulary, which DPLA asks for.
pub const DCMI: [&str; 12] = [
    "Collection",
    "Dataset",
    "Event",
    "Image",
    "InteractiveResource",
    "MovingImage",
    "PhysicalObject",
    "Service",
    "Software",
    "Sound",
    "StillImage",
    "Text",
];

const OTHER: &str = "c_1843";
const IMAGE: &str = "c_c513";

/// Kinds that name only a medium, such as text or image.
static BROAD: [Kind; 10] = [
    kind("c_18cf", Class::Text, "text"),
    kind(IMAGE, Class::Image, "image"),
    kind("c_ecc8", Class::Image, "still image"),
    kind("c_8a7e", Class::Video, "moving image"),
    kind("c_18cc", Class::Sound, "sound,audio,sound recording"),
    kind("c_ddb1", Class::Dataset, "dataset"),
    kind("c_5ce6", Class::Software, "software"),
    kind("c_e9a0", Class::Software, "interactive resource"),
    Kind { label: "other", ..kind(OTHER, Class::Model, "3D,3D model") },
    Kind { label: "other", ..kind(OTHER, Class::Object, "physical object") },
];

/// Kinds that name a genre, such as map or thesis.
static NARROW: &[Kind] = &[
    kind(OTHER, Class::Other, "other,collection,event,service"),
    Kind { label: "still image", ..kind("c_ecc8", Class::Image, PICTURES) },
    Kind { label: "text", ..kind("c_18cf", Class::Text, PAPERS) },
    kind("c_12cd", Class::Map, "map"),
    kind("c_12cc", Class::Map, "cartographic material"),
    kind("c_12ce", Class::Video, "video,film"),
    kind("c_18cw", Class::Score, "musical notation,score,sheet music"),
    kind("c_18cd", Class::Other, "musical composition"),
    kind("c_7ad9", Class::Software, "website"),
    kind("c_393c", Class::Other, "workflow"),
    writing("c_0857", "other", "letter,correspondence"),
    writing("c_46ec", "other", "thesis,dissertation"),
    writing("c_7a1f", "bachelorThesis", "bachelor thesis,bachelor's thesis"),
    writing("c_bdcc", "masterThesis", "master thesis,master's thesis"),
    writing("c_db06", "doctoralThesis", "doctoral thesis,PhD thesis,doctoral dissertation"),
    writing("c_6501", "article", "journal article,article"),
    writing("c_2df8fbb1", "article", "research article"),
    writing("c_dcae04bc", "article", "review article"),
    writing("c_beb9", "article", "data paper"),
    writing("c_2f33", "book", "book,monograph"),
    writing("c_3248", "bookPart", "book part,book chapter,chapter"),
    writing("c_efa0", "review", "review"),
    writing("c_ba08", "review", "book review"),
    writing("c_c94f", "conferenceObject", "conference object"),
    writing("c_5794", "conferenceObject", "conference paper"),
    writing("c_6670", "conferenceObject", "conference poster"),
    writing("c_f744", "conferenceObject", "conference proceedings"),
    writing("c_18cp", "conferenceObject", "conference paper not in proceedings"),
    writing("c_18co", "conferenceObject", "conference poster not in proceedings"),
    writing("c_8544", "lecture", "lecture,inaugural address"),
    writing("c_8042", "workingPaper", "working paper"),
    writing("c_816b", "preprint", "preprint"),
    writing("c_93fc", "report", "report"),
    writing("c_18gh", "report", "technical report"),
    writing("c_18ws", "report", "research report"),
    writing("c_18ww", "report", "internal report"),
    writing("c_186u", "report", "policy report"),
    writing("c_18hj", "report", "report to funding agency"),
    writing("c_18op", "report", "project deliverable"),
    writing("c_18wz", "report", "memorandum"),
    writing("c_18wq", "report", "other type of report"),
    writing("c_ba1f", "report", "report part"),
    writing("c_1162", "annotation", "annotation"),
    writing("c_3e5a", CONTRIBUTION, "contribution to journal,contribution to periodical"),
    writing("c_b239", CONTRIBUTION, "editorial"),
    writing("c_545b", CONTRIBUTION, "letter to the editor"),
    writing("c_15cd", "patent", "patent"),
    writing("c_2659", "other", "periodical,newspaper,newsletter,magazine"),
    writing("c_0640", "other", "journal"),
    writing("c_86bc", "other", "bibliography"),
    writing("c_baaf", "other", "research proposal"),
    writing("c_71bd", "other", "technical documentation"),
];

const CONTRIBUTION: &str = "contributionToPeriodical";
const PICTURES: &str = "photograph,photo,postcard,poster,drawing,painting";
const PAPERS: &str = "manuscript,diary,minutes,pamphlet,transcript";

static BY_WORD: LazyLock<HashMap<String, &Kind>> = LazyLock::new(|| {
    let mut words = HashMap::new();
    for kind in NARROW.iter().chain(&BROAD) {
        for word in kind.words.split(',').chain([kind.code]) {
            words.entry(letters(word)).or_insert(kind);
        }
    }
    words
});

fn letters(word: &str) -> String {
    word.chars().filter(|c| c.is_alphanumeric()).map(|c| c.to_ascii_lowercase()).collect()
}

impl Kind {
    /// From a word, or from its address in the vocabulary of DCMI, COAR or OpenAIRE.
    pub fn named(text: &str) -> Option<&'static Self> {
        let homes = ["purl.org/dc/dcmitype/", "purl.org/coar/resource_type/", eu_repo::SEMANTICS];
        let word = homes.iter().find_map(|home| after(without_scheme(text), home)).unwrap_or(text);
        BY_WORD.get(&letters(word)).copied()
    }

    /// The most specific of the item's types: a thesis, rather than a text.
    pub fn of(item: &Item) -> Option<&'static Self> {
        // An image may be still or moving, so it says the least.
        Self::all(item).min_by_key(|kind| (kind.code == OTHER, kind.is_broad(), kind.code == IMAGE))
    }

    /// The classes of the item's types, the best first. A broad type that the item names comes
    /// first, so a lecture that is also called a sound is a sound. But it comes last if another
    /// type narrows it, so an image that is also called a map is a map.
    pub fn classes(item: &Item) -> impl Iterator<Item = Class> {
        let kinds: Vec<_> = Self::all(item).collect();
        let rank = |kind: &Self| match kind.is_broad() {
            true if kinds.iter().any(|other| other.class.narrows(kind.class)) => 2,
            true => 0,
            false => 1,
        };
        let mut ranked: Vec<_> = kinds.iter().map(|kind| (rank(kind), kind.class)).collect();
        ranked.sort_by_key(|(rank, _)| *rank);
        ranked.into_iter().map(|(_, class)| class)
    }

    /// Every word that names a kind.
    pub fn words() -> impl Iterator<Item = &'static str> {
        BROAD.iter().chain(NARROW).flat_map(|kind| kind.words.split(','))
    }

    fn all(item: &Item) -> impl Iterator<Item = &'static Self> {
        item.all(Key::Type).filter_map(|value| Self::named(&value.text))
    }

    fn is_broad(&self) -> bool {
        BROAD.iter().any(|broad| std::ptr::eq(broad, self))
    }
}
