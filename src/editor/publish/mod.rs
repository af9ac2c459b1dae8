//! The Publish screen: what would become public, the build's questions, and one button.

mod job;
mod questions;
mod review;
mod reviews;
mod rows;
mod tasks;

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use minijinja::value::Serde;
use minijinja::{Value, context};

use self::job::{End, Job, Prompt, Reply};
use self::review::{List, Review};
use self::reviews::Reviews;
use crate::base::error::{Error, Result};
use crate::editor::{Editor, Preparation, Request, Response, get, lock, post};
use crate::upload::Secret;

const ROWS_AT_FIRST: usize = 12;
const ROWS_ON_A_PAGE: usize = 96;
const MOST_WARNINGS: usize = 20;

const PROGRESS: &str = "/publish/progress";
const SHOW_AGAIN: &str = "/publish?again=changed";

pub fn routes() -> Router<Editor> {
    Router::new()
        .route("/publish", get(show))
        .route("/publish", post(publish))
        .route("/publish/list", get(show_list))
        .route("/publish/check", post(check_live_site))
        .route(PROGRESS, get(show_progress))
        .route("/publish/reply", post(reply))
}

fn show(request: &Request) -> Result<Response> {
    if lock(&request.editor.state::<Job>().state).should_be_shown() {
        return request.redirect(PROGRESS, "");
    }
    let not_ready = |error: Option<&Error>| {
        let error = error.map(|error| request.explain(error));
        request.render("publish-waiting.html", context! { error })
    };
    let prepared = match request.prepared(Duration::ZERO)? {
        Preparation::GettingReady => return not_ready(None),
        Preparation::Failed(error) => return not_ready(Some(&error)),
        Preparation::Ready(prepared) => prepared,
    };
    let made = request.editor.state::<Reviews>().of(request.root().to_owned(), prepared);
    match made.get() {
        None => not_ready(None),
        Some((Err(error), _)) => not_ready(Some(error)),
        Some((Ok(review), _)) => {
            let reason = if request.query.has("again") { "changed" } else { "" };
            request.render("publish.html", review_page(request, review, reason))
        }
    }
}

/// `reason` says why the page is shown again. It is the last part of `publish_again_…` in the
/// language file, or empty.
fn review_page(request: &Request, review: &Arc<Review>, reason: &str) -> Value {
    let lists = review.lists.iter().map(|(list, rows)| {
        let first = &rows[..rows.len().min(ROWS_AT_FIRST)];
        context! { name => name_of(*list), total => rows.len(), rows => Serde(first) }
    });
    let chosen: BTreeMap<_, _> = request.form.pairs().iter().cloned().collect();
    context! {
        reason,
        review => request.editor.state::<Reviews>().note_shown(review),
        lists => lists.collect::<Vec<_>>(),
        facts => Serde(&review.facts),
        questions => Serde(&review.questions),
        warnings => request.diagnostics(review.warnings.iter().take(MOST_WARNINGS)),
        warning_count => review.warnings.len(),
        chosen => Serde(&chosen),
        ticked => Serde(request.form.all("reopen").collect::<Vec<_>>()),
    }
}

fn name_of(list: List) -> &'static str {
    list.into()
}

fn show_list(request: &Request) -> Result<Response> {
    let (number, name) = (request.query.text("review"), request.query.text("list"));
    let review = request.editor.state::<Reviews>().shown(number);
    let mut lists = review.iter().flat_map(|review| &review.lists);
    let Some((_, rows)) = lists.find(|(list, _)| name_of(**list) == name) else {
        return request.redirect("/publish", "");
    };
    let pages = rows.len().div_ceil(ROWS_ON_A_PAGE);
    let page = request.query.text("page").parse().unwrap_or(1).clamp(1, pages);
    let shown = rows.chunks(ROWS_ON_A_PAGE).nth(page - 1).unwrap_or_default();
    let total = rows.len();
    let context = context! { review => number, name, total, page, pages, rows => Serde(shown) };
    request.render("publish-list.html", context)
}

fn publish(request: &Request) -> Result<Response> {
    let Some(review) = request.editor.state::<Reviews>().shown(request.form.text("review")) else {
        return request.redirect(SHOW_AGAIN, "");
    };
    let may_expose = !review.exposes_something() || request.form.text("expose") == "yes";
    let Some(answers) = review.questions.answers(&request.form).filter(|_| may_expose) else {
        return request.refuse("publish.html", review_page(request, &review, "unanswered"));
    };
    let root = request.root().to_owned();
    Job::start(&request.editor, review.method.name(), move |job| {
        tasks::publish(job, &root, &review, &answers)
    });
    request.redirect(PROGRESS, "")
}

fn check_live_site(request: &Request) -> Result<Response> {
    let root = request.root().to_owned();
    Job::start(&request.editor, "check", move |_| tasks::check_live_site(&root));
    request.redirect(PROGRESS, "")
}

fn show_progress(request: &Request) -> Result<Response> {
    let job = request.editor.state::<Job>();
    let mut state = lock(&job.state);
    state.is_end_shown = state.end.is_some();
    let progress = Serde(&state.progress);
    match &state.end {
        None if state.is_running => request.render("publish-progress.html", context! { progress }),
        None => request.redirect("/publish", ""),
        Some(End::Stale) => request.redirect(SHOW_AGAIN, ""),
        Some(End::ShowAgain { review, reason }) => {
            request.render("publish.html", review_page(request, review, reason))
        }
        Some(End::Failed(error)) => {
            let error = request.explain(error);
            request.render("publish-result.html", context! { progress, outcome => "error", error })
        }
        Some(End::Done { outcome, details }) => {
            let site = request.snapshot()?.settings.site.to_string();
            let context =
                context! { progress, site, outcome => *outcome, details => Serde(details) };
            request.render("publish-result.html", context)
        }
    }
}

fn reply(request: &Request) -> Result<Response> {
    let form = &request.form;
    request.editor.state::<Job>().reply(|prompt| match prompt {
        _ if form.has("cancel") => Some(Reply::Cancel),
        Prompt::Trust { fingerprint, .. } => {
            (form.text("trust") == fingerprint).then_some(Reply::Trust)
        }
        Prompt::Secret { .. } => {
            let typed = [form.text("private_key").trim(), form.text("password")];
            typed.into_iter().find(|it| !it.is_empty()).map(|it| Reply::Secret(Secret::new(it)))
        }
    });
    request.redirect(PROGRESS, "")
}
