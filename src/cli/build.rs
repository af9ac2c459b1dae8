//! `oaigen build`.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use serde::Serialize;

use super::confirm::{self, Confirmed};
use super::results::Results;
use super::{Folder, diagnostics};
use crate::base::diagnostic::shown;
use crate::base::error::Result;
use crate::base::text::count;
use crate::build::{self, Built, Options};
use crate::ledger::ChangeKind;
use crate::model::layout::{HOSTING, PUBLIC};
use crate::model::oai::Datestamp;
use crate::remote::Asking;
use crate::{hosts, say};

const EXAMPLES: &str = "\
Examples:
  oaigen build
  oaigen build my-archive --offline
  oaigen build --confirm deletions
  oaigen build --confirm reopen=17";

/// Make the site's files in public/, without uploading them
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    folder: Folder,
    /// For tests: give changes exactly this datestamp, such as 2024-05-31T14:00:00Z, and work offline
    #[arg(long, value_name = "TIME")]
    at: Option<Datestamp>,
    /// Do not contact the live site to compare it with this archive
    #[arg(long, conflicts_with = "check_live")]
    offline: bool,
    /// Stop unless the live site can be compared with this archive
    #[arg(long)]
    check_live: bool,
    #[command(flatten)]
    confirmed: Confirmed,
    #[command(flatten)]
    results: Results,
}

pub fn run(args: Args) -> Result<()> {
    let root = &args.folder.root;
    let asking = if args.check_live {
        Some(Asking::Insistently)
    } else {
        (!args.offline && args.at.is_none()).then_some(Asking::Briefly)
    };
    let built = confirm::run_with_questions(
        &args.confirmed.answers,
        &args.results,
        |answers, is_wanted| {
            let options = Options { at: args.at, answers, asking, ..Options::default() };
            build::run_unless(root, options, is_wanted)
        },
    )?;
    args.results.write(&print_summary(&built, &args.results))?;
    if !args.results.are_for_a_program() {
        print_next_steps(&built, root);
    }
    // The process ends here, and freeing every item would take a tenth of the build's time.
    std::mem::forget(built);
    Ok(())
}

#[derive(Serialize)]
pub struct BuildSummary {
    items: usize,
    added: usize,
    changed: usize,
    deleted: usize,
    restamped: usize,
    new_items: usize,
    new_files: usize,
    items_held_back: usize,
    files_held_back: usize,
    files_written: usize,
    files_removed: usize,
    hosting_changed: bool,
    warnings: usize,
}

/// Prints the warnings, and what was added, changed and deleted.
pub fn print_summary(built: &Built, results: &Results) -> BuildSummary {
    let Built { publication, withheld, first_time, warnings, written } = built;
    diagnostics::print(warnings);
    let number = |kind| publication.changes_of(kind).count();
    let summary = BuildSummary {
        items: publication.collection.items.len(),
        added: number(ChangeKind::Added),
        changed: number(ChangeKind::Changed),
        deleted: number(ChangeKind::Deleted),
        restamped: number(ChangeKind::Restamped),
        new_items: first_time.0,
        new_files: first_time.1,
        items_held_back: withheld.items.len(),
        files_held_back: withheld.files.len(),
        files_written: written.written,
        files_removed: written.removed.len(),
        hosting_changed: written.hosting_changed,
        warnings: warnings.len(),
    };
    let BuildSummary { added, changed, deleted, files_written, files_removed, .. } = summary;
    let (items, files) = (count(summary.items, "item"), count(written.files, "file"));
    results.say(&format!("Built {items}: {added} added, {changed} changed, {deleted} deleted."));
    for (what, items, files) in [
        ("Public for the first time", summary.new_items, summary.new_files),
        ("Held back", summary.items_held_back, summary.files_held_back),
    ] {
        if items + files > 0 {
            results.say(&format!("{what}: {} and {}.", count(items, "item"), count(files, "file")));
        }
    }
    if summary.restamped > 0 {
        let records = count(summary.restamped, "record");
        results.say(&format!("Gave a new datestamp to {records} that harvesters may have missed."));
    }
    results.say(&format!("Wrote {files_written} of {files}, and removed {files_removed}."));
    if written.hosting_changed {
        for path in backups_in(&publication.collection.root.join(HOSTING)) {
            let path = shown(&path).display();
            results.say(&format!(
                "Kept your earlier file as {path}. If you had edited it, edit the new one too."
            ));
        }
    }
    summary
}

/// The `.old` files in `hosting/`. The first build after an upgrade from 0.1 keeps the user's files
/// under such names.
fn backups_in(folder: &Path) -> BTreeSet<PathBuf> {
    let paths = folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
    paths.filter(|path| path.extension().is_some_and(|extension| extension == "old")).collect()
}

fn print_next_steps(Built { publication, written, .. }: &Built, root: &Path) {
    let settings = publication.settings();
    let public = root.join(PUBLIC);
    let public = shown(&public).display();
    let pending = publication.ledger.entries.iter().filter(|entry| entry.pending);
    // The upload must finish before the earliest pending datestamp. Those in the past set no
    // deadline.
    let now = Datestamp::now();
    let deadline = pending.map(|entry| entry.stamp).filter(|stamp| *stamp >= now).min();
    say!("\nNext:");
    if let Some(step) = hosts::advice(settings.host).after_build.filter(|_| written.hosting_changed)
    {
        say!("  {step}");
    }
    let before = deadline.map(|deadline| format!(" before {deadline}")).unwrap_or_default();
    if settings.upload.is_some() {
        say!("  Run `oaigen publish`{before}. It uploads the site to {}.", settings.site);
        say!("  Then back up this folder, with its oaigen.lock. If you use git, commit that file.");
    } else {
        say!("  Upload what is in {public}/ to {}{before}.", settings.site);
        if let scans @ [first, ..] = &written.removed_scans()[..] {
            say!(
                "  Make sure that the upload deletes {} from the server, such as {first}.",
                count(scans.len(), "scan")
            );
        }
        say!("  Run `oaigen verify` to test the live site.");
        say!("  Back up this folder, with its oaigen.lock. If you use git, commit that file.");
    }
    if settings.has_endpoint() {
        say!("  Harvesters use {}", settings.base_url);
    }
}
