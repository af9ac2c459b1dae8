//! Fetches what a published site says about itself: its manifest, and its copy of the ledger.

use std::io::Read;
use std::path::Path;
use std::time::Duration;

use url::Url;

use super::http::{Client, NoReply, Patience, Reply};
use crate::base::error::Error;
use crate::base::source;
use crate::base::text::quote;
use crate::hosts::{MANIFEST, Manifest};
use crate::ledger::{self, COPY, Ledger};
use crate::model::oai::Datestamp;

/// What to do about [`UnreadLedger::Hidden`].
pub const SERVE_LOCK_FILES: &str = "ask your provider to serve files that end in .lock as \
    text/plain (in IIS, add that MIME type); if the file is missing on the server, run \
    `oaigen build` and upload all of public/";

pub struct LiveSite {
    url: Url,
    client: Client,
}

/// Why it is not known what ledger a site has.
#[derive(Debug, thiserror::Error)]
pub enum UnreadLedger {
    #[error("{0}")]
    Unreachable(String),
    #[error("the site blocks programs with a bot challenge")]
    Challenge,
    #[error("the site answers HTTP {0}")]
    Status(u16),
    /// IIS answers 404 for every file whose ending it does not know.
    #[error("the archive is on the site, but the site does not serve this file")]
    Hidden,
    #[error("a newer oaigen wrote it")]
    Newer,
    #[error("{0}")]
    Unreadable(String),
}

impl LiveSite {
    pub fn new(url: &Url, patience: Patience) -> Self {
        let client = Client::new(patience, true).with_limit(source::MEGABYTE);
        Self { url: url.clone(), client }
    }

    pub fn manifest(&self) -> Option<Manifest> {
        let reply = self.fetch(MANIFEST, source::MEGABYTE, |_| {}).ok()?;
        serde_json::from_slice(&reply.body).ok()
    }

    /// Whether it serves a file with these words in it.
    pub fn has(&self, path: &str, words: &str) -> bool {
        let reply = self.fetch(path, source::MEGABYTE, |_| {});
        reply.is_ok_and(|reply| reply.status == 200 && reply.contains(words))
    }

    /// `None` only if the site says for certain that it has none.
    pub fn ledger(&self) -> Result<Option<Ledger>, UnreadLedger> {
        self.ledger_text(&self.fetch_ledger(|_| {})?)?.map(parse).transpose()
    }

    /// The ledger in a reply from [`Self::fetch_ledger`].
    pub fn ledger_text<'a>(&self, reply: &'a Reply) -> Result<Option<&'a [u8]>, UnreadLedger> {
        match text_in(reply)? {
            None if self.manifest().is_some() => Err(UnreadLedger::Hidden),
            text => Ok(text),
        }
    }

    /// `received` is told the size of each piece as it arrives.
    pub fn fetch_ledger(&self, received: impl Fn(u64)) -> Result<Reply, UnreadLedger> {
        let reply = self.fetch(COPY, ledger::MOST_BYTES, received);
        reply.map_err(|failure| UnreadLedger::Unreachable(failure.to_string()))
    }

    /// Fetches a file past any cache. Some caches obey the headers, and others are bypassed only by
    /// an address that they have not seen.
    fn fetch(&self, path: &str, most_bytes: u64, received: impl Fn(u64)) -> Result<Reply, NoReply> {
        let url = format!("{}{path}?fresh={}", self.url, chrono::Utc::now().timestamp_micros());
        let headers = || ["Cache-Control", "Pragma"].map(|name| (name, "no-cache".into())).into();
        let mut body = Vec::new();
        let mut reply = self.client.stream(&url, headers, |_, content| {
            body.clear();
            while body.len() as u64 <= most_bytes {
                match content.take(1 << 16).read_to_end(&mut body).map_err(ureq::Error::from)? {
                    0 => return Ok(()),
                    size => received(size as u64),
                }
            }
            Err(NoReply::TooLarge(most_bytes))
        })?;
        if (200..300).contains(&reply.status) {
            reply.body = body;
        }
        Ok(reply)
    }
}

/// The time by the site's clock.
pub fn time_of(reply: &Reply) -> Option<Datestamp> {
    let in_cache: u32 = reply.header("Age").and_then(|age| age.parse().ok()).unwrap_or(0);
    let seconds = u64::try_from(reply.date()?.timestamp()).ok()? + u64::from(in_cache);
    Some(Datestamp::EPOCH.plus(Duration::from_secs(seconds)))
}

fn text_in(reply: &Reply) -> Result<Option<&[u8]>, UnreadLedger> {
    if reply.status == 200 && reply.contains("oaigen-ledger ") {
        return Ok(Some(&reply.body));
    }
    // A 404 shows that there is no ledger only if it comes from the ledger's own address, and not
    // from a sign-in page that we were redirected to, for example.
    let is_at_copy = reply.url.split('?').next().is_some_and(|url| url.ends_with(COPY));
    Err(match reply.status {
        _ if reply.is_absent() && is_at_copy => return Ok(None),
        _ if reply.is_challenge() => UnreadLedger::Challenge,
        _ if !is_at_copy => {
            UnreadLedger::Unreadable(format!("it redirects to {}", quote(&reply.url)))
        }
        200 => {
            UnreadLedger::Unreadable("the site answers with something other than a ledger".into())
        }
        status => UnreadLedger::Status(status),
    })
}

pub fn parse(bytes: &[u8]) -> Result<Ledger, UnreadLedger> {
    let path = Path::new(COPY);
    let text =
        source::decode(path, bytes).map_err(|error| UnreadLedger::Unreadable(error.cause))?;
    Ledger::parse(&text, path).map_err(|error| match error {
        _ if ledger::is_from_newer_release(&text) => UnreadLedger::Newer,
        Error::Faults(mut errors) if !errors.is_empty() => {
            UnreadLedger::Unreadable(errors.swap_remove(0).cause)
        }
        other => UnreadLedger::Unreadable(other.to_string()),
    })
}
