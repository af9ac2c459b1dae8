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
    new_sources: Vec<&'static str>,
}

impl Publication {
    /// Also returns what looks like an accident, and must be confirmed before it is published.
    pub fn stamp(
        collection: Collection,
        known: ReconciledLedger,
        clock: Clock,
        reopen: &[Reopen],
    ) -> Result<(Self, Vec<(Hazard, Diagnostic)>)> {
        let rendered = Rendered::of(&collection)?;
        let ReconciledLedger {
            mut ledger,
            news,
            renewal,
            mut unseen,
            forgets_unseen,
            is_upgrade,
            ..
        } = known;
        let items = &collection.items;
        let elsewhere: HashSet<_> =
            collection.withdrawn_elsewhere.iter().map(|(identifier, _)| identifier).collect();
        unseen.retain(|identifier| {
            items.binary_search_by(|item| item.identifier.cmp(identifier)).is_err()
                && !elsewhere.contains(identifier)
        });
        if forgets_unseen {
            ledger.forget(&std::mem::take(&mut unseen), &collection.settings);
        }
        let past = guards::Past::of(&ledger, news, unseen);
        let (changes, new_sources) =
            ledger.advance(&collection, &rendered.summaries, clock, renewal)?;
        let publication = Self { collection, rendered, ledger, changes, new_sources };
        let mut hazards = guards::hazards(&publication, &past, clock, reopen)?;
        if is_upgrade {
            hazards.extend(sources::pages_from_before(&publication.collection)?);
        }
        Ok((publication, hazards))
    }

    /// Takes the paths that the build removes from the site. After a takedown any of
    /// them, such as a page of an index, may show what was taken down, so they are noted, to be looked
    /// for on the site.
    pub fn note_removed(&mut self, removed: &[&str]) {
        let may_take_down = self.changes_of(ChangeKind::Deleted).next().is_some()
            || [PAGES, STATIC].iter().any(|name| self.changes_source(name));
        let is_taken_down = |path: &&str| match path.split('/').next() {
            // A ledger of the first format did not name them.
            Some(FILES) => true,
            // Nothing leads to the endpoint's old files, whose names cannot be guessed.
            folder => may_take_down && folder != Some(ENDPOINT),
        };
        let taken_down = removed.iter().copied().filter(is_taken_down);
        self.ledger.paths_awaiting_removal.extend(taken_down.map(str::to_owned));
    }

    /// Whether this build changes one of the site's other sources, such as `static`.
    pub fn changes_source(&self, name: &str) -> bool {
        self.new_sources.contains(&name)
    }

    pub fn settings(&self) -> &Settings {
        &self.collection.settings
    }

    /// Every entry of the ledger with its item's place in the collection, which a deleted one lacks.
    pub fn places(&self) -> Vec<(&Entry, Option<usize>)> {
        self.ledger.entries.iter().zip(self.ledger.places(&self.collection.items)).collect()
    }

    /// Every entry of the ledger with its item, which a deleted one lacks.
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
}
