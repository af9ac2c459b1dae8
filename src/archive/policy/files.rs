//! Lists an item's files, and removes from it those that are held back.

use super::Reason;
use super::contents::Contents;
use crate::archive::ArchiveItem;
use crate::model::{Asset, Detail, Key, LocalFile};

impl ArchiveItem {
    /// The item's files in `files/`, apart from its thumbnail.
    pub fn scans_and_transcripts(&self) -> impl Iterator<Item = &LocalFile> {
        self.files.iter().flat_map(Asset::local_files)
    }

    /// All the item's files in `files/`: scans, transcripts and the thumbnail.
    pub(in crate::archive) fn local_files(&self) -> impl Iterator<Item = &LocalFile> {
        self.files.iter().chain(self.thumbnail.as_deref()).flat_map(Asset::local_files)
    }

    pub(super) fn has_local_files(&self) -> bool {
        self.local_files().next().is_some()
    }

    /// Takes out the files that these reasons hold back, and returns them. There must be a reason.
    pub(super) fn take_held_files(
        &mut self,
        reasons: &[Reason],
        contents: &Contents,
    ) -> Vec<LocalFile> {
        let held_paths: foldhash::HashSet<&str> = reasons
            .iter()
            .filter_map(|reason| match reason {
                Reason::SameFile { path, .. } => Some(path.as_str()),
                _ => None,
            })
            .collect();
        // Only `SameFile` is about single files. Any other reason closes them all.
        let is_held = |file: &LocalFile| held_paths.is_empty() || held_paths.contains(&*file.path);
        let mut taken = Vec::new();
        self.files.retain_mut(|asset| {
            if asset.local.as_ref().is_some_and(is_held) {
                taken.extend(asset.local_files().cloned());
                return false;
            }
            let transcript = asset.transcript.take_if(|it| it.local.as_ref().is_some_and(is_held));
            taken.extend(transcript.and_then(|transcript| transcript.local));
            true
        });
        // A closed item keeps its thumbnail if the keeper has listed that in `open_files`.
        let is_held = |file: &LocalFile| is_held(file) && !contents.is_called_open(file);
        let thumbnail = self.thumbnail.take_if(|it| it.local.as_ref().is_some_and(is_held));
        taken.extend(thumbnail.and_then(|thumbnail| thumbnail.local));
        self.drop_values_without_files();
        taken
    }

    /// Removes the values that named the files which were taken out, because a closed file's name
    /// and label can be as private as the file.
    fn drop_values_without_files(&mut self) {
        // Assets are in the order of the values that name them, and each has its value's index,
        // which must be renumbered as values are dropped.
        let mut assets = self.files.iter_mut().chain(self.thumbnail.as_deref_mut()).peekable();
        let values = &mut self.item.values;
        for (index, mut value) in std::mem::take(values).into_iter().enumerate() {
            let mut is_kept = !matches!(value.key, Key::File | Key::Thumbnail);
            while let Some(asset) = assets.next_if(|asset| asset.value == index) {
                (asset.value, is_kept) = (values.len(), true);
                let is_open = |(detail, _): &&(Detail, _)| {
                    *detail != Detail::Transcript || asset.transcript.is_some()
                };
                value.set_details(Vec::from_iter(value.details().iter().filter(is_open).cloned()));
            }
            values.extend(is_kept.then_some(value));
        }
    }
}
