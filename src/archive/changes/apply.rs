//! Carries out the steps of a change that has been checked.

use std::fs::{self, File};
use std::io::Write;
use std::path::Path;

use rayon::prelude::*;

use super::change::Content;
use super::journal::Step;
use super::{hidden_folder, is_text, kept};
use crate::base::error::{IoContext, Result};
use crate::base::write;

/// A change to more files than this does not wait for each to reach the disk, which would take
/// minutes. The old texts are safely in the journal in any case.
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

/// New scans are added first and old ones removed last. So if the process is killed on the way, no
/// item names a scan that is missing.
pub fn in_order(root: &Path, steps: &[Step], contents: &[Content]) -> Result<()> {
    let waits_for_disk = steps.len() <= MOST_FILES_TO_WAIT_FOR;
    let phase_of = |step: &Step| match (is_text(&step.path), step.after.is_absent()) {
        (false, false) => Phase::AddScans,
        (true, _) => Phase::ChangeTexts,
        (false, true) => Phase::RemoveScans,
    };
    for phase in [Phase::AddScans, Phase::ChangeTexts, Phase::RemoveScans] {
        let due = steps.par_iter().zip(contents).filter(|(step, _)| phase_of(step) == phase);
        due.try_for_each(|(step, content)| apply(root, step, content, waits_for_disk))?;
    }
    Ok(())
}

#[derive(PartialEq)]
enum Phase {
    AddScans,
    ChangeTexts,
    RemoveScans,
}

fn apply(root: &Path, step: &Step, content: &Content, waits_for_disk: bool) -> Result<()> {
    let file = root.join(&step.path);
    if step.before.is_absent() {
        kept::make_folder_of(&file)?;
    }
    let copy = |from: &Path| write::in_one_step(&file, |temporary| kept::copy(from, temporary));
    match content {
        Content::Nothing => fs::remove_file(&file).when("remove", &file),
        Content::Bytes(bytes) if waits_for_disk => write::replace(&file, bytes),
        Content::Bytes(bytes) => {
            write::in_one_step(&file, |temporary| File::create_new(temporary)?.write_all(bytes))
        }
        // The scans may be on another disk, and no file can be renamed to there.
        Content::Moved(from) => write::rename(from, &file).or_else(|_| copy(from)),
        Content::Kept(from) => copy(from),
        Content::Renamed(from) => copy(&kept::place(root, from, &step.after)),
    }
}
