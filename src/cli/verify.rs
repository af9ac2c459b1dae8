//! `oaigen verify`.

use std::path::Path;
use std::time::Duration;

use super::results::Results;
use crate::base::error::{Error, Result};
use crate::model::{Settings, settings};
use crate::remote::client;
use crate::remote::verify::{self, Verification};
use crate::starter::folders::is_archive;

const EXAMPLES: &str = "\
Examples:
  oaigen verify                               check that the live site matches this archive
  oaigen verify my-archive --wait 10m         keep trying until an upload has arrived
  oaigen verify https://example.org/oai       test any OAI-PMH endpoint

The exit status is 0 if all is well, 1 if a check failed or the upload was late, and 2 if a server
cannot be reached.";

/// Test the live site, explain each failure, and note in oaigen.lock which changes are online
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// An endpoint's base URL, or an archive's folder
    #[arg(value_name = "URL|DIR", default_value = ".")]
    target: String,
    /// Keep trying this long while the site is out of date or not there yet, such as 90s or 10m
    #[arg(long, value_name = "DURATION", default_value = "0s", value_parser = humantime::parse_duration)]
    wait: Duration,
    #[command(flatten)]
    results: Results,
}

pub fn run(Args { target, wait, results }: Args) -> Result<()> {
    let verification = if target.contains("://") {
        by_address(&target, wait, &results)?
    } else if Path::new(&target).is_dir() {
        verify::archive(Path::new(&target), wait, print_waiting)?
    } else {
        return Err(Error::Usage(format!(
            "`{target}` is not a folder; if it is an address, write it whole, starting with https://"
        )));
    };
    results.say(verification.to_string().trim_end());
    results.write(&verification.to_json())?;
    verification.conclude()
}

pub fn print_waiting(cause: &str) {
    eprintln!("Waiting: {cause}");
}

fn by_address(typed: &str, wait: Duration, results: &Results) -> Result<Verification> {
    let (url, here) = (client::base_url(typed)?, Path::new("."));
    if is_archive(here) {
        let settings = Settings::load(here)?;
        let is_site = settings::site(url.as_str()).is_ok_and(|site| site == settings.site);
        if url == settings.base_url || is_site {
            return verify::archive(here, wait, print_waiting);
        }
        // Harvesters do not use this other address, so what it serves must not confirm any
        // datestamp in the ledger.
        let own = &settings.base_url;
        results.say(&format!("This archive's base_url is {own}, so the other address is not compared with the archive."));
    }
    verify::endpoint(&url, wait, print_waiting)
}
