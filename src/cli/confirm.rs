//! `--confirm`, and the same questions on a terminal.

use super::diagnostics;
use super::results::Results;
use crate::base::error::{Error, Result};
use crate::base::named::Named;
use crate::base::text::first_lines;
use crate::build::{Answer, Outcome, Question};
use crate::ledger::guards::Hazard;

#[derive(clap::Args)]
pub struct Confirmed {
    /// Confirm a change that looks like an accident, or reopen what was closed
    #[arg(long = "confirm", value_name = "WHAT", value_delimiter = ',', long_help = help())]
    pub answers: Vec<Answer>,
}

fn help() -> String {
    let reopen = (
        "reopen=ID",
        "Publish this item again after it was taken down or its scans were closed; `all` means every such item",
    );
    let words = Hazard::all().map(|hazard| (hazard.name(), hazard.help())).chain([reopen]);
    let lines: String = words.map(|(word, meaning)| format!("\n- {word}: {meaning}")).collect();
    format!("Confirm a change that looks like an accident, or reopen what was closed\n{lines}")
}

/// Runs an operation that builds. On a terminal, it asks about each thing that would stop the build
/// or be held back, and runs the operation again with the answers. The operation's second argument
/// tells it which questions to stop for.
pub fn run_with_questions<T>(
    answers: &[Answer],
    results: &Results,
    operation: impl Fn(&[Answer], &dyn Fn(&Question) -> bool) -> Result<Outcome<T>>,
) -> Result<T> {
    let (mut answers, mut asked) = (answers.to_vec(), Vec::new());
    loop {
        let is_wanted = |question: &Question| results.may_ask() && !asked.contains(&question.text);
        let (questions, prepared) = match operation(&answers, &is_wanted)? {
            Outcome::Done(result) => return Ok(result),
            Outcome::Asks(questions, prepared) => (questions, prepared),
        };
        for question in questions {
            let chosen = if ask(&question)? { Some(question.if_yes) } else { question.if_no };
            let Some(chosen) = chosen else {
                diagnostics::print(&prepared.warnings_and_hazards());
                return Err(Error::Failed("nothing was built".to_owned()));
            };
            answers.extend(chosen);
            asked.push(question.text);
        }
    }
}

fn ask(question: &Question) -> Result<bool> {
    eprintln!("{}", first_lines(question.details.iter()));
    let prompt = dialoguer::Confirm::new().with_prompt(&question.text).wait_for_newline(true);
    let answer = prompt.default(false).interact();
    answer.map_err(|error| Error::Outside(format!("cannot ask on this terminal: {error}")))
}
