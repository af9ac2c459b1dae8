//! Which datestamp a build gives, and which entries get it.

use std::time::Duration;

use chrono::NaiveDate;

use super::{ChangeKind, Entry, Ledger};
use crate::model::Settings;
use crate::model::oai::Datestamp;

const DAY: Duration = Duration::from_secs(24 * 60 * 60);
/// A harvester that asks only up to yesterday needs a stamp to stay for two nights.
const LEAST_DAYS_OF_REST: u32 = 2;

#[derive(Clone, Copy, Debug)]
pub enum Clock {
    /// The time of day. Changes are stamped `publish_delay` after it.
    Real(Datestamp),
    /// `--at`: changes get exactly this stamp.
    Fixed(Datestamp),
}

impl Clock {
    /// Clocks differ a little; one that is further out than this is wrong.
    pub const TOLERANCE: Duration = DAY;

    pub fn new(at: Option<Datestamp>) -> Self {
        at.map_or_else(|| Self::Real(Datestamp::now()), Self::Fixed)
    }

    pub fn now(self) -> Datestamp {
        let (Self::Real(now) | Self::Fixed(now)) = self;
        now
    }

    /// The latest stamp that a clock that is right could have given.
    pub fn horizon(self, settings: &Settings) -> Option<Datestamp> {
        matches!(self, Self::Real(_))
            .then(|| self.now().plus(settings.publish_delay + Self::TOLERANCE))
    }
}

/// When a pending stamp that has passed gets a new one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Renewal {
    AtOnce,
    /// The stamp is on the site, but its upload may have been late, so it is renewed at once. If
    /// every build did that, it would stay ahead of a harvester that sends `until`. So once it has
    /// moved to a later day, it rests for as long as it has been live.
    EverMoreRarely,
    /// It is not known what is live, so at once: this upload may be the first, and the last. But a
    /// week of builds without a day's pause comes from a script, which uploads and will run again.
    UnlessNightly,
}

/// How one build stamps.
pub(super) struct Stamping {
    now: Datestamp,
    horizon: Option<Datestamp>,
    renewal: Renewal,
    latest_full_week: Option<NaiveDate>,
    /// What changes get.
    pub stamp: Datestamp,
    /// What tells a build that changes no item from the others. It holds no later stamp back.
    pub soonest: Datestamp,
    pending: bool,
}

impl Stamping {
    /// A ledger without a `repository_id` stands for none: this is then the first publication.
    pub fn new(ledger: &Ledger, settings: &Settings, clock: Clock, renewal: Renewal) -> Self {
        let (now, horizon) = (clock.now(), clock.horizon(settings));
        let latest_full_week = ledger.history.latest_full_week();
        let exact = Self {
            now,
            horizon,
            renewal,
            latest_full_week,
            stamp: now,
            soonest: now,
            pending: false,
        };
        if matches!(clock, Clock::Fixed(_)) || ledger.repository_id.is_empty() {
            return exact;
        }
        let stamps = ledger.entries.iter().map(|entry| entry.stamp).chain(ledger.history.stamps());
        let latest = stamps.filter(|stamp| exact.is_believable(*stamp)).max();
        let next = latest.unwrap_or(Datestamp::EPOCH).plus(Duration::from_secs(1));
        let (stamp, soonest) = (now.plus(settings.publish_delay).max(next), now.max(next));
        Self { stamp, soonest, pending: true, ..exact }
    }

    fn is_believable(&self, stamp: Datestamp) -> bool {
        self.horizon.is_none_or(|horizon| stamp <= horizon)
    }

    fn is_due(&self, entry: &Entry) -> bool {
        let live_since = match self.renewal {
            Renewal::AtOnce => None,
            Renewal::EverMoreRarely => Some(entry.live_since.unwrap_or(entry.stamp)),
            Renewal::UnlessNightly => {
                Some(entry.changed).filter(|changed| Some(changed.day()) <= self.latest_full_week)
            }
        };
        let rest =
            |since: Datestamp| match u32::try_from((entry.stamp.day() - since.day()).num_days()) {
                Ok(age @ 1..) => DAY * age.max(LEAST_DAYS_OF_REST),
                _ => Duration::ZERO,
            };
        entry.stamp.plus(live_since.map(rest).unwrap_or_default()) <= self.now
    }

    /// Gives `entry` its times, and says how it differs from `before`.
    pub fn apply(&self, entry: &mut Entry, before: &Entry) -> Option<ChangeKind> {
        let is_unchanged = !before.is_blank() && before.has_same_state(entry);
        if is_unchanged && self.is_believable(before.changed) {
            entry.changed = before.changed;
        }
        let kind = if before.serves_the_same(entry) {
            entry.live_since = before.live_since;
            let is_due = before.pending && self.is_due(before);
            if is_due && !before.missed && self.renewal == Renewal::EverMoreRarely {
                entry.live_since.get_or_insert(before.stamp);
            }
            if !is_due && !before.missed && self.is_believable(before.stamp) {
                (entry.stamp, entry.pending) = (before.stamp, before.pending);
                return None;
            }
            ChangeKind::Restamped
        } else if entry.is_deleted() {
            ChangeKind::Deleted
        } else if before.is_deleted() {
            ChangeKind::Added
        } else {
            ChangeKind::Changed
        };
        entry.pending = self.pending;
        Some(kind)
    }
}
