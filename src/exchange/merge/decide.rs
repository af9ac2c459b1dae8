//! Decides what one candidate does to its item.

use chrono::NaiveDate;

use super::candidate::{Candidate, Conflicts, Intent, Source};
use super::changed_ids::likeness;
use super::destination::{Destination, EXPORTED_ROWS, Existing, first, plain};
use super::field::Field;
use super::first_line::FirstLine;
use super::history::{Checksums, DELETED, GONE, HARVEST, JOINED, SHEETS, TAKEN_DOWN};
use super::id_clashes::Replacement;
use super::item_text::{ItemWriter, Refusals};
use super::last_import::LastImport;
use super::matching::{ItemIndex, Match};
use super::targets;
use super::three_way::{Differences, ThreeWay};
use crate::archive::edit::to_yaml;
use crate::archive::policy::holds::holds_back;
use crate::base::error::Result;
use crate::model::oai::SetSpec;
use crate::model::{Key, Value};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Step {
    #[default]
    Leave,
    Add,
    /// Adds an item that the archive once had.
    Revive,
    Update,
    Remove,
    /// Takes the item down, and keeps its file.
    Withdraw,
    /// The archive has a later state of the record.
    Outdated,
    /// The user has deleted the item.
    StayDeleted,
}

impl Step {
    /// Whether the candidate is to leave no trace, in the ledger or elsewhere.
    pub fn passes_over(self) -> bool {
        matches!(self, Self::Outdated | Self::StayDeleted)
    }
}

#[derive(Default)]
pub struct Decision<'a> {
    pub step: Step,
    pub id: String,
    /// `None` if the candidate has no identifier.
    pub short_id: Option<String>,
    /// Its index among the archive's items.
    pub item: Option<usize>,
    pub is_joined: bool,
    /// How many rows its export was written with; 0 if that does not say.
    pub exported_rows: Option<usize>,
    /// Its values say that it is published, or that it is not.
    pub has_status: bool,
    pub is_skipped: bool,
    /// The file to write.
    pub text: Option<String>,
    /// The names of the fields that change.
    pub changed: String,
    pub conflicts: Vec<(Option<Field>, String)>,
    pub refusals: Refusals,
    pub history_lines: Vec<String>,
    /// The sheet from which the item was last imported.
    pub last_sheet: Option<&'a str>,
    /// For a new row of a sheet, what [`likeness`] makes of it.
    pub likeness: Option<u64>,
    pub keeps_title: bool,
    /// Its item was held back, and is to be published.
    pub lifts_hold: bool,
    pub replacement: Option<Replacement>,
    pub new_sets: Vec<(SetSpec, String)>,
}

pub struct Merge<'a> {
    pub archive: &'a Destination,
    pub source: &'a Source<'a>,
    pub index: ItemIndex<'a>,
    pub writer: ItemWriter<'a>,
    pub today: NaiveDate,
}

impl<'a> Merge<'a> {
    pub fn decide(&self, mut candidate: Candidate) -> Result<Decision<'a>> {
        let mut decision = Decision {
            id: candidate.id.clone(),
            exported_rows: (candidate.origin.exported())
                .map(|sums| Checksums::parse(sums).latest(EXPORTED_ROWS) as usize),
            has_status: first(&candidate.values, Key::Status).is_some(),
            is_skipped: candidate.intent == Intent::Skip,
            ..Decision::default()
        };
        let found = match self.index.find(&candidate) {
            Ok(found) => found,
            Err(refusal) => {
                decision.refusals.extend((!decision.is_skipped).then_some((None, refusal)));
                return Ok(decision);
            }
        };
        let mut last =
            LastImport::of(&candidate, &found.short_id, self.source, &self.archive.history);
        (decision.item, decision.is_joined) = (found.item, found.joined_as.is_some());
        (decision.short_id, decision.last_sheet) = (Some(found.short_id.clone()), last.sheet);
        if last.is_newer_than(&candidate) {
            return Ok(Decision { step: Step::Outdated, ..decision });
        }
        let item = found.item.map(|index| &self.archive.items[index]);
        let title = first(&candidate.values, Key::Title);
        decision.keeps_title = item.is_some_and(|item| first(&item.values, Key::Title) == title);
        match (candidate.intent, item) {
            (Intent::Skip, _) | (Intent::TakeDown | Intent::Delete, None) => return Ok(decision),
            (Intent::Delete, Some(item)) => {
                if self.delete(item, &last.sums, &mut decision)? {
                    last.sums.set_mark(DELETED, decision.step == Step::Remove);
                    decision.history_lines.push(last.line(&found.short_id));
                }
                return Ok(decision);
            }
            (Intent::TakeDown, Some(_)) => candidate.values = status("withdrawn"),
            (Intent::Write, None) if self.was_here(&candidate, &found, &last) => {
                if !self.revives(&candidate, &mut decision) {
                    return Ok(Decision { step: Step::StayDeleted, ..decision });
                }
                decision.step = Step::Revive;
            }
            (Intent::Write, None) => {
                let is_row =
                    candidate.origin.stamp().is_none() && candidate.origin.exported().is_none();
                decision.likeness = likeness(&candidate.values).filter(|_| is_row);
                decision.step = Step::Add;
            }
            (Intent::Write, Some(_)) => {}
        }
        self.merge_fields(candidate, &found, last, &mut decision)?;
        Ok(decision)
    }

    fn merge_fields(
        &self,
        mut candidate: Candidate,
        found: &Match,
        mut last: LastImport,
        decision: &mut Decision,
    ) -> Result<()> {
        let item = found.item.map(|index| &self.archive.items[index]);
        let is_down = candidate.intent == Intent::TakeDown;
        let joined = item.filter(|_| decision.is_joined);
        let targets = targets::of(&mut candidate, &last.sums, joined);
        let sheet = candidate
            .origin
            .exported()
            .and_then(|_| self.archive.history.get(&found.short_id, SHEETS));
        let comparison = ThreeWay {
            sheet: sheet.map(|(name, sums)| (name, Checksums::parse(sums))),
            offered: &candidate.values,
            item,
            replaceable: joined
                .map(|item| self.harvested(&found.short_id, item))
                .unwrap_or_default(),
            forgets: last.is_unknown || candidate.origin.stamp().is_some(),
            is_takedown: is_down,
            conflicts: self.source.conflicts,
            source_noun: if candidate.origin.stamp().is_some() { "source" } else { "sheet" },
        };
        let Differences { changes, conflicts, has_changed } =
            comparison.run(&targets, &mut last.sums);
        decision.conflicts.extend(conflicts.into_iter().map(|(field, why)| (Some(field), why)));

        let is_still_down =
            last.sums.has_mark(TAKEN_DOWN) && last.sums.has_mark(Key::Status.name());
        last.sums.set_mark(TAKEN_DOWN, is_down || is_still_down);
        last.sums.set_mark(DELETED, false);
        last.sums.set_mark(GONE, false);
        if has_changed || !last.is_carried {
            decision.history_lines.push(last.line(&found.short_id));
        }
        let alias = |own: &String| format!("{own}\t{JOINED}\t{}\t", found.short_id);
        decision.history_lines.extend(found.joined_as.iter().map(alias));

        let new_sets = std::mem::take(&mut candidate.new_sets);
        let text = match item {
            None => {
                // It comes back outside the folder that held it back.
                if candidate
                    .origin
                    .exported()
                    .is_some_and(|sums| self.archive.was_closed_by_folder(sums))
                {
                    candidate.values.retain(|value| value.key != Key::Status);
                    candidate.values.extend(status("draft"));
                    candidate.values.sort_by_key(|value| value.key);
                }
                self.writer.new_item(candidate)
            }
            Some(_) if changes.is_empty() => return Ok(()),
            Some(item) => {
                decision.step = if is_down { Step::Withdraw } else { Step::Update };
                decision.replacement = Replacement::of(&changes, &targets, item, &candidate);
                let names: Vec<_> = changes.iter().map(|target| target.name.as_str()).collect();
                decision.changed = names.join(", ");
                let fields: Vec<_> = changes.iter().map(|target| &target.field).collect();
                let stay =
                    item.values.iter().filter(|it| !fields.iter().any(|field| field.holds(it)));
                let come =
                    candidate.values.iter().filter(|it| fields.iter().any(|field| field.holds(it)));
                decision.lifts_hold = holds_back(&item.values, self.today)
                    && !holds_back(stay.chain(come), self.today);
                self.writer.changed_item(item, &fields, &candidate.values)?
            }
        };
        decision.take(text);
        decision.new_sets = if is_down { Vec::new() } else { new_sets };
        Ok(())
    }

    /// Whether the archive had the item, and the user may be the one who deleted it.
    fn was_here(&self, candidate: &Candidate, found: &Match, last: &LastImport) -> bool {
        let is_published = self.archive.ledger.as_ref().is_some_and(|ledger| {
            // Until the first build, only a harvest makes deleted records.
            ledger.entry(&found.identifier).is_some_and(|entry| {
                ledger.built || !entry.is_deleted() || candidate.origin.stamp() < Some(entry.stamp)
            })
        });
        let was_exported = |sums| self.archive.has_lost_exported(&candidate.id, sums);
        !last.sums.has_mark(DELETED)
            && (last.is_in_history
                || is_published
                || candidate.origin.exported().is_some_and(was_exported))
    }

    /// A repository goes on listing what the user has removed, so that stops no harvest.
    fn revives(&self, candidate: &Candidate, decision: &mut Decision) -> bool {
        if candidate.origin.stamp().is_none() {
            let cause = format!(
                "the item `{}` was deleted, and this row would bring it back",
                candidate.id
            );
            decision.conflicts.push((None, cause));
        }
        self.source.conflicts == Conflicts::UseSource
    }

    /// Returns whether the item goes.
    fn delete(&self, item: &Existing, sums: &Checksums, decision: &mut Decision) -> Result<bool> {
        if item.values.contains(&status("withdrawn")[0]) {
            return Ok(false);
        }
        let mut fields = Field::all_of(&item.values);
        fields.retain(|field| field.key != Key::OaiIdentifier);
        let is_edited =
            |field: &Field| field.checksum(&item.values) != sums.latest(&field.to_string());
        if item.has_private || fields.iter().any(is_edited) {
            let cause =
                "this item was written or edited here, and the source has deleted its record";
            decision.conflicts.push((None, cause.into()));
            if self.source.conflicts != Conflicts::UseSource {
                return Ok(false);
            }
        }
        decision.step = if item.has_private { Step::Withdraw } else { Step::Remove };
        if item.has_private {
            let field = Field::plain(Key::Status);
            decision.take(self.writer.changed_item(item, &[&field], &status("withdrawn"))?);
        }
        Ok(true)
    }

    /// What a harvest gave the item that a row joins. The system's own export may replace it.
    fn harvested(&self, short_id: &str, item: &Existing) -> Checksums<'a> {
        match self.archive.history.get(short_id, HARVEST) {
            Some((_, sums)) => Checksums::parse(sums),
            None if FirstLine::of(&item.path).is_some_and(|line| line.is_unedited) => {
                Checksums::of(&item.values)
            }
            None => Checksums::default(),
        }
    }
}

impl Decision<'_> {
    /// Makes a new item a draft; or, where anyone could read one, leaves it out.
    pub fn hold_back(&mut self, source_is_public: bool) {
        if source_is_public {
            (self.step, self.text) = (Step::Leave, None);
            self.history_lines.clear();
            self.new_sets.clear();
        } else if let Some(text) = &mut self.text {
            *text += &to_yaml(&status("draft"));
        }
    }

    fn take(&mut self, text: Result<String, Refusals>) {
        match text {
            Ok(text) => self.text = Some(text),
            Err(refusals) => self.refusals = refusals,
        }
    }
}

fn status(word: &str) -> Vec<Value> {
    Vec::from_iter(plain(Key::Status, word))
}
