//! The files of the search and the indexes. `tests/live/test_search.py` uses them in a browser.

mod browse;
mod changes;
mod files;
mod map;
mod timeline;

use std::collections::BTreeMap;

use crate::media::samples::png;
use crate::support::Archive;

fn built(settings: &str, items: impl IntoIterator<Item = String>) -> Archive {
    let archive = Archive::new(settings);
    for (number, text) in items.into_iter().enumerate() {
        archive.write(&format!("items/n{number}.yaml"), text);
    }
    archive.ok(&["build", "--at", "2020-01-01"]);
    archive
}

/// The site's files in a folder, by their paths from the site's root.
fn below(archive: &Archive, folder: &str) -> BTreeMap<String, String> {
    let within = |(path, bytes): (String, Vec<u8>)| {
        let path = path.strip_prefix("public/").filter(|path| path.starts_with(folder))?;
        Some((path.to_owned(), String::from_utf8(bytes).unwrap()))
    };
    archive.files().into_iter().filter_map(within).collect()
}

/// Writes `files/NAME.png`. It holds its name, so that no two are copies of each other.
fn put_picture(archive: &Archive, name: &str) {
    let comment = format!("Title\0{name}").into_bytes();
    archive.write(&format!("files/{name}.png"), png(20, 20, &[(b"tEXt", comment)]));
}
