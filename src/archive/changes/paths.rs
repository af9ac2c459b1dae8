//! Which files the editor may read and write, and the folder that it keeps for itself.

use std::fs;
use std::path::{Path, PathBuf};

use crate::base::error::{Error, IoContext, Result};
use crate::base::file_names::is_windows_device;
use crate::base::{folder, write};
use crate::model::layout::{FILES, IMPORTS, INBOX, ITEMS, PAGES, STATIC, TEMPLATES};
use crate::model::settings;

/// It holds what is needed to undo changes, dropped files, and pictures of unpublished scans.
pub const HIDDEN_FOLDER: &str = ".oaigen-editor";
const SOURCES: [&str; 8] = [settings::FILE, ITEMS, FILES, STATIC, PAGES, TEMPLATES, IMPORTS, INBOX];
const TEXT_ENDINGS: [&str; 9] = ["yaml", "yml", "md", "txt", "xml", "html", "css", "js", "json"];

/// Makes the hidden folder. It has its own `.gitignore`, as the archive's may be old or missing.
pub fn hidden_folder(root: &Path) -> Result<PathBuf> {
    let folder = root.join(HIDDEN_FOLDER);
    if folder.is_symlink() {
        let cause = "is a link, so the editor cannot keep its copies there. Remove the link.";
        return Err(Error::Usage(format!("{} {cause}", folder.display())));
    }
    let ignore = folder.join(".gitignore");
    if !write::has_bytes(&ignore, b"*\n") {
        // `write::replace` would not do: several requests may get here at once, and would clash
        // over its one temporary file.
        fs::create_dir_all(&folder)
            .and_then(|()| fs::write(&ignore, "*\n"))
            .when("write", &ignore)?;
    }
    Ok(folder)
}

/// `path` below `root`, if it is one of the archive's own files or folders. It need not exist.
pub fn inside(root: &Path, path: &str) -> Result<PathBuf> {
    let top = path.split('/').next().unwrap_or_default();
    let file = root.join(path);
    let is_inside = SOURCES.contains(&top)
        && path.split('/').all(|name| is_plain_name(name, cfg!(windows)))
        && really_is_in(root, top, &file)?;
    if !is_inside {
        let path = path.escape_debug();
        return Err(Error::Usage(format!("“{path}” is not one of this archive's own files.")));
    }
    Ok(file)
}

/// Whether a file is text that people edit. Any other file is treated as a scan, and never lost.
pub fn is_text(path: &str) -> bool {
    let top = path.split('/').next().unwrap_or_default();
    let ending = path.rsplit('.').next().unwrap_or_default().to_lowercase();
    ![FILES, STATIC, INBOX].contains(&top) && TEXT_ENDINGS.contains(&ending.as_str())
}

/// Whether a name is not hidden, and can only mean a file or folder of that name.
fn is_plain_name(name: &str, is_on_windows: bool) -> bool {
    let is_odd = name.is_empty()
        || name.starts_with('.')
        || name.contains(|letter: char| letter == '\\' || letter.is_control());
    !(is_odd || is_on_windows && is_special_on_windows(name))
}

/// Windows takes these for drives, streams or devices, or drops their last letter.
fn is_special_on_windows(name: &str) -> bool {
    name.contains(':') || name.ends_with(['.', ' ']) || is_windows_device(name)
}

/// Whether `file` is still in the folder `top`, and is not hidden, once links are followed.
fn really_is_in(root: &Path, top: &str, file: &Path) -> Result<bool> {
    let mut below_root = file.ancestors().take_while(|path| *path != root);
    // The file may not exist yet, so the nearest part of its path that does is checked.
    let Some(existing) = below_root.find(|path| path.symlink_metadata().is_ok()) else {
        return Ok(true);
    };
    let Ok(real) = existing.canonicalize() else { return Ok(false) };
    let elsewhere = if top == FILES { folder::linked_elsewhere(root, top) } else { None };
    let bounds = elsewhere.unwrap_or(root.canonicalize().when("open", root)?.join(top));
    let is_visible =
        |rest: &Path| rest.iter().all(|name| !name.as_encoded_bytes().starts_with(b"."));
    // Reading a pipe or a device might never end.
    Ok(real.strip_prefix(bounds).is_ok_and(is_visible) && (real.is_file() || real.is_dir()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_that_windows_reads_otherwise_are_refused_only_there() {
        for name in ["C:", "a.jpg:stream", "a.yaml.", "a ", "nul", "CON.yaml", "com1.jpg", "LPT²"]
        {
            assert!(!is_plain_name(name, true) && is_plain_name(name, false), "{name}");
        }
        for name in ["console.jpg", "com10.jpg", "Main Street.tif", "a..b"] {
            assert!(is_plain_name(name, true), "{name}");
        }
    }
}
