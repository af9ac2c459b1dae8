//! Tells files apart by their bytes, so that a closed scan is known under any name.

use std::ffi::{OsStr, OsString};
use std::path::Path;

use foldhash::{HashMap, HashSet};
use rayon::prelude::*;
use xxhash_rust::xxh3::xxh3_64;

use crate::base::error::Result;
use crate::model::{LocalFile, Settings};

/// Gives the hash of a file below the archive's folder.
pub type HashOf<'a> = &'a (dyn Fn(&Path) -> Result<u64> + Sync);

#[derive(Default)]
pub struct Contents {
    by_source: HashMap<OsString, u64>,
    /// Those of the files that `open_files` names.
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

    /// `None` for a file that has nothing to hide, or that no closed file can be compared with.
    pub fn hash(&self, file: &LocalFile) -> Option<u64> {
        self.by_source.get(file.source.as_os_str()).copied().filter(|hash| !is_blank(*hash))
    }

    /// Whether `open_files` names the file, or one with the same bytes.
    pub fn is_called_open(&self, file: &LocalFile) -> bool {
        self.by_source.get(file.source.as_os_str()).is_some_and(|hash| self.open.contains(hash))
    }
}

/// Whether this is the hash of a file in which nothing has been typed. Two of those are no copies.
pub fn is_blank(hash: u64) -> bool {
    const BLANK: [&str; 5] = ["", "\n", "\r\n", "\u{feff}", "\u{feff}\r\n"];
    BLANK.iter().any(|text| xxh3_64(text.as_bytes()) == hash)
}
