//! What a build asks the keeper, and her answers.

use std::str::FromStr;

use super::Prepared;
use crate::archive::policy::{HeldBack, Reason, Reopen};
use crate::base::diagnostic::Refusal;
use crate::base::named::Named;
use crate::base::text::count;
use crate::ledger::guards::Hazard;

/// One word of `--confirm`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Answer {
    /// What looks like an accident is intended.
    Meant(Hazard),
    Reopen(Reopen),
}

/// One cause for which a build stops, or holds something back.
pub struct Question {
    /// `None` for the question about reopening.
    pub hazard: Option<Hazard>,
    pub text: String,
    /// One line for each item or file that the question is about.
    pub details: Vec<String>,
    pub if_yes: Vec<Answer>,
    /// `None` if a no stops the build.
    pub if_no: Option<Vec<Answer>>,
}

impl FromStr for Answer {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        match text.split_once('=').unwrap_or((text, "")) {
            ("reopen", "") => {
                Err(Refusal::new("`reopen` names no item", "write reopen=ID, or reopen=all"))
            }
            ("reopen", "all") => Ok(Self::Reopen(Reopen::All)),
            ("reopen", id) => Ok(Self::Reopen(Reopen::Item(id.to_owned()))),
            _ => Hazard::named(text, "a word to confirm").map(Self::Meant),
        }
    }
}

impl Answer {
    /// The answer that reopens only this item or file, if it is waiting to be reopened.
    pub fn reopening(held: &HeldBack) -> Option<Self> {
        let reopen = match (&held.identifier, &held.reason) {
            (_, reason) if !reason.awaits_reopening() => return None,
            (Some(identifier), _) => Reopen::Item(identifier.to_string()),
            (None, Reason::SameFile { hash, .. }) => Reopen::StaticFile(*hash),
            (None, _) => return None,
        };
        Some(Self::Reopen(reopen))
    }

    pub(super) fn hazards(answers: &[Self]) -> Vec<Hazard> {
        let hazard = |answer: &Self| if let Self::Meant(it) = answer { Some(*it) } else { None };
        answers.iter().filter_map(hazard).collect()
    }

    pub(super) fn reopenings(answers: &[Self]) -> Vec<Reopen> {
        let reopen =
            |answer: &Self| if let Self::Reopen(it) = answer { Some(it.clone()) } else { None };
        answers.iter().filter_map(reopen).collect()
    }
}

impl Prepared {
    /// The question about reopening comes first, because its answer can raise further questions.
    pub fn questions(&self) -> Vec<Question> {
        let mut questions = Vec::from_iter(self.question_about_reopening());
        for hazard in Hazard::all() {
            let stops = self.hazards.iter().filter(|(kind, _)| *kind == hazard);
            let details = stops.map(|(_, stop)| format!("{}: {}", stop.path.display(), stop.cause));
            let details: Vec<_> = details.collect();
            let if_no = hazard.other_answer().map(|other| vec![Answer::Meant(other)]);
            let (text, if_yes) = (hazard.question().to_owned(), vec![Answer::Meant(hazard)]);
            questions.extend((!details.is_empty()).then_some(Question {
                hazard: Some(hazard),
                text,
                details,
                if_yes,
                if_no,
            }));
        }
        questions
    }

    fn question_about_reopening(&self) -> Option<Question> {
        let waiting = self.withheld.held.iter().filter(|held| held.reason.awaits_reopening());
        let details = waiting.map(|held| format!("{}: {}", held.shown_path(), held.reason));
        let details: Vec<_> = details.collect();
        let text = match details.len() {
            0 => return None,
            1 => "This was closed before, and nothing closes it now. Make it public?".to_owned(),
            many => format!(
                "These {} were closed before, and nothing closes them now. Make all of them public?",
                count(many, "thing")
            ),
        };
        let if_yes = vec![Answer::Reopen(Reopen::All)];
        Some(Question { hazard: None, text, details, if_yes, if_no: Some(Vec::new()) })
    }
}
