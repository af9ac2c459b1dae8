//! Makes drafts of scans that were dropped in the editor, as one change that can be undone.
//!
//! Unlike a folder that is named to `oaigen import`, dropped scans never join a folder that is
//! already in `files/`: whoever drops them cannot see that it may be a public album.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::{Path, PathBuf};

use unicode_normalization::UnicodeNormalization;

use super::merge::{Destination, ExistingItem, plain};
use super::scans::{Drafts, folder_of};
use crate::archive::changes::{Change, Outcome, Version};
use crate::archive::{FreeNames, is_page};
use crate::base::error::{Error, Result};
use crate::base::{folder, source};
use crate::model::layout::FILES;
use crate::model::{Key, Value};

/// Which scans are the pages of one item.
#[derive(Clone, Copy, PartialEq, Eq, strum::EnumString)]
#[strum(serialize_all = "lowercase")]
pub enum Albums {
    None,
    /// Each folder inside a dropped folder is an album, as with `oaigen import`.
    Subfolders,
    /// Each folder is an album, and so are the scans that were dropped without a folder.
    All,
}

pub struct Choices<'a> {
    pub albums: Albums,
    /// The drafts' collection. It is empty for none.
    pub set: &'a str,
    /// Whether a dropped scan may take the name of a missing file, and so join the item that names
    /// it.
    pub fill_gaps: bool,
}

/// The files of one drop, by their paths below its folder.
pub struct Dropped {
    folder: PathBuf,
    pub scans: Vec<String>,
    /// The files that are no picture, PDF or recording.
    pub others: Vec<String>,
}

impl Albums {
    fn includes(self, folder: &str) -> bool {
        match self {
            Self::None => false,
            Self::Subfolders => folder.contains('/'),
            Self::All => true,
        }
    }
}

impl Dropped {
    pub fn new(folder: PathBuf, files: &[PathBuf]) -> Self {
        let paths = files.iter().map(|file| folder::relative(&folder, file));
        let (scans, others) = paths.partition(|path| is_page(path));
        Self { folder, scans, others }
    }

    /// How many drafts this choice makes, if all the scans are new.
    pub fn count_drafts(&self, albums: Albums) -> usize {
        self.groups(albums).len()
    }

    /// Returns a test of whether an item names a missing file or folder that is among the dropped
    /// scans.
    pub fn awaited_by<'a>(&self, names: &'a FreeNames) -> impl Fn(&[Value]) -> bool + use<'a> {
        let free = self.scans.iter().filter(|scan| names.is_free(scan));
        let free: HashSet<_> = free.map(|scan| names.compared(scan)).collect();
        move |values| names.mentioned_in(values).iter().any(|name| free.contains(name))
    }

    /// Moves the scans into `files/`, and writes their drafts. `change` is committed.
    pub fn import(&self, root: &Path, choices: &Choices, mut change: Change) -> Result<Drafts> {
        let (mut archive, diagnostics) = Destination::open_despite_errors(root, "")?;
        if !choices.set.is_empty() && !archive.settings.sets.contains_key(choices.set) {
            let cause = "That collection is no longer there. Please choose another.";
            return Err(Error::Failed(cause.to_owned()));
        }
        let mut drafts = Drafts { others: self.others.clone(), ..Drafts::default() };
        let mut names = FreeNames::new(root, &archive.settings);
        if !choices.fill_gaps {
            archive.items.iter().for_each(|item| names.avoid(&archive.with_defaults(item)));
        }
        for error in diagnostics.iter().filter(|diagnostic| diagnostic.is_error()) {
            self.keep_clear_of(&error.path, &mut archive.items, &mut names);
        }
        let (mut pages, mut new_folders) = (Vec::new(), HashMap::new());
        for group in self.groups(choices.albums) {
            if is_already_there(root, &group)? {
                pages.extend(group.into_iter().map(|(_, path)| path));
                continue;
            }
            for (file, wanted) in group {
                let path = match wanted.split_once('/') {
                    Some((top, rest)) => {
                        let entry = new_folders.entry(top.to_owned());
                        format!("{}/{rest}", entry.or_insert_with(|| names.take_for_folder(top)))
                    }
                    None => names.take_for_file(&wanted),
                };
                let place = format!("{FILES}/{path}");
                change.move_in(&file, &place, Version::absent());
                archive.files.expect(&place);
                drafts.copied += 1;
                pages.push(path);
            }
        }
        let is_album = |folder: &str| choices.albums.includes(folder);
        for (path, text) in drafts.plan(&archive, &pages, is_album, choices.set)?.files {
            change.write(&folder::relative(root, &path), Version::absent(), text);
        }
        match change.commit()? {
            Outcome::Stale(path) => Err(Error::Failed(format!(
                "Nothing was added, because {path} appeared in the meantime. Please try again."
            ))),
            _ => Ok(drafts),
        }
    }

    /// An item with an error could not be read, so any scan whose name occurs in its text may
    /// belong to it. No dropped scan gets such a name, or it could go online with that item. No
    /// draft gets the item's file name as its id.
    fn keep_clear_of(&self, broken: &Path, items: &mut Vec<ExistingItem>, names: &mut FreeNames) {
        let bytes = source::bytes(broken, source::MOST_YAML_BYTES).unwrap_or_default();
        let text = source::decode(broken, &bytes).unwrap_or(String::from_utf8_lossy(&bytes));
        let text = text.nfc().collect::<String>().to_lowercase();
        let mentioned = self.scans.iter().filter(|scan| text.contains(&names.compared(scan)));
        names.avoid(&Vec::from_iter(mentioned.filter_map(|scan| plain(Key::File, scan))));
        if items.iter().all(|item| item.path != broken) {
            let id = broken.file_stem().unwrap_or_default().to_string_lossy().into_owned();
            let (path, values) = (broken.to_owned(), Vec::new());
            items.push(ExistingItem { path, id, values, has_private: false });
        }
    }

    /// The scans of each draft, each with the path below `files/` that it gets if that is free.
    fn groups(&self, albums: Albums) -> Vec<Vec<(PathBuf, String)>> {
        // An album needs a folder. That of the loose scans is named after the first of them.
        let first_loose = self.scans.iter().find(|scan| !scan.contains('/'));
        let loose_album = first_loose.and_then(|scan| scan.split('.').next());
        let mut groups = BTreeMap::<&str, Vec<_>>::new();
        for scan in &self.scans {
            let folder = folder_of(scan);
            let group = if albums.includes(folder) { folder } else { scan };
            let wanted = match loose_album.filter(|_| group.is_empty()) {
                Some(album) => format!("{album}-pages/{scan}"),
                None => scan.clone(),
            };
            groups.entry(group).or_default().push((self.folder.join(scan), wanted));
        }
        groups.into_values().collect()
    }
}

/// Whether `files/` has each of these scans, byte for byte, as it does when they are dropped twice.
fn is_already_there(root: &Path, group: &[(PathBuf, String)]) -> Result<bool> {
    for (file, path) in group {
        let present = root.join(FILES).join(path);
        if !present.is_file() || source::hash(&present)? != source::hash(file)? {
            return Ok(false);
        }
    }
    Ok(true)
}
