//! An item's citation, in a form that needs no words of any language, and an email about it.

use super::{card, labels, links};
use crate::base::text::excerpt;
use crate::media::DigitalObject;
use crate::model::terms::links::Scheme;
use crate::model::terms::{self, articles, data_provider, dates};
use crate::model::{Key, Settings};

/// Mail programs refuse a link that is very long.
const MOST_NUMBER: usize = 100;

/// The item's DOI, from its `10.` on.
pub fn doi(item: &DigitalObject) -> Option<&str> {
    item.all(Key::Identifier).find_map(|value| terms::links::doi(&value.text))
}

/// "Alder, Ada (1916). Floods. Wend Review, 3(2), 10-24. https://…". A `bibliographicCitation`
/// replaces everything but the address. `page` is the address of the item's page.
pub fn of(item: &DigitalObject, settings: &Settings, page: &str) -> String {
    let mut text = String::with_capacity(256);
    match item.first(Key::BibliographicCitation) {
        Some(given) => text.push_str(&given.text),
        None => describe(item, settings, &mut text),
    }
    end_sentence(&mut text);
    let doi = doi(item).and_then(links::resolver);
    let address = doi.as_deref().or(item.link.as_deref()).unwrap_or(page);
    if !text.contains(address) {
        text.push_str(address);
    }
    text
}

fn describe(item: &DigitalObject, settings: &Settings, text: &mut String) {
    let first = |key| item.first(key).map(|value| value.text.as_str());
    let mut title = card::title(item).map(|title| title.text.as_str());
    push_list(text, item.all(Key::Creator).map(|name| name.text.as_str()), "; ");
    if text.is_empty() {
        text.extend(title.take());
    }
    let worded = || dates::of_the_work(item).next().map(|date| date.text.as_str());
    if let Some(date) = dates::issued(item).or_else(worded) {
        text.extend([if text.is_empty() { "(" } else { " (" }, &labels::date(date), ")"]);
    }
    end_sentence(text);
    text.extend(title);
    end_sentence(text);
    if first(Key::Journal).is_some() {
        return text.extend(articles::citation(item));
    }
    let holder = data_provider(item, settings);
    let publisher = first(Key::Publisher).filter(|publisher| *publisher != holder);
    push_list(text, first(Key::Degree).into_iter().chain(publisher), ", ");
    end_sentence(text);
    push_list(text, [holder].into_iter().chain(shelf_mark(item)), ", ");
}

fn shelf_mark(item: &DigitalObject) -> Option<&str> {
    let mut identifiers = item.all(Key::Identifier).map(|value| value.text.as_str());
    identifiers.find(|text| Scheme::of(text).is_none())
}

/// The query of a `mailto:` link, for an email that tells the keeper which item is meant.
pub fn email_about(item: &DigitalObject, settings: &Settings, title: &str, page: &str) -> String {
    let subject = match shelf_mark(item) {
        Some(number) => [title, " (", &excerpt(number, MOST_NUMBER), ")"].concat(),
        None => [title, " (", &item.identifier.short_name(&settings.repository_id), ")"].concat(),
    };
    links::query(&[("subject", &subject.replace(['\r', '\n'], " ")), ("body", page)])
}

fn push_list<'a>(text: &mut String, parts: impl Iterator<Item = &'a str>, between: &str) {
    for (index, part) in parts.filter(|part| !part.is_empty()).enumerate() {
        text.extend([if index == 0 { "" } else { between }, part]);
    }
}

fn end_sentence(text: &mut String) {
    match text.chars().next_back() {
        None | Some(' ') => {}
        Some('.' | '?' | '!' | '…' | '。') => text.push(' '),
        Some(_) => text.push_str(". "),
    }
}
