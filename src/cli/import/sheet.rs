//! `oaigen import`, for a spreadsheet.

use std::path::Path;

use super::{Common, ask, print};
use crate::base::error::{Error, Result};
use crate::base::text::count;
use crate::exchange::merge::Destination;
use crate::exchange::question::Answers;
use crate::exchange::sheet::{self, ImportOptions, Sheet, SheetReport};
use crate::starter;

/// The options that only the import of a spreadsheet has.
#[derive(clap::Args, Default, PartialEq)]
#[group(id = "sheet")]
pub struct Options {
    /// Ask about every column of the spreadsheet once more
    #[arg(long)]
    ask_again: bool,
    /// The name of the earlier spreadsheet that this one updates, or a new name if it updates none
    #[arg(long, value_name = "NAME")]
    source: Option<String>,
}

pub fn run(path: &Path, common: &Common, Options { ask_again, source }: Options) -> Result<()> {
    let mut options = ImportOptions { ask_again, source, ..import_options(common) };
    options.can_ask |= ask_again && common.results.may_ask();
    let import = || {
        let mut answers = Answers::default();
        loop {
            let report = sheet::import(common.root(), path, &options, &answers)?;
            if !options.can_ask || !ask::next(&report.questions, &mut answers)? {
                return Ok(report);
            }
        }
    };
    let report = common.write_if_failed(import())?;
    common.results.write(&report)?;
    if !common.results.json {
        print::report(path, &report);
        common.warn_of_gone(&report.newly_gone, "gone from the spreadsheet");
    }
    fail_if_unfinished(&report)
}

/// A dry run asks nothing unless it is told to, as its answers would not be kept.
fn import_options(common: &Common) -> ImportOptions {
    ImportOptions {
        dry_run: common.dry_run,
        can_ask: !common.dry_run && common.results.may_ask(),
        leave_out_unknown: common.leave_out_unknown,
        first_settings: starter::settings_with_placeholders(),
        ..ImportOptions::default()
    }
}

/// Decides what the repository's local fields become, by `--leave-out-unknown` or by asking. Each
/// answer is saved at once, so that it is not asked again if a record then has an error.
pub fn map_local_fields(sheet: &mut Sheet, archive: &Destination, common: &Common) -> Result<()> {
    let (options, mut answers) = (import_options(common), Answers::default());
    sheet.decide_fields(archive, &options, &answers)?;
    while options.can_ask && ask::next(&sheet.questions(), &mut answers)? {
        sheet.decide_fields(archive, &options, &answers)?;
        sheet.save_mapping()?;
    }
    Ok(())
}

/// If a question is still open, this saves only the mapping, says how to go on, and fails.
pub fn stop_if_undecided(sheet: &Sheet, archive: &Destination, common: &Common) -> Result<()> {
    if !sheet.questions().is_empty() && !common.dry_run {
        common.write_if_failed(sheet.save_mapping())?;
    }
    let report = SheetReport::of(sheet, archive, common.dry_run);
    if !report.questions.is_empty() {
        common.results.write(&report)?;
        print::questions(&report);
    }
    fail_if_unfinished(&report)
}

fn fail_if_unfinished(report: &SheetReport) -> Result<()> {
    let (undecided, errors) = (report.questions.len(), report.errors.len());
    let tasks = [(undecided, "question", "answer"), (errors, "error", "fix")];
    let tasks = tasks.iter().filter(|(number, ..)| *number > 0);
    let tasks: Vec<_> =
        tasks.map(|(number, noun, verb)| format!("{} to {verb}", count(*number, noun))).collect();
    if tasks.is_empty() {
        return Ok(());
    }
    Err(Error::Failed(format!("{}; nothing was imported.", tasks.join(", and "))))
}
