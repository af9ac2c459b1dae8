//! Chooses the names of new files in `files/`.
//!
//! A new file or folder is always put directly in `files/`, so it cannot become a page of an album.
//! It gets a name that no file has and that no item or setting mentions, so it overwrites nothing
//! and is not published by accident.

use std::fs;
use std::path::Path;

use foldhash::HashSet;

use super::assets::top_name;
use crate::model::layout::FILES;
use crate::model::{Detail, Key, Settings, Value};

pub struct FreeNames<'a> {
    settings: &'a Settings,
    taken: HashSet<String>,
}

impl<'a> FreeNames<'a> {
    /// Avoids what is in `files/`, and what the settings call open.
    pub fn new(root: &Path, settings: &'a Settings) -> Self {
        let entries = fs::read_dir(root.join(FILES)).into_iter().flatten().flatten();
        let present = entries.map(|entry| entry.file_name().to_string_lossy().into_owned());
        let open = settings.access.open_files.iter().cloned();
        // With a folder `files` in `files/`, the path `files/a.jpg` would mean another file.
        let names = present.chain(open).chain([FILES.to_owned()]);
        Self { settings, taken: names.filter_map(|name| top_name(&name, settings)).collect() }
    }

    /// The names that an item's values lead to, in the form that [`Self::compared`] gives.
    pub fn mentioned_in(&self, values: &[Value]) -> Vec<String> {
        let values = values.iter().filter(|value| matches!(value.key, Key::File | Key::Thumbnail));
        let texts = values.flat_map(|value| [Some(&*value.text), value.detail(Detail::Transcript)]);
        texts.flatten().filter_map(|text| top_name(text, self.settings)).collect()
    }

    /// Also avoids the names that an item mentions, though their files may be missing.
    pub fn avoid(&mut self, values: &[Value]) {
        self.taken.extend(self.mentioned_in(values));
    }

    /// The first part of a path, in the spelling by which names are compared.
    pub fn compared(&self, path: &str) -> String {
        top_name(path, self.settings).unwrap_or_default()
    }

    pub fn is_free(&self, name: &str) -> bool {
        !self.taken.contains(&self.compared(name))
    }

    /// `wanted`, or else that with a number before its ending, as in `scan-2.jpg`.
    pub fn take_for_file(&mut self, wanted: &str) -> String {
        let (stem, ending) = wanted.split_at(wanted.rfind('.').unwrap_or(wanted.len()));
        self.take(stem, ending)
    }

    pub fn take_for_folder(&mut self, wanted: &str) -> String {
        self.take(wanted, "")
    }

    fn take(&mut self, stem: &str, ending: &str) -> String {
        let (mut name, mut number) = (format!("{stem}{ending}"), 1);
        while !self.taken.insert(self.compared(&name)) {
            number += 1;
            name = format!("{stem}-{number}{ending}");
        }
        name
    }
}
