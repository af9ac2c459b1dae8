//! Cloudflare: a Worker follows the programs, and has the site's files as its assets.

use indicatif::{HumanBytes, HumanCount};
use minijinja::context;

use super::json;
use super::limits::{FileSizes, Violation};
use super::redirects::{self, Redirect, SHARDS};
use super::setup::{Setup, template};
use super::{Adapter, Advice, Hosting};
use crate::base::error::Result;
use crate::base::source::MEGABYTE;
use crate::model::Settings;

const FREE_FILES: usize = 20_000;
const PAID_FILES: usize = 100_000;
const MOST_FILE_BYTES: u64 = 25 * MEGABYTE;

pub(super) const ADAPTER: Adapter =
    Adapter { check, ..Adapter::new(ADVICE, &json::FOR_WORKERS, install) };

const ADVICE: Advice = Advice {
    after_build: Some("To upload, run `npx wrangler deploy` in hosting/."),
    install: "run `npx wrangler deploy` in hosting/, which uploads the worker too",
    ..Advice::USUAL
};

fn install(setup: &Setup) -> Result<Hosting> {
    // The Worker's assets always start at `/`, even if the site's address has a path.
    let headers = setup.fill_with(template!("headers.txt"), context! { top => "/" })?;
    setup.put_rules("_headers", &headers)?;
    put_redirects(setup)?;
    let project = worker_name(setup.settings);
    Ok(vec![
        ("worker.js", json::worker(setup, template!("cloudflare.js.jinja"))?),
        ("wrangler.toml", setup.fill_with(template!("wrangler.toml.jinja"), context! { project })?),
    ])
}

fn check(sizes: &FileSizes) -> Vec<Violation> {
    let too_many = (sizes.len() > FREE_FILES).then(|| Violation {
        cause: format!(
            "the site would have {} files; Cloudflare allows 20,000 on its free plan, and 100,000 on a paid one",
            HumanCount(sizes.len() as u64)
        ),
        remedy: "set `pictures: false` or `catalogue: false`, or choose another host",
        paid_plan_allows_it: sizes.len() <= PAID_FILES,
    });
    let too_large = sizes.iter().filter(|(_, size)| *size > MOST_FILE_BYTES).map(|(name, size)| {
        Violation::new(
            format!("{name} takes {}, and Cloudflare allows 25 MiB a file", HumanBytes(*size)),
            "take its ending out of `originals` if it is a picture, or keep it elsewhere and give its address",
        )
    });
    too_many.into_iter().chain(too_large).collect()
}

/// Writes the redirects as tables that the Worker reads. Cloudflare's own `_redirects` file would
/// not do: it takes only 2,000 rules, and cannot match a query.
fn put_redirects(setup: &Setup) -> Result<()> {
    for shard in SHARDS {
        let paths = setup.redirects.by_path().filter(|same| same[0].from.shard() == shard);
        let entry = |same: &[Redirect]| (same[0].from.path.clone(), redirects::as_json(same));
        let table: serde_json::Map<_, _> = paths.map(entry).collect();
        if !table.is_empty() {
            let text = serde_json::Value::from(table).to_string();
            setup.sink.put(&format!("oaigen/moved/to{shard}.json"), text.as_bytes())?;
        }
    }
    Ok(())
}

/// At workers.dev, a Worker's name is the first part of its address.
fn worker_name(settings: &Settings) -> String {
    let own = settings.site.domain().and_then(|domain| domain.strip_suffix(".workers.dev"));
    let name = own.and_then(|own| own.split('.').next()).unwrap_or(&settings.repository_id);
    name.to_lowercase().replace(|c: char| !c.is_ascii_alphanumeric(), "-")
}
