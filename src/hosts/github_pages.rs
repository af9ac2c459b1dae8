//! GitHub Pages serves only files. For an endpoint, a worker on another host fetches the programs
//! from the site and follows them.

use std::time::Duration;

use indicatif::HumanBytes;

use super::json;
use super::limits::{FileSizes, Violation};
use super::redirects::{self, Redirect, Redirects};
use super::setup::{Setup, site_folders, template};
use super::{Adapter, Advice, Hosting};
use crate::base::error::Result;
use crate::base::sink::Sink;
use crate::base::source::MEGABYTE;
use crate::ledger::Publication;

const MOST_BYTES: u64 = 1024 * MEGABYTE;
/// A name of a file or folder that is no longer than this works on every system.
const MOST_NAME_BYTES: usize = 200;

pub(super) const ADAPTER: Adapter = Adapter {
    check,
    write_last: write_forwarding_pages,
    ..Adapter::new(ADVICE, &json::FOR_WORKERS, install)
};

const ADVICE: Advice = Advice {
    after_build: Some(
        "For an OAI-PMH endpoint, paste hosting/worker.js into a Cloudflare Worker, and give its \
         address as base_url.",
    ),
    // GitHub Pages caches each file for ten minutes.
    usual_wait: Duration::from_secs(600),
    install: "paste hosting/worker.js into the Cloudflare Worker whose address is `base_url`",
    without_endpoint: "GitHub Pages alone is no OAI-PMH endpoint: it serves the bulk files only. \
                       For an endpoint, install hosting/worker.js and give its address as base_url.",
    ..Advice::USUAL
};

fn install(setup: &Setup) -> Result<Hosting> {
    // Without this file, GitHub would run Jekyll over a site that is published from a branch.
    setup.sink.put(".nojekyll", b"")?;
    Ok(vec![("worker.js", json::worker(setup, template!("github-pages.js.jinja"))?)])
}

/// Pages has no redirects, so each old address gets a page that sends the browser on.
fn write_forwarding_pages(publication: &Publication, sink: &dyn Sink) -> Result<()> {
    for same_path in Redirects::of(publication).by_path() {
        if let Some(file) = file_for(&same_path[0].from.path) {
            sink.put(&file, forwarding_page(same_path).as_bytes())?;
        }
    }
    Ok(())
}

fn check(sizes: &FileSizes) -> Vec<Violation> {
    let total: u64 = sizes.iter().map(|(_, size)| size).sum();
    let cause = format!("the site would take {}, and GitHub Pages allows 1 GB", HumanBytes(total));
    let remedy = "list fewer endings in `originals`, set `zoom: false`, offer fewer formats, or choose another host";
    Vec::from_iter((total > MOST_BYTES).then(|| Violation::new(cause, remedy)))
}

/// The file that GitHub Pages would serve at this path. `None` if its name is not legal on this
/// computer, or if it needs a folder where the site may have a file.
fn file_for(path: &str) -> Option<String> {
    let is_page = |name: &str| name.ends_with(".html") || name.ends_with(".htm");
    let is_name = |name: &str| {
        (1..=MOST_NAME_BYTES).contains(&name.len())
            && !name.starts_with('.')
            && !name.contains(['\\', '<', '>', '"', '|', '?', '*'])
            && !(cfg!(windows) && (name.contains(':') || name.ends_with(['.', ' '])))
    };
    let file = if is_page(path) { path.to_owned() } else { format!("{path}/index.html") };
    let (folder, _) = file.rsplit_once('/').unwrap_or_default();
    let top = folder.split('/').next().unwrap_or_default();
    // Inside the site's own folders, any name with a dot may belong to one of the site's files.
    let may_be_file = folder.split('/').any(is_page)
        || (site_folders().any(|own| own == top) && folder.contains('.'))
        || top.ends_with(".xml")
        || top.ends_with(".txt");
    (file.split('/').all(is_name) && !may_be_file).then_some(file)
}

fn forwarding_page(same_path: &[Redirect]) -> String {
    let mut page = String::from(
        r#"<!DOCTYPE html><html lang="en"><meta charset="utf-8"><title>Moved</title>"#,
    );
    if !same_path[0].from.arguments.is_empty() {
        let choices = redirects::as_json(same_path).to_string().replace('<', r"\u003c");
        page += &template!("forward.html").trim_end().replace("CHOICES", &choices);
    }
    match same_path.iter().find(|each| each.from.arguments.is_empty()) {
        Some(Redirect { to, .. }) => format!(
            r#"{page}<meta http-equiv="refresh" content="0; url={to}"><link rel="canonical" href="{to}"><a href="{to}">{to}</a>"#
        ),
        None => page + r#"<meta name="robots" content="noindex"><p>This page has moved."#,
    }
}
