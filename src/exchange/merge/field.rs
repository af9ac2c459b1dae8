//! The unit that the merge compares, and that a column can stand for: a key in one language.

use std::fmt;
use std::str::FromStr;

use unicode_normalization::{UnicodeNormalization, is_nfc};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::base::diagnostic::{Refusal, suggest};
use crate::base::xml::XmlText;
use crate::model::{Detail, Key, Value, details};

/// Tells whether a field still has the values that it had.
pub type Checksum = u32;
/// That of a field without values.
pub const EMPTY: Checksum = 0;

/// Written `title` or `title[es]`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Field {
    pub key: Key,
    pub lang: Option<XmlText>,
}

impl Field {
    pub fn plain(key: Key) -> Self {
        Self { key, lang: None }
    }

    /// The language is left out where the key has none.
    pub fn new(key: Key, lang: &str) -> Result<Self, Refusal> {
        if lang.is_empty() || !key.details().contains(&Detail::Lang) {
            return Ok(Self::plain(key));
        }
        let tag = details::language_tag(lang)?.to_lowercase();
        let parts = tag.split('-').enumerate().map(|(index, part)| match (index, part.len()) {
            (1.., 2) => part.to_uppercase(),
            (1.., 4) => part[..1].to_uppercase() + &part[1..],
            _ => part.to_owned(),
        });
        Ok(Self { key, lang: Some(XmlText::new(parts.collect::<Vec<_>>().join("-"))?) })
    }

    pub fn of(value: &Value) -> Self {
        Self::new(value.key, value.lang()).unwrap_or_else(|_| Self::plain(value.key))
    }

    /// The fields that describe an item with these values, in order. Its `id` is none.
    pub fn all_of(values: &[Value]) -> Vec<Self> {
        let values = values.iter().filter(|value| value.key != Key::Id);
        let mut fields: Vec<_> = values.map(Self::of).collect();
        fields.sort();
        fields.dedup();
        fields
    }

    pub fn holds(&self, value: &Value) -> bool {
        value.key == self.key
            && value.lang().eq_ignore_ascii_case(self.lang.as_deref().unwrap_or(""))
    }

    /// The checksum of those of `values` that are the field's. They are kept in users' files, so
    /// the way it is made must never change.
    pub fn checksum(&self, values: &[Value]) -> Checksum {
        let own = values.iter().filter(|value| self.holds(value));
        let hash = own.fold(None, |hash, value| {
            let details = value.details_but_lang();
            let details = details.flat_map(|(detail, text)| [detail.name(), text]);
            let parts = [value.text.as_str()].into_iter().chain(details);
            Some(parts.fold(hash.unwrap_or(0), |seed, part| {
                xxh3_64_with_seed(composed(part).as_bytes(), seed)
            }))
        });
        hash.map_or(EMPTY, |hash| (hash as Checksum).max(1))
    }
}

/// The text with each accent joined to its letter. macOS keeps them apart.
pub fn composed(text: &str) -> std::borrow::Cow<'_, str> {
    if text.is_ascii() || is_nfc(text) { text.into() } else { text.nfc().collect() }
}

/// `title[es]` as `title` and `es`.
pub fn split_language(name: &str) -> (&str, &str) {
    let parts = name.strip_suffix(']').and_then(|name| name.rsplit_once('['));
    parts.map_or((name, ""), |(name, lang)| (name.trim(), lang.trim()))
}

impl FromStr for Field {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        let (name, lang) = split_language(text);
        let remedy = match Key::from_name(name) {
            Some(Key::Id) => "write `ignore` here, and the column's name after `id_column:`".into(),
            Some(Key::Private) => "write `ignore`: items are often in a public repository".into(),
            Some(key) => return Self::new(key, lang),
            None => {
                let known = Key::ALL.iter().map(|key| key.name()).chain(["ignore"]);
                suggest(name, known, "write a key of an item, such as description, or `ignore`")
            }
        };
        Err(Refusal::new(format!("a column cannot be mapped to `{text}`"), remedy))
    }
}

impl fmt::Display for Field {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.key.name())?;
        self.lang.as_ref().map_or(Ok(()), |lang| write!(f, "[{lang}]"))
    }
}
