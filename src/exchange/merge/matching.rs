//! Finds the item that a candidate is about.

use std::collections::HashMap;
use std::hash::Hash;
use std::iter::repeat;
use std::sync::OnceLock;

use rayon::prelude::*;

use super::candidate::Candidate;
use super::destination::{Destination, Existing, first};
use super::first_line::FirstLine;
use super::history::{HARVEST, JOINED, SHEETS};
use crate::base::diagnostic::Refusal;
use crate::exchange::old_pages::page_key;
use crate::model::oai::Identifier;
use crate::model::{Key, Value};

pub struct ItemIndex<'a> {
    archive: &'a Destination,
    /// For each item, its identifier in a form that outlasts the placeholder for `repository_id`.
    pub handles: Vec<String>,
    by_handle: HashMap<String, usize>,
    by_id: Unique<&'a str>,
    by_page: OnceLock<Unique<String>>,
}

/// `None` for a name that several items have.
type Unique<Name> = HashMap<Name, Option<usize>>;

pub struct Match {
    pub identifier: Identifier,
    /// The item's, if there is one.
    pub handle: String,
    pub item: Option<usize>,
    /// The row's own handle, if it was matched to a harvested item by the address of its page.
    pub joined_as: Option<String>,
}

impl Destination {
    pub fn handle(&self, identifier: &Identifier) -> String {
        let name = identifier.as_str().strip_prefix("oai:");
        let local = name.and_then(|name| name.strip_prefix(&*self.settings.repository_id));
        let local = local.and_then(|rest| rest.strip_prefix(':'));
        local.map_or_else(|| format!("<{identifier}>"), str::to_owned)
    }

    pub fn was_harvested(&self, handle: &str, item: &Existing) -> bool {
        self.history.get(handle, HARVEST).is_some() || FirstLine::of(&item.path).is_some()
    }

    pub fn identifier(&self, id: &str, values: &[Value]) -> Result<Identifier, Refusal> {
        let local = || Identifier::local(&self.settings.repository_id, id);
        first(values, Key::OaiIdentifier).map_or_else(local, str::parse)
    }
}

impl<'a> ItemIndex<'a> {
    pub fn of(archive: &'a Destination) -> Self {
        let handle = |item: &Existing| {
            let identifier = archive.identifier(&item.id, &item.values);
            identifier.map(|identifier| archive.handle(&identifier)).unwrap_or_default()
        };
        let handles: Vec<_> = archive.items.par_iter().map(handle).collect();
        Self {
            archive,
            by_handle: handles.iter().cloned().zip(0..).collect(),
            handles,
            by_id: unique(archive.items.iter().map(|item| item.id.as_str()).zip(0..)),
            by_page: OnceLock::new(),
        }
    }

    pub fn item(&self, handle: &str) -> Option<&'a Existing> {
        self.by_handle.get(handle).map(|index| &self.archive.items[*index])
    }

    /// Whether no item has this id, and none is known to have had it.
    pub fn is_unused(&self, id: &str) -> bool {
        let Ok(identifier) = self.archive.identifier(id, &[]) else { return true };
        let (handle, archive) = (self.archive.handle(&identifier), self.archive);
        !self.by_id.contains_key(id)
            && !self.by_handle.contains_key(&handle)
            && [SHEETS, HARVEST, JOINED].iter().all(|it| archive.history.get(&handle, it).is_none())
            && archive.ledger.as_ref().is_none_or(|ledger| ledger.entry(&identifier).is_none())
    }

    pub fn find(&self, candidate: &Candidate) -> Result<Match, Refusal> {
        let Candidate { id, values, .. } = candidate;
        if id.is_empty() && first(values, Key::OaiIdentifier).is_none() {
            let remedy = "give each row an id of its own that it keeps for good";
            return Err(Refusal::new("the id is blank", remedy));
        }
        let identifier = self.archive.identifier(id, values)?;
        let mut handle = self.archive.handle(&identifier);
        let joined_as = self.joined(candidate, &handle);
        let joined_as = joined_as.map(|theirs| std::mem::replace(&mut handle, theirs.to_owned()));
        let may_differ = candidate.harvested.is_none() && joined_as.is_none();
        let item = self.by_handle.get(&handle).copied();
        let item = item.or_else(|| self.same_id(candidate).filter(|_| may_differ));
        let handle = item.map_or(handle, |index| self.handles[index].clone());
        Ok(Match { identifier, handle, item, joined_as })
    }

    /// The item of this id, if only one of the two keeps an identifier from another system.
    fn same_id(&self, candidate: &Candidate) -> Option<usize> {
        let index = (*self.by_id.get(candidate.id.as_str())?)?;
        let keeps = |values| first(values, Key::OaiIdentifier).is_some();
        (keeps(&self.archive.items[index].values) != keeps(&candidate.values)).then_some(index)
    }

    /// The handle of the one harvested item that has a row's page, when the row is first seen.
    fn joined(&self, candidate: &Candidate, own_handle: &str) -> Option<&str> {
        let history = &self.archive.history;
        if candidate.harvested.is_some() || candidate.exported.is_some() {
            return None;
        } else if let Some((theirs, _)) = history.get(own_handle, JOINED) {
            // A row that has brought its deleted item back has that under its own id.
            let has = |handle| self.by_handle.contains_key(handle);
            return Some(theirs).filter(|theirs| has(*theirs) || !has(own_handle));
        } else if history.get(own_handle, SHEETS).is_some() {
            return None;
        }
        let items = &self.archive.items;
        let all = items.iter().zip(0..).flat_map(|(it, at)| pages(&it.values).zip(repeat(at)));
        let by_page = self.by_page.get_or_init(|| unique(all));
        if by_page.is_empty() {
            return None;
        }
        let index = pages(&candidate.values).find_map(|page| *by_page.get(&page)?)?;
        let handle = self.handles[index].as_str();
        self.archive.was_harvested(handle, &items[index]).then_some(handle)
    }
}

fn pages(values: &[Value]) -> impl Iterator<Item = String> {
    values.iter().filter_map(page_key)
}

fn unique<Name: Eq + Hash>(names: impl Iterator<Item = (Name, usize)>) -> Unique<Name> {
    let mut found = Unique::new();
    for (name, index) in names {
        found.entry(name).or_insert(Some(index)).take_if(|other| *other != index);
    }
    found
}
