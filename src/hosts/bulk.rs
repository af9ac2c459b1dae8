//! What GitHub Pages can offer harvesters by itself: whole lists as plain files.

use rayon::prelude::*;

use crate::base::error::Result;
use crate::base::sink::Sink;
use crate::base::xml::Xml;
use crate::endpoint::describe::{self, IdentifyFields};
use crate::endpoint::{Record, Records, response};
use crate::ledger::Publication;
use crate::model::Settings;
use crate::model::addresses::{self, STATIC_REPOSITORY};
use crate::model::oai::{self, Datestamp, Prefix};

/// Writes one format's files, if the host serves only files.
pub fn write(publication: &Publication, records: &Records, sink: &dyn Sink) -> Result<()> {
    let (settings, ledger) = (publication.settings(), &publication.ledger);
    if !settings.host.serves_only_files() {
        return Ok(());
    }
    records.lists(ledger.sets.keys()).into_par_iter().try_for_each(|(spec, list)| {
        let set = ledger.sets.get_key_value(spec).map(|(set, _)| set);
        let path = addresses::bulk_list(records.prefix, set);
        sink.put(
            &path,
            whole_list(&settings.url_of(&path), records.prefix, spec, &list)?.as_str().as_bytes(),
        )
    })?;
    if *records.prefix == settings.formats[0].name.prefix {
        sink.put(STATIC_REPOSITORY, static_repository(publication, records)?.as_str().as_bytes())?;
    }
    Ok(())
}

/// Allocates the whole buffer at once. It may be as large as the archive, and growing it step by
/// step would leave several copies in memory.
fn with_room_for<'a>(records: impl Iterator<Item = &'a Record<'a>>) -> Xml {
    const MORE_MARKUP: usize = 64;
    Xml::with_capacity(records.map(|record| record.size() + MORE_MARKUP).sum::<usize>() + 4096)
}

/// One ListRecords response with the whole list. It cannot be split by tokens, because the host
/// ignores the query and would send the same file again.
fn whole_list(url: &str, prefix: &Prefix, set: &str, list: &[&Record]) -> Result<Xml> {
    let mut xml = with_room_for(list.iter().copied());
    // The response is dated by its last change, so that the file changes only when its records do.
    let date = list.last().map_or(Datestamp::EPOCH, |record| record.entry.stamp);
    xml.raw(response::START).element("responseDate", &[], &date.to_string());
    xml.element(
        "request",
        &[("verb", "ListRecords"), ("metadataPrefix", prefix.as_str()), ("set", set)],
        url,
    );
    if list.is_empty() {
        xml.element("error", &[("code", "noRecordsMatch")], "This list has no records.");
    } else {
        xml.open("ListRecords", &[]);
        for record in list {
            record.texts()?.iter().for_each(|text| _ = xml.raw(text));
        }
        xml.close("ListRecords");
    }
    xml.raw(response::END);
    Ok(xml)
}

/// A Static Repository gateway accepts the file only if its `baseURL` is the gateway's address,
/// followed by the file's address without the scheme.
fn static_base_url(settings: &Settings) -> String {
    let file = settings.url_of(STATIC_REPOSITORY);
    let Some(gateway) = &settings.gateway else { return file };
    let file = file.split_once("://").map_or(&*file, |(_, rest)| rest).replace(':', "%3A");
    format!("{}/{file}", gateway.as_str().trim_end_matches('/'))
}

/// An OAI Static Repository file. That format has no sets and no deleted records, and its
/// datestamps are days.
fn static_repository(publication: &Publication, records: &Records) -> Result<Xml> {
    let settings = publication.settings();
    let namespace = "http://www.openarchives.org/OAI/2.0/static-repository";
    let location = format!("{namespace} {namespace}.xsd");
    let mut xml = with_room_for(records.all.iter());
    xml.raw(r#"<?xml version="1.0" encoding="UTF-8"?>"#).open(
        "Repository",
        &[
            ("xmlns", namespace),
            ("xmlns:oai", oai::NAMESPACE),
            ("xmlns:xsi", oai::XSI_NAMESPACE),
            ("xsi:schemaLocation", &location),
        ],
    );
    let fields = IdentifyFields {
        base_url: &static_base_url(settings),
        earliest: &publication.ledger.earliest_stamp().day().to_string(),
        deleted_record: "no",
        granularity: "YYYY-MM-DD",
    };
    describe::identity(settings, &fields, "oai:", xml.open("Identify", &[]));
    let formats = describe::formats([&settings.formats[0].name].into_iter(), "oai:");
    xml.close("Identify")
        .open("ListMetadataFormats", &[])
        .raw(formats.as_str())
        .close("ListMetadataFormats");
    xml.open("ListRecords", &[("metadataPrefix", records.prefix.as_str())]);
    for (record, metadata) in
        records.all.iter().filter_map(|record| Some((record, record.metadata.as_ref()?)))
    {
        xml.raw("<oai:record><oai:header>").element(
            "oai:identifier",
            &[],
            record.entry.identifier.as_str(),
        );
        xml.element("oai:datestamp", &[], &record.entry.stamp.day().to_string());
        xml.raw("</oai:header><oai:metadata>")
            .raw(&metadata.text()?)
            .raw("</oai:metadata></oai:record>\n");
    }
    xml.close("ListRecords").close("Repository").raw("\n");
    Ok(xml)
}
