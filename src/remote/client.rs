//! Sends requests to an OAI-PMH endpoint, and notices a list that goes round in a loop.

use std::collections::HashSet;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use url::Url;
use xxhash_rust::xxh3::xxh3_64;

use super::http::{Client, NoReply, Reply};
use super::response::{Response, Unreadable};
use crate::base::error::{Error, Result};
use crate::base::text::quote;

const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'_').remove(b'.').remove(b'~');
const ARGUMENTS: [&str; 7] =
    ["verb", "metadataPrefix", "identifier", "set", "from", "until", "resumptionToken"];
/// DSpace sends empty pages in place of records that it hides, so some pages with nothing new are
/// normal. This many in a row are taken for a loop.
const MOST_IDLE_PAGES: usize = 500;

pub type Arguments<'a> = &'a [(&'a str, &'a str)];

pub struct Endpoint {
    pub base_url: Url,
    pub client: Client,
}

pub struct Answer {
    pub reply: Reply,
    pub response: Response,
}

/// Why a request got no OAI-PMH response.
pub enum Trouble {
    NoReply(NoReply),
    Status(Box<Reply>),
    Unreadable(Box<Reply>, Unreadable),
}

/// The base URL in an address that was typed, or copied from a browser with a request in it.
pub fn base_url(typed: &str) -> Result<Url> {
    let refuse = |refusal: crate::base::diagnostic::Refusal| Error::Usage(refusal.to_string());
    let mut url = crate::model::settings::web_address(typed.trim()).map_err(refuse)?;
    // Any argument that is not OAI-PMH's is part of the base URL, as in OJS's
    // `index.php?journal=a&page=oai`.
    let is_kept = |pair: &&str| {
        !pair.is_empty() && !ARGUMENTS.contains(&pair.split('=').next().unwrap_or_default())
    };
    let kept: Vec<_> = url.query().unwrap_or_default().split('&').filter(is_kept).collect();
    let kept = kept.join("&");
    url.set_query(Some(kept.as_str()).filter(|kept| !kept.is_empty()));
    url.set_fragment(None);
    Ok(url)
}

fn form(arguments: Arguments) -> String {
    let pair =
        |(name, value): &(&str, &str)| format!("{name}={}", utf8_percent_encode(value, ESCAPED));
    arguments.iter().map(pair).collect::<Vec<_>>().join("&")
}

impl Endpoint {
    pub fn url(&self, arguments: Arguments) -> String {
        let joint = if self.base_url.query().is_some() { '&' } else { '?' };
        format!("{}{joint}{}", self.base_url, form(arguments))
    }

    pub fn get(&self, arguments: Arguments) -> Result<Answer, Trouble> {
        Answer::read(self.client.get(&self.url(arguments)))
    }

    pub fn post(&self, arguments: Arguments) -> Result<Answer, Trouble> {
        Answer::read(self.client.post(self.base_url.as_str(), &form(arguments)))
    }
}

impl Answer {
    pub fn read(reply: Result<Reply, NoReply>) -> Result<Self, Trouble> {
        let reply = reply.map_err(Trouble::NoReply)?;
        match (reply.status, Response::read(&reply.body)) {
            (200, Ok(response)) => Ok(Self { reply, response }),
            // Some repositories send OAI-PMH errors with an HTTP error status, instead of 200.
            (400..500, Ok(response)) if !response.errors.is_empty() => Ok(Self { reply, response }),
            (200, Err(unreadable)) => Err(Trouble::Unreadable(reply.into(), unreadable)),
            _ => Err(Trouble::Status(reply.into())),
        }
    }
}

impl Trouble {
    pub fn reply(&self) -> Option<&Reply> {
        match self {
            Self::NoReply(_) => None,
            Self::Status(reply) | Self::Unreadable(reply, _) => Some(reply),
        }
    }
}

impl std::fmt::Display for Trouble {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Self::NoReply(cause) => cause.fmt(f),
            Self::Status(reply) => write!(f, "the server answers {}", reply.status_line()),
            Self::Unreadable(_, Unreadable::Foreign) => f.write_str("the answer is not OAI-PMH"),
            Self::Unreadable(_, broken @ Unreadable::Broken(at, _)) => {
                write!(f, "{broken}, at line {}, column {} of the answer", at.line, at.column)
            }
        }
    }
}

/// Notices a list that would never end.
#[derive(Default)]
pub struct LoopWatch {
    tokens: HashSet<u64>,
    entries: HashSet<u64>,
    idle_pages: usize,
}

impl LoopWatch {
    /// Call this with each page of a list, in order. An error describes the loop.
    pub fn see(&mut self, page: &Response) -> Result<(), String> {
        let records = page.records.iter().map(|record| {
            xxh3_64(record.identifier.as_bytes()) ^ xxh3_64(record.datestamp.as_bytes()) >> 1
        });
        let known = self.entries.len();
        self.entries
            .extend(records.chain(page.sets.iter().map(|set| xxh3_64(set.spec.as_bytes()))));
        let is_idle = self.entries.len() == known;
        self.idle_pages = if is_idle { self.idle_pages + 1 } else { 0 };
        let Some(token) = &page.token else { return Ok(()) };
        // Some servers remember the position themselves and send the same token with every page. So
        // a repeated token is a loop only if the page also has nothing new.
        if !self.tokens.insert(xxh3_64(token.as_bytes())) && is_idle {
            Err(format!("the token `{}` came again, with nothing new", quote(token)))
        } else if self.idle_pages >= MOST_IDLE_PAGES {
            Err(format!(
                "{MOST_IDLE_PAGES} pages in a row brought new tokens, but nothing else new"
            ))
        } else {
            Ok(())
        }
    }
}
