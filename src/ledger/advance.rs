//! Brings the ledger up to date with the archive, and gives a new stamp to what has changed.

use std::collections::BTreeSet;
use std::mem::take;

use rayon::prelude::*;
use xxhash_rust::xxh3::Xxh3Default;

use super::history::Build;
use super::merge::add_format;
use super::stamping::{Renewal, Stamping};
use super::{Clock, Entry, Ledger, sources};
use crate::base::error::Result;
use crate::media::{Collection, DigitalObject};
use crate::model::oai::{Datestamp, FormatName, Identifier, SetSpec};
use crate::model::{Settings, addresses};
use crate::records::Summary;

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum ChangeKind {
    Added,
    Changed,
    Deleted,
    /// The same as before, under a new stamp, as harvesters may have missed the old one.
    Restamped,
}

#[derive(Clone, Debug)]
pub struct Change {
    pub kind: ChangeKind,
    /// The item's place among the new ledger's entries.
    pub index: usize,
    /// The item's earlier entry. `None` if the item is new, or if only its stamp was renewed.
    pub before: Option<Box<Entry>>,
}

impl Ledger {
    /// Returns the changes to items, and the names of the sources that changed. `summaries`
    /// describes the records of each item of the collection, in the same order.
    pub(super) fn advance(
        &mut self,
        collection: &Collection,
        summaries: &[Summary],
        clock: Clock,
        renewal: Renewal,
    ) -> Result<(Vec<Change>, Vec<&'static str>)> {
        let (settings, items) = (&collection.settings, &collection.items);
        let stamping = Stamping::new(self, settings, clock, renewal);
        let stamp = stamping.stamp;
        self.add_blank_entries(collection);
        let places: Vec<_> = self.places(items).collect();

        let entries = self.entries.par_iter_mut().zip(places).enumerate();
        let updates = entries.map_init(Default::default, |lists, (index, (entry, place))| {
            let identifier = || entry.identifier.clone();
            let new = match place {
                Some(at) => Entry::sharing_lists(&items[at], &summaries[at], stamp, lists),
                // Another system published this item, and it was taken down before any build had
                // it. Its harvesters still need a deleted record.
                None if entry.is_blank() => {
                    let formats = vec![settings.formats[0].name.prefix.clone()];
                    Entry::deleted(identifier(), stamp, Vec::new(), formats)
                }
                // The item is gone. Remembering its formats, below, makes it a deleted record.
                None => Entry::blank(identifier(), stamp),
            };
            let before = std::mem::replace(entry, new);
            entry.remember(&before);
            let kind = stamping.apply(entry, &before);
            // An item can change in ways that no record shows. It then keeps its datestamp, but
            // the build still goes into the history.
            let is_touched = kind.is_some() || entry.changed != before.changed;
            let differs = entry.files != before.files || !entry.serves_the_same(&before);
            let before = (differs && !before.is_blank()).then(|| Box::new(before));
            (is_touched || differs).then_some((index, kind, is_touched, before))
        });

        let (mut changes, mut touched) = (Vec::new(), Vec::new());
        for (index, kind, is_touched, before) in updates.flatten_iter().collect::<Vec<_>>() {
            before.iter().for_each(|before| self.note_outdated_paths(before, index, settings));
            touched.extend(is_touched.then_some(index));
            changes.extend(kind.map(|kind| Change { kind, index, before }));
        }
        (self.repository_id, self.built) = (settings.repository_id.clone(), true);
        let stamps = self.entries.iter().map(|entry| entry.stamp);
        self.earliest = stamps.chain(self.earliest).chain([clock.now()]).min();
        let stamp = if touched.is_empty() { stamping.undelayed } else { stamp };
        let changed_sources = self.sources.advance(sources::hashes(collection)?, stamp);
        self.add_build(stamp, &touched, !changed_sources.is_empty());
        self.list_sets(settings);
        self.list_formats(settings);
        Ok((changes, changed_sources))
    }

    /// Removes these entries, as if their items had never been built. Later builds still check that
    /// their files are not on the site, because an upload may have broken off halfway.
    pub(super) fn forget(&mut self, identifiers: &[Identifier], settings: &Settings) {
        let is_listed = |entry: &mut Entry| identifiers.binary_search(&entry.identifier).is_ok();
        for entry in self.entries.extract_if(.., is_listed) {
            self.paths_awaiting_removal.extend(entry.paths().cloned());
            let page = addresses::item_page(settings, &entry.identifier);
            self.paths_awaiting_removal.extend(settings.catalogue.then_some(page));
        }
    }

    /// Adds an empty entry for each item that the ledger does not have yet.
    fn add_blank_entries(&mut self, collection: &Collection) {
        let blank = |identifier: &Identifier| Entry::blank(identifier.clone(), Datestamp::EPOCH);
        let mut find = self.finder();
        let new = collection.items.iter().filter(move |item| find(&item.identifier).is_none());
        let new: Vec<_> = new.map(|item| &item.identifier).collect();
        let withdrawn = collection.withdrawn_elsewhere.iter();
        let withdrawn: Vec<_> = withdrawn.filter(|(name, _)| self.entry(name).is_none()).collect();
        if new.is_empty() && withdrawn.is_empty() {
            return;
        }
        self.entries.reserve_exact(new.len() + withdrawn.len());
        self.entries.extend(new.into_iter().map(blank));
        self.entries.extend(
            withdrawn.into_iter().map(|(identifier, sets)| Entry {
                former_sets: sets[..].into(),
                ..blank(identifier)
            }),
        );
        self.entries.sort_by(|a, b| a.identifier.cmp(&b.identifier));
    }

    /// For each entry, the index of its item in `items`, or `None` if the item is gone. `items`
    /// must be sorted by identifier, and each must have an entry.
    pub(super) fn places(&self, items: &[DigitalObject]) -> impl Iterator<Item = Option<usize>> {
        let mut items = items.iter().enumerate().peekable();
        self.entries.iter().map(move |entry| {
            items.next_if(|(_, item)| item.identifier == entry.identifier).map(|(place, _)| place)
        })
    }

    fn note_outdated_paths(&mut self, before: &Entry, index: usize, settings: &Settings) {
        let entry = &self.entries[index];
        self.paths_awaiting_removal.extend(entry.outdated_paths(before));
        let page = || addresses::item_page(settings, &entry.identifier);
        match (before.is_deleted(), entry.is_deleted()) {
            (false, true) if settings.catalogue => _ = self.paths_awaiting_removal.insert(page()),
            (true, false) => _ = self.paths_awaiting_removal.remove(&page()),
            _ => {}
        }
    }

    /// Adds this build to the history, if it changes something or follows a git merge.
    fn add_build(&mut self, stamp: Datestamp, touched: &[usize], has_changed_sources: bool) {
        let after = self.history.latest();
        if touched.is_empty() && !has_changed_sources && after.len() <= 1 {
            return;
        }
        // Two copies of an archive may build in the same second, so the id also depends on what the
        // build has changed.
        let mut id = Xxh3Default::new();
        id.update(stamp.to_string().as_bytes());
        after.iter().for_each(|earlier| id.update(&earlier.to_le_bytes()));
        self.sources.0.values().for_each(|source| id.update(&source.hash.to_le_bytes()));
        for entry in touched.iter().map(|index| &self.entries[*index]) {
            id.update(entry.identifier.as_str().as_bytes());
            entry.sets.iter().for_each(|set| id.update(set.as_str().as_bytes()));
            let hashes =
                [entry.records, entry.content, entry.details, entry.files_hash.unwrap_or(0)];
            id.update(hashes.map(u64::to_le_bytes).as_flattened());
        }
        self.history.0.insert(Build { stamp, id: id.digest(), after });
    }

    /// Lists the formats of the settings, and the removed formats that have deleted records.
    fn list_formats(&mut self, settings: &Settings) {
        let old = [take(&mut self.formats), take(&mut self.unlisted_formats)].concat();
        settings.formats.iter().for_each(|format| add_format(&mut self.formats, &format.name));
        let is_offered =
            |old: &FormatName| settings.formats.iter().any(|f| f.name.prefix == old.prefix);
        for format in old.iter().filter(|format| !is_offered(format)) {
            let is_named = self.entries.iter().any(|e| e.former_formats.contains(&format.prefix));
            add_format(
                if is_named { &mut self.formats } else { &mut self.unlisted_formats },
                format,
            );
        }
    }

    /// Lists the sets of the settings, and the removed sets that a deleted record names or may come
    /// to name. A removed set loses its name, which could reveal what was taken down.
    fn list_sets(&mut self, settings: &Settings) {
        let one_line = |name: &str| name.split_whitespace().collect::<Vec<_>>().join(" ");
        self.sets =
            settings.sets.iter().map(|(spec, set)| (spec.clone(), one_line(&set.name))).collect();
        let left: BTreeSet<_> = self.entries.iter().flat_map(|entry| &*entry.former_sets).collect();
        for spec in left
            .into_iter()
            .flat_map(|spec| std::iter::successors(Some(spec.clone()), SetSpec::parent))
        {
            let name = spec.last_part().to_owned();
            self.sets.entry(spec).or_insert(name);
        }
    }
}
