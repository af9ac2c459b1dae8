//! Decides what is public. Every later stage of a build sees only what this lets through.

pub mod access;
mod closed;
pub mod holds;
mod notices;
mod sets;

use std::ops::Deref;
use std::path::{Path, PathBuf};

use chrono::NaiveDate;
use foldhash::HashSet;
use rayon::prelude::*;

use self::closed::ClosedFiles;
use super::values::ItemFile;
use super::{Archive, ArchiveItem, Files, Status};
use crate::base::diagnostic::{self, Diagnostic};
use crate::base::error::Result;
use crate::model::oai::{Identifier, SetSpec};
use crate::model::{Asset, Item, Key, LocalFile, Settings};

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
}

/// What stays out of the publication, for the commands that report on it or guard it.
pub struct Withheld {
    /// Drafts, and what is withdrawn or under embargo, in the order of identifiers.
    pub items: Vec<ArchiveItem>,
    /// The closed files of published items.
    pub files: Vec<(Identifier, LocalFile)>,
}

/// Returns the archive's warnings too. `today` decides which files' embargoes have ended.
pub fn apply(
    archive: Archive,
    today: NaiveDate,
) -> Result<(PublicArchive, Withheld, Vec<Diagnostic>)> {
    let Archive { root, mut settings, mut items, static_files, mut warnings, .. } = archive;
    let held: Vec<_> = items.extract_if(.., |item| item.status != Status::Published).collect();
    let with_files = items.par_iter().enumerate().filter(|(_, item)| item.has_local_files());
    let barred = with_files
        .filter_map(|(place, item)| Some((place, access::barrier(item, &settings, today)?)))
        .collect();
    let closed = ClosedFiles::of(&mut items, barred, &held);
    warnings.extend(notices::of(&items, &closed, &settings));

    let is_known_elsewhere = |item: &&ArchiveItem| {
        item.status == Status::Withdrawn && item.first(Key::OaiIdentifier).is_some()
    };
    let withdrawn = held.iter().filter(is_known_elsewhere);
    sets::hide_unpublished(&mut settings, items.iter().chain(withdrawn.clone()), &held);
    let withdrawn_elsewhere =
        withdrawn.map(|item| (item.identifier.clone(), item.sets.clone())).collect();

    let hashes: Vec<_> = items.par_iter().map(|item| item.content_hash()).collect();
    let mut files = Vec::new();
    for (place, _) in &closed.barred {
        let item = &mut items[*place];
        files.extend(item.own_files().map(|file| (item.identifier.clone(), file.clone())));
        item.drop_closed_files(&closed);
    }
    // In this form, and while a public item is no larger, the list is made in the old one's memory.
    let public = |(ArchiveItem { item, files, thumbnail, .. }, content_hash)| PublicItem {
        item,
        files,
        thumbnail,
        content_hash,
    };
    let items = items.into_iter().zip(hashes).map(public).collect();
    Ok((
        PublicArchive { root, settings, items, withdrawn_elsewhere, static_files },
        Withheld { items: held, files },
        diagnostic::settle(warnings)?,
    ))
}

const _: () = assert!(size_of::<PublicItem>() <= size_of::<ArchiveItem>());

impl Withheld {
    /// How many files in `files/` no item names. `published` has those that public items do.
    pub fn count_unnamed_files<'a>(
        &'a self,
        root: &Path,
        published: impl Iterator<Item = &'a LocalFile>,
    ) -> Result<usize> {
        let held = self.items.iter().flat_map(ArchiveItem::local_files);
        let named = published.chain(held).chain(self.files.iter().map(|(_, file)| file));
        let named: HashSet<&str> = named.map(|file| &*file.path).collect();
        let files = Files::list(root, &mut Vec::new())?;
        Ok(files.all().filter(|file| !named.contains(&*file.path)).count())
    }
}

/// Whether the item's access lets its files be published.
pub fn opens_files(item: &Item, settings: &Settings, today: NaiveDate) -> bool {
    access::barrier(item, settings, today).is_none()
}

impl ArchiveItem {
    /// The item's files in `files/`, without its thumbnail.
    pub fn own_files(&self) -> impl Iterator<Item = &LocalFile> {
        self.files.iter().flat_map(Asset::local_files)
    }

    fn local_files(&self) -> impl Iterator<Item = &LocalFile> {
        self.files.iter().chain(self.thumbnail.as_deref()).flat_map(Asset::local_files)
    }

    fn has_local_files(&self) -> bool {
        self.local_files().next().is_some()
    }

    fn drop_closed_files(&mut self, closed: &ClosedFiles) {
        self.files.retain(|file| file.local.is_none());
        for file in &mut self.files {
            file.transcript.take_if(|transcript| transcript.local.is_some());
        }
        // A closed scan is not opened by being named as a thumbnail.
        self.thumbnail.take_if(|own| own.local_files().any(|file| closed.contains(file)));
        let open = self.files.iter_mut().chain(self.thumbnail.as_deref_mut()).collect();
        drop_values_of_closed_files(&mut self.item, open);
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

    /// A hash of what the item says, whatever it is called, by which a rename is noticed.
    pub fn content_hash(&self) -> u64 {
        self.content_hash
    }
}

/// A closed file's name and label are as closed as it is. `open` is in the order of the values.
fn drop_values_of_closed_files(item: &mut Item, open: Vec<&mut Asset>) {
    let mut open = open.into_iter().peekable();
    for (place, mut value) in std::mem::take(&mut item.values).into_iter().enumerate() {
        if matches!(value.key, Key::File | Key::Thumbnail) {
            let Some(asset) = open.next_if(|asset| asset.value == place) else { continue };
            asset.value = item.values.len();
            value.set_details([]);
        }
        item.values.push(value);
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
