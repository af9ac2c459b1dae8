//! The files that items keep back. An archive that keeps nothing back pays nothing for this.

use std::ffi::{OsStr, OsString};

use foldhash::HashMap;

use super::access::FirstBarrier as Barrier;
use crate::archive::ArchiveItem;
use crate::model::{Asset, LocalFile};

pub struct ClosedFiles {
    /// For each published item with closed files, its place and its barrier, in order.
    pub barred: Vec<(usize, Barrier)>,
    by_source: HashMap<OsString, ClosedFile>,
}

#[derive(Default)]
struct ClosedFile {
    /// Whether an item that keeps it back names the file itself, not only its folder.
    is_named: bool,
    /// The place of an open item that names it too.
    opened_by: Option<usize>,
}

impl ClosedFiles {
    /// Also takes them out of open items' albums: to name a folder is no choice to publish a file
    /// in it that another item names and keeps back.
    pub fn of(
        items: &mut [ArchiveItem],
        barred: Vec<(usize, Barrier)>,
        held: &[ArchiveItem],
    ) -> Self {
        let mut by_source = HashMap::<OsString, ClosedFile>::default();
        let closed_items = barred.iter().map(|(place, _)| &items[*place]).chain(held);
        for asset in closed_items.flat_map(|item| &item.files) {
            for file in asset.local_files() {
                by_source.entry(source(file).to_owned()).or_default().is_named |=
                    !asset.is_of_folder;
            }
        }
        let mut closed = Self { barred, by_source };
        for (place, item) in items.iter_mut().enumerate() {
            if closed.by_source.is_empty() || closed.bars(place) {
                continue;
            }
            let is_named = |asset: &Asset| {
                let known = asset.local.as_ref().and_then(|file| closed.get(file));
                known.is_some_and(|file| file.is_named)
            };
            item.files.retain(|asset| !(asset.is_of_folder && is_named(asset)));
            for file in item.own_files() {
                if let Some(file) = closed.by_source.get_mut(source(file)) {
                    file.opened_by = Some(place);
                }
            }
        }
        closed
    }

    /// Whether the files of the item at this place are closed.
    pub fn bars(&self, place: usize) -> bool {
        self.barred.binary_search_by_key(&place, |(place, _)| *place).is_ok()
    }

    /// Whether only closed or unpublished items have the file.
    pub fn contains(&self, file: &LocalFile) -> bool {
        self.get(file).is_some_and(|file| file.opened_by.is_none())
    }

    pub fn opened_by(&self, file: &LocalFile) -> Option<usize> {
        self.get(file)?.opened_by
    }

    fn get(&self, file: &LocalFile) -> Option<&ClosedFile> {
        self.by_source.get(source(file))
    }
}

fn source(file: &LocalFile) -> &OsStr {
    file.source.as_os_str()
}
