//! Tells the keeper how the archive compares with its source.

use std::collections::BTreeMap;
use std::fmt::Write as _;
use std::path::{Path, PathBuf};

use serde::Serialize;
use serde_json::json;

use super::compare::{Comparison, Difference};
use super::gathered::Gathered;
use super::old_links::OldLinks;
use super::record::SourceRecord;
use super::sets::Sets;
use crate::base::folder;
use crate::base::text::{count, quote};
use crate::exchange::merge::{ChangedItem, Plan, Step};
use crate::media::Collection;

/// Past this many, records are listed only on request.
const MOST_LISTED: usize = 20;

pub struct HarvestReport {
    pub(super) records: Vec<(SourceRecord, Comparison)>,
    pub(super) sets: usize,
    pub(super) notes: Vec<String>,
    pub(super) old_links: OldLinks,
    /// The archive had been built before, so no datestamp was taken in.
    pub(super) was_built: bool,
    pub has_new_settings: bool,
    pub items: ItemChanges,
}

/// Paths from the archive's folder, under the names that a spreadsheet's report has for them.
#[derive(Serialize)]
pub struct ItemChanges {
    new: Vec<String>,
    changed: Vec<ChangedItem>,
    unchanged: usize,
    taken_down: Vec<String>,
    /// Published items that the source no longer lists.
    pub gone: Vec<String>,
}

impl ItemChanges {
    pub(super) fn of(plan: &Plan, gone: &[PathBuf], root: &Path) -> Self {
        let name = |path: &PathBuf| folder::relative(root, path);
        let (new, changed) = plan.new_and_changed(root);
        let taken_down = plan.taken_down.iter().chain(&plan.removals).map(name).collect();
        let gone = gone.iter().map(name).collect();
        Self { new, changed, unchanged: plan.unchanged, taken_down, gone }
    }
}

impl HarvestReport {
    pub(super) fn new(
        gathered: Gathered,
        comparisons: Vec<Comparison>,
        sets: &Sets,
        archive: &Collection,
        old_links: OldLinks,
        items: ItemChanges,
    ) -> Self {
        let renamed = sets.renamed().map(|(theirs, ours)| {
            format!("The setSpec `{}` is not legal, and became `{ours}`.", quote(theirs))
        });
        let lost = lost_formats(&gathered, archive);
        let notes = gathered.notes.into_iter().chain(renamed).chain(lost);
        let records = gathered.records.into_iter().zip(comparisons).collect();
        let (notes, sets) = (notes.collect(), sets.declared.len());
        Self { records, sets, notes, old_links, items, was_built: false, has_new_settings: false }
    }

    pub fn to_json(&self) -> serde_json::Value {
        let different = self.records.iter().filter(|(_, it)| !it.differences.is_empty());
        let different = different.map(|(record, comparison)| {
            let reasons: Vec<_> =
                comparison.differences.iter().map(Difference::to_string).collect();
            json!({"identifier": record.identifier.as_str(), "reasons": reasons})
        });
        let failures = self.old_links.failures.iter();
        let failures = failures.map(|(url, cause)| json!({"url": url, "cause": cause}));
        let mut report = json!(self.items);
        report["records"] = self.records.len().into();
        report["different"] = different.collect();
        report["not_fetched"] = failures.collect();
        report["old_links"] = json!(self.old_links.links);
        report["notes"] = json!(self.notes);
        report
    }

    /// With `lists_all`, every record gets a line.
    pub fn to_text(&self, lists_all: bool) -> String {
        let taking = |step| self.comparisons().filter(|comparison| comparison.step == step).count();
        let deleted = self.records.iter().filter(|(record, _)| record.content.is_none()).count();
        let mut out = format!(
            "Read {} ({} deleted) and {}.\nItems: {} added, {} changed, {} removed.\n",
            count(self.records.len(), "record"),
            indicatif::HumanCount(deleted as u64),
            count(self.sets, "set"),
            taking(Step::Add) + taking(Step::Revive),
            taking(Step::Update),
            taking(Step::Remove) + taking(Step::Withdraw),
        );
        self.write_comparison(&mut out);
        self.write_records(&mut out, lists_all);
        self.write_removed(&mut out);
        if !self.notes.is_empty() {
            out += "\nNotes:\n";
            self.notes.iter().for_each(|note| out.extend(["  ", note, "\n"]));
        }
        self.old_links.write(&mut out, if lists_all { usize::MAX } else { MOST_LISTED });
        out
    }

    fn comparisons(&self) -> impl Iterator<Item = &Comparison> {
        self.records.iter().map(|(_, comparison)| comparison)
    }

    fn write_comparison(&self, out: &mut String) {
        let passed_over =
            self.comparisons().filter(|comparison| comparison.step.is_ignored()).count();
        let differing =
            self.comparisons().filter(|comparison| !comparison.differences.is_empty()).count();
        let (keep, moved) = match self.was_built {
            true => ("", ""),
            false => (", datestamps kept", ", datestamps move at the next build"),
        };
        let same = count(self.records.len() - differing - passed_over, "record");
        let _ = writeln!(out, "\nCompared with the source:\n  {same} the same{keep}");
        if differing > 0 {
            let _ = writeln!(out, "  {} different{moved}", count(differing, "record"));
        }
        let mut reasons: BTreeMap<String, usize> = BTreeMap::new();
        for difference in self.comparisons().flat_map(|comparison| &comparison.differences) {
            *reasons.entry(difference.to_string()).or_default() += 1;
        }
        for (reason, records) in reasons {
            let _ = writeln!(out, "  {records:>7}  {reason}");
        }
        if passed_over > 0 {
            let _ = writeln!(out, "  {} passed over", count(passed_over, "record"));
        }
        if self.was_built {
            *out += "This archive has been built before, so what is new to it gets a new datestamp. If it \
                     was never uploaded, delete oaigen.lock and public/, and import again to keep the source's.\n";
        }
    }

    fn write_records(&self, out: &mut String, lists_all: bool) {
        let stands_out = |comparison: &Comparison| {
            comparison.step == Step::Outdated || !comparison.differences.is_empty()
        };
        let mut listed =
            self.records.iter().filter(|(_, comparison)| lists_all || stands_out(comparison));
        let most = if lists_all { usize::MAX } else { MOST_LISTED };
        for (index, (record, comparison)) in listed.by_ref().take(most).enumerate() {
            let gap = if index == 0 { "\n" } else { "" };
            let _ = writeln!(out, "{gap}  {}  {}", record.identifier, describe(comparison));
        }
        let rest = listed.count();
        if rest > 0 {
            let _ = writeln!(out, "  and {rest} more; --list shows every record");
        }
    }

    /// All of these records are listed, because each may have been taken down for a reason.
    fn write_removed(&self, out: &mut String) {
        for (step, title) in [
            (
                Step::StayDeleted,
                "Removed from the archive, and left out (`--prefer source` brings all back)",
            ),
            (Step::Revive, "Removed from the archive, and now brought back"),
            (Step::Withdraw, "Taken down, as the source has deleted or holds back the record"),
        ] {
            let mut records = self.records.iter().filter(|(_, it)| it.step == step).peekable();
            if records.peek().is_some() {
                let _ = writeln!(out, "\n{title}:");
            }
            records.for_each(|(record, _)| out.extend(["  ", record.identifier.as_str(), "\n"]));
        }
    }
}

fn describe(comparison: &Comparison) -> String {
    let reason = |difference: &Difference| match difference {
        Difference::Identifier(was) => format!("{difference} (it was `{was}`)"),
        _ => difference.to_string(),
    };
    match comparison.step {
        Step::Outdated => "passed over: the archive has a later state of it".into(),
        Step::StayDeleted => "passed over: its item was removed".into(),
        _ if comparison.differences.is_empty() => "the same".into(),
        _ => comparison.differences.iter().map(reason).collect::<Vec<_>>().join("; "),
    }
}

fn lost_formats(gathered: &Gathered, archive: &Collection) -> Option<String> {
    let formats = &archive.settings.formats;
    let is_lost =
        |prefix: &&String| formats.iter().all(|ours| ours.name.prefix.as_str() != *prefix);
    let lost: Vec<_> = gathered.prefixes.iter().filter(is_lost).map(String::as_str).collect();
    (!lost.is_empty()).then(|| {
        format!(
            "The source also offers {}, which the archive does not. Ask \
             your aggregators which format they take.",
            quote(&lost.join(", "))
        )
    })
}
