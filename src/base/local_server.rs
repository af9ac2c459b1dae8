//! Keeps other sites' pages from reading a server that runs on this computer.

use std::net::IpAddr;

use axum::extract::Request;
use axum::http::StatusCode;
use axum::http::header::HOST;
use axum::http::uri::Authority;
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

/// A layer for `axum::middleware::from_fn`.
///
/// Any site can point its own name at 127.0.0.1, and a browser then lets that site's pages read
/// the answers. Such a request still has the site's name in `Host`.
pub async fn refuse_other_hosts(request: Request, next: Next) -> Response {
    if request.headers().get_all(HOST).iter().all(|host| is_this_computer(host.as_bytes())) {
        return next.run(request).await;
    }
    let text = "This server answers only at 127.0.0.1 or localhost.\n";
    (StatusCode::FORBIDDEN, text).into_response()
}

/// Any port will do, as a tunnel may lead here from another.
fn is_this_computer(host: &[u8]) -> bool {
    Authority::try_from(host).is_ok_and(|authority| {
        let name = authority.host().trim_matches(['[', ']']);
        name.eq_ignore_ascii_case("localhost")
            || name.parse().is_ok_and(|ip: IpAddr| ip.is_loopback())
    })
}
