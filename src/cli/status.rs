//! `oaigen status`.

use std::collections::BTreeMap;

use serde::Serialize;

use super::{Folder, report};
use crate::archive::Status;
use crate::base::error::Result;
use crate::base::text::count;
use crate::build::Prepared;
use crate::ledger::guards::Hazard;
use crate::ledger::{Change, ChangeKind, Clock};
use crate::media::Cache;
use crate::model::oai::SetSpec;
use crate::remote::Asking;
use crate::{build, say};

const EXAMPLES: &str = "\
Examples:
  oaigen status
  oaigen status my-archive --json";

/// So that a first build's thousands of additions do not bury the rest.
const MOST_ADDITIONS_LISTED: usize = 50;

/// Show what the next build would add, change and delete, and write nothing
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    folder: Folder,
    /// Write JSON, for programs
    #[arg(long)]
    json: bool,
    /// Do not ask the site what is live
    #[arg(long)]
    offline: bool,
}

#[derive(Default, Serialize)]
struct Overview<'a> {
    items: usize,
    drafts: usize,
    embargoed: usize,
    /// The files of published items that are kept back.
    closed_files: usize,
    /// The files in `files/` that no item names.
    unnamed_files: usize,
    #[serde(flatten)]
    changes: ByKind<Vec<ChangedItem<'a>>>,
    sets: BTreeMap<String, ByKind<usize>>,
    needs_confirmation: Vec<Hazard>,
}

#[derive(Default, Serialize)]
struct ByKind<T> {
    added: T,
    changed: T,
    deleted: T,
    restamped: T,
}

#[derive(Serialize)]
struct ChangedItem<'a> {
    identifier: &'a str,
    sets: Vec<String>,
    /// The sets that a live item is leaving.
    left_sets: Vec<&'a str>,
}

impl<T> ByKind<T> {
    fn of(&mut self, kind: ChangeKind) -> &mut T {
        match kind {
            ChangeKind::Added => &mut self.added,
            ChangeKind::Changed => &mut self.changed,
            ChangeKind::Deleted => &mut self.deleted,
            ChangeKind::Restamped => &mut self.restamped,
        }
    }

    fn named(&self) -> [(&'static str, &T); 4] {
        [
            ("add", &self.added),
            ("change", &self.changed),
            ("delete", &self.deleted),
            ("restamp", &self.restamped),
        ]
    }
}

pub fn run(args: Args) -> Result<()> {
    let asking = (!args.offline).then_some(Asking::Briefly);
    let prepared = build::prepare(&args.folder.root, Clock::new(None), asking, Cache::ReadOnly)?;
    report::print(&prepared.warnings_and_hazards());
    let published = prepared.publication.collection.scans.iter().map(|scan| &scan.file);
    let unnamed_files = prepared.withheld.count_unnamed_files(&args.folder.root, published)?;
    let report = Overview { unnamed_files, ..Overview::of(&prepared) };
    if args.json {
        say!("{}", serde_json::to_string_pretty(&report).unwrap_or_default());
    } else {
        say!("{}", report.for_people().join("\n"));
    }
    Ok(())
}

impl<'a> Overview<'a> {
    fn of(Prepared { publication, withheld, hazards, .. }: &'a Prepared) -> Self {
        let (closed_files, withheld) = (withheld.files.len(), withheld.items.iter());
        let mut report = Self {
            items: publication.collection.items.len(),
            drafts: withheld.clone().filter(|item| item.status == Status::Draft).count(),
            embargoed: withheld.filter(|item| matches!(item.status, Status::Embargoed(_))).count(),
            closed_files,
            needs_confirmation: hazards.iter().map(|(hazard, _)| *hazard).collect(),
            ..Self::default()
        };
        report.needs_confirmation.dedup();
        for Change { kind, index, before } in &publication.changes {
            let entry = &publication.ledger.entries[*index];
            let sets = if entry.is_deleted() { entry.sets_ever() } else { entry.sets.to_vec() };
            let mut within: Vec<_> = sets.iter().flat_map(SetSpec::lineage).collect();
            within.sort_unstable();
            within.dedup();
            within
                .iter()
                .for_each(|set| *report.sets.entry((*set).to_owned()).or_default().of(*kind) += 1);
            let left = before.iter().flat_map(|before| &*before.sets).map(SetSpec::as_str);
            let left_sets = left.filter(|set| !within.contains(set)).collect();
            let sets = sets.iter().map(SetSpec::to_string).collect();
            report.changes.of(*kind).push(ChangedItem {
                identifier: entry.identifier.as_str(),
                sets,
                left_sets,
            });
        }
        report
    }

    fn for_people(&self) -> Vec<String> {
        let (items, drafts) = (count(self.items, "item"), count(self.drafts, "draft"));
        let mut out =
            vec![format!("{items} to publish, {drafts}, {} under embargo.", self.embargoed)];
        for (action, lines) in
            self.changes.named().into_iter().filter(|(_, lines)| !lines.is_empty())
        {
            out.push(format!("\nThe next build would {action} {}:", count(lines.len(), "item")));
            let shown =
                if action == "add" { lines.len().min(MOST_ADDITIONS_LISTED) } else { lines.len() };
            out.extend(lines[..shown].iter().map(ChangedItem::for_people));
            out.extend(
                (shown < lines.len()).then(|| format!("  and {} more", lines.len() - shown)),
            );
        }
        if out.len() == 1 {
            out.push("The next build would change no record.".to_owned());
        }
        if self.closed_files > 0 {
            let files = count(self.closed_files, "closed file");
            out.insert(1, format!("Published items have {files}, which the site does not get."));
        }
        if self.unnamed_files > 0 {
            let files = count(self.unnamed_files, "file");
            let text =
                format!("No item names {files} in files/; `oaigen import files` makes drafts.");
            out.insert(1, text);
        }
        out.extend((!self.sets.is_empty()).then(|| "\nBy set:".to_owned()));
        for (set, counts) in &self.sets {
            let counts = counts.named().into_iter().filter(|(_, number)| **number > 0);
            let counts: Vec<_> =
                counts.map(|(action, number)| format!("{action} {number}")).collect();
            out.push(format!("  {set}: {}", counts.join(", ")));
        }
        if self.changes.changed.iter().any(|line| !line.left_sets.is_empty()) {
            out.push(
                "\nOAI-PMH cannot tell the harvester of a set that an item has left it. Such a harvester \
                 keeps its copy until it harvests afresh, or the item is deleted."
                    .to_owned(),
            );
        }
        out
    }
}

impl ChangedItem<'_> {
    fn for_people(&self) -> String {
        let clause = |word: &str, sets: String| {
            if sets.is_empty() { sets } else { format!("  {word} {sets}") }
        };
        format!(
            "  {}{}{}",
            self.identifier,
            clause("in", self.sets.join(", ")),
            clause("leaves", self.left_sets.join(", "))
        )
    }
}
