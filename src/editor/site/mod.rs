//! The Site screen: the settings, the collections, the archive's own pages and the defaults.

mod collections;
mod controls;
mod defaults;
mod editing;
mod fields;
mod pages;
mod pictures;
mod settings;
mod trouble;

use axum::Router;

pub(super) use self::fields::Field;
use super::{Editor, get, post};

pub fn routes() -> Router<Editor> {
    Router::new()
        .route("/site", get(settings::show))
        .route("/site", post(settings::save))
        .route("/site/defaults", get(defaults::show))
        .route("/site/defaults", post(defaults::save))
        .route("/site/collections", get(collections::list))
        .route("/site/collection", get(collections::show))
        .route("/site/collection", post(collections::save))
        .route("/site/collection/remove", post(collections::remove))
        .route("/site/pages", get(pages::list))
        .route("/site/pages", post(pages::reorder))
        .route("/site/page", get(pages::show))
        .route("/site/page", post(pages::save))
        .route("/site/page/remove", post(pages::remove))
}

/// The name, or the name with the first number after it that is not taken.
fn free_name(name: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let numbered = (2..).map(|number| format!("{name}-{number}"));
    let mut names = std::iter::once(name.to_owned()).chain(numbered);
    names.find(|name| !is_taken(name)).unwrap_or_default()
}
