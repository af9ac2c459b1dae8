//! The lists on the server, which say what uploads have put there.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Component, Path};

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::BuiltFile;

/// The files that the last finished upload left. Anyone can read this list, so it names only what
/// is published.
pub const FINISHED: &str = "oaigen/uploaded.json";
/// What differs from [`FINISHED`] while an upload is under way, or after one was interrupted.
pub const UNDER_WAY: &str = "oaigen/uploading.json";
/// Stands in place of the hash of a file that is ours, but may be missing or have any content.
pub const UNKNOWN: &str = "";

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct List {
    /// Each name with its hash: 16 digits of XXH3, or 32 of SHA-256 if the action of 0.2 sent it.
    pub files: BTreeMap<String, String>,
    /// Top-level folders that an upload made, and that no longer have any of our files. Each is
    /// given by a hash of its name, which may be private by now. The lists of 0.2 have the name
    /// itself.
    #[serde(default)]
    pub folders: BTreeSet<String>,
    /// Files whose parts are whole and are being renamed, with their hashes and sizes.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub arriving: BTreeMap<String, (String, u64)>,
}

impl List {
    /// Anyone who can write to the server can change a list. So names that lead out of the site's
    /// folder are dropped, or an upload could be made to delete other files.
    pub fn parse(bytes: &[u8]) -> Option<Self> {
        let mut list: Self = serde_json::from_slice(bytes).ok()?;
        list.files.retain(|name, _| is_inside(name));
        list.arriving.retain(|name, _| is_inside(name));
        Some(list)
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        serde_json::to_vec(self).unwrap_or_default()
    }

    pub fn has_folder(&self, name: &str) -> bool {
        self.folders.contains(name) || self.folders.contains(&hash(name))
    }
}

pub fn hash(bytes: impl AsRef<[u8]>) -> String {
    format!("{:016x}", xxh3_64(bytes.as_ref()))
}

pub fn hash_of(file: &BuiltFile) -> String {
    format!("{:016x}", file.hash)
}

pub fn is_inside(name: &str) -> bool {
    !name.contains(['\r', '\n', '\0'])
        && name.split('/').all(|part| !matches!(part, "" | "." | ".."))
        && Path::new(name).components().all(|part| matches!(part, Component::Normal(_)))
}

/// The top-level file or folder of a path.
pub fn top_of(name: &str) -> &str {
    name.split_once('/').map_or(name, |(top, _)| top)
}

/// All the folders above these files. Each sorts after its parent.
pub fn folders_of<'a>(names: impl IntoIterator<Item = &'a String>) -> BTreeSet<&'a str> {
    let above = |name: &'a String| name.match_indices('/').map(|(end, _)| &name[..end]);
    names.into_iter().flat_map(above).collect()
}
