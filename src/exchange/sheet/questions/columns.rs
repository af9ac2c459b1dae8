//! Asks what each undecided column is.

use super::menu::{self, LEAVE_OUT, REMARKS, STAFF_ONLY};
use super::{Interview, proposal, samples};
use crate::base::error::Result;
use crate::exchange::question::{Choice, Question, QuestionKind};
use crate::exchange::sheet::heading::ColumnHeading;
use crate::exchange::sheet::mapping::{Cells, ColumnLine, ColumnRule, MappedColumn, Mapping};
use crate::exchange::sheet::preset::Preset;
use crate::exchange::sheet::refusal::SheetRefusal;
use crate::model::Key;

/// The choice that keeps an earlier rule, if the menu has no entry for that rule.
const AS_BEFORE: &str = "as-before";

impl Interview<'_> {
    /// The plain preset only guesses at some headings, so those columns are made undecided and
    /// asked about. The guesses stay if nobody can be asked and every heading is known, since such
    /// a spreadsheet was probably made to our names.
    pub(super) fn undo_doubtful_guesses(&mut self) -> Result<()> {
        let (sheet, mapping) = (&*self.sheet, &self.sheet.mapping);
        let is_unknown = |cells: Cells| !mapping.is_decided(&cells.column.name);
        if mapping.preset.name != Preset::plain().name
            || !self.options.can_ask && !sheet.filled_columns().any(is_unknown)
        {
            return Ok(());
        }
        let guessed = sheet.filled_columns().map(|cells| cells.column).filter(|column| {
            mapping.new_columns.contains(&column.name)
                && !mapping.is_id(&column.name)
                && mapping.rule(&column.name).is_some_and(|rule| is_guess(&column.heading, rule))
        });
        let lines = guessed.map(|column| ColumnLine::new(&column.name, ColumnRule::Undecided));
        self.sheet.mapping = mapping.with_lines(&Vec::from_iter(lines))?;
        Ok(())
    }

    /// Refuses a spreadsheet that has lost an undecided column which, in another mapping, holds
    /// rows back. Renaming or deleting the column must not publish those rows.
    pub(super) fn refuse_deleted_columns(&mut self) -> Result<()> {
        let (tables, mapping) = (&self.sheet.tables, &self.sheet.mapping);
        let lost = mapping.columns.iter().filter(|entry| {
            entry.rule == ColumnRule::Undecided
                && tables.iter().all(|table| table.column(&entry.name).is_none())
        });
        let lost: Vec<_> = lost.collect();
        let Some(table) = tables.first().filter(|_| !lost.is_empty()) else { return Ok(()) };
        let others = Mapping::all(&self.lookup.archive.root)?;
        for MappedColumn { name, .. } in lost {
            let earlier = earlier_answer(name, mapping, &others);
            if let Some((_, other)) = earlier.filter(|(rule, _)| rule.guards_publication()) {
                let cause = format!(
                    "the column `{name}` is gone, and in {} it decides what is published",
                    other.path.display()
                );
                let remedy = format!("delete its line in {}", mapping.path.display());
                self.sheet.errors.push(table.error_in_header(SheetRefusal::new(
                    cause,
                    "put it back",
                    remedy,
                )));
            }
        }
        Ok(())
    }

    /// `likely_id` is the column that is proposed for the ids. It is not asked about until that
    /// question is answered.
    pub(super) fn columns(&mut self, likely_id: Option<&str>) -> Result<()> {
        let (sheet, mapping) = (&*self.sheet, &self.sheet.mapping);
        let is_asked = |cells: &Cells| {
            let (name, heading) = (&cells.column.name, &cells.column.heading);
            // A second column with the id column's heading is reported as an error instead.
            let is_decided = mapping.is_decided(name) || mapping.is_id(heading);
            let is_ours = mapping.preset.is_export() && name.to_lowercase().starts_with("oaigen");
            Some(&**name) != likely_id && (!is_decided || self.options.ask_again && !is_ours)
        };
        let asked: Vec<_> = sheet.columns().filter(is_asked).collect();
        if asked.is_empty() {
            return Ok(());
        }
        let others = Mapping::all(&self.lookup.archive.root)?;
        let (mut lines, mut left_out) = (Vec::new(), Vec::new());
        for cells in asked {
            let name = &cells.column.name;
            let earlier = earlier_answer(name, mapping, &others);
            // An empty column is usually not asked about. But in a status column, an empty cell may
            // hold its row back.
            let was_guard = earlier.is_some_and(|(rule, _)| rule.guards_publication());
            if cells.is_empty() && !was_guard {
                continue;
            }
            let question = self.about_column(&cells, earlier);
            let is_unknown = self.options.leave_out_unknown && !mapping.is_decided(name);
            let rule = match self.answers.one(&question) {
                Some(AS_BEFORE) => earlier.map(|(rule, _)| rule.clone()),
                Some(value) => menu::rule(value, &cells, mapping.preset, &self.lookup),
                None if is_unknown && !question.may_hold => {
                    left_out.push(name.clone());
                    Some(ColumnRule::Ignore)
                }
                None => None,
            };
            match rule {
                Some(rule) if mapping.rule(name) == Some(&rule) => {}
                Some(rule) => lines.push(ColumnLine::new(name, rule)),
                None => self.unanswered.push(question),
            }
        }
        self.sheet.mapping = mapping.with_lines(&lines)?;
        self.sheet.left_out_unknown.extend(left_out);
        Ok(())
    }

    fn about_column(&self, cells: &Cells, earlier: Option<(&ColumnRule, &Mapping)>) -> Question {
        let (name, mapping) = (&cells.column.name, &self.sheet.mapping);
        let source_is_public = self.lookup.archive.settings.source_is_public();
        let has_holding_cells = proposal::holding_cells(cells).next().is_some();
        let mut choices = menu::choices(has_holding_cells, source_is_public);
        let mut proposed = proposal::for_column(cells, mapping, &self.lookup).to_owned();
        let may_be_status = proposal::may_be_status(cells, mapping);
        let guarded = earlier.is_some_and(|(rule, _)| rule.guards_publication());
        if let Some((rule, source)) = earlier {
            let is_own = source.path == mapping.path;
            let gives_rule = |choice: &&Choice| {
                menu::rule(&choice.value, cells, mapping.preset, &self.lookup).as_ref()
                    == Some(rule)
            };
            let fitting: Vec<_> = choices.iter().filter(gives_rule).collect();
            let usual = fitting.iter().find(|choice| choice.value == proposed).or(fitting.last());
            let value = usual.map_or(AS_BEFORE, |choice| &choice.value).to_owned();
            if value == AS_BEFORE {
                let label = match is_own {
                    true => format!("As it is now: {}", rule.summary()),
                    false => format!("As in {}: {}", source.name(), rule.summary()),
                };
                choices.insert(0, Choice::new(AS_BEFORE, label));
            }
            // An answer for another spreadsheet is not proposed if this column is hidden or has
            // remarks about restrictions, since the keeper had not seen those.
            if is_own || guarded || proposed != REMARKS && !cells.column.hidden {
                proposed = value;
            }
        }
        if source_is_public && proposed == STAFF_ONLY {
            proposed = LEAVE_OUT.to_owned();
        }
        Question {
            samples: samples(proposal::holding_cells(cells).chain(cells.filled())),
            proposed: vec![proposed],
            may_hold: may_be_status || guarded || has_holding_cells,
            ..Question::new(QuestionKind::Column, name, format!("What is {name}?"), choices)
        }
    }
}

/// Whether the plain preset's rule for this heading is often wrong in other people's spreadsheets.
fn is_guess(heading: &str, rule: &ColumnRule) -> bool {
    let name = ColumnHeading::of(heading);
    // A prefix such as `dc.` says that Dublin Core's meaning is meant.
    name.whole == name.bare
        && match rule.key() {
            // To most keepers, the source of an item is the person who gave it.
            Some(Key::Source) => heading != Key::Source.name(),
            Some(Key::IsPartOf) => name.key().is_none(),
            _ => *rule == ColumnRule::Ignore,
        }
}

/// The column's rule in its own mapping, or else the strictest that another mapping has for it.
fn earlier_answer<'m>(
    name: &str,
    own: &'m Mapping,
    others: &'m [Mapping],
) -> Option<(&'m ColumnRule, &'m Mapping)> {
    let decided = |mapping: &'m Mapping| {
        Some((mapping.rule(name).filter(|rule| **rule != ColumnRule::Undecided)?, mapping))
    };
    let others = others.iter().filter(|other| other.name() != own.name()).filter_map(decided);
    decided(own)
        .or(others.max_by_key(|(rule, _)| (rule.guards_publication(), rule.holds_anything_back())))
}
