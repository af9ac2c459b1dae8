//! Enters in the ledger what the source has told harvesters.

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
/// Harvesters come at least this often.
const LONGEST_ABSENCE: Duration = Duration::from_secs(92 * DAY.as_secs());

/// The source's datestamp, to the second. A day becomes its first second; but a recent one becomes
/// its last, for a harvester that came on that day, before the change, and has not been back.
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
        // Once built, the next build finds every change itself, but for deletions it never knew.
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
            // A build gives a new stamp to one that is pending and has passed.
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
