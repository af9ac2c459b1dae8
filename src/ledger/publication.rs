//! The archive as the next build would publish it: its items, stamped by the ledger.

use super::guards::Hazard;
use super::{Change, ChangeKind, Clock, Entry, Known, Ledger, guards};
use crate::base::diagnostic::Diagnostic;
use crate::base::error::Result;
use crate::media::{Collection, DigitalObject};
use crate::model::Settings;
use crate::records::Rendered;

pub struct Publication {
    pub collection: Collection,
    pub rendered: Rendered,
    /// The ledger as the build would leave it.
    pub ledger: Ledger,
    pub changes: Vec<Change>,
}

impl Publication {
    /// Also returns what looks like an accident, and must be confirmed before it is published.
    pub fn stamp(
        collection: Collection,
        known: Known,
        clock: Clock,
    ) -> Result<(Self, Vec<(Hazard, Diagnostic)>)> {
        let rendered = Rendered::of(&collection)?;
        let Known { mut ledger, news, renewal, .. } = known;
        let past = guards::Past::of(&ledger, news);
        let changes = ledger.advance(&collection, &rendered.summaries, clock, renewal);
        let publication = Self { collection, rendered, ledger, changes };
        let hazards = guards::hazards(&publication, &past, clock)?;
        Ok((publication, hazards))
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
