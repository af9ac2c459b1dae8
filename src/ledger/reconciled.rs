//! The ledger after it was joined with its copies, and what joining them has shown.

use std::collections::HashSet;

use super::stamping::Renewal;
use super::{Entry, Ledger};
use crate::model::oai::Identifier;

pub struct ReconciledLedger {
    pub(super) ledger: Ledger,
    pub(super) newer_work: NewerWork,
    /// The items that were built, but that the site lacks and was never seen to have. Sorted.
    pub(super) never_seen_live: Vec<Identifier>,
    pub(super) never_uploaded_is_confirmed: bool,
    /// Whether this is the first build after an upgrade from 0.1, whose ledger had no sources.
    pub(super) was_built_by_0_1: bool,
    pub(super) renewal: Renewal,
    /// Whether the site was seen to have everything that has been built in this folder.
    pub(super) site_is_up_to_date: bool,
}

impl ReconciledLedger {
    /// Renews every pending datestamp that has passed. A build whose upload will be verified needs
    /// this, because only a datestamp that lies ahead can be confirmed.
    pub fn renew_at_once(&mut self) {
        self.renewal = Renewal::AtOnce;
    }

    /// Takes the keeper's word that the items which the site lacks were never uploaded. Those that
    /// this build takes down then need no deleted record.
    pub fn confirm_never_uploaded(&mut self) {
        self.never_uploaded_is_confirmed = true;
    }

    /// The paths that an upload should have taken off the site by now.
    pub fn withdrawn_paths(&self) -> Vec<&str> {
        if self.site_is_up_to_date { self.ledger.withdrawn_paths() } else { Vec::new() }
    }

    pub fn mark_as_gone(&mut self, paths: &[String]) {
        paths.iter().for_each(|path| _ = self.ledger.paths_awaiting_removal.remove(path));
    }
}

/// The changes that `public/` or the site has and the archive's own ledger lacks, as when a
/// colleague has published. A guard stops a build that would undo them.
pub(super) struct NewerWork {
    pub entries: Vec<Entry>,
    /// The name and hash of each changed source.
    pub sources: Vec<(&'static str, u64)>,
}

impl NewerWork {
    pub fn find(own: &Ledger, copy: Option<&Ledger>, site: Option<&Ledger>) -> Self {
        let mut entries = copy.map(|copy| copy.entries_unknown_to(own)).unwrap_or_default();
        let mut sources = copy.map(|copy| copy.sources_new_to(own)).unwrap_or_default();
        // If the site knows of a change in the copy, it has that state or a later one. Only the
        // site's state counts then.
        if let Some((copy, site)) = copy.zip(site) {
            if !entries.is_empty() {
                let not_on_site: HashSet<_> =
                    copy.entries_unknown_to(site).iter().map(|new| &new.identifier).collect();
                entries.retain(|entry| not_on_site.contains(&entry.identifier));
            }
            sources.retain(|source| copy.sources_new_to(site).contains(source));
        }
        if let Some(site) = site {
            entries.extend(site.entries_unknown_to(own));
            sources.extend(site.sources_new_to(own));
        }
        Self { entries: entries.into_iter().cloned().collect(), sources }
    }
}
