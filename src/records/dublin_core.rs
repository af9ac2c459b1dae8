//! What the formats based on Dublin Core share: writing its elements, and choosing the nearest
//! element for the keys that it lacks.

use std::borrow::Cow;

use super::files;
use crate::base::xml::Xml;
use crate::media::DigitalObject;
use crate::model::details::Coordinates;
use crate::model::terms::articles;
use crate::model::{Detail, Item, Key, Settings, Value, Vocabulary};

/// A value that the record has under this key although the item does not, such as its page's
/// address.
pub struct Added<'a> {
    /// It is written before the item's own values of this key and of all later keys.
    pub before: Key,
    pub key: Key,
    pub lang: &'a str,
    pub text: Cow<'a, str>,
}

impl<'a> Added<'a> {
    pub fn first(key: Key, text: impl Into<Cow<'a, str>>) -> Self {
        Self { before: key, key, lang: "", text: text.into() }
    }

    /// After the item's own values of the same element.
    pub fn last(key: Key, text: impl Into<Cow<'a, str>>) -> Self {
        let mut later = Key::ALL.iter().filter(|other| **other > key);
        let before = later.find(|other| other.element() != key.element());
        Self { before: *before.unwrap_or(&key), ..Self::first(key, text) }
    }
}

/// The item's values whose keys Dublin Core lacks, each under the nearest key that it has. An
/// article's citation goes under the key `citation`.
pub fn stand_ins<'a>(item: &'a Item, citation: Key) -> Vec<Added<'a>> {
    let stand_in = |value: &'a Value| {
        let Value { key, text, .. } = value;
        let added = match key {
            Key::Note => Added::last(Key::Description, labelled(value)),
            Key::Degree => Added::last(Key::Description, text.as_str()),
            Key::Advisor => Added::last(Key::Contributor, text.as_str()),
            Key::Journal => Added::last(Key::IsPartOf, text.as_str()),
            Key::Issn => Added::last(Key::IsPartOf, format!("urn:issn:{}", articles::issn(text))),
            _ => return None,
        };
        Some(Added { lang: value.lang(), ..added })
    };
    let mut added: Vec<_> = item.values.iter().filter_map(stand_in).collect();
    added.extend(articles::citation(item).map(|text| Added::last(citation, text)));
    added
}

/// A note, after its label.
pub fn labelled(note: &Value) -> Cow<'_, str> {
    match note.detail(Detail::Label) {
        Some(label) => format!("{}: {}", label.trim_end_matches(':'), note.text).into(),
        None => note.text.as_str().into(),
    }
}

pub fn coordinates(item: &Item) -> impl Iterator<Item = Coordinates> {
    item.all(Key::Coordinates).filter_map(|value| value.text.parse().ok())
}

pub fn decimal_degrees(Coordinates { latitude, longitude }: Coordinates) -> String {
    format!("{latitude}, {longitude}")
}

/// All that simple and qualified Dublin Core add to an item's values.
pub fn additions<'a>(
    item: &'a DigitalObject,
    settings: &Settings,
    citation: Key,
) -> Vec<Added<'a>> {
    // Aggregators take the first identifier for the item's page.
    let link = item.link.as_deref().map(|link| Added::first(Key::Identifier, link));
    let thumbnail = settings.thumbnail_element.zip(item.thumbnail.as_ref());
    let thumbnail = thumbnail.map(|(key, image)| match key {
        Key::Identifier if link.is_some() => Added::first(key, &image.url),
        _ => Added::last(key, &image.url),
    });
    let mut added = stand_ins(item, citation);
    added.extend(link.into_iter().chain(thumbnail));
    added.extend(coordinates(item).map(|point| Added::last(Key::Spatial, decimal_degrees(point))));
    added.extend(
        files::media_types_to_add(item).into_iter().map(|media| Added::last(Key::Format, media)),
    );
    added
}

/// Calls `write` with the key, language and text of every value, the item's own and the added ones,
/// in the order of the record.
pub fn each_value(item: &Item, mut added: Vec<Added>, mut write: impl FnMut(Key, &str, &str)) {
    added.sort_by_key(|added| (added.before, added.key));
    let mut added = added.into_iter().peekable();
    let repeats_link = |value: &Value| {
        value.key.element() == Some(Key::Identifier) && item.link.as_deref() == Some(&value.text)
    };
    for value in item.values.iter().filter(|value| !repeats_link(value)) {
        while let Some(next) = added.next_if(|next| next.before <= value.key) {
            write(next.key, next.lang, &next.text);
        }
        if value.key.vocabulary() != Vocabulary::Own {
            write(value.key, value.lang(), &value.text);
        }
    }
    added.for_each(|rest| write(rest.key, rest.lang, &rest.text));
}

pub fn namespace_prefix(key: Key) -> &'static str {
    if key.vocabulary() == Vocabulary::Element { "dc:" } else { "dcterms:" }
}

/// Writes the element or term that is named like `key`.
pub fn write_element(xml: &mut Xml, key: Key, lang: &str, text: &str) {
    let prefix = namespace_prefix(key);
    xml.raw("<").raw(prefix).raw(key.name());
    if !lang.is_empty() {
        xml.attribute("xml:lang", lang);
    }
    xml.raw(">").text(text).raw("</").raw(prefix).raw(key.name()).raw(">");
}
