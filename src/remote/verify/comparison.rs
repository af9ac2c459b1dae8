//! Compares what is live with the ledger.

use std::collections::BTreeMap;

use super::causes::UPLOAD;
use super::report::Problem;
use crate::base::text::{count, quote};
use crate::ledger::{Entry, Ledger};
use crate::model::oai::{Datestamp, Prefix, SetSpec};
use crate::remote::response::{Record, Response};

pub fn stale(seen: String) -> Problem {
    let remedy = format!("{UPLOAD}; a cache before the site may need ten minutes, or a purge");
    Problem::new(seen, "The upload is stale: an older build is live.", remedy).temporary()
}

/// Describes a change that the site has and `ledger` lacks, if there is one.
pub fn change_unknown_to(ledger: &Ledger, live: &Ledger) -> Option<String> {
    let record = live.entries_unknown_to(ledger).into_iter().find(|seen| !has(ledger, seen));
    record.map(describe).or_else(|| {
        let sources = ledger.sources.differing_from(&live.sources);
        let source = live.sources_new_to(ledger).into_iter().find(|new| sources.contains(&new.0));
        source.map(|(name, _)| format!("a change to `{name}`"))
    })
}

fn has(ledger: &Ledger, entry: &Entry) -> bool {
    let own = ledger.entry(&entry.identifier);
    own.is_some_and(|own| own.is_same_record(entry) && own.has_same_state(entry))
}

fn describe(entry: &Entry) -> String {
    format!("{} of {}", entry.identifier, entry.stamp)
}

/// The problems that show when the ledger is compared with the site's copy of it.
pub fn with_copy(ledger: &Ledger, live: &Ledger) -> Vec<Problem> {
    // The site's datestamps can also be later because a build here has corrected a wrong clock.
    // Uploading that build cures it, so this problem counts as temporary.
    let later = live.entries.iter().find(|seen| ledger.is_behind(seen));
    let newer = later.map(describe).or_else(|| change_unknown_to(ledger, live));
    let sources = ledger.sources.differing_from(&live.sources);
    let ahead = newer.map(|what| {
        Problem::new(
            format!("the site has {what}, which the ledger lacks"),
            "The site is ahead of this folder: it was published from elsewhere.",
            "fetch the newer files and oaigen.lock (`git pull`): to publish from here would undo them",
        )
        .temporary()
    });

    let mut lacking = ledger.lacking_on(live);
    let has_gone_back = lacking.iter().any(|entry| entry.live_since.is_some());
    if ahead.is_none() {
        lacking = ledger.entries.iter().filter(|own| !has(live, own)).collect();
    }
    let behind = Entry::gravest_change(&lacking).map(|change| {
        let seen = format!("the site lacks {}, such as {change}", count(lacking.len(), "change"));
        if has_gone_back {
            let remedy = "build and upload again at once, or run `oaigen publish`";
            Problem::new(seen, "An older upload has replaced a newer one.", remedy).temporary()
        } else {
            stale(seen)
        }
    });
    let sets = (ahead.is_none() && ledger.sets != live.sets)
        .then(|| stale("the site lacks a change to the collections".into()));
    let source = sources.first().filter(|_| ahead.is_none());
    let source = source.map(|name| stale(format!("the site lacks a change to `{name}`")));
    behind.or(sets).or(source).into_iter().chain(ahead).collect()
}

/// Compares the records of one list with those that the ledger has for it.
pub struct Comparison<'a> {
    prefix: &'a Prefix,
    /// By identifier, each with whether the list has had it yet.
    expected: BTreeMap<&'a str, (&'a Entry, bool)>,
    server_time: Datestamp,
}

impl<'a> Comparison<'a> {
    pub fn new(ledger: &'a Ledger, prefix: &'a Prefix, set: Option<&SetSpec>) -> Self {
        let is_listed = |entry: &&Entry| {
            (entry.formats.contains(prefix) || entry.former_formats.contains(prefix))
                && set.is_none_or(|set| sets_of(entry, prefix).iter().any(|own| own.is_within(set)))
        };
        let listed = ledger.entries.iter().filter(is_listed);
        let expected = listed.map(|entry| (entry.identifier.as_str(), (entry, false))).collect();
        Self { prefix, expected, server_time: Datestamp::EPOCH }
    }

    pub fn latest_datestamp(&self) -> Option<Datestamp> {
        self.expected.values().map(|(entry, _)| entry.stamp).max()
    }

    pub fn see(&mut self, page: &Response) -> Result<(), Problem> {
        self.server_time = self.server_time.max(page.date.unwrap_or(Datestamp::EPOCH));
        for record in &page.records {
            let differs = |how: &str| stale(format!("{} {how}", quote(&record.identifier)));
            let Some((entry, has_come)) = self.expected.get_mut(record.identifier.as_str()) else {
                return Err(differs("is served in a list where the ledger does not have it"));
            };
            difference(record, entry, self.prefix).map_or(Ok(()), |how| Err(differs(&how)))?;
            *has_come = true;
        }
        Ok(())
    }

    /// The present time by our clock or the server's, whichever is later, as a harvester may go by
    /// either.
    pub fn seen_by(&self) -> Datestamp {
        self.server_time.max(Datestamp::now())
    }

    /// Call this once the whole list has been read. It fails if a record was missing.
    pub fn finish(self) -> Result<Datestamp, Problem> {
        match self.expected.values().find(|(_, has_come)| !has_come) {
            Some((entry, _)) => Err(stale(format!("{} is not served", entry.identifier))),
            None => Ok(self.seen_by()),
        }
    }
}

fn sets_of(entry: &Entry, prefix: &Prefix) -> Vec<SetSpec> {
    if entry.formats.contains(prefix) { entry.sets.to_vec() } else { entry.sets_ever() }
}

fn difference(record: &Record, entry: &Entry, prefix: &Prefix) -> Option<String> {
    let sets = SetSpec::deepest(record.sets.iter().filter_map(|set| set.parse().ok()).collect());
    if record.datestamp.parse() != Ok(entry.stamp) {
        Some(format!("is served as of {}, not {}", quote(&record.datestamp), entry.stamp))
    } else if record.is_deleted == entry.formats.contains(prefix) {
        Some(format!("is served as {}", if record.is_deleted { "deleted" } else { "not deleted" }))
    } else {
        (sets != sets_of(entry, prefix))
            .then(|| "is served in other collections than the ledger has it in".into())
    }
}
