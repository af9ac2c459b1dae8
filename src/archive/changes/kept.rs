//! Keeps every scan that a change replaces or removes. Nothing here is ever deleted.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use super::{HIDDEN_FOLDER, Version};
use crate::base::error::{IoContext, Result};
use crate::base::write;

/// Where this version of the file at `path` is kept. It keeps its name, so that a person can find
/// it.
pub fn place(root: &Path, path: &str, version: &Version) -> PathBuf {
    let name = path.rsplit('/').next().unwrap_or_default();
    root.join(HIDDEN_FOLDER).join("kept").join(version.to_string()).join(name)
}

/// Puts a copy of the file in `kept/`. The file itself stays until the change replaces it.
pub fn keep(root: &Path, path: &str, version: &Version) -> Result<()> {
    let (file, kept) = (root.join(path), place(root, path, version));
    if Version::of_file(&kept)? == *version {
        return Ok(());
    }
    make_folder_of(&kept)?;
    let real = file.canonicalize().when("open", &file)?;
    // A hard link takes no time or space, but not every disk supports them.
    write::in_one_step(&kept, |temporary| {
        fs::hard_link(&real, temporary).or_else(|_| copy(&real, temporary))
    })
}

pub fn make_folder_of(file: &Path) -> Result<()> {
    file.parent().map_or(Ok(()), |folder| fs::create_dir_all(folder).when("create", folder))
}

/// Makes a new file, and waits until it is on disk.
pub fn copy(from: &Path, to: &Path) -> io::Result<()> {
    let mut copy = File::create_new(to)?;
    io::copy(&mut File::open(from)?, &mut copy)?;
    copy.sync_data()
}
