//! The Item screen: a form for one item's description, beside its scan.

mod fields;
mod form;
mod menus;
mod opened;
mod page;
mod save;
mod suggestions;

use axum::Router;

use self::opened::Opened;
use self::page::Attempt;
use super::{Editor, Request, Response, get, post, url, words};
use crate::base::error::{Error, Result};

pub fn routes() -> Router<Editor> {
    Router::new()
        .route("/item", get(show))
        .route("/item", post(save::save))
        .route("/item/delete", post(save::delete))
        .route("/item/suggestions", get(suggestions::show))
}

fn show(request: &Request) -> Result<Response> {
    let item = Opened::read(request, request.query.text("path"))?;
    if item.is_gone() {
        return Err(Error::Usage(words::plain("item_not_found")));
    }
    if !item.is_readable {
        let source = url("/source", &[("path", &item.path)]);
        return request.redirect(&source, &words::plain("item_opened_as_text"));
    }
    let list = request.query.text("list");
    request.render("item.html", page::context(request, &item, &Attempt::default(), list)?)
}
