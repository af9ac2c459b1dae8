//! Finds the empty drafts that were made from scans, so that a spreadsheet's rows can replace them.

use std::collections::HashSet;
use std::path::PathBuf;

use super::destination::{Destination, ExistingItem};
use crate::archive::policy::holds;
use crate::archive::{Status, Target};
use crate::model::oai::Datestamp;
use crate::model::{Key, Value};

impl Destination {
    /// The drafts that have only an id, scans and collections, and that no build or spreadsheet has
    /// seen.
    pub fn scan_drafts(&self) -> impl Iterator<Item = &ExistingItem> {
        let today = Datestamp::now().day();
        let is_bare = |value: &Value| {
            matches!(value.key, Key::Id | Key::File | Key::Sets | Key::Status)
                && value.details().is_empty()
        };
        self.items.iter().filter(move |item| {
            item.values.iter().all(is_bare)
                && !item.has_private
                && holds::status(&item.values, today) == Status::Draft
                // The row's item would be written to another folder, whose defaults would not close
                // it.
                && !self.is_closed_by_folder(item)
                && !self.has_had(&item.id)
        })
    }

    /// The paths, from `files/` on, of the scans that these values name.
    pub fn scans_of(&self, values: &[Value]) -> Vec<&str> {
        let files = values.iter().filter(|value| value.key == Key::File);
        files.flat_map(|file| self.scans_at(&file.text)).collect()
    }

    /// The path of the scan that has this name, or those of the pages of the folder that has it.
    pub(super) fn scans_at(&self, name: &str) -> Vec<&str> {
        match self.files.resolve(name, &self.settings) {
            Ok(Target::File(file)) => vec![&*file.path],
            Ok(Target::Folder(pages, _)) => pages.iter().map(|page| &*page.path).collect(),
            Ok(Target::Address(_)) | Err(_) => Vec::new(),
        }
    }

    /// The import goes on as if these drafts were not there, and removes them when it writes.
    pub fn replace_drafts(&mut self, drafts: Vec<PathBuf>) {
        let replaced: HashSet<_> = drafts.iter().collect();
        self.items.retain(|item| !replaced.contains(&item.path));
        self.paths.retain(|path| !replaced.contains(path));
        self.replaced_drafts = drafts;
    }
}
