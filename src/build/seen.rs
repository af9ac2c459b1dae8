//! What the keeper was shown before she chose to publish. The archive may change before the build
//! runs, and the build must not publish anything that she has not seen.
//!
//! This records everything that would be public, and not just the changes. The changes also depend
//! on the site's ledger, which only the build itself fetches.

use foldhash::HashSet;

use super::{Answer, Prepared};
use crate::archive::policy::Reason;
use crate::archive::policy::closings::{Kind, owner_of};
use crate::ledger::Sources;
use crate::model::layout::STATIC;
use crate::model::oai::Identifier;

/// One public thing: the hash of an item's id, and the hash of its text, its records or a file.
type Part = (u64, u64);

/// Takes the place of the id's hash for the files of `static/`, which belong to no item.
const NO_ITEM: u64 = 0;

pub struct Seen {
    parts: HashSet<Part>,
    public_items: HashSet<u64>,
    /// The items that she was offered to reopen. Being closed, they had no records to remember.
    reopenable_items: HashSet<u64>,
    sources: Sources,
}

impl Seen {
    pub fn of(prepared: &Prepared) -> Self {
        let Prepared { publication, withheld, .. } = prepared;
        let mut parts: HashSet<_> = contents(prepared).chain(records(prepared)).collect();
        let mut reopenable_items = HashSet::default();
        for held in withheld.held.iter().filter(|held| held.reason.awaits_reopening()) {
            let owner = held.identifier.as_ref().map_or(NO_ITEM, |it| owner(prepared, it));
            reopenable_items.insert(owner);
            let item = held.identifier.as_ref().and_then(|it| withheld.item(it));
            parts.extend(item.map(|item| (owner, item.content_hash())));
            if let Reason::SameFile { hash, .. } = held.reason {
                parts.insert((owner, hash));
            }
        }
        for ((kind, hash), closing) in &withheld.closings.closed {
            if *kind == Kind::File && reopenable_items.contains(&closing.owner) {
                parts.insert((closing.owner, *hash));
            }
        }
        let sources = publication.ledger.sources.clone();
        Self { parts, public_items: public_items(prepared), reopenable_items, sources }
    }

    /// Whether this build publishes only what was shown. It may publish less, because a takedown
    /// must not be delayed. But if she has confirmed anything, no further item may be missing, as
    /// her answer would then approve a deletion that she never saw.
    pub fn covers(&self, prepared: &Prepared, answers: &[Answer]) -> bool {
        let was_shown = |part: Part| self.parts.contains(&part);
        let sources = self.sources.differing_from(&prepared.publication.ledger.sources);
        let has_same_items = || self.public_items.is_subset(&public_items(prepared));
        contents(prepared).all(was_shown)
            && records(prepared).all(|it| was_shown(it) || self.reopenable_items.contains(&it.0))
            // The files of `static/` were compared one by one.
            && sources.iter().all(|name| *name == STATIC)
            && (Answer::hazards(answers).is_empty() || has_same_items())
    }
}

fn owner(prepared: &Prepared, identifier: &Identifier) -> u64 {
    owner_of(identifier, prepared.publication.settings())
}

fn public_items(prepared: &Prepared) -> HashSet<u64> {
    let items = prepared.publication.collection.items.iter();
    items.map(|item| owner(prepared, &item.identifier)).collect()
}

fn contents(prepared: &Prepared) -> impl Iterator<Item = Part> {
    let collection = &prepared.publication.collection;
    let owner_at = |place: usize| owner(prepared, &collection.items[place].identifier);
    let items = collection.items.iter().enumerate();
    let texts = items.map(move |(place, item)| (owner_at(place), item.content_hash()));
    let scans = collection.scans.iter().map(move |scan| (owner_at(scan.item), scan.hash));
    texts.chain(scans).chain(collection.static_hashes().map(|(_, hash)| (NO_ITEM, hash)))
}

fn records(prepared: &Prepared) -> impl Iterator<Item = Part> {
    let entries = prepared.publication.ledger.entries.iter().filter(|entry| !entry.is_deleted());
    entries.flat_map(|entry| {
        let owner = owner(prepared, &entry.identifier);
        [(owner, entry.records), (owner, entry.details)]
    })
}
