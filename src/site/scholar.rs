//! The `citation_*` tags that Google Scholar and reference managers read.

use chrono::Datelike;
use minijinja::{Value, context};

use super::citation;
use super::json_ld::is_thesis;
use crate::media::DigitalObject;
use crate::model::terms::kinds::{Class, Kind};
use crate::model::terms::{articles, data_provider, dates};
use crate::model::{Date, Detail, Key, Settings};

/// The name and content of each tag. Scholar takes only writings, so pictures and the like have none.
pub fn tags(item: &DigitalObject, settings: &Settings, address: &str) -> Vec<Value> {
    if Kind::classes(item).next().is_some_and(|class| !matches!(class, Class::Text | Class::Other))
    {
        return Vec::new();
    }
    let mut tags = Vec::new();
    let mut tag = |name: &str, content: Option<&str>| {
        tags.extend(content.map(|content| context! { name, content }));
    };
    let all = |key| item.all(key).map(|value| value.text.as_str());
    let first = |key| all(key).next();
    tag("title", first(Key::Title));
    for author in item.all(Key::Creator) {
        tag("author", Some(&author.text));
        tag("author_institution", author.detail(Detail::Affiliation));
    }
    let wordings = dates::of_the_work(item).map(|value| value.text.as_str());
    tag(
        "publication_date",
        dates::issued(item).into_iter().chain(wordings).find_map(date).as_deref(),
    );
    tag("online_date", dates::available(item).and_then(date).as_deref());
    let institution = first(Key::Publisher).or(Some(data_provider(item, settings)));
    match Kind::of(item) {
        kind if is_thesis(item, kind) => {
            tag("dissertation_institution", institution);
            tag("dissertation_name", first(Key::Degree));
        }
        Some(kind) if kind.eu_repo == "report" => tag("technical_report_institution", institution),
        _ => tag("publisher", first(Key::Publisher)),
    }
    tag("journal_title", first(Key::Journal));
    all(Key::Issn).for_each(|issn| tag("issn", Some(&articles::issn(issn))));
    tag("volume", first(Key::Volume));
    tag("issue", first(Key::Issue));
    let (first_page, last_page) = first(Key::Pages).and_then(articles::page_range).unzip();
    tag("firstpage", first_page);
    tag("lastpage", last_page.flatten());
    tag("language", first(Key::Language));
    tag("doi", citation::doi(item));
    tag("abstract_html_url", Some(address));
    let pdf = item.files.iter().find(|file| file.media_type == Some("application/pdf"));
    tag("pdf_url", pdf.map(|file| file.url.as_str()));
    tags
}

/// `2010/5/12`, or else the year alone. A span of years or a guess gives nothing, because Scholar
/// would show it as an exact date.
fn date(text: &str) -> Option<String> {
    let date =
        text.parse::<Date>().ok().filter(|date| !date.is_approximate() && !date.is_uncertain())?;
    let (first, last) = (date.first_day()?, date.last_day()?);
    match first == last {
        true => Some(format!("{}/{}/{}", first.year(), first.month(), first.day())),
        false => (first.year() == last.year()).then(|| first.year().to_string()),
    }
}
