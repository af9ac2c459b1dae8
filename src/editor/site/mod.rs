//! The Site screen: the settings, the collections, the archive's own pages and the defaults.

mod collections;
mod controls;
mod defaults;
mod editing;
mod fields;
mod pages;
mod pictures;
mod saving;
mod settings;

use axum::Router;
use axum::routing::MethodRouter;

pub(super) use self::fields::Field;
use self::saving::NotSaved;
use super::{Editor, Request, Response, get, post};
use crate::base::error::Result;

type Form = fn(&Request, Option<&NotSaved>) -> Result<Response>;

pub fn routes() -> Router<Editor> {
    Router::new()
        .route("/site", show(settings::form))
        .route("/site", submit(settings::save, settings::form))
        .route("/site/defaults", show(defaults::form))
        .route("/site/defaults", submit(defaults::save, defaults::form))
        .route("/site/collections", get(collections::list))
        .route("/site/collection", show(collections::form))
        .route("/site/collection", submit(collections::save, collections::form))
        .route("/site/collection/remove", submit(collections::remove, collections::form))
        .route("/site/pages", get(pages::list))
        .route("/site/pages", post(pages::reorder))
        .route("/site/page", show(pages::form))
        .route("/site/page", submit(pages::save, pages::form))
        .route("/site/page/remove", submit(pages::remove, pages::form))
}

fn show(form: Form) -> MethodRouter<Editor> {
    get(move |request| form(request, None))
}

/// If `save` refuses, the form is shown again with the reason.
fn submit(save: fn(&Request) -> Result<Response, NotSaved>, form: Form) -> MethodRouter<Editor> {
    post(move |request| save(request).or_else(|reason| form(request, Some(&reason))))
}

/// The name, or the name with the first number after it that is not taken.
fn free_name(name: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let numbered = (2..).map(|number| format!("{name}-{number}"));
    let mut names = std::iter::once(name.to_owned()).chain(numbered);
    names.find(|name| !is_taken(name)).unwrap_or_default()
}
