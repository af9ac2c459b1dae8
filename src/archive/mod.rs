//! The one way from an archive's files to valid items, and from those to what is public.

pub mod articles;
mod assets;
pub mod bulk;
pub mod changes;
mod defaults;
pub mod edit;
mod free_names;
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
    /// The items have these already. They are kept for judging an edit.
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
    /// Those of a draft or a withdrawn item are only the ones that are there.
    pub files: Vec<Asset>,
    pub thumbnail: Option<Box<Asset>>,
    /// What its folders' defaults say of access, where a nearer value replaced it. It is in no
    /// record, but may still close the files.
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
    /// An item under embargo is checked in full now, or the build that ends the embargo would fail.
    pub fn is_or_will_be_public(self) -> bool {
        matches!(self, Self::Published | Self::Embargoed(_))
    }
}
