//! `oaigen status`.

use serde_json::ser::PrettyFormatter;

use super::results::print_json;
use super::{Folder, diagnostics};
use crate::base::error::Result;
use crate::base::text::count;
use crate::build::status::{ChangedItem, Listed, Overview};
use crate::ledger::Clock;
use crate::media::Cache;
use crate::remote::Asking;
use crate::{build, say};

const EXAMPLES: &str = "\
Examples:
  oaigen status
  oaigen status my-archive --json";

/// Show what the next build would publish, change, delete and hold back
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    folder: Folder,
    /// Print the result as JSON, for programs
    #[arg(long)]
    json: bool,
    /// Do not contact the live site to compare it with this archive
    #[arg(long)]
    offline: bool,
}

pub fn run(args: Args) -> Result<()> {
    let asking = (!args.offline).then_some(Asking::Briefly);
    let prepared = build::prepare(&args.folder.root, Clock::new(None), asking, Cache::ReadOnly)?;
    diagnostics::print(&prepared.warnings_and_hazards());
    let published = prepared.publication.collection.scans.iter().map(|scan| &scan.file);
    let unnamed_files = prepared.withheld.count_unnamed_files(&args.folder.root, published)?;
    let report = Overview { unnamed_files, ..Overview::of(&prepared) };
    if args.json {
        print_json(&report, PrettyFormatter::new());
    } else {
        say!("{}", for_people(&report).join("\n"));
    }
    Ok(())
}

fn for_people(report: &Overview) -> Vec<String> {
    let (items, drafts) = (count(report.items, "item"), count(report.drafts, "draft"));
    let mut out =
        vec![format!("{items} to publish, {drafts}, {} under embargo.", report.embargoed)];
    if report.unnamed_files > 0 {
        let files = count(report.unnamed_files, "file");
        out.push(format!(
            "Not in any item: {files} in files/. To make drafts of scans, run `oaigen import files`."
        ));
    }
    if report.closed_files > 0 {
        let files = count(report.closed_files, "closed file");
        out.push(format!("Published items have {files}, which will stay offline."));
    }
    out.extend((!report.held_back.is_empty()).then(|| "\nHeld back:".to_owned()));
    out.extend(report.held_back.iter().map(file_line));
    let changes = report.changes.named().into_iter().filter(|(_, lines)| !lines.is_empty());
    if changes.clone().next().is_none() {
        out.push("\nThe next build would change no record.".to_owned());
    }
    for (action, lines) in changes {
        out.push(format!("\nThe next build would {action} {}:", count(lines.len(), "item")));
        out.extend(lines.iter().map(item_line));
    }
    if !report.new_files.is_empty() {
        let files = count(report.new_files.len(), "file");
        out.push(format!("\nIt would publish {files} for the first time:"));
        out.extend(report.new_files.iter().map(file_line));
    }
    out.extend((!report.sets.is_empty()).then(|| "\nBy collection:".to_owned()));
    for (set, counts) in &report.sets {
        let counts = counts.named().into_iter().filter(|(_, number)| **number > 0);
        let counts: Vec<_> = counts.map(|(action, number)| format!("{action} {number}")).collect();
        out.push(format!("  {set}: {}", counts.join(", ")));
    }
    if report.changes.changed.iter().any(|line| !line.left_sets.is_empty()) {
        let caution = "\nOAI-PMH has no way to say that an item has left a collection. An aggregator that \
            harvests only that collection keeps the item until it harvests everything again, or until \
            you take the item down.";
        out.push(caution.to_owned());
    }
    out
}

fn item_line(item: &ChangedItem) -> String {
    let clause = |word: &str, sets: String| {
        if sets.is_empty() { sets } else { format!("  {word} {sets}") }
    };
    format!(
        "  {}{}{}",
        item.identifier,
        clause("in", item.sets.join(", ")),
        clause("leaves", item.left_sets.join(", "))
    )
}

fn file_line(file: &Listed) -> String {
    match (file.identifier, &file.reason) {
        (identifier, Some(reason)) => {
            format!("  {}: {reason}", identifier.unwrap_or(&file.path))
        }
        (Some(identifier), None) => format!("  {}  of {identifier}", file.path),
        (None, None) => format!("  {}", file.path),
    }
}
