//! The archive's errors and warnings, and the text of a file, so that they can be mended.

use std::time::Duration;

use axum::Router;
use minijinja::{Value, context};

use super::{Editor, Preparation, Request, Response, get, post, url, words};
use crate::archive::changes::{self, Change, Outcome, TypedText, Version};
use crate::base::diagnostic::Diagnostic;
use crate::base::error::{Error, Result};
use crate::base::source::{self, MOST_YAML_BYTES};
use crate::exchange::sheet;
use crate::model::layout::{FILES, PAGES, STATIC, TEMPLATES};

/// There is a limit because one mistake in a folder's defaults can give each of 10,000 items an
/// error.
const MOST_PROBLEMS_SHOWN: usize = 50;
/// How long a page waits for the preview, which may first have many pictures to make.
const LIST_TIMEOUT: Duration = Duration::from_millis(30);
const FILE_TIMEOUT: Duration = Duration::from_secs(2);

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
    let Problems { found, is_complete } = problems(request, Some(LIST_TIMEOUT))?;
    let group = |is_error: bool| {
        let all = found.iter().filter(|problem| problem.is_error() == is_error);
        context! {
            count => all.clone().count(),
            first => request.diagnostics(all.take(MOST_PROBLEMS_SHOWN)),
        }
    };
    let page = context! { errors => group(true), warnings => group(false), is_complete };
    request.render("source-problems.html", page)
}

struct Problems {
    found: Vec<Diagnostic>,
    is_complete: bool,
}

/// Only the preview checks pages, templates and scans. With a `timeout`, this waits that long for
/// it. Without one, those checks are left out.
fn problems(request: &Request, timeout: Option<Duration>) -> Result<Problems> {
    let mut found = request.snapshot()?.diagnostics.clone();
    found.extend(sheet::faults_of_mappings(request.root())?);
    // The preview does not get as far as the pages while an item or a setting has an error.
    let can_be_previewed = request.snapshot()?.files_with_errors().is_empty();
    let mut is_complete = timeout.is_none() || can_be_previewed;
    if let Some(timeout) = timeout.filter(|_| can_be_previewed) {
        match request.prepared(timeout)? {
            Preparation::GettingReady => is_complete = false,
            Preparation::Ready(prepared) => found.extend_from_slice(&prepared.warnings),
            Preparation::Failed(error) => match &*error {
                Error::Faults(faults) => found.extend_from_slice(faults),
                _ => is_complete = false,
            },
        }
    }
    found.sort();
    found.dedup();
    Ok(Problems { found, is_complete })
}

/// The file as it is now. If it is not text, only its problems are shown.
fn file(request: &Request, path: &str) -> Result<Value> {
    let bytes = read_text(request, path)?;
    let needs_preview = [PAGES, TEMPLATES, FILES, STATIC].iter().any(|it| path.starts_with(it));
    let Problems { mut found, is_complete } =
        problems(request, needs_preview.then_some(FILE_TIMEOUT))?;
    let text = bytes.as_deref().map(|bytes| TypedText::of(&request.root().join(path), bytes));
    let text = text.transpose().unwrap_or_else(|unreadable| {
        found = vec![unreadable];
        None
    });
    let own = found.iter().filter(|problem| request.relative(&problem.path) == path);
    Ok(context! {
        path,
        exists => request.root().join(path).exists(),
        text => text.as_ref().map(TypedText::shown),
        version => bytes.as_deref().map_or(Version::absent(), Version::of).to_string(),
        problems => request.diagnostics(own.take(MOST_PROBLEMS_SHOWN)),
        is_checked => is_complete,
        is_item => request.snapshot()?.entry(path).is_some(),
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
        return Err(Error::Usage(words::plain("changes_not_text")));
    }
    let present = read_text(request, path)?.unwrap_or_default();
    let description = words::filled("changes_edited_text", context! { path });
    let mut change = Change::new(request.root(), description);
    let expected = Version::from(request.form.text("version"));
    let present = TypedText::of(&request.root().join(path), &present)?;
    change.write(path, expected.clone(), present.bytes_of(typed));
    let here = url("/source", &[("path", path)]);
    let refusal = match change.commit() {
        Ok(Outcome::Saved) => {
            let number = changes::latest(request.root());
            return request.redirect_with_undo(&here, &words::plain("changes_saved"), &number);
        }
        Ok(Outcome::Unchanged) => {
            return request.redirect(&here, &words::plain("changes_unchanged"));
        }
        // The page now shows the newer text too, so a user who saves again knows what is being
        // replaced.
        Ok(Outcome::Stale(_)) => context! { is_stale => true },
        Err(error) => {
            context! { error => request.explain(&error), version => expected.to_string() }
        }
    };
    request.refuse("source.html", context! { file => file(request, path)?, typed, refusal })
}
