//! The format of OpenAIRE's Guidelines for Literature Repositories, version 4.

use super::dublin_core::{self, write_element};
use super::{Need, Writer, write_group};
use crate::base::diagnostic::Refusal;
use crate::base::xml::Xml;
use crate::media::DigitalObject;
use crate::model::terms::access::{Access, EMBARGOED};
use crate::model::terms::eu_repo::Grant;
use crate::model::terms::kinds::{Class, Kind};
use crate::model::terms::licences::Licence;
use crate::model::terms::links::{self, Scheme};
use crate::model::terms::rights::Statement;
use crate::model::terms::{articles, dates, languages};
use crate::model::{Detail, Key, Settings, Value};

pub(super) const WRITER: Writer = Writer { needs: NEEDS, write };

pub const NEEDS: &[Need] = &[TITLE, CREATOR, DATE, IDENTIFIER, ACCESS, TYPE];

const START: &str = concat!(
    r#"<oaire:resource xmlns:oaire="http://namespace.openaire.eu/schema/oaire/""#,
    r#" xmlns:datacite="http://datacite.org/schema/kernel-4""#,
    r#" xmlns:dc="http://purl.org/dc/elements/1.1/""#,
    r#" xmlns:dcterms="http://purl.org/dc/terms/""#,
    r#" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance""#,
    r#" xsi:schemaLocation="http://namespace.openaire.eu/schema/oaire/"#,
    r#" https://www.openaire.eu/schema/repo-lit/4.0/openaire.xsd">"#,
);

pub const TITLE: Need = Need {
    name: "title",
    about: None,
    is_met: |item| item.first(Key::Title).is_some(),
    cause: "the item has no title",
    remedy: "add `title: ...`",
};

pub const CREATOR: Need = Need {
    name: "creator",
    about: Some(Key::Creator),
    is_met: |item| item.first(Key::Creator).is_some(),
    cause: "the item has no creator",
    remedy: "add `creator: Family name, Given name`, or the name of an organisation",
};

pub const DATE: Need = Need {
    name: "date",
    about: Some(Key::Date),
    is_met: |item| dates::issued(item).is_some(),
    cause: "the item has no date of the form YYYY, YYYY-MM or YYYY-MM-DD",
    remedy: "write one such as 1914-03 in `issued`, or in `date` if the item has no `issued`",
};

pub const IDENTIFIER: Need = Need {
    name: "identifier",
    about: None,
    is_met: |item| identifier(item).is_some(),
    cause: "the item has no page, and no DOI, Handle, ARK or URN",
    remedy: "add `url: https://...`, or take `catalogue: false` out of oaigen.yaml",
};

pub const ACCESS: Need = Need {
    name: "access-rights",
    about: Some(Key::AccessRights),
    is_met: |item| Access::of(item).is_some(),
    cause: "the item names no level of access",
    remedy: "write `accessRights: open`, or embargoed, restricted or closed",
};

pub const TYPE: Need = Need {
    name: "resource-type",
    about: Some(Key::Type),
    is_met: |item| Kind::of(item).is_some(),
    cause: "the item has no type that OpenAIRE knows",
    remedy: "add a `type` such as article, book, doctoral thesis, report, image or other",
};

/// The item's page, or else its first persistent identifier.
fn identifier(item: &DigitalObject) -> Option<(&str, Scheme)> {
    if let Some(page) = links::page(item) {
        return Some((page, Scheme::of(page).unwrap_or(Scheme::Url)));
    }
    item.all(Key::Identifier).find_map(|value| Some((&*value.text, Scheme::of(&value.text)?)))
}

fn write(item: &DigitalObject, _: &Settings, xml: &mut Xml) -> Result<(), Refusal> {
    let access = Access::of(item).ok_or_else(|| ACCESS.refusal())?;
    let kind = Kind::of(item).ok_or_else(|| TYPE.refusal())?;
    let issued = dates::issued(item).ok_or_else(|| DATE.refusal())?;
    let (main, scheme) = identifier(item).ok_or_else(|| IDENTIFIER.refusal())?;
    TITLE.check(item)?;
    CREATOR.check(item)?;
    let (general, object) = match kind.class {
        Class::Text => ("literature", "fulltext"),
        Class::Dataset => ("dataset", "dataset"),
        Class::Software if kind.label == "software" => ("software", "software"),
        _ => ("other research product", "other"),
    };

    xml.raw(START);
    write_group(xml, "datacite:titles", item.under(Key::Title), |xml, value| {
        let kind = if value.key == Key::Title { "" } else { "AlternativeTitle" };
        let attributes = [("titleType", kind), ("xml:lang", value.lang())];
        xml.element("datacite:title", &attributes, &value.text);
    });
    write_group(xml, "datacite:creators", item.all(Key::Creator), write_person);
    write_group(xml, "datacite:contributors", contributors(item), write_person);
    let grants = item.values.iter().filter_map(Grant::named_by);
    write_group(xml, "oaire:fundingReferences", grants, write_grant);
    // The schema wants `HANDLE` here, but `Handle` in related identifiers.
    let scheme = if scheme == Scheme::Handle { "HANDLE" } else { scheme_name(scheme) };
    xml.element("datacite:identifier", &[("identifierType", scheme)], main);
    write_other_identifiers(xml, item, main);
    write_dates(xml, item, issued, access);
    xml.raw("<oaire:resourceType").attribute("resourceTypeGeneral", general);
    xml.raw(r#" uri="http://purl.org/coar/resource_type/"#).raw(kind.code).raw("\">");
    xml.raw(kind.label).close("oaire:resourceType");
    xml.element("datacite:rights", &[("rightsURI", access.uri)], access.label);
    write_licence(xml, item);
    write_group(xml, "datacite:subjects", item.all(Key::Subject), |xml, value| {
        let attributes = [("xml:lang", value.lang()), ("valueURI", &links::authority_of(value))];
        xml.element("datacite:subject", &attributes, &value.text);
    });
    write_group(xml, "datacite:geoLocations", dublin_core::coordinates(item), |xml, point| {
        xml.raw("<datacite:geoLocation><datacite:geoLocationPoint>");
        xml.element("datacite:pointLongitude", &[], &point.longitude.to_string());
        xml.element("datacite:pointLatitude", &[], &point.latitude.to_string());
        xml.raw("</datacite:geoLocationPoint></datacite:geoLocation>");
    });
    write_citation(xml, item);
    write_group(xml, "datacite:sizes", item.all(Key::Extent), |xml, value| {
        xml.element("datacite:size", &[], &value.text);
    });
    item.values.iter().for_each(|value| write_dublin_core(xml, value));
    for file in &item.files {
        let media = ("mimeType", file.media_type.unwrap_or_default());
        let attributes = [media, ("accessRightsURI", access.uri), ("objectType", object)];
        xml.element("oaire:file", &attributes, &file.url);
    }
    xml.close("oaire:resource");
    Ok(())
}

fn contributors(item: &DigitalObject) -> impl Iterator<Item = &Value> {
    item.all(Key::Contributor).chain(item.all(Key::RightsHolder)).chain(item.all(Key::Advisor))
}

fn write_person(xml: &mut Xml, value: &Value) {
    let (element, name, role) = match value.key {
        Key::Creator => ("datacite:creator", "datacite:creatorName", ""),
        Key::RightsHolder => ("datacite:contributor", "datacite:contributorName", "RightsHolder"),
        Key::Advisor => ("datacite:contributor", "datacite:contributorName", "Supervisor"),
        _ => ("datacite:contributor", "datacite:contributorName", "Other"),
    };
    xml.open(element, &[("contributorType", role)]).element(name, &[], &value.text);
    if let Some(orcid) = value.detail(Detail::Orcid) {
        let scheme = [("nameIdentifierScheme", "ORCID"), ("schemeURI", "https://orcid.org")];
        xml.element("datacite:nameIdentifier", &scheme, orcid);
    }
    if let Some(uri) = value.detail(Detail::Uri) {
        xml.element("datacite:nameIdentifier", &[("nameIdentifierScheme", "URI")], uri);
    }
    if let Some(affiliation) = value.detail(Detail::Affiliation) {
        xml.element("datacite:affiliation", &[], affiliation);
    }
    xml.close(element);
}

fn write_citation(xml: &mut Xml, item: &DigitalObject) {
    let text = |key| item.first(key).map(|value| value.text.as_str());
    let pages = text(Key::Pages).and_then(articles::page_range);
    for (name, text) in [
        ("oaire:citationTitle", text(Key::Journal)),
        ("oaire:citationVolume", text(Key::Volume)),
        ("oaire:citationIssue", text(Key::Issue)),
        ("oaire:citationStartPage", pages.map(|(first, _)| first)),
        ("oaire:citationEndPage", pages.and_then(|(_, last)| last)),
    ] {
        if let Some(text) = text {
            xml.element(name, &[], text);
        }
    }
}

fn write_grant(xml: &mut Xml, grant: Grant) {
    xml.raw("<oaire:fundingReference>").element("oaire:funderName", &[], &grant.funder);
    let parts = [("oaire:fundingStream", grant.programme), ("oaire:awardNumber", grant.award)];
    for (name, text) in parts.iter().filter(|(_, text)| !text.is_empty()) {
        xml.element(name, &[], text);
    }
    xml.close("oaire:fundingReference");
}

fn scheme_name(scheme: Scheme) -> &'static str {
    match scheme {
        Scheme::Ark => "ARK",
        Scheme::Doi => "DOI",
        Scheme::Handle => "Handle",
        Scheme::Purl => "PURL",
        Scheme::Url => "URL",
        Scheme::Urn => "URN",
    }
}

fn write_other_identifiers(xml: &mut Xml, item: &DigitalObject, main: &str) {
    let others = item.all(Key::Identifier).filter(|value| *value.text != *main);
    write_group(xml, "datacite:alternateIdentifiers", others, |xml, value| {
        let scheme =
            ("alternateIdentifierType", Scheme::of(&value.text).map_or("local", scheme_name));
        xml.element("datacite:alternateIdentifier", &[scheme], &value.text);
    });
    let related = item.values.iter().filter_map(|value| {
        if value.key == Key::Issn {
            return Some(("IsPartOf", "ISSN", articles::issn(&value.text)));
        }
        let (relation, scheme) = (relation_type(value.key)?, Scheme::of(&value.text)?);
        Some((relation, scheme_name(scheme), value.text.to_string()))
    });
    write_group(xml, "datacite:relatedIdentifiers", related, |xml, (relation, scheme, text)| {
        let attributes = [("relatedIdentifierType", scheme), ("relationType", relation)];
        xml.element("datacite:relatedIdentifier", &attributes, &text);
    });
}

fn relation_type(key: Key) -> Option<&'static str> {
    Some(match key {
        Key::HasFormat => "IsOriginalFormOf",
        Key::HasPart => "HasPart",
        Key::HasVersion => "HasVersion",
        Key::IsFormatOf => "IsVariantFormOf",
        Key::IsPartOf => "IsPartOf",
        Key::IsReferencedBy => "IsReferencedBy",
        Key::IsReplacedBy => "IsPreviousVersionOf",
        Key::IsRequiredBy => "IsRequiredBy",
        Key::IsVersionOf => "IsVersionOf",
        Key::References => "References",
        Key::Replaces => "IsNewVersionOf",
        Key::Requires => "Requires",
        _ => return None,
    })
}

fn write_dates(xml: &mut Xml, item: &DigitalObject, issued: &str, access: &Access) {
    // OpenAIRE reads `Accepted` as the start of an embargo, and `Available` as its end.
    let start = dates::first(item, Key::DateAccepted).or((*access == EMBARGOED).then_some(issued));
    let all =
        [("Issued", Some(issued)), ("Accepted", start), ("Available", dates::available(item))];
    let given = all.into_iter().filter_map(|(kind, date)| Some((kind, date?)));
    write_group(xml, "datacite:dates", given, |xml, (kind, date)| {
        xml.element("datacite:date", &[("dateType", kind)], date);
    });
}

/// A record can have only one licence: the item's `license`, or else its first rights statement.
fn write_licence(xml: &mut Xml, item: &DigitalObject) {
    let stated = || Statement::all(item).next().map(|(value, _)| value);
    let Some(value) = item.first(Key::License).or_else(stated) else { return };
    let start = ("startDate", dates::available(item).unwrap_or_default());
    let (name, text) = ("oaire:licenseCondition", &*value.text);
    match Statement::named(text) {
        Some(statement) => xml.element(name, &[("uri", &statement.uri), start], &statement.label()),
        None if links::is_web(text) => xml.element(name, &[("uri", text), start], text),
        None => {
            xml.element(name, &[("uri", &address_for(text, item).unwrap_or_default()), start], text)
        }
    };
}

/// Finds an address for a licence that is given in words. It is taken from another `license` value,
/// or from a Creative Commons address in `rights`, unless the words name a different licence.
fn address_for(words: &str, item: &DigitalObject) -> Option<String> {
    item.all(Key::License).chain(item.all(Key::Rights)).find_map(|value| {
        let is_licence = value.key == Key::License;
        let Some(statement) = Statement::named(&value.text) else {
            return (is_licence && links::is_web(&value.text)).then(|| value.text.to_string());
        };
        let fits = is_licence || statement.uri.contains("creativecommons");
        (fits && !Licence::contradicts(words, &statement)).then_some(statement.uri)
    })
}

fn write_dublin_core(xml: &mut Xml, value: &Value) {
    let (lang, text) = (value.lang(), &*value.text);
    match (value.key, value.key.element()) {
        (Key::Language, _) => {
            let code =
                languages::of_code(text).map_or(text, |language| languages::names(language).code);
            write_element(xml, Key::Language, "", code);
        }
        (Key::Note | Key::Degree, _) => {
            write_element(xml, Key::Description, lang, &dublin_core::labelled(value));
        }
        (Key::Audience, _) => write_element(xml, Key::Audience, lang, text),
        (Key::BibliographicCitation, _) => write_element(xml, Key::Source, lang, text),
        (Key::Format | Key::Medium, Some(element))
        | (_, Some(element @ (Key::Description | Key::Publisher | Key::Source | Key::Coverage))) => {
            write_element(xml, element, lang, text);
        }
        _ => {}
    }
}
