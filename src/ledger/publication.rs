//! The archive as the next build would publish it: its items, stamped by the ledger.

use foldhash::HashSet;

use super::guards::Hazard;
use super::{Change, ChangeKind, Clock, Entry, Ledger, ReconciledLedger, guards, sources};
use crate::archive::policy::Reopen;
use crate::base::diagnostic::Diagnostic;
use crate::base::error::Result;
use crate::media::{Collection, DigitalObject};
use crate::model::Settings;
use crate::model::layout::{ENDPOINT, FILES, PAGES, STATIC};
use crate::records::Rendered;

pub struct Publication {
    pub collection: Collection,
    pub rendered: Rendered,
    /// The ledger as the build would leave it.
    pub ledger: Ledger,
    pub changes: Vec<Change>,
    changed_sources: Vec<&'static str>,
}

impl Publication {
    /// Renders the records and brings the ledger up to date. Also returns whatever looks like an
    /// accident, which the keeper must confirm before it is published.
    pub fn stamp(
        collection: Collection,
        reconciled: ReconciledLedger,
        clock: Clock,
        reopen: &[Reopen],
    ) -> Result<(Self, Vec<(Hazard, Diagnostic)>)> {
        let rendered = Rendered::of(&collection)?;
        let ReconciledLedger { mut ledger, mut never_seen_live, renewal, .. } = reconciled;
        // Of the items that were never seen online, only those that are now gone are in question.
        // One that another system has published needs its deleted record in any case.
        let items = &collection.items;
        let elsewhere: HashSet<_> =
            collection.withdrawn_elsewhere.iter().map(|(identifier, _)| identifier).collect();
        never_seen_live.retain(|identifier| {
            items.binary_search_by(|item| item.identifier.cmp(identifier)).is_err()
                && !elsewhere.contains(identifier)
        });
        if reconciled.never_uploaded_is_confirmed {
            ledger.forget(&std::mem::take(&mut never_seen_live), &collection.settings);
        }
        let before = guards::BeforeBuild::of(&ledger, reconciled.newer_work, never_seen_live);
        let (changes, changed_sources) =
            ledger.advance(&collection, &rendered.summaries, clock, renewal)?;
        let publication = Self { collection, rendered, ledger, changes, changed_sources };
        let mut hazards = guards::hazards(&publication, &before, clock, reopen)?;
        if reconciled.was_built_by_0_1 {
            hazards.extend(sources::pages_left_from_0_1(&publication.collection)?);
        }
        Ok((publication, hazards))
    }

    /// Notes which of the paths that this build removes must be checked for on the site later.
    /// After a takedown that is nearly all of them, as even a page of an index may show the item.
    pub fn note_removed(&mut self, removed: &[&str]) {
        let may_take_down = self.changes_of(ChangeKind::Deleted).next().is_some()
            || [PAGES, STATIC].iter().any(|name| self.changes_source(name));
        let is_taken_down = |path: &&str| match path.split('/').next() {
            // The entries of version 1 of the ledger do not name their files, so note them here.
            Some(FILES) => true,
            // The endpoint's old files are harmless: nothing links to them, and their names cannot
            // be guessed.
            folder => may_take_down && folder != Some(ENDPOINT),
        };
        let taken_down = removed.iter().copied().filter(is_taken_down);
        self.ledger.paths_awaiting_removal.extend(taken_down.map(str::to_owned));
    }

    /// Whether this build changes one of the site's other sources, such as `static`.
    pub fn changes_source(&self, name: &str) -> bool {
        self.changed_sources.contains(&name)
    }

    pub fn settings(&self) -> &Settings {
        &self.collection.settings
    }

    /// Every entry of the ledger, with its item's index in the collection unless it is deleted.
    pub fn places(&self) -> Vec<(&Entry, Option<usize>)> {
        self.ledger.entries.iter().zip(self.ledger.places(&self.collection.items)).collect()
    }

    /// Every entry of the ledger, with its item unless it is deleted.
    pub fn records(&self) -> Vec<(&Entry, Option<&DigitalObject>)> {
        let items = &self.collection.items;
        let found = self.ledger.places(items).map(|place| place.map(|place| &items[place]));
        self.ledger.entries.iter().zip(found).collect()
    }

    /// The changes of one kind, each with the item's new entry.
    pub fn changes_of(&self, kind: ChangeKind) -> impl Iterator<Item = (&Change, &Entry)> {
        let changes = self.changes.iter().filter(move |change| change.kind == kind);
        changes.map(|change| (change, &self.ledger.entries[change.index]))
    }

    /// The items that this build takes down, each by the entry that it had while it was published.
    pub fn taken_down(&self) -> impl Iterator<Item = &Entry> {
        let deletions = self.changes_of(ChangeKind::Deleted);
        deletions.filter_map(|(change, _)| change.before.as_deref()).filter(|old| !old.is_deleted())
    }
}
