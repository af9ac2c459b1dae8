//! The build's questions as a form, and the answers that the form gives.

use serde::Serialize;

use super::rows::{Row, Rows};
use crate::base::folder;
use crate::build::{Answer, Prepared};
use crate::editor::Fields;
use crate::ledger::guards::Hazard;

/// Any further items are offered for reopening once these have been dealt with.
const MOST_REOPENINGS: usize = 200;
const MOST_CAUSES: usize = 50;

#[derive(Default, Serialize)]
pub struct Questions {
    /// Nothing is built until each of these has an answer.
    stops: Vec<Stop>,
    reopenings: Vec<Reopening>,
    further_reopenings: usize,
    /// What the keeper has answered already, on the page before this one.
    #[serde(skip)]
    given: Vec<Answer>,
}

#[derive(Serialize)]
struct Stop {
    hazard: Hazard,
    text: String,
    /// Pairs of a file's path and what is wrong with it.
    causes: Vec<(String, String)>,
    further_causes: usize,
    #[serde(skip)]
    if_yes: Vec<Answer>,
    #[serde(skip)]
    if_no: Option<Vec<Answer>>,
}

#[derive(Serialize)]
struct Reopening {
    row: Row,
    #[serde(skip)]
    answer: Answer,
}

impl Questions {
    pub fn of(prepared: &Prepared, rows: &Rows, given: Vec<Answer>) -> Self {
        let root = &prepared.publication.collection.root;
        let mut stops = Vec::new();
        for question in prepared.questions() {
            let Some(hazard) = question.hazard else { continue };
            let about_it = prepared.hazards.iter().filter(|(kind, _)| *kind == hazard);
            let causes =
                about_it.map(|(_, it)| (folder::relative(root, &it.path), it.cause.clone()));
            stops.push(Stop {
                hazard,
                text: question.text,
                causes: causes.take(MOST_CAUSES).collect(),
                further_causes: question.details.len().saturating_sub(MOST_CAUSES),
                if_yes: question.if_yes,
                if_no: question.if_no,
            });
        }
        let held = prepared.withheld.held.iter();
        let mut waiting: Vec<_> =
            held.filter_map(|it| Some((Answer::reopening(it)?, it))).collect();
        // One answer reopens all the pages of an album.
        waiting.dedup_by(|a, b| a.0 == b.0);
        let further_reopenings = waiting.len().saturating_sub(MOST_REOPENINGS);
        let offered = waiting.into_iter().take(MOST_REOPENINGS);
        let reopenings = offered.map(|(answer, held)| Reopening { row: rows.held(held), answer });
        Self { stops, reopenings: reopenings.collect(), further_reopenings, given }
    }

    /// Returns `None` if the form leaves a question open, or answers it so that nothing can be
    /// built. The form names items to reopen by their index on the page, so it cannot reopen one
    /// that was not shown.
    pub fn answers(&self, form: &Fields) -> Option<Vec<Answer>> {
        let mut answers = self.given.clone();
        for stop in &self.stops {
            match form.text(stop.hazard.into()) {
                "yes" => answers.extend_from_slice(&stop.if_yes),
                "no" => answers.extend_from_slice(stop.if_no.as_ref()?),
                _ => return None,
            }
        }
        let ticked =
            form.all("reopen").filter_map(|it| self.reopenings.get(it.parse::<usize>().ok()?));
        answers.extend(ticked.map(|reopening| reopening.answer.clone()));
        Some(answers)
    }
}
