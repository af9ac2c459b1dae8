//! Netlify: an edge function follows the programs.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;

use indicatif::HumanCount;
use minijinja::context;

use super::json;
use super::limits::{FileSizes, Violation};
use super::redirects::Redirect;
use super::setup::{Setup, template};
use super::{Adapter, Advice, Hosting};
use crate::base::error::Result;

const MOST_FILES_IN_FOLDER: usize = 54_000;

pub(super) const ADAPTER: Adapter =
    Adapter { check, ..Adapter::new(ADVICE, &json::FOR_WORKERS, install) };

const ADVICE: Advice = Advice {
    after_build: Some("Copy hosting/netlify.toml to the archive's folder; it says how to upload."),
    install: "copy hosting/netlify.toml to the archive's folder and deploy from that folder, so \
              that the edge function goes with the files",
    ..Advice::USUAL
};

fn install(setup: &Setup) -> Result<Hosting> {
    let top = setup.settings.site.path();
    setup.put_rules("_headers", &setup.fill_with(template!("headers.txt"), context! { top })?)?;
    setup.put_rules("_redirects", &redirect_rules(setup))?;
    Ok(vec![
        ("edge-functions/oai.js", json::worker(setup, template!("netlify.js.jinja"))?),
        ("netlify.toml", setup.fill(template!("netlify.toml.jinja"))?),
    ])
}

fn check(sizes: &FileSizes) -> Vec<Violation> {
    let (mut folders, mut found) = (BTreeMap::<&str, usize>::new(), Vec::new());
    for (path, _) in sizes {
        *folders.entry(path.rsplit_once('/').map_or("", |(folder, _)| folder)).or_default() += 1;
        if path.contains(['#', '?']) {
            let cause = format!("Netlify refuses a whole upload over the # or ? in {path}");
            found.push(Violation::new(cause, "rename it, and change the item that names it"));
        }
    }
    let full = folders.into_iter().filter(|(_, files)| *files > MOST_FILES_IN_FOLDER);
    found.extend(full.map(|(folder, files)| {
        let files = HumanCount(files as u64);
        Violation::new(
            format!("{folder}/ would have {files} files, and Netlify allows 54,000 in a folder"),
            "set `catalogue: false`, spread scans over folders, or choose another host",
        )
    }));
    found
}

/// The text of `_redirects`. Netlify compares paths in their escaped form, but arguments decoded.
/// An argument cannot be escaped in this file, so an address with special signs in one is skipped.
fn redirect_rules(setup: &Setup) -> String {
    let (settings, mut rules) = (setup.settings, String::new());
    let is_plain = |(key, value): &(String, String)| {
        let is_word = key.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
        let is_literal = |byte: u8| byte.is_ascii_graphic() && !b"=#*".contains(&byte);
        is_word && !key.is_empty() && value.bytes().all(is_literal) && !value.starts_with(':')
    };
    for Redirect { from, to } in &setup.redirects.all {
        if !from.arguments.iter().all(is_plain) {
            continue;
        }
        let escaped = &settings.url_of(&from.path)[settings.site.as_str().len()..];
        // Browsers send a colon either as it is or as %3A, so there is a rule for each. After a
        // slash it must stay escaped, as Netlify would take it for a placeholder.
        let with_colons = format!("/{escaped}").replace("%3A", ":").replace("/:", "/%3A");
        for path in BTreeSet::from([escaped, &with_colons[1..]]) {
            rules.extend([settings.site.path(), path]);
            from.arguments.iter().for_each(|(key, value)| _ = write!(rules, " {key}={value}"));
            // `!` forces the redirect. Without it, Netlify would serve the home page for `/?p=12`.
            _ = writeln!(rules, " {to} 301{}", if path.is_empty() { "!" } else { "" });
        }
    }
    rules
}
