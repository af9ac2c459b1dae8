//! Makes an operation that writes files by itself, such as an import, undoable. The files are read
//! before and after it, and the differences are entered in the journal as one change.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::journal::{self, Step};
use super::{Version, hidden_folder, is_text, lock_soon};
use crate::base::error::{IoContext, Result};
use crate::base::folder;
use crate::model::layout::{FILES, IMPORTS, ITEMS};
use crate::model::settings;

/// Each file by its path, with its bytes if it is a text.
type Contents = BTreeMap<String, Option<Vec<u8>>>;

/// Runs the operation, and enters what it did in the history, even if it then failed.
///
/// The operation takes the archive's lock itself, and commits no [`super::Change`]. It may add
/// scans, but must not replace or remove one.
pub fn record<T>(
    root: &Path,
    description: &str,
    operation: impl FnOnce() -> Result<T>,
) -> Result<T> {
    let _recording = lock_soon(&hidden_folder(root)?)?;
    let before = lock_soon(root).and_then(|_lock| contents(root))?;
    let result = operation();
    let steps = differences(root, before, contents(root)?)?;
    if !steps.is_empty() {
        let number = journal::begin(root, description, None, &steps)?;
        if result.is_ok() {
            journal::finish(root, number)?;
        }
    }
    result
}

fn contents(root: &Path) -> Result<Contents> {
    // The operation reports any file that is out of place.
    let faults = &mut Vec::new();
    let mut files = folder::list_anywhere(root, FILES, faults)?.files;
    files.extend(folder::list(root, ITEMS, &[], faults)?.files);
    files.extend(folder::list(root, IMPORTS, &[], faults)?.files);
    files.extend(Some(root.join(settings::FILE)).filter(|file| file.is_file()));
    let read = |file: PathBuf| {
        let path = folder::relative(root, &file);
        let text = is_text(&path).then(|| fs::read(&file).when("read", &file)).transpose()?;
        Ok((path, text))
    };
    files.into_par_iter().map(read).collect()
}

fn differences(root: &Path, mut before: Contents, after: Contents) -> Result<Vec<Step>> {
    let version = |text: &Option<Vec<u8>>| text.as_deref().map_or(Version::absent(), Version::of);
    let mut steps = Vec::new();
    for (path, text) in after {
        let old_text = match before.remove(&path) {
            Some(old_text) if old_text == text => continue,
            old_text => old_text.flatten(),
        };
        let now =
            if text.is_some() { version(&text) } else { Version::of_file(&root.join(&path))? };
        steps.push(Step::new(path, version(&old_text), now, old_text));
    }
    for (path, old_text) in before.into_iter().filter(|(_, text)| text.is_some()) {
        steps.push(Step::new(path, version(&old_text), Version::absent(), old_text));
    }
    Ok(steps)
}
