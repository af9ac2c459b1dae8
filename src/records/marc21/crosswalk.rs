//! The field for each key, after the Library of Congress's crosswalk from Dublin Core to MARC.

use super::Field;
use crate::media::DigitalObject;
use crate::model::terms::access::Access;
use crate::model::terms::links::{self, Scheme};
use crate::model::terms::rights::Statement;
use crate::model::terms::{self, articles, eu_repo, languages};
use crate::model::{Detail, Key, Settings, Value, titles};
use crate::records::{dublin_core, files};

pub fn fields<'a>(item: &'a DigitalObject, settings: &'a Settings) -> Vec<Field<'a>> {
    let title = item.first(Key::Title);
    let is_elsewhere = |value: &Value| {
        title.is_some_and(|title| std::ptr::eq(title, value))
            || value.key == Key::Identifier && links::page(item) == Some(&value.text)
    };
    let mut fields = vec![
        Field::new("042  ", "a", "dc"),
        title_statement(item, settings),
        publication(item),
        journal(item),
        Field::new("852  ", "a", terms::data_provider(item, settings)),
    ];
    fields.extend(item.values.iter().filter(|value| !is_elsewhere(value)).filter_map(field_of));
    fields.extend(item.all(Key::Identifier).filter_map(|value| doi(&value.text)));
    fields.extend(dublin_core::coordinates(item).map(|point| {
        let (east, north) =
            (format!("{:+011.6}", point.longitude), format!("{:+011.6}", point.latitude));
        let field = Field::new("0340 ", "a", "a").and("d", east.clone()).and("e", east);
        field.and("f", north.clone()).and("g", north)
    }));
    fields.extend(addresses(item, settings));
    fields
}

fn field_of(value: &Value) -> Option<Field<'_>> {
    let text = value.text.as_str();
    let field = |tag, code| Field::new(tag, code, text);
    let heading = |tag| field(tag, "a").and("0", links::authority_of(value));
    let name = |role: &'static str| {
        let orcid = value.detail(Detail::Orcid).map(|orcid| [links::ORCID, orcid].concat());
        let field = field("720  ", "a").and("e", role).and("0", links::authority_of(value));
        field.and("1", orcid.unwrap_or_default())
    };
    let related = |tag| field(tag, if Scheme::of(text).is_some() { "o" } else { "n" });
    let has_authority = value.detail(Detail::Uri).is_some();
    Some(match value.key {
        Key::Title | Key::Alternative => field("24633", "a"),
        Key::Creator => name("author"),
        Key::Contributor => name(""),
        Key::Advisor => name("degree supervisor"),
        Key::Subject => heading("653  "),
        Key::Description => field("520  ", "a"),
        Key::Abstract => field("5203 ", "a"),
        Key::TableOfContents => field("5050 ", "a"),
        Key::Note => Field::new("500  ", "a", dublin_core::labelled(value)),
        Key::Degree => field("502  ", "a"),
        Key::Available => field("307  ", "a"),
        Key::Modified => field("046  ", "j"),
        Key::Valid => field("046  ", "m"),
        Key::DateCopyrighted => field("542  ", "g"),
        Key::DateAccepted => Field::new("500  ", "a", format!("Accepted: {text}")),
        Key::DateSubmitted => Field::new("500  ", "a", format!("Submitted: {text}")),
        Key::Type => field("655 7", "a").and("2", "local"),
        Key::Format if terms::is_media_type(text) => field("347  ", "b"),
        Key::Format | Key::Medium => field("340  ", "a"),
        Key::Extent => field("300  ", "a"),
        Key::Identifier if links::is_web(text) => Field::new("85640", "u", links::strict(text)),
        Key::Identifier if links::doi(text).is_none() => field("0248 ", "a"),
        Key::BibliographicCitation => field("524  ", "a"),
        Key::Language => match languages::catalogue_code(text) {
            Some(code) => Field::new("041  ", "a", code),
            None => field("546  ", "a"),
        },
        Key::Source => related("7860 "),
        Key::IsPartOf => related("7730 "),
        Key::HasPart => related("7740 "),
        Key::HasVersion | Key::IsVersionOf => related("7750 "),
        Key::HasFormat | Key::IsFormatOf => related("7760 "),
        Key::Replaces => related("78000"),
        Key::IsReplacedBy => related("78500"),
        Key::IsReferencedBy => field("5100 ", "a"),
        Key::Requires => field("538  ", "a"),
        Key::Relation | Key::ConformsTo | Key::IsRequiredBy | Key::References => related("7870 "),
        Key::Coverage | Key::Spatial if has_authority => heading("651 4"),
        Key::Coverage => field("500  ", "a"),
        Key::Spatial => field("522  ", "a"),
        Key::Temporal => field("513  ", "b"),
        Key::AccessRights => field("506  ", "a"),
        Key::Rights if Access::named_by(value).is_some() => field("506  ", "a"),
        Key::Rights | Key::License => match Statement::named(text) {
            Some(statement) => Field::new("540  ", "a", statement.label()).and("u", statement.uri),
            None => field("540  ", "a"),
        },
        Key::RightsHolder => field("542  ", "d"),
        Key::Provenance => field("561  ", "a"),
        Key::Audience | Key::EducationLevel | Key::Mediator => field("521  ", "a"),
        Key::InstructionalMethod => field("500  ", "a"),
        Key::AccrualMethod => field("541  ", "c"),
        Key::AccrualPeriodicity => field("310  ", "a"),
        Key::AccrualPolicy => field("584  ", "a"),
        Key::Funding => {
            let grant = eu_repo::Grant::named_by(value)?;
            field("536  ", "a").and("c", grant.award).and("e", grant.programme)
        }
        _ => return None,
    })
}

/// Catalogues refuse a record without this field. Its second indicator is the number of characters
/// that they pass over when they sort, such as the four of "The ".
fn title_statement<'a>(item: &'a DigitalObject, settings: &Settings) -> Field<'a> {
    const TAGS: [&str; 10] =
        ["24500", "24501", "24502", "24503", "24504", "24505", "24506", "24507", "24508", "24509"];
    let Some(title) = item.first(Key::Title) else {
        return Field::new(TAGS[0], "a", "[Untitled]");
    };
    let skipped = titles::skipped_characters(title, item, settings);
    Field::new(TAGS.get(skipped).unwrap_or(&TAGS[0]), "a", title.text.as_str())
}

fn doi(identifier: &str) -> Option<Field<'_>> {
    Some(Field::new("0247 ", "a", links::doi(identifier)?).and("2", "doi"))
}

/// Publishers, and the dates of the work.
fn publication(item: &DigitalObject) -> Field<'_> {
    let dates = [Key::Issued, Key::Date, Key::Created].into_iter().flat_map(|key| item.all(key));
    let dates = dates.filter(|value| !value.text.starts_with(eu_repo::EMBARGO_END));
    let publishers = item.all(Key::Publisher).map(|value| ("b", value.text.as_str().into()));
    let dates = dates.enumerate().map(|(index, value)| {
        (if value.key == Key::Created && index > 0 { "g" } else { "c" }, value.text.as_str().into())
    });
    Field { tag: "260  ", subfields: publishers.chain(dates).collect() }
}

fn journal(item: &DigitalObject) -> Field<'_> {
    let title = item.first(Key::Journal).map_or("", |journal| &journal.text);
    let issn = item.first(Key::Issn).map(|issn| articles::issn(&issn.text));
    let field = Field::new("7730 ", "t", title).and("g", articles::place_in_journal(item));
    field.and("x", issn.unwrap_or_default())
}

/// The 856 fields: the item's page, its files, and then a picture, the thumbnail and the manifest.
fn addresses<'a>(item: &'a DigitalObject, settings: &Settings) -> Vec<Field<'a>> {
    let link = |tag, part: &'a str, url: &str, media: Option<&'static str>| {
        let field = Field::new(tag, "3", part).and("u", links::strict(url).into_owned());
        field.and("q", media.unwrap_or_default())
    };
    let page = links::page(item).map(|url| link("85640", "", url, None));
    let files = item.files.iter().map(|file| {
        link("85640", file.label.as_deref().unwrap_or_default(), &file.url, file.media_type)
    });
    // One picture is enough for a catalogue, and binary MARC has no room for a whole album's.
    let picture = item.pictures().next().filter(|(file, picture)| picture.access.url != file.url);
    let picture = picture.map(|(_, picture)| ("Picture", &picture.access));
    let images =
        picture.into_iter().chain(item.thumbnail.iter().map(|image| ("Thumbnail", &**image)));
    let images = images.map(|(part, image)| link("85642", part, &image.url, image.media_type));
    let manifest =
        files::manifest(item, settings).map(|url| link("85641", "IIIF manifest", &url, None));
    page.into_iter().chain(files).chain(images).chain(manifest).collect()
}
