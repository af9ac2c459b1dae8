//! What builds have seen closed.
//!
//! The ledger remembers this, because the items alone are not enough: an old copy of an item that
//! says `open`, restored from a backup or by a sync program, looks just like a deliberate edit.

use std::collections::{BTreeMap, BTreeSet};

use chrono::NaiveDate;
use strum::{EnumMessage, IntoStaticStr, VariantArray};
use xxhash_rust::xxh3::xxh3_64;

use super::access::Barrier;
use crate::archive::Status;
use crate::model::Settings;
use crate::model::oai::Identifier;
use crate::model::settings::Statements;

/// What earlier builds saw. The ledger implements this, but it is a later layer than the policy.
pub trait Memory: Sync {
    fn closings(&self) -> Closings;

    /// The hashes of the text and the files with which the item was last published. They must be
    /// closed too, as the keeper may have deleted them in the same edit that withdrew the item.
    fn last_published(&self, identifier: &Identifier) -> Vec<Subject>;
}

/// All that is closed. It has only hashes, so the ledger does not reveal any closed name or text.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Closings {
    pub closed: BTreeMap<Subject, Closing>,
    /// The collections that have ever had an item, whether or not that was public.
    pub used_sets: BTreeSet<u64>,
}

/// Something that can be closed, with the hash by which it is known.
pub type Subject = (Kind, u64);

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, VariantArray, IntoStaticStr, EnumMessage,
)]
#[strum(serialize_all = "kebab-case")]
pub enum Kind {
    /// A whole item that is withdrawn or under embargo. The hash is that of its id.
    Item,
    /// All files of an item, also those that it gets later. The hash is that of its id.
    Access,
    /// A file, under any name and in any item. The hash is that of its bytes.
    File,
    /// A withdrawn item's description, under any id. This holds nothing back by itself, but a build
    /// asks before it publishes another item with the same text.
    Text,
}

/// Which item closed something, and why.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Closing {
    /// The item that closed it, as [`owner_of`] gives it.
    pub owner: u64,
    /// Sorted, with each statement once. The closing ends when all its grounds have ended.
    pub grounds: Vec<Ground>,
}

/// One reason why something is closed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Ground {
    /// The hash of the statement that closed it, or 0 for a withdrawal, or 1 for the key `embargo`.
    /// These numbers are stored in the ledger.
    pub statement: u64,
    /// The day on which this ground ends, if it ever does.
    pub until: Option<NaiveDate>,
}

impl Ground {
    pub const WITHDRAWN: Self = Self { statement: 0, until: None };

    /// A draft has no ground. It is only not ready, so nobody needs to reopen it.
    pub(super) fn of_status(status: Status) -> Option<Self> {
        match status {
            Status::Withdrawn => Some(Self::WITHDRAWN),
            Status::Embargoed(day) => Some(Self { statement: 1, until: Some(day) }),
            Status::Published | Status::Draft => None,
        }
    }

    pub(super) fn of_barrier(barrier: &Barrier) -> Self {
        Self { statement: hash(&Statements::key(&barrier.statement.text)), until: barrier.until }
    }
}

impl Closing {
    /// Adds grounds, and never removes one. Of two with the same statement the later day wins, so
    /// an old copy of an item cannot shorten an embargo. A day also wins over no day, so the keeper
    /// can give an end to an embargo that had none.
    pub fn add(&mut self, grounds: &[Ground]) {
        self.grounds.extend(grounds);
        self.grounds.sort_unstable_by(|a, b| b.cmp(a));
        self.grounds.dedup_by_key(|ground| ground.statement);
        self.grounds.reverse();
    }

    /// The day on which it opens, if all its grounds have an end.
    pub fn until(&self) -> Option<NaiveDate> {
        self.grounds.iter().try_fold(NaiveDate::MIN, |last, ground| Some(last.max(ground.until?)))
    }
}

impl Closings {
    /// Forgets the embargoes that have ended, and the statements that the settings now call open.
    pub(super) fn drop_what_has_ended(&mut self, settings: &Settings, today: NaiveDate) {
        let open: Vec<u64> = settings.access.open_statements().map(hash).collect();
        self.closed.retain(|_, closing| {
            closing.grounds.retain(|ground| {
                ground.until.is_none_or(|day| day > today) && !open.contains(&ground.statement)
            });
            !closing.grounds.is_empty()
        });
    }

    pub(super) fn close(&mut self, subject: Subject, owner: u64, grounds: &[Ground]) {
        let closing = self.closed.entry(subject).or_default();
        closing.owner = owner;
        closing.add(grounds);
    }

    pub fn has(&self, subject: Subject) -> bool {
        self.closed.contains_key(&subject)
    }

    pub(super) fn has_files(&self) -> bool {
        self.closed.keys().any(|(kind, _)| *kind == Kind::File)
    }
}

pub fn hash(text: &str) -> u64 {
    xxh3_64(text.as_bytes())
}

/// The hash by which closings name an item. It is made from the item's id, and so stays the same
/// when `repository_id` changes.
pub fn owner_of(identifier: &Identifier, settings: &Settings) -> u64 {
    hash(&identifier.short_name(&settings.repository_id))
}
