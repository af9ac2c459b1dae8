//! Chooses the file of each new item: readable, safe on every disk, and not yet taken.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use unicode_normalization::UnicodeNormalization;

use crate::archive::is_defaults;
use crate::model::layout;
use crate::model::oai::file_stem;

/// github.com lists only 1,000 files of a folder. This leaves room to add items by hand.
const MOST_AT_TOP: usize = 900;
const MOST_IN_PART: usize = 500;
const MOST_STEM: usize = 60;

pub struct Place {
    pub path: PathBuf,
    /// The file's name is the item's id. Otherwise the item must state its `id`.
    pub stem_is_id: bool,
}

pub struct Places {
    items: PathBuf,
    /// The file names that are taken, in lower case because some disks ignore case. Each has the
    /// last number that was appended to it to make a free name.
    stems: HashMap<String, usize>,
    /// How many files each folder has.
    filled: HashMap<PathBuf, usize>,
    /// Folders that have a `_defaults.yaml`. New items stay out of these, because the defaults were
    /// not meant for them.
    with_defaults: HashSet<PathBuf>,
    /// The number and path of the subfolder that is being filled. `None` if all items fit in
    /// `items/` itself.
    part: Option<(usize, PathBuf)>,
}

impl Places {
    /// `existing` is the files in `items/`, and `new_items` is about how many will be added.
    pub fn new(root: &Path, existing: &[PathBuf], new_items: usize) -> Self {
        let mut places = Self {
            items: root.join(layout::ITEMS),
            stems: HashMap::with_capacity(existing.len() + new_items),
            filled: HashMap::new(),
            with_defaults: HashSet::new(),
            part: None,
        };
        for path in existing {
            let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
            places.stems.insert(name.rsplit_once('.').map_or(&*name, |(stem, _)| stem).into(), 1);
            let folder = path.parent().unwrap_or(path);
            *places.filled.entry(folder.to_owned()).or_default() += 1;
            if is_defaults(path) {
                places.with_defaults.insert(folder.to_owned());
            }
        }
        let first = places.numbered(1);
        let at_top = places.filled.get(&places.items).unwrap_or(&0) + new_items;
        if at_top > MOST_AT_TOP || places.filled.contains_key(&first.1) {
            places.part = Some(first);
        }
        places
    }

    /// Reserves a file for a new item. `id` is its id, or the end of its identifier.
    pub fn take(&mut self, id: &str) -> Place {
        let wanted = if is_safe(id) { id.to_owned() } else { readable(id) };
        let mut stem = wanted.clone();
        while self.stems.contains_key(&stem.to_ascii_lowercase()) {
            let number = self.stems.entry(wanted.to_ascii_lowercase()).or_insert(1);
            *number += 1;
            stem = format!("{wanted}-{number}");
        }
        self.stems.insert(stem.to_ascii_lowercase(), 1);
        Place { path: self.folder_with_room().join(format!("{stem}.yaml")), stem_is_id: stem == id }
    }

    fn numbered(&self, number: usize) -> (usize, PathBuf) {
        (number, self.items.join(format!("part-{number:03}")))
    }

    fn folder_with_room(&mut self) -> &Path {
        while let Some((number, folder)) = &self.part {
            let filled = self.filled.entry(folder.clone()).or_default();
            if *filled < MOST_IN_PART && !self.with_defaults.contains(folder) {
                *filled += 1;
                break;
            }
            self.part = Some(self.numbered(number + 1));
        }
        self.part.as_ref().map_or(&self.items, |(_, folder)| folder)
    }
}

/// Whether every disk accepts this name. Names that are safe in the site are, and capitals and
/// inner dots are allowed too.
fn is_safe(stem: &str) -> bool {
    let is_plain = |part: &str| file_stem(Some(part), part) == part;
    stem.len() <= MOST_STEM && stem.to_ascii_lowercase().split('.').all(is_plain)
}

/// The text's unaccented letters and digits in lower case, with `-` between words.
pub fn slug(text: &str) -> String {
    let is_accent = unicode_normalization::char::is_combining_mark;
    let letters: String = text.nfkd().filter(|c| !is_accent(*c)).collect();
    let words = letters.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join("-").to_ascii_lowercase()
}

/// The text's slug, or `None` if it would lose letters, as it does for Greek or Chinese.
pub fn whole_slug(text: &str) -> Option<String> {
    let letters = |text: &str| text.chars().filter(|c| c.is_alphanumeric()).count();
    Some(slug(text)).filter(|slug| !slug.is_empty() && letters(slug) >= letters(text))
}

/// A safe file name for any id. A long one keeps its end, because that is where long identifiers
/// differ.
pub fn readable(id: &str) -> String {
    let slug = slug(id);
    match slug[slug.len().saturating_sub(MOST_STEM)..].trim_start_matches('-') {
        "" => "item".to_owned(),
        end if is_safe(end) => end.to_owned(),
        reserved => format!("item-{reserved}"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_are_safe_and_distinct_where_case_is_ignored() {
        let mut places = Places::new(Path::new(""), &["items/box/a-2.yml".into()], 9);
        let ids = ["MS.1", "a", "A", "1765/9", "Řeka 5", "川", "con", "_defaults", "../x"];
        let taken = ids.map(|id| places.take(id));
        let stems = taken.each_ref().map(|place| place.path.file_stem().unwrap().to_str().unwrap());
        let safe = ["MS.1", "a", "A-3", "1765-9", "reka-5", "item", "item-con", "defaults", "x"];
        assert_eq!(stems, safe);
        assert_eq!(taken.iter().filter(|place| place.stem_is_id).count(), 2);
    }

    #[test]
    fn many_items_go_to_subfolders_without_defaults() {
        let existing = ["items/part-002/_defaults.yaml".into()];
        let mut places = Places::new(Path::new(""), &existing, 1000);
        let paths: Vec<_> = (0..1000).map(|id| places.take(&id.to_string()).path).collect();
        assert_eq!(paths[499], Path::new("items/part-001/499.yaml"));
        assert_eq!(paths[500], Path::new("items/part-003/500.yaml"));
    }
}
