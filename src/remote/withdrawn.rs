//! Looks on the site for files that are no longer published.

use std::path::Path;
use std::time::{Duration, Instant};

use super::http::{Client, NoReply, Reply};
use crate::base::diagnostic::{Diagnostic, Position};
use crate::base::source::MEGABYTE;
use crate::ledger;
use crate::model::Settings;
use crate::model::layout::PUBLIC;

pub const REMEDY: &str = "upload in a way that deletes all that is no longer in public/, as \
                          `oaigen publish` does; then purge any cache";
/// A build spends about this long on these requests, and leaves the remaining files to the next
/// build.
const BRIEF_WAIT: Duration = Duration::from_millis(700);

/// Whether the site still serves a file. It is an error if the answer shows neither.
pub fn is_served(client: &Client, url: &str) -> Result<bool, String> {
    let head = |url: &str| client.stream(url, Vec::new, |_, _| Ok::<_, NoReply>(()));
    let is_page =
        |reply: &Reply| reply.header("Content-Type").is_some_and(|it| it.contains("html"));
    let reply = head(url).map_err(|failure| failure.to_string())?;
    match reply.status {
        // Some hosts answer every address with a web page. An address that cannot exist shows
        // whether this is one of them.
        200 if is_page(&reply) => {
            let other =
                head(&format!("{url}-absent.html")).map_err(|failure| failure.to_string())?;
            Ok(other.status != 200)
        }
        200 => Ok(true),
        _ if reply.is_absent() => Ok(false),
        // Object stores such as Amazon S3 answer 403 for a missing file.
        403 if !reply.is_challenge() => Ok(false),
        _ => Err(reply.status_line()),
    }
}

/// The quick check that a build makes. Returns the paths that are gone, and a warning about the
/// first that is still served.
pub fn look_briefly(
    root: &Path,
    settings: &Settings,
    paths: &[&str],
) -> (Vec<String>, Option<Diagnostic>) {
    let (started, mut gone) = (Instant::now(), Vec::new());
    let client = std::cell::LazyCell::new(|| Client::within(BRIEF_WAIT).with_limit(MEGABYTE));
    // A path may be in use again, for example by a file of static/.
    let paths = paths.iter().filter(|path| !root.join(PUBLIC).join(path).exists());
    for path in paths.take_while(|_| started.elapsed() < BRIEF_WAIT) {
        let url = settings.url_of(path);
        match is_served(&client, &url) {
            Ok(false) => gone.push((*path).to_owned()),
            Ok(true) => {
                let cause = format!("{url} is no longer published, but the site still serves it");
                let ledger = root.join(ledger::FILE);
                return (gone, Some(Diagnostic::warning(&ledger, Position::START, cause, REMEDY)));
            }
            Err(_) => break,
        }
    }
    (gone, None)
}
