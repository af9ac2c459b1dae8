//! GitHub Pages serves only files. A worker elsewhere follows the programs, and reads them there.

use std::time::Duration;

use indicatif::HumanBytes;

use super::json;
use super::limits::{Excess, Sizes};
use super::redirects::{self, Redirect, Redirects};
use super::setup::{Setup, site_folders, template};
use super::{Adapter, Advice, Dialect, Hosting};
use crate::base::error::Result;
use crate::base::sink::Sink;
use crate::base::source::MEGABYTE;
use crate::ledger::Publication;

const MOST_BYTES: u64 = 1024 * MEGABYTE;
/// In one part of a path, on every system.
const MOST_NAME_BYTES: usize = 200;

pub struct GithubPages;

const ADVICE: Advice = Advice {
    after_build: Some(
        "For a whole endpoint, paste hosting/worker.js into a Cloudflare Worker, and give its \
         address as base_url.",
    ),
    // It caches each file for as long.
    usual_wait: Duration::from_secs(600),
    install: "paste hosting/worker.js into the Cloudflare Worker whose address is `base_url`",
    without_endpoint: "GitHub Pages alone is no OAI-PMH endpoint: it serves the bulk files only. \
                       For an endpoint, install hosting/worker.js and give its address as base_url.",
    ..Advice::USUAL
};

impl Adapter for GithubPages {
    fn advice(&self) -> &'static Advice {
        &ADVICE
    }

    fn dialect(&self) -> &'static dyn Dialect {
        &json::FOR_WORKERS
    }

    fn install(&self, setup: &Setup) -> Result<Hosting> {
        // For a site that is published from a branch, which Jekyll would otherwise rework.
        setup.site.put(".nojekyll", b"")?;
        Ok(vec![("worker.js", json::worker(setup, template!("github-pages.js.jinja"))?)])
    }

    /// Pages has no redirects, so each old address gets a page that sends the browser on.
    fn fill_gaps(&self, publication: &Publication, site: &dyn Sink) -> Result<()> {
        for same_path in Redirects::of(publication).by_path() {
            if let Some(file) = file_for(&same_path[0].from.path) {
                site.put(&file, forwarding_page(same_path).as_bytes())?;
            }
        }
        Ok(())
    }

    fn check(&self, sizes: &Sizes) -> Vec<Excess> {
        let total: u64 = sizes.iter().map(|(_, size)| size).sum();
        let cause =
            format!("the site would take {}, and GitHub Pages allows 1 GB", HumanBytes(total));
        let remedy = "list fewer endings in `originals`, set `zoom: false`, offer fewer formats, or choose another host";
        Vec::from_iter((total > MOST_BYTES).then(|| Excess::new(cause, remedy)))
    }
}

/// The file that Pages serves at the path, if this computer's disk can hold one of that name, and
/// it cannot be in the way of the site's own files.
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
    // In the site's own folders, a name with an ending may be a file's.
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
