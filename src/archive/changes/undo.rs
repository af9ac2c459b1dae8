//! Puts back what a change replaced. That is itself a change, so it loses nothing either.
//!
//! The ledger is never put back. So what a build has seen closed stays closed after an undo, until
//! the keeper reopens it.

use std::path::Path;

use super::change::Content;
use super::journal::{self, Step};
use super::{Change, Outcome, Version, inside, kept};
use crate::base::error::{Error, Result};

/// Undoes the change with this number, unless one of its files has changed again since.
pub fn undo(root: &Path, number: u64) -> Result<Outcome> {
    let entry = journal::history(root).into_iter().find(|entry| entry.number == number);
    let entry = entry.ok_or_else(|| Error::Failed("This change is too old to undo.".into()))?;
    let mut change = Change::new(root, &entry.description);
    change.undoes = Some(entry);
    for mut step in journal::steps(root, number)? {
        let content = old_content(root, &mut step)?;
        change.put(&step.path, step.after, content);
    }
    change.commit()
}

fn old_content(root: &Path, step: &mut Step) -> Result<Content> {
    inside(root, &step.path)?;
    let (version, content) = match step.old_text.take() {
        _ if step.before.is_absent() => return Ok(Content::Nothing),
        Some(text) => (Version::of(&text), Content::Bytes(text)),
        None => {
            let scan = kept::place(root, &step.path, &step.before);
            (Version::of_file(&scan)?, Content::Kept(scan))
        }
    };
    if version != step.before {
        return Err(Error::Failed(format!(
            "This change cannot be undone, because the earlier copy of {} is missing or damaged.",
            step.path
        )));
    }
    Ok(content)
}
