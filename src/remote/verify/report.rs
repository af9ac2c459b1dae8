//! What the checks found.

use std::fmt;

use serde::Serialize;

use crate::base::error::{Error, Result};
use crate::base::text::count;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Nature {
    /// Someone has to fix it.
    Lasting,
    /// It may go away by itself, as an unfinished upload or a cache can cause it.
    Temporary,
    Network,
}

#[derive(Clone, Debug, Serialize)]
pub struct Problem {
    #[serde(skip)]
    pub nature: Nature,
    /// What was asked, and what came back.
    pub seen: String,
    pub cause: String,
    pub remedy: String,
}

impl Problem {
    pub fn new(
        seen: impl Into<String>,
        cause: impl Into<String>,
        remedy: impl Into<String>,
    ) -> Self {
        Self {
            nature: Nature::Lasting,
            seen: seen.into(),
            cause: cause.into(),
            remedy: remedy.into(),
        }
    }

    pub fn temporary(self) -> Self {
        Self { nature: Nature::Temporary, ..self }
    }
}

#[derive(Debug)]
enum Line {
    Passed(String),
    Note(String),
    Failed(Problem),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Conclusion {
    Passed,
    /// The site is right, but it was first seen to be so only after the time of some pending
    /// datestamps. A harvester that came in between may have missed those records.
    Late,
    Failed,
    Unreachable,
}

#[derive(Debug, Default)]
pub struct Verification {
    lines: Vec<Line>,
    /// How many records were late, as in [`Conclusion::Late`].
    pub(super) late: usize,
}

impl Verification {
    pub(super) fn pass(&mut self, what: impl Into<String>) {
        self.lines.push(Line::Passed(what.into()));
    }

    pub(super) fn note(&mut self, text: impl Into<String>) {
        self.lines.push(Line::Note(text.into()));
    }

    /// Each cause is reported once, however many requests fail because of it.
    pub(super) fn fail(&mut self, problem: Problem) {
        if self.problems().all(|known| known.cause != problem.cause) {
            self.lines.push(Line::Failed(problem));
        }
    }

    pub(super) fn check<T>(&mut self, what: &str, outcome: Result<T, Problem>) -> Option<T> {
        outcome.inspect(|_| self.pass(what)).map_err(|problem| self.fail(problem)).ok()
    }

    fn problems(&self) -> impl Iterator<Item = &Problem> {
        self.lines.iter().filter_map(|line| match line {
            Line::Failed(problem) => Some(problem),
            _ => None,
        })
    }

    /// The cause of a problem that waiting may cure.
    pub fn temporary_cause(&self) -> Option<&str> {
        let temporary = self.problems().find(|problem| problem.nature != Nature::Lasting);
        temporary.map(|problem| problem.cause.as_str())
    }

    pub fn conclusion(&self) -> Conclusion {
        if self.late > 0 {
            Conclusion::Late
        } else if self.problems().any(|problem| problem.nature == Nature::Network) {
            Conclusion::Unreachable
        } else if self.problems().next().is_some() {
            Conclusion::Failed
        } else {
            Conclusion::Passed
        }
    }

    pub fn to_json(&self) -> serde_json::Value {
        let problems: Vec<_> = self.problems().collect();
        serde_json::json!({ "outcome": self.conclusion(), "late": self.late, "problems": problems })
    }

    /// The error that the command ends with, unless all is well.
    pub fn conclude(&self) -> Result<()> {
        match self.conclusion() {
            Conclusion::Passed => Ok(()),
            Conclusion::Late => Err(Error::Failed(format!(
                "harvesters may have missed {}: build and upload again, or run `oaigen publish`",
                count(self.late, "record")
            ))),
            Conclusion::Failed => {
                Err(Error::Failed(format!("{} failed", count(self.problems().count(), "check"))))
            }
            Conclusion::Unreachable => Err(Error::Outside("a server could not be reached".into())),
        }
    }
}

impl fmt::Display for Verification {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for line in &self.lines {
            match line {
                Line::Passed(what) => writeln!(f, "ok      {what}"),
                Line::Note(text) => writeln!(f, "note    {text}"),
                Line::Failed(Problem { seen, cause, remedy, .. }) => {
                    writeln!(f, "FAILED  {cause}\n        Seen: {seen}\n        To fix: {remedy}")
                }
            }?;
        }
        match self.conclusion() {
            Conclusion::Passed => f.write_str("All is well."),
            Conclusion::Late => f.write_str("The upload was late."),
            Conclusion::Failed | Conclusion::Unreachable => Ok(()),
        }
    }
}
