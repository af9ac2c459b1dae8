//! Decides what is public. Every later stage of a build sees only what this lets through.

pub mod access;
pub mod closings;
mod contents;
mod files;
pub mod holds;
mod judge;
mod notices;
mod page_pictures;
pub mod parts;
mod reasons;
mod reopen;
mod sets;

use std::ops::Deref;
use std::path::{Path, PathBuf};

use chrono::NaiveDate;
use foldhash::HashSet;
use rayon::prelude::*;

use self::closings::{Closings, Memory};
pub use self::contents::{HashOf, is_blank};
use self::judge::Judge;
use self::page_pictures::PagePictures;
pub use self::reasons::{HeldBack, Reason};
pub use self::reopen::Reopen;
use super::values::ItemFile;
use super::{Archive, ArchiveItem, Files, Status, articles};
use crate::base::diagnostic::{self, Diagnostic};
use crate::base::error::Result;
use crate::model::layout::STATIC;
use crate::model::oai::{Identifier, SetSpec};
use crate::model::{Asset, Item, Key, LocalFile, Settings};

/// What the policy needs beside the archive.
pub struct Context<'a> {
    pub memory: &'a dyn Memory,
    pub reopen: &'a [Reopen],
    pub hash_of: HashOf<'a>,
}

pub struct PublicArchive {
    pub root: PathBuf,
    /// Without the sets that only items that are held back are in.
    pub settings: Settings,
    /// In the order of identifiers.
    pub items: Vec<PublicItem>,
    /// Withdrawn items that another system has published, with their sets. Harvesters are told
    /// that these are deleted, even if the ledger never knew them.
    pub withdrawn_elsewhere: Vec<(Identifier, Vec<SetSpec>)>,
    /// The files of `static/`, each with its path in the site.
    pub static_files: Vec<(String, PathBuf)>,
}

/// A published item with only its open files. Nothing but [`apply`] can make one.
#[derive(Clone, Debug)]
pub struct PublicItem {
    item: Item,
    files: Vec<Asset>,
    thumbnail: Option<Box<Asset>>,
    content_hash: u64,
    has_closed_files: bool,
}

/// What stays out of the publication, for the commands that report on it or guard it.
pub struct Withheld {
    /// Drafts, and what is withdrawn or under embargo, in the order of identifiers.
    pub items: Vec<ArchiveItem>,
    /// The files that published items have, but that the site does not get.
    pub files: Vec<LocalFile>,
    /// Why, in the order of identifiers, and then for the files of `static/`.
    pub held: Vec<HeldBack>,
    /// What the ledger is to remember after this build.
    pub closings: Closings,
}

/// Returns the archive's warnings too. `today` decides which files' embargoes have ended.
pub fn apply(
    archive: Archive,
    today: NaiveDate,
    context: &Context,
) -> Result<(PublicArchive, Withheld, Vec<Diagnostic>)> {
    let Archive { root, mut settings, mut items, mut static_files, mut warnings, .. } = archive;
    let statics = as_local_files(&static_files);
    let judge = Judge::new((&items, &statics), &settings, today, context)?;
    warnings.extend(notices::of_statements(&items, &judge, &settings));
    let verdicts =
        items.par_iter().enumerate().map(|(place, item)| (place, judge.item(place, item)));
    let verdicts: Vec<_> = verdicts.filter(|(_, (_, reasons))| !reasons.is_empty()).collect();
    let of_statics: Vec<_> = statics.iter().map(|file| judge.file(file, false)).collect();
    let Judge { mut closings, contents, .. } = judge;

    // A rename is noticed by what the item says, and that includes the names of its closed files.
    let mut hashes: Vec<_> = items.par_iter().map(|item| item.content_hash()).collect();
    let (mut files, mut held) = (Vec::new(), Vec::new());
    let mut with_closed_files = HashSet::default();
    for (place, (status, reasons)) in verdicts {
        let item = &mut items[place];
        item.status = status;
        if status == Status::Published {
            // A file that is held back for another item's sake would tell of that item.
            let is_own = |it: &Reason| matches!(it, Reason::Closed { .. } | Reason::ClosedEarlier);
            if reasons.iter().any(is_own) && item.scans_and_transcripts().next().is_some() {
                with_closed_files.insert(item.identifier.clone());
            }
            files.extend(item.take_held_files(&reasons, &contents));
        }
        let identifier = || Some(item.identifier.clone());
        let about = |reason| HeldBack { identifier: identifier(), path: item.path.clone(), reason };
        held.extend(reasons.into_iter().map(about));
    }
    if settings.catalogue {
        warnings.extend(articles::misplaced_intros(&root, &settings)?);
    }
    sets::hide_unpublished(&root, &mut settings, &items, &mut closings.used_sets)?;
    let (mut of_statics, pictures) =
        (of_statics.into_iter(), PagePictures::read(&root, &settings)?);
    static_files.retain(|(name, path)| {
        let reason = of_statics.next().flatten().or_else(|| pictures.reason(name));
        let Some(reason) = reason else { return true };
        held.push(HeldBack { identifier: None, path: path.clone(), reason });
        false
    });
    warnings.extend(notices::of_held(&held, &settings));

    let mut is_published = items.iter().map(|item| item.status == Status::Published);
    hashes.retain(|_| is_published.next() == Some(true));
    let unpublished: Vec<_> = items.extract_if(.., |it| it.status != Status::Published).collect();
    let withdrawn_elsewhere = unpublished
        .iter()
        .filter(|item| item.status == Status::Withdrawn && item.first(Key::OaiIdentifier).is_some())
        .map(|item| (item.identifier.clone(), item.sets.clone()))
        .collect();
    // In this form, and while a public item is no larger, the list is made in the old one's memory.
    let public = |(ArchiveItem { item, files, thumbnail, .. }, content_hash)| PublicItem {
        has_closed_files: with_closed_files.contains(&item.identifier),
        item,
        files,
        thumbnail,
        content_hash,
    };
    let items = items.into_iter().zip(hashes).map(public).collect();
    Ok((
        PublicArchive { root, settings, items, withdrawn_elsewhere, static_files },
        Withheld { items: unpublished, files, held, closings },
        diagnostic::fail_on_errors(warnings)?,
    ))
}

/// For each item in turn, why [`apply`] would hold it or its files back. Also returns the warnings
/// about what the items state.
pub fn reasons_by_item(
    archive: &Archive,
    today: NaiveDate,
    context: &Context,
) -> Result<(Vec<Vec<Reason>>, Vec<Diagnostic>)> {
    let Archive { items, settings, static_files, .. } = archive;
    let judge = Judge::new((items, &as_local_files(static_files)), settings, today, context)?;
    let reasons = items.par_iter().enumerate().map(|(place, item)| judge.item(place, item).1);
    Ok((reasons.collect(), Vec::from_iter(notices::of_statements(items, &judge, settings))))
}

fn as_local_files(static_files: &[(String, PathBuf)]) -> Vec<LocalFile> {
    let paths = static_files.iter().map(|(path, _)| format!("{STATIC}/{path}"));
    paths.map(|path| LocalFile { source: (&path).into(), path }).collect()
}

const _: () = assert!(size_of::<PublicItem>() <= size_of::<ArchiveItem>());

impl Withheld {
    pub fn item(&self, identifier: &Identifier) -> Option<&ArchiveItem> {
        let place = self.items.binary_search_by(|item| item.identifier.cmp(identifier));
        place.ok().map(|place| &self.items[place])
    }

    /// How many files in `files/` no item names. `published` has those that public items do.
    pub fn count_unnamed_files<'a>(
        &'a self,
        root: &Path,
        published: impl Iterator<Item = &'a LocalFile>,
    ) -> Result<usize> {
        let held = self.items.iter().flat_map(ArchiveItem::local_files);
        let named = published.chain(held).chain(&self.files);
        let named: HashSet<&str> = named.map(|file| &*file.path).collect();
        let files = Files::list(root, &mut Vec::new())?;
        Ok(files.all().filter(|file| !named.contains(&*file.path)).count())
    }
}

impl PublicItem {
    /// Its files and its thumbnail, for the stage that decides what is offered of them.
    pub fn take_assets(&mut self) -> (Vec<Asset>, Option<Box<Asset>>) {
        (std::mem::take(&mut self.files), self.thumbnail.take())
    }

    pub fn into_item(self) -> Item {
        self.item
    }

    pub fn files(&self) -> &[Asset] {
        &self.files
    }

    pub fn thumbnail(&self) -> Option<&Asset> {
        self.thumbnail.as_deref()
    }

    /// Whether the item closes files of its own. Nothing else about them is public.
    pub fn has_closed_files(&self) -> bool {
        self.has_closed_files
    }

    /// A hash of what the item says, whatever it is called, by which a rename is noticed.
    pub fn content_hash(&self) -> u64 {
        self.content_hash
    }
}

impl Deref for PublicItem {
    type Target = Item;

    fn deref(&self) -> &Item {
        &self.item
    }
}

/// The errors of a file that holds something back where anyone can read it.
pub fn exposed(file: &ItemFile, path: &Path, settings: &Settings) -> Vec<Diagnostic> {
    if !settings.source_is_public() {
        return Vec::new();
    }
    let embargo = file.values.iter().find(|value| value.key == Key::Embargo).map(|value| value.at);
    let secrets = [("`private`", file.private), ("`embargo`", embargo)].into_iter();
    secrets
        .filter_map(|(key, at)| Some(notices::hides_nothing(key, "this file", path, at?)))
        .collect()
}
