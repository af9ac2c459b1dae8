//! Asks whether rows are public, where the spreadsheet does not say.

use super::Interview;
use crate::base::diagnostic::Diagnostic;
use crate::base::error::Result;
use crate::exchange::question::{Choice, Question, QuestionKind};
use crate::exchange::sheet::Sheet;
use crate::exchange::sheet::families::Families;
use crate::exchange::sheet::lookup::Lookup;
use crate::exchange::sheet::refusal::SheetRefusal;

/// A longer list would be too much to tick, so further parents get further questions.
const MOST_PARENTS: usize = 50;

impl Interview<'_> {
    pub(super) fn all_public(&mut self) -> Result<()> {
        if self.sheet.hidden_status_warning().is_none() {
            return Ok(());
        }
        let text = "This export does not say which items are unpublished. Are all of them public?";
        let choices = vec![
            Choice::new("no", "No, or I am not sure: import them as drafts"),
            Choice::new("yes", "Yes: publish them all"),
        ];
        let question = Question::new(QuestionKind::AllPublic, "", text.into(), choices);
        self.ask_one(question).map_or(Ok(()), |answer| self.set("all_public", answer))
    }

    pub(super) fn public_parents(&mut self) -> Result<()> {
        for parents in self.sheet.unknown_parents(&self.lookup).chunks(MOST_PARENTS) {
            let text = "Some rows belong to these albums or series, which are in neither the spreadsheet \
                        nor the archive. Tick those that are public. Rows of the others become drafts.";
            let choices = parents.iter().map(|parent| Choice::new(parent, parent)).collect();
            let question = Question {
                takes_several: true,
                proposed: Vec::new(),
                ..Question::new(QuestionKind::PublicParents, &parents[0], text.into(), choices)
            };
            let Some(public) = self.ask(question) else { continue };
            let held = parents.iter().filter(|parent| !public.contains(parent));
            let mapping = &self.sheet.mapping;
            self.sheet.mapping = mapping
                .with_list("public_parents", mapping.public_parents.iter().chain(public))?
                .with_list("held_parents", mapping.held_parents.iter().chain(held))?;
        }
        Ok(())
    }
}

impl Sheet {
    /// Says why the rows are drafts, until the mapping has an answer.
    pub(crate) fn hidden_status_warning(&self) -> Option<Diagnostic> {
        let mapping = &self.mapping;
        let mut tables = self.tables.iter().filter(|_| mapping.all_public.is_none());
        let table = tables.find(|table| mapping.preset.hides_status(table))?;
        let cause = "this export does not say which items are unpublished, so all are drafts";
        let remedy = format!(
            "if all are public, {} and import again",
            mapping.how_to_set("all_public: yes")
        );
        Some(
            table
                .error_in_header(SheetRefusal::new(cause, "add a column `published`", remedy))
                .into_warning(),
        )
    }

    /// The parents to ask about. This applies only to systems such as AtoM, whose exports often
    /// lack a row's parent. In any other spreadsheet, a missing parent is more likely a mistake,
    /// and is an error.
    fn unknown_parents(&self, lookup: &Lookup) -> Vec<String> {
        if self.mapping.preset.parents_also_named_by.is_none() {
            return Vec::new();
        }
        let layouts: Vec<_> = self.layouts(lookup).collect();
        let rows = layouts.iter().flat_map(|it| it.table.rows.iter().map(move |row| (it, row)));
        let rows: Vec<_> = rows.collect();
        let ids: Vec<_> =
            rows.iter().map(|(layout, row)| layout.id(row).unwrap_or_default()).collect();
        let families = Families::of(&rows, &ids, &mut Vec::new());
        families.unknown_parents.into_iter().map(str::to_owned).collect()
    }
}
