//! The part of an archive that may be published.

use std::ops::Deref;
use std::path::PathBuf;

use foldhash::HashSet;

use crate::archive::ArchiveItem;
use crate::model::oai::{Identifier, SetSpec};
use crate::model::{Asset, Item, Settings};

pub struct PublicArchive {
    pub root: PathBuf,
    /// The settings, without the collections whose items are all held back.
    pub settings: Settings,
    /// Sorted by identifier.
    pub items: Vec<PublicItem>,
    /// Withdrawn items that another system has published, with their collections. Harvesters are
    /// told that these are deleted, even if the ledger never knew them.
    pub withdrawn_elsewhere: Vec<(Identifier, Vec<SetSpec>)>,
    /// The files of `static/`, each with its path in the site.
    pub static_files: Vec<(String, PathBuf)>,
}

/// A published item with only its open files. The fields are private so that nothing but the
/// policy can make one.
#[derive(Clone, Debug)]
pub struct PublicItem {
    item: Item,
    files: Vec<Asset>,
    thumbnail: Option<Box<Asset>>,
    content_hash: u64,
    has_closed_files: bool,
}

/// `published` must have lost its closed files already. `content_hashes` is in the same order.
pub(super) fn items(
    published: Vec<ArchiveItem>,
    content_hashes: Vec<u64>,
    with_closed_files: &HashSet<Identifier>,
) -> Vec<PublicItem> {
    // `collect` reuses the memory of `published`, as long as the new items are no larger.
    const _: () = assert!(size_of::<PublicItem>() <= size_of::<ArchiveItem>());
    let public = |(ArchiveItem { item, files, thumbnail, .. }, content_hash)| PublicItem {
        has_closed_files: with_closed_files.contains(&item.identifier),
        item,
        files,
        thumbnail,
        content_hash,
    };
    published.into_iter().zip(content_hashes).map(public).collect()
}

impl PublicItem {
    /// Hands its files and its thumbnail to `media`, which decides what is offered of each.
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

    /// Whether the item closes files of its own. Nothing else about those files is public.
    pub fn has_closed_files(&self) -> bool {
        self.has_closed_files
    }

    /// The item's [`Item::content_hash`] from before its closed files were removed.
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
