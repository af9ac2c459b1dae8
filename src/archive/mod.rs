//! Loads and validates an archive's files, decides what is public, and edits items.

pub mod articles;
mod assets;
pub mod bulk;
pub mod changes;
mod defaults;
pub mod edit;
mod free_names;
mod icloud_copies;
mod load;
mod mistakes;
mod own_records;
pub mod pages;
pub mod policy;
mod read_files;
mod reread;
mod resolve;
pub mod values;

use std::ops::Deref;
use std::path::PathBuf;

use chrono::NaiveDate;

pub use assets::{Files, Target, is_page, name_fits};
pub use defaults::{Defaults, is_defaults};
pub use free_names::FreeNames;
pub use load::{check_item, is_yaml, item_paths, read_items, read_own_values};
pub use policy::{PublicArchive, PublicItem, Withheld};
pub use read_files::ReadFiles;
pub use resolve::Resolver;

use crate::base::diagnostic::Diagnostic;
use crate::model::{Asset, Item, Settings, Value};

/// Everything that the folder holds, whether or not it may be published.
pub struct Archive {
    pub root: PathBuf,
    pub settings: Settings,
    /// In the order of identifiers.
    pub items: Vec<ArchiveItem>,
    /// The items have these applied already. They are kept so that an edited item can be checked.
    pub defaults: Defaults,
    pub files: Files,
    /// The files of `static/`, each with its path in the site.
    pub static_files: Vec<(String, PathBuf)>,
    pub warnings: Vec<Diagnostic>,
}

#[derive(Clone, Debug)]
pub struct ArchiveItem {
    pub item: Item,
    pub status: Status,
    /// For a draft or a withdrawn item, this leaves out any file that is missing.
    pub files: Vec<Asset>,
    pub thumbnail: Option<Box<Asset>>,
    /// The statements of access in its folders' defaults that a nearer value has replaced. They are
    /// in no record, but may still close the files.
    pub replaced: Box<[Value]>,
}

impl Deref for ArchiveItem {
    type Target = Item;

    fn deref(&self) -> &Item {
        &self.item
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Published,
    Draft,
    Withdrawn,
    /// Held back until this day.
    Embargoed(NaiveDate),
}

impl Status {
    /// Whether the item is published, or will be when its embargo ends. Such an item is checked in
    /// full now, so that its errors do not stop the build on the day that the embargo ends.
    pub fn is_or_will_be_public(self) -> bool {
        matches!(self, Self::Published | Self::Embargoed(_))
    }
}
