//! Pictures of the archive's scans, and the files themselves.

use axum::Router;
use axum::http::StatusCode;
use axum::http::header::{CACHE_CONTROL, CONTENT_DISPOSITION, CONTENT_TYPE, ETAG, IF_NONE_MATCH};
use axum::response::IntoResponse;
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};

use super::{Editor, Request, Response, get, words};
use crate::archive::changes;
use crate::base::error::Result;
use crate::media::on_demand::{Maker, Size, Wanted};

const NO_PICTURE: &str = include_str!("../../templates/editor/no-picture.svg");

pub fn routes() -> Router<Editor> {
    Router::new().route("/picture", get(picture)).route("/file", get(file))
}

fn picture(request: &Request) -> Result<Response> {
    let query = &request.query;
    let page = query.text("page").parse().unwrap_or(1);
    let size = if query.text("size") == "large" { Size::Large } else { Size::Thumbnail };
    let placeholder = || ([(CONTENT_TYPE, "image/svg+xml")], NO_PICTURE).into_response();
    let Some(wanted) = Wanted::new(request.root(), query.text("file"), page, size)? else {
        return Ok(placeholder());
    };
    // The browser keeps the picture, but asks each time whether the scan has been replaced.
    let tag = format!("\"{}\"", wanted.name());
    let caching = [(CACHE_CONTROL, "private, no-cache"), (ETAG, tag.as_str())];
    if request.head.headers.get(IF_NONE_MATCH).is_some_and(|known| *known == *tag) {
        return Ok((StatusCode::NOT_MODIFIED, caching).into_response());
    }
    Ok(match request.editor.state::<Maker>().jpeg(&wanted)? {
        Some(jpeg) => (caching, [(CONTENT_TYPE, "image/jpeg")], jpeg).into_response(),
        None => placeholder(),
    })
}

/// Only sound and film get their own media type. A browser can only download any other file, so
/// that an uploaded page or drawing never runs as a part of the editor.
fn file(request: &Request) -> Result<Response> {
    let file = changes::inside(request.root(), request.query.text("file"))?;
    if !file.is_file() {
        return Ok((StatusCode::NOT_FOUND, words::plain("changes_no_such_file")).into_response());
    }
    let is_played = |kind: &&str| {
        (kind.starts_with("audio/") || kind.starts_with("video/")) && !kind.ends_with("xml")
    };
    let kind = mime_guess::from_path(&file).first_raw().filter(is_played);
    let response = request.send_file(&file, kind.unwrap_or("application/octet-stream"))?;
    let name = file.file_name().unwrap_or_default().to_string_lossy();
    let disposition = format!(
        "{}; filename*=UTF-8''{}",
        if kind.is_some() { "inline" } else { "attachment" },
        utf8_percent_encode(&name, NON_ALPHANUMERIC)
    );
    Ok(([(CONTENT_DISPOSITION, disposition)], response).into_response())
}
