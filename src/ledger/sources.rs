//! The *sources* of a site are what it is made from besides its items: the settings, `pages/`,
//! `static/` and `templates/`. The ledger keeps a hash of each, and when it changed. That is how a
//! build tells whether the keeper has edited a source, or only has an outdated copy of it.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use super::Ledger;
use super::guards::Hazard;
use crate::archive::articles;
use crate::base::diagnostic::{Diagnostic, Position};
use crate::base::error::{IoContext, Result};
use crate::base::{folder, source};
use crate::media::Collection;
use crate::model::layout::{PAGES, STATIC, TEMPLATES};
use crate::model::oai::Datestamp;
use crate::model::settings;

pub(super) const NAMES: [&str; 4] = [settings::FILE, PAGES, STATIC, TEMPLATES];

/// The fields are in this order so that the later of two states compares as the greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Source {
    /// The stamp of the build that last found it changed.
    pub changed: Datestamp,
    /// 0 for a folder without files.
    pub hash: u64,
}

/// The sources by their names in the archive's folder. One that has always been empty is left out.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Sources(pub(super) BTreeMap<&'static str, Source>);

impl Sources {
    pub(super) fn hash(&self, name: &str) -> u64 {
        self.0.get(name).map_or(0, |source| source.hash)
    }

    /// The names of those that are not the same in both.
    pub fn differing_from(&self, other: &Self) -> Vec<&'static str> {
        NAMES.into_iter().filter(|name| self.hash(name) != other.hash(name)).collect()
    }

    pub(super) fn keep_later(&mut self, name: &'static str, source: Source) {
        self.0.entry(name).and_modify(|own| *own = source.max(*own)).or_insert(source);
    }

    /// Takes the hashes that [`hashes`] gave, and returns the names of those that changed.
    pub(super) fn advance(&mut self, hashes: [u64; 4], changed: Datestamp) -> Vec<&'static str> {
        let all = NAMES.into_iter().zip(hashes);
        let new: Vec<_> = all.filter(|(name, hash)| self.hash(name) != *hash).collect();
        self.0.extend(new.iter().map(|&(name, hash)| (name, Source { changed, hash })));
        new.into_iter().map(|(name, _)| name).collect()
    }
}

impl Ledger {
    /// The sources whose state comes from a build that `other` does not know of, with their hashes.
    pub fn sources_new_to(&self, other: &Self) -> Vec<(&'static str, u64)> {
        let unknown = self.history.stamps_unknown_to(&other.history);
        let new = self.sources.0.iter().filter(|(_, source)| unknown.contains(&source.changed));
        new.map(|(name, source)| (*name, source.hash)).collect()
    }
}

/// Stops the first build after an upgrade from 0.1 for each Markdown file in `pages/`. That release
/// ignored the folder, so the keeper never chose to publish what is in it.
pub(super) fn pages_left_from_0_1(collection: &Collection) -> Result<Vec<(Hazard, Diagnostic)>> {
    let stop = |file: &PathBuf| {
        let cause = "oaigen now publishes the Markdown files of pages/, which 0.1 left alone";
        let remedy = format!(
            "move what is not for everyone out of pages/; to publish the rest, {}",
            Hazard::Pages.hint()
        );
        (Hazard::Pages, Diagnostic::error(file, Position::START, cause, remedy))
    };
    Ok(articles::files(&collection.root, &mut Vec::new())?.iter().map(stop).collect())
}

/// The present hash of each source, in the order of [`NAMES`]. Comments and blank lines in the
/// settings do not count.
pub(super) fn hashes(collection: &Collection) -> Result<[u64; 4]> {
    let root = &collection.root;
    let settings = text_of(&root.join(settings::FILE))?;
    let lines = settings.split(|byte| *byte == b'\n').map(<[u8]>::trim_ascii_end);
    let lines = lines.filter(|line| !matches!(line.trim_ascii_start(), [] | [b'#', ..]));
    let settings = xxh3_64(&lines.collect::<Vec<_>>().join(&b'\n'));
    let statics = combined_hash(collection.static_hashes());
    Ok([settings, hash_of_texts(root, PAGES)?, statics, hash_of_texts(root, TEMPLATES)?])
}

fn hash_of_texts(root: &Path, name: &str) -> Result<u64> {
    // Warnings are dropped here, because the catalogue gives them when it reads these files.
    let files = folder::list(root, name, &[], &mut Vec::new())?.files;
    let hashed = |file: &Path| Ok((folder::relative(root, file), xxh3_64(&text_of(file)?)));
    let hashes = files.iter().map(|file| hashed(file)).collect::<Result<Vec<_>>>()?;
    Ok(combined_hash(hashes.iter().map(|(path, hash)| (&**path, *hash))))
}

/// The file's bytes without carriage returns, so that a git checkout on Windows has the same hash.
fn text_of(path: &Path) -> Result<Vec<u8>> {
    let (file, mut bytes) = (File::open(path).when("read", path)?, Vec::new());
    // A page or template that is larger than this is refused, so the rest cannot matter.
    file.take(source::MEGABYTE).read_to_end(&mut bytes).when("read", path)?;
    bytes.retain(|byte| *byte != b'\r');
    Ok(bytes)
}

fn combined_hash<'a>(files: impl Iterator<Item = (&'a str, u64)>) -> u64 {
    files.map(|(path, hash)| xxh3_64_with_seed(path.as_bytes(), hash)).fold(0, u64::wrapping_add)
}
