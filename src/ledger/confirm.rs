//! Enters in the ledger what `verify` has seen on the site.

use std::collections::HashSet;

use super::{Entry, Ledger};
use crate::model::oai::Datestamp;

/// How many unconfirmed stamps were seen on the site before they had passed, and how many after.
#[derive(Clone, Copy, Debug, Default)]
pub struct Confirmation {
    pub in_time: usize,
    pub late: usize,
}

impl Ledger {
    /// Confirms the pending stamps that are on the site in time, and marks the others there as
    /// missed. `live` is the site's ledger, and `seen` is the time by which the site's answers were
    /// found to agree with it.
    pub fn confirm(&mut self, live: &Self, seen: Datestamp) -> Confirmation {
        let mut confirmation = Confirmation::default();
        let is_live =
            |entry: &Entry| live.entry(&entry.identifier).is_some_and(|e| e.is_same_record(entry));
        let unconfirmed = self.entries.iter_mut().filter(|entry| entry.pending || entry.missed);
        for entry in unconfirmed.filter(|entry| is_live(entry)) {
            entry.live_since.get_or_insert(entry.stamp);
            entry.missed |= entry.stamp <= seen;
            if entry.missed {
                confirmation.late += 1;
            } else {
                entry.pending = false;
                confirmation.in_time += 1;
            }
        }
        confirmation
    }

    /// Marks the confirmed stamps that an older upload has taken off the site again, so that the
    /// next build renews them even if it cannot reach the site. Returns whether there were any.
    pub fn mark_undone(&mut self, site: &Self) -> bool {
        let confirmed = self.entries.iter_mut().filter(|e| !e.pending && e.live_since.is_some());
        let undone = confirmed.filter(|entry| !entry.missed && site.is_behind(entry));
        undone.map(|entry| entry.missed = true).count() > 0
    }

    /// The paths awaiting removal that no item has any longer.
    pub fn withdrawn_paths(&self) -> Vec<&str> {
        if self.paths_awaiting_removal.is_empty() {
            return Vec::new();
        }
        let published: HashSet<_> = self.entries.iter().flat_map(Entry::paths).collect();
        self.paths_awaiting_removal
            .iter()
            .filter(|path| !published.contains(path))
            .map(|path| &**path)
            .collect()
    }
}

impl Entry {
    /// Names one of these changes for a message: a takedown, if there is one.
    pub fn gravest_change(entries: &[&Self]) -> Option<String> {
        Some(match entries.iter().find(|entry| entry.is_deleted()) {
            Some(entry) => format!("the takedown of {}", entry.identifier),
            None => format!("the change to {}", entries.first()?.identifier),
        })
    }
}
