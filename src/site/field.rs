//! An item's fields, as its page shows them.

use std::borrow::Cow;

use minijinja::context;

use super::text::split_at_links;
use super::{Pages, browse, card, labels, links};
use crate::media::DigitalObject;
use crate::model::terms::links::ORCID;
use crate::model::{Detail, Key, Value, addresses};

/// Where on the page a field stands.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Section {
    Descriptions,
    Fields,
    Rights,
}

/// The values that stand under one label.
pub struct Field<'a> {
    pub key: Key,
    pub section: Section,
    pub label: &'a str,
    pub values: &'a [Value],
}

/// All that is shown apart from the title and the files. `labels` are in the order of [`Key::ALL`].
pub fn all<'a>(item: &'a DigitalObject, labels: &'a [&str]) -> impl Iterator<Item = Field<'a>> {
    let title = card::title(item).map(|title| title.key);
    let is_alike =
        |a: &Value, b: &Value| a.key == b.key && a.detail(Detail::Label) == b.detail(Detail::Label);
    item.values.chunk_by(is_alike).filter_map(move |values| {
        let key = values[0].key;
        let label = values[0].detail(Detail::Label).unwrap_or(labels[key as usize]);
        let values = if title == Some(key) { &values[1..] } else { values };
        let section = match (key, key.element()) {
            (Key::Url | Key::File | Key::Thumbnail, _) => return None,
            _ if values.is_empty() || !key.is_content() => return None,
            (_, Some(Key::Description)) => Section::Descriptions,
            (Key::RightsHolder, _) | (_, Some(Key::Rights)) => Section::Rights,
            _ => Section::Fields,
        };
        Some(Field { key, section, label, values })
    })
}

impl Field<'_> {
    /// For `item-fields.html`.
    pub fn to_value(&self, pages: &Pages) -> minijinja::Value {
        let values: minijinja::Value = self.values.iter().map(|it| value(it, pages)).collect();
        context! { key => self.key.name(), label => self.label, values }
    }
}

fn value(value: &Value, pages: &Pages) -> minijinja::Value {
    let (text, href, lang) = related_item(value, pages).unwrap_or_else(|| {
        let (text, href) = text_and_link(value, pages);
        (text, href, value.lang())
    });
    let piece = |(text, is_link): (&str, bool)| context! { text, href => is_link.then_some(text) };
    let pieces = split_at_links(&text).filter(|_| href.is_none());
    let details = Vec::from_iter(value.details().iter().filter_map(|(it, text)| detail(*it, text)));
    context! {
        lang,
        href,
        text => &*text,
        pieces => pieces.map(|pieces| Vec::from_iter(pieces.into_iter().map(piece))),
        details => (!details.is_empty()).then_some(details),
    }
}

/// The title, the link and the title's language, if the value is a relation that names an item.
/// The collection has only public items, so any other id stays as it was typed.
fn related_item<'a>(
    value: &'a Value,
    pages: &Pages<'a>,
) -> Option<(Cow<'a, str>, Option<String>, &'a str)> {
    value.key.element().filter(|element| *element == Key::Relation)?;
    let item = pages.publication.collection.item_named(&value.text)?;
    let title = card::title(item).unwrap_or(value);
    let href = [links::UP, &addresses::item_page(pages.settings, &item.identifier)].concat();
    Some((title.text.as_str().into(), Some(href), title.lang()))
}

/// Codes become names, and what can be followed becomes a link.
fn text_and_link<'a>(value: &'a Value, pages: &Pages) -> (Cow<'a, str>, Option<String>) {
    let (typed, words) = (value.text.as_str(), pages.words);
    let name_or_typed = |name: Option<String>| name.map_or(Cow::Borrowed(typed), Cow::Owned);
    if let Some(index) = browse::Index::of(value) {
        let mut href = links::UP.to_owned();
        index.push_address(&mut href, &index.entry(typed, words));
        return (name_or_typed(index.label(typed, words)), Some(href));
    }
    let (name, href) = match value.key.element().unwrap_or(value.key) {
        Key::Language => (labels::language(typed, words), None),
        Key::Date if !typed.contains("://") => return (labels::date(typed), None),
        Key::Rights => match labels::rights(typed, words) {
            Some((name, address)) => (Some(name), Some(address)),
            None => (labels::access(value, words).map(str::to_owned), None),
        },
        Key::Coordinates => (None, typed.parse().ok().map(links::map)),
        Key::Identifier | Key::Relation | Key::Source => (None, links::resolver(typed)),
        _ => (None, None),
    };
    (name_or_typed(name), href)
}

fn detail(detail: Detail, typed: &str) -> Option<minijinja::Value> {
    let (text, href) = match detail {
        Detail::Lang | Detail::Label => return None,
        Detail::Orcid => (typed, Some([ORCID, typed].concat())),
        Detail::Uri => {
            let site = typed.split('/').nth(2).unwrap_or(typed);
            (site.strip_prefix("www.").unwrap_or(site), Some(typed.to_owned()))
        }
        _ => (typed, None),
    };
    Some(context! { name => detail.name(), text, href })
}
