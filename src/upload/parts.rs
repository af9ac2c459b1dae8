//! Parts: files under temporary names, which get their real names once they are whole.
//!
//! All parts are in `oaigen/`, so one listing shows what a cut upload has left. A part's name says
//! who wrote it and which file it is to become, so a later upload can use it.

use super::{Entry, list};
use crate::model::layout::ENDPOINT;

pub struct Part {
    pub name: String,
    pub key: String,
    pub size: Option<u64>,
}

/// Differs for each name and content, and does not give the name away.
pub fn key(name: &str, hash: &str) -> String {
    list::hash(format!("{hash} {name}"))
}

pub fn name(keeper: &str, key: &str) -> String {
    format!("{ENDPOINT}/upload-{keeper}-{key}.part")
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
