//! An item's pages.

use axum::Router;

use crate::editor::Editor;

pub fn routes() -> Router<Editor> {
    Router::new()
}
