//! Stops a build that would publish, under another name, a scan or an item that is taken down or
//! kept back. Likeness only ever stops a build; the keeper decides.

use std::path::Path;

use foldhash::{HashMap, HashSet};
use rayon::prelude::*;

use crate::archive::{ArchiveItem, Status, Withheld};
use crate::base::copy_names;
use crate::base::diagnostic::{Diagnostic, Position};
use crate::base::error::Result;
use crate::ledger::guards::{self, Hazard};
use crate::ledger::{ChangeKind, Entry, Publication};
use crate::media::{Collection, DigitalObject, Scan};
use crate::model::layout::STATIC;
use crate::model::oai::Identifier;
use crate::model::{Item, Key, LocalFile};

/// What is not to be published, by each sign that a copy would share with it.
#[derive(Default)]
struct Originals<'a> {
    by_scan: HashMap<u64, &'a Identifier>,
    by_source: HashMap<&'a Path, &'a Identifier>,
    by_content: HashMap<u64, &'a Identifier>,
    by_main_values: HashMap<[Option<&'a str>; 4], &'a Identifier>,
    /// In lower case, with the title if the item's file is still there.
    by_name: HashMap<String, (&'a Identifier, Option<&'a str>)>,
}

pub fn hazards(
    publication: &Publication,
    withheld: &Withheld,
) -> Result<Vec<(Hazard, Diagnostic)>> {
    let collection = &publication.collection;
    let added: Vec<_> = publication.changes_of(ChangeKind::Added).map(|(_, entry)| entry).collect();
    let mut found = Vec::new();

    let takedowns = Originals::taken_down_now(publication, withheld, &added)?;
    if !takedowns.by_content.is_empty() || !takedowns.by_scan.is_empty() {
        let shown = collection.scans.iter();
        found.extend(shown.filter_map(|scan| takedowns.shown_by(scan, collection, TAKEN_DOWN)));
        found.par_extend(collection.items.par_iter().filter_map(|item| takedowns.copied_by(item)));
        found.extend(collection.static_hashes().filter_map(|(path, hash)| {
            let original = takedowns.by_scan.get(&hash)?;
            let path = collection.root.join(STATIC).join(path);
            Some(stop(&path, Position::START, "this is a scan of", original, TAKEN_DOWN))
        }));
    }
    found.extend(newly_published_scans(publication, withheld)?);

    // A sync tool may deliver its copy after the takedown.
    let mut earlier = Originals::default();
    let withdrawn = withheld.items.iter().filter(|item| item.status == Status::Withdrawn);
    withdrawn.take_while(|_| !added.is_empty()).for_each(|item| earlier.add_item(item));
    if !earlier.by_content.is_empty() {
        let added = added.par_iter().filter_map(|entry| place_of(entry, collection));
        found.par_extend(added.filter_map(|place| earlier.copied_by(&collection.items[place])));
    }
    // One stop for each item, and that of a scan says most.
    found.sort_by(|a, b| a.path.cmp(&b.path));
    found.dedup_by(|a, b| a.path == b.path);
    Ok(found.into_iter().map(|stop| (Hazard::Copies, stop)).collect())
}

/// The scans that this build is the first to publish, though another item keeps them back.
fn newly_published_scans(
    publication: &Publication,
    withheld: &Withheld,
) -> Result<Vec<Diagnostic>> {
    let collection = &publication.collection;
    // A draft is often a new description of a scan that is public.
    let held = withheld.items.iter().filter(|item| item.status != Status::Draft);
    let held = held.flat_map(|item| item.own_files().map(|file| (&item.identifier, file)));
    let closed = withheld.files.iter().map(|(owner, file)| (owner, file));
    let mut kept_back = held.chain(closed).peekable();
    if kept_back.peek().is_none() {
        return Ok(Vec::new());
    }
    let added = publication.changes_of(ChangeKind::Added).map(|(_, new)| (&[][..], new));
    // A ledger of format 1 knows no files.
    let has_other_files = |(old, new): &(&Entry, &Entry)| {
        old.files_hash.is_some() && old.files_hash != new.files_hash
    };
    let changed = changed(publication, ChangeKind::Changed).filter(has_other_files);
    let mut scans = Vec::new();
    for (before, entry) in added.chain(changed.map(|(old, new)| (&old.files[..], new))) {
        let Some(place) = place_of(entry, collection) else { continue };
        let before: HashSet<_> = before.iter().map(|file| file.hash).collect();
        let first = collection.scans.partition_point(|scan| scan.item < place);
        let own = collection.scans[first..].iter().take_while(|scan| scan.item == place);
        scans.extend(own.filter(|scan| !before.contains(&scan.hash)));
    }
    let mut originals = Originals::default();
    if !scans.is_empty() {
        originals.add_scans(kept_back.collect(), collection)?;
    }
    let stops =
        scans.into_iter().filter_map(|scan| originals.shown_by(scan, collection, KEPT_BACK));
    Ok(stops.collect())
}

fn place_of(entry: &Entry, collection: &Collection) -> Option<usize> {
    collection.items.binary_search_by(|item| item.identifier.cmp(&entry.identifier)).ok()
}

/// For each published item with a change of this kind, its old entry and its new.
fn changed(publication: &Publication, kind: ChangeKind) -> impl Iterator<Item = (&Entry, &Entry)> {
    let changes = publication.changes_of(kind);
    let entries = changes.filter_map(|(change, new)| Some((change.before.as_deref()?, new)));
    entries.filter(|(old, _)| !old.is_deleted())
}

impl<'a> Originals<'a> {
    fn taken_down_now(
        publication: &'a Publication,
        withheld: &'a Withheld,
        added: &[&Entry],
    ) -> Result<Self> {
        let (mut takedowns, repository_id) =
            (Self::default(), &publication.settings().repository_id);
        let added_contents: HashSet<u64> = added.iter().map(|entry| entry.content).collect();
        for (entry, _) in changed(publication, ChangeKind::Deleted) {
            let identifier = &entry.identifier;
            match withheld.items.binary_search_by(|item| item.identifier.cmp(identifier)) {
                Ok(place) => {
                    let item = &withheld.items[place];
                    takedowns.add_item(item);
                    // A ledger of format 1 knows no files.
                    if entry.files.is_empty() {
                        let files = item.own_files().map(|file| (identifier, file));
                        takedowns.add_scans(files.collect(), &publication.collection)?;
                    }
                }
                // That is a rename, which has a guard of its own.
                Err(_) if added_contents.contains(&entry.content) => continue,
                Err(_) => takedowns.by_name.extend(
                    identifier
                        .local_id(repository_id)
                        .map(|id| (id.to_lowercase(), (identifier, None))),
                ),
            }
            takedowns.by_content.insert(entry.content, identifier);
            takedowns.by_scan.extend(entry.files.iter().map(|file| (file.hash, identifier)));
        }
        // To close an item's access takes its scans down.
        for (old, new) in changed(publication, ChangeKind::Changed) {
            if withheld.files.binary_search_by(|(owner, _)| owner.cmp(&old.identifier)).is_ok() {
                let gone = old.files.iter().filter(|file| !new.files.contains(file));
                takedowns.by_scan.extend(gone.map(|file| (file.hash, &old.identifier)));
            }
        }
        Ok(takedowns)
    }

    fn add_item(&mut self, item: &'a ArchiveItem) {
        let identifier = &item.identifier;
        self.by_content.insert(item.content_hash(), identifier);
        self.by_main_values.extend(main_values(item).map(|texts| (texts, identifier)));
        self.by_name
            .insert(copy_names::name_of(&item.path), (identifier, own_text(item, Key::Title)));
        self.by_source.extend(item.own_files().map(|scan| (scan.source.as_path(), identifier)));
    }

    fn add_scans(
        &mut self,
        files: Vec<(&'a Identifier, &LocalFile)>,
        collection: &Collection,
    ) -> Result<()> {
        let hashes = files.par_iter().map(|(_, file)| collection.hash_if_like_a_public_file(file));
        for (hash, (owner, _)) in hashes.collect::<Result<Vec<_>>>()?.into_iter().zip(files) {
            self.by_scan.extend(hash.map(|hash| (hash, owner)));
        }
        Ok(())
    }

    fn shown_by(&self, scan: &Scan, collection: &Collection, state: &str) -> Option<Diagnostic> {
        let by_source = || self.by_source.get(&*scan.file.source);
        let original = self.by_scan.get(&scan.hash).or_else(by_source)?;
        let item = &collection.items[scan.item];
        let named = item.first(Key::File).filter(|value| value.defaults().is_none());
        let relation = format!("this item would publish {}, a scan of", scan.file.path);
        let at = named.map_or(Position::START, |value| value.at);
        Some(stop(&item.path, at, &relation, original, state))
    }

    fn copied_by(&self, item: &DigitalObject) -> Option<Diagnostic> {
        let by_content = self.by_content.get(&item.content_hash()).filter(|_| is_particular(item));
        // An item with other scans is another item.
        let by_text =
            || self.by_main_values.get(&main_values(item).filter(|_| item.files.is_empty())?);
        let original = by_content.or_else(by_text).copied().or_else(|| self.named_as_copy(item))?;
        Some(stop(
            &item.path,
            Position::START,
            "this item looks like a copy of",
            original,
            TAKEN_DOWN,
        ))
    }

    /// `letter (1)`, `Copy of letter`, or `letter-4F2K` with the title that `letter` has.
    fn named_as_copy(&self, item: &Item) -> Option<&'a Identifier> {
        copy_names::originals(&copy_names::name_of(&item.path)).find_map(|(name, is_marked)| {
            let (original, title) = self.by_name.get(name)?;
            (is_marked || title.is_some() && *title == own_text(item, Key::Title))
                .then_some(*original)
        })
    }
}

/// Whether an item says anything that is true of it alone. The items of a series often have just
/// the same title, date and subjects.
fn is_particular(item: &Item) -> bool {
    let is_own = |key| item.all(key).any(|value| value.defaults().is_none());
    own_text(item, Key::Description).is_some()
        || [Key::Identifier, Key::Url, Key::File].into_iter().any(is_own)
}

/// What a folder's defaults give is the same in every item, and so is no sign of a copy.
fn own_text(item: &Item, element: Key) -> Option<&str> {
    item.under(element).find(|value| value.defaults().is_none()).map(|value| value.text.as_str())
}

/// The photographs of one series may share a title and a description, but not the rest.
fn main_values(item: &Item) -> Option<[Option<&str>; 4]> {
    let (title, description) = (own_text(item, Key::Title)?, own_text(item, Key::Description)?);
    let text = |key| item.first(key).map(|value| value.text.as_str());
    Some([Some(title), Some(description), text(Key::Identifier), text(Key::Url)])
}

const TAKEN_DOWN: &str = "taken down";
const KEPT_BACK: &str = "kept back";

fn stop(
    path: &Path,
    at: Position,
    relation: &str,
    original: &Identifier,
    state: &str,
) -> Diagnostic {
    let confirm = guards::confirm(Hazard::Copies);
    let remedy = format!("withdraw, close or delete this too; if it is rightly public, {confirm}");
    Diagnostic::error(path, at, format!("{relation} {original}, which is {state}"), remedy)
}
