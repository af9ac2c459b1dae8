//! The routes that belong to no one screen.

use axum::Router;
use axum::extract::{self, State};
use axum::http::StatusCode;
use axum::http::header::CONTENT_TYPE;
use axum::middleware::Next;
use axum::response::{IntoResponse, Redirect};
use minijinja::context;

use super::{Editor, Request, Response, get, templates, words};
use crate::base::error::Result;
use crate::site::{style, theme};

const ASSETS: &str = "/assets/";
const OUTSIDE_EDITS: &str = "/outside-edits";

pub fn routes() -> Router<Editor> {
    Router::new()
        .route("/assets/catalogue.css", get(catalogue_style))
        .route("/assets/{name}", get(asset))
        .route(OUTSIDE_EDITS, get(outside_edits))
}

/// A layer around every route. Until an archive is open, it sends the user to the Start screen.
pub async fn redirect_to_start(
    State(editor): State<Editor>,
    request: extract::Request,
    next: Next,
) -> Response {
    let path = request.uri().path();
    let needs_no_archive = ["/start", ASSETS, OUTSIDE_EDITS].iter().any(|it| path.starts_with(it));
    if needs_no_archive || editor.has_archive() {
        next.run(request).await
    } else {
        Redirect::to("/start").into_response()
    }
}

pub fn not_found(request: &Request) -> Result<Response> {
    let explained = context! { message => words::plain("editor_not_found"), diagnostics => () };
    let page = request.render("error.html", context! { explained })?;
    Ok((StatusCode::NOT_FOUND, page).into_response())
}

/// The catalogue's built-in style sheet, in the archive's colour. The archive's own styles are left
/// out, because they could hide one of the editor's buttons.
fn catalogue_style(request: &Request) -> Result<Response> {
    let mut sheet = theme::built_in(style::SHEET).unwrap_or_default().to_owned();
    let accent = request.snapshot().ok().and_then(|snapshot| snapshot.settings.accent);
    sheet.extend(accent.map(style::accent_rules));
    Ok(([(CONTENT_TYPE, "text/css; charset=utf-8")], sheet).into_response())
}

fn asset(request: &Request) -> Result<Response> {
    let name = request.head.uri.path().trim_start_matches(ASSETS);
    let (content_type, text) = match name.rsplit('.').next() {
        Some("css") => ("text/css; charset=utf-8", templates::file(name)),
        Some("js") => ("text/javascript; charset=utf-8", templates::file(name)),
        Some("svg") => ("image/svg+xml", theme::built_in(name)),
        _ => return not_found(request),
    };
    let Some(text) = text else { return not_found(request) };
    Ok(([(CONTENT_TYPE, content_type)], text).into_response())
}

/// Counts the edits made by other programs. An open page polls this to learn that it is out of
/// date.
fn outside_edits(request: &Request) -> Result<Response> {
    Ok(request.workspace.outside_edits().to_string().into_response())
}
