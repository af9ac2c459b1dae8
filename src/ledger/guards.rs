//! Stops a build that looks like an accident, until the keeper confirms it.

use std::collections::{BTreeSet, HashMap};
use std::path::Path;

use strum::{EnumMessage, IntoStaticStr, VariantArray};

use super::reconciled::NewerWork;
use super::{Change, ChangeKind, Clock, Entry, FILE, Ledger, Publication};
use crate::archive::policy::Reopen;
use crate::base::diagnostic::{Diagnostic, Position};
use crate::base::error::{Error, Result};
use crate::base::text::{confirm_hint, count, first_lines};
use crate::model::oai::{Datestamp, Identifier};
use crate::model::settings;

/// A build that deletes no more than this many items is never stopped, even in a small archive.
const MOST_UNQUESTIONED_DELETIONS: usize = 5;

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, VariantArray, IntoStaticStr, EnumMessage,
)]
#[strum(serialize_all = "kebab-case")]
#[serde(rename_all = "kebab-case")]
pub enum Hazard {
    /// More than a tenth of the archive is deleted
    Deletions,
    /// Items keep their content under new identifiers
    Renames,
    /// Items that were taken down in another copy of the archive are published again
    Returns,
    /// `repository_id` has changed
    RepositoryId,
    /// Datestamps far in the future are brought back to the present
    FutureStamps,
    /// A deleted item's scan, or a copy of the text of an item that is taken down, stays online
    Copies,
    /// Items, pages or settings go back to an older state than the site has
    OlderCopy,
    /// This computer's clock is right, though the site's differs from it by more than a day
    Clock,
    /// Items that the site lacks were never uploaded, and need no deleted record
    NeverUploaded,
    /// The files in `pages/`, which oaigen 0.1 left alone, are meant for the public
    Pages,
}

impl Hazard {
    pub fn is_among(self, confirmed: &[Self]) -> bool {
        // Confirming `older-copy` undoes all newer work, and that includes takedowns.
        let wider = Some(Self::OlderCopy).filter(|_| self == Self::Returns);
        [Some(self), wider, self.other_answer()].iter().flatten().any(|it| confirmed.contains(it))
    }

    /// What the keeper confirms by answering no to the question. `None` if a no stops the build.
    pub fn other_answer(self) -> Option<Self> {
        (self == Self::NeverUploaded).then_some(Self::Deletions)
    }

    /// The end of a message's advice, which says how to go on if the change is intended.
    pub fn hint(self) -> String {
        confirm_hint(self.into())
    }

    /// The question for the keeper, to be answered with yes or no.
    pub fn question(self) -> &'static str {
        match self {
            Self::Deletions => "Do you mean to take all of these off the site?",
            Self::Renames => {
                "Give these items new identifiers? Links to their old pages will stop working."
            }
            Self::Returns => "Someone else took these items down. Publish them again?",
            Self::RepositoryId => "Give every item a new identifier?",
            Self::FutureStamps => "Is this computer's clock right?",
            Self::Copies => "May these copies be public, though their originals are taken down?",
            Self::OlderCopy => "The site has newer work than this folder. Undo that work?",
            Self::Clock => "Is this computer's clock right, and the site's wrong?",
            Self::NeverUploaded => "Are you sure that these items have never been online?",
            Self::Pages => "Are these pages meant for the public?",
        }
    }
}

/// What the guards need to know of the ledger as it was before the build.
pub(super) struct BeforeBuild {
    repository_id: String,
    live_count: usize,
    latest_stamp: Option<Datestamp>,
    newer_work: NewerWork,
    /// The items that this build deletes, and that the site was never seen to have.
    never_seen_live: Vec<Identifier>,
}

impl BeforeBuild {
    pub fn of(ledger: &Ledger, newer_work: NewerWork, never_seen_live: Vec<Identifier>) -> Self {
        Self {
            repository_id: ledger.repository_id.clone(),
            live_count: ledger.live_count(),
            latest_stamp: ledger.latest_stamp(),
            newer_work,
            never_seen_live,
        }
    }
}

/// A reason to stop, with its message.
type Stop = (Hazard, Diagnostic);

pub(super) fn hazards(
    publication: &Publication,
    before: &BeforeBuild,
    clock: Clock,
    reopen: &[Reopen],
) -> Result<Vec<Stop>> {
    let mut stops = Vec::new();
    if let Some(latest) = before.latest_stamp {
        stops.extend(stamps_ahead_of_clock(publication, latest, clock)?);
    }
    let old_id = &before.repository_id;
    let renamed = if !old_id.is_empty() && *old_id != publication.settings().repository_id {
        stops.push(new_repository_id(publication, old_id));
        publication.changes_of(ChangeKind::Added).count()
    } else {
        let renames = renames(publication);
        stops.extend(renames.iter().map(|(old, new)| renamed_item(publication, old, new)));
        renames.len()
    };
    stops.extend(undone_work(publication, &before.newer_work, reopen));
    stops.extend(perhaps_never_uploaded(publication, &before.never_seen_live));
    let deleted = publication.taken_down().count().saturating_sub(renamed);
    stops.extend(many_deleted_items(publication, deleted, before.live_count));
    stops.extend(many_dropped_from_a_format(publication));
    Ok(stops)
}

fn about_ledger(publication: &Publication, cause: String, remedy: String) -> Diagnostic {
    Diagnostic::error(&publication.collection.root.join(FILE), Position::START, cause, remedy)
}

fn stamps_ahead_of_clock(
    publication: &Publication,
    latest: Datestamp,
    clock: Clock,
) -> Result<Option<Stop>> {
    if let Clock::Fixed(at) = clock
        && at <= latest
        && !publication.changes.is_empty()
    {
        return Err(Error::Usage(format!(
            "--at {at} is not after the ledger's latest datestamp, {latest}, so harvesters \
             would miss these changes: give a later time"
        )));
    }
    if clock.horizon(publication.settings()).is_none_or(|horizon| latest <= horizon) {
        return Ok(None);
    }
    let now = clock.now();
    let cause = format!("the ledger has a datestamp far in the future, {latest}; it is now {now}");
    let remedy = format!(
        "if this computer's clock is wrong, set it; if it is right, {} to give such records a new \
         datestamp",
        Hazard::FutureStamps.hint()
    );
    Ok(Some((Hazard::FutureStamps, about_ledger(publication, cause, remedy))))
}

fn new_repository_id(publication: &Publication, old_id: &str) -> Stop {
    let cause = format!(
        "repository_id was {old_id}: harvesters would see every item deleted, and added anew"
    );
    let remedy =
        format!("change it back, even if the site has moved, or {}", Hazard::RepositoryId.hint());
    let path = publication.collection.root.join(settings::FILE);
    let at = publication.settings().position_of("repository_id");
    (Hazard::RepositoryId, Diagnostic::error(&path, at, cause, remedy))
}

/// One stop for each takedown that the build would undo, and one for all other newer changes.
fn undone_work(publication: &Publication, newer: &NewerWork, reopen: &[Reopen]) -> Vec<Stop> {
    let (ledger, settings) = (&publication.ledger, publication.settings());
    let (mut stops, mut items) = (Vec::new(), BTreeSet::new());
    for theirs in &newer.entries {
        let own = ledger.entry(&theirs.identifier);
        let Some(own) = own.filter(|own| !own.has_same_state(theirs)) else { continue };
        if !theirs.is_deleted() {
            let fate = if own.is_deleted() { " (would be deleted)" } else { "" };
            items.insert(format!("{}{fate}", own.identifier));
        } else if !reopen.iter().any(|answer| answer.covers(&own.identifier, settings)) {
            stops.push(undone_takedown(publication, own));
        }
    }
    let sources = newer.sources.iter().filter(|(name, hash)| ledger.sources.hash(name) != *hash);
    let sources: BTreeSet<_> = sources.map(|(name, _)| *name).collect();
    if !items.is_empty() || !sources.is_empty() {
        stops.push(undone_changes(publication, &items, &sources));
    }
    stops
}

fn many_deleted_items(publication: &Publication, deleted: usize, of: usize) -> Option<Stop> {
    are_many(deleted, of).then(|| {
        let cause = format!("this build would delete {} of {of}", count(deleted, "item"));
        let remedy =
            format!("`oaigen status` lists them; put them back, or {}", Hazard::Deletions.hint());
        (Hazard::Deletions, about_ledger(publication, cause, remedy))
    })
}

fn are_many(deleted: usize, of: usize) -> bool {
    deleted > MOST_UNQUESTIONED_DELETIONS && deleted * 10 > of
}

/// One stop for each format that many items drop out of, although they stay published.
fn many_dropped_from_a_format(publication: &Publication) -> impl Iterator<Item = Stop> {
    publication.settings().formats.iter().filter_map(|format| {
        let prefix = &format.name.prefix;
        let has = |entry: &Entry| entry.formats.contains(prefix);
        let is_lost = |(change, new): &(&Change, &Entry)| {
            change.before.as_deref().is_some_and(has) && !has(new)
        };
        let lost = publication.changes_of(ChangeKind::Changed).filter(is_lost).count();
        if lost == 0 {
            return None;
        }
        let offered = lost + publication.ledger.entries.iter().filter(|entry| has(entry)).count();
        let cause = format!(
            "this build would delete {} of {offered} in the format `{prefix}`, as their items no \
             longer have what it requires",
            count(lost, "record")
        );
        let remedy =
            format!("`oaigen check` says what they lack; add it, or {}", Hazard::Deletions.hint());
        are_many(lost, offered)
            .then(|| (Hazard::Deletions, about_ledger(publication, cause, remedy)))
    })
}

/// Finds the items that seem to have a new identifier: pairs of a deleted entry and an added one
/// with the same content. Equal content proves nothing if it is only "Untitled", or if an item that
/// stays has it too, as in a series.
fn renames(publication: &Publication) -> Vec<(&Entry, &Entry)> {
    let mut gone: HashMap<u64, Vec<&Entry>> = HashMap::new();
    publication.taken_down().for_each(|entry| gone.entry(entry.content).or_default().push(entry));
    let added = publication.changes_of(ChangeKind::Added).map(|(_, new)| new);
    let added: Vec<_> = added.filter(|new| gone.contains_key(&new.content)).collect();
    for item in publication.collection.items.iter().take_while(|_| !added.is_empty()) {
        let is_added = added.binary_search_by(|new| new.identifier.cmp(&item.identifier)).is_ok();
        if item.is_placeholder() || !is_added && !item.is_particular() {
            gone.remove(&item.content_hash());
        }
    }
    added.into_iter().filter_map(|new| Some((gone.get_mut(&new.content)?.pop()?, new))).collect()
}

fn file_of<'a>(publication: &'a Publication, entry: &Entry) -> &'a Path {
    let collection = &publication.collection;
    let index = collection.items.binary_search_by(|item| item.identifier.cmp(&entry.identifier));
    index.map_or(&collection.root, |index| &collection.items[index].path)
}

fn undone_changes(
    publication: &Publication,
    items: &BTreeSet<String>,
    sources: &BTreeSet<&str>,
) -> Stop {
    let of_items = (!items.is_empty()).then(|| count(items.len(), "item"));
    let what = of_items.into_iter().chain(sources.iter().map(|name| format!("`{name}`")));
    let cause = format!(
        "this folder is behind what has been published: the build would undo newer changes to {}",
        what.collect::<Vec<_>>().join(", ")
    );
    let remedy = format!(
        "fetch the newer files and oaigen.lock (`git pull`); if you mean to go back, {}{}",
        Hazard::OlderCopy.hint(),
        first_lines(items.iter())
    );
    (Hazard::OlderCopy, about_ledger(publication, cause, remedy))
}

/// The site may lack these items because they were never uploaded, but also because of an older
/// upload or a move to another host. Only the keeper can tell which.
fn perhaps_never_uploaded(publication: &Publication, items: &[Identifier]) -> Option<Stop> {
    if items.is_empty() {
        return None;
    }
    let cause = format!(
        "this build would publish a deleted record, with the identifier, for {} that the site does \
         not have",
        count(items.len(), "item")
    );
    let remedy = format!(
        "if no build with them was ever uploaded, {} to leave no trace\n\
         if harvesters may have them, `--confirm deletions` tells them of the deletion{}",
        Hazard::NeverUploaded.hint(),
        first_lines(items.iter())
    );
    Some((Hazard::NeverUploaded, about_ledger(publication, cause, remedy)))
}

fn undone_takedown(publication: &Publication, entry: &Entry) -> Stop {
    let cause = "this item was taken down after this copy of the archive was made";
    let remedy = format!(
        "fetch the newer items and oaigen.lock (`git pull`); to publish it again, {}\n\
         `--confirm older-copy` does that too, and undoes every other newer change",
        confirm_hint(&Reopen::word_for(&entry.identifier, publication.settings()))
    );
    (
        Hazard::Returns,
        Diagnostic::error(file_of(publication, entry), Position::START, cause, remedy),
    )
}

fn renamed_item(publication: &Publication, old: &Entry, new: &Entry) -> Stop {
    let (key, value) = match old.identifier.local_id(&publication.settings().repository_id) {
        Some(id) => ("id", id),
        None => ("oai_identifier", old.identifier.to_string()),
    };
    let cause = format!(
        "this item was {}: harvesters would see it deleted, and added anew",
        old.identifier
    );
    let remedy = format!(
        "to keep its identifier, write `{key}: {}` in it; to change it, {}",
        crate::base::yaml::scalar(&value),
        Hazard::Renames.hint()
    );
    (Hazard::Renames, Diagnostic::error(file_of(publication, new), Position::START, cause, remedy))
}
