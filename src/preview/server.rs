//! Answers HTTP requests from the latest preview.

use std::io;
use std::sync::{Arc, Mutex};

use axum::Router;
use axum::body::Bytes;
use axum::extract::{DefaultBodyLimit, State};
use axum::http::header::{CACHE_CONTROL, CONTENT_TYPE, RANGE};
use axum::http::{HeaderMap, StatusCode, Uri};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use percent_encoding::percent_decode_str;

use super::{File, Preview};
use crate::base::error::{Error, Result};
use crate::base::local_server::send_file;
use crate::base::mutex::lock;
use crate::model::oai::Datestamp;
use crate::model::oai::arguments::MOST_QUERY_BYTES;
use crate::site::NOT_FOUND;

/// What the server is to show.
pub enum Latest {
    Ready(Arc<Mutex<Preview>>),
    /// The answer to give while there is no preview.
    Missing(Response),
}

#[derive(Clone)]
struct Source {
    latest: Arc<dyn Fn() -> Latest + Send + Sync>,
    report: fn(&Error),
}

/// `latest` is asked at each request. `report` tells the keeper why a page could not be made.
pub fn routes(latest: impl Fn() -> Latest + Send + Sync + 'static, report: fn(&Error)) -> Router {
    Router::new()
        .route("/oai", get(endpoint).post(endpoint))
        .fallback(get(file))
        .layer(DefaultBodyLimit::max(MOST_QUERY_BYTES))
        .with_state(Source { latest: Arc::new(latest), report })
}

async fn endpoint(State(source): State<Source>, uri: Uri, body: Bytes) -> Response {
    let query = if body.is_empty() { uri.query().unwrap_or_default().as_bytes() } else { &body };
    respond(&source, |preview| {
        let answer = preview.endpoint()?.answer(query, Datestamp::now());
        Ok(([(CONTENT_TYPE, "text/xml; charset=utf-8")], answer).into_response())
    })
}

async fn file(State(source): State<Source>, uri: Uri, headers: HeaderMap) -> Response {
    let mut path = percent_decode_str(uri.path()).decode_utf8_lossy().into_owned();
    if path.ends_with('/') {
        path += "index.html";
    }
    let range = headers.get(RANGE).and_then(|range| range.to_str().ok());
    respond(&source, |preview| {
        // The 404 page has absolute links, which start with the site's path on its real host. So
        // that prefix is accepted too.
        let on_host = path.strip_prefix(preview.prepared.publication.settings().site.path());
        for path in path.strip_prefix('/').into_iter().chain(on_host) {
            if let Some(Ok(response)) = preview.file(path)?.map(|file| send(path, file, range)) {
                return Ok(response);
            }
        }
        let page = preview.file(NOT_FOUND)?.and_then(|file| send(NOT_FOUND, file, None).ok());
        let notice = || "There is no such file in this archive's site.\n".into_response();
        Ok((StatusCode::NOT_FOUND, page.unwrap_or_else(notice)).into_response())
    })
}

fn respond(source: &Source, answer: impl FnOnce(&mut Preview) -> Result<Response>) -> Response {
    let preview = match (source.latest)() {
        Latest::Ready(preview) => preview,
        Latest::Missing(response) => return response,
    };
    answer(&mut lock(&preview)).unwrap_or_else(|error| {
        (source.report)(&error);
        let text = "This page cannot be made. The window in which oaigen runs says why.\n";
        (StatusCode::INTERNAL_SERVER_ERROR, text).into_response()
    })
}

fn send(path: &str, file: File, range: Option<&str>) -> io::Result<Response> {
    let kind = mime_guess::from_path(path).first_or_octet_stream();
    let charset = if kind.type_() == "text" { "; charset=utf-8" } else { "" };
    let headers = [(CONTENT_TYPE, &*format!("{kind}{charset}")), (CACHE_CONTROL, "no-store")];
    Ok(match file {
        File::Made(bytes) => (headers, bytes).into_response(),
        File::OnDisk(source) => (headers, send_file(&source, range)?).into_response(),
    })
}
