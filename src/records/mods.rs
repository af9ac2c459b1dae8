//! MODS 3.7, with the item's page, thumbnail, holder and rights where DPLA's hubs look for them.

use super::{Writer, dublin_core, files, write_group};
use crate::base::diagnostic::Refusal;
use crate::base::xml::Xml;
use crate::media::DigitalObject;
use crate::model::terms::access::Access;
use crate::model::terms::kinds::{Class, Kind};
use crate::model::terms::links::{self, Scheme};
use crate::model::terms::rights::Statement;
use crate::model::terms::{self, articles, dates, eu_repo, languages, periods};
use crate::model::{Detail, Key, Settings, Value, date};

pub(super) const WRITER: Writer = Writer { needs: &[], write };

const START: &str = concat!(
    r#"<mods xmlns="http://www.loc.gov/mods/v3""#,
    r#" xmlns:xlink="http://www.w3.org/1999/xlink""#,
    r#" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance""#,
    r#" xsi:schemaLocation="http://www.loc.gov/mods/v3"#,
    r#" http://www.loc.gov/standards/mods/v3/mods-3-7.xsd" version="3.7">"#,
);

fn write(item: &DigitalObject, settings: &Settings, xml: &mut Xml) -> Result<(), Refusal> {
    xml.raw(START);
    item.values.iter().for_each(|value| write_value(xml, value));
    if let Some(name) = Kind::classes(item).find_map(type_of_resource) {
        xml.element("typeOfResource", &[], name);
    }
    for point in dublin_core::coordinates(item) {
        xml.raw("<subject><cartographics>");
        xml.element("coordinates", &[], &dublin_core::decimal_degrees(point));
        xml.raw("</cartographics></subject>");
    }
    write_journal(xml, item);
    write_origin(xml, item);
    write_physical_description(xml, item);
    write_location(xml, item, settings);
    xml.raw("<recordInfo>");
    xml.element("recordContentSource", &[], terms::data_provider(item, settings));
    xml.element("recordIdentifier", &[], item.identifier.as_str());
    xml.raw("</recordInfo></mods>");
    Ok(())
}

/// Writes a value that has a top-level element to itself.
fn write_value(xml: &mut Xml, value: &Value) {
    let (text, lang) = (&*value.text, ("xml:lang", value.lang()));
    let mut simple = |name, detail: (&str, &str)| {
        xml.element(name, &[detail, lang], text);
    };
    match value.key {
        Key::Description | Key::Abstract => simple("abstract", ("", "")),
        Key::TableOfContents => simple("tableOfContents", ("", "")),
        Key::Type => simple("genre", ("", "")),
        Key::Audience | Key::EducationLevel => simple("targetAudience", ("", "")),
        Key::Identifier => simple("identifier", ("type", identifier_type(text))),
        Key::BibliographicCitation => simple("note", ("type", "preferred citation")),
        Key::Provenance => simple("note", ("type", "ownership")),
        Key::Note => simple("note", ("displayLabel", value.detail(Detail::Label).unwrap_or(""))),
        Key::Degree => simple("note", ("type", "thesis")),
        Key::Mediator
        | Key::InstructionalMethod
        | Key::AccrualMethod
        | Key::AccrualPeriodicity
        | Key::AccrualPolicy => simple("note", ("type", value.key.name())),
        Key::Rights | Key::License | Key::AccessRights => write_rights(xml, value),
        Key::Title => write_title(xml, value, ""),
        Key::Alternative => write_title(xml, value, "alternative"),
        Key::Creator => write_name(xml, value, "Creator"),
        Key::Contributor => write_name(xml, value, "Contributor"),
        Key::Advisor => write_name(xml, value, "Thesis advisor"),
        Key::RightsHolder => write_name(xml, value, "Copyright holder"),
        Key::Subject => write_subject(xml, value, "topic"),
        Key::Temporal => write_subject(xml, value, "temporal"),
        Key::Coverage if periods::is_period(text) => write_subject(xml, value, "temporal"),
        Key::Coverage | Key::Spatial => write_subject(xml, value, "geographic"),
        Key::Language => write_language(xml, value),
        Key::Funding => {
            xml.raw(r#"<note type="funding">"#).text(text);
            for (_, detail) in value.details() {
                xml.raw(", ").text(detail);
            }
            xml.close("note");
        }
        key if matches!(key.element(), Some(Key::Relation | Key::Source)) => {
            write_related(xml, value);
        }
        _ => {}
    }
}

fn type_of_resource(class: Class) -> Option<&'static str> {
    Some(match class {
        Class::Text => "text",
        Class::Image => "still image",
        Class::Map => "cartographic",
        Class::Score => "notated music",
        Class::Sound => "sound recording",
        Class::Video => "moving image",
        Class::Object => "three dimensional object",
        Class::Model | Class::Dataset | Class::Software => "software, multimedia",
        Class::Other => return None,
    })
}

fn identifier_type(text: &str) -> &'static str {
    match Scheme::of(text) {
        Some(Scheme::Ark) => "ark",
        Some(Scheme::Doi) => "doi",
        Some(Scheme::Handle) => "hdl",
        Some(Scheme::Urn) => "urn",
        Some(Scheme::Purl | Scheme::Url) => "uri",
        None => "local",
    }
}

fn write_title(xml: &mut Xml, value: &Value, kind: &str) {
    xml.open("titleInfo", &[("type", kind), ("xml:lang", value.lang())]);
    xml.element("title", &[], &value.text).close("titleInfo");
}

fn write_name(xml: &mut Xml, value: &Value, role: &str) {
    xml.open("name", &[("xml:lang", value.lang()), ("valueURI", &links::authority_of(value))]);
    xml.element("namePart", &[], &value.text);
    if let Some(affiliation) = value.detail(Detail::Affiliation) {
        xml.element("affiliation", &[], affiliation);
    }
    if let Some(orcid) = value.detail(Detail::Orcid) {
        xml.raw(r#"<nameIdentifier type="orcid">"#).raw(links::ORCID).raw(orcid);
        xml.close("nameIdentifier");
    }
    xml.raw(r#"<role><roleTerm type="text" authority="marcrelator">"#).raw(role);
    xml.raw("</roleTerm></role></name>");
}

fn write_subject(xml: &mut Xml, value: &Value, name: &str) {
    let attributes = [("xml:lang", value.lang()), ("valueURI", &links::authority_of(value))];
    xml.raw("<subject>").element(name, &attributes, &value.text).raw("</subject>");
}

fn write_language(xml: &mut Xml, value: &Value) {
    let (kind, authority, term) = match languages::of_code(&value.text) {
        Some(language) => match languages::bibliographic_code(language) {
            Some(code) => ("code", "iso639-2b", code),
            None => ("code", "iso639-3", languages::names(language).code),
        },
        None if languages::is_only_in_639_2(&value.text) => ("code", "iso639-2b", &*value.text),
        None => ("text", "", &*value.text),
    };
    xml.raw("<language>").element(
        "languageTerm",
        &[("type", kind), ("authority", authority)],
        term,
    );
    xml.raw("</language>");
}

fn write_rights(xml: &mut Xml, value: &Value) {
    let mut kind = ("type", "use and reproduction");
    match Statement::named(&value.text) {
        Some(statement) => {
            let attributes = [kind, ("xlink:href", &statement.uri)];
            xml.element("accessCondition", &attributes, &statement.label())
        }
        None => {
            if value.key == Key::AccessRights || Access::named_by(value).is_some() {
                kind.1 = "restriction on access";
            }
            xml.element("accessCondition", &[kind, ("xml:lang", value.lang())], &value.text)
        }
    };
}

fn write_related(xml: &mut Xml, value: &Value) {
    let kind = match value.key {
        Key::Relation => ("", ""),
        Key::Source => ("type", "original"),
        Key::IsPartOf => ("type", "host"),
        Key::HasPart => ("type", "constituent"),
        Key::HasFormat | Key::IsFormatOf => ("type", "otherFormat"),
        Key::HasVersion | Key::IsVersionOf => ("type", "otherVersion"),
        Key::Replaces => ("type", "preceding"),
        Key::IsReplacedBy => ("type", "succeeding"),
        Key::References | Key::IsReferencedBy => ("type", value.key.name()),
        key => ("otherType", key.name()),
    };
    xml.open("relatedItem", &[kind]);
    if links::is_web(&value.text) {
        xml.raw("<location>").element("url", &[], &links::strict(&value.text)).raw("</location>");
    } else {
        write_title(xml, value, "");
    }
    xml.close("relatedItem");
}

fn write_journal(xml: &mut Xml, item: &DigitalObject) {
    let keys = [Key::Journal, Key::Volume, Key::Issue, Key::Pages, Key::Issn];
    if !item.values.iter().any(|value| keys.contains(&value.key)) {
        return;
    }
    xml.open("relatedItem", &[("type", "host")]);
    item.all(Key::Journal).for_each(|journal| write_title(xml, journal, ""));
    for issn in item.all(Key::Issn) {
        xml.element("identifier", &[("type", "issn")], &articles::issn(&issn.text));
    }
    let parts = [Key::Volume, Key::Issue, Key::Pages].into_iter().filter_map(|key| item.first(key));
    write_group(xml, "part", parts, |xml, value| {
        if value.key != Key::Pages {
            xml.open("detail", &[("type", value.key.name())]);
            xml.element("number", &[], &value.text).close("detail");
            return;
        }
        xml.open("extent", &[("unit", "pages")]);
        match articles::page_range(&value.text) {
            Some((first, Some(last))) => xml.element("start", &[], first).element("end", &[], last),
            Some((first, None)) => xml.element("start", &[], first),
            None => xml.element("list", &[], &value.text),
        };
        xml.close("extent");
    });
    xml.close("relatedItem");
}

fn write_origin(xml: &mut Xml, item: &DigitalObject) {
    let values = item.all(Key::Publisher).chain(item.under(Key::Date));
    let key_date = dates::key_date(item);
    write_group(xml, "originInfo", values, |xml, value| {
        let (name, kind) = match value.key {
            Key::Publisher => ("publisher", ""),
            Key::Date if value.text.starts_with(eu_repo::EMBARGO_END) => ("dateOther", "available"),
            Key::Date | Key::Created => ("dateCreated", ""),
            Key::Issued => ("dateIssued", ""),
            Key::Modified => ("dateModified", ""),
            Key::Valid => ("dateValid", ""),
            Key::DateCopyrighted => ("copyrightDate", ""),
            key => ("dateOther", key.name()),
        };
        let is_plain = value.key != Key::Publisher && date::is_plain(&value.text);
        let is_key = key_date.is_some_and(|date| std::ptr::eq(date, value));
        let attributes = [
            ("type", kind),
            ("encoding", if is_plain { "w3cdtf" } else { "" }),
            ("keyDate", if is_key { "yes" } else { "" }),
            ("xml:lang", value.lang()),
            ("valueURI", &links::authority_of(value)),
        ];
        xml.element(name, &attributes, &value.text);
    });
}

fn write_physical_description(xml: &mut Xml, item: &DigitalObject) {
    let typed = item.under(Key::Format).map(|value| (value.key, value.lang(), &*value.text));
    let of_files =
        files::media_types_to_add(item).into_iter().map(|media| (Key::Format, "", media));
    write_group(xml, "physicalDescription", typed.chain(of_files), |xml, (key, lang, text)| {
        let name = match key {
            Key::Extent => "extent",
            Key::Format if terms::is_media_type(text) => "internetMediaType",
            _ => "form",
        };
        xml.element(name, &[("xml:lang", lang)], text);
    });
}

fn write_location(xml: &mut Xml, item: &DigitalObject, settings: &Settings) {
    const NONE: (&str, &str) = ("", "");
    let page = links::page(item)
        .map(|url| ([("usage", "primary display"), ("access", "object in context")], url));
    let thumbnail = item.thumbnail.iter().map(|image| ([("access", "preview"), NONE], &*image.url));
    let files = item.files.iter().map(|file| {
        let label = ("displayLabel", file.label.as_deref().unwrap_or_default());
        ([("access", "raw object"), label], &*file.url)
    });
    // DPLA's hubs take every "raw object" for a master, so copies are marked with a note instead.
    let copies = files::access_copies(item).map(|url| ([("note", "access copy"), NONE], url));
    let manifest = files::manifest(item, settings);
    let manifest = manifest.as_deref().map(|url| ([("note", "iiif-manifest"), NONE], url));
    let urls = page.into_iter().chain(thumbnail).chain(files).chain(copies).chain(manifest);
    write_group(xml, "location", urls, |xml, (attributes, url)| {
        xml.element("url", &attributes, &links::strict(url));
    });
}
