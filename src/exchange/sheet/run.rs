//! The import of a spreadsheet as one operation, which every front calls.

use std::path::Path;

use super::{Sheet, SheetReport};
use crate::base::error::{Error, Result};
use crate::base::lock::Lock;
use crate::exchange::merge::Destination;
use crate::exchange::question::Answers;

#[derive(Clone, Debug, Default)]
pub struct ImportOptions {
    /// Nothing at all is written, whatever the answers are.
    pub dry_run: bool,
    /// Someone is there to answer. If not, the report has only the questions that must be answered
    /// before any import.
    pub can_ask: bool,
    /// Every column is asked about, with its present rule proposed.
    pub ask_again: bool,
    pub leave_out_unknown: bool,
    /// The name of the source that the file is.
    pub source: Option<String>,
    /// The text of the settings for a folder that has none.
    pub first_settings: String,
    /// The report is to have an [`Outcome`](super::Outcome), which takes a while for many rows.
    pub with_outcome: bool,
    /// The fingerprint of the outcome that the keeper has seen. If the outcome is now different,
    /// nothing is written.
    pub expected_outcome: Option<String>,
}

/// Imports the spreadsheet at `path` into the archive at `root`. While the report has questions,
/// only the mapping is written: call again with their answers added to `answers`.
pub fn import(
    root: &Path,
    path: &Path,
    options: &ImportOptions,
    answers: &Answers,
) -> Result<SheetReport> {
    if options.ask_again && !options.can_ask {
        let text = "--ask-again needs a terminal to ask on; without one, edit the spreadsheet's mapping in imports/";
        return Err(Error::Usage(text.into()));
    }
    let lock = (root.exists() && !options.dry_run).then(|| Lock::acquire(root)).transpose()?;
    let mut archive = Destination::open(root, &options.first_settings)?;
    let mut sheet = Sheet::read(path, &archive, options.source.as_deref(), answers)?;
    sheet.decide(&mut archive, options, answers)?;
    let report = sheet.import(&archive, lock, options, answers);
    // Freeing every cell takes a while, and the caller need not wait for it.
    std::thread::spawn(move || drop((sheet, archive)));
    report
}
