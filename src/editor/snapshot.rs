//! The archive as it was at one moment, with all that could be read of it.

use std::ops::Deref;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};
use std::time::{Instant, SystemTime};

use chrono::NaiveDate;
use foldhash::HashMap;
use rayon::prelude::*;

use super::kept::Kept;
use crate::archive::policy::{self, Reason};
use crate::archive::{self, Archive, ArchiveItem, Defaults, Files, ReadFiles, Resolver};
use crate::base::diagnostic::{self, Diagnostic, gather};
use crate::base::error::Result;
use crate::base::{folder, stamp};
use crate::ledger::{self, Ledger};
use crate::media::{Cache, Store};
use crate::model::{Settings, Value};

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
    static_files: Vec<(String, PathBuf)>,
    places_by_path: OnceLock<HashMap<String, usize>>,
    computed: Kept,
}

/// An item as its file states it, with all its files, whether or not they are open.
pub struct Entry {
    pub item: ArchiveItem,
    /// Such as `items/box1/3.yaml`.
    pub relative_path: String,
    /// Why the item, or any of its files, is not published.
    pub reasons: Vec<Reason>,
    /// Its staff-only fields.
    pub staff: Vec<Value>,
}

impl Entry {
    /// Whether its description would be published. Its files may still be closed.
    pub fn is_public(&self) -> bool {
        !self.reasons.iter().any(Reason::hides_item)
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
        let paths = self.items.iter().map(|entry| entry.relative_path.clone());
        let places = self.places_by_path.get_or_init(|| paths.zip(0..).collect());
        places.get(relative_path).map(|place| &self.items[*place])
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

    /// A copy for the preview, which then need not read the files. It fails if any has an error.
    pub(super) fn to_archive(&self) -> Result<Archive> {
        Ok(Archive {
            warnings: diagnostic::settle(self.diagnostics.clone())?,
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

/// Makes snapshots, and reads for each only the files that have changed since the one before.
#[derive(Default)]
pub struct Reader {
    items: ReadFiles,
    /// It remembers what was closed. With it is the stamp that its file had.
    ledger: (Option<u64>, Ledger),
    /// It has the hashes of scans, by which the policy knows a closed scan under any name.
    store: OnceLock<Store>,
}

impl Reader {
    pub fn read(&mut self, root: &Path, today: NaiveDate) -> Result<Snapshot> {
        let (archive, mut diagnostics) =
            Archive::load_despite_errors(root, today, Some(&self.items))?;
        gather(self.read_ledger(&root.join(ledger::FILE)), &mut diagnostics)?;

        let store = self.store.get_or_init(|| Store::open(root, Cache::ReadOnly));
        let hash_of = |source: &Path| store.hash_of_file(source);
        let context = policy::Context { memory: &self.ledger.1, reopen: &[], hash_of: &hash_of };
        let (reasons, warnings) = policy::reasons_by_item(&archive, today, &context)?;
        diagnostics.extend(warnings);
        diagnostics.sort();
        diagnostics.dedup();

        let Archive { root, settings, items, defaults, files, static_files, .. } = archive;
        let entry = |(item, reasons): (ArchiveItem, _)| Entry {
            relative_path: folder::relative(&root, &item.path),
            staff: self.items.staff_values(&item.path),
            item,
            reasons,
        };
        let items = items.into_par_iter().zip(reasons).map(entry).collect();
        Ok(Snapshot {
            root,
            settings,
            items,
            defaults,
            files,
            diagnostics,
            today,
            read_at: Instant::now(),
            static_files,
            places_by_path: OnceLock::new(),
            computed: Kept::default(),
        })
    }

    fn read_ledger(&mut self, path: &Path) -> Result<()> {
        let stamp = path.metadata().ok().and_then(|file| stamp::of(path, &file, SystemTime::now()));
        if stamp.is_none() || stamp != self.ledger.0 {
            self.ledger = (stamp, Ledger::read(path)?.unwrap_or_default());
        }
        Ok(())
    }
}
