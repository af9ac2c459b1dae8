//! A part is a file that is uploaded under a temporary name, and gets its real name once it is
//! whole.
//!
//! All parts are in `oaigen/`, so one listing shows what an interrupted upload has left. A part's
//! name has the id of the claim that wrote it and a key for the file that it is to become, so a
//! later upload can use it.

use super::{Entry, list};
use crate::model::layout::ENDPOINT;

pub struct Part {
    pub name: String,
    pub key: String,
    pub size: Option<u64>,
}

/// The key differs for each name and content, and does not reveal the name.
pub fn key(name: &str, hash: &str) -> String {
    list::hash(format!("{hash} {name}"))
}

pub fn name(claim_id: &str, key: &str) -> String {
    format!("{ENDPOINT}/upload-{claim_id}-{key}.part")
}

/// The parts in a listing of `oaigen/`.
pub fn among(entries: &[Entry]) -> Vec<Part> {
    let part = |entry: &Entry| {
        let (_, key) =
            entry.name.strip_prefix("upload-")?.strip_suffix(".part")?.split_once('-')?;
        let name = format!("{ENDPOINT}/{}", entry.name);
        Some(Part { name, key: key.to_owned(), size: entry.size })
    };
    entries.iter().filter_map(part).collect()
}
