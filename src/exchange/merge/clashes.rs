//! Notices rows that have the ids of unrelated items, as when two spreadsheets both count from 1.

use std::collections::{HashMap, HashSet};

use super::candidate::Conflicts;
use super::decide::Merge;
use super::decision::Decision;
use super::destination::first;
use crate::base::text::count;
use crate::exchange::question::{Answers, Choice, Question, QuestionKind};
use crate::model::Key;

const SAME_ITEMS: &str = "same-items";
const OTHER_ITEMS: &str = "other-items";
const MOST_SAMPLES: usize = 5;

pub struct Clash {
    /// The indexes of the candidates. There is at least one.
    pub rows: Vec<usize>,
    /// The source that their items came from.
    pub source: String,
    pub kind: ClashKind,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ClashKind {
    /// The rows would overwrite the items of another source.
    OtherSource,
    /// The file has the path of an earlier source, but every row has a different title.
    AllRetitled,
    /// The rows have each other's titles.
    Renumbered,
}

impl Clash {
    pub fn cause(&self) -> String {
        let rows = count(self.rows.len(), "row");
        match self.kind {
            ClashKind::Renumbered => format!(
                "in {rows}, starting here, the title is one that another row had before, as if the ids had been renumbered or sorted without their rows"
            ),
            _ => format!(
                "{rows} with the ids of items imported earlier from the spreadsheet `{}` would overwrite those items, starting with this row",
                self.source
            ),
        }
    }
}

/// `prefix` is put before each id if the keeper answers that the rows are other items.
fn question(source: &str, text: String, prefix: &str) -> Question {
    let choices = vec![
        Choice::new("stop", "I am not sure: import nothing"),
        Choice::new(OTHER_ITEMS, format!("Other items: add them, with `{prefix}` before each id")),
        Choice::new(SAME_ITEMS, "The same items: change them as this spreadsheet says"),
    ];
    Question::new(QuestionKind::Source, source, text, choices)
}

/// Whether the keeper has answered that the file's rows are new items, and not those of `source`.
pub fn are_other_items(source: &str, answers: &Answers) -> bool {
    answers.one(&question(source, String::new(), "")) == Some(OTHER_ITEMS)
}

/// Finds a clash that stops the import. It comes with a question, unless the keeper has answered
/// that she is not sure.
pub fn find(merge: &Merge, decisions: &[Decision]) -> Option<(Clash, Option<Question>)> {
    let source = merge.source;
    let clash = clash(merge, decisions).filter(|_| source.conflicts != Conflicts::UseSource)?;
    let text = format!(
        "This spreadsheet would change {} that came from the spreadsheet `{}`. Are its rows about those items?",
        count(clash.rows.len(), "item"),
        clash.source
    );
    let mut question = question(source.name, text, source.prefix_if_new);
    if clash.kind == ClashKind::Renumbered {
        question.text.insert_str(0, "Some rows have the titles that other rows had. ");
        question.choices.retain(|choice| choice.value != OTHER_ITEMS);
    }
    let sample = |decision: &Decision| {
        let new = decision.overwrites.new_title.as_ref().map(|title| format!(" -> {title}"));
        let old = old_title(merge, decision).unwrap_or_default();
        format!("{}: {old}{}", decision.subject.id, new.unwrap_or_default())
    };
    question.samples.extend(clash.rows.iter().take(MOST_SAMPLES).map(|at| sample(&decisions[*at])));
    match source.answer(&question) {
        Some(SAME_ITEMS) => None,
        Some(_) => Some((clash, None)),
        None => Some((clash, Some(question))),
    }
}

fn clash(merge: &Merge, decisions: &[Decision]) -> Option<Clash> {
    let name = merge.source.name;
    let rows = |is_wanted: &dyn Fn(&Decision) -> bool| -> Vec<usize> {
        let from_sheets =
            |it: &Decision| it.subject.item.is_some() && !it.subject.sources.0.is_empty();
        (0..decisions.len())
            .filter(|at| from_sheets(&decisions[*at]) && is_wanted(&decisions[*at]))
            .collect()
    };
    let foreign = rows(&|it| it.overwrites.any_value && !it.subject.sources.has(name));
    if let Some(first) = foreign.first() {
        let source = decisions[*first].subject.sources.iter().next()?.to_owned();
        return Some(Clash { rows: foreign, source, kind: ClashKind::OtherSource });
    }
    let retitled = rows(&|it| it.overwrites.new_title.is_some());
    if retitled.len() < 2 {
        return None;
    }
    let renumbered = renumbered(merge, decisions, &retitled);
    // Another spreadsheet may have been saved over this source's file. Then most titles are quite
    // different, whereas corrected titles stay similar.
    let is_unlike = |at: &usize| {
        let (old, new) = (old_title(merge, &decisions[*at]), &decisions[*at].overwrites.new_title);
        let [old, new] = [old, new.as_deref()].map(|it| it.unwrap_or_default().to_lowercase());
        strsim::sorensen_dice(&old, &new) < 0.5
    };
    let is_all = !merge.source.is_named_by_keeper
        && retitled.len() == rows(&|it| !it.subject.is_skipped).len()
        && retitled.iter().filter(|at| is_unlike(at)).count() * 4 > retitled.len() * 3;
    let (rows, kind) = match renumbered.is_empty() {
        false => (renumbered, ClashKind::Renumbered),
        true if is_all => (retitled, ClashKind::AllRetitled),
        true => return None,
    };
    Some(Clash { rows, source: name.into(), kind })
}

fn old_title<'a>(merge: &Merge<'a>, decision: &Decision) -> Option<&'a str> {
    first(&merge.archive.items[decision.subject.item?].values, Key::Title)
}

/// The rows that take a title which another row gives up, and which no other item has.
fn renumbered(merge: &Merge, decisions: &[Decision], retitled: &[usize]) -> Vec<usize> {
    let mut uses: HashMap<&str, usize> = HashMap::new();
    for title in merge.archive.items.iter().filter_map(|item| first(&item.values, Key::Title)) {
        *uses.entry(title).or_default() += 1;
    }
    let given_up = retitled.iter().filter_map(|at| old_title(merge, &decisions[*at]));
    let given_up: HashSet<_> = given_up.filter(|title| uses[title] == 1).collect();
    let takes_one = |at: &usize| {
        decisions[*at].overwrites.new_title.as_deref().is_some_and(|new| given_up.contains(new))
    };
    retitled.iter().copied().filter(takes_one).collect()
}
