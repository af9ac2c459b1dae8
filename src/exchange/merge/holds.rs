//! The statuses and embargoes that hold an item back.

use chrono::NaiveDate;

use crate::model::{Key, Value, details};

/// Until when the value holds its item back. An embargo that cannot be read does so for good.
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
