//! What the ledger knows of one item.

use std::collections::BTreeSet;
use std::sync::Arc;

use crate::model::oai::{Datestamp, Identifier, Prefix, SetSpec};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    pub identifier: Identifier,
    pub stamp: Datestamp,
    /// The stamp of the build that last found the item changed. A renewal leaves it alone.
    pub changed: Datestamp,
    /// The stamp has not yet been seen live before it passed.
    pub pending: bool,
    /// The first stamp under which the item, as it is now, was seen on the site.
    pub live_since: Option<Datestamp>,
    /// Harvesters may lack what this stamp stands for, so the next build renews it.
    pub missed: bool,
    /// The sets that the item is in: none once it is deleted.
    pub sets: Arc<[SetSpec]>,
    pub former_sets: Arc<[SetSpec]>,
    /// The formats that the item is offered in: none once it is deleted.
    pub formats: Arc<[Prefix]>,
    /// The formats in which it is a deleted record.
    pub former_formats: Arc<[Prefix]>,
    /// A hash of its rendered records.
    pub records: u64,
    /// A hash of its content without the identifier.
    pub content: u64,
    /// A hash of what its page may show though no record does, such as `alt`. 0 if there is none.
    pub details: u64,
    /// A hash of its published files, 0 if it has none. The first format did not record it.
    pub files_hash: Option<u64>,
    pub files: Vec<PublishedFile>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PublishedFile {
    /// Of the file in `files/`, so that it depends on no encoder.
    pub hash: u64,
    /// In the site: the download first, then the pictures made of it.
    pub paths: Vec<String>,
}

impl Entry {
    /// A deleted item that had records in `formats` and was in `sets`.
    pub fn deleted(
        identifier: Identifier,
        stamp: Datestamp,
        sets: Vec<SetSpec>,
        formats: Vec<Prefix>,
    ) -> Self {
        let (former_sets, former_formats) = (SetSpec::deepest(sets).into(), formats.into());
        Self { former_sets, former_formats, ..Self::blank(identifier, stamp) }
    }

    /// An item that has never had a record. No ledger holds one for longer than a build.
    pub(super) fn blank(identifier: Identifier, stamp: Datestamp) -> Self {
        Self {
            identifier,
            stamp,
            changed: stamp,
            pending: false,
            live_since: None,
            missed: false,
            sets: Arc::default(),
            former_sets: Arc::default(),
            formats: Arc::default(),
            former_formats: Arc::default(),
            records: 0,
            content: 0,
            details: 0,
            files_hash: Some(0),
            files: Vec::new(),
        }
    }

    pub fn is_deleted(&self) -> bool {
        self.formats.is_empty()
    }

    pub(super) fn is_blank(&self) -> bool {
        self.is_deleted() && self.former_formats.is_empty()
    }

    /// What a deleted record names, so that the harvester of any set that it was in learns of it.
    pub fn sets_ever(&self) -> Vec<SetSpec> {
        SetSpec::deepest([&self.sets[..], &self.former_sets].concat())
    }

    /// Notes that the item was once in these sets.
    pub fn remember_sets(&mut self, sets: impl IntoIterator<Item = SetSpec>) {
        let ever = sets.into_iter().chain(self.former_sets.iter().cloned());
        let left = ever.filter(|set| !self.sets.iter().any(|own| own.is_within(set)));
        self.former_sets = SetSpec::deepest(left.collect()).into();
    }

    /// Notes the sets and formats that `earlier` had and this entry has no longer.
    pub(super) fn remember(&mut self, earlier: &Self) {
        let knows_no_past = self.former_sets.is_empty() && self.former_formats.is_empty();
        let has_left_none = (&self.sets, &self.formats) == (&earlier.sets, &earlier.formats)
            || earlier.is_blank() && earlier.former_sets.is_empty();
        if knows_no_past && has_left_none {
            self.former_sets = earlier.former_sets.clone();
            self.former_formats = earlier.former_formats.clone();
            return;
        }
        self.remember_sets(earlier.sets.iter().chain(&*earlier.former_sets).cloned());
        let ever = [&earlier.formats, &earlier.former_formats, &self.former_formats];
        let ever = ever.into_iter().flat_map(|formats| formats.iter());
        let left: BTreeSet<_> = ever.filter(|prefix| !self.formats.contains(prefix)).collect();
        self.former_formats = left.into_iter().cloned().collect();
    }

    fn offers_the_same(&self, other: &Self) -> bool {
        (self.records, &self.sets, &self.formats) == (other.records, &other.sets, &other.formats)
            && self.files_hash.zip(other.files_hash).is_none_or(|(own, other)| own == other)
    }

    /// Whether a harvester receives the same from both, datestamps aside.
    pub(super) fn serves_the_same(&self, other: &Self) -> bool {
        self.offers_the_same(other)
            && self.former_formats == other.former_formats
            && (self.former_formats.is_empty() || self.sets_ever() == other.sets_ever())
    }

    /// Whether both were made from one state of the item, whatever came before it.
    pub fn has_same_state(&self, other: &Self) -> bool {
        let is_first_format = self.files_hash.is_none() || other.files_hash.is_none();
        self.offers_the_same(other)
            && self.content == other.content
            && (self.details == other.details || is_first_format)
    }

    /// Whether both are one record under one stamp. A copy is not told of confirmations.
    pub fn is_same_record(&self, other: &Self) -> bool {
        self.stamp == other.stamp && self.serves_the_same(other)
    }

    pub fn paths(&self) -> impl Iterator<Item = &String> {
        self.files.iter().flat_map(|file| &file.paths)
    }

    /// The paths of `earlier` that are now to be gone, or to hold something else.
    pub(super) fn outdated_paths(&self, earlier: &Self) -> Vec<String> {
        if self.files == earlier.files {
            return Vec::new();
        }
        fn hashed(entry: &Entry) -> impl Iterator<Item = (u64, &String)> {
            entry.files.iter().flat_map(|file| file.paths.iter().map(|path| (file.hash, path)))
        }
        let current: foldhash::HashSet<_> = hashed(self).collect();
        let outdated = hashed(earlier).filter(|old| !current.contains(old));
        outdated.map(|(_, path)| path.clone()).collect()
    }
}
