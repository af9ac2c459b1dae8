//! Gathers all that the Item screen shows.

use minijinja::value::Serde;
use minijinja::{Value, context};
use serde::Serialize;

use super::fields::{self, Sources};
use super::form::Edits;
use super::opened::Opened;
use crate::archive::Status;
use crate::archive::edit::lines::key_on_line;
use crate::base::diagnostic::{Diagnostic, Position, Refusal};
use crate::base::error::{Error, Result};
use crate::editor::{Request, Snapshot, list, pages};
use crate::model::Key;

/// A save that was refused. It is empty when the item is only being shown.
#[derive(Default)]
pub struct Attempt {
    pub edits: Edits,
    pub problems: Vec<Problem>,
    /// Whether the file has changed since the form was shown.
    pub is_stale: bool,
    pub failure: Option<Error>,
}

/// An error or a warning, with the key of the field beside which it is shown.
#[derive(Clone, PartialEq, Serialize)]
pub struct Problem {
    pub key: Option<&'static str>,
    pub is_error: bool,
    cause: String,
    remedy: String,
}

impl Problem {
    pub fn error(key: Option<Key>, Refusal { cause, remedy }: Refusal) -> Self {
        Self { key: key.map(Key::name), is_error: true, cause, remedy }
    }

    fn of(diagnostic: &Diagnostic, text: &str) -> Self {
        let Diagnostic { position, cause, remedy, .. } = diagnostic;
        // A problem with the whole item is reported at the start of the file, and does not belong
        // to the key on that line.
        let key = key_on_line(text, position.line).filter(|_| *position != Position::START);
        Self { is_error: diagnostic.is_error(), ..Self::error(key, Refusal::new(cause, remedy)) }
    }
}

/// What a build would say of the item, if its file had this text.
pub fn problems_of(item: &Opened, text: &str, snapshot: &Snapshot) -> Vec<Problem> {
    let found = snapshot.check_item(&item.file, text);
    let own = found.iter().filter(|diagnostic| diagnostic.path == item.file);
    own.map(|diagnostic| Problem::of(diagnostic, text)).collect()
}

pub fn context(request: &Request, item: &Opened, attempt: &Attempt, list: &str) -> Result<Value> {
    let snapshot = request.snapshot()?;
    let entry = snapshot.entry(&item.path);

    let mut problems = attempt.problems.clone();
    let standing = snapshot.diagnostics_of(&item.path).iter();
    problems.extend(standing.map(|diagnostic| Problem::of(diagnostic, &item.text)));

    let mut inherited = item.values.clone();
    snapshot.defaults.apply(&item.file, &mut inherited);
    inherited.retain(|value| value.defaults().is_some());

    let sources = Sources { request, snapshot: &snapshot, item, attempt, inherited: &inherited };
    let panel_path = if entry.is_some() { item.path.as_str() } else { "" };
    Ok(context! {
        path => &item.path,
        version => item.version.to_string(),
        list,
        list_url => list::address(list),
        title => entry.and_then(|entry| entry.title()),
        id => entry.map(|entry| entry.item.identifier.short_name(&snapshot.settings.repository_id)),
        state => Serde(&list::badge(&snapshot, &item.path)),
        awaits_reopening => entry.is_some_and(|it| it.reasons.iter().any(|it| it.awaits_reopening())),
        is_draft => entry.is_some_and(|entry| entry.item.status == Status::Draft),
        has_next => entry.is_some() && list::next_after(&snapshot, list, &item.path).is_some(),
        fields => Serde(&fields::all(&sources)),
        problems => Serde(&problems),
        findings => Serde(&list::findings_of(&snapshot, &item.path)),
        is_stale => attempt.is_stale,
        is_gone => item.is_gone(),
        is_readable => item.is_readable,
        failed => attempt.failure.as_ref().map(|error| request.explain(error)),
        pages => pages::panel(request, panel_path)?,
    })
}
