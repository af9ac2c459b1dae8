//! Which datestamp a build gives, and which entries get it.

use std::time::Duration;

use chrono::NaiveDate;

use super::{ChangeKind, Entry, Ledger};
use crate::model::Settings;
use crate::model::oai::Datestamp;

const DAY: Duration = Duration::from_secs(24 * 60 * 60);
/// A harvester that asks only for changes up to yesterday sees a stamp only if it stays the same
/// for two nights.
const LEAST_DAYS_OF_REST: u32 = 2;

#[derive(Clone, Copy, Debug)]
pub enum Clock {
    /// The present time. Changes are stamped `publish_delay` later than it.
    Real(Datestamp),
    /// `--at`: changes get exactly this stamp.
    Fixed(Datestamp),
}

impl Clock {
    /// Clocks always differ a little. One that is further out than this is taken to be wrong.
    pub const TOLERANCE: Duration = DAY;

    pub fn new(at: Option<Datestamp>) -> Self {
        at.map_or_else(|| Self::Real(Datestamp::now()), Self::Fixed)
    }

    pub fn now(self) -> Datestamp {
        let (Self::Real(now) | Self::Fixed(now)) = self;
        now
    }

    /// The latest stamp that a correct clock could have given by now. With `--at` there is no
    /// limit.
    pub fn horizon(self, settings: &Settings) -> Option<Datestamp> {
        matches!(self, Self::Real(_))
            .then(|| self.now().plus(settings.publish_delay + Self::TOLERANCE))
    }
}

/// When a pending stamp that has passed is renewed.
///
/// Renewing it at once is safest, as its upload may have been late. But if a script did that every
/// night, the stamp would always stay ahead of a harvester that asks only up to yesterday. So a
/// stamp sometimes rests first, for as many days as its change had been online when it got that
/// stamp.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Renewal {
    AtOnce,
    /// The stamp is on the site. It is renewed at once until that has moved it to a later day, and
    /// then rests before each further renewal.
    EverMoreRarely,
    /// We do not know what is on the site. The stamp is renewed at once, because this upload may be
    /// the only one. It rests only after builds on seven days in a row, which are the sign of a
    /// script that uploads and will run again.
    UnlessNightly,
}

/// The stamp of one build, and its rules for renewing older stamps.
pub(super) struct Stamping {
    now: Datestamp,
    horizon: Option<Datestamp>,
    renewal: Renewal,
    latest_full_week: Option<NaiveDate>,
    /// The stamp that changed items get.
    pub stamp: Datestamp,
    /// The stamp for the history if no item changes. It leaves out `publish_delay`, as every later
    /// stamp must come after it.
    pub undelayed: Datestamp,
    pending: bool,
}

impl Stamping {
    /// A ledger without a `repository_id` is an empty one, so this is the first publication. No
    /// harvester can have visited yet, and its stamps need neither a delay nor a confirmation.
    pub fn new(ledger: &Ledger, settings: &Settings, clock: Clock, renewal: Renewal) -> Self {
        let (now, horizon) = (clock.now(), clock.horizon(settings));
        let latest_full_week = ledger.history.latest_full_week();
        let exact = Self {
            now,
            horizon,
            renewal,
            latest_full_week,
            stamp: now,
            undelayed: now,
            pending: false,
        };
        if matches!(clock, Clock::Fixed(_)) || ledger.repository_id.is_empty() {
            return exact;
        }
        let stamps = ledger.entries.iter().map(|entry| entry.stamp).chain(ledger.history.stamps());
        let latest = stamps.filter(|stamp| exact.is_believable(*stamp)).max();
        let next = latest.unwrap_or(Datestamp::EPOCH).plus(Duration::from_secs(1));
        let (stamp, undelayed) = (now.plus(settings.publish_delay).max(next), now.max(next));
        Self { stamp, undelayed, pending: true, ..exact }
    }

    fn is_believable(&self, stamp: Datestamp) -> bool {
        self.horizon.is_none_or(|horizon| stamp <= horizon)
    }

    /// Whether the entry's pending datestamp has passed, and has had any rest that it needs.
    fn is_due(&self, entry: &Entry) -> bool {
        entry.stamp.plus(self.rest(entry)) <= self.now
    }

    /// How long a pending datestamp stays as it is after it has passed. See [`Renewal`].
    fn rest(&self, entry: &Entry) -> Duration {
        let is_nightly = || self.latest_full_week.is_some_and(|start| entry.changed.day() <= start);
        let online_since = match self.renewal {
            Renewal::EverMoreRarely => entry.live_since.unwrap_or(entry.stamp),
            Renewal::UnlessNightly if is_nightly() => entry.changed,
            Renewal::UnlessNightly | Renewal::AtOnce => return Duration::ZERO,
        };
        match u32::try_from((entry.stamp.day() - online_since.day()).num_days()) {
            Ok(days_online @ 1..) => DAY * days_online.max(LEAST_DAYS_OF_REST),
            _ => Duration::ZERO,
        }
    }

    /// `entry` comes with this build's stamp. This restores the times of `before` where they still
    /// hold, and returns the kind of change, if the entry keeps the new stamp.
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
