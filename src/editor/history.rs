//! The last changes, and undoing one of them.

use axum::Router;
use chrono::Utc;
use minijinja::value::Serde;
use minijinja::{Value, context};

use super::{Editor, Fields, Request, Response, Snapshot, get, post, words};
use crate::archive::changes::{self, CHANGES_KEPT, HIDDEN_FOLDER, Outcome};
use crate::archive::policy::Reason;
use crate::base::error::Result;

pub fn routes() -> Router<Editor> {
    Router::new().route("/history", get(show)).route("/undo", post(undo))
}

fn show(request: &Request) -> Result<Response> {
    request.render("history.html", page(request, None, None))
}

fn page(request: &Request, stale_path: Option<String>, error: Option<Value>) -> Value {
    context! {
        changes => Serde(&changes::history(request.root())),
        now => Utc::now().timestamp(),
        most => CHANGES_KEPT,
        hidden_folder => HIDDEN_FOLDER,
        stale_path,
        error,
    }
}

fn undo(request: &Request) -> Result<Response> {
    let number = request.form.text("change").parse().unwrap_or(0);
    let held_before = awaiting_reopening(&*request.snapshot()?);
    let notice = match changes::undo(request.root(), number) {
        Ok(Outcome::Saved) => {
            let is_held = awaiting_reopening(&*request.snapshot()?) > held_before;
            if is_held { "changes_undone_but_closed" } else { "changes_undone" }
        }
        Ok(Outcome::Unchanged) => "changes_nothing_to_undo",
        Ok(Outcome::Stale(path)) => {
            return request.refuse("history.html", page(request, Some(path), None));
        }
        Err(error) => {
            let error = Some(request.explain(&error));
            return request.refuse("history.html", page(request, None, error));
        }
    };
    request.redirect(return_address(request).unwrap_or("/history"), &words::plain(notice))
}

fn awaiting_reopening(snapshot: &Snapshot) -> usize {
    snapshot.items.iter().filter(|entry| entry.reasons.iter().any(Reason::awaits_reopening)).count()
}

/// The page on which Undo was pressed, if its file is still there.
fn return_address(request: &Request) -> Option<&str> {
    let back = request.form.get("back")?;
    let query = back.split_once('?').unwrap_or_default().1;
    let is_there =
        |path: &str| changes::inside(request.root(), path).is_ok_and(|file| file.exists());
    let query = Fields::parse(query.as_bytes());
    query.get("path").is_none_or(is_there).then_some(back)
}
