//! The Site screen.

use axum::Router;

use crate::editor::Editor;

pub fn routes() -> Router<Editor> {
    Router::new()
}
