//! The ledger, `oaigen.lock`: what harvesters have been told of each item, and when.
//!
//! A build joins it with its copies ([`Stored::join`]), and then brings it up to date with the
//! items ([`Publication::stamp`]). `docs/architecture.md` explains the rules and the format. In
//! this module, "stamp" is short for datestamp.

mod advance;
mod closings;
mod confirm;
mod effects;
mod entry;
mod from_item;
pub mod guards;
mod history;
mod merge;
mod publication;
mod read;
mod reconciled;
mod shared_lists;
mod sources;
mod stamping;
mod stored;
mod write;

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

pub use advance::{Change, ChangeKind};
use closings::ClosingLines;
pub use confirm::Confirmation;
pub use effects::Effect;
pub use entry::{Entry, PublishedFile};
pub use history::History;
pub use publication::Publication;
pub use read::is_from_newer_release;
pub use reconciled::ReconciledLedger;
pub use sources::Sources;
pub use stamping::Clock;
pub use stored::{Live, Stored};

use crate::base::error::Result;
use crate::base::source;
use crate::model::oai::{Datestamp, FormatName, Identifier, SetSpec};

pub const FILE: &str = "oaigen.lock";
/// The path of the ledger's public copy, in `public/` and on the site.
pub const COPY: &str = "oaigen/oaigen.lock";
pub const MOST_BYTES: u64 = 1024 * source::MEGABYTE;
const VERSION: u32 = 3;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Ledger {
    pub repository_id: String,
    /// False if only imports have written this ledger. Until the first build, an import may keep
    /// the datestamps of its source.
    pub built: bool,
    /// What harvesters were last given as `earliestDatestamp`.
    pub earliest: Option<Datestamp>,
    /// The sets that harvesters are shown, each with its name on one line. A set that was removed
    /// from the settings stays here while a deleted record may name it.
    pub sets: BTreeMap<SetSpec, String>,
    /// The formats that harvesters are shown. A format that was removed from the settings stays
    /// here if it has deleted records.
    pub formats: Vec<FormatName>,
    /// Removed formats that have no deleted records. They are kept because a git merge may still
    /// bring an entry that names one.
    pub unlisted_formats: Vec<FormatName>,
    /// One for each item ever published, in the order of identifiers.
    pub entries: Vec<Entry>,
    pub sources: Sources,
    pub history: History,
    /// The paths of files that were taken down or replaced, until the site is seen to have
    /// followed. Such a file may never have been uploaded, so the public copy does not name it.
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

    /// The value of `earliestDatestamp`. Harvesters start from it, so it must never move forward.
    pub fn earliest_stamp(&self) -> Datestamp {
        let stamps = || self.entries.iter().map(|entry| entry.stamp).min();
        self.earliest.or_else(stamps).unwrap_or(Datestamp::EPOCH)
    }

    pub fn live_count(&self) -> usize {
        self.entries.iter().filter(|entry| !entry.is_deleted()).count()
    }

    /// Replaces the archive's `oaigen.lock` in one step. The caller must hold the archive's lock.
    pub fn save(&self, root: &Path) -> Result<()> {
        crate::base::write::replace(&root.join(FILE), self.to_text().as_bytes())
    }
}

fn read_text(path: &Path) -> Result<Option<String>> {
    path.exists().then(|| source::read(path, MOST_BYTES)).transpose()
}
