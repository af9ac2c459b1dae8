//! The Items screen: every item, with filters, changes to many at once, and the safe fixes.

mod badge;
mod bulk;
mod filter;
mod findings;
mod fixes;
mod proposal;
mod rows;
mod summary;

use axum::Router;

pub use self::badge::badge;
pub use self::filter::{address, item_address, next_after};
pub use self::findings::findings_of;
use super::{Editor, get, post};

pub fn routes() -> Router<Editor> {
    Router::new()
        .route("/", get(rows::show))
        .route("/bulk", get(bulk::show))
        .route("/bulk", post(bulk::apply))
        .route("/fixes", get(fixes::show))
        .route("/fixes", post(fixes::apply))
}
