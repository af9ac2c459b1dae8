//! `oaigen.lock`: what harvesters have been told of each item, and when.

mod advance;
mod closings;
mod confirm;
mod effects;
mod entry;
pub mod guards;
mod history;
mod known;
mod lists;
mod publication;
mod read;
mod reconcile;
mod served;
mod sources;
mod stamping;
mod write;

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

pub use advance::{Change, ChangeKind};
pub use closings::ClosingLines;
pub use confirm::Confirmation;
pub use effects::Effect;
pub use entry::{Entry, PublishedFile};
pub use history::History;
pub use known::{Live, ReconciledLedger, Stored};
pub use publication::Publication;
pub use read::is_from_newer_release;
pub use served::Served;
pub use sources::Sources;
pub use stamping::Clock;

use crate::base::error::Result;
use crate::base::source;
use crate::model::oai::{Datestamp, FormatName, Identifier, SetSpec};

pub const FILE: &str = "oaigen.lock";
/// Where a publication keeps its copy, below the site.
pub const COPY: &str = "oaigen/oaigen.lock";
pub const MOST_BYTES: u64 = 1024 * source::MEGABYTE;
const VERSION: u32 = 3;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Ledger {
    pub repository_id: String,
    /// False while only `import` has written it: a source's datestamps can still be taken in.
    pub built: bool,
    /// What harvesters were last given as `earliestDatestamp`.
    pub earliest: Option<Datestamp>,
    /// Every set that is listed, retired ones too, with its name on one line.
    pub sets: BTreeMap<SetSpec, String>,
    /// Every format that is listed, retired ones too.
    pub formats: Vec<FormatName>,
    /// Retired formats that no item had. A merge may yet bring an item that did.
    pub unlisted_formats: Vec<FormatName>,
    /// One for each item ever published, in the order of identifiers.
    pub entries: Vec<Entry>,
    pub sources: Sources,
    pub history: History,
    /// Paths in the site that were withdrawn or replaced, until the site is seen to have followed.
    /// They may never have been uploaded, so the public copy leaves them out.
    pub paths_awaiting_removal: BTreeSet<String>,
    pub closings: ClosingLines,
}

impl Ledger {
    /// The ledger in a file, if there is such a file.
    pub fn read(path: &Path) -> Result<Option<Self>> {
        read_text(path)?.map(|text| Self::parse(&text, path)).transpose()
    }

    pub fn entry(&self, identifier: &Identifier) -> Option<&Entry> {
        let index = self.entries.binary_search_by(|entry| entry.identifier.cmp(identifier));
        index.ok().map(|index| &self.entries[index])
    }

    /// Whether this ledger lacks the entry's item, or has it under an earlier stamp.
    pub fn is_behind(&self, other: &Entry) -> bool {
        self.entry(&other.identifier).is_none_or(|own| own.stamp < other.stamp)
    }

    pub fn latest_stamp(&self) -> Option<Datestamp> {
        self.entries.iter().map(|entry| entry.stamp).max()
    }

    /// For `earliestDatestamp`. Harvesters start from it, so it never moves forward.
    pub fn earliest_stamp(&self) -> Datestamp {
        let stamps = || self.entries.iter().map(|entry| entry.stamp).min();
        self.earliest.or_else(stamps).unwrap_or(Datestamp::EPOCH)
    }

    pub fn live_count(&self) -> usize {
        self.entries.iter().filter(|entry| !entry.is_deleted()).count()
    }

    /// Replaces the archive's `oaigen.lock` in one step. Hold the archive's lock.
    pub fn save(&self, root: &Path) -> Result<()> {
        crate::base::write::replace(&root.join(FILE), self.to_text().as_bytes())
    }
}

fn read_text(path: &Path) -> Result<Option<String>> {
    path.exists().then(|| source::read(path, MOST_BYTES)).transpose()
}
