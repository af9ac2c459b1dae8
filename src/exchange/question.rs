//! What an import asks the keeper, as data that a terminal or a web page can show.
//!
//! A front shows the questions, collects the answers, and runs the import again with all the
//! answers that it has so far. That run may have further questions.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Serialize)]
pub struct Question {
    /// The same in every run, so that an answer finds its question again.
    pub id: String,
    pub kind: QuestionKind,
    /// What it is about: a column's name, an item's file or a source's name.
    pub subject: String,
    /// The question itself, as a sentence.
    pub text: String,
    /// Some cells or lines that help to answer. They may be private, so keep them out of logs.
    pub samples: Vec<String>,
    pub choices: Vec<Choice>,
    /// Any number of the choices may be ticked. Otherwise exactly one is chosen.
    pub takes_several: bool,
    /// The values of the choices that are selected at first. Accepting them never publishes
    /// anything by mistake.
    pub proposed: Vec<String>,
    /// The answer may decide what is published, so `--leave-out-unknown` never gives it.
    pub may_hold: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum QuestionKind {
    /// Which tabs of a workbook hold items.
    Tabs,
    /// Whether a file is a source that was imported before.
    Source,
    /// Which column holds the ids.
    IdColumn,
    /// What a column is.
    Column,
    /// Which cells of a column publish their rows.
    PublishingCells,
    HiddenRows,
    /// Whether all the rows of an export that has no status are public.
    AllPublic,
    /// Which of the parents that cannot be found are public.
    PublicParents,
    /// Whether the day or the month comes first in dates.
    DateOrder,
    /// Whether scans that are named after the ids belong to the rows.
    ScansById,
    /// Whether rows replace the empty drafts that were made of their scans.
    ScanDrafts,
    /// Which statements of rights keep a scan offline.
    Rights,
    Conflict,
    /// What becomes of items whose rows are gone.
    Gone,
}

#[derive(Clone, Debug, Serialize)]
pub struct Choice {
    /// What an answer holds.
    pub value: String,
    /// What the keeper reads.
    pub label: String,
}

/// The values of the choices that the keeper took, by the id of each question.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Answers(pub BTreeMap<String, Vec<String>>);

impl QuestionKind {
    /// A spreadsheet may raise any number of these, so a front offers to answer many at once.
    pub fn is_about_one_item(self) -> bool {
        matches!(self, Self::Conflict | Self::Gone)
    }
}

/// The questions that can be answered together, because they are of the same kind as the first.
pub fn independent(questions: &[Question]) -> Vec<&Question> {
    let Some(first) = questions.first() else { return Vec::new() };
    questions.iter().filter(|question| question.kind == first.kind).collect()
}

impl Choice {
    pub fn new(value: impl Into<String>, label: impl Into<String>) -> Self {
        Self { value: value.into(), label: label.into() }
    }
}

impl Question {
    /// A question with one answer. The first choice is proposed.
    pub fn new(kind: QuestionKind, subject: &str, text: String, choices: Vec<Choice>) -> Self {
        Self {
            id: format!("{kind:?}:{subject}"),
            kind,
            subject: subject.to_owned(),
            text,
            samples: Vec::new(),
            proposed: Vec::from_iter(choices.first().map(|choice| choice.value.clone())),
            choices,
            takes_several: false,
            may_hold: false,
        }
    }

    /// Whether these values are an answer that the question offers.
    pub fn accepts(&self, values: &[String]) -> bool {
        let is_offered = |value: &String| self.choices.iter().any(|it| it.value == *value);
        (self.takes_several || values.len() == 1) && values.iter().all(is_offered)
    }
}

impl Answers {
    pub fn give(&mut self, question: &Question, values: Vec<String>) {
        self.0.insert(question.id.clone(), values);
    }

    /// The values that were chosen. An answer that the question does not offer counts as none, so
    /// the question is asked again.
    pub fn to(&self, question: &Question) -> Option<&[String]> {
        let values = self.0.get(&question.id)?;
        question.accepts(values).then_some(values)
    }

    /// The value that was chosen, for a question with one answer.
    pub fn one(&self, question: &Question) -> Option<&str> {
        self.to(question)?.first().map(String::as_str)
    }
}
