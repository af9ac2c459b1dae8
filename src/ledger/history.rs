//! The builds that have changed the ledger, each with those that it followed.
//!
//! Times cannot tell whether one copy of an archive knew of another's change. This can.

use std::collections::{BTreeSet, HashMap, HashSet};

use chrono::NaiveDate;

use crate::model::oai::Datestamp;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Build {
    /// The stamp that it gave.
    pub stamp: Datestamp,
    pub id: u64,
    /// The latest builds that it knew of: several after a merge.
    pub after: Vec<u64>,
}

/// It only grows, so that two histories merge as their union.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct History(pub BTreeSet<Build>);

impl History {
    /// The builds that no other has followed.
    pub fn latest(&self) -> Vec<u64> {
        let followed: HashSet<_> = self.0.iter().flat_map(|build| &build.after).collect();
        self.0.iter().map(|build| build.id).filter(|id| !followed.contains(id)).collect()
    }

    pub fn stamps(&self) -> impl Iterator<Item = Datestamp> {
        self.0.iter().map(|build| build.stamp)
    }

    /// The first day of the latest week in which every day had a build.
    pub fn latest_full_week(&self) -> Option<NaiveDate> {
        let mut days: Vec<_> = self.stamps().map(Datestamp::day).collect();
        days.dedup();
        days.windows(7).rfind(|week| (week[6] - week[0]).num_days() == 6).map(|week| week[0])
    }

    /// The stamps of the builds that `other` does not know of.
    pub fn stamps_unknown_to(&self, other: &Self) -> HashSet<Datestamp> {
        self.0.difference(&other.0).map(|build| build.stamp).collect()
    }

    /// The stamps of the builds that one of the latest did not know of. The uploads of the two
    /// sides may have come in any order, each taking the other's changes off the site.
    pub fn concurrent_stamps(&self) -> HashSet<Datestamp> {
        let after: HashMap<_, _> = self.0.iter().map(|build| (build.id, &build.after)).collect();
        let mut stamps = HashSet::new();
        for latest in self.latest() {
            let (mut known, mut to_visit) = (HashSet::new(), vec![latest]);
            while let Some(id) = to_visit.pop() {
                if known.insert(id) {
                    to_visit.extend(after.get(&id).copied().into_iter().flatten());
                }
            }
            let unknown = self.0.iter().filter(|build| !known.contains(&build.id));
            stamps.extend(unknown.map(|build| build.stamp));
        }
        stamps
    }
}
