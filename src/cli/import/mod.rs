//! `oaigen import`.

mod ask;
mod harvest;
mod print;
mod scans;
mod sheet;

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::json;

use super::diagnostics;
use super::results::Results;
use crate::base::diagnostic::{Diagnostic, Position, shown};
use crate::base::error::{Error, Result};
use crate::base::text::count;
use crate::exchange::scans::has_scans;
use crate::exchange::sheet::SheetReport;
use crate::model::settings;
use crate::starter::folders::is_archive;

const MOST_GONE_LISTED: usize = 100;

const EXAMPLES: &str = "\
Examples:
  oaigen import catalogue.xlsx --dry-run
  oaigen import catalogue.csv --into my-archive
  oaigen import https://repository.example.org/oai --files open --into my-archive
  oaigen import files/
  oaigen import responses/*.xml --into my-archive

oaigen asks you what each column of a spreadsheet is, and saves your answers as a mapping in the
archive's imports/ folder. To change them, use --ask-again, or edit the mapping and import again.";

/// Bring items in from a spreadsheet, a folder of scans or an OAI-PMH repository
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A CSV, TSV, xlsx, xls or ods file; a folder of scans; or a repository's base URL, or its saved .xml responses
    #[arg(value_name = "FILE|FOLDER|URL", required = true)]
    sources: Vec<String>,
    #[command(flatten)]
    common: Common,
    #[command(flatten)]
    sheet: sheet::Options,
    #[command(flatten)]
    harvest: harvest::Options,
}

/// The options of every import.
#[derive(clap::Args)]
struct Common {
    /// The archive's folder [default: this one]
    #[arg(long, value_name = "DIR")]
    into: Option<PathBuf>,
    /// Show what would happen, and write nothing
    #[arg(long)]
    dry_run: bool,
    /// Leave out unknown columns, except those that may decide what is published
    #[arg(long)]
    leave_out_unknown: bool,
    #[command(flatten)]
    results: Results,
}

pub fn run(Args { sources, common, sheet, harvest }: Args) -> Result<()> {
    common.write_if_failed(common.refuse_wrong_folder(&sources))?;
    let has_harvest_options = harvest != harvest::Options::default();
    let usage = |text: &str| common.write_if_failed(Err(Error::Usage(text.into())));
    let is_scans = |source: &String| Path::new(source).is_dir() && has_scans(source.as_ref());
    let is_sheet = |source: &String| !is_scans(source) && !harvest::is_repository(source);
    match &sources[..] {
        all if sheet != sheet::Options::default() && !all.iter().all(is_sheet) => {
            usage("--ask-again and --source are for spreadsheets only")
        }
        all if all.iter().any(is_scans) => match all {
            [folder] if !has_harvest_options => scans::run(folder.as_ref(), &common),
            _ => {
                usage("import one folder of scans at a time, without the options for a repository")
            }
        },
        all if all.iter().all(|source| harvest::is_repository(source)) => {
            harvest::run(all, &common, &harvest)
        }
        _ if has_harvest_options => {
            usage("the options for a repository cannot be used with a spreadsheet")
        }
        [path] => sheet::run(path.as_ref(), &common, sheet),
        _ => usage(
            "import one spreadsheet at a time; to name the archive's folder, write --into before it",
        ),
    }
}

impl Common {
    fn root(&self) -> &Path {
        self.into.as_deref().unwrap_or(Path::new("."))
    }

    /// An import starts a new archive if the folder has none. That is probably a mistake if there
    /// is an archive just below this folder, or around it or the source, so `--into` is then
    /// required.
    fn refuse_wrong_folder(&self, sources: &[String]) -> Result<()> {
        if self.into.is_some() || is_archive(self.root()) {
            return Ok(());
        }
        let places = ["."].into_iter().chain(sources.iter().map(String::as_str));
        let places: Vec<_> = places.filter_map(|it| std::path::absolute(it).ok()).collect();
        let below = fs::read_dir(".").into_iter().flatten().flatten().map(|entry| entry.path());
        let below: Vec<_> = below.collect();
        let above = places.iter().flat_map(|place| place.ancestors());
        match above.chain(below.iter().map(PathBuf::as_path)).find(|folder| is_archive(folder)) {
            Some(archive) => Err(Error::Usage(format!(
                "this folder has no {}, but {} has: run the import there, or name the archive's \
                 folder after --into",
                settings::FILE,
                shown(archive).display()
            ))),
            None => Ok(()),
        }
    }

    /// Writes the JSON report of an import that succeeded, and adds the fields that every report has.
    fn write_success(&self, report: impl FnOnce() -> serde_json::Value) -> Result<()> {
        if !self.results.are_for_a_program() {
            return Ok(());
        }
        let mut report = report();
        (report["imported"], report["dry_run"]) = (json!(!self.dry_run), json!(self.dry_run));
        (report["undecided"], report["errors"]) = (json!([]), json!([]));
        self.results.write(&report)
    }

    /// Returns the outcome unchanged. If it is an error, it is first written as a JSON report.
    fn write_if_failed<T>(&self, outcome: Result<T>) -> Result<T> {
        outcome.or_else(|error| {
            let errors = match &error {
                Error::Faults(errors) => errors.clone(),
                other => {
                    vec![Diagnostic::error(self.root(), Position::START, other.to_string(), "")]
                }
            };
            self.results.write(&SheetReport {
                dry_run: self.dry_run,
                errors,
                ..SheetReport::default()
            })?;
            Err(error)
        })
    }

    /// Warns of items that are still published although their source no longer has them. Someone
    /// who deletes a row may think that this takes the item down, so the warning is printed last,
    /// where it is seen.
    fn warn_of_gone(&self, items: &[String], why: &str) {
        let Some(first) = items.first() else { return };
        let cause = format!(
            "{} STILL PUBLISHED, though {why}",
            match items.len() {
                1 => "1 item is".to_owned(),
                many => format!("{} are", count(many, "item")),
            }
        );
        let most = if self.dry_run { usize::MAX } else { MOST_GONE_LISTED };
        let listed = print::listed(items.iter(), "  ", most);
        let remedy = format!(
            "to take one down, write `status: withdrawn` in its file:\n{}",
            listed.trim_end()
        );
        let path = self.root().join(first);
        diagnostics::print(&[Diagnostic::warning(&path, Position::START, cause, remedy)]);
    }
}
