//! Checks what datestamps do not show: settings, pages and scans.

use std::collections::HashSet;
use std::io;
use std::path::Path;

use xxhash_rust::xxh3::Xxh3Default;

use super::report::{Problem, Verification};
use super::{BRIEF, causes, comparison, datestamps};
use crate::base::error::Result;
use crate::base::text::count;
use crate::base::{progress, source};
use crate::hosts::{MANIFEST, Manifest};
use crate::ledger::{COPY, Ledger};
use crate::model::layout::{PUBLIC, STATIC};
use crate::model::{Settings, settings};
use crate::remote::http::Client;
use crate::remote::site::LiveSite;
use crate::remote::withdrawn;

/// The check stops after this many wrong files. The others stay in the ledger, and are checked once
/// these have been put right.
const MOST_FILES_NAMED: usize = 10;

/// The manifest in `public/`, unless that is missing or is older than the ledger.
pub fn last_built(root: &Path, ledger: &Ledger) -> Option<Manifest> {
    let public = root.join(PUBLIC);
    Ledger::read(&public.join(COPY))
        .ok()?
        .filter(|copy| comparison::with_copy(ledger, copy).is_empty())?;
    serde_json::from_slice(&std::fs::read(public.join(MANIFEST)).ok()?).ok()
}

pub fn are_built(built: &Manifest, live: Option<&Manifest>) -> Result<(), Problem> {
    match live {
        Some(live) if live.digest == built.digest => Ok(()),
        Some(_) => Err(comparison::stale(
            "the site's records are those of public/, but its settings, pages or scans are not"
                .into(),
        )),
        None => Err(causes::half_done(format!("{MANIFEST} cannot be read"))),
    }
}

/// If the site serves oaigen.yaml, the archive's whole folder was uploaded instead of public/.
pub fn served_sources(root: &Path, settings: &Settings, site: &LiveSite) -> Option<Problem> {
    let is_meant = root.join(STATIC).join(settings::FILE).exists();
    (!is_meant && site.has(settings::FILE, "admin_email")).then(|| {
        Problem::new(
            format!("{} is served", settings.url_of(settings::FILE)),
            "The archive's own folder is on the site, with any drafts, private notes and closed files.",
            "delete all that is there at once, and upload only what is inside public/",
        )
    })
}

/// Checks that files which were taken down are gone, and that replaced files are the new ones.
/// Those that are right are removed from the ledger's list of files to check.
///
/// Returns false if the site still has the old version of a replaced file. `is_built` says that
/// `public/` is up to date, so that files can be compared with it.
pub fn check_removals(
    root: &Path,
    settings: &Settings,
    ledger: &Ledger,
    is_built: bool,
    report: &mut Verification,
) -> Result<bool> {
    let client = Client::new(BRIEF, true).with_limit(source::MEGABYTE);
    let withdrawn: HashSet<_> = ledger.withdrawn_paths().into_iter().collect();
    let local = |path: &str| root.join(PUBLIC).join(path);
    let (replaced, others): (Vec<_>, Vec<_>) = ledger
        .paths_awaiting_removal
        .iter()
        .map(String::as_str)
        .partition(|path| is_built && local(path).is_file());
    let (withdrawn, unproved): (Vec<_>, Vec<_>) =
        others.into_iter().partition(|path| withdrawn.contains(path));
    let mut right = Vec::new();

    let is_gone =
        |_: &str, url: &str| withdrawn::is_served(&client, url).map(|is_served| !is_served);
    let left = |urls: String| {
        let cause = "The upload leaves files that are no longer published.";
        Problem::new(format!("{urls} is still served"), cause, withdrawn::REMEDY)
    };
    if !withdrawn.is_empty() {
        let outcome = check_each(settings, &withdrawn, &mut right, is_gone, left);
        report.check("Files that are no longer published are gone", outcome);
    }

    let is_new = |path: &str, url: &str| match path.ends_with(".html") {
        true => has_title(&client, url, &local(path)),
        false => has_bytes(&client, url, &local(path)),
    };
    let old = |urls: String| {
        let remedy = "upload it again, in a way that does not skip files of the same size; then \
                      purge any cache, and let the host serve pictures unaltered";
        let cause = "The site has the old version of a file that was replaced.";
        Problem::new(format!("{urls} is not the file in public/"), cause, remedy)
    };
    let are_new = replaced.is_empty() || {
        let outcome = check_each(settings, &replaced, &mut right, is_new, old);
        report.check("Files that were replaced are the new ones", outcome).is_some()
    };
    if !unproved.is_empty() {
        let files = count(unproved.len(), "replaced file");
        report.note(format!("To compare {files} with the site's, build and verify again."));
    }

    if !right.is_empty() {
        datestamps::update(root, |latest| {
            // If a build has run meanwhile, it may have replaced one of these files again.
            if latest.history == ledger.history {
                right.iter().for_each(|path| _ = latest.paths_awaiting_removal.remove(*path));
            }
        })?;
    }
    Ok(are_new)
}

/// Adds to `right` the paths that pass `is_right`, which is given a path and its address. `problem`
/// is given the addresses of those that fail.
fn check_each<'a>(
    settings: &Settings,
    paths: &[&'a str],
    right: &mut Vec<&'a str>,
    is_right: impl Fn(&str, &str) -> Result<bool, String>,
    problem: impl Fn(String) -> Problem,
) -> Result<(), Problem> {
    let (bar, mut wrong) = (progress::bar("Looking at files", paths.len()), Vec::new());
    for path in bar.wrap_iter(paths.iter()) {
        let url = settings.url_of(path);
        match is_right(path, &url) {
            Ok(true) => right.push(path),
            Ok(false) => wrong.push(url),
            Err(cause) if wrong.is_empty() => {
                let remedy = "try later, or read the server's error log";
                return Err(Problem::new(
                    format!("{url}: {cause}"),
                    "A file cannot be checked.",
                    remedy,
                )
                .temporary());
            }
            Err(_) => break,
        }
        if wrong.len() == MOST_FILES_NAMED {
            break;
        }
    }
    if wrong.is_empty() {
        Ok(())
    } else {
        Err(problem(wrong.join(" and\n              ")).temporary())
    }
}

/// Hosts may alter web pages, so their bytes cannot be compared. The title is compared instead, as
/// it changes when an item is taken down.
fn has_title(client: &Client, url: &str, file: &Path) -> Result<bool, String> {
    let title = |page: &[u8]| {
        let page = String::from_utf8_lossy(page);
        let title = page.split_once("<title>")?.1.split_once("</title>")?.0;
        Some(html_escape::decode_html_entities(title.trim()).into_owned())
    };
    let built = title(&std::fs::read(file).map_err(|error| error.to_string())?);
    match client.get(url).map_err(|failure| failure.to_string())? {
        reply if reply.status == 200 => Ok(title(&reply.body) == built),
        reply if reply.is_absent() => Ok(true),
        reply => Err(reply.status_line()),
    }
}

/// Fetches the file as a visitor would, so that a stale cache is noticed.
fn has_bytes(client: &Client, url: &str, file: &Path) -> Result<bool, String> {
    let mut served = None;
    let reply = client.stream(url, Vec::new, |_, content| {
        let mut hash = Xxh3Default::new();
        io::copy(content, &mut hash).map_err(ureq::Error::from)?;
        served = Some(hash.digest());
        Ok(())
    });
    let reply = reply.map_err(|failure| failure.to_string())?;
    let served = served.ok_or_else(|| reply.status_line())?;
    Ok(served == source::hash(file).map_err(|error| error.to_string())?)
}
