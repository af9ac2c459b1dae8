//! Merges a candidate's fields into its item, and notes in the history what it said.

use super::candidate::{Candidate, Intent, Origin, Target};
use super::conflicts::{Conflict, Settlement, both_sides};
use super::decide::Merge;
use super::decision::{Decision, Overwrites, Step, status};
use super::destination::{ExistingItem, first};
use super::field::EMPTY;
use super::history::{DELETED, GONE, Line, TAKEN_DOWN};
use super::last_import::{KnownFrom, LastImport};
use super::later_pages::LaterPages;
use super::matching::Match;
use super::targets;
use super::three_way::{Disagreement, ThreeWay, Verdict};
use crate::archive::policy::holds::holds_back;
use crate::base::diagnostic::shown;
use crate::base::error::Result;
use crate::model::{Key, Value};

impl<'a> Merge<'a> {
    pub fn merge_fields(
        &self,
        mut candidate: Candidate,
        found: &Match,
        mut last_import: LastImport,
        decision: &mut Decision,
    ) -> Result<()> {
        let (history, short_id) = (&self.archive.history, found.short_id.as_str());
        let item = found.item.map(|index| &self.archive.items[index]);
        let is_takedown = candidate.intent == Intent::TakeDown;
        let other_title = item.and_then(|item| other_title(&candidate.values, item));
        if is_takedown {
            candidate.values = status("withdrawn");
        }
        let joined = item.filter(|_| decision.subject.is_joined);
        let targets = targets::of(&mut candidate, &last_import.said, joined);
        let harvested = joined.and_then(|item| self.archive.last_record(short_id, item));
        let album = item.filter(|_| matches!(candidate.origin, Origin::Row) && !is_takedown);
        let (without_later_pages, later_pages) = album
            .and_then(|it| LaterPages::of(self.archive, it).split_off(it, &candidate.values))
            .unzip();
        let three_way = ThreeWay {
            offered: &candidate.values,
            own: without_later_pages.as_deref().or(item.map(|item| &item.values[..])),
            harvested: harvested.map(|record| record.said).unwrap_or_default(),
            fixed: history.fixed(short_id),
            sheet: candidate.origin.exported().and_then(|_| Some(history.row(short_id)?.said)),
            is_takedown,
        };
        // Older values are remembered so that an old copy of a spreadsheet is noticed. A record
        // needs none, because its datestamp shows its age.
        let forgets = last_import.known_from == KnownFrom::Nowhere
            || matches!(candidate.origin, Origin::Record(_));

        let (mut changes, mut has_changed) = (Vec::new(), false);
        for target in targets.iter() {
            let (mut verdict, offered) = three_way.compare(target, &last_import.said);
            if let (Verdict::Take | Verdict::Conflict(_), Some(item)) = (verdict, item) {
                let Overwrites { any_value, new_title } = &mut decision.overwrites;
                let has_value = target.field.checksum(&item.values) != EMPTY;
                // A takedown removes every value, so only a different title can show that the row
                // is about another item.
                *any_value |= if is_takedown { other_title.is_some() } else { has_value };
                if target.field.key == Key::Title && !target.remapped {
                    new_title.clone_from(&other_title);
                }
            }
            if let (Verdict::Conflict(why), Some(item)) = (verdict, item) {
                let conflict = self.field_conflict(why, target, &candidate, item, short_id);
                verdict = match conflict.settlement {
                    Settlement::UseSource => Verdict::Take,
                    Settlement::KeepItem => Verdict::Agree,
                    Settlement::KeepItemForNow | Settlement::Open(_) => Verdict::Leave,
                };
                decision.conflicts.push(conflict);
            }
            if verdict != Verdict::Leave {
                has_changed |=
                    last_import.said.note(&target.name, offered, forgets || target.remapped);
            }
            changes.extend((verdict == Verdict::Take).then_some(target));
        }

        // The mark stays while the item has the status that a takedown gave it, so that a later row
        // can lift that status.
        let is_still_down =
            last_import.said.has_mark(TAKEN_DOWN) && last_import.said.has_mark(Key::Status.name());
        last_import.said.set_mark(TAKEN_DOWN, is_takedown || is_still_down);
        last_import.said.set_mark(DELETED, false);
        last_import.said.set_mark(GONE, false);
        let lines = &mut decision.change.history_lines;
        if has_changed || last_import.known_from != KnownFrom::Candidate {
            lines.extend(last_import.line(&candidate.origin, short_id, self.source.name));
        }
        lines.extend(found.joined_as.iter().map(|row| Line::Joined { row, item: short_id }.text()));

        candidate.values.extend(later_pages.into_iter().flatten());
        match item {
            None => self.add(candidate, decision),
            Some(_) if changes.is_empty() => {}
            Some(item) => self.update(item, &changes, candidate, decision)?,
        }
        Ok(())
    }

    fn add(&self, mut candidate: Candidate, decision: &mut Decision) {
        // The item is written outside the folder that held it back, so it has to be a draft.
        if candidate.origin.exported().is_some_and(|it| self.archive.was_closed_by_folder(it)) {
            candidate.values.retain(|value| value.key != Key::Status);
            candidate.values.extend(status("draft"));
            candidate.values.sort_by_key(|value| value.key);
        }
        decision.change.new_sets = std::mem::take(&mut candidate.new_sets);
        decision.write(self.writer.new_item(candidate));
    }

    fn update(
        &self,
        item: &ExistingItem,
        changes: &[&Target],
        candidate: Candidate,
        decision: &mut Decision,
    ) -> Result<()> {
        let fields: Vec<_> = changes.iter().map(|target| &target.field).collect();
        let changes_value = |value: &&Value| fields.iter().any(|field| field.matches(value));
        let staying = item.values.iter().filter(|value| !changes_value(value));
        let after = staying.chain(candidate.values.iter().filter(changes_value));
        let change = &mut decision.change;
        change.lifts_hold = holds_back(&item.values, self.today) && !holds_back(after, self.today);
        change.fields = Vec::from_iter(changes.iter().map(|it| it.field.heading())).join(", ");
        (change.step, change.new_sets) = match candidate.intent {
            Intent::TakeDown => (Step::Withdraw, Vec::new()),
            _ => (Step::Update, candidate.new_sets),
        };
        decision.write(self.writer.changed_item(item, &fields, &candidate.values)?);
        Ok(())
    }

    fn field_conflict(
        &self,
        why: Disagreement,
        target: &Target,
        candidate: &Candidate,
        item: &ExistingItem,
        short_id: &str,
    ) -> Conflict {
        let source =
            if matches!(candidate.origin, Origin::Record(_)) { "source" } else { "spreadsheet" };
        let path = shown(&item.path).display().to_string();
        let sides = both_sides(target, [&candidate.values, &item.values], source, &path);
        let cause = match why {
            Disagreement::HeldBySheet => {
                let sheet = self.archive.history.row(short_id).unwrap_or_default().sources.0;
                format!("the spreadsheet `{sheet}` holds {path} back, and this would publish it")
            }
            _ if target.released => format!("{sides}, which was edited there"),
            Disagreement::BothChanged => format!("{sides}, which did not come from this {source}"),
            Disagreement::WentBack => format!("{sides}, from a later version of the {source}"),
        };
        let labels = ["Keep what the item says", &format!("Take what the {source} says")];
        self.source.conflict(&path, Some(target.field.clone()), cause, labels)
    }
}

/// The offered title, if the item has one that differs in more than letter case.
fn other_title(offered: &[Value], item: &ExistingItem) -> Option<String> {
    let (new, old) = (first(offered, Key::Title)?, first(&item.values, Key::Title)?);
    (new != old && new.to_lowercase() != old.to_lowercase()).then(|| new.to_owned())
}
