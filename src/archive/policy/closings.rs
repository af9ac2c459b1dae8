//! What builds have seen closed. The ledger keeps this, because the files alone cannot be trusted
//! with it: an old copy of an item that says `open` looks just like a new one.

use std::collections::{BTreeMap, BTreeSet};

use chrono::NaiveDate;
use strum::{EnumMessage, IntoStaticStr, VariantArray};
use xxhash_rust::xxh3::xxh3_64;

use super::access::Barrier;
use crate::model::Settings;
use crate::model::oai::Identifier;
use crate::model::settings::Statements;

/// What a later build is told by earlier ones.
pub trait Memory: Sync {
    fn closings(&self) -> Closings;

    /// The text and the files with which the item was last published. The keeper may have deleted
    /// them in the same edit that withdrew it.
    fn last_published(&self, identifier: &Identifier) -> Vec<Subject>;
}

/// It holds only hashes, so that it tells nothing of what is closed.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Closings {
    pub closed: BTreeMap<Subject, Closing>,
    /// The sets that have had an item, public or not.
    pub used_sets: BTreeSet<u64>,
}

/// Something that can be closed, with the hash by which it is known.
pub type Subject = (Kind, u64);

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, VariantArray, IntoStaticStr, EnumMessage,
)]
#[strum(serialize_all = "kebab-case")]
pub enum Kind {
    /// A whole item, by its id.
    Item,
    /// Whatever files an item has, by its id.
    Access,
    /// A file under any name, by its bytes.
    File,
    /// A withdrawn item's description under any id.
    Text,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Closing {
    /// The hash of the id of the item that closed it.
    pub owner: u64,
    /// In order, with each statement once. The closing ends when all of them have.
    pub grounds: Vec<Ground>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Ground {
    /// The hash of the statement that closed it.
    pub statement: u64,
    /// The first open day, if it has one.
    pub until: Option<NaiveDate>,
}

impl Ground {
    pub const WITHDRAWN: Self = Self { statement: 0, until: None };

    pub fn embargo(until: NaiveDate) -> Self {
        Self { statement: 1, until: Some(until) }
    }

    pub fn of(barrier: &Barrier) -> Self {
        Self { statement: hash(&Statements::key(&barrier.statement.text)), until: barrier.until }
    }
}

impl Closing {
    /// Grounds only add up, so that an old copy of a file cannot shorten an embargo. An embargo
    /// that had no end does take the day that it is given.
    pub fn add(&mut self, grounds: &[Ground]) {
        self.grounds.extend(grounds);
        self.grounds.sort_unstable_by(|a, b| b.cmp(a));
        self.grounds.dedup_by_key(|ground| ground.statement);
        self.grounds.reverse();
    }

    /// The first open day, if only embargoes keep it closed.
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

/// The hash by which an item is known here. It outlasts a change of `repository_id`.
pub fn owner_of(identifier: &Identifier, settings: &Settings) -> u64 {
    hash(&identifier.short_name(&settings.repository_id))
}
