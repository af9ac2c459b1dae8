//! Compares one field three ways: what the source says now, what it said last time, and what the
//! item says.

use chrono::NaiveDate;

use super::candidate::Target;
use super::field::{Checksum, EMPTY};
use super::history::Checksums;
use crate::archive::policy::holds::held_until;
use crate::model::{Key, Value};

#[derive(Default)]
pub struct ThreeWay<'a> {
    /// What the source says now.
    pub offered: &'a [Value],
    /// What the item says, or `None` for a new item.
    pub own: Option<&'a [Value]>,
    /// What a harvest put in the item that the row was matched to. Those values do not count as the
    /// keeper's edits.
    pub harvested: Checksums<'a>,
    /// What `check --fix` did to the item, which does not count as an edit either.
    pub fixed: Checksums<'a>,
    /// For a row of an export, what the spreadsheet that made the item last said.
    pub sheet: Option<Checksums<'a>>,
    /// No conflict may stop a takedown, so the keeper's edits simply stay in the item.
    pub is_takedown: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// The item stays as it is, and so does the history.
    Leave,
    /// The source has changed to what the item says already.
    Agree,
    /// The source's values replace the item's.
    Take,
    Conflict(Disagreement),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Disagreement {
    BothChanged,
    /// The source has gone back to an earlier value, so the file may be an old copy.
    WentBack,
    /// An export would publish an item that the item's own spreadsheet holds back.
    HeldBySheet,
}

impl ThreeWay<'_> {
    /// `said` is what the source has said before. Also returns the checksum of what it says now.
    pub fn compare(&self, target: &Target, said: &Checksums) -> (Verdict, Checksum) {
        let offered = target.field.checksum(self.offered);
        (self.verdict(target, offered, said), offered)
    }

    fn verdict(&self, target: &Target, offered: Checksum, said: &Checksums) -> Verdict {
        let Target { field, name, .. } = target;
        let (last, new_hold) = (said.latest(name), held_until_by(field.key, self.offered));
        if offered == last && !(new_hold.is_some() && target.remapped) {
            return Verdict::Leave;
        }
        let own = self.own.map_or(EMPTY, |values| field.checksum(values));
        if offered == own {
            return Verdict::Agree;
        }
        let Some(own_hold) = self.own.map(|values| held_until_by(field.key, values)) else {
            return Verdict::Take;
        };
        // The source now holds the item back for longer. That always wins, or a conflict would keep
        // the item public.
        if new_hold > own_hold {
            return Verdict::Take;
        }
        let is_edited = own != last
            && (own == EMPTY || own != self.harvested.latest(name))
            && !self.fixed.is_fix_of(name, own, last);
        if is_edited && (self.is_takedown || new_hold.is_some() && field.key == Key::Status) {
            Verdict::Leave
        } else if new_hold < own_hold
            && self.sheet.as_ref().is_some_and(|it| it.latest(name) == own)
        {
            Verdict::Conflict(Disagreement::HeldBySheet)
        } else if is_edited {
            Verdict::Conflict(Disagreement::BothChanged)
        } else if !target.remapped && said.has_moved_on_from(name, offered) {
            Verdict::Conflict(Disagreement::WentBack)
        } else {
            Verdict::Take
        }
    }
}

/// The day until which the value of this key holds its item back. `None` if it does not.
fn held_until_by(key: Key, values: &[Value]) -> Option<NaiveDate> {
    held_until(values.iter().find(|value| value.key == key)?)
}
