//! The first screen in a folder with no archive: start one, or open another.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use axum::Router;
use minijinja::{Value, context};

use super::site::Field;
use super::{Editor, Request, Response, get, post, words};
use crate::base::diagnostic::Refusal;
use crate::base::error::Result;
use crate::base::named::Named;
use crate::model::{Host, settings};
use crate::starter::answers::{self, Answers, Given};
use crate::starter::{self, folders};

/// The settings that `oaigen init` asks for.
const ASKED: [&str; 6] = ["name", "admin_email", "host", "site", "upload", "repository_id"];
/// Answering yes turns off the warnings before a push to GitHub. So this question has no default,
/// and must be answered.
const IS_PRIVATE: &str = "source_is_private";

/// The key is the name of the field.
type Errors = BTreeMap<&'static str, String>;

pub fn routes() -> Router<Editor> {
    Router::new()
        .route("/start", get(show))
        .route("/start", post(start))
        .route("/start/open", get(browse))
        .route("/start/open", post(open))
}

fn show(request: &Request) -> Result<Response> {
    request.render("start.html", start_form(request, &Errors::new()))
}

fn start_form(request: &Request, errors: &Errors) -> Value {
    let view = |field: &Field| field.view(request, &[], errors.get(field.name));
    let proposed = folders::proposed(request.root()).display().to_string();
    let nearby = folders::below(&folders::documents(request.root())).unwrap_or_default();
    context! {
        fields => Vec::from_iter(ASKED.into_iter().filter_map(Field::of_setting).map(view)),
        folder => request.form.get("folder").unwrap_or(&proposed),
        folder_error => errors.get("folder").cloned().unwrap_or_default(),
        is_private => request.form.text(IS_PRIVATE),
        is_private_error => errors.get(IS_PRIVATE).cloned().unwrap_or_default(),
        has_errors => !errors.is_empty(),
        archives => listed(nearby.into_iter().filter(|folder| folders::is_archive(folder))),
    }
}

fn listed(all: impl IntoIterator<Item = PathBuf>) -> Vec<Value> {
    let row = |folder: PathBuf| {
        context! {
            name => folder.file_name().unwrap_or_default().display().to_string(),
            path => folder.display().to_string(),
            is_archive => folders::is_archive(&folder),
        }
    };
    all.into_iter().map(row).collect()
}

/// Returns `None` if the field is empty, or if its answer is refused. A refusal is added to
/// `errors`.
fn answer<T>(
    request: &Request,
    errors: &mut Errors,
    name: &'static str,
    parse: impl Fn(&str) -> Result<T, Refusal>,
) -> Option<T> {
    let text = request.form.all(name).last().map(str::trim).filter(|text| !text.is_empty())?;
    parse(text).map_err(|refusal| errors.insert(name, refusal.cause)).ok()
}

fn given(request: &Request, errors: &mut Errors) -> Given {
    let host = answer(request, errors, "host", |text| Host::named(text, "a host"));
    let site = answer(request, errors, "site", answers::site);
    let on_pages = site.as_ref().filter(|_| host.unwrap_or_default().needs_public_source());
    let usual_upload =
        on_pages.and_then(answers::upload_for).and_then(|it| answers::upload(&it).ok());
    let source_is_private = request.form.text(IS_PRIVATE).parse().ok();
    if source_is_private.is_none() {
        errors.insert(IS_PRIVATE, words::plain("site_start_needs_readers"));
    }
    Given {
        host,
        name: answer(request, errors, "name", answers::name),
        admin_email: answer(request, errors, "admin_email", answers::email),
        site,
        upload: answer(request, errors, "upload", answers::upload).or(usual_upload),
        source_is_private,
        repository_id: answer(request, errors, "repository_id", settings::repository_id),
        ..Given::default()
    }
}

fn start(request: &Request) -> Result<Response> {
    let mut errors = Errors::new();
    let answers = Answers { has_example: false, ..given(request, &mut errors).complete() };
    let typed = request.form.text("folder").trim();
    let folder = folders::typed(typed, request.root());
    if typed.is_empty() {
        errors.insert("folder", words::plain("site_start_needs_folder"));
    } else if folder.ancestors().any(folders::is_archive) {
        errors.insert("folder", words::plain("site_start_has_archive"));
    }
    if errors.is_empty()
        && let Err(error) = starter::write(&folder, &answers)
    {
        errors.insert("folder", error.to_string());
    }
    if !errors.is_empty() {
        return request.refuse("start.html", start_form(request, &errors));
    }
    request.editor.open(&folder)?;
    let folder = context! { folder => folder.display().to_string() };
    request.redirect("/add", &words::filled("site_started", folder))
}

fn browse(request: &Request) -> Result<Response> {
    let folder = folders::typed(request.query.text("at"), request.root());
    request.render("start-open.html", chooser(&folder, ""))
}

fn chooser(folder: &Path, error: &str) -> Value {
    let below = folders::below(folder);
    context! {
        folder => folder.display().to_string(),
        parent => folder.parent().map(|parent| parent.display().to_string()),
        error => if below.is_ok() { error.to_owned() } else { words::plain("site_open_no_folder") },
        folders => listed(below.unwrap_or_default()),
    }
}

fn open(request: &Request) -> Result<Response> {
    let folder = folders::typed(request.form.text("folder"), request.root());
    if !folders::is_archive(&folder) {
        let error = words::plain("site_open_no_archive");
        return request.refuse("start-open.html", chooser(&folder, &error));
    }
    request.editor.open(&folder)?;
    request.redirect("/", "")
}
