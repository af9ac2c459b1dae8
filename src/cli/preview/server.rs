//! Answers HTTP requests from the latest preview.

use std::io::{self, Read, Seek, SeekFrom};
use std::net::TcpListener;
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

use axum::body::Bytes;
use axum::extract::{DefaultBodyLimit, State};
use axum::http::header::{ACCEPT_RANGES, CACHE_CONTROL, CONTENT_RANGE, CONTENT_TYPE, RANGE};
use axum::http::{HeaderMap, StatusCode, Uri};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use axum::{Router, middleware};
use percent_encoding::percent_decode_str;

use super::{File, Preview};
use crate::base::error::Result;
use crate::base::local_server::refuse_other_hosts;
use crate::base::source::MEGABYTE;
use crate::cli::print_error;
use crate::model::oai::Datestamp;
use crate::model::oai::arguments::MOST_QUERY_BYTES;
use crate::site::NOT_FOUND;

/// A player asks for all the rest of a recording, and asks again if it gets less.
const MOST_OF_AN_OPEN_RANGE: u64 = 8 * MEGABYTE;

pub type Latest = Arc<Mutex<Preview>>;

/// Serves until the process ends.
pub fn run(listener: TcpListener, latest: Latest) -> io::Result<()> {
    let routes = Router::new().route("/oai", get(endpoint).post(endpoint)).fallback(get(file));
    let routes = routes.layer(DefaultBodyLimit::max(MOST_QUERY_BYTES)).with_state(latest);
    let routes = routes.layer(middleware::from_fn(refuse_other_hosts));
    listener.set_nonblocking(true)?;
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    runtime
        .block_on(async { axum::serve(tokio::net::TcpListener::from_std(listener)?, routes).await })
}

async fn endpoint(State(latest): State<Latest>, uri: Uri, body: Bytes) -> Response {
    let query = if body.is_empty() { uri.query().unwrap_or_default().as_bytes() } else { &body };
    respond(&latest, |preview| {
        let answer = preview.endpoint()?.answer(query, Datestamp::now());
        Ok(([(CONTENT_TYPE, "text/xml; charset=utf-8")], answer).into_response())
    })
}

async fn file(State(latest): State<Latest>, uri: Uri, headers: HeaderMap) -> Response {
    let mut path = percent_decode_str(uri.path()).decode_utf8_lossy().into_owned();
    if path.ends_with('/') {
        path += "index.html";
    }
    let range = headers.get(RANGE).and_then(|range| range.to_str().ok());
    respond(&latest, |preview| {
        // The page for wrong addresses links to where the site will be on its own host.
        let on_host = path.strip_prefix(preview.publication.settings().site.path());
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

fn respond(latest: &Latest, answer: impl FnOnce(&mut Preview) -> Result<Response>) -> Response {
    answer(&mut latest.lock().unwrap_or_else(PoisonError::into_inner)).unwrap_or_else(|error| {
        print_error(&error);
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
        File::OnDisk(source) => (headers, read(&source, range)?).into_response(),
    })
}

/// The file, or the range of it that a player asks for in order to seek.
fn read(source: &Path, range: Option<&str>) -> io::Result<Response> {
    let mut file = std::fs::File::open(source)?;
    let size = file.metadata()?.len();
    let ends = range.and_then(|range| {
        let (first, last) = range.strip_prefix("bytes=")?.split_once('-')?;
        let first: u64 = first.parse().ok()?;
        let last = if last.is_empty() {
            first.checked_add(MOST_OF_AN_OPEN_RANGE)
        } else {
            last.parse().ok()
        };
        Some((first, last?.min(size.checked_sub(1)?))).filter(|(first, last)| first <= last)
    });
    let mut bytes = Vec::new();
    let Some((first, last)) = ends else {
        file.read_to_end(&mut bytes)?;
        return Ok(([(ACCEPT_RANGES, "bytes")], bytes).into_response());
    };
    file.seek(SeekFrom::Start(first))?;
    file.take(last - first + 1).read_to_end(&mut bytes)?;
    let range = [(CONTENT_RANGE, format!("bytes {first}-{last}/{size}"))];
    Ok((StatusCode::PARTIAL_CONTENT, range, bytes).into_response())
}
