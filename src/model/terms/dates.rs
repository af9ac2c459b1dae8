//! Which of an item's dates a format takes.

use chrono::{Months, NaiveDate};

use super::eu_repo;
use crate::model::date::{is_plain, without_time};
use crate::model::{Item, Key, Value, date};

/// The values that can date the work itself, the best first. If the item has `issued`, only that
/// counts.
pub fn of_the_work(item: &Item) -> impl Iterator<Item = &Value> {
    let keys: &[Key] =
        if item.first(Key::Issued).is_some() { &[Key::Issued] } else { &[Key::Date, Key::Created] };
    keys.iter().flat_map(|key| item.all(*key))
}

/// The value that says when the work was published or made. A date with a time is the last
/// resort, as repositories record deposits that way.
pub fn key_date(item: &Item) -> Option<&Value> {
    let plain = of_the_work(item).find(|value| is_plain(&value.text));
    plain.or_else(|| of_the_work(item).find(|value| without_time(&value.text).is_some()))
}

/// The [`key_date`], without any time.
pub fn issued(item: &Item) -> Option<&str> {
    without_time(&key_date(item)?.text)
}

/// The first value of `key` that is a date.
pub fn first(item: &Item, key: Key) -> Option<&str> {
    item.all(key).find_map(|value| without_time(&value.text))
}

/// The day from which the work is open to all.
pub fn available(item: &Item) -> Option<&str> {
    let dates = item.all(Key::Available).chain(item.all(Key::Date));
    dates.filter_map(opening).find_map(without_time)
}

/// The day on which an embargo ends: the latest of the dates on which the work opens. For a year or
/// a month, that is the day after it is over. `None` if any of the dates cannot be read.
///
/// It is also `None` if the only dates are values of `available` that have a time, because
/// repositories use that form to record when a work was deposited.
pub fn embargo_end<'a>(values: impl IntoIterator<Item = &'a Value>) -> Option<NaiveDate> {
    let (mut latest, mut is_stated) = (NaiveDate::MIN, false);
    for (key, text) in values.into_iter().filter_map(|value| Some((value.key, opening(value)?))) {
        let date = without_time(text).unwrap_or(text);
        latest = latest.max(date::exact_day(date).or_else(|| day_after_period(date))?);
        is_stated |= date == text || key != Key::Available;
    }
    is_stated.then_some(latest)
}

/// Whether the value says when the work opens.
pub fn is_opening(value: &Value) -> bool {
    opening(value).is_some()
}

fn opening(value: &Value) -> Option<&str> {
    match value.key {
        Key::Available => Some(&value.text),
        Key::Date => value.text.strip_prefix(eu_repo::EMBARGO_END),
        _ => None,
    }
}

/// The first day after a year such as `2030`, or a month such as `2030-06`.
fn day_after_period(period: &str) -> Option<NaiveDate> {
    let (start, months) = if period.len() == 4 { ("-01-01", 12) } else { ("-01", 1) };
    let first: NaiveDate = is_plain(period).then(|| format!("{period}{start}"))?.parse().ok()?;
    first.checked_add_months(Months::new(months))
}
