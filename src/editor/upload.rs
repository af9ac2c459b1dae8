//! Takes in files from the browser.

use axum::Router;

use crate::editor::Editor;

pub fn routes() -> Router<Editor> {
    Router::new()
}
