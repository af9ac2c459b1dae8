//! Finds iCloud's conflicted copies of items.
//!
//! iCloud calls a second version of `17.yaml` `17 2.yaml`. Either version may be the one with a
//! takedown or a correction, so publishing both would leave the old text online. But people number
//! a series of items in the same way, so the two must also clearly describe the same thing.

use std::ffi::OsStr;

use foldhash::HashMap;

use super::ArchiveItem;
use crate::base::copy_names;
use crate::base::diagnostic::Diagnostic;
use crate::model::{Key, Value};

/// The indexes of each pair of items that are named like an original and its copy, in that order.
pub fn named_alike(items: &[ArchiveItem]) -> Vec<[usize; 2]> {
    let numbered = items
        .iter()
        .enumerate()
        .filter_map(|(index, item)| Some((copy_names::without_icloud_number(&item.path)?, index)));
    let numbered: Vec<_> = numbered.collect();
    if numbered.is_empty() {
        return Vec::new();
    }
    let by_path: HashMap<&OsStr, usize> =
        items.iter().map(|item| item.path.as_os_str()).zip(0..).collect();
    let pair = |(original, copy): &(_, usize)| Some([*by_path.get(OsStr::new(original))?, *copy]);
    numbered.iter().filter_map(pair).collect()
}

pub fn errors(items: &[ArchiveItem]) -> Vec<Diagnostic> {
    let pairs = named_alike(items).into_iter().map(|pair| pair.map(|index| &items[index]));
    let error = |[original, copy]: [&ArchiveItem; 2]| {
        let mut error = copy_names::two_versions(&copy.path, &original.path, "item");
        let id = copy.path.file_stem().unwrap_or_default().display();
        error.remedy += &format!("\nif they are two different items, add `id: {id}` to this one");
        error
    };
    pairs.filter(|[original, copy]| is_same_item(original, copy)).map(error).collect()
}

fn is_same_item(original: &ArchiveItem, copy: &ArchiveItem) -> bool {
    // A real copy with an id has the original's id, and is reported as a duplicate.
    if copy.first(Key::Id).or(copy.first(Key::OaiIdentifier)).is_some() {
        return false;
    }
    let share = |key| {
        let values = own_texts(copy, key);
        !values.is_empty() && values == own_texts(original, key)
    };
    let says_the_same = copy.is_particular() && copy.content_hash() == original.content_hash();
    says_the_same || share(Key::File) && (share(Key::Title) || share(Key::Description))
}

fn own_texts(item: &ArchiveItem, key: Key) -> Vec<&str> {
    let is_own = |value: &&Value| value.defaults().is_none();
    item.all(key).filter(is_own).map(|value| value.text.as_str()).collect()
}
