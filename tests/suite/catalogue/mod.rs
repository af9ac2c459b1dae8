//! The catalogue's files. `tests/live/test_catalogue.py` reads them in a browser.

mod articles;
mod changes;
mod curating;
mod files;
mod machines;
mod orders;
mod pages;
mod preview;
mod reading;
mod templates;

use std::collections::BTreeMap;

use crate::support::Archive;

const SETS: &str = "sets:\n  photos: Photographs\n  photos:bridges: Bridges\n  maps: Maps\n";

const ARTICLE: &str = "\
title: Floods
creator: {value: 'Alder, Ada', affiliation: Wend University, uri: 'https://viaf.example.org/1'}
date: 1998
journal: Wend Review
volume: 3
issue: 2
pages: 10–24
issn: 1234-5679
identifier: ['doi:10.1234/a<b', 'hdl:1765/9']
coordinates: 46.73, -117.00
note: [{value: Torn, label: Condition}, A gift]
";

/// An archive with these items, built once.
fn built(settings: &str, items: &[(&str, &str)]) -> Archive {
    let archive = Archive::new(settings);
    for (id, text) in items {
        archive.write(&format!("items/{id}.yaml"), text);
    }
    archive.ok(&["build", "--at", "2020-01-01"]);
    archive
}

/// The site without its endpoint.
fn catalogue(archive: &Archive) -> BTreeMap<String, String> {
    let in_catalogue = |(path, bytes): (String, Vec<u8>)| {
        let path = path.strip_prefix("public/").filter(|path| !path.starts_with(['.']))?;
        (!path.starts_with("oai"))
            .then(|| (path.to_owned(), String::from_utf8_lossy(&bytes).into_owned()))
    };
    archive.files().into_iter().filter_map(in_catalogue).collect()
}

#[track_caller]
fn assert_lacks(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(!text.contains(part), "{part:?} in:\n{text}");
    }
}
