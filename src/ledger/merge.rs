//! Compares and merges two ledgers: the two sides of a git merge, or the ledger and a copy of it.

use std::collections::{BTreeSet, HashSet};

use super::{Entry, Ledger};
use crate::model::oai::{FormatName, Identifier};

impl Ledger {
    /// Returns a function that looks up entries. It must be given identifiers in sorted order,
    /// which lets it go through the entries only once.
    pub(super) fn finder<'a>(&'a self) -> impl FnMut(&Identifier) -> Option<&'a Entry> {
        let mut entries = self.entries.iter().peekable();
        move |identifier| {
            while entries.next_if(|entry| entry.identifier < *identifier).is_some() {}
            entries.next_if(|entry| entry.identifier == *identifier)
        }
    }

    /// The entries whose state comes from a build that `other` does not know of.
    pub fn entries_unknown_to<'a>(&'a self, other: &Self) -> Vec<&'a Entry> {
        let unknown = self.history.stamps_unknown_to(&other.history);
        let in_history: foldhash::HashSet<_> = self.history.stamps().collect();
        let mut find = other.finder();
        let is_unknown = |entry: &&Entry| match find(&entry.identifier) {
            None => true,
            Some(_) if in_history.contains(&entry.changed) => unknown.contains(&entry.changed),
            // Version 1 of the ledger had no hashes of files, so the scans may differ.
            Some(known) if known.files_hash.is_none() && !entry.files.is_empty() => true,
            // It had no history either, so only the times can tell which is newer.
            Some(known) => entry.changed > known.changed && !entry.has_same_state(known),
        };
        self.entries.iter().filter(is_unknown).collect()
    }

    /// The entries of which `site` has an older state, or none.
    pub fn lacking_on<'a>(&'a self, site: &Self) -> Vec<&'a Entry> {
        let newer_on_site: HashSet<_> =
            site.entries_unknown_to(self).iter().map(|seen| &seen.identifier).collect();
        let mut find = site.finder();
        let is_lacking = |entry: &&Entry| {
            find(&entry.identifier).is_none_or(|seen| !seen.has_same_state(entry))
                && !newer_on_site.contains(&entry.identifier)
        };
        self.entries.iter().filter(is_lacking).collect()
    }

    /// Takes in whatever `copy` knows that this ledger does not.
    pub fn absorb(&mut self, copy: Self) {
        self.built |= copy.built;
        self.earliest = self.earliest.into_iter().chain(copy.earliest).min();
        copy.formats.iter().for_each(|format| add_format(&mut self.formats, format));
        copy.unlisted_formats
            .iter()
            .for_each(|format| add_format(&mut self.unlisted_formats, format));
        for (spec, name) in copy.sets {
            self.sets.entry(spec).or_insert(name);
        }
        copy.sources.0.into_iter().for_each(|(name, new)| self.sources.keep_later(name, new));
        self.history.0.extend(copy.history.0);
        let (mut others, mut own) = (copy.entries, self.entries.iter_mut().peekable());
        // Both lists are sorted, so one pass merges the items that both have, and leaves the rest.
        others.retain_mut(|other| {
            while own.next_if(|entry| entry.identifier < other.identifier).is_some() {}
            let Some(kept) = own.next_if(|entry| entry.identifier == other.identifier) else {
                return true;
            };
            merge_entries(kept, other, &mut self.paths_awaiting_removal);
            false
        });
        self.entries.extend(others);
        self.merge_duplicates();
    }

    /// Sorts the entries, and merges those that have the same identifier.
    pub(super) fn merge_duplicates(&mut self) {
        self.entries.sort_by(|a, b| a.identifier.cmp(&b.identifier));
        self.entries.dedup_by(|other, kept| {
            let is_duplicate = other.identifier == kept.identifier;
            if is_duplicate {
                merge_entries(kept, other, &mut self.paths_awaiting_removal);
            }
            is_duplicate
        });
    }
}

/// Adds the format, unless the list has one with its prefix.
pub(super) fn add_format(formats: &mut Vec<FormatName>, format: &FormatName) {
    if formats.iter().all(|listed| listed.prefix != format.prefix) {
        formats.push(format.clone());
    }
}

/// Merges two entries of one item into `kept`. The result has the later state and the later stamp,
/// and remembers the sets and formats of both.
fn merge_entries(kept: &mut Entry, other: &mut Entry, awaiting_removal: &mut BTreeSet<String>) {
    if kept == other {
        return;
    }
    let rank = |entry: &Entry| (entry.changed, entry.stamp, entry.files_hash.is_some());
    if rank(other) > rank(kept) {
        std::mem::swap(kept, other);
    }
    // If the stamp that we keep was ever given to different content, a harvester may have that
    // content under it. The stamp must then be renewed.
    let is_same = kept.serves_the_same(other);
    if other.stamp > kept.stamp {
        (kept.stamp, kept.pending) = (other.stamp, other.pending);
        kept.missed = other.missed || !is_same;
    } else if other.stamp == kept.stamp {
        kept.pending &= other.pending;
        kept.missed |= other.missed || !is_same;
    }
    if other.stamp == kept.stamp && is_same {
        kept.live_since = kept.live_since.into_iter().chain(other.live_since).min();
    }
    if !is_same || kept.former_sets != other.former_sets {
        let as_stamped = kept.clone();
        kept.remember(other);
        // The item may have gained a deleted record, or a set in one, which harvesters must learn.
        kept.missed |= !kept.serves_the_same(&as_stamped);
    }
    awaiting_removal.extend(kept.outdated_paths(other));
}
