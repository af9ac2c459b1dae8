//! Writes many item files at once, so that a kill or a full disk leaves none half-written.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use indicatif::ProgressBar;
use rayon::prelude::*;
use walkdir::WalkDir;

use crate::base::error::{IoContext, Result};
use crate::base::progress;
use crate::base::write::{self, TEMPORARY_PREFIX};
use crate::model::layout;

type File = (PathBuf, String);

/// Writes each text to its path below `root/items`. The caller holds the archive's lock.
pub fn write_all(root: &Path, files: &[File]) -> Result<()> {
    let items = root.join(layout::ITEMS);
    remove_leftovers(&items)?;
    let mut folders: HashMap<&Path, Vec<&File>> = HashMap::new();
    for file in files {
        folders.entry(file.0.parent().unwrap_or(&items)).or_default().push(file);
    }
    for folder in folders.keys() {
        let above = folder.parent().filter(|_| *folder != items).unwrap_or(&items);
        fs::create_dir_all(above).when("create", above)?;
    }
    let bar = progress::bar("Writing items", files.len());
    folders.par_iter().try_for_each(|(folder, files)| match folder.exists() {
        true => files.par_iter().try_for_each(|file| write_one(file, &bar)),
        false => write_folder(folder, files, &bar),
    })
}

fn write_one((path, text): &File, bar: &ProgressBar) -> Result<()> {
    bar.inc(1);
    write::in_one_step(path, |temporary| fs::write(temporary, text))
}

/// Writes a new folder under a temporary name, and renames it once. To rename each of its files
/// would take nearly twice as long.
fn write_folder(folder: &Path, files: &[&File], bar: &ProgressBar) -> Result<()> {
    bar.inc(files.len() as u64);
    write::in_one_step(folder, |temporary| {
        fs::create_dir(temporary)?;
        let write = |(path, text): &&File| {
            fs::write(temporary.join(path.file_name().unwrap_or_default()), text)
        };
        files.iter().try_for_each(write)
    })
}

/// Removes what a killed import left.
fn remove_leftovers(items: &Path) -> Result<()> {
    let entries = WalkDir::new(items).contents_first(true).into_iter().flatten();
    let mut leftovers = entries.filter(|entry| {
        entry.file_name().as_encoded_bytes().starts_with(TEMPORARY_PREFIX.as_bytes())
    });
    leftovers.try_for_each(|temporary| {
        write::remove_temporary(temporary.path()).when("remove", temporary.path())
    })
}
