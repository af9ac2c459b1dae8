//! Decides whether a candidate adds, changes, revives or removes an item.

use chrono::NaiveDate;

use super::candidate::{Candidate, Intent, Origin, Source};
use super::changed_ids::content_hash;
use super::conflicts::Settlement;
use super::decision::{Decision, Step, Subject, status};
use super::destination::{Destination, EXPORTED_ROWS, ExistingItem, first};
use super::field::Field;
use super::history::{Checksums, DELETED};
use super::item_text::ItemWriter;
use super::last_import::{KnownFrom, LastImport};
use super::matching::{ItemIndex, Match};
use crate::base::error::Result;
use crate::model::Key;

/// What is shared by the decisions about all candidates of one import.
pub struct Merge<'a> {
    pub archive: &'a Destination,
    pub source: &'a Source<'a>,
    pub index: ItemIndex<'a>,
    pub writer: ItemWriter<'a>,
    pub today: NaiveDate,
}

impl<'a> Merge<'a> {
    pub fn decide(&self, candidate: Candidate<'a>) -> Result<Decision<'a>> {
        let rows = |sums| Checksums::parse(sums).latest(EXPORTED_ROWS) as usize;
        let subject = Subject {
            id: candidate.id.clone(),
            is_skipped: candidate.intent == Intent::Skip,
            has_status: first(&candidate.values, Key::Status).is_some(),
            exported_rows: candidate.origin.exported().map(rows),
            ..Subject::default()
        };
        let mut decision = Decision { subject, ..Decision::default() };
        match self.index.find(&candidate, self.source) {
            Ok(found) => self.decide_on(candidate, &found, &mut decision)?,
            Err(_) if decision.subject.is_skipped => {}
            Err(refusal) => decision.refusals.push((None, refusal)),
        }
        Ok(decision)
    }

    fn decide_on(
        &self,
        candidate: Candidate<'a>,
        found: &Match,
        decision: &mut Decision<'a>,
    ) -> Result<()> {
        let last_import = LastImport::of(&candidate.origin, &found.short_id, &self.archive.history);
        let subject = &mut decision.subject;
        (subject.item, subject.is_joined) = (found.item, found.joined_as.is_some());
        (subject.short_id, subject.sources) = (Some(found.short_id.clone()), last_import.sources);
        let item = found.item.map(|index| &self.archive.items[index]);
        decision.change.step = match (candidate.intent, item) {
            _ if last_import.is_newer_than(&candidate.origin) => Step::Outdated,
            (Intent::Skip, _) | (Intent::TakeDown | Intent::Delete, None) => return Ok(()),
            (Intent::Delete, Some(item)) => {
                return self.delete(item, &candidate.origin, found, last_import, decision);
            }
            (Intent::Write, None) if self.was_deleted_here(&candidate, found, &last_import) => {
                self.revive(&candidate, decision)
            }
            (Intent::Write, None) => {
                let is_row = matches!(candidate.origin, Origin::Row);
                subject.content_hash = content_hash(&candidate.values).filter(|_| is_row);
                Step::Add
            }
            (Intent::Write | Intent::TakeDown, Some(_)) => Step::Leave,
        };
        if decision.change.step.is_ignored() {
            return Ok(());
        }
        self.merge_fields(candidate, found, last_import, decision)
    }

    /// Whether the archive once had this item, and someone other than an import deleted it.
    fn was_deleted_here(
        &self,
        candidate: &Candidate,
        found: &Match,
        last_import: &LastImport,
    ) -> bool {
        let is_published = self.archive.ledger.as_ref().is_some_and(|ledger| {
            // Before the first build, a deleted record in the ledger can only have come from a
            // harvest. A newer record of the source may then bring the item back.
            ledger.entry(&found.identifier).is_some_and(|entry| {
                ledger.built || !entry.is_deleted() || candidate.origin.stamp() < Some(entry.stamp)
            })
        });
        let export = candidate.origin.exported();
        let was_exported =
            export.is_some_and(|it| self.archive.exported_item_was_deleted(&candidate.id, it));
        !last_import.said.has_mark(DELETED)
            && (last_import.known_from == KnownFrom::History || is_published || was_exported)
    }

    fn revive(&self, candidate: &Candidate, decision: &mut Decision) -> Step {
        let id = &candidate.id;
        let cause = format!("the item `{id}` was deleted, and this row would bring it back");
        let conflict = self.source.conflict(id, None, cause, ["Leave it deleted", "Bring it back"]);
        let revives = matches!(conflict.settlement, Settlement::UseSource);
        // A repository keeps listing records whose items the keeper has deleted. If that were a
        // conflict, it would stop every later harvest.
        if !matches!(candidate.origin, Origin::Record(_)) {
            decision.conflicts.push(conflict);
        }
        if revives { Step::Revive } else { Step::StayDeleted }
    }

    /// Removes the item of a record that the source has deleted. If the item was edited here, that
    /// is a conflict.
    fn delete(
        &self,
        item: &ExistingItem,
        origin: &Origin,
        found: &Match,
        mut last_import: LastImport,
        decision: &mut Decision,
    ) -> Result<()> {
        if item.values.contains(&status("withdrawn")[0]) {
            return Ok(());
        }
        let fixed = self.archive.history.fixed(&found.short_id);
        let is_edited = |field: &Field| {
            let (name, own) = (field.to_string(), field.checksum(&item.values));
            let said = last_import.said.latest(&name);
            field.key != Key::OaiIdentifier && own != said && !fixed.is_fix_of(&name, own, said)
        };
        if item.has_private || Field::all_of(&item.values).iter().any(is_edited) {
            let cause =
                "this item was written or edited here, and the source has deleted its record";
            let labels = ["Keep the item", "Take it down"];
            let conflict = self.source.conflict(&item.id, None, cause.into(), labels);
            let goes = matches!(conflict.settlement, Settlement::UseSource);
            decision.conflicts.push(conflict);
            if !goes {
                return Ok(());
            }
        }
        // The staff's notes must not be lost, so an item that has some is withdrawn and keeps its
        // file.
        if item.has_private {
            self.withdraw(item, decision)?;
        } else {
            decision.change.step = Step::Remove;
        }
        last_import.said.set_mark(DELETED, !item.has_private);
        decision.change.history_lines.extend(last_import.line(
            origin,
            &found.short_id,
            self.source.name,
        ));
        Ok(())
    }

    pub fn withdraw(&self, item: &ExistingItem, decision: &mut Decision) -> Result<()> {
        let field = Field::plain(Key::Status);
        (decision.change.step, decision.change.fields) = (Step::Withdraw, field.to_string());
        decision.write(self.writer.changed_item(item, &[&field], &status("withdrawn"))?);
        Ok(())
    }
}
