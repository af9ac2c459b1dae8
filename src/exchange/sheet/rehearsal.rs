//! Goes through all of an import's questions without writing, for a front that shows them together.

use std::path::Path;

use super::{ImportOptions, Sheet, SheetReport};
use crate::base::error::Result;
use crate::exchange::merge::Destination;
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
    let mut archive = Destination::open(root, &options.first_settings)?;
    loop {
        let mut sheet = Sheet::read(path, &archive, options.source.as_deref(), &answers)?;
        sheet.decide(&mut archive, &options, &answers)?;
        let mut new = unanswered(&sheet.questions(), &answers);
        // Merging the rows takes the longest, so it waits until the columns are decided.
        if new.is_empty() {
            let report = sheet.import(&archive, None, &options, &answers)?;
            new = unanswered(&report.questions, &answers);
            if new.is_empty() {
                return Ok(Rehearsal { questions, answers, report });
            }
        }
        for question in new {
            let own = chosen(&question).filter(|values| question.accepts(values));
            answers.give(&question, own.unwrap_or_else(|| question.proposed.clone()));
            questions.push(question);
        }
        if archive.differs_from_files() {
            archive = Destination::open(root, &options.first_settings)?;
        }
    }
}

/// The next questions that can be answered together.
fn unanswered(questions: &[Question], answers: &Answers) -> Vec<Question> {
    let next = question::independent(questions).into_iter();
    next.filter(|question| !answers.0.contains_key(&question.id)).cloned().collect()
}
