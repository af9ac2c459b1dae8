//! `oaigen check --fix`.

use std::collections::HashSet;
use std::path::Path;

use crate::archive::edit;
use crate::base::diagnostic::Diagnostic;
use crate::base::error::Result;
use crate::base::lock::Lock;
use crate::base::text::{count, quote};
use crate::build::Prepared;
use crate::checks::Findings;
use crate::checks::fix::{Fix, OPTIONAL_FIXES, Plan, aggregators_or_all, distinct};
use crate::cli::is_on_terminal;
use crate::exchange::merge;
use crate::media::Cache;
use crate::model::{Aggregator, Settings};
use crate::say;

/// One fix may make another possible: `<b>a; b</b>` first loses its tags, and is then split. No
/// such chain is longer than this.
const MOST_ROUNDS: usize = 5;
const MOST_CHANGES_SHOWN: usize = 10;

pub struct Request<'a> {
    pub root: &'a Path,
    pub is_dry_run: bool,
    /// Whether a program reads the output.
    pub is_quiet: bool,
    /// The rules among [`OPTIONAL_FIXES`] that were named with `--accept`.
    pub accepted: &'a [String],
}

impl Request<'_> {
    /// Returns the archive as it is afterwards, and why some suggestions were not applied.
    pub fn run(
        &self,
        load: impl Fn(Cache) -> Result<Prepared>,
        aggregators_in: impl Fn(&Settings) -> Vec<Aggregator>,
        fixed: &mut Vec<Fix>,
    ) -> Result<(Prepared, Vec<Diagnostic>)> {
        let _lock = (!self.is_dry_run).then(|| Lock::acquire(self.root)).transpose()?;
        let cache = if self.is_dry_run { Cache::ReadOnly } else { Cache::Update };
        let (mut accepted, mut warnings) = (None, Vec::new());
        let mut prepared = load(cache)?;
        for _ in 0..MOST_ROUNDS {
            let collection = &prepared.publication.collection;
            let aggregators = aggregators_or_all(aggregators_in(&collection.settings));
            let findings = Findings::for_aggregators(collection, &aggregators);
            let accepted: &Vec<&str> = match &mut accepted {
                Some(accepted) => accepted,
                none => none.insert(self.accepted_offers(&findings)?),
            };
            let plan = Plan::with_accepted(&findings, accepted)?;
            warnings = plan.warnings;
            fixed.extend(plan.fixes);
            if plan.files.is_empty() || self.is_dry_run {
                break;
            }
            merge::note_fixes(self.root, &plan.files)?;
            edit::files::write_all(self.root, &plan.files)?;
            prepared = load(cache)?;
        }
        if !self.is_quiet {
            self.print_outcome(fixed);
        }
        Ok((prepared, warnings))
    }

    fn accepted_offers(&self, findings: &Findings) -> Result<Vec<&'static str>> {
        let mut accepted = Vec::new();
        for offer in OPTIONAL_FIXES {
            if self.accepted.iter().any(|name| name == offer)
                || self.is_accepted_when_asked(offer, findings)?
            {
                accepted.push(offer);
            }
        }
        Ok(accepted)
    }

    fn is_accepted_when_asked(&self, offer: &str, findings: &Findings) -> Result<bool> {
        let can_ask = !self.is_dry_run && is_on_terminal();
        // If nobody can be asked, the fixes are not listed here, because the findings that follow
        // mention `--accept`. A dry run prints no findings, so it does list them.
        if self.is_quiet || !can_ask && !self.is_dry_run {
            return Ok(false);
        }
        let fixes = Plan::of(findings, |rule| rule == offer)?.fixes;
        if fixes.is_empty() {
            return Ok(false);
        }
        say!("{}", changes(&format!("With --accept {offer}, would also fix"), &fixes).trim_end());
        let question = dialoguer::Confirm::new().with_prompt("Fix these too?").default(false);
        Ok(can_ask && question.interact().unwrap_or(false))
    }

    fn print_outcome(&self, fixed: &[Fix]) {
        match (fixed, self.is_dry_run) {
            ([], _) => say!("Nothing to fix.\n"),
            (_, true) => say!("{}Nothing was changed.", changes("Would fix", fixed)),
            (_, false) => say!("{}", changes("Fixed", fixed)),
        }
    }
}

/// A heading, and for each rule a line for each distinct change, the most common first.
fn changes(verb: &str, fixes: &[Fix]) -> String {
    let alike = distinct(fixes);
    let files: HashSet<_> = fixes.iter().map(|fix| &fix.path).collect();
    let mut out =
        format!("{verb} {} in {}:\n", count(fixes.len(), "value"), count(files.len(), "file"));
    for of_rule in alike.chunk_by(|a, b| a.1.rule == b.1.rule) {
        for (times, Fix { rule, path, at, old, new }) in of_rule.iter().take(MOST_CHANGES_SHOWN) {
            let new: Vec<_> = new.iter().map(|text| format!("`{}`", quote(text))).collect();
            out +=
                &format!("  [{rule}] `{}` -> {}  {path}:{}", quote(old), new.join(", "), at.line);
            if *times > 1 {
                out += &format!(" and {}", count(times - 1, "more place"));
            }
            out.push('\n');
        }
        if let Some(more @ 1..) = of_rule.len().checked_sub(MOST_CHANGES_SHOWN) {
            let more = count(more, "other change");
            out += &format!("  [{}] and {more}, which `--format json` lists\n", of_rule[0].1.rule);
        }
    }
    out
}
