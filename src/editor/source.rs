//! Shows and fixes the text of a file.

use axum::Router;

use crate::editor::Editor;

pub fn routes() -> Router<Editor> {
    Router::new()
}
