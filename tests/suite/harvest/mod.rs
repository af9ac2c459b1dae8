//! `oaigen import`, from an endpoint and from saved responses.

mod again;
mod files;
mod formats;
mod fuzz;
mod network;
mod reading;
mod records;

use crate::support::Archive;
use crate::verify::web::envelope;

const STAMP: &str = "2011-02-03T04:05:06Z";
const LINK: &str = "<dc:identifier>https://old.example.org/1</dc:identifier>";

pub fn header(id: &str, stamp: &str, sets: &[&str]) -> String {
    let sets: String = sets.iter().map(|set| format!("<setSpec>{set}</setSpec>")).collect();
    format!("<identifier>oai:example.org:{id}</identifier><datestamp>{stamp}</datestamp>{sets}")
}

pub fn record_with(header: &str, fields: &str) -> String {
    format!(
        "<record><header>{header}</header><metadata>\
         <oai_dc:dc xmlns:oai_dc='http://www.openarchives.org/OAI/2.0/oai_dc/' \
         xmlns:dc='http://purl.org/dc/elements/1.1/'>{fields}</oai_dc:dc></metadata></record>\n"
    )
}

/// A record that oaigen can serve unchanged.
fn record(id: &str, stamp: &str, title: &str) -> String {
    record_with(&header(id, stamp, &[]), &format!("<dc:title>{title}</dc:title>{LINK}"))
}

fn deleted(id: &str, stamp: &str, sets: &[&str]) -> String {
    format!("<record><header status='deleted'>{}</header></record>\n", header(id, stamp, sets))
}

pub fn list(records: &str) -> String {
    envelope(&format!("<ListRecords>{records}</ListRecords>"))
}

/// Imports the records as one saved response, and returns the report.
#[track_caller]
fn import(archive: &Archive, records: &str) -> String {
    archive.write("saved.xml", list(records));
    archive.ok(&["import", "saved.xml"])
}

/// Builds, and returns the ids whose datestamp that moved.
#[track_caller]
fn moved_by_build(archive: &Archive) -> Vec<String> {
    let start = oaigen::model::oai::Datestamp::now();
    archive.ok(&["build"]);
    let moved = archive.ledger().entries.into_iter().filter(|entry| entry.pending);
    moved
        .inspect(|entry| assert!(entry.stamp > start))
        .map(|entry| entry.identifier.as_str().replace("oai:example.org:", ""))
        .collect()
}

fn item(archive: &Archive, stem: &str) -> String {
    archive.read(&format!("items/{stem}.yaml"))
}
