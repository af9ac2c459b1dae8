//! What was built earlier but is not on the site, as after an upload that failed or was forgotten.

use std::path::Path;

use foldhash::HashSet;

use crate::base::error::Result;
use crate::ledger::{self, ChangeKind, Ledger, Live, Publication};
use crate::model::oai::Identifier;
use crate::remote::{Asking, Inquiry};

#[derive(Default)]
pub struct Unsent<'a> {
    /// What the next upload would do to each of these items on the site.
    pub changes: Vec<(ChangeKind, &'a Identifier)>,
    /// How many of these changes come from an earlier build, and not from the next one.
    pub built_earlier: usize,
    /// The site did not answer, so `changes` lists whatever has never been seen online.
    pub is_uncertain: bool,
}

/// Asks the site briefly, unless the archive has never been built.
pub fn of<'a>(root: &Path, publication: &'a Publication) -> Result<Unsent<'a>> {
    if !Ledger::read(&root.join(ledger::FILE))?.is_some_and(|ledger| ledger.built) {
        return Ok(Unsent::default());
    }
    let live = Inquiry::start(root, Asking::Briefly)?.finish(publication.settings())?.live;
    let (ledger, is_uncertain) = (&publication.ledger, matches!(live, Live::Unknown));
    let site = match live {
        Live::LastBuild => return Ok(Unsent::default()),
        Live::Unknown => None,
        Live::Nothing => Some(Ledger::default()),
        Live::Ledger(site) => Some(*site),
    };
    let new = publication.changes.iter().filter(|change| change.kind != ChangeKind::Restamped);
    let new: HashSet<_> = new.map(|change| &ledger.entries[change.index].identifier).collect();
    let lacking = match &site {
        Some(site) => ledger.lacking_on(site),
        None => {
            let unconfirmed =
                ledger.entries.iter().filter(|it| it.pending && it.live_since.is_none());
            unconfirmed.filter(|entry| !new.contains(&entry.identifier)).collect()
        }
    };
    let mut unsent = Unsent { is_uncertain, ..Unsent::default() };
    for entry in lacking {
        let has_it =
            |site: &Ledger| site.entry(&entry.identifier).is_some_and(|it| !it.is_deleted());
        let kind = match (entry.is_deleted(), site.as_ref().is_none_or(has_it)) {
            (true, false) => continue,
            (true, true) => ChangeKind::Deleted,
            (false, true) => ChangeKind::Changed,
            (false, false) => ChangeKind::Added,
        };
        unsent.changes.push((kind, &entry.identifier));
        unsent.built_earlier += usize::from(!new.contains(&entry.identifier));
    }
    Ok(unsent)
}
