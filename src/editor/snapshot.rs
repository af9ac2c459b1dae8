//! The archive as it was at one moment, with all that could be read of it.

use std::ops::Deref;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};
use std::time::Instant;

use chrono::NaiveDate;
use foldhash::HashMap;
use rayon::prelude::*;

use super::type_map::TypeMap;
use crate::archive::policy::Reason;
use crate::archive::{self, Archive, ArchiveItem, Defaults, Files, Resolver};
use crate::base::diagnostic::{self, Diagnostic};
use crate::base::error::Result;
use crate::base::folder;
use crate::model::{Key, Settings, Value};

pub struct Snapshot {
    pub root: PathBuf,
    /// Stand-ins replace the settings that have errors.
    pub settings: Settings,
    /// In the order of identifiers.
    pub items: Vec<Entry>,
    pub defaults: Defaults,
    pub files: Files,
    /// The errors and the warnings, in the order of their files.
    pub diagnostics: Vec<Diagnostic>,
    pub today: NaiveDate,
    pub(super) read_at: Instant,
    pub(super) static_files: Vec<(String, PathBuf)>,
    pub(super) computed: TypeMap,
    pub(super) computed_from_paths: TypeMap,
}

/// The index of each item among the snapshot's, by its relative path.
struct IndexByPath(HashMap<String, usize>);

/// An item as its file states it, with all its files, whether or not they are open.
pub struct Entry {
    pub item: ArchiveItem,
    /// Such as `items/box1/3.yaml`.
    pub relative_path: String,
    /// Why the item, or any of its files, is not published.
    pub reasons: Vec<Reason>,
    /// Its staff-only fields.
    pub staff: Vec<Value>,
    /// All its text, prepared for searching. It is made at the first search, and kept until the
    /// item is read again.
    pub search_text: OnceLock<String>,
}

impl Entry {
    /// Whether its description would be published. Its files may still be closed.
    pub fn is_public(&self) -> bool {
        !self.reasons.iter().any(Reason::hides_item)
    }

    pub fn title(&self) -> Option<&str> {
        self.first(Key::Title).map(|title| title.text.as_str())
    }

    /// An item of a collection also counts as being in each collection above that one.
    pub fn is_in_set(&self, spec: &str) -> bool {
        self.sets.iter().any(|own| own.lineage().any(|above| above == spec))
    }
}

impl Deref for Entry {
    type Target = ArchiveItem;

    fn deref(&self) -> &ArchiveItem {
        &self.item
    }
}

impl Snapshot {
    pub fn entry(&self, relative_path: &str) -> Option<&Entry> {
        self.index_of(relative_path).map(|index| &self.items[index])
    }

    pub(super) fn index_of(&self, relative_path: &str) -> Option<usize> {
        let paths = self.items.iter().map(|entry| entry.relative_path.clone());
        let indexes = self.computed_from_paths(|_| IndexByPath(paths.zip(0..).collect()));
        indexes.0.get(relative_path).copied()
    }

    pub fn diagnostics_of(&self, relative_path: &str) -> &[Diagnostic] {
        let mut path = self.root.clone();
        path.extend(relative_path.split('/'));
        let start = self.diagnostics.partition_point(|diagnostic| diagnostic.path < path);
        let end = self.diagnostics.partition_point(|diagnostic| diagnostic.path <= path);
        &self.diagnostics[start..end]
    }

    /// What a build would report of the item in `file`, if that had this text.
    pub fn check_item(&self, file: &Path, text: &str) -> Vec<Diagnostic> {
        let resolver = Resolver::new(&self.settings, &self.files, self.today);
        let items = self.items.iter().map(|entry| &entry.item);
        archive::check_item(file, text, &resolver, &self.defaults, items)
    }

    pub fn files_with_errors(&self) -> Vec<String> {
        let errors = self.diagnostics.iter().filter(|diagnostic| diagnostic.is_error());
        let mut paths =
            Vec::from_iter(errors.map(|error| folder::relative(&self.root, &error.path)));
        paths.dedup();
        paths
    }

    /// The value of this type, which `compute` makes only once for each snapshot.
    pub fn computed<T: Send + Sync + 'static>(&self, compute: impl FnOnce(&Self) -> T) -> Arc<T> {
        self.computed.get_or_make(|| compute(self))
    }

    /// Like [`Self::computed`], for a value that depends only on the items' paths. It is kept when
    /// items are edited.
    pub fn computed_from_paths<T: Send + Sync + 'static>(
        &self,
        compute: impl FnOnce(&Self) -> T,
    ) -> Arc<T> {
        self.computed_from_paths.get_or_make(|| compute(self))
    }

    /// A copy for the preview, which then need not read the files. It fails if any has an error.
    pub(super) fn to_archive(&self) -> Result<Archive> {
        Ok(Archive {
            warnings: diagnostic::fail_on_errors(self.diagnostics.clone())?,
            root: self.root.clone(),
            settings: self.settings.clone(),
            items: self.items.par_iter().map(|entry| entry.item.clone()).collect(),
            // The items have their defaults and have found their files already.
            defaults: Defaults::default(),
            files: Files::default(),
            static_files: self.static_files.clone(),
        })
    }
}
