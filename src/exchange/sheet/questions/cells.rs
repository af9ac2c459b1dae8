//! Asks which cells publish their rows, in the columns that decide that.

use std::collections::HashSet;

use super::{Interview, distinct};
use crate::base::error::Result;
use crate::exchange::question::{Choice, Question, QuestionKind};
use crate::exchange::sheet::holding::{CellLists, Effect};
use crate::exchange::sheet::mapping::{Cells, ColumnLine, ColumnRule};
use crate::model::terms::holding_words;

/// How many remarks that seem harmless are shown beside those that do not.
const MOST_OTHER_REMARKS: usize = 20;

impl Interview<'_> {
    /// If nobody can be asked, a cell that is in no list becomes an error at its row.
    pub(super) fn publishing_cells(&mut self) -> Result<()> {
        let (sheet, mut lines) = (&*self.sheet, Vec::new());
        for cells in sheet.columns() {
            let column = cells.column;
            let Some(ColumnRule::Status { cells: lists, keeps_access }) =
                sheet.mapping.rule(&column.name)
            else {
                continue;
            };
            let is_open = self.unanswered.iter().any(|it| it.subject == column.name);
            if is_open || lists.is_some() && !self.options.can_ask {
                continue;
            }
            let mut lists = lists.clone().unwrap_or_default();
            let Some(question) = question(&cells, &lists) else {
                continue;
            };
            let Some(ticked) = self.answers.to(&question) else {
                self.unanswered.push(question);
                continue;
            };
            let ticked: HashSet<_> = ticked.iter().collect();
            for Choice { value, .. } in &question.choices {
                let effect = if ticked.contains(value) { Effect::Publish } else { Effect::Hold };
                // An ordinary remark publishes anyway, and need not be copied into the mapping.
                if lists.effect(value) != Some(effect) {
                    lists.add(value, effect);
                }
            }
            let rule = ColumnRule::Status { cells: Some(lists), keeps_access: *keeps_access };
            lines.push(ColumnLine::new(&column.name, rule));
        }
        self.sheet.mapping = sheet.mapping.with_lines(&lines)?;
        Ok(())
    }
}

/// `None` if the lists already say what each cell does.
fn question(cells: &Cells, lists: &CellLists) -> Option<Question> {
    let unknown: Vec<_> = distinct(cells.all()).filter(|it| lists.effect(it).is_none()).collect();
    unknown.first()?;
    let unlisted = distinct(cells.all()).filter(|it| !lists.has(it) && lists.effect(it).is_some());
    let ordinary: Vec<_> = unlisted.take(MOST_OTHER_REMARKS).collect();
    let choice = |cell: &&str| Choice::new(*cell, if cell.is_empty() { "(empty)" } else { cell });
    // `yes` is not proposed, as only the keeper knows whether it means public or private.
    let says_public = |cell: &&&str| {
        let word = holding_words::usual_spelling(cell).unwrap_or(cell).to_lowercase();
        ["open", "public", "published"].contains(&&*word)
    };
    let proposed = unknown.iter().filter(says_public).chain(&ordinary);
    let (name, choices) = (&cells.column.name, unknown.iter().chain(&ordinary).map(choice));
    let text = format!(
        "Which values of {name} mean that an item may be published? The other items become drafts."
    );
    Some(Question {
        takes_several: true,
        proposed: proposed.map(|cell| cell.to_string()).collect(),
        may_hold: true,
        ..Question::new(QuestionKind::PublishingCells, name, text, choices.collect())
    })
}
