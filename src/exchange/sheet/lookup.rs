//! Looks up what cells may refer to in the archive: collections, files and items.

use std::collections::{HashMap, HashSet};
use std::sync::OnceLock;

use chrono::{NaiveDate, Utc};

use crate::archive::policy::parts::NewItems;
use crate::base::diagnostic::Refusal;
use crate::exchange::merge::{Destination, ExistingItem};
use crate::exchange::places::whole_slug;
use crate::model::oai::{SetSpec, file_stem};
use crate::model::{Detail, Key};

pub struct Lookup<'a> {
    pub archive: &'a Destination,
    pub today: NaiveDate,
    /// The collections, by their names in lower case.
    sets: HashMap<String, &'a SetSpec>,
    items: OnceLock<HashMap<String, usize>>,
    named_files: OnceLock<HashSet<String>>,
}

pub fn is_address(text: &str) -> bool {
    text.contains("://")
}

/// The text as one level of a set's spec.
pub fn spec_part(text: &str) -> String {
    whole_slug(text).unwrap_or_else(|| file_stem(None, text))
}

impl<'a> Lookup<'a> {
    pub fn of(archive: &'a Destination) -> Self {
        let sets = archive.settings.sets.iter().map(|(spec, set)| (set.name.to_lowercase(), spec));
        Self {
            archive,
            today: Utc::now().date_naive(),
            sets: sets.collect(),
            items: OnceLock::new(),
            named_files: OnceLock::new(),
        }
    }

    pub fn has_set(&self, spec: &str) -> bool {
        self.archive.settings.sets.contains_key(spec)
    }

    /// The spec of the collection that a cell names, by spec or by name. For a new collection it
    /// makes a spec.
    pub fn set(&self, text: &str) -> Result<SetSpec, Refusal> {
        match self.sets.get(&text.to_lowercase()).filter(|_| !self.has_set(text)) {
            Some(spec) => Ok((*spec).clone()),
            None => text.parse().or_else(|_| spec_part(text).parse()),
        }
    }

    pub fn item(&self, id: &str) -> Option<&'a ExistingItem> {
        let by_id = || self.archive.items.iter().map(|item| item.id.clone()).zip(0..).collect();
        self.archive.items.get(*self.items.get_or_init(by_id).get(id)?)
    }

    /// What decides which of the rows' files are open.
    pub fn access(&self) -> NewItems<'a> {
        self.archive.new_items(self.today)
    }

    /// Whether a cell names a file that has yet to be put in `files/`. A name that nearly matches a
    /// file is a typing mistake instead. A file that an item already names is only missing from
    /// this copy of the folder.
    pub fn is_awaited(&self, name: &str) -> bool {
        let files = &self.archive.files;
        let named = || {
            let values = self.archive.items.iter().flat_map(|item| &item.values);
            let files = values.filter(|value| matches!(value.key, Key::File | Key::Thumbnail));
            let names = files.flat_map(|it| [Some(&*it.text), it.detail(Detail::Transcript)]);
            names.flatten().map(str::to_owned).collect()
        };
        !is_address(name)
            && files.find(name).is_err()
            && files.near_match(name).is_none()
            && !self.named_files.get_or_init(named).contains(name)
    }
}
