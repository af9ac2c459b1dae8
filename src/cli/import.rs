//! `oaigen import`.

use std::fs;
use std::path::{Path, PathBuf};

use serde::Serialize;
use serde_json::json;

use super::results::Results;
use super::{import_harvest, import_scans, import_sheet, report};
use crate::base::diagnostic::{Diagnostic, Position, shown};
use crate::base::error::{Error, Result};
use crate::base::text::count;
use crate::exchange::scans;
use crate::exchange::sheet::SheetReport;
use crate::model::settings;

const MOST_GONE_LISTED: usize = 100;

const EXAMPLES: &str = "\
Examples:
  oaigen import catalogue.xlsx --dry-run
  oaigen import catalogue.csv --into my-archive
  oaigen import https://repository.example.org/oai --files open --into my-archive
  oaigen import files/
  oaigen import responses/*.xml --into my-archive

On a terminal you are asked what a spreadsheet's columns are. The answers are kept in the archive's
imports/ folder: to change them, use --ask-again, or edit the mapping there and import again.";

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
    sheet: import_sheet::Options,
    #[command(flatten)]
    harvest: import_harvest::Options,
}

/// The options of every import.
#[derive(clap::Args)]
pub struct Common {
    /// The archive's folder [default: this one]
    #[arg(long, value_name = "DIR")]
    into: Option<PathBuf>,
    /// Show what would happen, and write nothing
    #[arg(long)]
    pub dry_run: bool,
    /// Leave out the columns that are not known, but for those that may hold rows back
    #[arg(long)]
    pub leave_out_unknown: bool,
    #[command(flatten)]
    pub results: Results,
}

pub fn run(Args { sources, common, sheet, harvest }: Args) -> Result<()> {
    common.or_give_errors(common.refuse_wrong_folder(&sources))?;
    let has_harvest_options = harvest != import_harvest::Options::default();
    let usage = |text: &str| common.or_give_errors(Err(Error::Usage(text.into())));
    let is_scans =
        |source: &String| Path::new(source).is_dir() && scans::has_scans(source.as_ref());
    let is_sheet = |source: &String| !is_scans(source) && !import_harvest::takes(source);
    match &sources[..] {
        all if sheet != import_sheet::Options::default() && !all.iter().all(is_sheet) => {
            usage("--ask-again and --source are for spreadsheets only")
        }
        all if all.iter().any(is_scans) => match all {
            [folder] if !has_harvest_options => import_scans::run(folder.as_ref(), &common),
            _ => usage("import one folder of scans at a time, with no option for a repository"),
        },
        all if all.iter().all(|source| import_harvest::takes(source)) => {
            import_harvest::run(all, &common, &harvest)
        }
        _ if has_harvest_options => {
            usage("an option for a repository was given with a spreadsheet")
        }
        [path] => import_sheet::run(path.as_ref(), &common, sheet),
        _ => usage(
            "import one spreadsheet at a time; to name the archive's folder, write --into before it",
        ),
    }
}

impl Common {
    pub fn root(&self) -> &Path {
        self.into.as_deref().unwrap_or(Path::new("."))
    }

    /// An import starts a new archive in a folder that has none, but not by default where this
    /// folder or the source is inside one, or this folder has one in it.
    fn refuse_wrong_folder(&self, sources: &[String]) -> Result<()> {
        let is_archive = |folder: &&Path| folder.join(settings::FILE).is_file();
        if self.into.is_some() || is_archive(&self.root()) {
            return Ok(());
        }
        let places = ["."].into_iter().chain(sources.iter().map(String::as_str));
        let places: Vec<_> = places.filter_map(|it| std::path::absolute(it).ok()).collect();
        let below = fs::read_dir(".").into_iter().flatten().flatten().map(|entry| entry.path());
        let below: Vec<_> = below.collect();
        let above = places.iter().flat_map(|place| place.ancestors());
        match above.chain(below.iter().map(PathBuf::as_path)).find(is_archive) {
            Some(archive) => Err(Error::Usage(format!(
                "this folder has no {}, but {} has: run the import there, or name the archive's \
                 folder after --into",
                settings::FILE,
                shown(archive).display()
            ))),
            None => Ok(()),
        }
    }

    /// Gives the report as JSON, if that was asked for.
    pub fn give<T: Serialize>(&self, report: impl FnOnce() -> T) -> Result<()> {
        if self.results.are_for_a_program() { self.results.write(&report()) } else { Ok(()) }
    }

    /// The same for an import that went through, with the fields that every report has.
    pub fn give_done(&self, report: impl FnOnce() -> serde_json::Value) -> Result<()> {
        self.give(|| {
            let mut report = report();
            (report["imported"], report["dry_run"]) = (json!(!self.dry_run), json!(self.dry_run));
            for empty in ["undecided", "errors"] {
                report[empty] = json!([]);
            }
            report
        })
    }

    /// Passes the outcome on, and gives a failure as JSON first.
    pub fn or_give_errors<T>(&self, outcome: Result<T>) -> Result<T> {
        outcome.or_else(|error| {
            let errors = match &error {
                Error::Faults(errors) => errors.clone(),
                other => {
                    vec![Diagnostic::error(self.root(), Position::START, other.to_string(), "")]
                }
            };
            self.give(|| SheetReport { dry_run: self.dry_run, errors, ..SheetReport::default() })?;
            Err(error)
        })
    }

    /// The last thing that an import prints, as whoever deleted a row may think its item is down.
    pub fn warn_of_gone(&self, items: &[String], why: &str) {
        let Some(first) = items.first() else { return };
        let cause = format!(
            "{} STILL PUBLISHED, though {why}",
            match items.len() {
                1 => "1 item is".to_owned(),
                many => format!("{} are", count(many, "item")),
            }
        );
        let most = if self.dry_run { usize::MAX } else { MOST_GONE_LISTED };
        let mut remedy = "to take one down, write `status: withdrawn` in its file:".to_owned();
        remedy.extend(items.iter().take(most).flat_map(|item| ["\n  ", item]));
        if items.len() > most {
            remedy += &format!("\n  and {} more", items.len() - most);
        }
        let path = self.root().join(first);
        report::print(&[Diagnostic::warning(&path, Position::START, cause, remedy)]);
    }
}
