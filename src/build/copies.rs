//! Stops a build that takes an item down but leaves a duplicate of it online.
//!
//! The scans of a closed or withdrawn item need no question, as the policy holds them back wherever
//! they are. The keeper must decide the other two cases: an item with the same text may be a
//! different item, and a deleted item may only have been tidied away.

use std::path::Path;

use foldhash::{HashMap, HashSet};
use rayon::prelude::*;

use crate::archive::policy::closings::Kind;
use crate::archive::policy::is_blank;
use crate::archive::{ArchiveItem, Status, Withheld};
use crate::base::copy_names;
use crate::base::diagnostic::{Diagnostic, Position};
use crate::ledger::guards::Hazard;
use crate::ledger::{ChangeKind, Entry, Publication};
use crate::media::{Collection, DigitalObject};
use crate::model::layout::STATIC;
use crate::model::oai::Identifier;
use crate::model::{Item, Key};

/// The items that are taken down, indexed by each thing that a duplicate would share with them.
#[derive(Default)]
struct TakenDown<'a> {
    by_scan: HashMap<u64, &'a Identifier>,
    by_text: HashMap<u64, &'a Identifier>,
    /// By the name of the item's file, in lower case. The title is known if that file still exists.
    by_name: HashMap<String, (&'a Identifier, Option<&'a str>)>,
}

pub fn hazards(publication: &Publication, withheld: &Withheld) -> Vec<(Hazard, Diagnostic)> {
    let collection = &publication.collection;
    let takedowns = TakenDown::by_this_build(publication, withheld);
    let mut found = takedowns.scans_left_online(collection);
    if !takedowns.by_text.is_empty() {
        found.par_extend(collection.items.par_iter().filter_map(|item| takedowns.copied_by(item)));
    }
    found.extend(late_copies(publication, withheld));
    // Keep one message for each item. The sort is stable, so a message about a scan wins.
    found.sort_by(|a, b| a.path.cmp(&b.path));
    found.dedup_by(|a, b| a.path == b.path);
    found.into_iter().map(|stop| (Hazard::Copies, stop)).collect()
}

/// Finds duplicates that appear after their item was withdrawn, as from a sync program or a backup.
fn late_copies(publication: &Publication, withheld: &Withheld) -> Vec<Diagnostic> {
    let items = &publication.collection.items;
    if !withheld.closings.closed.keys().any(|(kind, _)| *kind == Kind::Text) {
        return Vec::new();
    }
    // The items whose text is new or changed, each with whether the item itself is new.
    let mut rewritten = HashMap::default();
    for change in &publication.changes {
        let entry = &publication.ledger.entries[change.index];
        let is_new = change.kind == ChangeKind::Added;
        if is_new || change.before.as_ref().is_some_and(|old| old.content != entry.content) {
            rewritten.insert(&entry.identifier, is_new);
        }
    }
    let unchanged = items.iter().filter(|item| !rewritten.contains_key(&item.identifier));
    let public_already: HashSet<u64> = unchanged.map(DigitalObject::content_hash).collect();
    let mut withdrawn = TakenDown::default();
    let with_file = withheld.items.iter().filter(|item| item.status == Status::Withdrawn);
    with_file.for_each(|item| withdrawn.add_item(item));

    let was_withdrawn = |hash| withheld.closings.has((Kind::Text, hash));
    let stop = |item: &DigitalObject| {
        let is_new = *rewritten.get(&item.identifier)?;
        if public_already.contains(&item.content_hash()) || item.is_placeholder() {
            return None;
        }
        let is_copy = was_withdrawn(item.content_hash())
            || is_new && main_values_hash(item).is_some_and(was_withdrawn);
        let cause = "this item has the text of one that was withdrawn";
        let named = withdrawn.copied_by(item).filter(|_| is_new);
        named.or_else(|| is_copy.then(|| stop(&item.path, Position::START, cause.to_owned())))
    };
    items.par_iter().filter_map(stop).collect()
}

impl<'a> TakenDown<'a> {
    fn by_this_build(publication: &'a Publication, withheld: &'a Withheld) -> Self {
        let (mut takedowns, repository_id) =
            (Self::default(), &publication.settings().repository_id);
        let deleted = Vec::from_iter(publication.taken_down());
        let added = publication.changes_of(ChangeKind::Added).take_while(|_| !deleted.is_empty());
        let added: HashSet<u64> = added.map(|(_, entry)| entry.content).collect();
        for Entry { identifier, content, files, .. } in deleted {
            let item = withheld.item(identifier);
            match item {
                Some(item) => takedowns.add_item(item),
                // The item was renamed, and another guard asks about that.
                None if added.contains(content) => continue,
                None => {
                    let name = identifier.short_name(repository_id).to_lowercase();
                    takedowns.by_name.insert(name, (identifier, None));
                }
            }
            takedowns.by_text.insert(*content, identifier);
            if item.is_none_or(|item| item.status == Status::Draft) {
                let scans = files.iter().filter(|file| !is_blank(file.hash));
                takedowns.by_scan.extend(scans.map(|file| (file.hash, identifier)));
            }
        }
        takedowns
    }

    fn add_item(&mut self, item: &'a ArchiveItem) {
        let identifier = &item.identifier;
        self.by_text.extend(item.text_hashes().map(|hash| (hash, identifier)));
        let title = item.own_text(Key::Title);
        self.by_name.insert(copy_names::name_of(&item.path), (identifier, title));
    }

    fn scans_left_online(&self, collection: &Collection) -> Vec<Diagnostic> {
        let mut left = Vec::new();
        for scan in collection.scans.iter().filter(|scan| self.by_scan.contains_key(&scan.hash)) {
            let item = &collection.items[scan.item];
            let named = item.first(Key::File).filter(|value| value.defaults().is_none());
            let at = named.map_or(Position::START, |value| value.at);
            left.push((scan.hash, scan.file.path.clone(), item.path.clone(), at));
        }
        for (path, hash) in collection.static_hashes().filter(|it| self.by_scan.contains_key(&it.1))
        {
            let path = format!("{STATIC}/{path}");
            left.push((hash, path.clone(), collection.root.join(path), Position::START));
        }
        let opened_in_settings =
            left.iter().filter(|it| collection.settings.access.opens_file(&it.1));
        let opened_in_settings: HashSet<u64> = opened_in_settings.map(|(hash, ..)| *hash).collect();
        left.retain(|(hash, ..)| !opened_in_settings.contains(hash));
        let stop = |(hash, file, path, at): (u64, String, std::path::PathBuf, _)| {
            let original = self.by_scan[&hash];
            stop(&path, at, format!("{file} would stay online, a scan of {original}, {TAKEN_DOWN}"))
        };
        left.into_iter().map(stop).collect()
    }

    fn copied_by(&self, item: &DigitalObject) -> Option<Diagnostic> {
        let whole = Some(item.content_hash()).filter(|_| item.is_particular());
        let by_text = whole.into_iter().chain(main_values_hash(item));
        let by_text = by_text.filter_map(|hash| self.by_text.get(&hash)).next().copied();
        let original = by_text.or_else(|| self.named_as_copy(item))?;
        let cause = format!("this item looks like a copy of {original}, {TAKEN_DOWN}");
        Some(stop(&item.path, Position::START, cause))
    }

    /// The item of which this one's file name suggests a copy. For `letter`, that is `letter (1)`
    /// or `Copy of letter`, and also `letter-4F2K` if the titles are the same.
    fn named_as_copy(&self, item: &Item) -> Option<&'a Identifier> {
        copy_names::originals(&copy_names::name_of(&item.path)).find_map(|(name, is_marked)| {
            let (original, title) = self.by_name.get(name)?;
            let has_its_title = title.is_some() && *title == item.own_text(Key::Title);
            (is_marked || has_its_title).then_some(*original)
        })
    }
}

/// An item with other scans is another item, whatever its title and description.
fn main_values_hash(item: &DigitalObject) -> Option<u64> {
    item.main_values_hash().filter(|_| item.files.is_empty())
}

const TAKEN_DOWN: &str = "which is taken down";

fn stop(path: &Path, at: Position, cause: String) -> Diagnostic {
    let confirm = Hazard::Copies.hint();
    let remedy = format!("withdraw, close or delete this too; if it should stay public, {confirm}");
    Diagnostic::error(path, at, cause, remedy)
}
