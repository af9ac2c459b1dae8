//! An item's fields, as its page shows them.

use super::text::{html, push_link, push_text, push_with_links};
use super::{Pages, browse, card, labels, links};
use crate::media::DigitalObject;
use crate::model::terms::links::ORCID;
use crate::model::{Detail, Key, Value};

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
    pub fn push_label(&self, html: &mut String) {
        match self.section {
            Section::Descriptions if self.key == Key::Description => {}
            Section::Descriptions => html!(html, "<h2>" {self.label} "</h2>\n"),
            _ => html!(html, "<dt>" {self.label} "</dt>\n"),
        }
    }

    /// A paragraph for each value of a description, and a `<dd>` for each of any other field.
    pub fn push_values(&self, html: &mut String, pages: &Pages) {
        let (start, end) = match self.section {
            Section::Descriptions => ("<p dir=\"auto\">", "</p>\n"),
            _ => ("<dd><bdi>", "</bdi></dd>\n"),
        };
        for value in self.values {
            html.push_str(start);
            if value.lang().is_empty() {
                push_value(html, value, pages);
            } else {
                html!(html, "<span lang=\"" {value.lang()} "\">");
                push_value(html, value, pages);
                html.push_str("</span>");
            }
            push_details(html, value);
            html.push_str(end);
        }
    }
}

/// Codes become names, and what can be followed becomes a link.
fn push_value(html: &mut String, value: &Value, pages: &Pages) {
    let (typed, words) = (value.text.as_str(), pages.words);
    if let Some(index) = browse::Index::of(value) {
        html.extend(["<a href=\"", links::UP]);
        index.push_address(html, typed);
        html!(html, "\">" {index.label(typed, words).as_deref().unwrap_or(typed)} "</a>");
        return;
    }
    let (name, address) = match value.key.element().unwrap_or(value.key) {
        Key::Language => (labels::language(typed, words), None),
        Key::Date if !typed.contains("://") => return push_text(html, &labels::date(typed)),
        Key::Rights => match labels::rights(typed, words) {
            Some((name, address)) => (Some(name), Some(address)),
            None => (labels::access(value, words).map(str::to_owned), None),
        },
        Key::Coordinates => (None, typed.parse().ok().map(links::map)),
        Key::Identifier | Key::Relation | Key::Source => (None, links::resolver(typed)),
        _ => (None, None),
    };
    match (name, address) {
        (name, Some(address)) => push_link(html, &address, name.as_deref().unwrap_or(typed)),
        (Some(name), None) => push_text(html, &name),
        (None, None) => push_with_links(html, typed),
    }
}

fn push_details(html: &mut String, value: &Value) {
    for (detail, text) in value.details() {
        match detail {
            Detail::Lang | Detail::Label => {}
            Detail::Orcid => {
                html!(html, " <small class=\"orcid\"><a href=\"" {ORCID} {text} "\">ORCID " {text} "</a></small>");
            }
            Detail::Uri => {
                let site = text.split('/').nth(2).unwrap_or(text);
                let site = site.strip_prefix("www.").unwrap_or(site);
                html!(html, " <small class=\"authority\"><a href=\"" {text} "\">" {site} "</a></small>");
            }
            Detail::Affiliation => html!(html, " <small class=\"affiliation\">" {text} "</small>"),
            _ => html!(html, ", " {text}),
        }
    }
}
