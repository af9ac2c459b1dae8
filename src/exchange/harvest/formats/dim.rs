//! DSpace's own format, in which each field has a schema, an element and perhaps a qualifier.

use super::{Description, dublin_core_key};
use crate::base::text::quote;
use crate::model::{Detail, Key};
use crate::remote::response::MetadataField;

/// Fields about DSpace's own record, which are left out. `dc.date.available` is among them because
/// it is the day of the deposit, and as `available` it would end an embargo.
const ADMINISTRATIVE: [&str; 5] = [
    "dc.date.accessioned",
    "dc.date.available",
    "dc.date.updated",
    "dc.description.provenance",
    "dspace.entity.type",
];

pub fn read(field: &MetadataField, found: &mut Description) {
    let parts = ["mdschema", "element", "qualifier"].map(|name| field.attribute(name));
    let name = parts.iter().copied().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(".");
    let details =
        [(Detail::Lang, field.attribute("lang")), (Detail::Uri, field.attribute("authority"))];
    match key(parts) {
        _ if ADMINISTRATIVE.contains(&&*name) => found.add_administrative(name, &field.text),
        Some(key) => found.add(key, &field.text, &details),
        None if name.is_empty() => found.add_local(quote(&field.tag), &field.text),
        None => found.add_local(quote(&name), &field.text),
    }
}

fn key([schema, element, qualifier]: [&str; 3]) -> Option<Key> {
    let element = dublin_core_key(element).filter(|_| matches!(schema, "dc" | "dcterms"))?;
    Some(match (element, qualifier) {
        (_, "" | "none") => element,
        (Key::Contributor, "author") => Key::Creator,
        (Key::Contributor, "advisor") => Key::Advisor,
        (Key::Contributor, "editor" | "illustrator" | "other") => element,
        (Key::Date, "copyright") => Key::DateCopyrighted,
        (Key::Date, "submitted") => Key::DateSubmitted,
        (Key::Identifier, "citation") => Key::BibliographicCitation,
        (Key::Identifier, "issn") => Key::Issn,
        (Key::Relation, "ispartofseries") => Key::IsPartOf,
        (Key::Rights, "holder") => Key::RightsHolder,
        (Key::Identifier | Key::Subject, _)
        | (Key::Language, "iso" | "rfc3066")
        | (Key::Format, "mimetype")
        | (Key::Description, "sponsorship" | "statementofresponsibility" | "version")
        | (Key::Description | Key::Relation | Key::Rights | Key::Source, "uri") => element,
        _ => dublin_core_key(qualifier).filter(|term| term.element() == Some(element))?,
    })
}
