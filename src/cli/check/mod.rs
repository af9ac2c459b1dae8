//! `oaigen check`.

mod fix;

use serde_json::ser::CompactFormatter;

use super::results::print_json;
use super::{Folder, diagnostics, names};
use crate::archive::Status;
use crate::base::diagnostic::{Diagnostic, render};
use crate::base::error::{Error, Result};
use crate::base::text::count;
use crate::build::Prepared;
use crate::checks::fix::{Fix, OPTIONAL_FIXES};
use crate::checks::{Findings, Level, json, names_of};
use crate::ledger::Clock;
use crate::media::Cache;
use crate::model::{Aggregator, Settings};
use crate::{build, say};

const EXAMPLES: &str = "\
Examples:
  oaigen check                          find errors, and check for the aggregators in oaigen.yaml
  oaigen check --for dpla,europeana     see whether these two would take the records
  oaigen check --fix --dry-run          see what would be corrected
  oaigen check --format json > findings.json

The exit status is 1 if the archive has an error or breaks a rule that an aggregator requires.
If there is only advice, it is 0.";

/// Find the archive's errors and what aggregators would refuse
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    folder: Folder,
    /// Check for this aggregator instead of those in oaigen.yaml
    #[arg(long = "for", value_name = "NAME", value_delimiter = ',', ignore_case = true, value_parser = names::parser::<Aggregator>())]
    aggregators: Vec<Aggregator>,
    /// How to show what is found
    #[arg(long, default_value = "human")]
    format: Output,
    /// Correct how values are written, wherever that cannot change what they mean
    #[arg(long)]
    fix: bool,
    /// Show what --fix would do, and change nothing
    #[arg(long, requires = "fix")]
    dry_run: bool,
    /// Let --fix also remove HTML, or split `a; b` subjects, without asking
    #[arg(long, value_name = "RULE", value_delimiter = ',', requires = "fix", value_parser = OPTIONAL_FIXES)]
    accept: Vec<String>,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Output {
    /// A paragraph for each broken rule
    Human,
    /// JSON for programs, with every place where a rule is broken
    Json,
    /// Annotations for a GitHub workflow
    Github,
}

pub fn run(args: Args) -> Result<()> {
    let mut fixed = args.fix.then(Vec::new);
    let (prepared, warnings) = match prepare(&args, fixed.as_mut()) {
        Err(Error::Faults(found)) if args.format != Output::Human => {
            show(args.format, &found, None, fixed.as_deref());
            let errors = found.iter().filter(|each| each.is_error()).count();
            return Err(Error::Failed(format!("{} to fix", count(errors, "error"))));
        }
        prepared => prepared?,
    };
    // A dry run has listed the fixes, and the findings would only repeat them.
    if args.dry_run && args.format == Output::Human {
        diagnostics::print(&warnings);
        return Ok(());
    }
    let collection = &prepared.publication.collection;
    let mut aggregators = args.aggregators_in(&collection.settings);
    let findings = Findings::for_aggregators(collection, &aggregators);
    let findings = if args.aggregators.is_empty() { findings.with_refusals() } else { findings };
    show(args.format, &warnings, Some(&findings), fixed.as_deref());

    let broken = findings.count(Level::Required);
    if broken > 0 {
        aggregators.retain(|aggregator| findings.is_refused_by(*aggregator));
        let rules = count(broken, "required rule");
        return Err(Error::Failed(format!("{rules} to meet for {}", names_of(&aggregators))));
    }
    if args.format != Output::Json {
        say!("No errors in {}.", count(collection.items.len(), "item"));
        let held = prepared.withheld.items.iter().filter(|item| item.status != Status::Withdrawn);
        match (names_of(&aggregators), held.count()) {
            _ if aggregators.is_empty() => {}
            (names, _) if collection.items.is_empty() => {
                say!("No item is published yet, so none was checked for {names}.");
            }
            (names, 0) => say!("The required rules are met for {names}."),
            (names, held) => say!(
                "The required rules are met for {names}.\nNot checked: {} held back by a draft status or an embargo.",
                count(held, "item")
            ),
        }
    }
    Ok(())
}

impl Args {
    fn aggregators_in(&self, settings: &Settings) -> Vec<Aggregator> {
        let named =
            if self.aggregators.is_empty() { &settings.aggregators } else { &self.aggregators };
        let mut aggregators = named.clone();
        aggregators.sort();
        aggregators.dedup();
        aggregators
    }
}

/// The archive and all its warnings, after any fixes, which are added to `fixed`.
fn prepare(args: &Args, fixed: Option<&mut Vec<Fix>>) -> Result<(Prepared, Vec<Diagnostic>)> {
    let root = &args.folder.root;
    let load = |cache| build::prepare(root, Clock::new(None), None, cache);
    let (prepared, of_fixes) = match fixed {
        Some(fixed) => {
            let (is_dry_run, is_quiet) = (args.dry_run, args.format == Output::Json);
            let request = fix::Request { root, is_dry_run, is_quiet, accepted: &args.accept };
            request.run(load, |settings| args.aggregators_in(settings), fixed)?
        }
        None => (load(Cache::ReadOnly)?, Vec::new()),
    };
    let of_build = build::rehearse(&prepared.publication)?;
    let warnings = [prepared.warnings_and_hazards(), of_build, of_fixes].concat();
    Ok((prepared, warnings))
}

fn show(output: Output, faults: &[Diagnostic], findings: Option<&Findings>, fixed: Option<&[Fix]>) {
    let mut lines = Vec::new();
    match output {
        Output::Json => {
            return print_json(&json::document(faults, findings, fixed), CompactFormatter);
        }
        Output::Github => lines.extend(faults.iter().map(render::annotation)),
        Output::Human => {
            diagnostics::print(faults);
            lines.extend(findings.map(Findings::paragraphs));
        }
    }
    if output == Output::Github || std::env::var_os("GITHUB_ACTIONS").is_some() {
        lines.extend(findings.map(Findings::annotations));
    }
    for text in lines.iter().filter(|text| !text.is_empty()) {
        say!("{}", text.strip_suffix('\n').unwrap_or(text));
    }
}
