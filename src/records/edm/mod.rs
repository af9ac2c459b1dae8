//! The Europeana Data Model. A record that is offered meets Europeana's Schematron rules too.

mod description;
mod views;

pub use description::{Content, Description, Entity, Property};
pub use views::{View, views};

use super::dublin_core::write_element;
use super::{Need, Writer};
use crate::base::diagnostic::Refusal;
use crate::base::xml::Xml;
use crate::media::DigitalObject;
use crate::model::terms::kinds::{Class, Kind};
use crate::model::terms::rights::Statement;
use crate::model::terms::{self, links};
use crate::model::{Key, Settings};

pub(super) const WRITER: Writer = Writer { needs: NEEDS, write };

pub const NEEDS: &[Need] = &[NAME, TOPIC, TYPE, LANGUAGE, LINK, RIGHTS, ONE_STATEMENT];

const START: &str = concat!(
    r#"<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#""#,
    r#" xmlns:dc="http://purl.org/dc/elements/1.1/""#,
    r#" xmlns:dcterms="http://purl.org/dc/terms/""#,
    r#" xmlns:edm="http://www.europeana.eu/schemas/edm/""#,
    r#" xmlns:ore="http://www.openarchives.org/ore/terms/""#,
    r#" xmlns:skos="http://www.w3.org/2004/02/skos/core#""#,
    r#" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance""#,
    r#" xsi:schemaLocation="http://www.w3.org/1999/02/22-rdf-syntax-ns#"#,
    r#" http://www.europeana.eu/schemas/edm/EDM.xsd">"#,
);

const NAME: Need = Need {
    name: "title-or-description",
    about: None,
    is_met: |item| has_any(item, &[Key::Title, Key::Description, Key::Abstract]),
    cause: "the item has neither a title nor a description",
    remedy: "add `title: ...`",
};

const TOPIC: Need = Need {
    name: "subject-or-type",
    about: None,
    is_met: |item| has_any(item, &[Key::Subject, Key::Type, Key::Spatial, Key::Temporal]),
    cause: "the item has none of `subject`, `type`, `spatial` and `temporal`",
    remedy: "add one of them; `coverage` does not count",
};

const TYPE: Need = Need {
    name: "edm-type",
    about: Some(Key::Type),
    is_met: |item| edm_type(item).is_some(),
    cause: "nothing tells whether the item is text, image, sound, video or 3D",
    remedy: "add one of Text, Image, Sound, MovingImage and 3D to `type`",
};

pub const LANGUAGE: Need = Need {
    name: "text-language",
    about: None,
    is_met: |item| has_any(item, &[Key::Language]) || edm_type(item) != Some("TEXT"),
    cause: "the item is a text, but names no language",
    remedy: "add a code such as `language: eng`",
};

const LINK: Need = Need {
    name: "page-or-file",
    about: None,
    is_met: |item| links::page(item).is_some() || !item.files.is_empty(),
    cause: "the item has neither a page nor a file",
    remedy: "add `url` or `file`, or take `catalogue: false` out of oaigen.yaml",
};

const RIGHTS: Need = Need {
    name: "edm-rights",
    about: Some(Key::Rights),
    is_met: |item| Statement::all(item).any(|(_, statement)| statement.in_europeana),
    cause: "the item has no rights address that Europeana accepts",
    remedy: "put in `rights` the address of a Creative Commons licence, of CC0 or the Public \
             Domain Mark, or of the statement InC, InC-EDU, InC-OW-EU, NoC-NC, NoC-OKLR or CNE, \
             such as http://rightsstatements.org/vocab/InC/1.0/",
};

pub const ONE_STATEMENT: Need = Need {
    name: "one-rights-uri",
    about: Some(Key::Rights),
    is_met: |item| {
        let mut statements = Statement::all(item).map(|(_, statement)| statement);
        statements.next().is_none_or(|first| statements.all(|other| other == first))
    },
    cause: "the item has two different rights addresses",
    remedy: "keep the one that applies, in `rights` or in `license`",
};

fn has_any(item: &DigitalObject, keys: &[Key]) -> bool {
    item.values.iter().any(|value| keys.contains(&value.key))
}

/// The value of `edm:type`. It comes from the item's types, or else from the media types of its
/// `format` and its files.
pub fn edm_type(item: &DigitalObject) -> Option<&'static str> {
    let by_class = |class| match class {
        Class::Text | Class::Score => Some("TEXT"),
        Class::Image | Class::Map => Some("IMAGE"),
        Class::Sound => Some("SOUND"),
        Class::Video => Some("VIDEO"),
        Class::Model => Some("3D"),
        Class::Object | Class::Dataset | Class::Software | Class::Other => None,
    };
    let by_media =
        |media: &str| match media.split([' ', ';']).next()?.to_ascii_lowercase().split_once('/')? {
            ("text", "plain") | ("application", "pdf" | "epub+zip") => Some("TEXT"),
            ("image", _) => Some("IMAGE"),
            ("audio", _) => Some("SOUND"),
            ("video", _) => Some("VIDEO"),
            ("model", _) => Some("3D"),
            _ => None,
        };
    Kind::classes(item)
        .find_map(by_class)
        .or_else(|| item.all(Key::Format).find_map(|value| by_media(&value.text)))
        .or_else(|| item.files.iter().find_map(|file| by_media(file.media_type?)))
}

fn write(item: &DigitalObject, settings: &Settings, xml: &mut Xml) -> Result<(), Refusal> {
    let mut statements = Statement::all(item).map(|(_, statement)| statement);
    let rights = statements.next().filter(|first| first.in_europeana);
    let rights = rights.ok_or_else(|| RIGHTS.refusal())?;
    if statements.next().is_some() {
        ONE_STATEMENT.check(item)?;
    }
    let kind = edm_type(item).ok_or_else(|| TYPE.refusal())?;
    [NAME, TOPIC, LANGUAGE, LINK].iter().try_for_each(|need| need.check(item))?;

    // Europeana makes its permanent address from this. The OAI identifier is used, because unlike
    // the page's address it stays the same if the site moves.
    let object = item.identifier.as_str();
    xml.raw(START).open("edm:ProvidedCHO", &[("rdf:about", object)]);
    let description = Description::of(item);
    description.write_properties(xml);
    xml.element("edm:type", &[], kind).close("edm:ProvidedCHO");
    description.write_entities(xml);
    let views = views(item);
    views::write(xml, &views, item, settings);

    let aggregation = local_address(object, "aggregation");
    let holder = terms::data_provider(item, settings);
    xml.open("ore:Aggregation", &[("rdf:about", &aggregation)]);
    xml.empty("edm:aggregatedCHO", &[("rdf:resource", object)]);
    xml.element("edm:dataProvider", &[], holder);
    let addresses = (views.iter().skip(1).map(|view| ("edm:hasView", view.url())))
        .chain(links::page(item).map(|page| ("edm:isShownAt", page)))
        .chain(views.first().map(|view| ("edm:isShownBy", view.url())))
        .chain(item.thumbnail.iter().map(|file| ("edm:object", &*file.url)));
    for (name, url) in addresses {
        xml.empty(name, &[("rdf:resource", &links::strict(url))]);
    }
    xml.element("edm:provider", &[], item.first(Key::Provider).map_or(holder, |value| &value.text));
    for value in item.under(Key::Rights).filter(|value| Statement::named(&value.text).is_none()) {
        write_element(xml, Key::Rights, value.lang(), &value.text);
    }
    xml.empty("edm:rights", &[("rdf:resource", &rights.uri)]);
    xml.raw("</ore:Aggregation></rdf:RDF>");
    Ok(())
}

/// The address of something that exists only in one object's record.
fn local_address(object: &str, name: &str) -> String {
    [object, if object.contains('#') { "-" } else { "#" }, name].concat()
}
