//! `oaigen import`, for a spreadsheet.

mod ask;
mod print;

use std::io::{self, IsTerminal};
use std::path::Path;

use crate::base::error::{Error, Result};
use crate::base::text::count;
use crate::cli::import::Common;
use crate::cli::scaffold;
use crate::exchange::merge::Destination;
use crate::exchange::sheet::{Sheet, SheetReport};
use crate::output::Lock;

pub fn run(path: &Path, common: &Common) -> Result<()> {
    let (root, dry_run) = (common.root(), common.dry_run);
    let import = || {
        let lock = root.exists().then(|| Lock::acquire(root)).transpose()?;
        let archive = Destination::open(root, &scaffold::settings_text(None, &[], None))?;
        let mut sheet = Sheet::read(path, &archive)?;
        decide(&mut sheet, common)?;
        let report = sheet.import(&archive, lock, dry_run);
        // The process ends soon, and freeing every cell would only take time.
        std::mem::forget((sheet, archive));
        report
    };
    let report = common.or_give_errors(import())?;
    common.give(|| &report)?;
    if !common.results.json {
        print::report(path, &report);
        common.warn_of_gone(&report.newly_gone, "gone from the sheet");
    }
    conclude(&report)
}

/// Settles what is undecided, by the flag or on a terminal. Answers are saved at once, so that an
/// error in a row does not have them asked again.
pub fn decide(sheet: &mut Sheet, common: &Common) -> Result<()> {
    if common.leave_out_unknown {
        sheet.leave_out_unknown()?;
    }
    let asks_nothing = common.dry_run || common.results.json;
    if asks_nothing || !io::stdin().is_terminal() || !io::stderr().is_terminal() {
        return Ok(());
    }
    let questions = sheet.questions();
    if questions.is_empty() {
        return Ok(());
    }
    let answers = ask::all(&questions, sheet.lacks_ids(), sheet.mapping_path());
    let answers = answers.map_err(|error| Error::Outside(format!("cannot ask: {error}")))?;
    sheet.answer(answers.into_iter())?;
    sheet.save_mapping()
}

/// While anything is undecided, writes only the mapping, says how to go on, and fails.
pub fn stop_if_undecided(sheet: &Sheet, archive: &Destination, common: &Common) -> Result<()> {
    if !sheet.questions().is_empty() && !common.dry_run {
        common.or_give_errors(sheet.save_mapping())?;
    }
    let report = SheetReport::of(sheet, archive, common.dry_run);
    if !report.questions.is_empty() {
        common.give(|| &report)?;
        print::questions(&report);
    }
    conclude(&report)
}

fn conclude(report: &SheetReport) -> Result<()> {
    let (undecided, errors) = (report.undecided.len(), report.errors.len());
    let tasks = [(undecided, "question", "answer"), (errors, "error", "fix")];
    let tasks = tasks.iter().filter(|(number, ..)| *number > 0);
    let tasks: Vec<_> =
        tasks.map(|(number, noun, verb)| format!("{} to {verb}", count(*number, noun))).collect();
    if tasks.is_empty() {
        return Ok(());
    }
    Err(Error::Failed(format!("{}; nothing was imported.", tasks.join(", and "))))
}
