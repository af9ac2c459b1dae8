//! The part of an archive that is held back. Only reports and guards look at it.

use std::path::{Path, PathBuf};

use foldhash::HashSet;

use super::closings::Closings;
use super::contents::Contents;
use super::judge::Verdict;
use super::page_pictures::PagePictures;
use super::{HeldBack, Reason};
use crate::archive::{ArchiveItem, Files, Status};
use crate::base::error::Result;
use crate::model::oai::{Identifier, SetSpec};
use crate::model::{Key, LocalFile};

pub struct Withheld {
    /// The drafts, and the items that are withdrawn or under embargo, sorted by identifier.
    pub items: Vec<ArchiveItem>,
    /// The files that published items name, but that the site does not get.
    pub files: Vec<LocalFile>,
    /// Every reason: first those of items, sorted by identifier, then those of files in `static/`.
    pub held: Vec<HeldBack>,
    /// What the ledger is to remember after this build.
    pub closings: Closings,
}

impl Withheld {
    pub(super) fn new(closings: Closings) -> Self {
        Self { items: Vec::new(), files: Vec::new(), held: Vec::new(), closings }
    }

    /// Notes the reasons of each verdict, and takes out of the published items the files that are
    /// held back. Returns the items whose pages may say that they have closed files.
    pub(super) fn take_files_of_items(
        &mut self,
        items: &mut [ArchiveItem],
        verdicts: Vec<(usize, Verdict)>,
        contents: &Contents,
    ) -> HashSet<Identifier> {
        let mut with_closed_files = HashSet::default();
        for (index, Verdict { status, reasons }) in verdicts {
            let item = &mut items[index];
            if status == Status::Published {
                // A file that is held back for another item does not count, because to mention it
                // would reveal that there is such an item.
                let is_own =
                    |it: &Reason| matches!(it, Reason::Closed { .. } | Reason::ClosedEarlier);
                if reasons.iter().any(is_own) && item.scans_and_transcripts().next().is_some() {
                    with_closed_files.insert(item.identifier.clone());
                }
                self.files.extend(item.take_held_files(&reasons, contents));
            }
            self.held.extend(reasons.into_iter().map(|reason| HeldBack {
                identifier: Some(item.identifier.clone()),
                path: item.path.clone(),
                reason,
            }));
        }
        with_closed_files
    }

    /// Takes the files that are held back out of `files`. `reasons` has what the judge said of
    /// each, in the same order.
    pub(super) fn take_static_files(
        &mut self,
        files: &mut Vec<(String, PathBuf)>,
        reasons: Vec<Option<Reason>>,
        page_pictures: &PagePictures,
    ) {
        for ((name, path), reason) in std::mem::take(files).into_iter().zip(reasons) {
            match reason.or_else(|| page_pictures.reason(&name)) {
                Some(reason) => self.held.push(HeldBack { identifier: None, path, reason }),
                None => files.push((name, path)),
            }
        }
    }

    /// An `oai_identifier` shows that an item was published by another system before.
    pub(super) fn withdrawn_elsewhere(&self) -> Vec<(Identifier, Vec<SetSpec>)> {
        let withdrawn = self.items.iter().filter(|item| item.status == Status::Withdrawn);
        withdrawn
            .filter(|item| item.first(Key::OaiIdentifier).is_some())
            .map(|item| (item.identifier.clone(), item.sets.clone()))
            .collect()
    }

    pub fn item(&self, identifier: &Identifier) -> Option<&ArchiveItem> {
        let index = self.items.binary_search_by(|item| item.identifier.cmp(identifier));
        index.ok().map(|index| &self.items[index])
    }

    /// Counts the files in `files/` that no item names. `published` are those of the public items.
    pub fn count_unnamed_files<'a>(
        &'a self,
        root: &Path,
        published: impl Iterator<Item = &'a LocalFile>,
    ) -> Result<usize> {
        let held = self.items.iter().flat_map(ArchiveItem::local_files);
        let named = published.chain(held).chain(&self.files);
        let named: HashSet<&str> = named.map(|file| &*file.path).collect();
        let files = Files::list(root, &mut Vec::new())?;
        Ok(files.all().filter(|file| !named.contains(&*file.path)).count())
    }
}
