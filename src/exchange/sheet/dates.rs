//! Rewrites dates as year-month-day, which aggregators read. A date that could mean two days is an
//! error.

use std::borrow::Cow;

use chrono::{Datelike, NaiveDate};

use crate::model::Key;
use crate::model::date::{self, Date, DateError, DayOrder};

/// How a column's dates are read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Dates {
    /// A date is accepted only if it can mean just one day.
    #[default]
    Certain,
    DayFirst,
    MonthFirst,
    AsTyped,
}

pub const CHOICES: [(&str, Dates); 4] = [
    ("certain", Dates::Certain),
    ("day-first", Dates::DayFirst),
    ("month-first", Dates::MonthFirst),
    ("as-typed", Dates::AsTyped),
];

/// Numbers in this range are too large to be years. Spreadsheet programs store a date as such a
/// count of days since 1900.
const SERIAL_NUMBERS: std::ops::Range<u32> = 3000..100_000;

pub fn is_date(key: Key) -> bool {
    key.element() == Some(Key::Date) || key == Key::Embargo
}

/// Returns the date to import, or the reason why it is unclear. `meant` is the day that a workbook
/// stores behind the text that it shows.
pub fn read(text: &str, order: Dates, meant: Option<NaiveDate>) -> Result<Cow<'_, str>, String> {
    if order == Dates::AsTyped {
        return Ok(text.into());
    }
    let (date, time) = split_time(without_zeros(text));
    let read = match meant.and_then(|day| with_century(date, day)) {
        Some(whole) => Some(whole),
        None if order == Dates::Certain && meant.is_some() => None,
        None => {
            day_of(date, order, meant)?.map(|day| day.to_string()).or_else(|| year_of_number(date))
        }
    };
    // Programs add midnight to a day that has no time.
    let is_midnight = time.chars().all(|c| "0:.".contains(c))
        || ["12:00 AM", "12:00:00 AM"].contains(&time.to_uppercase().as_str());
    Ok(match read {
        Some(date) if is_midnight => date.into(),
        Some(date) => format!("{date} {time}").into(),
        None => without_zeros(text).into(),
    })
}

/// The year or month in `2016-00-00` and `2016-03-00`, as AtoM and MySQL write them.
pub fn without_zeros(text: &str) -> &str {
    Some(text.trim_end_matches("-00")).filter(|rest| date::is_plain(rest)).unwrap_or(text)
}

/// Marks the date as approximate.
pub fn approximate(text: &str) -> String {
    match text.parse::<Date>() {
        Ok(date) if date.is_approximate() => text.to_owned(),
        _ if text.split('/').all(date::is_plain) => text.replace('/', "~/") + "~",
        _ => format!("circa {text}"),
    }
}

/// Like [`read`], for an embargo, which needs a whole day. The day that a workbook stores is used
/// even if its cell shows only the year.
pub fn read_day(
    text: &str,
    order: Dates,
    meant: Option<NaiveDate>,
) -> Result<Cow<'_, str>, String> {
    meant.map_or_else(|| read(split_time(text).0, order, None), |day| Ok(day.to_string().into()))
}

/// Splits `3/2/1914 0:00` into its date and its time.
fn split_time(text: &str) -> (&str, &str) {
    let is_time = |rest: &str| {
        let clock = rest.trim_end_matches(|c: char| c.is_ascii_alphabetic() || c == ' ');
        clock.contains(':') && clock.chars().all(|c| c.is_ascii_digit() || ":.+-".contains(c))
    };
    let mut halves =
        text.match_indices(' ').map(|(at, _)| (text[..at].trim_end(), &text[at + 1..]));
    halves.find(|(_, rest)| is_time(rest)).unwrap_or((text, ""))
}

/// For a cell that shows only two digits of the year, gives the same parts of the date with the
/// year in full.
fn with_century(shown: &str, day: NaiveDate) -> Option<String> {
    let numbers: Vec<_> =
        shown.split(|c: char| !c.is_ascii_digit()).filter(|run| !run.is_empty()).collect();
    let (year, has_words) = (day.format("%y").to_string(), shown.contains(char::is_alphabetic));
    if shown.contains(&day.year().to_string()) || !numbers.iter().any(|run| run.contains(&year)) {
        return None;
    }
    let is_day = |run: &&str| run.parse() == Ok(day.day());
    let form = match numbers[..] {
        [only] if only.len() == 2 && !has_words => "%Y",
        [only] if only.len() <= 4 => "%Y-%m",
        [a, b] if !(has_words && is_day(if b == year { &a } else { &b })) => "%Y-%m",
        _ => "%Y-%m-%d",
    };
    Some(day.format(form).to_string())
}

/// The whole day that `text` names, if any.
fn day_of(text: &str, order: Dates, meant: Option<NaiveDate>) -> Result<Option<NaiveDate>, String> {
    if is_serial_number(text) {
        return Err(format!("`{text}` looks like a spreadsheet's count of days, not a date"));
    }
    let runs = text.split(|c: char| !c.is_alphanumeric()).filter(|run| !run.is_empty());
    let is_in_figures = runs.clone().count() == 3 && runs.clone().all(|run| number(run).is_some());
    let ends_in_year = is_in_figures && runs.clone().next().is_some_and(|run| run.len() <= 2);
    let (day_order, first) = match order {
        _ if meant.is_some() && is_in_figures => return Ok(meant),
        _ if date::is_plain(text) => return Ok(text.parse().ok()),
        Dates::DayFirst => (DayOrder::DayFirst, " when its day is read first"),
        Dates::MonthFirst => (DayOrder::MonthFirst, " when its month is read first"),
        _ => (DayOrder::Unknown, ""),
    };
    match Date::parse_in(text, day_order) {
        // Other spellings stay as they are typed. Earlier releases left them alone, and changing
        // them now would move the datestamps of imported items.
        Ok(date) if date.is_lossless() && (is_in_figures || is_in_english(text)) => {
            Ok(date.exact_day().filter(|day| day.year() >= 1000))
        }
        Err(DateError::Ambiguous(readings)) => match readings.map(|date| date.exact_day()) {
            [Some(one), Some(other)] => Err(format!(
                "`{text}` is ambiguous: {} or {}",
                one.format("%-d %B"),
                other.format("%-d %B")
            )),
            _ => Ok(None),
        },
        Err(DateError::NoCentury) => Err(format!("`{text}` does not say its century")),
        Err(DateError::NoSuchDay) if ends_in_year => Err(format!("`{text}` is not a date{first}")),
        _ => Ok(None),
    }
}

/// Such as `25 Oct 1923`, `25-October-1923` and `October 25, 1923`.
fn is_in_english(text: &str) -> bool {
    let spellings = ["%d %B %Y", "%d-%B-%Y", "%B %d, %Y"];
    spellings.iter().any(|spelling| NaiveDate::parse_from_str(text, spelling).is_ok())
}

fn number(text: &str) -> Option<u32> {
    text.parse().ok().filter(|_| text.bytes().all(|byte| byte.is_ascii_digit()))
}

/// Such as `45322`, `45322.5` and `45,322`.
fn is_serial_number(text: &str) -> bool {
    let (whole, rest) = text.split_once(['.', ',']).unwrap_or((text, "0"));
    let is_figures = !rest.is_empty() && rest.bytes().all(|byte| byte.is_ascii_digit());
    let days = match (number(whole), number(rest)) {
        (Some(thousands @ ..100), Some(units)) if rest.len() == 3 => Some(thousands * 1000 + units),
        (days, _) => days,
    };
    is_figures && days.is_some_and(|days| SERIAL_NUMBERS.contains(&days))
}

/// The year in `1950.0` or `1,950`, as programs write it that took it for a number.
fn year_of_number(text: &str) -> Option<String> {
    let (before, after) = text.split_once(['.', ',', ' ', '\u{a0}', '\u{202f}'])?;
    let year = match (before, after) {
        (year, "0") => year.to_owned(),
        ("1" | "2", rest) => [before, rest].concat(),
        _ => return None,
    };
    (year.len() == 4 && year.bytes().all(|byte| byte.is_ascii_digit())).then_some(year)
}
