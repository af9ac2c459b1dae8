//! What `oaigen init` writes: a starter archive, its workflows, and schemas for editors.

pub mod action;
pub mod answers;
pub mod folders;
pub mod schema;
mod templates;

use std::fs::{self, File};
use std::io::{ErrorKind, Write};
use std::path::Path;

use crate::base::error::{IoContext, Result};
use crate::model::layout;
use answers::Answers;
pub use templates::{
    GIT_ATTRIBUTES, LEDGER_MERGE, settings_for_harvest, settings_with_placeholders,
};

/// The starter's files, by what became of them.
#[derive(Default)]
pub struct StarterFiles {
    pub written: Vec<&'static str>,
    pub kept: Vec<&'static str>,
}

/// Writes those of the starter's files that `root` lacks.
pub fn write(root: &Path, answers: &Answers) -> Result<StarterFiles> {
    // An archive that has items needs no example, and a new `_defaults.yaml` was not written with
    // its items in mind.
    let items = fs::read_dir(root.join(layout::ITEMS));
    let has_items = items.is_ok_and(|mut entries| entries.next().is_some());
    let mut files = StarterFiles::default();
    for (name, text) in templates::files(answers) {
        if has_items && Path::new(name).starts_with(layout::ITEMS) {
            continue;
        }
        let path = root.join(name);
        let folder = path.parent().unwrap_or(root);
        fs::create_dir_all(folder).when("create", folder)?;
        match File::create_new(&path) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => files.kept.push(name),
            file => {
                file.and_then(|mut file| file.write_all(text.as_bytes())).when("write", &path)?;
                files.written.push(name);
            }
        }
    }
    Ok(files)
}
