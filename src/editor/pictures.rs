//! The archive's scans, as the editor shows them.

use axum::Router;

use crate::editor::Editor;

pub fn routes() -> Router<Editor> {
    Router::new()
}
