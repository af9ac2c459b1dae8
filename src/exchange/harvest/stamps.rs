//! Enters the source's datestamps in the ledger, so that harvesters do not fetch unchanged records
//! again.

use std::time::Duration;

use rayon::prelude::*;

use super::compare::{self, Comparison};
use super::gathered::Gathered;
use super::record::SourceRecord;
use super::sets::Sets;
use crate::base::error::Result;
use crate::build::Loaded;
use crate::ledger::{self, Entry, Ledger};
use crate::model::layout::PUBLIC;
use crate::model::oai::Datestamp;
use crate::records::Rendered;

const DAY: Duration = Duration::from_secs(24 * 60 * 60);
/// Every harvester is assumed to come back within this time.
const LONGEST_ABSENCE: Duration = Duration::from_secs(92 * DAY.as_secs());

/// The source's datestamp, to the second. A day without a time becomes its first second. A recent
/// day becomes its last second instead: a harvester may have come on that day before the record
/// changed, and must still get the change.
fn datestamp_to_keep(record: &SourceRecord, now: Datestamp) -> Datestamp {
    match record.stamp.unwrap_or(Datestamp::EPOCH) {
        day if record.is_day && day <= now && now < day.plus(LONGEST_ABSENCE) => {
            day.plus(DAY - Duration::from_secs(1)).min(now)
        }
        stamp => stamp,
    }
}

/// Returns whether the archive had been built before, in which case no datestamp is taken in.
pub fn enter_in_ledger(
    gathered: &Gathered,
    comparisons: &[Comparison],
    sets: &Sets,
    archive: &Loaded,
    ledger: Option<Ledger>,
    now: Datestamp,
) -> Result<bool> {
    let settings = &archive.collection.settings;
    let rendered = Rendered::of(&archive.collection)?;
    if ledger.is_none() && archive.collection.root.join(PUBLIC).join(ledger::COPY).exists() {
        // A new ledger would hide the loss of the old one, which the next build reports.
        return Ok(true);
    }
    let fresh = || Ledger { repository_id: settings.repository_id.clone(), ..Ledger::default() };
    let mut ledger = ledger.unwrap_or_else(fresh);
    let enter = |(record, comparison): (&SourceRecord, &Comparison)| {
        let (known, stamp) = (ledger.entry(&record.identifier), datestamp_to_keep(record, now));
        // After the first build, the next build finds every change itself. It only has to be told
        // of deleted records that the ledger never had.
        if comparison.step.is_ignored()
            || known
                .is_some_and(|it| it.is_deleted() && record.content.is_none() && it.stamp > stamp)
            || ledger.built && (known.is_some() || record.content.is_some())
        {
            return None;
        }
        let identifier = record.identifier.clone();
        let published = record.content.as_ref().and(compare::published(archive, &identifier));
        let mut entry = match published {
            Some((place, item)) => Entry::of_item(item, &rendered.summaries[place], stamp),
            None => {
                let formats = vec![settings.formats[0].name.prefix.clone()];
                Entry::deleted(identifier, stamp, Vec::new(), formats)
            }
        };
        // A deleted record must reach the harvester of every set that the record was ever in.
        let ever = known
            .map(Entry::sets_ever)
            .unwrap_or_default()
            .into_iter()
            .chain(sets.of_record(record));
        entry.remember_sets(ever);
        if ledger.built || !comparison.differences.is_empty() {
            // The next build gives a new datestamp to an entry that is pending and lies in the
            // past.
            (entry.stamp, entry.pending) = (stamp.min(now), true);
        }
        Some(entry)
    };
    let entries = gathered.records.par_iter().zip(comparisons).map(enter);
    let entries: Vec<Entry> = entries.flatten().collect();
    if ledger.built && entries.is_empty() {
        return Ok(true);
    }

    ledger
        .entries
        .retain(|old| entries.binary_search_by(|new| new.identifier.cmp(&old.identifier)).is_err());
    let names = settings.sets.iter().map(|(spec, set)| {
        (spec.clone(), set.name.split_whitespace().collect::<Vec<_>>().join(" "))
    });
    let formats = settings.formats.iter().map(|format| format.name.clone()).collect();
    ledger.absorb(Ledger { sets: names.collect(), formats, entries, ..Ledger::default() });
    ledger.save(&archive.collection.root)?;
    Ok(ledger.built)
}
