//! The HTTP client that all requests go through.

use std::io::{ErrorKind, Read};
use std::sync::Arc;
use std::time::Duration;

use chrono::{DateTime, Utc};
use rustls::crypto::CryptoProvider;
use ureq::ResponseExt;
use ureq::http::{HeaderMap, Response};
use ureq::tls::{RootCerts, TlsConfig};

use crate::base::progress;
use crate::base::source::MEGABYTE;
use crate::base::text::quote;

/// Room for 100,000 records in one response.
pub const MOST_RESPONSE_BYTES: u64 = 256 * MEGABYTE;
const USER_AGENT: &str = concat!("oaigen/", env!("CARGO_PKG_VERSION"));
const FIRST_PAUSE: Duration = Duration::from_millis(500);

/// Words that mark a bot challenge: a page that lets only browsers through. They come from
/// Cloudflare, Anubis, Imunify360, SiteGround, Sucuri, Imperva and free hosts.
const CHALLENGE_MARKS: [&str; 11] = [
    "just a moment...",
    "cf-chl",
    "attention required!",
    "error code: 1010",
    "not a bot",
    "one moment, please",
    "sgcaptcha",
    "sucuri_cloudproxy",
    "_incapsula_resource",
    "/aes.js",
    "checking your browser",
];

/// How long to keep trying a server that is busy or out of reach.
#[derive(Clone, Copy)]
pub struct Patience {
    pub retries: u32,
    /// A server that asks for a longer wait than this is given up on.
    pub longest_wait: Duration,
    /// How long the server may stay silent.
    pub timeout: Duration,
}

#[derive(Clone)]
pub struct Client {
    agent: ureq::Agent,
    patience: Patience,
    most_bytes: u64,
}

pub struct Reply {
    pub status: u16,
    pub body: Vec<u8>,
    /// The address that answered, after any redirects.
    pub url: String,
    headers: HeaderMap,
}

/// Why there is no reply.
#[derive(Debug, thiserror::Error)]
pub enum NoReply {
    #[error("the server closed the connection before its answer was whole")]
    Dropped,
    #[error("the answer is larger than {} MB", .0 / MEGABYTE)]
    TooLarge(u64),
    #[error("{0}")]
    Unreachable(String),
}

/// The ciphers for TLS. rustls discourages `ring` because it has no post-quantum key exchange. That
/// costs us nothing: what we fetch is public, and FTPS uses TLS 1.2, which has none either.
#[allow(deprecated)]
pub fn cryptography() -> Arc<CryptoProvider> {
    Arc::new(rustls::crypto::ring::default_provider())
}

impl Client {
    pub fn new(patience: Patience, follows_redirects: bool) -> Self {
        Self::configured(patience, follows_redirects, None)
    }

    /// Asks once, and gives up after `limit` in all: name lookup, redirects and body included.
    pub fn within(limit: Duration) -> Self {
        let patience = Patience { retries: 0, longest_wait: Duration::ZERO, timeout: limit };
        Self::configured(patience, true, Some(limit))
    }

    /// Trusts the system's certificates, as institutions add their own, and takes the proxy that
    /// the environment names.
    fn configured(patience: Patience, follows_redirects: bool, limit: Option<Duration>) -> Self {
        let tls = TlsConfig::builder()
            .unversioned_rustls_crypto_provider(cryptography())
            .root_certs(RootCerts::PlatformVerifier);
        let config = ureq::Agent::config_builder()
            .tls_config(tls.build())
            .timeout_global(limit)
            .http_status_as_error(false)
            .max_redirects(if follows_redirects { 10 } else { 0 })
            .user_agent(USER_AGENT)
            .timeout_connect(Some(patience.timeout.min(Duration::from_secs(30))))
            .timeout_per_read(Some(patience.timeout))
            .timeout_recv_body(Some(patience.timeout * 10));
        Self { agent: config.build().into(), patience, most_bytes: MOST_RESPONSE_BYTES }
    }

    pub fn with_limit(self, most_bytes: u64) -> Self {
        Self { most_bytes, ..self }
    }

    pub fn get(&self, url: &str) -> Result<Reply, NoReply> {
        self.retry(|| self.receive(self.agent.get(url).call()?))
    }

    pub fn post(&self, url: &str, form: &str) -> Result<Reply, NoReply> {
        let kind = "application/x-www-form-urlencoded";
        self.retry(|| self.receive(self.agent.post(url).content_type(kind).send(form)?))
    }

    /// A GET whose body is handed to `take` as it arrives, if the status is one of success.
    /// `headers` is called before each try, so that a download can ask for what it still lacks.
    pub fn stream(
        &self,
        url: &str,
        headers: impl Fn() -> Vec<(&'static str, String)>,
        mut take: impl FnMut(&Reply, &mut dyn Read) -> Result<(), NoReply>,
    ) -> Result<Reply, NoReply> {
        self.retry(|| {
            // A large file may take hours, so only a silence ends it.
            let request = self.agent.get(url).config().timeout_recv_body(None).build();
            let add = |request: ureq::RequestBuilder<_>, (name, value)| request.header(name, value);
            let response = headers().into_iter().fold(request, add).call()?;
            if !response.status().is_success() {
                return self.receive(response);
            }
            let (reply, content) = Reply::split(response);
            take(&reply, &mut content.into_reader()).map(|()| reply)
        })
    }

    fn retry(&self, mut attempt: impl FnMut() -> Result<Reply, NoReply>) -> Result<Reply, NoReply> {
        let Patience { retries, longest_wait, .. } = self.patience;
        let mut failures = 0;
        loop {
            let outcome = attempt();
            let (reason, asked) = match &outcome {
                Ok(reply) if reply.is_busy() => (reply.status_line(), reply.retry_after()),
                Ok(_) | Err(NoReply::TooLarge(_)) => return outcome,
                Err(failure) => (failure.to_string(), None),
            };
            let pause = asked.unwrap_or((FIRST_PAUSE * (1 << failures.min(7))).min(longest_wait));
            if failures == retries || pause > longest_wait {
                return outcome;
            }
            failures += 1;
            if pause > FIRST_PAUSE {
                progress::notice(&format!(
                    "Trying again in {}: {reason}.",
                    humantime::format_duration(pause)
                ));
            }
            std::thread::sleep(pause);
        }
    }

    fn receive(&self, response: Response<ureq::Body>) -> Result<Reply, NoReply> {
        let (mut reply, content) = Reply::split(response);
        if content.content_length().is_some_and(|length| length > self.most_bytes) {
            return Err(NoReply::TooLarge(self.most_bytes));
        }
        // Counted after decompression, as a small download can unpack to any size.
        let mut reader = content.into_reader().take(self.most_bytes + 1);
        reader.read_to_end(&mut reply.body).map_err(ureq::Error::from)?;
        if reply.body.len() as u64 > self.most_bytes {
            return Err(NoReply::TooLarge(self.most_bytes));
        }
        Ok(reply)
    }
}

impl From<ureq::Error> for NoReply {
    fn from(error: ureq::Error) -> Self {
        use ErrorKind::{BrokenPipe, ConnectionAborted, ConnectionReset, UnexpectedEof};
        match error {
            ureq::Error::Io(error) => match error.kind() {
                UnexpectedEof | ConnectionReset | ConnectionAborted | BrokenPipe => Self::Dropped,
                _ => Self::Unreachable(error.to_string()),
            },
            ureq::Error::Timeout(_) => Self::Unreachable("the server took too long".into()),
            other => Self::Unreachable(quote(&other.to_string())),
        }
    }
}

impl Reply {
    /// A reply with an empty body, and the body that is still to be read.
    fn split(response: Response<ureq::Body>) -> (Self, ureq::Body) {
        let url = response.get_uri().to_string();
        let (head, content) = response.into_parts();
        let status = head.status.as_u16();
        (Self { status, body: Vec::new(), url, headers: head.headers }, content)
    }

    pub fn header(&self, name: &str) -> Option<&str> {
        self.headers.get(name)?.to_str().ok()
    }

    /// The time by the server's clock.
    pub fn date(&self) -> Option<DateTime<Utc>> {
        Some(DateTime::parse_from_rfc2822(self.header("Date")?).ok()?.to_utc())
    }

    /// Such as `HTTP 404 Not Found`.
    pub fn status_line(&self) -> String {
        let status = ureq::http::StatusCode::from_u16(self.status).ok();
        let reason = status.and_then(|status| status.canonical_reason()).unwrap_or_default();
        format!("HTTP {} {reason}", self.status).trim_end().to_owned()
    }

    /// Whether the server says for certain that it has no such thing.
    pub fn is_absent(&self) -> bool {
        matches!(self.status, 404 | 410)
    }

    pub fn is_busy(&self) -> bool {
        matches!(self.status, 408 | 429 | 500 | 502..=504 | 520..=524) && !self.is_challenge()
    }

    /// The wait that the server asks for, in seconds or until a date.
    pub fn retry_after(&self) -> Option<Duration> {
        let text = self.header("Retry-After")?.trim();
        let until_date = || {
            let left =
                DateTime::parse_from_rfc2822(text).ok()?.timestamp() - Utc::now().timestamp();
            Some(left.max(0).unsigned_abs())
        };
        text.parse().ok().or_else(until_date).map(Duration::from_secs)
    }

    /// Whether this is a bot challenge. Ask only about a reply that is not the expected one, as any
    /// page could contain these words.
    pub fn is_challenge(&self) -> bool {
        let start = &self.body[..self.body.len().min(1 << 15)];
        let start = String::from_utf8_lossy(start).to_lowercase();
        ["cf-mitigated", "x-amzn-waf-action"].iter().any(|name| self.header(name).is_some())
            || !start.contains("<oai-pmh")
                && CHALLENGE_MARKS.iter().any(|mark| start.contains(mark))
    }

    pub fn contains(&self, text: &str) -> bool {
        memchr::memmem::find(&self.body, text.as_bytes()).is_some()
    }
}
