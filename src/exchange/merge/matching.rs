//! Finds the item that a candidate is about.

use std::collections::HashMap;
use std::hash::Hash;
use std::iter::repeat;
use std::sync::OnceLock;

use rayon::prelude::*;

use super::candidate::{Candidate, Origin, Source};
use super::destination::{Destination, ExistingItem, first};
use super::history::LastRecord;
use crate::base::diagnostic::Refusal;
use crate::exchange::old_pages::page_key;
use crate::exchange::upgrade::FirstLine;
use crate::model::oai::Identifier;
use crate::model::{Key, Value};

pub struct ItemIndex<'a> {
    archive: &'a Destination,
    /// The short id of each item: see [`Destination::short_id`].
    pub short_ids: Vec<String>,
    by_short_id: HashMap<String, usize>,
    by_id: Unique<&'a str>,
    by_page: OnceLock<Unique<String>>,
}

/// The index of the item that has each name, or `None` if several items have it.
type Unique<Name> = HashMap<Name, Option<usize>>;

pub struct Match {
    pub identifier: Identifier,
    /// The item's short id, or the candidate's if it has no item.
    pub short_id: String,
    pub item: Option<usize>,
    /// The row's own short id, if it was matched to a harvested item by the address of its page.
    pub joined_as: Option<String>,
}

impl Destination {
    /// What the history calls an item: its identifier without `oai:<repository_id>:`, so that the
    /// history stays valid when the keeper replaces the example `repository_id`. Another system's
    /// identifier is kept whole, between `<` and `>`.
    pub fn short_id(&self, identifier: &Identifier) -> String {
        let name = identifier.as_str().strip_prefix("oai:");
        let local = name.and_then(|name| name.strip_prefix(&*self.settings.repository_id));
        let local = local.and_then(|rest| rest.strip_prefix(':'));
        local.map_or_else(|| format!("<{identifier}>"), str::to_owned)
    }

    /// `None` if the item has no valid identifier.
    pub fn short_id_of(&self, id: &str, values: &[Value]) -> Option<String> {
        self.identifier(id, values).ok().map(|identifier| self.short_id(&identifier))
    }

    /// Whether the history of imports or the ledger knows an item with this id.
    pub(super) fn has_had(&self, id: &str) -> bool {
        let Ok(identifier) = self.identifier(id, &[]) else { return false };
        self.history.knows(&self.short_id(&identifier))
            || self.ledger.as_ref().is_some_and(|ledger| ledger.entry(&identifier).is_some())
    }

    pub fn was_harvested(&self, short_id: &str, item: &ExistingItem) -> bool {
        self.last_record(short_id, item).is_some()
    }

    /// What a harvest last said of the item.
    pub fn last_record(&self, short_id: &str, item: &ExistingItem) -> Option<LastRecord<'_>> {
        self.history.record(short_id).or_else(|| Some(FirstLine::of(item)?.last_record()))
    }

    pub fn identifier(&self, id: &str, values: &[Value]) -> Result<Identifier, Refusal> {
        let local = || Identifier::local(&self.settings.repository_id, id);
        first(values, Key::OaiIdentifier).map_or_else(local, str::parse)
    }
}

impl<'a> ItemIndex<'a> {
    pub fn of(archive: &'a Destination) -> Self {
        let short_id =
            |item: &ExistingItem| archive.short_id_of(&item.id, &item.values).unwrap_or_default();
        let short_ids: Vec<_> = archive.items.par_iter().map(short_id).collect();
        Self {
            archive,
            by_short_id: short_ids.iter().cloned().zip(0..).collect(),
            short_ids,
            by_id: unique(archive.items.iter().map(|item| item.id.as_str()).zip(0..)),
            by_page: OnceLock::new(),
        }
    }

    pub fn item(&self, short_id: &str) -> Option<&'a ExistingItem> {
        self.by_short_id.get(short_id).map(|index| &self.archive.items[*index])
    }

    /// Whether no item has this id, and none is known to have had it.
    pub fn is_unused(&self, id: &str) -> bool {
        let Some(short_id) = self.archive.short_id_of(id, &[]) else { return true };
        !self.by_id.contains_key(id)
            && !self.by_short_id.contains_key(&short_id)
            && !self.archive.has_had(id)
    }

    pub fn find(&self, candidate: &Candidate, source: &Source) -> Result<Match, Refusal> {
        let Candidate { id, values, .. } = candidate;
        if id.is_empty() && first(values, Key::OaiIdentifier).is_none() {
            let remedy = "give each row its own id, and never change it";
            return Err(Refusal::new("the id is blank", remedy));
        }
        let identifier = self.archive.identifier(id, values)?;
        let mut short_id = self.archive.short_id(&identifier);
        let mut joined_as = None;
        if let Some(harvested) = self.joined(candidate, &short_id) {
            (joined_as, short_id) = (Some(short_id), harvested.to_owned());
        }
        let may_differ = !matches!(candidate.origin, Origin::Record(_)) && joined_as.is_none();
        let item = self.by_short_id.get(&short_id).copied();
        let item = item.or_else(|| self.same_id(candidate).filter(|_| may_differ));
        let item = item.or_else(|| self.renamed(candidate, &short_id, source));
        let short_id = item.map_or(short_id, |index| self.short_ids[index].clone());
        Ok(Match { identifier, short_id, item, joined_as })
    }

    /// The item of a row whose id has changed. The item keeps the old id.
    fn renamed(&self, candidate: &Candidate, short_id: &str, source: &Source) -> Option<usize> {
        let Origin::Row = candidate.origin else { return None };
        let settled_now = source.renamed.get(short_id).map(String::as_str);
        let former = settled_now.or_else(|| self.archive.history.renamed(short_id, source.name))?;
        self.by_short_id.get(former).copied()
    }

    /// The item that has the candidate's `id`, if one of the two has an `oai_identifier` and the
    /// other has none. If both have one, they are different things.
    fn same_id(&self, candidate: &Candidate) -> Option<usize> {
        let index = (*self.by_id.get(candidate.id.as_str())?)?;
        let keeps = |values| first(values, Key::OaiIdentifier).is_some();
        (keeps(&self.archive.items[index].values) != keeps(&candidate.values)).then_some(index)
    }

    /// The short id of the harvested item that the row is about. The first time, that is the one
    /// item which has the same page in the old system. After that, the history says.
    fn joined(&self, candidate: &Candidate, own_short_id: &str) -> Option<&str> {
        let history = &self.archive.history;
        if !matches!(candidate.origin, Origin::Row) {
            return None;
        } else if let Some(theirs) = history.joined(own_short_id) {
            // If the harvested item was deleted and the row brought it back, it now has the row's
            // own id.
            let has = |short_id| self.by_short_id.contains_key(short_id);
            return Some(theirs).filter(|theirs| has(*theirs) || !has(own_short_id));
        } else if self.archive.items.is_empty() || history.row(own_short_id).is_some() {
            return None;
        }
        let items = &self.archive.items;
        let all = items.iter().zip(0..).flat_map(|(it, at)| pages(&it.values).zip(repeat(at)));
        let by_page = || self.by_page.get_or_init(|| unique(all.clone()));
        let index = pages(&candidate.values).find_map(|page| *by_page().get(&page)?)?;
        let short_id = self.short_ids[index].as_str();
        self.archive.was_harvested(short_id, &items[index]).then_some(short_id)
    }
}

fn pages(values: &[Value]) -> impl Iterator<Item = String> + Clone {
    values.iter().filter_map(page_key)
}

pub fn unique<Name: Eq + Hash>(names: impl Iterator<Item = (Name, usize)>) -> Unique<Name> {
    let mut found = Unique::new();
    for (name, index) in names {
        let first = found.entry(name).or_insert(Some(index));
        if *first != Some(index) {
            *first = None;
        }
    }
    found
}
