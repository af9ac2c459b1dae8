//! Joins the archive's ledger with its copies in `public/` and on the site, as harvesters may have
//! been told what any of the three says. `docs/architecture.md` explains the steps.

use std::path::{Path, PathBuf};

use super::reconciled::NewerWork;
use super::stamping::Renewal;
use super::write::hash_of_public_text;
use super::{COPY, Entry, FILE, History, Ledger, ReconciledLedger, read_text};
use crate::base::diagnostic::{Diagnostic, Position};
use crate::base::error::Result;
use crate::base::source;
use crate::base::text::count;
use crate::model::layout::PUBLIC;
use crate::model::oai::{Datestamp, Identifier};

/// What is published on the site.
pub enum Live {
    /// The site was not asked, or did not answer.
    Unknown,
    Nothing,
    /// The same build as in `public/`, so the site's ledger was not downloaded.
    LastBuild,
    Ledger(Box<Ledger>),
}

impl Live {
    fn ledger(&self) -> Option<&Ledger> {
        if let Self::Ledger(ledger) = self { Some(ledger) } else { None }
    }

    fn renewal(&self) -> Renewal {
        match self {
            Self::Unknown => Renewal::UnlessNightly,
            Self::Nothing => Renewal::AtOnce,
            Self::LastBuild | Self::Ledger(_) => Renewal::EverMoreRarely,
        }
    }
}

/// The two ledgers in the archive's folder: `oaigen.lock`, and its copy in `public/`.
pub struct Stored {
    path: PathBuf,
    own: Option<Ledger>,
    has_copy: bool,
    /// The copy is parsed only if it differs from `own`.
    copy: Option<Ledger>,
}

impl Stored {
    pub fn read(root: &Path) -> Result<Self> {
        let (path, copy_path) = (root.join(FILE), root.join(PUBLIC).join(COPY));
        // A build that runs meanwhile writes the ledger before its copy. We read them in the
        // opposite order, so that the copy is never newer than the ledger because of that build.
        let copy_hash = copy_path.exists().then(|| source::hash(&copy_path)).transpose()?;
        let text = read_text(&path)?;
        if text.is_none() && copy_hash.is_some() {
            let remedy = format!(
                "copy public/{COPY} to the archive's folder\n\
                 if nothing was ever uploaded, delete public/ to start afresh"
            );
            return Err(missing_ledger(&path, "public/", &remedy).into());
        }
        let differs = copy_hash != text.as_deref().map(hash_of_public_text);
        let own = text.map(|text| Ledger::parse(&text, &path)).transpose()?;
        let copy = if differs { Ledger::read(&copy_path)? } else { None };
        Ok(Self { path, own, has_copy: copy_hash.is_some(), copy })
    }

    /// The archive's own ledger. Unlike its copies, it remembers what was closed.
    pub fn own(&self) -> Option<&Ledger> {
        self.own.as_ref()
    }

    /// Makes one ledger of the three, and marks the datestamps that harvesters may have missed.
    /// Also returns a warning if the site lacks changes that were built earlier.
    pub fn join(
        self,
        mut live: Live,
        now: Datestamp,
    ) -> Result<(ReconciledLedger, Option<Diagnostic>)> {
        let builds_in_public = self.builds_in_public();
        let Self { path, own, mut copy, .. } = self;
        // If the site is the same as public/, the copy that we have read is the site's ledger.
        if let Some(site) = copy.take_if(|_| matches!(live, Live::LastBuild)) {
            live = Live::Ledger(Box::new(site));
        }
        let renewal = live.renewal();

        // 1. Refuse to start afresh over a site that is published.
        if own.is_none() && live.ledger().is_some() {
            let remedy = format!("download {COPY} from the site to the archive's folder");
            return Err(missing_ledger(&path, "the live site", &remedy).into());
        }
        let mut ledger = own.unwrap_or_default();
        let was_built_by_0_1 = ledger.built && ledger.sources.0.is_empty();

        // 2. Note the newer work of the copies, before merging hides where it came from.
        let newer_work = NewerWork::find(&ledger, copy.as_ref(), live.ledger());

        // 3. Merge the copy in public/.
        if let Some(copy) = copy {
            ledger.absorb(copy);
        }

        // 4. Compare with the site, and 5. merge its copy.
        let SiteComparison { is_up_to_date, never_seen_live, warning } =
            SiteComparison::of(&ledger, &live, now, &path);
        if let Live::Ledger(site) = live {
            mark_what_the_site_lacks(&mut ledger, &site, now);
            ledger.absorb(*site);
        }

        // 6. Mark what another upload may have hidden for a while.
        mark_both_sides_of_a_merge(&mut ledger);
        if let Some(builds) = builds_in_public {
            mark_what_public_lacks(&mut ledger, &builds, now);
        }

        let reconciled = ReconciledLedger {
            ledger,
            newer_work,
            never_seen_live,
            never_uploaded_is_confirmed: false,
            was_built_by_0_1,
            renewal,
            site_is_up_to_date: is_up_to_date,
        };
        Ok((reconciled, warning))
    }

    /// The builds whose changes are in `public/`, if there is such a folder.
    fn builds_in_public(&self) -> Option<History> {
        let ledger = self.copy.as_ref().or(self.own.as_ref()).filter(|_| self.has_copy)?;
        Some(ledger.history.clone())
    }
}

/// How the site differs from what has been built in this folder.
#[derive(Default)]
struct SiteComparison {
    is_up_to_date: bool,
    never_seen_live: Vec<Identifier>,
    warning: Option<Diagnostic>,
}

impl SiteComparison {
    fn of(ledger: &Ledger, live: &Live, now: Datestamp, path: &Path) -> Self {
        match live {
            Live::Unknown => Self::default(),
            Live::LastBuild => Self { is_up_to_date: true, ..Self::default() },
            Live::Nothing => {
                let never_seen_live = never_seen_live(ledger, &Ledger::default());
                Self { never_seen_live, ..Self::default() }
            }
            Live::Ledger(site) => Self::with_ledger(ledger, site, now, path),
        }
    }

    fn with_ledger(ledger: &Ledger, site: &Ledger, now: Datestamp, path: &Path) -> Self {
        let mut lacking = ledger.lacking_on(site);
        let is_up_to_date =
            lacking.is_empty() && ledger.sources.differing_from(&site.sources).is_empty();
        // A change that was only just built may still be waiting for its upload. It needs a warning
        // once its time has passed, if it was online before, or if someone else has published.
        let another_has_published = !site.history.stamps_unknown_to(&ledger.history).is_empty();
        lacking.retain(|entry| {
            entry.changed <= now || entry.live_since.is_some() || another_has_published
        });
        let warning = missing_upload(path, &lacking);
        Self { is_up_to_date, never_seen_live: never_seen_live(ledger, site), warning }
    }
}

/// The items that were built, but that the site lacks and was never seen to have. Entries that an
/// import wrote do not count, as another system has published those items.
fn never_seen_live(ledger: &Ledger, site: &Ledger) -> Vec<Identifier> {
    let build_stamps = foldhash::HashSet::from_iter(ledger.history.stamps());
    let mut find_on_site = site.finder();
    let was_never_seen = |entry: &&Entry| {
        find_on_site(&entry.identifier).is_none()
            && !entry.is_deleted()
            && entry.live_since.is_none()
            && build_stamps.contains(&entry.changed)
    };
    ledger.entries.iter().filter(was_never_seen).map(|entry| entry.identifier.clone()).collect()
}

/// Makes each datestamp that is not on the site pending again. It can still be uploaded only if it
/// is later than the clock and than every datestamp on the site. Otherwise a harvester may have
/// gone past it already, so it is marked as missed.
fn mark_what_the_site_lacks(ledger: &mut Ledger, site: &Ledger, now: Datestamp) {
    let harvested_until = site.latest_stamp().map_or(now, |latest| latest.max(now));
    let mut find_on_site = site.finder();
    for entry in &mut ledger.entries {
        let on_site = find_on_site(&entry.identifier);
        if on_site.is_none_or(|on_site| on_site.stamp < entry.stamp) {
            entry.pending = true;
            entry.missed |= entry.stamp <= harvested_until;
        }
        if on_site.is_none_or(|on_site| !on_site.has_same_state(entry)) {
            entry.live_since = None;
        }
    }
}

/// Two folders that built without knowing of each other may have uploaded in any order, and each
/// upload took the other's changes off the site.
fn mark_both_sides_of_a_merge(ledger: &mut Ledger) {
    let concurrent = ledger.history.concurrent_stamps();
    for entry in &mut ledger.entries {
        entry.missed |= concurrent.contains(&entry.stamp);
    }
}

/// Marks the changes that came from a colleague after this folder's `public/` was built. That older
/// `public/` may have been uploaded over them just as a harvester came. If a third upload has
/// restored them since, the site shows no sign of it, so we must assume that it happened.
fn mark_what_public_lacks(ledger: &mut Ledger, builds_in_public: &History, now: Datestamp) {
    let later_builds = ledger.history.stamps_unknown_to(builds_in_public);
    for entry in &mut ledger.entries {
        // A first publication, and a build with `--at`, give datestamps that are never pending.
        let is_tracked = entry.pending || entry.live_since.is_some();
        entry.missed |= is_tracked && entry.stamp <= now && later_builds.contains(&entry.changed);
    }
}

fn missing_upload(path: &Path, entries: &[&Entry]) -> Option<Diagnostic> {
    let cause = format!(
        "the site lacks {} built earlier, such as {}: an upload was forgotten, or an older one \
         came after it",
        count(entries.len(), "change"),
        Entry::gravest_change(entries)?,
    );
    let remedy = "upload the next build that succeeds, and harvesters will miss nothing";
    Some(Diagnostic::warning(path, Position::START, cause, remedy))
}

fn missing_ledger(path: &Path, place: &str, remedy: &str) -> Diagnostic {
    let cause = format!("the ledger is missing, but {place} holds a publication");
    let remedy = format!("run `git checkout oaigen.lock`, or {remedy}");
    Diagnostic::error(path, Position::START, cause, remedy)
}
