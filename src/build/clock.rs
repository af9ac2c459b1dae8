//! Compares this computer's clock with the site's, as embargoes and datestamps depend on it.

use chrono::NaiveDate;

use crate::base::diagnostic::Diagnostic;
use crate::ledger::Clock;
use crate::ledger::guards::Hazard;
use crate::media::Collection;
use crate::model::oai::Datestamp;
use crate::model::settings;

pub enum Comparison {
    /// The site did not give its time, or `--at` has replaced the clock.
    Unknown,
    /// Either clock may be the one that is a little wrong, so each decision uses the safer.
    Near { own: Datestamp, site: Datestamp },
    /// One of the clocks is wrong, and the keeper must say which.
    Far { own: Datestamp, site: Datestamp },
}

impl Comparison {
    pub fn new(clock: Clock, site: Option<Datestamp>) -> Self {
        let (Clock::Real(own), Some(site)) = (clock, site) else { return Self::Unknown };
        if own.min(site).plus(Clock::TOLERANCE) < own.max(site) {
            Self::Far { own, site }
        } else {
            Self::Near { own, site }
        }
    }

    /// The site's day, if it is earlier than ours. An embargo ends only when both clocks say so.
    pub fn earlier_day(&self) -> Option<NaiveDate> {
        match self {
            Self::Near { own, site } if site.day() < own.day() => Some(site.day()),
            _ => None,
        }
    }

    /// The later of the two clocks, because a new datestamp must lie ahead by both.
    pub fn later_clock(&self, clock: Clock) -> Clock {
        match self {
            Self::Near { site, .. } => Clock::Real(clock.now().max(*site)),
            _ => clock,
        }
    }

    pub fn hazard(&self, collection: &Collection) -> Option<(Hazard, Diagnostic)> {
        let Self::Far { own, site } = self else { return None };
        let cause = format!(
            "this computer's clock says {own}, but the site's says {site}: embargoes could end \
             early, and harvesters miss changes"
        );
        let remedy = format!("set this computer's clock; if it is right, {}", Hazard::Clock.hint());
        let (path, at) =
            (collection.root.join(settings::FILE), collection.settings.position_of("site"));
        Some((Hazard::Clock, Diagnostic::error(&path, at, cause, remedy)))
    }
}
