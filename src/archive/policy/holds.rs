//! The statuses and embargoes that hold a whole item back.

use chrono::NaiveDate;

use crate::archive::Status;
use crate::model::{Key, Value, details};

/// The status of an item with these values. Of several statuses or embargoes, the strictest counts.
pub fn status(values: &[Value], today: NaiveDate) -> Status {
    if values.iter().any(is_withdrawal) {
        return Status::Withdrawn;
    }
    let holding = || values.iter().filter(|value| holds_back([*value], today));
    if holding().any(|value| value.key == Key::Status) {
        return Status::Draft;
    }
    holding().filter_map(held_until).max().map_or(Status::Published, Status::Embargoed)
}

/// The day until which the value holds its item back. `NaiveDate::MAX` means for ever: that is so
/// for any status but `published`, and for an embargo whose date cannot be read.
pub fn held_until(value: &Value) -> Option<NaiveDate> {
    match value.key {
        Key::Status => (!value.text.eq_ignore_ascii_case("published")).then_some(NaiveDate::MAX),
        Key::Embargo => Some(details::embargo_day(&value.text).unwrap_or(NaiveDate::MAX)),
        _ => None,
    }
}

/// Whether an item with these values is a draft, withdrawn or under embargo.
pub fn holds_back<'a>(values: impl IntoIterator<Item = &'a Value>, today: NaiveDate) -> bool {
    values.into_iter().any(|value| held_until(value) > Some(today))
}

/// Whether a value in a folder's defaults applies even to items that give the same key themselves.
/// An embargo and a withdrawal do. `status: draft` does not, so that the items in a folder of
/// drafts can be published one by one.
pub fn binds_all_below(default: &Value) -> bool {
    default.key == Key::Embargo || is_withdrawal(default)
}

/// Keeps only the strictest status and the latest embargo. It also sorts the values by key.
pub fn keep_strictest(values: &mut Vec<Value>) {
    let strictness = |value: &Value| (held_until(value), is_withdrawal(value));
    values.sort_by_key(|value| value.key);
    values.dedup_by(|next, kept| {
        let is_rival = next.key == kept.key && matches!(kept.key, Key::Status | Key::Embargo);
        if is_rival && strictness(next) > strictness(kept) {
            std::mem::swap(next, kept);
        }
        is_rival
    });
}

fn is_withdrawal(value: &Value) -> bool {
    value.key == Key::Status && value.text.eq_ignore_ascii_case("withdrawn")
}
