//! Tests a live endpoint, and compares it with an archive's ledger.

mod archive;
mod causes;
mod comparison;
mod datestamps;
mod files;
mod probe;
mod protocol;
mod report;

use std::path::Path;
use std::time::{Duration, Instant};

use url::Url;

pub use comparison::change_unknown_to;
pub use report::{Conclusion, Verification};

use super::http::Patience;
use super::site::LiveSite;
use crate::base::error::Result;
use crate::model::Settings;
use probe::Probe;

const LONGEST_PAUSE: Duration = Duration::from_secs(15);

/// If the archive's own site says that it is busy, that is a problem to report, so there is hardly
/// any wait.
const BRIEF: Patience = Patience {
    retries: 1,
    longest_wait: Duration::from_millis(200),
    timeout: Duration::from_secs(60),
};
/// Other people's repositories use `Retry-After` to set a harvester's pace.
const POLITE: Patience = Patience { retries: 2, longest_wait: Duration::from_secs(30), ..BRIEF };

/// Tests the archive's site and endpoint, and confirms the datestamps that went live in time.
pub fn archive(root: &Path, wait: Duration, waiting: impl Fn(&str)) -> Result<Verification> {
    let settings = Settings::load(root)?;
    keep_trying(wait, waiting, || archive::check(root, &settings))
}

/// Tests anyone's endpoint with a dozen requests, one at a time.
pub fn endpoint(base_url: &Url, wait: Duration, waiting: impl Fn(&str)) -> Result<Verification> {
    keep_trying(wait, waiting, || {
        let mut report = Verification::default();
        let mut probe = Probe::new(base_url, POLITE, None);
        if probe.may_be_oaigen() {
            probe.manifest =
                probe.sites_nearby().find_map(|url| LiveSite::new(&url, BRIEF).manifest());
        }
        protocol::check(&probe, &mut report);
        Ok(report)
    })
}

/// `waiting` is told why there is to be another try.
fn keep_trying(
    wait: Duration,
    waiting: impl Fn(&str),
    check: impl Fn() -> Result<Verification>,
) -> Result<Verification> {
    let (start, mut pause) = (Instant::now(), Duration::from_millis(500));
    loop {
        let report = check()?;
        let left = wait.saturating_sub(start.elapsed());
        let Some(cause) = report.temporary_cause().filter(|_| !left.is_zero()) else {
            return Ok(report);
        };
        waiting(cause);
        std::thread::sleep(pause.min(left));
        pause = (pause * 2).min(LONGEST_PAUSE);
    }
}
