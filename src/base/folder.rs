//! Lists the files in one of the archive's folders, and refuses links that lead out of it.

use std::collections::HashMap;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use super::diagnostic::{Diagnostic, Position};
use super::error::{Error, IoContext, Result};
use super::litter::is_litter;

#[derive(Default)]
pub struct Listing {
    /// Sorted by path.
    pub files: Vec<PathBuf>,
    /// The files and folders that were passed over as hidden, or as an editor's copy.
    pub hidden: Vec<PathBuf>,
    /// For each file that is reached through a link, where it really is below the root.
    pub links: HashMap<PathBuf, PathBuf>,
}

/// Lists all that is below `root/name`, or nothing if there is no such folder. Hidden files are
/// passed over, unless `wanted` has their names.
pub fn list(
    root: &Path,
    name: &str,
    wanted: &[&str],
    diagnostics: &mut Vec<Diagnostic>,
) -> Result<Listing> {
    list_within(root, name, None, wanted, diagnostics)
}

/// As [`list`], but the folder itself may be a link to one elsewhere, such as on another disk.
pub fn list_anywhere(
    root: &Path,
    name: &str,
    diagnostics: &mut Vec<Diagnostic>,
) -> Result<Listing> {
    list_within(root, name, linked_elsewhere(root, name), &[], diagnostics)
}

/// Where the folder `root/name` really is, if it is a link to one that is apart from the archive.
pub fn linked_elsewhere(root: &Path, name: &str) -> Option<PathBuf> {
    root.join(name).canonicalize().ok().filter(|real| !overlaps(real, root))
}

/// Whether two folders are the same, or one is inside the other, once links are followed.
pub fn overlaps(one: &Path, other: &Path) -> bool {
    matches!((one.canonicalize(), other.canonicalize()), (Ok(a), Ok(b)) if a.starts_with(&b) || b.starts_with(&a))
}

/// Links must stay inside `bounds`. If that is `None`, they must stay inside `root/name`.
fn list_within(
    root: &Path,
    name: &str,
    bounds: Option<PathBuf>,
    wanted: &[&str],
    diagnostics: &mut Vec<Diagnostic>,
) -> Result<Listing> {
    let folder = root.join(name);
    if folder.symlink_metadata().is_err() {
        return Ok(Listing::default());
    }
    let bounds = bounds.unwrap_or(root.canonicalize().when("open", root)?.join(name));
    let refusal = |path: &Path, cause: &str| {
        let remedy = format!("put an ordinary file or folder in its place, inside {name}/");
        Diagnostic::error(path, Position::START, cause, remedy)
    };
    let mut listing = Listing::default();
    let mut linked_folders: Vec<PathBuf> = Vec::new();
    let mut walk = WalkDir::new(&folder).follow_links(true).into_iter().filter_entry(is_not_litter);
    while let Some(entry) = walk.next() {
        let entry = match entry {
            Ok(entry) => entry,
            Err(error) => {
                let path = error.path().unwrap_or(&folder).to_owned();
                if !path.is_symlink() {
                    return Err(Error::Io { action: "read", path, source: error.into() });
                }
                diagnostics.push(refusal(&path, "this link loops, or leads nowhere"));
                continue;
            }
        };
        let path = entry.path();
        let is_link = entry.path_is_symlink() || entry.depth() == 0;
        let file_name = entry.file_name().to_string_lossy();
        if is_in_icloud(&file_name) {
            let cause = "this file is only in iCloud, and has not been downloaded to this computer";
            let remedy = "download the archive's folder in Finder, and keep it downloaded";
            diagnostics.push(Diagnostic::error(path, Position::START, cause, remedy));
        } else if is_hidden(&file_name) && !wanted.contains(&&*file_name) {
            if entry.file_type().is_dir() {
                walk.skip_current_dir();
            }
            listing.hidden.push(entry.into_path());
        } else if is_link && !path.canonicalize().when("open", path)?.starts_with(&bounds) {
            diagnostics
                .push(refusal(path, &format!("this link leaves the archive's {name}/ folder")));
            if entry.file_type().is_dir() {
                walk.skip_current_dir();
            }
        } else if entry.file_name().to_str().is_none_or(|name| name.contains(char::is_control)) {
            diagnostics.push(refusal(path, "this name is not plain UTF-8 text"));
        } else if entry.file_type().is_file() && entry.depth() > 0 {
            if is_link || linked_folders.iter().any(|folder| path.starts_with(folder)) {
                let real = path.canonicalize().when("open", path)?;
                listing
                    .links
                    .insert(path.to_owned(), format!("{name}/{}", relative(&bounds, &real)).into());
            }
            listing.files.push(entry.into_path());
        } else if !entry.file_type().is_dir() {
            diagnostics.push(refusal(path, "this is not an ordinary file or folder"));
        } else if entry.path_is_symlink() && entry.depth() > 0 {
            linked_folders.push(entry.into_path());
        }
    }
    listing.files.sort_unstable_by(|a, b| a.as_os_str().cmp(b.as_os_str()));
    Ok(listing)
}

/// Whether the name is hidden, or is that of a lock file or backup of Office, Vim or Emacs.
pub fn is_hidden(name: &str) -> bool {
    name.starts_with('.')
        || name.starts_with("~$")
        || ["~", ".bak", ".tmp"].iter().any(|end| name.ends_with(end))
        || name.starts_with('#') && name.ends_with('#')
}

fn is_not_litter(entry: &DirEntry) -> bool {
    let name = entry.file_name().to_string_lossy();
    is_in_icloud(&name) || !is_litter(&name)
}

/// Whether this is iCloud's placeholder for a file that has not been downloaded. Its name is
/// hidden, but it must not be passed over: that would delete an item, or lose a folder's embargo.
pub fn is_in_icloud(name: &str) -> bool {
    name.starts_with('.') && name.ends_with(".icloud")
}

/// `path` below `base`, with `/` between its parts on every system.
pub fn relative(base: &Path, path: &Path) -> String {
    path.strip_prefix(base).unwrap_or(path).to_string_lossy().replace(MAIN_SEPARATOR, "/")
}
