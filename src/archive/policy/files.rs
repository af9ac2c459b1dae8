//! An item's files, and taking out those that are held back.

use super::Reason;
use super::contents::Contents;
use crate::archive::ArchiveItem;
use crate::model::{Asset, Detail, Key, LocalFile};

impl ArchiveItem {
    /// The item's files in `files/`, without its thumbnail.
    pub fn scans_and_transcripts(&self) -> impl Iterator<Item = &LocalFile> {
        self.files.iter().flat_map(Asset::local_files)
    }

    pub(in crate::archive) fn local_files(&self) -> impl Iterator<Item = &LocalFile> {
        self.files.iter().chain(self.thumbnail.as_deref()).flat_map(Asset::local_files)
    }

    pub(super) fn has_local_files(&self) -> bool {
        self.local_files().next().is_some()
    }

    /// Takes out the files that these reasons hold back, and returns them.
    pub(super) fn take_held_files(
        &mut self,
        reasons: &[Reason],
        contents: &Contents,
    ) -> Vec<LocalFile> {
        let shared: foldhash::HashSet<&str> = reasons
            .iter()
            .filter_map(|reason| match reason {
                Reason::SameFile { path, .. } => Some(path.as_str()),
                _ => None,
            })
            .collect();
        let is_held = |file: &LocalFile| shared.is_empty() || shared.contains(&*file.path);
        let mut taken = Vec::new();
        let mut keeps = |asset: &mut Asset, is_held: &dyn Fn(&LocalFile) -> bool| {
            if asset.local.as_ref().is_some_and(is_held) {
                taken.extend(asset.local_files().cloned());
                return false;
            }
            let transcript = asset.transcript.take_if(|it| it.local.as_ref().is_some_and(is_held));
            taken.extend(transcript.and_then(|transcript| transcript.local));
            true
        };
        self.files.retain_mut(|asset| keeps(asset, &is_held));
        // A closed item may show a preview that the keeper has called open.
        let is_held = |file: &LocalFile| is_held(file) && !contents.is_called_open(file);
        self.thumbnail.take_if(|thumbnail| !keeps(thumbnail, &is_held));
        self.drop_values_without_files();
        taken
    }

    /// A closed file's name and label are as closed as it is.
    fn drop_values_without_files(&mut self) {
        // These are in the order of the values.
        let mut assets = self.files.iter_mut().chain(self.thumbnail.as_deref_mut()).peekable();
        let values = &mut self.item.values;
        for (place, mut value) in std::mem::take(values).into_iter().enumerate() {
            let mut is_kept = !matches!(value.key, Key::File | Key::Thumbnail);
            while let Some(asset) = assets.next_if(|asset| asset.value == place) {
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
