//! Joins two ledgers: the sides of a merge, or the ledger and a publication's copy.

use std::collections::{BTreeSet, HashSet};

use super::{Entry, Ledger};
use crate::model::oai::{FormatName, Identifier};

impl Ledger {
    /// Finds the entries for identifiers that are asked for in order, in one pass.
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
        let is_news = |entry: &&Entry| match find(&entry.identifier) {
            None => true,
            Some(_) if in_history.contains(&entry.changed) => unknown.contains(&entry.changed),
            // The first format had no files' hashes, so the scans there may be other ones.
            Some(known) if known.files_hash.is_none() && !entry.files.is_empty() => true,
            // Nor had it a history, so only the time can tell.
            Some(known) => entry.changed > known.changed && !entry.has_same_state(known),
        };
        self.entries.iter().filter(is_news).collect()
    }

    /// The entries of which `site` has an older state, or none.
    pub fn lacking_on<'a>(&'a self, site: &Self) -> Vec<&'a Entry> {
        let news: HashSet<_> =
            site.entries_unknown_to(self).iter().map(|seen| &seen.identifier).collect();
        let mut find = site.finder();
        let is_lacking = |entry: &&Entry| {
            find(&entry.identifier).is_none_or(|seen| !seen.has_same_state(entry))
                && !news.contains(&entry.identifier)
        };
        self.entries.iter().filter(is_lacking).collect()
    }

    /// Takes in whatever `copy` knows that this ledger does not.
    pub fn absorb(&mut self, copy: Self) {
        self.built |= copy.built;
        self.earliest = self.earliest.into_iter().chain(copy.earliest).min();
        copy.formats.iter().for_each(|format| list(&mut self.formats, format));
        copy.unlisted_formats.iter().for_each(|format| list(&mut self.unlisted_formats, format));
        for (spec, name) in copy.sets {
            self.sets.entry(spec).or_insert(name);
        }
        copy.sources.0.into_iter().for_each(|(name, new)| self.sources.keep_later(name, new));
        self.history.0.extend(copy.history.0);
        let (mut others, mut own) = (copy.entries, self.entries.iter_mut().peekable());
        others.retain_mut(|other| {
            while own.next_if(|entry| entry.identifier < other.identifier).is_some() {}
            let kept = own.next_if(|entry| entry.identifier == other.identifier);
            kept.map(|kept| join(kept, other, &mut self.paths_awaiting_removal)).is_none()
        });
        self.entries.extend(others);
        self.settle_repeats();
    }

    /// Sorts the entries, and makes one of those that share an identifier.
    pub fn settle_repeats(&mut self) {
        self.entries.sort_by(|a, b| a.identifier.cmp(&b.identifier));
        self.entries.dedup_by(|other, kept| {
            let is_repeat = other.identifier == kept.identifier;
            if is_repeat {
                join(kept, other, &mut self.paths_awaiting_removal);
            }
            is_repeat
        });
    }
}

pub(super) fn list(formats: &mut Vec<FormatName>, format: &FormatName) {
    if formats.iter().all(|listed| listed.prefix != format.prefix) {
        formats.push(format.clone());
    }
}

/// The later state stands under the later stamp, and remembers the other's sets and formats.
fn join(kept: &mut Entry, other: &mut Entry, awaiting_removal: &mut BTreeSet<String>) {
    if kept == other {
        return;
    }
    let rank = |entry: &Entry| (entry.changed, entry.stamp, entry.files_hash.is_some());
    if rank(other) > rank(kept) {
        std::mem::swap(kept, other);
    }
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
        let stamped = kept.clone();
        kept.remember(other);
        kept.missed |= !kept.serves_the_same(&stamped);
    }
    awaiting_removal.extend(kept.outdated_paths(other));
}
