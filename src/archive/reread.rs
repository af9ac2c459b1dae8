//! Brings a loaded archive up to date after edits to some of its items, without looking at the rest.

use std::path::Path;

use chrono::NaiveDate;
use foldhash::HashSet;
use rayon::prelude::*;

use super::defaults::{is_defaults, taken_for_an_item};
use super::load::{duplicates, read_checked, resolve_file};
use super::{Archive, ArchiveItem, ReadFiles, Resolver, icloud_copies};
use crate::base::diagnostic::Diagnostic;
use crate::base::error::Result;

impl Archive {
    /// Reads the items at these indexes again. No other file may have changed since the archive was
    /// loaded with `cache`. `diagnostics` are those of that load, and are brought up to date too.
    ///
    /// Returns false, and changes nothing, if the edits may matter to other files. The archive must
    /// then be loaded again.
    pub fn reread_items(
        &mut self,
        indexes: &[usize],
        today: NaiveDate,
        cache: &ReadFiles,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Result<bool> {
        // An error in a folder's defaults may be there only because one item inherits the value.
        if diagnostics.iter().any(|diagnostic| is_defaults(&diagnostic.path))
            || self.settings.formats.iter().any(|format| format.is_own())
            || cache.has_links()
            || icloud_copies::named_alike(&self.items)
                .iter()
                .flatten()
                .any(|it| indexes.contains(it))
        {
            return Ok(false);
        }
        let resolver = Resolver::new(&self.settings, &self.files, today);
        let reread = |index: &usize| self.reread(&self.items[*index], &resolver, cache);
        let Some(read) = indexes.par_iter().map(reread).collect::<Result<Option<Vec<_>>>>()? else {
            return Ok(false);
        };
        let paths: HashSet<&Path> = indexes.iter().map(|index| &*self.items[*index].path).collect();
        diagnostics.retain(|diagnostic| !paths.contains(&*diagnostic.path));
        for (index, (item, found)) in indexes.iter().zip(read) {
            self.items[*index] = item;
            diagnostics.extend(found);
        }
        diagnostics.extend(duplicates(&self.items));
        diagnostics.sort();
        diagnostics.dedup();
        Ok(true)
    }

    /// `None` if the item is gone, or has another identifier and so belongs elsewhere in the list.
    fn reread(
        &self,
        old: &ArchiveItem,
        resolver: &Resolver,
        cache: &ReadFiles,
    ) -> Result<Option<(ArchiveItem, Vec<Diagnostic>)>> {
        let (path, mut found) = (&old.path, Vec::new());
        if !path.symlink_metadata().is_ok_and(|file| file.is_file()) {
            return Ok(None);
        }
        let file = read_checked(path, &self.settings, Some(cache), &mut found)?;
        let item =
            file.and_then(|file| resolve_file(path, file, resolver, &self.defaults, &mut found));
        found.extend(item.as_ref().and_then(taken_for_an_item));
        Ok(item.filter(|item| item.identifier == old.identifier).map(|item| (item, found)))
    }
}
