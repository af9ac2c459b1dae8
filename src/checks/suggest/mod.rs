//! Suggests what a value that breaks a rule was meant to be. A value that is only partly understood
//! gets no suggestion.

mod dates;
mod rights;
mod text;

use std::collections::HashMap;
use std::sync::LazyLock;

use isolang::Language;

pub use dates::{date, plain_date};
pub use rights::{access, address_of_name, rejoined, rights, statement_within};
pub use text::{encoding, has_markup, list, parts_of_list, ungarbled, without_markup};

use crate::base::diagnostic::{closest, did_you_mean};
use crate::model::terms::kinds::{Class, DCMI, Kind};
use crate::model::terms::{is_media_type, languages};

pub struct Suggestion {
    /// What to tell the user, as a short sentence.
    pub advice: String,
    /// What `--fix` writes in place of the value. It is present only if the meaning is sure to stay
    /// the same.
    pub replacement: Option<Vec<String>>,
}

impl Suggestion {
    /// A suggestion that a person must judge, so `--fix` does not apply it.
    pub fn hint(advice: String) -> Self {
        Self { advice, replacement: None }
    }

    pub fn write(value: &str) -> Self {
        Self::replace(format!("write {value}"), vec![value.to_owned()])
    }

    fn replace(advice: String, values: Vec<String>) -> Self {
        Self { advice, replacement: Some(values) }
    }

    fn automatic_if(mut self, is_sure: bool) -> Self {
        self.replacement.take_if(|_| !is_sure);
        self
    }
}

/// Maps each language's English name and its own name, in lower case, to the language.
static LANGUAGES: LazyLock<HashMap<String, Language>> = LazyLock::new(|| {
    let mut all: Vec<_> = isolang::languages().collect();
    // If two languages share a name, the better known one should win. That is the one with a
    // two-letter code, so those are inserted last.
    all.sort_by_key(|language| languages::names(*language).short_code.is_some());
    let own = all.iter().filter_map(|language| Some((languages::names(*language).own?, *language)));
    let english = all.iter().map(|language| (languages::names(*language).english, *language));
    let others =
        [("Greek", Language::Ell), ("Castilian", Language::Spa), ("Castellano", Language::Spa)];
    let names = own.chain(english).chain(others);
    names.map(|(name, language)| (name.to_lowercase(), language)).collect()
});

static MAJOR_LANGUAGES: LazyLock<Vec<&str>> = LazyLock::new(|| {
    let major =
        isolang::languages().filter(|language| languages::names(*language).short_code.is_some());
    major.map(|language| languages::names(language).english).collect()
});

/// The known word of which `typed` is a typing mistake. The test is strict, because a word that is
/// merely similar usually means something else. Only words with the same first letter are compared,
/// which keeps many thousands of look-ups quick.
fn misspelling_of<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let first = typed.bytes().next().filter(|_| typed.len() <= 40)?;
    let starts_alike =
        |word: &&str| word.bytes().next().is_some_and(|own| own.eq_ignore_ascii_case(&first));
    let word = closest(typed, known.into_iter().filter(starts_alike))?;
    let typos = strsim::damerau_levenshtein(&typed.to_lowercase(), &word.to_lowercase());
    let is_typo = match typed.len().min(word.len()) {
        ..=5 => typos <= 1 && (has_same_letters(typed, word) || typed.len() != word.len()),
        6..=9 => typos <= 1,
        _ => typos <= 2,
    };
    is_typo.then_some(word)
}

fn has_same_letters(a: &str, b: &str) -> bool {
    let sorted = |word: &str| {
        let mut letters = word.to_ascii_lowercase().into_bytes();
        letters.retain(u8::is_ascii_alphanumeric);
        letters.sort_unstable();
        letters
    };
    sorted(a) == sorted(b)
}

pub fn language_named(name: &str) -> Option<Language> {
    LANGUAGES.get(&name.to_lowercase()).copied()
}

pub fn language(text: &str) -> Option<Suggestion> {
    let parts = text.split([';', ',', '/']).map(str::trim).filter(|part| !part.is_empty());
    let known = |text: &str| languages::of_code(text).or_else(|| language_named(text));
    let Some(named) = parts.clone().map(known).collect::<Option<Vec<_>>>() else {
        let name = misspelling_of(text, MAJOR_LANGUAGES.iter().copied())?;
        let code = languages::names(language_named(name)?).code;
        return Some(Suggestion::hint(format!("{} It stands for {name}", did_you_mean(code))));
    };
    let codes: Vec<_> = named.iter().map(|one| languages::names(*one).code.to_owned()).collect();
    let advice = match named[..] {
        [] => return None,
        [one] => format!("write {} for {}", codes[0], languages::names(one).english),
        _ => format!("write [{}]", codes.join(", ")),
    };
    // Some replacements are unsafe. A tag such as `en-US` says more than a code does. Many ordinary
    // words are also the names of rare languages. "Greek" may mean Ancient Greek, and "NA" may mean
    // "not applicable".
    let says_the_same = |(part, language): (&str, &Language)| {
        languages::names(*language).short_code.is_some()
            && !part.contains(['-', '_'])
            && !["greek", "na"].contains(&&*part.to_lowercase())
    };
    Some(Suggestion::replace(advice, codes).automatic_if(parts.zip(&named).all(says_the_same)))
}

pub fn media_type(text: &str) -> Option<Suggestion> {
    let meant = media_type_meant(text).filter(|_| !text.contains([' ', ';']))?;
    let lower = text.to_ascii_lowercase();
    let (top, sub) = lower.split_once('/').unwrap_or(("", lower.trim_start_matches('.')));
    // An MP4 file may hold only sound, so `video/mp4` is not certain.
    let is_its_extension = sub != "mp4" && mime_guess::from_ext(sub).first_raw() == Some(&meant);
    let is_sure = meant == lower || is_its_extension && (meant.starts_with(top) || sub == "pdf");
    Some(Suggestion::write(&meant).automatic_if(is_sure))
}

/// The media type that the text was meant to be. Returns `None` if it is correct already, or if it
/// is words such as "glass plate" that are not meant as a media type.
pub fn media_type_meant(text: &str) -> Option<String> {
    let first = text.split([' ', ';']).next()?;
    let lower = first.to_ascii_lowercase();
    let (top, sub) = lower.split_once('/').unwrap_or(("", lower.trim_start_matches('.')));
    // Many ordinary words are also some program's file ending, so only these endings count.
    const USUAL: [&str; 12] =
        ["pdf", "jpg", "jpeg", "png", "gif", "tif", "tiff", "mp3", "mp4", "wav", "txt", "html"];
    const REGISTERED: [&str; 3] = ["application/mp4", "audio/mp4", "video/jpeg"];
    let by_extension = || mime_guess::from_ext(sub).first_raw().filter(|_| USUAL.contains(&sub));
    let meant = if !is_media_type(first) {
        by_extension().filter(|_| first == text)?
    } else if mime_guess::get_extensions(top, sub).is_some() || REGISTERED.contains(&&*lower) {
        &lower
    } else {
        // `mime_guess` knows only the types that have a file ending, so one that it lacks may still
        // be right.
        let common = ["application/pdf", "image/jpeg", "image/tiff", "image/png", "audio/mpeg"];
        let is_typo = |known: &&str| {
            strsim::damerau_levenshtein(known, &lower) == 1
                && (lower.len() < known.len() || has_same_letters(known, &lower))
        };
        by_extension().or_else(|| common.into_iter().find(is_typo)).unwrap_or(&lower)
    };
    let has_parameters = text[first.len()..].starts_with(';') && text.contains('=');
    (meant != text && !(meant == first && has_parameters)).then(|| meant.to_owned())
}

pub fn kind(text: &str) -> Option<Suggestion> {
    let word = misspelling_of(text, Kind::words()).filter(|_| Kind::named(text).is_none())?;
    Some(Suggestion::hint(did_you_mean(word)))
}

pub fn dcmi_type(text: &str) -> Option<Suggestion> {
    if let Some(name) = misspelling_of(text, DCMI) {
        return Some(Suggestion::hint(did_you_mean(name)));
    }
    let kind = Kind::named(text).or_else(|| Kind::named(misspelling_of(text, Kind::words())?))?;
    let name = match kind.class {
        Class::Text | Class::Score => "Text",
        Class::Image | Class::Map => "Image",
        Class::Sound => "Sound",
        Class::Video => "MovingImage",
        Class::Object => "PhysicalObject",
        Class::Dataset => "Dataset",
        Class::Model | Class::Software => "InteractiveResource",
        Class::Other => return None,
    };
    let is_sure = Kind::named(text).is_some() && name != "InteractiveResource";
    Some(
        Suggestion::replace(format!("add {name}"), vec![text.to_owned(), name.to_owned()])
            .automatic_if(is_sure),
    )
}
