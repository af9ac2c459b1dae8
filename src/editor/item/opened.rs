//! An item's file as it is on the disk at this moment.

use std::path::PathBuf;

use crate::archive::changes::{self, Version};
use crate::archive::{edit, is_defaults, is_yaml};
use crate::base::error::{Error, Result};
use crate::editor::{Request, Snapshot, words};
use crate::model::Value;
use crate::model::layout::ITEMS;

/// The empty title keeps its place at the top of the file.
const NEW_DRAFT: &str = "title:\nstatus: draft\n";

pub struct Opened {
    /// Below the archive's folder. It is empty for a new item that has not been saved yet.
    pub path: String,
    /// Where the item is, or will be.
    pub file: PathBuf,
    pub version: Version,
    pub text: String,
    /// What the file itself says, with its staff-only fields and without its folders' defaults.
    pub values: Vec<Value>,
    /// False if the file has a mistake that a form cannot show.
    pub is_readable: bool,
}

impl Opened {
    pub fn read(request: &Request, path: &str) -> Result<Self> {
        if path.is_empty() {
            return Ok(Self::new_draft(&*request.snapshot()?));
        }
        let file = changes::inside(request.root(), path)?;
        let is_in_items = file.starts_with(request.root().join(ITEMS));
        if !is_in_items || !is_yaml(&file) || is_defaults(&file) {
            return Err(Error::Usage(words::plain("item_not_found")));
        }
        // The version is taken first. If the file changes in between, a save is then refused.
        let version = Version::of_file(&file)?;
        let text = if version == Version::absent() {
            Some(String::new())
        } else {
            edit::text_of(&file).ok()
        };
        let values = text.as_deref().and_then(edit::read).map(|file| file.into_editable());
        Ok(Self {
            path: path.to_owned(),
            file,
            version,
            text: text.unwrap_or_default(),
            is_readable: values.is_some(),
            values: values.unwrap_or_default(),
        })
    }

    /// The file's name becomes the item's public identifier, so it is made of today's date and a
    /// number. Unlike a title, that reveals nobody's name, and it is unlikely to clash with a
    /// spreadsheet's row or a deleted item.
    fn new_draft(snapshot: &Snapshot) -> Self {
        let mut number = 1;
        let file = loop {
            let name = format!("{}-{number}", snapshot.today);
            let file = snapshot.root.join(ITEMS).join(format!("{name}.yaml"));
            let is_named = |other: &PathBuf| other.file_stem() == file.file_stem();
            if !file.exists() && !snapshot.items.iter().any(|entry| is_named(&entry.item.path)) {
                break file;
            }
            number += 1;
        };
        let text = NEW_DRAFT.to_owned();
        let values = edit::read(&text).unwrap_or_default().values;
        Self {
            path: String::new(),
            file,
            version: Version::absent(),
            text,
            values,
            is_readable: true,
        }
    }

    pub fn is_gone(&self) -> bool {
        !self.path.is_empty() && self.version == Version::absent()
    }
}
