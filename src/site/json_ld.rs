//! Items and the site in the terms of schema.org.

use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use super::card;
use super::text::script_json;
use crate::base::text::excerpt;
use crate::media::DigitalObject;
use crate::model;
use crate::model::details::Coordinates;
use crate::model::terms::kinds::{Class, Kind};
use crate::model::terms::{articles, dates, languages, links};
use crate::model::{Detail, Key, Settings};

const CONTEXT: &str = "https://schema.org";
/// A description is cut to this length, as the page already has the whole text.
const MOST_DESCRIPTION: usize = 300;

/// The schema.org type of an item.
fn type_of(item: &DigitalObject) -> &'static str {
    let kind = Kind::of(item);
    match (Kind::classes(item).next(), kind.map_or("", |kind| kind.eu_repo)) {
        (Some(Class::Image), _) => "ImageObject",
        (Some(Class::Map), _) => "Map",
        (Some(Class::Sound), _) => "AudioObject",
        (Some(Class::Video), _) => "VideoObject",
        (Some(Class::Dataset), _) => "Dataset",
        (_, "article") => "ScholarlyArticle",
        (_, "book") => "Book",
        (_, "bookPart") => "Chapter",
        (_, "report") => "Report",
        _ if is_thesis(item, kind) => "Thesis",
        _ if item.first(Key::Journal).is_some() => "Article",
        _ => "CreativeWork",
    }
}

/// `kind` is the item's.
pub fn is_thesis(item: &DigitalObject, kind: Option<&Kind>) -> bool {
    kind.is_some_and(|kind| kind.label.ends_with("thesis")) || item.first(Key::Degree).is_some()
}

pub fn of_item(item: &DigitalObject, settings: &Settings, address: &str) -> String {
    script_json(&Work { item, settings, address })
}

struct Work<'a> {
    item: &'a DigitalObject,
    settings: &'a Settings,
    address: &'a str,
}

/// A person, an institution, a subject or a place.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Thing<'a> {
    #[serde(rename = "@type")]
    kind: &'a str,
    name: &'a str,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    same_as: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    affiliation: Option<Value>,
}

impl<'a> Thing<'a> {
    fn of(kind: &'a str) -> impl Fn(&'a model::Value) -> Self {
        move |value| {
            let orcid = value.detail(Detail::Orcid).map(|id| [links::ORCID, id].concat());
            let same_as = orcid.into_iter().chain(value.detail(Detail::Uri).map(str::to_owned));
            let affiliation = value.detail(Detail::Affiliation);
            let affiliation =
                affiliation.map(|name| json!({"@type": "Organization", "name": name}));
            Self { kind, name: &value.text, same_as: same_as.collect(), affiliation }
        }
    }
}

/// Properties, of which those without a value are left out.
struct Properties<M>(M);

impl<M: SerializeMap> Properties<M> {
    fn one(&mut self, name: &str, value: Option<impl Serialize>) -> Result<(), M::Error> {
        value.map_or(Ok(()), |value| self.0.serialize_entry(name, &value))
    }

    fn many(
        &mut self,
        name: &str,
        values: impl IntoIterator<Item: Serialize>,
    ) -> Result<(), M::Error> {
        self.one(name, Some(Vec::from_iter(values)).filter(|values| !values.is_empty()))
    }
}

impl Serialize for Work<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self { item, settings, address } = *self;
        let all = |key| item.all(key).map(|value| value.text.as_str());
        let under = |key| item.under(key).map(|value| value.text.as_str());
        let language = |code| {
            languages::of_code(code).and_then(|it| languages::names(it).short_code).unwrap_or(code)
        };
        let is_address = |text: &&str| text.starts_with("http") && !text.contains([' ', '\n']);
        let rights = || all(Key::License).chain(all(Key::Rights));
        let kind = type_of(item);

        let mut work = Properties(serializer.serialize_map(None)?);
        work.one("@context", Some(CONTEXT))?;
        work.one("@type", Some(kind))?;
        work.one("url", Some(address))?;
        work.one("name", card::title(item).map(|title| title.text.as_str()))?;
        work.many("alternateName", under(Key::Title).skip(1))?;
        let description = under(Key::Description).next();
        work.one("description", description.map(|text| excerpt(text, MOST_DESCRIPTION)))?;
        work.many("creator", item.all(Key::Creator).map(Thing::of("Person")))?;
        let contributors = item.all(Key::Contributor).chain(item.all(Key::Advisor));
        work.many("contributor", contributors.map(Thing::of("Person")))?;
        work.many("publisher", item.all(Key::Publisher).map(Thing::of("Organization")))?;
        work.many("dateCreated", dates::first(item, Key::Created))?;
        work.many("datePublished", dates::issued(item))?;
        work.many("identifier", all(Key::Identifier).chain([item.identifier.as_str()]))?;
        work.many("inLanguage", all(Key::Language).map(language))?;
        work.many("keywords", all(Key::Subject))?;
        let terms = item.all(Key::Subject).filter(|value| value.detail(Detail::Uri).is_some());
        work.many("about", terms.map(Thing::of("DefinedTerm")))?;
        work.many("spatialCoverage", item.all(Key::Spatial).map(Thing::of("Place")))?;
        work.many("contentLocation", all(Key::Coordinates).filter_map(place))?;
        work.many("temporalCoverage", all(Key::Temporal))?;
        work.many("isPartOf", periodical(item).into_iter().chain([settings.site.as_str().into()]))?;
        work.one(
            "pagination",
            all(Key::Pages).next().filter(|_| kind.ends_with("Article") || kind == "Chapter"),
        )?;
        work.one("inSupportOf", all(Key::Degree).next().filter(|_| kind == "Thesis"))?;
        work.many("comment", item.all(Key::Note).map(note))?;
        work.many("license", rights().filter(is_address))?;
        work.many("copyrightNotice", rights().filter(|text| !is_address(text)))?;
        work.many("sameAs", item.link.as_deref().filter(|link| *link != address))?;
        work.many("thumbnailUrl", item.thumbnail.iter().map(|picture| &picture.url))?;
        // Only media objects have this property.
        let files = item.files.iter().filter(|_| kind.ends_with("Object"));
        work.many("contentUrl", files.map(|file| &file.url))?;
        work.0.end()
    }
}

fn note(note: &model::Value) -> Value {
    let text = excerpt(&note.text, MOST_DESCRIPTION);
    let mut comment = json!({"@type": "Comment", "text": text});
    if let Some(label) = note.detail(Detail::Label) {
        comment["name"] = label.into();
    }
    comment
}

fn place(text: &str) -> Option<Value> {
    let Coordinates { latitude, longitude } = text.parse().ok()?;
    let geo = json!({"@type": "GeoCoordinates", "latitude": latitude, "longitude": longitude});
    Some(json!({"@type": "Place", "geo": geo}))
}

/// The issue, within its volume, within its journal, as far as the item names them.
fn periodical(item: &DigitalObject) -> Option<Value> {
    let mut whole = json!({"@type": "Periodical", "name": item.first(Key::Journal)?.text.as_str()});
    if item.first(Key::Issn).is_some() {
        whole["issn"] = item.all(Key::Issn).map(|issn| articles::issn(&issn.text)).collect();
    }
    for (key, kind, property) in [
        (Key::Volume, "PublicationVolume", "volumeNumber"),
        (Key::Issue, "PublicationIssue", "issueNumber"),
    ] {
        if let Some(number) = item.first(key) {
            whole = json!({"@type": kind, property: number.text.as_str(), "isPartOf": whole});
        }
    }
    Some(whole)
}

pub fn of_site(settings: &Settings) -> String {
    let mut site = json!({
        "@context": CONTEXT,
        "@type": "WebSite",
        "name": settings.name.as_str(),
        "url": settings.site.as_str(),
    });
    if let Some(description) = &settings.description {
        site["description"] = description.as_str().into();
    }
    script_json(&site)
}
