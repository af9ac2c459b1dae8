//! All that harvesters may have been told, from the ledger, its copy in `public/` and the site.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use xxhash_rust::xxh3::xxh3_64;

use super::stamping::Renewal;
use super::{COPY, Entry, FILE, Ledger, read_text};
use crate::base::diagnostic::{Diagnostic, Position};
use crate::base::error::Result;
use crate::base::source;
use crate::base::text::count;
use crate::model::layout::PUBLIC;
use crate::model::oai::Datestamp;

/// What the site holds.
pub enum Live {
    /// It was not asked, or did not say.
    Unknown,
    Nothing,
    /// The publication in `public/`, whose ledger need not be read twice.
    LastBuild,
    Ledger(Box<Ledger>),
}

/// The ledgers in the archive's folder.
pub struct Stored {
    path: PathBuf,
    own: Option<Ledger>,
    /// The copy in `public/`, if it differs.
    copy: Option<Ledger>,
}

pub struct Known {
    pub(super) ledger: Ledger,
    /// States of items that were built elsewhere, and that this folder has not fetched.
    pub(super) news: Vec<Entry>,
    pub(super) renewal: Renewal,
    /// Whether the site has every state that the ledger has.
    is_live: bool,
}

impl Stored {
    pub fn read(root: &Path) -> Result<Self> {
        let (path, copy_path) = (root.join(FILE), root.join(PUBLIC).join(COPY));
        // The copy first: a build that runs meanwhile writes the ledger before its copy.
        let copy_hash = copy_path.exists().then(|| source::hash(&copy_path)).transpose()?;
        let text = read_text(&path)?;
        if text.is_none() && copy_hash.is_some() {
            let remedy = format!(
                "copy public/{COPY} to the archive's folder\n\
                 if nothing was ever uploaded, delete public/ to start afresh"
            );
            return Err(missing(&path, "public/", &remedy).into());
        }
        let differs = copy_hash != text.as_ref().map(|text| xxh3_64(text.as_bytes()));
        let own = text.map(|text| Ledger::parse(&text, &path)).transpose()?;
        let copy = if differs { Ledger::read(&copy_path)? } else { None };
        Ok(Self { path, own, copy })
    }

    /// Also returns a warning if the site lacks what was built before.
    pub fn join(self, live: Live, now: Datestamp) -> Result<(Known, Option<Diagnostic>)> {
        let Self { path, own, copy } = self;
        let is_answered = matches!(live, Live::LastBuild | Live::Ledger(_));
        let (site, copy) = match live {
            Live::Unknown | Live::Nothing => (None, copy),
            Live::LastBuild => (copy, None),
            Live::Ledger(site) => (Some(*site), copy),
        };
        if own.is_none() && site.is_some() {
            let remedy = format!("download {COPY} from the site to the archive's folder");
            return Err(missing(&path, "the live site", &remedy).into());
        }
        let mut ledger = own.unwrap_or_default();
        let news = news(&ledger, copy.as_ref(), site.as_ref());
        copy.into_iter().for_each(|copy| ledger.absorb(copy));

        let (mut is_live, mut warning) = (is_answered, None);
        if let Some(site) = site {
            let lacking = ledger.lacking_on(&site);
            is_live = lacking.is_empty();
            let is_overtaken = !site.history.stamps_unknown_to(&ledger.history).is_empty();
            let is_overdue =
                |entry: &&Entry| is_overtaken || entry.live_since.is_some() || entry.changed <= now;
            warning = lacks(&path, lacking.into_iter().filter(is_overdue).collect());
            mark_what_is_not_live(&mut ledger, &site, now);
            ledger.absorb(site);
        }
        let concurrent = ledger.history.concurrent_stamps();
        for entry in &mut ledger.entries {
            entry.missed |= concurrent.contains(&entry.stamp);
        }
        let renewal = if is_answered { Renewal::EverMoreRarely } else { Renewal::AtOnce };
        Ok((Known { ledger, news, renewal, is_live }, warning))
    }
}

impl Known {
    /// For a build whose upload will be verified: a stamp that has passed could not be confirmed.
    pub fn renew_at_once(&mut self) {
        self.renewal = Renewal::AtOnce;
    }

    /// The paths that an upload should have taken off the site by now.
    pub fn withdrawn_paths(&self) -> Vec<&str> {
        if self.is_live { self.ledger.withdrawn_paths() } else { Vec::new() }
    }

    pub fn mark_as_gone(&mut self, paths: &[String]) {
        paths.iter().for_each(|path| _ = self.ledger.unchecked.remove(path));
    }
}

/// What the copy knows is left out if the site has gone on from there.
fn news(own: &Ledger, copy: Option<&Ledger>, site: Option<&Ledger>) -> Vec<Entry> {
    let mut news = copy.map(|copy| copy.news_to(own)).unwrap_or_default();
    if let Some((copy, site)) = copy.zip(site).filter(|_| !news.is_empty()) {
        let not_live: HashSet<_> = copy.news_to(site).iter().map(|new| &new.identifier).collect();
        news.retain(|entry| not_live.contains(&entry.identifier));
    }
    news.extend(site.iter().flat_map(|site| site.news_to(own)));
    news.into_iter().cloned().collect()
}

/// A stamp may go live only while it is ahead of the clock, and of every stamp that is live.
fn mark_what_is_not_live(ledger: &mut Ledger, site: &Ledger, now: Datestamp) {
    let passed = site.latest_stamp().map_or(now, |latest| latest.max(now));
    let mut find = site.finder();
    for entry in &mut ledger.entries {
        let seen = find(&entry.identifier);
        if seen.is_none_or(|seen| seen.stamp < entry.stamp) {
            entry.pending = true;
            entry.missed |= entry.stamp <= passed;
        }
        if seen.is_none_or(|seen| !seen.has_same_state(entry)) {
            entry.live_since = None;
        }
    }
}

fn lacks(path: &Path, entries: Vec<&Entry>) -> Option<Diagnostic> {
    let cause = format!(
        "the site lacks {} built earlier, such as {}: an upload was forgotten, or an older one \
         came after it",
        count(entries.len(), "change"),
        Entry::gravest_change(&entries)?,
    );
    let remedy = "upload the next build that succeeds, and harvesters will miss nothing";
    Some(Diagnostic::warning(path, Position::START, cause, remedy))
}

fn missing(path: &Path, place: &str, remedy: &str) -> Diagnostic {
    let cause = format!("the ledger is missing, but {place} holds a publication");
    let remedy = format!("run `git checkout oaigen.lock`, or {remedy}");
    Diagnostic::error(path, Position::START, cause, remedy)
}
