//! Asks the archive's site what is live, while a build reads the items.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use url::Url;

use super::http::{Patience, Reply};
use super::site::{self, LiveSite, SERVE_LOCK_FILES, UnreadLedger};
use crate::base::diagnostic::Diagnostic;
use crate::base::error::{Error, Result};
use crate::base::text::quote;
use crate::base::write;
use crate::ledger::{self, COPY, Ledger, Live};
use crate::model::Settings;
use crate::model::layout::PUBLIC;
use crate::model::oai::Datestamp;
use crate::model::settings::{self, stand_ins};

const BRIEF_WAIT: Duration = Duration::from_millis(2500);
/// The brief wait is extended by up to a minute while a large ledger arrives at least this fast.
const LEAST_BYTES_A_SECOND: f64 = 100_000.0;
const MINUTE: Duration = Duration::from_secs(60);
const WHY_IT_IS_NEEDED: &str =
    "That file records what is already published. Without it, nothing was built.";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Asking {
    /// If no answer comes at once, the build goes on without one.
    Briefly,
    /// Without an answer, nothing is built.
    Insistently,
}

pub struct Inquiry {
    root: PathBuf,
    asking: Asking,
    started: Instant,
    bytes_received: Arc<AtomicU64>,
    answer: Receiver<(Result<Live, UnreadLedger>, Option<Datestamp>)>,
}

pub struct SiteState {
    pub live: Live,
    /// The time by the site's clock.
    pub time: Option<Datestamp>,
    /// Why it is not known what is live.
    pub warning: Option<Diagnostic>,
}

impl SiteState {
    pub const UNASKED: Self = Self { live: Live::Unknown, time: None, warning: None };
}

impl Inquiry {
    pub fn start(root: &Path, asking: Asking) -> Result<Self> {
        if asking == Asking::Insistently {
            stand_ins::refuse(root)?;
        }
        let ((sender, answer), bytes_received) = (mpsc::channel(), Arc::<AtomicU64>::default());
        let (folder, counter) = (root.to_owned(), bytes_received.clone());
        // The thread is never joined, as it may be stuck in a DNS lookup, which cannot be
        // cancelled.
        std::thread::spawn(move || sender.send(ask(&folder, asking, &counter)).is_ok());
        Ok(Self { root: root.to_owned(), asking, started: Instant::now(), bytes_received, answer })
    }

    pub fn finish(self, settings: &Settings) -> Result<SiteState> {
        let too_long = || (Err(UnreadLedger::Unreachable("the server took too long".into())), None);
        let (live, time) = self.wait().unwrap_or_else(too_long);
        let (url, site) = (settings.url_of(COPY), &settings.site);
        match live {
            Ok(Live::Ledger(live)) if self.is_foreign(&live, settings)? => {
                Err(Error::Failed(format!(
                    "{site} holds another archive, {}, whose records would all be deleted: correct \
                     `site` in oaigen.yaml, or take that archive off the site first",
                    quote(&live.repository_id)
                )))
            }
            Ok(live) => Ok(SiteState { live, time, warning: None }),
            Err(UnreadLedger::Newer) => Err(Error::Failed(format!(
                "{site} was published with a newer oaigen: upgrade oaigen, and fetch the newer \
                 files and oaigen.lock (`git pull`)"
            ))),
            Err(cause @ UnreadLedger::Hidden) if self.asking == Asking::Insistently => {
                Err(Error::Outside(format!(
                    "cannot read {url}: {cause}.\n{WHY_IT_IS_NEEDED} To mend this, \
                     {SERVE_LOCK_FILES}."
                )))
            }
            Err(cause) if self.asking == Asking::Insistently => Err(Error::Outside(format!(
                "cannot read {url}: {cause}.\n{WHY_IT_IS_NEEDED} Check `site` in oaigen.yaml and \
                 try again. If the site is new, or its last upload broke off, run `oaigen build` \
                 and upload all of public/ once."
            ))),
            Err(cause) => {
                let remedy = match cause {
                    UnreadLedger::Hidden => SERVE_LOCK_FILES,
                    _ => {
                        "if others publish this archive too, fetch their changes before you upload\n\
                          for a site that is not there yet, `--offline` does not ask"
                    }
                };
                let warning = Diagnostic::warning(
                    &self.root.join(settings::FILE),
                    settings.position_of("site"),
                    format!("cannot ask the site what is live: {url}: {cause}"),
                    remedy,
                );
                Ok(SiteState { live: Live::Unknown, time, warning: Some(warning) })
            }
        }
    }

    fn wait(&self) -> Option<(Result<Live, UnreadLedger>, Option<Datestamp>)> {
        if self.asking == Asking::Insistently {
            return self.answer.recv().ok();
        }
        loop {
            let bytes = self.bytes_received.load(Ordering::Relaxed);
            let earned = Duration::from_secs_f64(bytes as f64 / LEAST_BYTES_A_SECOND).min(MINUTE);
            let left = (BRIEF_WAIT + earned).saturating_sub(self.started.elapsed());
            let answer = self.answer.recv_timeout(left).ok();
            if answer.is_some() || bytes == self.bytes_received.load(Ordering::Relaxed) {
                return answer;
            }
        }
    }

    /// Whether the live ledger has neither this archive's name nor any of its records.
    fn is_foreign(&self, live: &Ledger, settings: &Settings) -> Result<bool> {
        if live.repository_id == settings.repository_id || live.entries.is_empty() {
            return Ok(false);
        }
        let own = Ledger::read(&self.root.join(ledger::FILE))?.unwrap_or_default();
        Ok(live.entries.iter().all(|entry| own.entry(&entry.identifier).is_none()))
    }
}

fn ask(
    root: &Path,
    asking: Asking,
    bytes_received: &AtomicU64,
) -> (Result<Live, UnreadLedger>, Option<Datestamp>) {
    // The build itself reports what is wrong with the settings.
    let address = Settings::load(root).ok().map(|settings| settings.site);
    let Some(address) = address.filter(|url| asking == Asking::Insistently || !is_example(url))
    else {
        return (Ok(Live::Unknown), None);
    };
    let patience = match asking {
        Asking::Briefly => {
            Patience { retries: 0, longest_wait: Duration::ZERO, timeout: BRIEF_WAIT }
        }
        Asking::Insistently => Patience { retries: 2, longest_wait: MINUTE, timeout: MINUTE },
    };
    let site = LiveSite::new(&address, patience);
    match site.fetch_ledger(|size| _ = bytes_received.fetch_add(size, Ordering::Relaxed)) {
        Ok(reply) => (what_is_live(&reply, &site, root), site::time_of(&reply)),
        Err(cause) => (Err(cause), None),
    }
}

fn what_is_live(reply: &Reply, site: &LiveSite, root: &Path) -> Result<Live, UnreadLedger> {
    match site.ledger_text(reply)? {
        Some(text) if write::has_bytes(&root.join(PUBLIC).join(COPY), text) => Ok(Live::LastBuild),
        Some(text) => Ok(Live::Ledger(Box::new(site::parse(text)?))),
        None => Ok(Live::Nothing),
    }
}

/// Whether the name is one of those that RFC 2606 keeps for examples.
fn is_example(url: &Url) -> bool {
    let labels = url.domain().unwrap_or_default().trim_end_matches('.').rsplit('.');
    matches!(Vec::from_iter(labels)[..], ["example", ..] | ["com" | "net" | "org", "example", ..])
}
