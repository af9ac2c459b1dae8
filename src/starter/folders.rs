//! Finds a place for a new archive, and the archives that are there already.

use std::env;
use std::fs;
use std::path::{Path, PathBuf};

use crate::base::error::{IoContext, Result};
use crate::base::text::natural_key;
use crate::model::settings;

pub fn is_archive(folder: &Path) -> bool {
    folder.join(settings::FILE).is_file()
}

fn is_unused(folder: &Path) -> bool {
    fs::read_dir(folder).map_or(!folder.exists(), |mut entries| entries.next().is_none())
}

/// The user's Documents folder, or else their home. It is a better place for an archive than
/// `current`, which after a double click may be Downloads or the program's own folder.
pub fn documents(current: &Path) -> PathBuf {
    let Some(home) = env::home_dir() else { return current.to_owned() };
    Some(home.join("Documents")).filter(|documents| documents.is_dir()).unwrap_or(home)
}

/// Proposes a folder for a new archive. An empty current folder was probably made for it. Otherwise
/// it is a new folder in [`documents`].
pub fn proposed(current: &Path) -> PathBuf {
    if is_unused(current) {
        return current.to_owned();
    }
    let parent = documents(current);
    let mut folder = parent.join("Archive");
    for number in 2.. {
        if is_unused(&folder) {
            break;
        }
        folder = parent.join(format!("Archive {number}"));
    }
    folder
}

/// Interprets a typed path. It may start with `~`, or have the quotes that Windows adds to a copied
/// path. A relative path starts from [`documents`].
pub fn typed(text: &str, current: &Path) -> PathBuf {
    let path = Path::new(text.trim().trim_matches('"'));
    match (path.strip_prefix("~"), env::home_dir()) {
        (Ok(below), Some(home)) => home.join(below),
        _ => documents(current).join(path),
    }
}

/// The folders in `parent` that are not hidden: archives first, and then by name.
pub fn below(parent: &Path) -> Result<Vec<PathBuf>> {
    let entries = fs::read_dir(parent).when("read", parent)?.flatten();
    let visible = entries.filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
    let mut folders: Vec<_> = visible.map(|entry| entry.path()).filter(|it| it.is_dir()).collect();
    folders.sort_by_cached_key(|it| (!is_archive(it), natural_key(&it.to_string_lossy())));
    Ok(folders)
}
