//! Makes the steps of a change that has been checked.

use std::fs::{self, File};
use std::io::Write;
use std::path::Path;

use rayon::prelude::*;

use super::change::Content;
use super::journal::Step;
use super::{hidden_folder, is_text, kept};
use crate::base::error::{IoContext, Result};
use crate::base::write;

/// Waiting for the disk after each file would make a larger change take minutes. The texts that
/// it replaces are on disk in any case.
const MOST_FILES_TO_WAIT_FOR: usize = 20;

/// Keeps the scans that are about to go, and those that are to be copied to a new name.
pub fn keep_scans(root: &Path, steps: &[Step], contents: &[Content]) -> Result<()> {
    hidden_folder(root)?;
    for (step, content) in steps.iter().zip(contents) {
        if !step.before.is_absent() && step.old_text.is_none() {
            kept::keep(root, &step.path, &step.before)?;
        }
        if let Content::Renamed(from) = content {
            kept::keep(root, from, &step.after)?;
        }
    }
    Ok(())
}

/// Scans come first and removals last, so that a kill leaves no item that names a missing scan.
pub fn in_order(root: &Path, steps: &[Step], contents: &[Content]) -> Result<()> {
    let waits_for_disk = steps.len() <= MOST_FILES_TO_WAIT_FOR;
    let turn_of = |step: &Step| match (step.after.is_absent(), is_text(&step.path)) {
        (false, false) => 0,
        (_, true) => 1,
        (true, false) => 2,
    };
    (0..=2).try_for_each(|turn| {
        let due = steps.par_iter().zip(contents).filter(|(step, _)| turn_of(step) == turn);
        due.try_for_each(|(step, content)| apply(root, step, content, waits_for_disk))
    })
}

fn apply(root: &Path, step: &Step, content: &Content, waits_for_disk: bool) -> Result<()> {
    let file = root.join(&step.path);
    if step.before.is_absent() {
        kept::make_folder_of(&file)?;
    }
    let copy = |from: &Path| write::in_one_step(&file, |draft| kept::copy(from, draft));
    match content {
        Content::Nothing => fs::remove_file(&file).when("remove", &file),
        Content::Bytes(bytes) if waits_for_disk => write::replace(&file, bytes),
        Content::Bytes(bytes) => {
            write::in_one_step(&file, |draft| File::create_new(draft)?.write_all(bytes))
        }
        // The scans may be on another disk, and no file can be renamed to there.
        Content::Moved(from) => write::rename(from, &file).or_else(|_| copy(from)),
        Content::Kept(from) => copy(from),
        Content::Renamed(from) => copy(&kept::place(root, from, &step.after)),
    }
}
