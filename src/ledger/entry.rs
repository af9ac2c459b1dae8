//! What the ledger knows of one item.

use std::collections::BTreeSet;
use std::sync::Arc;

use crate::model::oai::{Datestamp, Identifier, Prefix, SetSpec};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    pub identifier: Identifier,
    pub stamp: Datestamp,
    /// The stamp of the build that last found the item changed. Renewing `stamp` does not alter it.
    pub changed: Datestamp,
    /// The stamp is not confirmed: nobody has seen it on the site before its time had passed.
    pub pending: bool,
    /// The first stamp under which the item, as it is now, was seen on the site.
    pub live_since: Option<Datestamp>,
    /// Harvesters may have missed this stamp, so the next build renews it.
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
    /// A hash of the values that only its page shows, such as `alt`, or 0 if it has none.
    pub details: u64,
    /// A hash of its published files, or 0 if it has none. `None` if the entry comes from version 1
    /// of the ledger, which did not record this.
    pub files_hash: Option<u64>,
    pub files: Vec<PublishedFile>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PublishedFile {
    /// The hash of the master in `files/`. Unlike that of a copy, it does not change when a new
    /// release encodes pictures differently.
    pub hash: u64,
    /// Its paths on the site: first the download, and then the pictures made from it.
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

    /// An entry without any records, to be filled in. It is never saved in this state.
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

    /// The sets that the item is or was in. A deleted record names them all, so that the harvesters
    /// of each set learn of the deletion.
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
        // This is the usual case, in which the earlier lists can be shared as they are.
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

    /// Whether both have the same live records, sets and files. Unknown files count as the same.
    fn offers_the_same(&self, other: &Self) -> bool {
        (self.records, &self.sets, &self.formats) == (other.records, &other.sets, &other.formats)
            && self.files_hash.zip(other.files_hash).is_none_or(|(own, other)| own == other)
    }

    /// Whether a harvester receives the same from both, apart from the datestamp. This includes
    /// deleted records, and decides whether an item needs a new datestamp.
    pub(super) fn serves_the_same(&self, other: &Self) -> bool {
        self.offers_the_same(other)
            && self.former_formats == other.former_formats
            && (self.former_formats.is_empty() || self.sets_ever() == other.sets_ever())
    }

    /// Whether both were made from the same version of the item. This ignores its past sets and
    /// formats, but includes the values that no record shows.
    pub fn has_same_state(&self, other: &Self) -> bool {
        let is_version_1 = self.files_hash.is_none() || other.files_hash.is_none();
        self.offers_the_same(other)
            && self.content == other.content
            && (self.details == other.details || is_version_1)
    }

    /// Whether a harvester receives the same from both, including the datestamp. It ignores
    /// `pending` and `live_since`, because `verify` updates them only in the archive's own ledger.
    pub fn is_same_record(&self, other: &Self) -> bool {
        self.stamp == other.stamp && self.serves_the_same(other)
    }

    pub fn paths(&self) -> impl Iterator<Item = &String> {
        self.files.iter().flat_map(|file| &file.paths)
    }

    /// The paths of `earlier` that this entry no longer has, or at which it has a different file.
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
