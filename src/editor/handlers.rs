//! Turns ordinary functions into routes. Each runs on a thread of its own, so it may block.

use std::io::{self, Read};

use axum::body::{Body, BodyDataStream, Bytes};
use axum::extract::{self, State};
use axum::http::StatusCode;
use axum::response::IntoResponse;
use axum::routing::{self, MethodRouter};
use futures_util::StreamExt;
use minijinja::context;
use tokio::runtime::Handle;

use super::guards::refusal;
use super::{Editor, Fields, Request, Response, words};
use crate::base::error::{Error, Result};
use crate::base::source::MEGABYTE;

const MOST_FORM_MEGABYTES: u64 = 16;

/// The handler must change nothing in the archive.
pub fn get(
    handler: impl Fn(&Request) -> Result<Response> + Copy + Send + Sync + 'static,
) -> MethodRouter<Editor> {
    routing::get(move |State(editor), http: extract::Request| {
        let request = Request::new(editor, http.into_parts().0);
        run(request, move |request| handler(request))
    })
}

/// The handler is called only if the form has the right token.
pub fn post(
    handler: impl Fn(&Request) -> Result<Response> + Copy + Send + Sync + 'static,
) -> MethodRouter<Editor> {
    routing::post(move |State(editor), http: extract::Request| {
        let (head, body) = http.into_parts();
        let body = BodyReader::new(body);
        run(Request::new(editor, head), move |request| {
            let Some(form) = read_form(body)? else {
                let text =
                    words::filled("editor_form_too_large", context! { n => MOST_FORM_MEGABYTES });
                return Ok((StatusCode::PAYLOAD_TOO_LARGE, text).into_response());
            };
            if !request.editor.0.secrets.accepts_token(&form) {
                return Ok(refusal("editor_old_form"));
            }
            request.form = form;
            request.writing = Some(request.workspace.start_writing());
            handler(request)
        })
    })
}

/// For a body of any size, which the handler reads as it arrives. The token is in the query.
pub fn post_stream(
    handler: fn(&Request, &mut dyn Read) -> Result<Response>,
) -> MethodRouter<Editor> {
    routing::post(move |State(editor), http: extract::Request| {
        let (head, body) = http.into_parts();
        let mut body = BodyReader::new(body);
        run(Request::new(editor, head), move |request| {
            if !request.editor.0.secrets.accepts_token(&request.query) {
                return Ok(refusal("editor_old_form"));
            }
            handler(request, &mut body)
        })
    })
}

async fn run(
    mut request: Request,
    handler: impl FnOnce(&mut Request) -> Result<Response> + Send + 'static,
) -> Response {
    let answer = move || handler(&mut request).unwrap_or_else(|error| error_page(&request, &error));
    tokio::task::spawn_blocking(answer).await.unwrap_or_else(|_| {
        (StatusCode::INTERNAL_SERVER_ERROR, words::plain("editor_crashed")).into_response()
    })
}

fn error_page(request: &Request, error: &Error) -> Response {
    let status = match error {
        Error::Faults(_) | Error::Failed(_) => StatusCode::UNPROCESSABLE_ENTITY,
        Error::Usage(_) => StatusCode::BAD_REQUEST,
        Error::Outside(_) | Error::Io { .. } => StatusCode::INTERNAL_SERVER_ERROR,
    };
    let page = request.render("error.html", context! { explained => request.explain(error) });
    (status, page.unwrap_or_else(|_| error.to_string().into_response())).into_response()
}

/// Returns `None` if the form is too large.
fn read_form(body: BodyReader) -> Result<Option<Fields>> {
    let most = MOST_FORM_MEGABYTES * MEGABYTE;
    let mut bytes = Vec::new();
    body.take(most + 1)
        .read_to_end(&mut bytes)
        .map_err(|error| Error::Outside(format!("the form did not arrive whole: {error}")))?;
    Ok((bytes.len() as u64 <= most).then(|| Fields::parse(&bytes)))
}

/// Lets a blocking thread read a request's body piece by piece.
struct BodyReader {
    pieces: BodyDataStream,
    piece: Bytes,
}

impl BodyReader {
    fn new(body: Body) -> Self {
        Self { pieces: body.into_data_stream(), piece: Bytes::new() }
    }
}

impl Read for BodyReader {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.piece.is_empty() {
            match Handle::current().block_on(self.pieces.next()) {
                Some(piece) => self.piece = piece.map_err(io::Error::other)?,
                None => return Ok(0),
            }
        }
        let length = buffer.len().min(self.piece.len());
        buffer[..length].copy_from_slice(&self.piece.split_to(length));
        Ok(length)
    }
}
