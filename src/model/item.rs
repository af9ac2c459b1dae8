//! An item, with the values of its file and of the defaults above it.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::oai::{Identifier, Prefix, SetSpec};
use super::terms::is_media_type;
use super::terms::kinds::DCMI;
use super::terms::links::Scheme;
use super::{Detail, Key, details};
use crate::base::diagnostic::Position;
use crate::base::xml::XmlText;

#[derive(Clone, Debug)]
pub struct Value {
    pub key: Key,
    /// Never empty.
    pub text: XmlText,
    pub at: Position,
    pub extras: Extras,
}

/// A value's details, and the defaults file that it came from. Few values have either, and values
/// take most of an archive's memory, so these are kept behind one pointer.
#[derive(Clone, Debug, Default)]
pub struct Extras(Option<Arc<ExtraParts>>);

#[derive(Debug)]
struct ExtraParts {
    details: Box<[(Detail, XmlText)]>,
    defaults: Option<PathBuf>,
}

impl Extras {
    fn of(details: Box<[(Detail, XmlText)]>, defaults: Option<&Path>) -> Self {
        let (has_any, defaults) =
            (!details.is_empty() || defaults.is_some(), defaults.map(Path::to_owned));
        Self(has_any.then(|| Arc::new(ExtraParts { details, defaults })))
    }
}

impl Value {
    /// A value that stands in no file yet.
    pub fn new(key: Key, text: XmlText) -> Self {
        Self { key, text, at: Position::START, extras: Extras::default() }
    }

    /// In the order of [`Key::details`].
    pub fn details(&self) -> &[(Detail, XmlText)] {
        self.extras.0.as_ref().map_or(&[], |extras| &extras.details)
    }

    pub fn details_but_lang(&self) -> impl Iterator<Item = &(Detail, XmlText)> {
        self.details().iter().filter(|(detail, _)| *detail != Detail::Lang)
    }

    pub fn set_details(&mut self, details: impl IntoIterator<Item = (Detail, XmlText)>) {
        self.extras = Extras::of(details.into_iter().collect(), self.defaults());
    }

    pub fn with_details(mut self, details: impl IntoIterator<Item = (Detail, XmlText)>) -> Self {
        self.set_details(details);
        self
    }

    /// The `_defaults.yaml` that gave the value, unless the item's own file did.
    pub fn defaults(&self) -> Option<&Path> {
        self.extras.0.as_ref()?.defaults.as_deref()
    }

    pub fn set_defaults(&mut self, path: &Path) {
        self.extras = Extras::of(self.details().into(), Some(path));
    }

    pub fn detail(&self, wanted: Detail) -> Option<&str> {
        self.details().iter().find(|(detail, _)| *detail == wanted).map(|(_, text)| text.as_str())
    }

    /// The language tag, or nothing.
    pub fn lang(&self) -> &str {
        self.detail(Detail::Lang).unwrap_or_default()
    }

    /// Whether the value is text in some language. Names, dates, codes and addresses are not.
    fn is_in_words(&self) -> bool {
        let text = self.text.as_str();
        let has_words = match self.key {
            Key::Type => !DCMI.iter().any(|term| term.eq_ignore_ascii_case(text)),
            Key::Format => !is_media_type(text),
            Key::Title | Key::Alternative | Key::Subject | Key::Note | Key::Rights => true,
            Key::Description | Key::Abstract | Key::TableOfContents | Key::Provenance => true,
            Key::Coverage | Key::Spatial | Key::Temporal | Key::Medium | Key::Extent => true,
            Key::Source | Key::Relation | Key::IsPartOf | Key::HasPart => true,
            Key::References | Key::IsReferencedBy => true,
            _ => false,
        };
        has_words && text.contains(char::is_alphabetic) && Scheme::of(text).is_none()
    }
}

/// Values are equal when they say the same, wherever they stand.
impl PartialEq for Value {
    fn eq(&self, other: &Self) -> bool {
        (self.key, &self.text, self.details()) == (other.key, &other.text, other.details())
    }
}

impl Eq for Value {}

#[derive(Clone, Debug)]
pub struct Item {
    pub path: PathBuf,
    pub identifier: Identifier,
    /// In the order of [`Key`], and within a key as typed. `private` is never among them.
    pub values: Vec<Value>,
    /// The collections that it names, and those whose rules it matches. They are sorted, and leave
    /// out any collection that is a parent of another.
    pub sets: Vec<SetSpec>,
    /// The item's page: its `url`, or else its page in the catalogue.
    pub link: Option<String>,
    /// Its records in the archive's own formats.
    pub own_records: Vec<(Prefix, String)>,
}

impl Item {
    pub fn all(&self, key: Key) -> impl Iterator<Item = &Value> + Clone {
        self.values.iter().filter(move |value| value.key == key)
    }

    pub fn first(&self, key: Key) -> Option<&Value> {
        self.all(key).next()
    }

    /// The values of a Dublin Core element, then those of the terms that fall back to it.
    pub fn under(&self, element: Key) -> impl Iterator<Item = &Value> + Clone {
        self.values.iter().filter(move |value| value.key.element() == Some(element))
    }

    /// Gives `language` to each value that is in words and has no language of its own.
    pub fn with_default_language(mut self, language: Option<&XmlText>) -> Self {
        let Some(language) = language else { return self };
        let lang = || [(Detail::Lang, language.clone())];
        // Most values have no other extras, so they can all share this one.
        let only_lang = Extras::of(lang().into(), None);
        for value in self.values.iter_mut().filter(|it| it.lang().is_empty() && it.is_in_words()) {
            match value.extras.0 {
                None => value.extras = only_lang.clone(),
                Some(_) => value.set_details([&lang(), value.details()].concat()),
            }
        }
        self
    }

    pub fn is_featured(&self) -> bool {
        self.first(Key::Featured)
            .is_some_and(|value| details::featured(&value.text).unwrap_or(false))
    }

    /// The file in which one of the item's values stands.
    pub fn path_of<'a>(&'a self, value: &'a Value) -> &'a Path {
        value.defaults().unwrap_or(&self.path)
    }
}
