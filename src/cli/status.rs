//! `oaigen status`.

use std::collections::BTreeMap;

use serde::Serialize;

use super::{Folder, report};
use crate::archive::Status;
use crate::base::error::Result;
use crate::base::text::count;
use crate::build::{FirstTime, Prepared};
use crate::ledger::guards::Hazard;
use crate::ledger::{Change, ChangeKind, Clock};
use crate::media::Cache;
use crate::model::oai::{Identifier, SetSpec};
use crate::remote::Asking;
use crate::{build, say};

const EXAMPLES: &str = "\
Examples:
  oaigen status
  oaigen status my-archive --json";

/// Show what the next build would publish, change, delete and hold back, and write nothing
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
    /// The files that would be public for the first time.
    new_files: Vec<Listed<'a>>,
    held_back: Vec<Listed<'a>>,
}

#[derive(Serialize)]
struct Listed<'a> {
    /// The item that it is, or that shows it.
    identifier: Option<&'a str>,
    path: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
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
        let new_files = FirstTime::of(publication).files.into_iter().map(|(path, item)| Listed {
            identifier: item.map(Identifier::as_str),
            path,
            reason: None,
        });
        let held_back = withheld.held.iter().map(|held| Listed {
            identifier: held.identifier.as_ref().map(Identifier::as_str),
            path: held.shown_path().to_string(),
            reason: Some(held.reason.to_string()),
        });
        let (closed_files, withheld) = (withheld.files.len(), withheld.items.iter());
        let mut report = Self {
            items: publication.collection.items.len(),
            drafts: withheld.clone().filter(|item| item.status == Status::Draft).count(),
            embargoed: withheld.filter(|item| matches!(item.status, Status::Embargoed(_))).count(),
            closed_files,
            new_files: new_files.collect(),
            held_back: held_back.collect(),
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
        if self.unnamed_files > 0 {
            let files = count(self.unnamed_files, "file");
            out.push(format!(
                "No item names {files} in files/; `oaigen import files` makes drafts."
            ));
        }
        if self.closed_files > 0 {
            let files = count(self.closed_files, "closed file");
            out.push(format!("Published items have {files}, which the site does not get."));
        }
        out.extend((!self.held_back.is_empty()).then(|| "\nHeld back:".to_owned()));
        out.extend(self.held_back.iter().map(Listed::for_people));
        let changes = self.changes.named().into_iter().filter(|(_, lines)| !lines.is_empty());
        if changes.clone().next().is_none() {
            out.push("\nThe next build would change no record.".to_owned());
        }
        for (action, lines) in changes {
            out.push(format!("\nThe next build would {action} {}:", count(lines.len(), "item")));
            out.extend(lines.iter().map(ChangedItem::for_people));
        }
        if !self.new_files.is_empty() {
            let files = count(self.new_files.len(), "file");
            out.push(format!("\nIt would publish {files} for the first time:"));
            out.extend(self.new_files.iter().map(Listed::for_people));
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

impl Listed<'_> {
    fn for_people(&self) -> String {
        match (self.identifier, &self.reason) {
            (identifier, Some(reason)) => {
                format!("  {}: {reason}", identifier.unwrap_or(&self.path))
            }
            (Some(identifier), None) => format!("  {}  of {identifier}", self.path),
            (None, None) => format!("  {}", self.path),
        }
    }
}
