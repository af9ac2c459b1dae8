//! The archive's errors and warnings, and the text of a file, so that they can be mended.

use axum::Router;
use minijinja::{Value, context};

use super::{Editor, Request, Response, get, post, url};
use crate::archive::changes::{self, Change, Outcome, TypedText, Version};
use crate::base::diagnostic::Diagnostic;
use crate::base::error::{Error, Result};
use crate::base::source::{self, MOST_YAML_BYTES};

/// One slip in a folder's defaults can give each of 10,000 items an error.
const MOST_PROBLEMS_SHOWN: usize = 50;

pub fn routes() -> Router<Editor> {
    Router::new().route("/source", get(show)).route("/source", post(save))
}

fn show(request: &Request) -> Result<Response> {
    match request.query.text("path") {
        "" => list_problems(request),
        path => request.render("source.html", context! { file => file(request, path)? }),
    }
}

fn list_problems(request: &Request) -> Result<Response> {
    let snapshot = request.snapshot()?;
    let (errors, warnings): (Vec<_>, Vec<_>) =
        snapshot.diagnostics.iter().partition(|problem| problem.is_error());
    let group = |all: Vec<&Diagnostic>| {
        let count = all.len();
        context! { count, first => request.diagnostics(all.into_iter().take(MOST_PROBLEMS_SHOWN)) }
    };
    request.render(
        "source-problems.html",
        context! { errors => group(errors), warnings => group(warnings) },
    )
}

/// The file as it is now. One that is no text is shown only with its problems.
fn file(request: &Request, path: &str) -> Result<Value> {
    let bytes = read_text(request, path)?;
    let text = bytes.as_deref().map(TypedText::of);
    let snapshot = request.snapshot()?;
    Ok(context! {
        path,
        exists => request.root().join(path).exists(),
        text => text.as_ref().map(TypedText::shown),
        is_guessed => text.is_some_and(|text| text.is_guessed),
        version => bytes.as_deref().map_or(Version::absent(), Version::of).to_string(),
        problems => request.diagnostics(snapshot.diagnostics_of(path).iter().take(MOST_PROBLEMS_SHOWN)),
        is_item => snapshot.entry(path).is_some(),
    })
}

fn read_text(request: &Request, path: &str) -> Result<Option<Vec<u8>>> {
    let file = changes::inside(request.root(), path)?;
    let is_there = changes::is_text(path) && file.is_file();
    is_there.then(|| source::bytes(&file, MOST_YAML_BYTES)).transpose()
}

/// A text that still has errors is saved too, as they are often mended one at a time.
fn save(request: &Request) -> Result<Response> {
    let (path, typed) = (request.form.text("path"), request.form.text("text"));
    if !changes::is_text(path) {
        return Err(Error::Usage(request.t("changes_not_text")));
    }
    let present = read_text(request, path)?.unwrap_or_default();
    let description = request.t_with("changes_edited_text", context! { path });
    let mut change = Change::new(request.root(), description);
    let expected = Version::from(request.form.text("version"));
    change.write(path, expected.clone(), TypedText::of(&present).bytes_of(typed));
    let here = url("/source", &[("path", path)]);
    let refusal = match change.commit() {
        Ok(Outcome::Saved) => {
            let number = changes::latest(request.root());
            return request.redirect_with_undo(&here, &request.t("changes_saved"), &number);
        }
        Ok(Outcome::Unchanged) => return request.redirect(&here, &request.t("changes_unchanged")),
        // The page shows the newer text, so saving it again replaces that knowingly.
        Ok(Outcome::Stale(_)) => context! { is_stale => true },
        Err(error) => {
            context! { error => request.explain(&error), version => expected.to_string() }
        }
    };
    request.refuse("source.html", context! { file => file(request, path)?, typed, refusal })
}
