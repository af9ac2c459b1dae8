//! The builds that have changed the ledger. Each names the builds just before it, as a git commit
//! names its parents.
//!
//! This tells whether one copy of an archive knew of a change made in another, which clocks cannot
//! tell.

use std::collections::{BTreeSet, HashMap, HashSet};

use chrono::NaiveDate;

use crate::model::oai::Datestamp;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Build {
    /// The stamp that it gave to its changes. An entry's `changed` refers to a build by this.
    pub stamp: Datestamp,
    pub id: u64,
    /// The ids of the builds just before it. There are several after a git merge.
    pub after: Vec<u64>,
}

/// Builds are never removed, so two histories are merged by taking the builds of both.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct History(pub BTreeSet<Build>);

impl History {
    /// The ids of the builds that no other comes after.
    pub fn latest(&self) -> Vec<u64> {
        let followed: HashSet<_> = self.0.iter().flat_map(|build| &build.after).collect();
        self.0.iter().map(|build| build.id).filter(|id| !followed.contains(id)).collect()
    }

    pub fn stamps(&self) -> impl Iterator<Item = Datestamp> {
        self.0.iter().map(|build| build.stamp)
    }

    /// The first day of the latest run of seven days that each had a build.
    pub fn latest_full_week(&self) -> Option<NaiveDate> {
        let mut days: Vec<_> = self.stamps().map(Datestamp::day).collect();
        days.dedup();
        days.windows(7).rfind(|week| (week[6] - week[0]).num_days() == 6).map(|week| week[0])
    }

    /// The stamps of the builds that `other` does not know of.
    pub fn stamps_unknown_to(&self, other: &Self) -> HashSet<Datestamp> {
        self.0.difference(&other.0).map(|build| build.stamp).collect()
    }

    /// The stamps of the builds on either side of a merge that no build has followed yet. These are
    /// the builds that at least one of the latest builds did not know of.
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
