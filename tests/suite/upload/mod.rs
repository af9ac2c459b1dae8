//! Uploads: to a folder with the real command, and to a server in memory that fails on demand.

mod addresses;
mod cuts;
mod folder;
mod keepers;
mod memory;

use std::collections::BTreeMap;

use crate::support::Archive;

type Files = BTreeMap<String, Vec<u8>>;

const LIST: &str = "oaigen/uploaded.json";

/// A built archive with the items `a`, `b` and `grey`, and a file in a folder of `static/`.
fn built() -> Archive {
    let archive = Archive::new("search: false\n");
    for id in ["a", "b", "grey"] {
        archive.write(&format!("items/{id}.yaml"), format!("title: Item {id}\n"));
    }
    archive.write("static/patients/list.txt", "Names");
    archive.ok(&["build", "--at", "2020-01-01"]);
    archive
}

/// Changes one item, withdraws another and the folder in `static/`, and builds.
fn edit(archive: &Archive) {
    archive.write("items/a.yaml", "title: Item z\n");
    archive.write("items/grey.yaml", "title: Item grey\nstatus: withdrawn\n");
    archive.remove("static/patients/list.txt");
    archive.ok(&["build", "--at", "2020-02-01"]);
}

/// What a server should have after an upload, apart from the list.
fn site_of(archive: &Archive) -> Files {
    let in_site = |(path, bytes): (String, _)| Some((path.strip_prefix("public/")?.into(), bytes));
    let mut files: Files = archive.files().into_iter().filter_map(in_site).collect();
    files.remove(".oaigen-files");
    files
}

#[track_caller]
fn assert_is_site(mut found: Files, site: &Files) {
    let list: serde_json::Value = serde_json::from_slice(&found.remove(LIST).unwrap()).unwrap();
    assert_eq!(Vec::from_iter(found.keys()), Vec::from_iter(site.keys()));
    assert!(found == *site, "a file has other bytes");
    assert!(list["files"].as_object().unwrap().keys().eq(site.keys()));
}
