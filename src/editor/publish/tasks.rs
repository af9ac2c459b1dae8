//! What the screen's buttons do, in the job's thread.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use serde_json::json;

use super::job::{End, Job, Prompt, Reply};
use super::lock;
use super::review::{Method, Review};
use crate::base::error::Result;
use crate::build::publish::{self, Event, Request, Uploader};
use crate::build::{self, Answer, Built, Options, Outcome, Prepared, Question};
use crate::hosts;
use crate::model::Settings;
use crate::model::layout::{HOSTING, PUBLIC};
use crate::remote::Asking;
use crate::remote::verify::{self, Conclusion, Verification};
use crate::upload::clone::{self, Outgoing, Pushed};
use crate::upload::{self, Credentials, Progress, Secret};

pub fn publish(job: &Job, root: &Path, review: &Review, answers: &[Answer]) -> Result<End> {
    let outcome = match &review.method {
        Method::Upload => build_and_upload(job, root, review, answers),
        Method::Build => only_build(job, root, review, answers),
        Method::Push(outgoing) => return push(job, root, outgoing),
    };
    match outcome? {
        Outcome::Done(end) => Ok(end),
        Outcome::Asks(_, prepared) => show_again(root, review, answers, &prepared),
    }
}

pub fn check_live_site(root: &Path) -> Result<End> {
    Ok(verified(&verify::archive(root, Duration::ZERO, |_| ())?, false))
}

/// A question about reopening does not stop the build. Whatever the user did not tick simply stays
/// held back.
fn stops_the_build(question: &Question) -> bool {
    question.hazard.is_some()
}

fn show_again(root: &Path, shown: &Review, answers: &[Answer], prepared: &Prepared) -> Result<End> {
    let is_as_shown = shown.seen.covers(prepared, answers);
    // If the archive has changed, the answers may no longer apply, so they are dropped. Reopenings
    // are kept, because the new page lists what they would publish.
    let kept = answers.iter().filter(|answer| is_as_shown || matches!(answer, Answer::Reopen(_)));
    let review = Arc::new(Review::of(root, prepared, kept.cloned().collect())?);
    Ok(End::ShowAgain { review, reason: if is_as_shown { "questions" } else { "changed" } })
}

fn only_build(job: &Job, root: &Path, review: &Review, answers: &[Answer]) -> Result<Outcome<End>> {
    let (asking, seen) = (Some(Asking::Briefly), Some(&review.seen));
    let options = Options { answers, asking, seen, ..Options::default() };
    Ok(build::run_unless(root, options, stops_the_build)?.map(|built| {
        note_built(job, &built);
        let details = json!({ "removed_scans": built.written.removed_scans().len() });
        End::Done { outcome: "built", details }
    }))
}

fn build_and_upload(
    job: &Job,
    root: &Path,
    review: &Review,
    answers: &[Answer],
) -> Result<Outcome<End>> {
    let place = format!("{:?}", upload::destination(&Settings::load(root)?)?);
    with_credentials(job, place, Secret::from_environment(), |credentials| {
        let request = Request {
            answers,
            is_wanted: &stops_the_build,
            seen: Some(&review.seen),
            wait: None,
            uploader: Uploader::Own(credentials),
            report: &|event| note(job, event),
        };
        let outcome = publish::run(root, request)?;
        Ok(outcome.map(|it| verified(&it.verification, it.is_switched_off)))
    })
    .map(|outcome| outcome.unwrap_or_else(|| Outcome::Done(cancelled())))
}

fn push(job: &Job, root: &Path, outgoing: &Outgoing) -> Result<End> {
    let place = outgoing.repository.clone();
    let outcome = match with_credentials(job, place, None, |it| clone::push(root, outgoing, it))? {
        Some(Pushed::Sent) => "pushed",
        Some(Pushed::Nothing) => "fetched",
        Some(Pushed::Stale) => return Ok(End::Stale),
        None => return Ok(cancelled()),
    };
    Ok(End::Done { outcome, details: json!({ "workflow_page": outgoing.workflow_page() }) })
}

/// Runs `work` with credentials that ask on the page, and returns `None` if the user cancelled. A
/// password is reused only for the same destination. It is forgotten after any failure, which it
/// may have caused.
fn with_credentials<T>(
    job: &Job,
    place: String,
    given: Option<Secret>,
    work: impl FnOnce(&Credentials) -> Result<T>,
) -> Result<Option<T>> {
    let kept = lock(&job.secret).take().filter(|(it, _)| *it == place).map(|(_, secret)| secret);
    let is_cancelled = AtomicBool::new(false);
    let put = |prompt| {
        let reply = job.ask(prompt);
        is_cancelled.store(matches!(reply, Reply::Cancel), Ordering::Relaxed);
        reply
    };
    let ask = |label: &str| match put(Prompt::Secret { label: label.to_owned() }) {
        Reply::Secret(secret) => Some(secret),
        _ => None,
    };
    let trusts = |host: &str, fingerprint: &str| {
        let prompt = Prompt::Trust { host: host.to_owned(), fingerprint: fingerprint.to_owned() };
        matches!(put(prompt), Reply::Trust)
    };
    let credentials = Credentials::new(kept.or(given), &ask).without_terminal(&trusts);
    let result = work(&credentials);
    if is_cancelled.load(Ordering::Relaxed) {
        return Ok(None);
    }
    let result = result?;
    *lock(&job.secret) = credentials.known().map(|secret| (place, secret));
    Ok(Some(result))
}

fn cancelled() -> End {
    End::Done { outcome: "cancelled", details: json!({}) }
}

fn verified(verification: &Verification, is_switched_off: bool) -> End {
    let outcome = match verification.conclusion() {
        _ if is_switched_off => "switched_off",
        Conclusion::Passed => "passed",
        Conclusion::Late => "late",
        Conclusion::Failed => "failed",
        Conclusion::Unreachable => "unreachable",
    };
    let mut details = verification.to_json();
    details["report"] = verification.to_string().into();
    End::Done { outcome, details }
}

fn note(job: &Job, event: Event) {
    match event {
        Event::Built(built) => note_built(job, built),
        Event::Uploading(Progress::Sending { bytes, .. }) => {
            job.update(|it| (it.step, it.bytes_sent, it.bytes_to_send) = ("sending", 0, bytes));
        }
        Event::Uploading(Progress::Sent(bytes)) => job.update(|it| it.bytes_sent += bytes),
        Event::Uploading(Progress::Notice(text)) => job.update(|it| it.notes.push(text.to_owned())),
        Event::Uploaded(uploaded) => {
            job.update(|it| (it.step, it.to_switch_on) = ("check", uploaded.to_switch_on.clone()));
        }
        Event::Waiting(_) => job.update(|it| it.step = "waiting"),
        Event::Late(_) => job.update(|it| it.step = "again"),
    }
}

fn note_built(job: &Job, Built { publication, written, .. }: &Built) {
    let folder = |name| Some(publication.collection.root.join(name).display().to_string());
    let step = hosts::advice(publication.settings().host).after_build;
    job.update(|progress| {
        (progress.step, progress.public_folder) = ("connecting", folder(PUBLIC));
        (progress.hosting_step, progress.hosting_folder) = (step, folder(HOSTING));
        progress.is_hosting_new |= written.hosting_changed;
    });
}
