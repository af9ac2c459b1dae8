//! A web server that only this computer can reach.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::net::{IpAddr, Ipv4Addr, TcpListener};
use std::path::Path;

use axum::Router;
use axum::body::Body;
use axum::extract::Request;
use axum::http::StatusCode;
use axum::http::header::{ACCEPT_RANGES, CONTENT_LENGTH, CONTENT_RANGE, HOST};
use axum::http::uri::Authority;
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use futures_util::stream;
use url::Url;

use super::error::{Error, Result};

/// A file is sent in pieces of this size, so that it is never in memory as a whole.
const PIECE_BYTES: u64 = 256 * 1024;

pub struct LocalServer {
    listener: TcpListener,
    /// Ends with a slash.
    pub address: Url,
}

impl LocalServer {
    /// Port 0 takes any that is free.
    pub fn listen(port: u16) -> Result<Self> {
        let cannot_listen = |error| {
            Error::Outside(format!(
                "cannot listen on port {port}: {error}; try another with --port"
            ))
        };
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).map_err(cannot_listen)?;
        let socket = listener.local_addr().map_err(cannot_listen)?;
        let address = Url::parse(&format!("http://{socket}/"))
            .map_err(|error| Error::Outside(error.to_string()))?;
        Ok(Self { listener, address })
    }

    /// Serves until the process ends.
    pub fn run(self, routes: Router) -> Result<()> {
        let routes = routes.layer(middleware::from_fn(refuse_other_hosts));
        let serve = || {
            self.listener.set_nonblocking(true)?;
            let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
            runtime.block_on(async {
                axum::serve(tokio::net::TcpListener::from_std(self.listener)?, routes).await
            })
        };
        serve().map_err(|error| Error::Outside(format!("cannot serve {}: {error}", self.address)))
    }
}

/// Guards against DNS rebinding. Any site can point its own name at 127.0.0.1, and a browser then
/// lets that site's pages read our answers. Such a request still has the site's name in `Host`.
async fn refuse_other_hosts(request: Request, next: Next) -> Response {
    if request.headers().get_all(HOST).iter().all(|host| is_this_computer(host.as_bytes())) {
        return next.run(request).await;
    }
    let text = "This server answers only at 127.0.0.1 or localhost.\n";
    (StatusCode::FORBIDDEN, text).into_response()
}

/// Whether a `Host` header names this computer. Its port is not checked, because the request may
/// have come through a tunnel from another port.
pub fn is_this_computer(host: &[u8]) -> bool {
    Authority::try_from(host).is_ok_and(|authority| {
        let name = authority.host().trim_matches(['[', ']']);
        name.eq_ignore_ascii_case("localhost")
            || name.parse().is_ok_and(|ip: IpAddr| ip.is_loopback())
    })
}

/// The file, or the range of it that a player asks for in order to seek.
pub fn send_file(path: &Path, range: Option<&str>) -> io::Result<Response> {
    let mut file = File::open(path)?;
    let size = file.metadata()?.len();
    let Some((first, last)) = range.and_then(|range| first_and_last_byte(range, size)) else {
        return Ok(([(ACCEPT_RANGES, "bytes")], send_bytes(file, size)).into_response());
    };
    file.seek(SeekFrom::Start(first))?;
    let range = [(CONTENT_RANGE, format!("bytes {first}-{last}/{size}"))];
    Ok((StatusCode::PARTIAL_CONTENT, range, send_bytes(file, last - first + 1)).into_response())
}

fn first_and_last_byte(range: &str, size: u64) -> Option<(u64, u64)> {
    let (first, last) = range.strip_prefix("bytes=")?.split_once('-')?;
    let first = first.parse().ok()?;
    let last = if last.is_empty() { u64::MAX } else { last.parse().ok()? };
    let last = last.min(size.checked_sub(1)?);
    (first <= last).then_some((first, last))
}

fn send_bytes(file: File, length: u64) -> Response {
    let read_piece = |mut rest: io::Take<File>| -> io::Result<_> {
        let mut piece = Vec::new();
        rest.by_ref().take(PIECE_BYTES).read_to_end(&mut piece)?;
        Ok((!piece.is_empty()).then_some((piece, rest)))
    };
    let pieces = stream::try_unfold(file.take(length), move |rest| async move {
        tokio::task::spawn_blocking(move || read_piece(rest)).await?
    });
    ([(CONTENT_LENGTH, length)], Body::from_stream(pieces)).into_response()
}
