//! Lets a IIIF viewer that is served from this computer show the preview's manifests.

use axum::extract::Request;
use axum::http::HeaderValue;
use axum::http::header::{ACCESS_CONTROL_ALLOW_ORIGIN, ORIGIN, VARY};
use axum::middleware::Next;
use axum::response::Response;

use crate::base::local_server::is_this_computer;
use crate::hosts::SHARED_FOLDERS;
use crate::model::Settings;

/// A layer around the routes of `oaigen serve`. A real host lets pages of any site read the shared
/// folders. A preview has things that are not published yet, so it allows only pages on this
/// computer.
pub async fn allow_local_viewers(request: Request, next: Next) -> Response {
    let folder = request.uri().path().split('/').nth(1).unwrap_or_default();
    let origin = request.headers().get(ORIGIN).filter(|origin| is_local(origin));
    let origin = origin.filter(|_| SHARED_FOLDERS.contains(&folder)).cloned();
    let mut response = next.run(request).await;
    response.headers_mut().append(VARY, HeaderValue::from_static("Origin"));
    response.headers_mut().extend(origin.map(|origin| (ACCESS_CONTROL_ALLOW_ORIGIN, origin)));
    response
}

fn is_local(origin: &HeaderValue) -> bool {
    let parts = origin.to_str().ok().and_then(|origin| origin.split_once("://"));
    parts.is_some_and(|(scheme, host)| {
        matches!(scheme, "http" | "https") && is_this_computer(host.as_bytes())
    })
}

/// Points a IIIF document's addresses, which are always absolute, at the preview. The live site may
/// not have the pictures yet. The preview's address is found from its `base_url`.
pub fn with_local_addresses(json: &[u8], settings: &Settings) -> String {
    let local = settings.base_url.join(".").unwrap_or_else(|_| settings.site.clone());
    String::from_utf8_lossy(json).replace(&format!("\"{}", settings.site), &format!("\"{local}"))
}
