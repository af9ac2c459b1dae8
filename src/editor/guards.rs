//! Lets in only the person who started the editor, and only from the editor's own pages.

use ::url::Url;
use axum::extract::{Request, State};
use axum::http::header::{
    CACHE_CONTROL, CONTENT_SECURITY_POLICY, COOKIE, HOST, ORIGIN, SET_COOKIE,
};
use axum::http::{HeaderMap, HeaderValue, StatusCode};
use axum::middleware::Next;
use axum::response::{IntoResponse, Redirect, Response};
use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use ring::rand::{SecureRandom, SystemRandom};
use subtle::ConstantTimeEq;

use super::{Editor, Fields, words};
use crate::base::error::{Error, Result};

/// Only the editor's own files run as scripts or styles, and no page may frame the editor.
const PAGE_POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; \
    img-src 'self'; media-src 'self'; connect-src 'self'; form-action 'self'; base-uri 'none'; \
    frame-ancestors 'none'";

/// For the archive's files. If one is HTML or SVG, it runs no script and has no origin.
pub const FILE_POLICY: &str = "sandbox; default-src 'none'; frame-ancestors 'none'";

const HEADERS: [(&str, &str); 5] = [
    ("x-frame-options", "DENY"),
    ("x-content-type-options", "nosniff"),
    // With `no-referrer`, browsers would also hide the `Origin` of our own forms.
    ("referrer-policy", "same-origin"),
    // Another page can neither embed our pictures and scripts, nor keep hold of our window.
    ("cross-origin-resource-policy", "same-origin"),
    ("cross-origin-opener-policy", "same-origin"),
];

/// Made anew each time that the editor starts.
pub struct Secrets {
    key: String,
    /// Browsers share cookies between ports. The name includes our port, so that two editors do not
    /// overwrite each other's cookie.
    cookie_name: String,
    /// Proves that a form comes from a page of the editor, which the cookie does not.
    pub form_token: String,
}

impl Secrets {
    pub fn new(address: &Url) -> Result<Self> {
        let cookie_name = format!("oaigen-editor-{}", address.port().unwrap_or_default());
        Ok(Self { key: random_text()?, cookie_name, form_token: random_text()? })
    }

    pub fn add_key_to(&self, address: &Url) -> String {
        format!("{address}?key={}", self.key)
    }

    pub fn accepts_token(&self, fields: &Fields) -> bool {
        is_same(fields.text("token"), &self.form_token)
    }

    /// A script of the preview can add cookies of any name and content, so each is tried.
    fn accepts_cookie(&self, headers: &HeaderMap) -> bool {
        let wanted = format!("{}={}", self.cookie_name, self.key);
        let lines = headers.get_all(COOKIE).iter().map(HeaderValue::as_bytes);
        let mut cookies = lines.flat_map(|line| line.split(|byte| *byte == b';'));
        cookies.any(|cookie| is_same(cookie.trim_ascii(), &wanted))
    }

    /// The redirect takes the key out of the address, so that no page can pass it on.
    fn trade_key_for_cookie(&self) -> Response {
        let cookie =
            format!("{}={}; Path=/; HttpOnly; SameSite=Strict", self.cookie_name, self.key);
        ([(SET_COOKIE, cookie)], Redirect::to("/")).into_response()
    }
}

fn random_text() -> Result<String> {
    let mut bytes = [0; 24];
    SystemRandom::new()
        .fill(&mut bytes)
        .map_err(|_| Error::Outside("this computer gives no random numbers for a key".into()))?;
    Ok(URL_SAFE_NO_PAD.encode(bytes))
}

/// Compares in constant time, so that timing does not reveal how much of a guess was right.
fn is_same(given: impl AsRef<[u8]>, secret: &str) -> bool {
    given.as_ref().ct_eq(secret.as_bytes()).into()
}

/// A layer around every route.
pub async fn admit(State(editor): State<Editor>, request: Request, next: Next) -> Response {
    let secrets = &editor.0.secrets;
    let query = Fields::parse(request.uri().query().unwrap_or_default().as_bytes());
    if is_from_another_page(request.headers()) {
        refusal("editor_from_elsewhere")
    } else if is_same(query.text("key"), &secrets.key) {
        secrets.trade_key_for_cookie()
    } else if secrets.accepts_cookie(request.headers()) {
        next.run(request).await
    } else {
        refusal("editor_needs_key")
    }
}

/// Browsers treat the preview as the same site, so its requests carry our cookie. Only these
/// headers, which no script can set, tell them apart from the editor's own.
fn is_from_another_page(headers: &HeaderMap) -> bool {
    let host = headers.get(HOST).map(HeaderValue::as_bytes);
    let is_other_origin = |origin: &HeaderValue| {
        origin.as_bytes().strip_prefix(b"http://").is_none_or(|origin| Some(origin) != host)
    };
    // `none` is an address that the person has typed, or that oaigen has opened.
    let is_other_site = |site: &HeaderValue| site != "same-origin" && site != "none";
    headers.get(ORIGIN).is_some_and(is_other_origin)
        || headers.get("sec-fetch-site").is_some_and(is_other_site)
}

/// A refusal is plain text, because a full page would reveal the archive's name and the form token.
pub fn refusal(word: &str) -> Response {
    (StatusCode::FORBIDDEN, words::plain(word)).into_response()
}

/// A layer around every route.
pub async fn add_headers(mut response: Response) -> Response {
    let headers = response.headers_mut();
    for (name, value) in HEADERS {
        headers.insert(name, HeaderValue::from_static(value));
    }
    headers.entry(CONTENT_SECURITY_POLICY).or_insert(HeaderValue::from_static(PAGE_POLICY));
    headers.entry(CACHE_CONTROL).or_insert(HeaderValue::from_static("no-store"));
    response
}
