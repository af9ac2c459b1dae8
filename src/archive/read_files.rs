//! A cache of the items' files, for the preview and the editor, which load an archive again and
//! again.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{PoisonError, RwLock};
use std::time::SystemTime;

use foldhash::HashMap;

use super::read_own_values;
use super::values::ItemFile;
use crate::base::diagnostic::Diagnostic;
use crate::base::error::Result;
use crate::base::file_fingerprint;
use crate::model::Value;

#[derive(Default)]
pub struct ReadFiles {
    /// Each file with its fingerprint. A file with errors or warnings has none, so that it is read
    /// again and they are reported each time.
    files: RwLock<HashMap<PathBuf, (Option<u64>, ItemFile)>>,
    has_links: AtomicBool,
}

impl ReadFiles {
    /// As [`read_own_values`], but only a file that has changed is read.
    pub(super) fn read(
        &self,
        path: &Path,
        found: &mut Vec<Diagnostic>,
    ) -> Result<Option<ItemFile>> {
        let fingerprint = path
            .metadata()
            .ok()
            .and_then(|file| file_fingerprint::of(path, &file, SystemTime::now()));
        if let Some((then, file)) =
            self.files.read().unwrap_or_else(PoisonError::into_inner).get(path)
            && fingerprint.is_some()
            && fingerprint == *then
        {
            return Ok(Some(file.clone()));
        }
        let found_before = found.len();
        let file = read_own_values(path, found)?;
        if let Some(file) = &file {
            let entry = (fingerprint.filter(|_| found.len() == found_before), file.clone());
            self.files
                .write()
                .unwrap_or_else(PoisonError::into_inner)
                .insert(path.to_owned(), entry);
        }
        Ok(file)
    }

    /// Whether any item is reached through a link, so that an edit to one file may change two items.
    pub(super) fn has_links(&self) -> bool {
        self.has_links.load(Ordering::Relaxed)
    }

    pub(super) fn set_has_links(&self, has_links: bool) {
        self.has_links.store(has_links, Ordering::Relaxed);
    }

    /// The file's [`ItemFile::staff`], which no loaded item has. Never publish these.
    pub fn staff_values(&self, path: &Path) -> Vec<Value> {
        let files = self.files.read().unwrap_or_else(PoisonError::into_inner);
        files.get(path).map(|(_, file)| file.staff.clone()).unwrap_or_default()
    }
}
