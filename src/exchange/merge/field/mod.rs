//! A field is what a column is mapped to, and what the merge compares: a key in one language, or
//! under one label.

mod label;

use std::fmt;
use std::str::FromStr;

use unicode_normalization::{UnicodeNormalization, is_nfc};
use xxhash_rust::xxh3::xxh3_64_with_seed;

pub use self::label::{Label, NO_LABEL};
use crate::base::diagnostic::{Refusal, suggest};
use crate::base::xml::XmlText;
use crate::model::{Detail, Key, Value, details};

/// Tells whether a field still has the values that it had.
pub type Checksum = u32;
/// The checksum of a field that has no values.
pub const EMPTY: Checksum = 0;

/// It is written as `title`, `title[es]` or `private:donor_phone`. The history stores these names,
/// so they must have no white space and no `=`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Field {
    pub key: Key,
    pub lang: Option<XmlText>,
    /// Only values with this label belong to the field. Every staff-only field has a label. A field
    /// of notes has one only in an export.
    pub label: Option<Label>,
}

impl Field {
    pub fn plain(key: Key) -> Self {
        Self { key, lang: None, label: None }
    }

    /// `lang` is ignored if the key takes no language.
    pub fn new(key: Key, lang: &str) -> Result<Self, Refusal> {
        if lang.is_empty() || !key.details().contains(&Detail::Lang) {
            return Ok(Self::plain(key));
        }
        let tag = details::language_tag(lang)?.to_lowercase();
        // A language tag is written like `zh-Hant-TW`: a region in capitals, and a script with one.
        let parts = tag.split('-').enumerate().map(|(index, part)| match (index, part.len()) {
            (1.., 2) => part.to_uppercase(),
            (1.., 4) => part[..1].to_uppercase() + &part[1..],
            _ => part.to_owned(),
        });
        Ok(Self {
            lang: Some(XmlText::new(parts.collect::<Vec<_>>().join("-"))?),
            ..Self::plain(key)
        })
    }

    pub fn of(value: &Value) -> Self {
        let field = Self::new(value.key, value.lang()).unwrap_or_else(|_| Self::plain(value.key));
        if value.key == Key::Private { field.under(Label::text_of(value)) } else { field }
    }

    /// The part of the field that has this label.
    pub fn under(self, label: &str) -> Self {
        Self { label: Label::new(label), ..self }
    }

    /// What an export calls the field's column, such as `title[es]` or `note: Size`.
    pub fn heading(&self) -> String {
        let name = Self { label: None, ..self.clone() };
        // A workbook's reader may take `_x0041_` for the escape of a letter.
        let label = self.label.as_ref().map(|label| label.spelled.replace("_x0", " x0"));
        label.map_or_else(|| name.to_string(), |label| format!("{name}: {label}"))
    }

    /// The field that a heading or a name stands for, if that has a label: `note[es]: Size`.
    pub fn labelled(text: &str) -> Option<Self> {
        let (name, label) = text.split_once(':')?;
        let (name, lang) = split_language(name);
        let key = Key::from_name(name).filter(|key| matches!(key, Key::Note | Key::Private))?;
        Some(Self::new(key, lang).ok()?.under(label))
    }

    /// Whether all values of the field have the same such detail, so that a cell need not state it.
    pub fn implies(&self, detail: Detail) -> bool {
        detail == Detail::Lang || detail == Detail::Label && self.label.is_some()
    }

    /// The fields that these values belong to, sorted. The `id` is not a field.
    pub fn all_of(values: &[Value]) -> Vec<Self> {
        let values = values.iter().filter(|value| value.key != Key::Id);
        let mut fields: Vec<_> = values.map(Self::of).collect();
        fields.sort();
        fields.dedup();
        fields
    }

    pub fn matches(&self, value: &Value) -> bool {
        value.key == self.key
            && value.lang().eq_ignore_ascii_case(self.lang.as_deref().unwrap_or(""))
            && self.label.as_ref().is_none_or(|label| label.fits(value))
    }

    /// The checksum of those `values` that belong to the field. Users' histories and exports store
    /// these checksums, so the way they are made must never change.
    pub fn checksum(&self, values: &[Value]) -> Checksum {
        let own = values.iter().filter(|value| self.matches(value));
        let hash = own.fold(None, |hash, value| {
            let details = value.details().iter().filter(|(detail, _)| !self.implies(*detail));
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

/// Splits `title[es]` into `title` and `es`.
pub fn split_language(name: &str) -> (&str, &str) {
    let parts = name.strip_suffix(']').and_then(|name| name.rsplit_once('['));
    parts.map_or((name, ""), |(name, lang)| (name.trim(), lang.trim()))
}

impl FromStr for Field {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        if let Some(field) = Self::labelled(text) {
            return Ok(field);
        }
        let (name, lang) = split_language(text);
        let remedy = match Key::from_name(name) {
            Some(Key::Id) => "write `ignore` here, and the column's name after `id_column:`".into(),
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
        self.lang.as_ref().map_or(Ok(()), |lang| write!(f, "[{lang}]"))?;
        self.label.as_ref().map_or(Ok(()), |label| write!(f, ":{}", label.folded))
    }
}
