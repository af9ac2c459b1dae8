//! Stops a build that looks like an accident, until the keeper confirms it.

use std::collections::{BTreeSet, HashMap};
use std::path::Path;

use strum::{EnumMessage, IntoStaticStr, VariantArray};

use super::known::News;
use super::{Change, ChangeKind, Clock, Entry, Ledger, Publication};
use crate::archive::policy::Reopen;
use crate::base::diagnostic::{Diagnostic, Position};
use crate::base::error::{Error, Result};
use crate::base::text::{confirm_hint, count, first_lines};
use crate::ledger;
use crate::model::oai::{Datestamp, Identifier, Prefix};
use crate::model::settings;

/// So few deletions are never questioned.
const FREE_DELETIONS: usize = 5;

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
        // A takedown is one of the newer states that an older copy undoes.
        let wider = Some(Self::OlderCopy).filter(|_| self == Self::Returns);
        [Some(self), wider, self.other_answer()].iter().flatten().any(|it| confirmed.contains(it))
    }

    /// What a no to its question means, if the build can then go on.
    pub fn other_answer(self) -> Option<Self> {
        (self == Self::NeverUploaded).then_some(Self::Deletions)
    }

    /// The end of a remedy: how to go on, if what looks like an accident is meant.
    pub fn hint(self) -> String {
        confirm_hint(self.into())
    }

    /// To be answered with yes or no.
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

/// What the guards need to know of the ledger before the build.
pub(super) struct Past {
    repository_id: String,
    live_count: usize,
    latest_stamp: Option<Datestamp>,
    news: News,
    /// The items that this build deletes, and that the site was never seen to have.
    unseen: Vec<Identifier>,
}

impl Past {
    pub fn of(ledger: &Ledger, news: News, unseen: Vec<Identifier>) -> Self {
        let repository_id = ledger.repository_id.clone();
        Self {
            repository_id,
            live_count: ledger.live_count(),
            latest_stamp: ledger.latest_stamp(),
            news,
            unseen,
        }
    }
}

pub(super) fn hazards(
    publication: &Publication,
    past: &Past,
    clock: Clock,
    reopen: &[Reopen],
) -> Result<Vec<(Hazard, Diagnostic)>> {
    let (settings, root) = (publication.settings(), &publication.collection.root);
    let about_ledger =
        |cause, remedy| Diagnostic::error(&root.join(ledger::FILE), Position::START, cause, remedy);
    let mut hazards = Vec::new();

    match (clock, past.latest_stamp) {
        (Clock::Fixed(at), Some(latest)) if at <= latest && !publication.changes.is_empty() => {
            return Err(Error::Usage(format!(
                "--at {at} is not after the ledger's latest datestamp, {latest}, so harvesters \
                 would miss these changes: give a later time"
            )));
        }
        (_, Some(latest)) if clock.horizon(settings).is_some_and(|horizon| latest > horizon) => {
            let cause = format!(
                "the ledger has a datestamp far in the future, {latest}; it is now {}",
                clock.now()
            );
            let remedy = format!(
                "if this computer's clock is wrong, set it; if the stamp is, {} to restamp such records",
                Hazard::FutureStamps.hint()
            );
            hazards.push((Hazard::FutureStamps, about_ledger(cause, remedy)));
        }
        _ => {}
    }

    let renames = renames(publication);
    let has_new_id = !past.repository_id.is_empty() && past.repository_id != settings.repository_id;
    if has_new_id {
        let cause = format!(
            "repository_id was {}: harvesters would see every item deleted, and added anew",
            past.repository_id
        );
        let remedy = format!(
            "change it back, even if the site has moved, or {}",
            Hazard::RepositoryId.hint()
        );
        let at = settings.position_of("repository_id");
        hazards.push((
            Hazard::RepositoryId,
            Diagnostic::error(&root.join(settings::FILE), at, cause, remedy),
        ));
    } else {
        hazards.extend(
            renames.iter().map(|(old, new)| (Hazard::Renames, renamed(publication, old, new))),
        );
    }

    let mut undone = Vec::new();
    for newer in &past.news.entries {
        match publication.ledger.entry(&newer.identifier).filter(|own| !own.has_same_state(newer)) {
            Some(own) if newer.is_deleted() => {
                if !reopen.iter().any(|answer| answer.covers(&own.identifier, settings)) {
                    hazards.push((Hazard::Returns, returned(publication, own)));
                }
            }
            own => undone.extend(own),
        }
    }
    let fate = |entry: &Entry| if entry.is_deleted() { " (would be deleted)" } else { "" };
    let undone: BTreeSet<_> =
        undone.into_iter().map(|entry| format!("{}{}", entry.identifier, fate(entry))).collect();
    let sources = past.news.sources.iter();
    let sources = sources.filter(|(name, hash)| publication.ledger.sources.hash(name) != *hash);
    let sources: BTreeSet<_> = sources.map(|(name, _)| *name).collect();
    if !undone.is_empty() || !sources.is_empty() {
        let (cause, remedy) = reverted(&undone, &sources);
        hazards.push((Hazard::OlderCopy, about_ledger(cause, remedy)));
    }
    if !past.unseen.is_empty() {
        let (cause, remedy) = perhaps_never_uploaded(&past.unseen);
        hazards.push((Hazard::NeverUploaded, about_ledger(cause, remedy)));
    }

    let added = publication.changes_of(ChangeKind::Added).count();
    let renamed = if has_new_id { added } else { renames.len() };
    let deleted = deleted(publication).count().saturating_sub(renamed);
    if are_many(deleted, past.live_count) {
        let cause =
            format!("this build would delete {} of {}", count(deleted, "item"), past.live_count);
        let remedy =
            format!("`oaigen status` lists them; put them back, or {}", Hazard::Deletions.hint());
        hazards.push((Hazard::Deletions, about_ledger(cause, remedy)));
    }
    for (prefix, lost, offered) in lost_records(publication) {
        let cause = format!(
            "this build would delete {} of {offered} in the format `{prefix}`, as their items no \
             longer have what it requires",
            count(lost, "record")
        );
        let remedy =
            format!("`oaigen check` says what they lack; add it, or {}", Hazard::Deletions.hint());
        hazards.push((Hazard::Deletions, about_ledger(cause, remedy)));
    }
    Ok(hazards)
}

fn are_many(deleted: usize, of: usize) -> bool {
    deleted > FREE_DELETIONS && deleted * 10 > of
}

/// The formats that many published items drop out of, with how many do and how many were in it.
fn lost_records(publication: &Publication) -> impl Iterator<Item = (&Prefix, usize, usize)> {
    publication.settings().formats.iter().filter_map(|format| {
        let prefix = &format.name.prefix;
        let has = |entry: &Entry| entry.formats.contains(prefix);
        let is_lost = |(change, new): &(&Change, &Entry)| {
            change.before.as_deref().is_some_and(has) && !has(new)
        };
        let lost = publication.changes_of(ChangeKind::Changed).filter(is_lost).count();
        let entries = (lost > 0).then_some(&publication.ledger.entries)?;
        let offered = lost + entries.iter().filter(|entry| has(entry)).count();
        are_many(lost, offered).then_some((prefix, lost, offered))
    })
}

/// The old entries of the items that were live and are no longer.
fn deleted(publication: &Publication) -> impl Iterator<Item = &Entry> {
    let entries = publication.changes_of(ChangeKind::Deleted);
    entries.filter_map(|(change, _)| change.before.as_deref()).filter(|entry| !entry.is_deleted())
}

/// Pairs of a deleted entry and an added one with the same content. Content tells nothing if an
/// item that stays has it too, as in a series, or if it is only "Untitled".
fn renames(publication: &Publication) -> Vec<(&Entry, &Entry)> {
    let mut gone: HashMap<u64, Vec<&Entry>> = HashMap::new();
    deleted(publication).for_each(|entry| gone.entry(entry.content).or_default().push(entry));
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

fn reverted(items: &BTreeSet<String>, sources: &BTreeSet<&str>) -> (String, String) {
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
    (cause, remedy)
}

/// Only the keeper can tell: an older upload, or a move, may have taken them off the site.
fn perhaps_never_uploaded(items: &[Identifier]) -> (String, String) {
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
    (cause, remedy)
}

fn returned(publication: &Publication, entry: &Entry) -> Diagnostic {
    let cause = "this item was taken down after this copy of the archive was made";
    let remedy = format!(
        "fetch the newer items and oaigen.lock (`git pull`); to publish it again, {}\n\
         `--confirm older-copy` does that too, and undoes every other newer change",
        confirm_hint(&Reopen::word_for(&entry.identifier, publication.settings()))
    );
    Diagnostic::error(file_of(publication, entry), Position::START, cause, remedy)
}

fn renamed(publication: &Publication, old: &Entry, new: &Entry) -> Diagnostic {
    let (key, value) = match old.identifier.local_id(&publication.settings().repository_id) {
        Some(id) => ("id", id),
        None => ("oai_identifier", old.identifier.to_string()),
    };
    Diagnostic::error(
        file_of(publication, new),
        Position::START,
        format!(
            "this item was {}: harvesters would see it deleted, and added anew",
            old.identifier
        ),
        format!(
            "to keep its identifier, write `{key}: {}` in it; to change it, {}",
            crate::base::yaml::scalar(&value),
            Hazard::Renames.hint()
        ),
    )
}
