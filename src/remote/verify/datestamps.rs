//! Confirms pending datestamps. A change is stamped with a time a little in the future, and is
//! confirmed if the site is seen to have it before that time.

use std::path::Path;

use super::report::Verification;
use crate::base::error::Result;
use crate::base::lock::Lock;
use crate::base::text::count;
use crate::ledger::{self, Ledger};
use crate::model::oai::Datestamp;

/// Reads the ledger again before changing it, as a build may have run since the checks began.
pub fn update<T: Default>(root: &Path, change: impl FnOnce(&mut Ledger) -> T) -> Result<T> {
    let _lock = Lock::acquire(root)?;
    let Some(before) = Ledger::read(&root.join(ledger::FILE))? else { return Ok(T::default()) };
    let mut ledger = before.clone();
    let result = change(&mut ledger);
    if ledger != before {
        ledger.save(root)?;
    }
    Ok(result)
}

/// `live` is the ledger that the site's answers agreed with, at `seen` or before.
pub fn confirm(
    root: &Path,
    live: &Ledger,
    seen: Datestamp,
    report: &mut Verification,
) -> Result<()> {
    if live.entries.iter().all(|entry| !entry.pending && !entry.missed) {
        return Ok(());
    }
    let confirmation = update(root, |ledger| ledger.confirm(live, seen))?;
    if confirmation.in_time > 0 {
        let changes = count(confirmation.in_time, "change");
        report.pass(format!(
            "Harvesters can see {changes}. Back up this folder, or commit oaigen.lock"
        ));
    }
    report.late = confirmation.late;
    if report.late > 0 {
        let records = count(report.late, "record");
        report.note(format!(
            "The site was first seen to be up to date at {seen}, which is after the datestamp of \
             {records}."
        ));
    }
    Ok(())
}
