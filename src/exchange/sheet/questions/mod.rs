//! What the keeper must say before any row is imported.

mod cells;
mod columns;
mod drafts;
mod menu;
mod proposal;
mod rights;
mod settings;
mod unknown_status;

use std::collections::HashSet;

use super::lookup::Lookup;
use super::mapping::Cells;
use super::{ImportOptions, Sheet};
use crate::base::error::Result;
use crate::exchange::merge::Destination;
use crate::exchange::question::{Answers, Question, QuestionKind};
use crate::model::terms::holding_words;

const MOST_SAMPLES: usize = 5;

/// One pass over all that a spreadsheet may be asked. Answers go into its mapping, which is not
/// saved yet.
struct Interview<'a> {
    sheet: &'a mut Sheet,
    lookup: Lookup<'a>,
    options: &'a ImportOptions,
    answers: &'a Answers,
    unanswered: Vec<Question>,
}

impl Sheet {
    /// The questions that are still unanswered.
    pub fn questions(&self) -> Vec<Question> {
        self.unanswered.clone()
    }

    /// Applies the answers about a harvest's own fields, which are asked about as columns are.
    pub fn decide_fields(
        &mut self,
        archive: &Destination,
        options: &ImportOptions,
        answers: &Answers,
    ) -> Result<()> {
        let mut interview = Interview::new(self, archive, options, answers);
        interview.columns(None)?;
        interview.publishing_cells()?;
        interview.finish();
        Ok(())
    }

    /// Applies the answers to the mapping. Those about rights go into the archive's settings, which
    /// are saved with the items.
    pub(super) fn decide(
        &mut self,
        archive: &mut Destination,
        options: &ImportOptions,
        answers: &Answers,
    ) -> Result<()> {
        // Until the tabs are chosen there are no columns to ask about. The question about tabs
        // replaces the error about them.
        if options.can_ask && !self.unanswered.is_empty() {
            self.errors.clear();
            return Ok(());
        }
        let mut interview = Interview::new(self, archive, options, answers);
        interview.refuse_deleted_columns()?;
        interview.undo_doubtful_guesses()?;
        let likely_id = interview.id_column()?;
        interview.columns(likely_id.as_deref())?;
        interview.publishing_cells()?;
        interview.hidden_rows()?;
        // The remaining questions depend on what the columns are.
        let (mut settings, mut drafts) = (None, Vec::new());
        if options.can_ask && interview.unanswered.is_empty() {
            interview.all_public()?;
            interview.public_parents()?;
            interview.date_order()?;
            interview.scans_by_id()?;
            drafts = interview.scan_drafts();
            settings = interview.rights()?;
        }
        interview.finish();
        archive.replace_drafts(drafts);
        settings.map_or(Ok(()), |text| archive.change_settings(text))
    }

    pub(super) fn columns(&self) -> impl Iterator<Item = Cells<'_>> {
        Cells::of_each_column(&self.tables)
    }

    fn filled_columns(&self) -> impl Iterator<Item = Cells<'_>> {
        self.columns().filter(|cells| !cells.is_empty())
    }
}

impl<'a> Interview<'a> {
    fn new(
        sheet: &'a mut Sheet,
        archive: &'a Destination,
        options: &'a ImportOptions,
        answers: &'a Answers,
    ) -> Self {
        Self { sheet, lookup: Lookup::of(archive), options, answers, unanswered: Vec::new() }
    }

    /// The answer's values. A question without an answer is kept for the keeper.
    fn ask(&mut self, question: Question) -> Option<&'a [String]> {
        let answer = self.answers.to(&question);
        self.unanswered.extend(answer.is_none().then_some(question));
        answer
    }

    fn ask_one(&mut self, question: Question) -> Option<&'a str> {
        self.ask(question)?.first().map(String::as_str)
    }

    fn set(&mut self, setting: &str, value: &str) -> Result<()> {
        self.sheet.mapping = self.sheet.mapping.with_setting(setting, value)?;
        Ok(())
    }

    /// Hands the open questions to the spreadsheet: the one about ids first, then those that may
    /// hold rows back.
    fn finish(mut self) {
        self.unanswered.sort_by_key(|it| (it.kind != QuestionKind::IdColumn, !it.may_hold));
        self.sheet.unanswered = self.unanswered;
    }
}

/// Each cell once, whatever its letter case and spacing.
fn distinct<'c>(cells: impl Iterator<Item = &'c str>) -> impl Iterator<Item = &'c str> {
    let mut seen = HashSet::new();
    cells.filter(move |cell| seen.insert(holding_words::comparable(cell)))
}

fn samples<'c>(cells: impl Iterator<Item = &'c str>) -> Vec<String> {
    distinct(cells).take(MOST_SAMPLES).map(str::to_owned).collect()
}
