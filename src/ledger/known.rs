//! All that harvesters may have been told, from the ledger, its copy in `public/` and the site.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::stamping::Renewal;
use super::write::hash_of_public_text;
use super::{COPY, Entry, FILE, Ledger, read_text};
use crate::base::diagnostic::{Diagnostic, Position};
use crate::base::error::Result;
use crate::base::source;
use crate::base::text::count;
use crate::model::layout::PUBLIC;
use crate::model::oai::{Datestamp, Identifier};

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
    has_copy: bool,
    /// The copy in `public/`, if it differs.
    copy: Option<Ledger>,
}

pub struct ReconciledLedger {
    pub(super) ledger: Ledger,
    pub(super) news: News,
    /// The items that were built, but that the site lacks and was never seen to have. In order.
    pub(super) unseen: Vec<Identifier>,
    pub(super) forgets_unseen: bool,
    /// Whether the folder was last built by 0.1, whose ledger had no sources.
    pub(super) is_upgrade: bool,
    pub(super) renewal: Renewal,
    /// Whether the site has every state that the ledger has.
    is_live: bool,
}

/// What was built elsewhere, and this folder has not fetched.
pub(super) struct News {
    pub entries: Vec<Entry>,
    /// Each with its hash.
    pub sources: Vec<(&'static str, u64)>,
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
        let differs = copy_hash != text.as_deref().map(hash_of_public_text);
        let own = text.map(|text| Ledger::parse(&text, &path)).transpose()?;
        let copy = if differs { Ledger::read(&copy_path)? } else { None };
        Ok(Self { path, own, has_copy: copy_hash.is_some(), copy })
    }

    /// The archive's own ledger, which alone remembers what was closed.
    pub fn own(&self) -> Option<&Ledger> {
        self.own.as_ref()
    }

    /// Also returns a warning if the site lacks what was built before.
    pub fn join(
        self,
        live: Live,
        now: Datestamp,
    ) -> Result<(ReconciledLedger, Option<Diagnostic>)> {
        let Self { path, own, has_copy, copy } = self;
        let last_built = copy.as_ref().or(own.as_ref()).filter(|_| has_copy);
        let last_built = last_built.map(|ledger| ledger.history.clone());
        let renewal = match live {
            Live::Unknown => Renewal::UnlessNightly,
            Live::Nothing => Renewal::AtOnce,
            Live::LastBuild | Live::Ledger(_) => Renewal::EverMoreRarely,
        };
        let (is_answered, is_empty) =
            (matches!(live, Live::LastBuild | Live::Ledger(_)), matches!(live, Live::Nothing));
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
        let is_upgrade = ledger.built && ledger.sources.0.is_empty();
        let news = news(&ledger, copy.as_ref(), site.as_ref());
        copy.into_iter().for_each(|copy| ledger.absorb(copy));

        let nothing = is_empty.then(Ledger::default);
        let unseen = site.as_ref().or(nothing.as_ref()).map(|site| unseen(&ledger, site));
        let (mut is_live, mut warning) = (is_answered, None);
        if let Some(site) = site {
            let lacking = ledger.lacking_on(&site);
            is_live = lacking.is_empty() && ledger.sources.differing_from(&site.sources).is_empty();
            let is_overtaken = !site.history.stamps_unknown_to(&ledger.history).is_empty();
            let is_overdue =
                |entry: &&Entry| is_overtaken || entry.live_since.is_some() || entry.changed <= now;
            warning = lacks(&path, lacking.into_iter().filter(is_overdue).collect());
            mark_what_is_not_live(&mut ledger, &site, now);
            ledger.absorb(site);
        }
        let concurrent = ledger.history.concurrent_stamps();
        // This folder's public/ lacks these changes. Had it been uploaded over them, and been covered
        // again, the site would show no sign of it.
        let since =
            last_built.map(|old| ledger.history.stamps_unknown_to(&old)).unwrap_or_default();
        for entry in &mut ledger.entries {
            let is_exposed = entry.stamp <= now && (entry.pending || entry.live_since.is_some());
            entry.missed |=
                concurrent.contains(&entry.stamp) || is_exposed && since.contains(&entry.changed);
        }
        let unseen = unseen.unwrap_or_default();
        Ok((
            ReconciledLedger {
                ledger,
                news,
                unseen,
                forgets_unseen: false,
                is_upgrade,
                renewal,
                is_live,
            },
            warning,
        ))
    }
}

impl ReconciledLedger {
    /// For a build whose upload will be verified: a stamp that has passed could not be confirmed.
    pub fn renew_at_once(&mut self) {
        self.renewal = Renewal::AtOnce;
    }

    /// The keeper says that the items which the site lacks were never uploaded, so those that are
    /// taken down need no deleted record.
    pub fn forget_unseen(&mut self) {
        self.forgets_unseen = true;
    }

    /// The paths that an upload should have taken off the site by now.
    pub fn withdrawn_paths(&self) -> Vec<&str> {
        if self.is_live { self.ledger.withdrawn_paths() } else { Vec::new() }
    }

    pub fn mark_as_gone(&mut self, paths: &[String]) {
        paths.iter().for_each(|path| _ = self.ledger.paths_awaiting_removal.remove(path));
    }
}

/// What the copy knows is left out if the site has gone on from there.
fn news(own: &Ledger, copy: Option<&Ledger>, site: Option<&Ledger>) -> News {
    let mut news = copy.map(|copy| copy.entries_unknown_to(own)).unwrap_or_default();
    if let Some((copy, site)) = copy.zip(site).filter(|_| !news.is_empty()) {
        let not_live: HashSet<_> =
            copy.entries_unknown_to(site).iter().map(|new| &new.identifier).collect();
        news.retain(|entry| not_live.contains(&entry.identifier));
    }
    news.extend(site.iter().flat_map(|site| site.entries_unknown_to(own)));
    let mut sources = copy.map(|copy| copy.sources_new_to(own)).unwrap_or_default();
    if let Some((copy, site)) = copy.zip(site) {
        sources.retain(|source| copy.sources_new_to(site).contains(source));
    }
    sources.extend(site.iter().flat_map(|site| site.sources_new_to(own)));
    News { entries: news.into_iter().cloned().collect(), sources }
}

/// An entry that no build stamped came from an import, and so was published elsewhere.
fn unseen(ledger: &Ledger, site: &Ledger) -> Vec<Identifier> {
    let (built, mut find) = (foldhash::HashSet::from_iter(ledger.history.stamps()), site.finder());
    let is_unseen = |entry: &&Entry| {
        find(&entry.identifier).is_none()
            && !entry.is_deleted()
            && entry.live_since.is_none()
            && built.contains(&entry.changed)
    };
    ledger.entries.iter().filter(is_unseen).map(|entry| entry.identifier.clone()).collect()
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
