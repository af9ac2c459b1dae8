//! Downloads files from the system that an archive is moving from. It fetches one at a time, only
//! from the hosts that the keeper named, and resumes where an earlier run stopped.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::Path;
use std::time::{Duration, Instant};

use url::Url;

use super::http::{Client, NoReply, Patience, Reply};
use crate::base::source::MEGABYTE;
use crate::base::text::quote;

const PATIENCE: Patience = Patience {
    retries: 3,
    longest_wait: Duration::from_secs(60 * 60),
    timeout: Duration::from_secs(5 * 60),
};
const MOST_REDIRECTS: usize = 10;
/// To spare the server, each request is followed by a pause as long as the request took, up to this
/// limit.
const LONGEST_REST: Duration = Duration::from_secs(1);
/// The limit for what is read into memory: a list of files, or an error page.
const MOST_PAGE_BYTES: u64 = 16 * MEGABYTE;

pub struct Downloader {
    client: Client,
    /// The allowed hosts, in the form that [`host_of`] returns.
    hosts: Vec<String>,
    most_bytes: u64,
}

#[derive(Debug, thiserror::Error)]
pub enum DownloadError {
    #[error("it is at {0}, which is not the source: add `--files-from {0}` to allow that")]
    ForeignHost(String),
    #[error("it is larger than {} MB: raise `--largest-file`", .0 / MEGABYTE)]
    TooLarge(u64),
    /// The server has answered, and would say the same again.
    #[error("{0}")]
    Refused(String),
    /// The server is busy or out of reach.
    #[error("{0}")]
    Temporary(String),
    #[error("{0}")]
    Disk(#[from] io::Error),
}

/// The host, with its port unless that is the usual one.
pub fn host_of(url: &Url) -> String {
    let host = url.host_str().unwrap_or_default();
    url.port().map_or_else(|| host.to_owned(), |port| format!("{host}:{port}"))
}

impl Downloader {
    pub fn new(hosts: Vec<String>, most_bytes: u64) -> Self {
        Self { client: Client::new(PATIENCE, false).with_limit(MOST_PAGE_BYTES), hosts, most_bytes }
    }

    pub fn read(&self, url: &Url) -> Result<Vec<u8>, DownloadError> {
        Ok(self.follow(url, |url| Ok(self.client.get(url)?))?.body)
    }

    /// Downloads into the file `part`, and returns the media type that the server gives.
    pub fn save(&self, url: &Url, part: &Path) -> Result<String, DownloadError> {
        let part = PartialFile { path: part, note: &part.with_extension("note") };
        if part.is_whole() {
            return Ok(part.read_note().media_type);
        }
        let saved = self.follow(url, |url| {
            let mut failure = None;
            let take =
                |reply: &Reply, body: &mut dyn Read| match self.write_body(reply, body, &part) {
                    Ok(Err(lost)) => Err(lost),
                    taken => {
                        failure = taken.err();
                        Ok(())
                    }
                };
            let reply = self.client.stream(url, || part.request_headers(), take)?;
            failure.map_or(Ok(reply), Err)
        });
        if saved.as_ref().is_err_and(|failure| !matches!(failure, DownloadError::Temporary(_))) {
            discard(part.path);
        }
        saved.map(|_| part.read_note().media_type)
    }

    /// Redirects are followed here, so that none leads to a host that was not named.
    fn follow(
        &self,
        url: &Url,
        ask: impl Fn(&str) -> Result<Reply, DownloadError>,
    ) -> Result<Reply, DownloadError> {
        let mut url = url.clone();
        for _ in 0..=MOST_REDIRECTS {
            if !["http", "https"].contains(&url.scheme()) {
                return Err(DownloadError::Refused("it leads to no web address".into()));
            } else if !self.hosts.contains(&host_of(&url)) {
                return Err(DownloadError::ForeignHost(quote(&host_of(&url))));
            }
            let start = Instant::now();
            let reply = ask(url.as_str())?;
            std::thread::sleep(start.elapsed().min(LONGEST_REST));
            let answer = format!("the server answers {}", reply.status_line());
            match (reply.status, reply.header("Location").and_then(|to| url.join(to).ok())) {
                (200 | 206, _) => return Ok(reply),
                (300..400, Some(next)) => url = next,
                _ if reply.is_busy() => return Err(DownloadError::Temporary(answer)),
                _ => return Err(DownloadError::Refused(answer)),
            }
        }
        Err(DownloadError::Refused(format!("it is redirected more than {MOST_REDIRECTS} times")))
    }

    /// Appends the body of a reply to the partial file. The inner error is a lost connection, after
    /// which the client tries again. The outer one is final.
    fn write_body(
        &self,
        reply: &Reply,
        body: &mut dyn Read,
        part: &PartialFile,
    ) -> Result<Result<(), NoReply>, DownloadError> {
        let header = |name| reply.header(name).unwrap_or_default();
        let media_type = header("Content-Type").split(';').next().unwrap_or_default().trim();
        if media_type.eq_ignore_ascii_case("text/html") {
            return Err(DownloadError::Refused(
                "the server sends a web page, such as a login".into(),
            ));
        }
        let mut size = if reply.status == 206 { part.size() } else { 0 };
        if reply.status == 206 && !header("Content-Range").starts_with(&format!("bytes {size}-")) {
            discard(part.path);
            return Ok(Err(NoReply::Dropped));
        }
        let length = header("Content-Length").parse::<u64>().ok().map(|it| it.saturating_add(size));
        if length > Some(self.most_bytes) {
            return Err(DownloadError::TooLarge(self.most_bytes));
        }
        if reply.status != 206 {
            discard(part.path);
        }
        // HTTP does not allow a download to be resumed with a weak ETag.
        let tag = reply.header("ETag").filter(|tag| !tag.starts_with("W/"));
        let version = tag.unwrap_or(header("Last-Modified"));
        let note = |length: Option<u64>| {
            let length = length.map(|length| length.to_string()).unwrap_or_default();
            fs::write(part.note, format!("{length}\n{version}\n{media_type}\n"))
        };
        note(length)?;
        let mut file = File::options().create(true).append(true).open(part.path)?;
        let mut buffer = vec![0; 1 << 16];
        loop {
            let count = match body.read(&mut buffer) {
                Ok(0) => break,
                Ok(count) => count,
                Err(error) => return Ok(Err(ureq::Error::from(error).into())),
            };
            size += count as u64;
            if size > self.most_bytes {
                return Err(DownloadError::TooLarge(self.most_bytes));
            }
            file.write_all(&buffer[..count])?;
        }
        if size == 0 {
            return Err(DownloadError::Refused("the server sends an empty file".into()));
        }
        file.sync_data()?;
        note(Some(size))?;
        Ok(Ok(()))
    }
}

impl From<NoReply> for DownloadError {
    fn from(error: NoReply) -> Self {
        match error {
            NoReply::TooLarge(_) => Self::Refused(error.to_string()),
            _ => Self::Temporary(error.to_string()),
        }
    }
}

/// A file that is being downloaded. A note beside it has what is needed to resume.
struct PartialFile<'a> {
    path: &'a Path,
    note: &'a Path,
}

struct Note {
    length: Option<u64>,
    /// The file's ETag or date. The server sends the rest only if this is still the same.
    version: String,
    media_type: String,
}

impl PartialFile<'_> {
    fn size(&self) -> u64 {
        self.path.metadata().map_or(0, |file| file.len())
    }

    fn read_note(&self) -> Note {
        let text = fs::read_to_string(self.note).unwrap_or_default();
        let line = |index| text.lines().nth(index).unwrap_or_default().to_owned();
        Note { length: line(0).parse().ok(), version: line(1), media_type: line(2) }
    }

    fn is_whole(&self) -> bool {
        self.size() > 0 && self.read_note().length == Some(self.size())
    }

    fn request_headers(&self) -> Vec<(&'static str, String)> {
        let mut headers = vec![("Accept-Encoding", "identity".to_owned())];
        let (size, Note { version, .. }) = (self.size(), self.read_note());
        if size > 0 && !version.is_empty() {
            headers.extend([("Range", format!("bytes={size}-")), ("If-Range", version)]);
        }
        headers
    }
}

fn discard(part: &Path) {
    let _ = fs::remove_file(part);
}
