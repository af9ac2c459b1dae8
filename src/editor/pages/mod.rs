//! An item's scans: the panel beside its form, and the drafts that dropped scans become.

mod edit;
mod panel;
mod scans;

use axum::Router;

pub use self::panel::panel;
use super::{Editor, Entry, get, post};

pub fn routes() -> Router<Editor> {
    Router::new()
        .route("/item/pages", get(panel::show))
        .route("/item/pages", post(edit::submit))
        .route("/item/pages/file", get(panel::inspect))
        .route("/add/scans", get(scans::ask))
        .route("/add/scans", post(scans::submit))
}

/// An item's title, or else the path of its file.
fn title(entry: &Entry) -> &str {
    entry.title().unwrap_or(&entry.relative_path)
}

fn link_to(entry: &Entry) -> minijinja::Value {
    minijinja::context! { title => title(entry), path => entry.relative_path.as_str() }
}
