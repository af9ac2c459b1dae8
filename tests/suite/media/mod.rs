//! Pictures, the cache and what is hidden in files. `tests/live/test_pictures.py` compares with other decoders.

mod bad_input;
mod cache;
mod copies;
mod hidden;
mod originals;
mod redaction;
pub mod samples;
mod static_files;
mod text;
mod zoom;

use std::fs;

use oaigen::build;
use oaigen::media::{Cache, Collection};

use crate::support::Archive;

/// An archive with one item for each file, named after it without its extension.
fn archive_of(settings: &str, files: &[(&str, Vec<u8>)]) -> Archive {
    let archive = Archive::new(settings);
    for (name, content) in files {
        archive.write(&format!("files/{name}"), content);
        let stem = name.split('.').next().unwrap();
        archive.write(&format!("items/{stem}.yaml"), format!("title: {stem}\nfile: {name}\n"));
    }
    archive
}

/// Builds, and returns the warnings.
#[track_caller]
fn build(archive: &Archive) -> String {
    let run = archive.run(&["build"]);
    assert_eq!(run.status, 0, "{}", run.err);
    run.err
}

fn collection(archive: &Archive, cache: Cache) -> Collection {
    let today = chrono::NaiveDate::from_ymd_opt(2026, 1, 1).unwrap();
    build::load(archive.root(), today, cache).unwrap().collection
}

#[track_caller]
fn published(archive: &Archive, path: &str) -> Vec<u8> {
    fs::read(archive.path(&format!("public/{path}"))).unwrap()
}

/// The published files and copies.
fn offered(archive: &Archive) -> Vec<String> {
    let paths = archive.files().into_keys();
    let in_site = paths.filter_map(|path| Some(path.strip_prefix("public/")?.to_owned()));
    in_site.filter(|path| path.starts_with("files/") || path.starts_with("pictures/")).collect()
}

fn contains(bytes: &[u8], part: &[u8]) -> bool {
    memchr::memmem::find(bytes, part).is_some()
}
