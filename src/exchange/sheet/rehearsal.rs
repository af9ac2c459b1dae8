//! Goes through all of an import's questions without writing, for a front that shows them together.

use std::path::Path;

use super::{ImportOptions, SheetReport, import};
use crate::base::error::Result;
use crate::exchange::question::{self, Answers, Question};

pub struct Rehearsal {
    /// In the order in which they came up.
    pub questions: Vec<Question>,
    /// One for each of the questions.
    pub answers: Answers,
    /// What an import with these answers would do.
    pub report: SheetReport,
}

/// `chosen` gives the keeper's answer to a question. Where there is none, the proposed one is taken.
/// Answers to questions that no longer come up are never used.
pub fn rehearse(
    root: &Path,
    path: &Path,
    options: &ImportOptions,
    mut chosen: impl FnMut(&Question) -> Option<Vec<String>>,
) -> Result<Rehearsal> {
    let options = ImportOptions { dry_run: true, ..options.clone() };
    let (mut questions, mut answers) = (Vec::new(), Answers::default());
    loop {
        let report = import(root, path, &options, &answers)?;
        let mut new = question::independent(&report.questions);
        new.retain(|question| !answers.0.contains_key(&question.id));
        if new.is_empty() {
            return Ok(Rehearsal { questions, answers, report });
        }
        for question in new {
            let own = chosen(question).filter(|values| question.accepts(values));
            answers.give(question, own.unwrap_or_else(|| question.proposed.clone()));
            questions.push(question.clone());
        }
    }
}
