//! What the user must say before any row is imported.

use std::collections::HashSet;

use serde::Serialize;

use super::Sheet;
use super::holding::{CellLists, Effect};
use super::mapping::{self, Cells, ColumnLine, ColumnRule, HIDDEN_ROWS, name_of};
use super::reader::{Column, same_name};
use crate::base::diagnostic::Refusal;
use crate::base::error::{Error, Result};
use crate::base::xml::XmlText;
use crate::base::yaml;
use crate::model::Key;
use crate::model::terms::holding_words;

/// A column with more different cells than this is no list to tick.
const MOST_CELLS: usize = 50;

#[derive(Serialize)]
pub struct Question {
    /// `None` for the rows that a workbook hides.
    pub column: Option<String>,
    /// It may decide what is published, so only the user can answer.
    pub may_hold: bool,
    /// The column's first different cells, an empty one too; or where the hidden rows are.
    #[serde(skip)]
    pub cells: Vec<String>,
    /// A key to offer.
    #[serde(skip)]
    pub suggestion: String,
}

#[derive(Clone)]
pub enum Reply {
    LeaveOut,
    /// Its cells are the rows' ids.
    Id,
    /// To a key, or to another word of a mapping.
    Map(String),
    /// Rows with these cells are published, and those with the question's other cells are not.
    Publish(Vec<String>),
    PublishHiddenRows(bool),
}

impl Reply {
    /// Refuses a word that a mapping does not take alone.
    pub fn map(word: &str) -> Result<Self, Refusal> {
        match ColumnRule::named(word)? {
            ColumnRule::Adds { of, .. } if of.is_empty() => {
                Err(Refusal::new("this needs more than a word", "write it in the mapping"))
            }
            _ => Ok(Self::Map(word.to_owned())),
        }
    }
}

impl Sheet {
    /// Those that may hold rows back come first.
    pub fn questions(&self) -> Vec<Question> {
        let mut questions: Vec<_> = self.columns().filter_map(|it| self.question(it)).collect();
        let hidden = self.tables.iter().flat_map(|table| {
            table.rows.iter().filter(|row| row.hidden).map(|row| table.place_of(row))
        });
        let cells: Vec<_> = hidden.take(MOST_CELLS).collect();
        if self.mapping.hidden_rows.is_none() && !cells.is_empty() {
            questions.push(Question {
                column: None,
                may_hold: true,
                cells,
                suggestion: String::new(),
            });
        }
        questions.sort_by_key(|question| !question.may_hold);
        questions
    }

    /// One of each name.
    pub(super) fn columns(&self) -> impl Iterator<Item = &Column> {
        let mut seen = HashSet::new();
        let columns = self.tables.iter().flat_map(|table| &table.columns);
        columns.filter(move |column| seen.insert(column.name.to_lowercase()))
    }

    fn question(&self, column: &Column) -> Option<Question> {
        let all = Cells { tables: &self.tables, column };
        let lacks_lists =
            matches!(self.mapping.rule(&column.name), Some(ColumnRule::Status { cells: None, .. }));
        // A second column of ids is no question, but an error.
        let is_decided =
            self.mapping.is_decided(&column.name) || self.mapping.is_id(&column.heading);
        if !lacks_lists && (is_decided || all.filled().next().is_none()) {
            return None;
        }
        let mut seen = HashSet::new();
        let cells = all.all().filter(|cell| seen.insert(holding_words::comparable(cell)));
        let cells: Vec<_> = cells.take(MOST_CELLS).map(str::to_owned).collect();
        let may_hold = lacks_lists
            || holding_words::in_heading(&column.heading)
            || self.mapping.rule(&column.heading).is_some_and(ColumnRule::guards_publication)
            || all.filled().any(holding_words::is_limit);
        let suggestion =
            mapping::suggestion(&column.heading).unwrap_or_else(|| Key::Note.name().into());
        Some(Question { column: Some(column.name.clone()), may_hold, cells, suggestion })
    }

    pub fn lacks_ids(&self) -> bool {
        self.mapping.id_columns.is_empty()
    }

    /// Leaves out each undecided column but those that may hold rows back.
    pub fn leave_out_unknown(&mut self) -> Result<()> {
        let mut questions = self.questions();
        questions.retain(|question| !question.may_hold);
        self.left_out_unknown = questions.iter().filter_map(|it| it.column.clone()).collect();
        self.answer(questions.iter().map(|question| (question, Reply::LeaveOut)))
    }

    /// Puts the answers in the mapping, which is not saved yet.
    pub fn answer<'a>(
        &mut self,
        answers: impl Iterator<Item = (&'a Question, Reply)>,
    ) -> Result<()> {
        let mut lines = Vec::new();
        for (question, answer) in answers {
            let name = question.column.as_deref().unwrap_or_default();
            let rule = match answer {
                Reply::PublishHiddenRows(publishes) => {
                    let effect = Some(if publishes { Effect::Publish } else { Effect::Hold });
                    self.mapping =
                        self.mapping.with_setting("hidden_rows", name_of(&HIDDEN_ROWS, &effect))?;
                    continue;
                }
                Reply::Id => {
                    self.mapping = self.mapping.with_setting("id_column", &yaml::scalar(name))?;
                    ColumnRule::Ignore
                }
                Reply::LeaveOut => ColumnRule::Ignore,
                Reply::Map(word) => {
                    self.mapped(name, &word).map_err(|it| Error::Usage(it.to_string()))?
                }
                Reply::Publish(open) => {
                    let mut lists = CellLists::default();
                    open.iter().for_each(|cell| _ = lists.add(cell, Effect::Publish));
                    question.cells.iter().for_each(|cell| _ = lists.add(cell, Effect::Hold));
                    ColumnRule::Status { cells: Some(lists), keeps_access: false }
                }
            };
            lines.push(ColumnLine::new(name, rule));
        }
        self.mapping = self.mapping.with_lines(&lines)?;
        Ok(())
    }

    fn mapped(&self, name: &str, word: &str) -> Result<ColumnRule, Refusal> {
        let mut rule = ColumnRule::named(word)?;
        let column = self.columns().find(|column| same_name(&column.name, name));
        if let (ColumnRule::Values(rule), Some(column)) = (&mut rule, column) {
            let cells = Cells { tables: &self.tables, column };
            rule.separators = mapping::separators(rule, self.mapping.preset, cells.filled());
            rule.label = XmlText::new(&column.heading)
                .ok()
                .filter(|it| rule.field.key == Key::Note && !it.is_empty());
        }
        Ok(rule)
    }
}
