//! Makes snapshots, and reads for each only the files that have changed since the one before.

use std::path::Path;
use std::sync::{Arc, OnceLock};
use std::time::{Instant, SystemTime};

use chrono::NaiveDate;
use foldhash::HashSet;
use rayon::prelude::*;

use super::type_map::TypeMap;
use super::{Entry, Snapshot};
use crate::archive::policy;
use crate::archive::{Archive, ArchiveItem, ReadFiles};
use crate::base::diagnostic::{Diagnostic, gather};
use crate::base::error::Result;
use crate::base::{file_fingerprint, folder};
use crate::ledger::{self, Ledger};
use crate::media::{Cache, Store};
use crate::model::Value;

/// The files that may have changed.
pub enum Edited {
    /// By their paths below the archive's folder.
    Only(HashSet<String>),
    Anything,
}

impl Default for Edited {
    fn default() -> Self {
        Self::only([])
    }
}

impl Edited {
    pub fn only(paths: impl IntoIterator<Item = String>) -> Self {
        Self::Only(paths.into_iter().collect())
    }

    pub fn add(&mut self, more: Self) {
        match (self, more) {
            (Self::Only(paths), Self::Only(more)) => paths.extend(more),
            (all, _) => *all = Self::Anything,
        }
    }
}

#[derive(Default)]
pub struct Reader {
    last: Option<Arc<Snapshot>>,
    /// The last snapshot's diagnostics, without the policy's warnings.
    diagnostics: Vec<Diagnostic>,
    items: ReadFiles,
    /// The ledger, which remembers what was closed, after the fingerprint that its file had when it
    /// was read.
    ledger: (Option<u64>, Ledger),
    /// The cache of the scans' hashes, by which the policy recognises a closed scan under any name.
    store: OnceLock<Store>,
}

/// The parts of an [`Entry`] that stay the same for as long as its own file does.
struct Extras {
    relative_path: String,
    staff: Vec<Value>,
    search_text: OnceLock<String>,
}

impl Reader {
    pub fn snapshot(
        &mut self,
        root: &Path,
        today: NaiveDate,
        edited: &Edited,
    ) -> Result<Arc<Snapshot>> {
        // The last snapshot is taken out first. If reading fails, the next call then reads
        // everything, and so misses no edit.
        let updated = match (self.last.take(), edited) {
            (Some(last), Edited::Only(paths)) if last.today == today => self.update(last, paths)?,
            (last, _) => {
                free_later(last);
                None
            }
        };
        let snapshot = updated.map_or_else(|| self.read(root, today).map(Arc::new), Ok)?;
        Ok(self.last.insert(snapshot).clone())
    }

    fn read(&mut self, root: &Path, today: NaiveDate) -> Result<Snapshot> {
        let (archive, mut diagnostics) =
            Archive::load_despite_errors(root, today, Some(&self.items))?;
        gather(self.read_ledger(&root.join(ledger::FILE)), &mut diagnostics)?;
        self.diagnostics = diagnostics;
        let extras =
            archive.items.par_iter().map(|item| self.extras(&archive.root, item)).collect();
        self.assemble(archive, extras, today, TypeMap::default())
    }

    /// Makes the new snapshot out of the parts of the last one. That is only possible if nothing but
    /// its items was edited, and if no other request is still using it.
    fn update(
        &mut self,
        last: Arc<Snapshot>,
        paths: &HashSet<String>,
    ) -> Result<Option<Arc<Snapshot>>> {
        if paths.is_empty() {
            return Ok(Some(last));
        }
        let Some(indexes) =
            paths.iter().map(|path| last.index_of(path)).collect::<Option<Vec<_>>>()
        else {
            free_later(last);
            return Ok(None);
        };
        let Some(last) = Arc::into_inner(last) else { return Ok(None) };
        let Snapshot { root, settings, items, defaults, files, static_files, today, .. } = last;
        free_later(last.computed);

        let take_apart = |Entry { item, relative_path, staff, search_text, .. }| {
            (item, Extras { relative_path, staff, search_text })
        };
        let (items, mut extras): (_, Vec<_>) = items.into_iter().map(take_apart).unzip();
        let warnings = Vec::new();
        let mut archive =
            Archive { root, settings, items, defaults, files, static_files, warnings };
        if !archive.reread_items(&indexes, today, &self.items, &mut self.diagnostics)? {
            free_later(archive);
            return Ok(None);
        }
        for index in indexes {
            extras[index] = self.extras(&archive.root, &archive.items[index]);
        }
        Ok(Some(Arc::new(self.assemble(archive, extras, today, last.computed_from_paths)?)))
    }

    fn extras(&self, root: &Path, item: &ArchiveItem) -> Extras {
        Extras {
            relative_path: folder::relative(root, &item.path),
            staff: self.items.staff_values(&item.path),
            search_text: OnceLock::new(),
        }
    }

    /// `extras` has one element for each of the archive's items, in their order.
    fn assemble(
        &self,
        archive: Archive,
        extras: Vec<Extras>,
        today: NaiveDate,
        computed_from_paths: TypeMap,
    ) -> Result<Snapshot> {
        let store = self.store.get_or_init(|| Store::open(&archive.root, Cache::ReadOnly));
        let hash_of = |source: &Path| store.hash_of_file(source);
        let context = policy::Context { memory: &self.ledger.1, reopen: &[], hash_of: &hash_of };
        // An edit to one item can close the scans of any other, so the policy always sees them all.
        let (reasons, mut diagnostics) = policy::reasons_by_item(&archive, today, &context)?;
        diagnostics.extend_from_slice(&self.diagnostics);
        diagnostics.sort();
        diagnostics.dedup();

        let Archive { root, settings, items, defaults, files, static_files, .. } = archive;
        let entry = |((item, reasons), Extras { relative_path, staff, search_text })| Entry {
            item,
            relative_path,
            reasons,
            staff,
            search_text,
        };
        Ok(Snapshot {
            root,
            settings,
            items: items.into_iter().zip(reasons).zip(extras).map(entry).collect(),
            defaults,
            files,
            diagnostics,
            today,
            read_at: Instant::now(),
            static_files,
            computed: TypeMap::default(),
            computed_from_paths,
        })
    }

    fn read_ledger(&mut self, path: &Path) -> Result<()> {
        let fingerprint = path
            .metadata()
            .ok()
            .and_then(|file| file_fingerprint::of(path, &file, SystemTime::now()));
        if fingerprint.is_none() || fingerprint != self.ledger.0 {
            self.ledger = (fingerprint, Ledger::read(path)?.unwrap_or_default());
        }
        Ok(())
    }
}

/// Freeing many items is slow, so another thread does it while the page is sent.
fn free_later(value: impl Send + 'static) {
    std::thread::spawn(move || drop(value));
}
