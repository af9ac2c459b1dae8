//! The properties of the object, and the people, subjects, places and times that they point to.

use std::borrow::Cow;
use std::collections::HashSet;

use super::local_address;
use crate::base::xml::Xml;
use crate::model::details::Coordinates;
use crate::model::terms::{links, periods};
use crate::model::{Date, Detail, Item, Key, Value, date};
use crate::records::dublin_core::{self, namespace_prefix, write_element};

const WGS84: (&str, &str) = ("xmlns:wgs84_pos", "http://www.w3.org/2003/01/geo/wgs84_pos#");
const OWL: (&str, &str) = ("xmlns:owl", "http://www.w3.org/2002/07/owl#");

pub struct Description<'a> {
    pub properties: Vec<Property<'a>>,
}

pub struct Property<'a> {
    pub key: Key,
    /// The language of the text, or of the entity's label.
    pub lang: &'a str,
    pub content: Content<'a>,
}

pub enum Content<'a> {
    Text(Cow<'a, str>),
    Address(Cow<'a, str>),
    Entity { address: Cow<'a, str>, label: Cow<'a, str>, entity: Entity<'a> },
}

/// What EDM calls a contextual class.
pub enum Entity<'a> {
    Agent { same_as: Cow<'a, str> },
    Concept,
    Place(Option<Coordinates>),
    TimeSpan(Date),
}

impl<'a> Description<'a> {
    pub fn of(item: &'a Item) -> Self {
        let mut properties = Vec::with_capacity(item.values.len() + 2);
        for value in &item.values {
            if let Some(key) = property(value.key) {
                properties.push(Property { key, lang: value.lang(), content: content(key, value) });
            }
        }
        // Advisors were added as contributors above, with their ORCID iDs, so their stand-ins are
        // left out.
        let stand_ins = dublin_core::stand_ins(item, Key::Source).into_iter();
        properties.extend(stand_ins.filter(|added| added.key != Key::Contributor).map(|added| {
            Property { key: added.key, lang: added.lang, content: Content::Text(added.text) }
        }));
        properties.extend(places(item).chain(time_spans(item)));
        Self { properties }
    }

    pub(super) fn write_properties(&self, xml: &mut Xml) {
        for Property { key, lang, content } in &self.properties {
            match content {
                Content::Text(text) => write_element(xml, *key, lang, text),
                Content::Address(address) | Content::Entity { address, .. } => {
                    xml.raw("<").raw(namespace_prefix(*key)).raw(key.name());
                    xml.attribute("rdf:resource", address).raw("/>");
                }
            }
        }
    }

    pub(super) fn write_entities(&self, xml: &mut Xml) {
        let mut written = HashSet::new();
        for property in &self.properties {
            if let Content::Entity { address, label, entity } = &property.content
                && written.insert(address)
            {
                entity.write(xml, address, property.lang, label);
            }
        }
    }
}

/// The property of the object that takes a key's values. EDM has only some of DCMI's terms.
fn property(key: Key) -> Option<Key> {
    match (key, key.element()) {
        (Key::RightsHolder, _) => Some(Key::Rights),
        (Key::Advisor, _) => Some(Key::Contributor),
        (_, Some(Key::Rights)) => None,
        (Key::Issued | Key::Created | Key::Provenance, _) => Some(key),
        (Key::Abstract | Key::BibliographicCitation, element) | (_, element @ Some(Key::Date)) => {
            element
        }
        (_, element) => element.map(|_| key),
    }
}

fn content(key: Key, value: &Value) -> Content<'_> {
    let (text, authority) = (value.text.as_str(), links::authority_of(value));
    let entity = |address, entity| Content::Entity { address, label: text.into(), entity };
    let takes_address = !matches!(
        key.element(),
        Some(Key::Title | Key::Description | Key::Identifier | Key::Language)
    );
    match (value.detail(Detail::Orcid), key) {
        (Some(orcid), _) => {
            entity([links::ORCID, orcid].concat().into(), Entity::Agent { same_as: authority })
        }
        _ if authority.is_empty() && takes_address && links::is_web(text) => {
            Content::Address(links::strict(text))
        }
        _ if authority.is_empty() => Content::Text(text.into()),
        _ if is_place(value) => entity(authority, Entity::Place(None)),
        (_, Key::Subject | Key::Coverage) => entity(authority, Entity::Concept),
        _ => entity(authority, Entity::Agent { same_as: "".into() }),
    }
}

fn is_place(value: &Value) -> bool {
    value.key == Key::Spatial || value.key == Key::Coverage && !periods::is_period(&value.text)
}

/// A place for each pair of coordinates. It is given a name only if the item has exactly one pair
/// and one place name, as we could not otherwise tell which belong together.
fn places(item: &Item) -> impl Iterator<Item = Property<'_>> {
    dublin_core::coordinates(item).enumerate().map(|(index, point)| {
        let mut names = item.values.iter().filter(|value| is_place(value));
        let is_only_point = item.all(Key::Coordinates).nth(1).is_none();
        let name = names.next().filter(|_| is_only_point && names.next().is_none());
        let (lang, label) = match name {
            Some(name) => (name.lang(), name.text.as_str().into()),
            None => ("", dublin_core::decimal_degrees(point).into()),
        };
        let address =
            local_address(item.identifier.as_str(), &format!("place-{}", index + 1)).into();
        let content = Content::Entity { address, label, entity: Entity::Place(Some(point)) };
        Property { key: Key::Spatial, lang, content }
    })
}

/// A time span for each date of the work or of its subject that has both a start and an end. A date
/// with a time of day is left out, because that is usually when a repository received the item.
fn time_spans(item: &Item) -> impl Iterator<Item = Property<'_>> {
    let keys = [Key::Date, Key::Issued, Key::Created, Key::Coverage, Key::Temporal];
    let values = item.values.iter().filter(move |value| keys.contains(&value.key));
    let dates = values.filter_map(|value| {
        let has_time = date::without_time(&value.text).is_some_and(|day| *day != *value.text);
        let date: Date = value.text.parse().ok().filter(|_| !has_time)?;
        date.first_day().and(date.last_day()).map(|_| (value, date))
    });
    dates.enumerate().map(|(index, (value, date))| {
        let address =
            local_address(item.identifier.as_str(), &format!("time-{}", index + 1)).into();
        let (label, entity) = (value.text.as_str().into(), Entity::TimeSpan(date));
        Property {
            key: value.key,
            lang: value.lang(),
            content: Content::Entity { address, label, entity },
        }
    })
}

impl Entity<'_> {
    fn write(&self, xml: &mut Xml, address: &str, lang: &str, label: &str) {
        let name = match self {
            Self::Agent { .. } => "edm:Agent",
            Self::Concept => "skos:Concept",
            Self::Place(_) => "edm:Place",
            Self::TimeSpan(_) => "edm:TimeSpan",
        };
        xml.open(name, &[("rdf:about", address)]);
        if let Self::Place(Some(point)) = self {
            xml.element("wgs84_pos:lat", &[WGS84], &point.latitude.to_string());
            xml.element("wgs84_pos:long", &[WGS84], &point.longitude.to_string());
        }
        xml.element("skos:prefLabel", &[("xml:lang", lang)], label);
        match self {
            Self::Agent { same_as } if !same_as.is_empty() => {
                xml.empty("owl:sameAs", &[OWL, ("rdf:resource", same_as)]);
            }
            Self::TimeSpan(date) => write_time(xml, date),
            _ => {}
        }
        xml.close(name);
    }
}

/// An approximate or uncertain date gets a note, so that its two days are not taken to be exact.
fn write_time(xml: &mut Xml, date: &Date) {
    for (note, applies) in
        [("approximate", date.is_approximate()), ("uncertain", date.is_uncertain())]
    {
        if applies {
            xml.element("skos:note", &[("xml:lang", "en")], note);
        }
    }
    for (name, day) in [("edm:begin", date.first_day()), ("edm:end", date.last_day())] {
        if let Some(day) = day {
            xml.element(name, &[], &day.to_string());
        }
    }
    if date.is_lossless() {
        xml.element("skos:notation", &[], date.edtf());
    }
}
