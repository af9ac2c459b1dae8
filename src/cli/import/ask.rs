//! Shows an import's questions on the terminal, and collects the answers.

use dialoguer::console::Term;
use dialoguer::{Confirm, MultiSelect, Select};

use crate::base::error::{Error, Result};
use crate::base::text::{count, quote_within};
use crate::exchange::question::{self, Answers, Question};

/// The choices that have plain names fit on this many lines of a menu. The remaining keys follow on
/// later pages.
const MENU_LINES: usize = 16;
/// With more questions of one kind than this, one answer can be given for all.
const FEW: usize = 3;

/// Asks the first question, as its answer may change the others. Questions about single items do
/// not depend on each other, so those are asked in a row. Returns `false` after Esc.
pub fn next(questions: &[Question], answers: &mut Answers) -> Result<bool> {
    let Some(first) = questions.first() else { return Ok(false) };
    if answers.0.is_empty() {
        eprintln!("Enter takes the marked answer, and the arrow keys choose another. Esc stops.");
    }
    let alike =
        if first.kind.is_about_one_item() { question::independent(questions) } else { vec![first] };
    all(&alike, answers).map_err(|error| Error::Outside(format!("cannot ask: {error}")))
}

fn all(questions: &[&Question], answers: &mut Answers) -> dialoguer::Result<bool> {
    for (at, question) in questions.iter().enumerate() {
        if answers.to(question).is_some() {
            continue;
        }
        let Some(values) = one(question)? else { return Ok(false) };
        if at == 0 && questions.len() > FEW {
            let others = count(questions.len() - 1, "other question");
            let prompt = format!("Give the same answer to {others} like this?");
            if Confirm::new().with_prompt(prompt).default(false).interact()? {
                questions.iter().for_each(|other| answers.give(other, values.clone()));
            }
        }
        answers.give(question, values);
    }
    Ok(true)
}

fn one(question: &Question) -> dialoguer::Result<Option<Vec<String>>> {
    // A menu is not redrawn properly if one of its lines wraps.
    let width = usize::from(Term::stderr().size().1).max(40) - 10;
    eprintln!("\n{}", question.text.replace(char::is_control, " "));
    question.samples.iter().for_each(|it| eprintln!("    | {}", quote_within(it, 4 * width)));
    let choices = &question.choices;
    for choice in choices.iter().filter(|it| it.label.chars().count() > width) {
        eprintln!("    In full: {}", quote_within(&choice.label, 10 * width));
    }
    let labels = choices.iter().map(|choice| quote_within(&choice.label, width));
    let is_proposed = choices.iter().map(|choice| question.proposed.contains(&choice.value));
    let chosen = if question.takes_several {
        let list = MultiSelect::new().with_prompt("Space ticks or unticks, Enter goes on");
        list.items_checked(labels.zip(is_proposed)).max_length(MENU_LINES).interact_opt()?
    } else {
        let proposed = is_proposed.into_iter().position(|it| it).unwrap_or(0);
        // The proposed answer comes first, so that it is visible however long the menu is.
        let others = (0..choices.len()).filter(|at| *at != proposed);
        let (order, labels) =
            (Vec::from_iter([proposed].into_iter().chain(others)), Vec::from_iter(labels));
        let menu = Select::new().with_prompt("Answer").items(order.iter().map(|at| &labels[*at]));
        menu.default(0).max_length(MENU_LINES).interact_opt()?.map(|at| vec![order[at]])
    };
    Ok(chosen.map(|chosen| chosen.into_iter().map(|at| choices[at].value.clone()).collect()))
}
