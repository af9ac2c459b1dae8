//! Finds the published items whose rows have been deleted. Only an answer takes one down.

use std::collections::HashSet;
use std::path::PathBuf;

use super::decide::Merge;
use super::decision::Decision;
use super::destination::{ExistingItem, first};
use super::history::{GONE, LastRow, Line};
use crate::base::error::Result;
use crate::base::folder;
use crate::exchange::question::{Choice, Question, QuestionKind};
use crate::model::Key;

const WITHDRAW: &str = "withdraw";

#[derive(Default)]
pub struct Gone {
    /// Published items that have lost their rows since the last import.
    pub newly: Vec<PathBuf>,
    /// Published items that had lost their rows before that.
    pub earlier: Vec<PathBuf>,
    /// One for each item of `newly` that the keeper has not answered for.
    pub questions: Vec<Question>,
}

/// Also returns the changes to those items, and to their lines in the history.
pub fn find<'a>(merge: &Merge<'a>, decisions: &[Decision]) -> Result<(Gone, Vec<Decision<'a>>)> {
    let (archive, name) = (merge.archive, merge.source.name);
    let with_row: HashSet<_> = decisions.iter().filter_map(|it| it.subject.item).collect();
    let exported_rows = decisions.iter().filter_map(|it| it.subject.exported_rows).max();
    // A file that shares no row with the last file at its path is a new batch. The earlier batch's
    // rows were not deleted, so nobody is asked about them.
    let is_next_batch = !decisions.iter().any(|it| it.subject.sources.has(name));
    let (mut gone, mut changes) = (Gone::default(), Vec::new());
    for (at, item) in archive.items.iter().enumerate().filter(|(at, _)| !with_row.contains(at)) {
        let (short_id, mut decision) = (&merge.index.short_ids[at], Decision::default());
        let last = archive.history.row(short_id).filter(|last| last.sources.has(name));
        let is_news = match (exported_rows, last) {
            // No row was deleted from this export, so an item without a row was made after it.
            (Some(rows), _) if rows > 0 && with_row.len() >= rows => continue,
            (None, None) => continue,
            _ if archive.is_held_by_status(item) => continue,
            (Some(_), _) => true,
            (None, Some(LastRow { sources, mut said })) => {
                let was_reported = said.has_mark(GONE);
                said.set_mark(GONE, true);
                let line = Line::Row { item: short_id, sources, said: &said };
                decision.change.history_lines.push(line.text());
                !was_reported && !is_next_batch
            }
        };
        let question = question(merge, item);
        match merge.source.answer(&question) {
            _ if !is_news => gone.earlier.push(item.path.clone()),
            Some(WITHDRAW) => {
                decision.subject.item = Some(at);
                merge.withdraw(item, &mut decision)?;
            }
            answer => {
                gone.newly.push(item.path.clone());
                gone.questions.extend(answer.is_none().then_some(question));
            }
        }
        changes.push(decision);
    }
    Ok((gone, changes))
}

fn question(merge: &Merge, item: &ExistingItem) -> Question {
    let path = folder::relative(&merge.archive.root, &item.path);
    let text =
        format!("The spreadsheet no longer has a row for {path}. What should happen to the item?");
    let choices = vec![
        Choice::new("leave", "Leave it published"),
        Choice::new(WITHDRAW, "Take it down, and keep its file"),
    ];
    let samples = Vec::from_iter(first(&item.values, Key::Title).map(str::to_owned));
    Question { samples, ..Question::new(QuestionKind::Gone, &path, text, choices) }
}
