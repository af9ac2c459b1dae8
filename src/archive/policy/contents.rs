//! Identifies files by their bytes, so that a closed scan is recognised under any name.

use std::ffi::{OsStr, OsString};
use std::path::Path;

use foldhash::{HashMap, HashSet};
use rayon::prelude::*;
use xxhash_rust::xxh3::xxh3_64;

use crate::base::error::Result;
use crate::model::{LocalFile, Settings};

/// Hashes a file, given its path below the archive's folder. The caller supplies this, so that it
/// can remember hashes from one build to the next.
pub type HashOf<'a> = &'a (dyn Fn(&Path) -> Result<u64> + Sync);

#[derive(Default)]
pub struct Contents {
    /// The hash of each file, by its path once links are followed.
    by_source: HashMap<OsString, u64>,
    /// The hashes of the files that the setting `open_files` names.
    open: HashSet<u64>,
}

impl Contents {
    pub fn of<'a>(
        files: impl Iterator<Item = &'a LocalFile>,
        settings: &Settings,
        hash_of: HashOf,
    ) -> Result<Self> {
        let mut is_open = HashMap::<&OsStr, bool>::default();
        for file in files {
            *is_open.entry(file.source.as_os_str()).or_default() |=
                settings.access.opens_file(&file.path);
        }
        let hashed = Vec::from_iter(is_open)
            .into_par_iter()
            .map(|(source, is_open)| Ok((source, hash_of(Path::new(source))?, is_open)));
        let mut contents = Self::default();
        for (source, hash, is_open) in hashed.collect::<Result<Vec<_>>>()? {
            contents.by_source.insert(source.to_owned(), hash);
            contents.open.extend(is_open.then_some(hash));
        }
        Ok(contents)
    }

    /// `None` for a blank file, and for a file that was not hashed because it cannot be held back.
    pub fn hash(&self, file: &LocalFile) -> Option<u64> {
        self.by_source.get(file.source.as_os_str()).copied().filter(|hash| !is_blank(*hash))
    }

    /// Whether `open_files` names the file, or one with the same bytes.
    pub fn is_called_open(&self, file: &LocalFile) -> bool {
        self.by_source.get(file.source.as_os_str()).is_some_and(|hash| self.open.contains(hash))
    }
}

/// Whether this is the hash of an empty text file. Many items may have an empty transcript, and
/// closing one of those must not hold back the others.
pub fn is_blank(hash: u64) -> bool {
    const BLANK: [&str; 5] = ["", "\n", "\r\n", "\u{feff}", "\u{feff}\r\n"];
    BLANK.iter().any(|text| xxh3_64(text.as_bytes()) == hash)
}
