//! Dates, in the Library of Congress's Extended Date/Time Format (EDTF) or as people type them.

mod edtf;
mod likely;
mod typed;
mod words;

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use chrono::{Datelike, NaiveDate};

/// In bytes. No real date is longer, and the limit keeps the search for a span's two ends quick.
const LONGEST: usize = 120;

/// A day, a month, a year, a span or a choice of them, which may be approximate or uncertain.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Date {
    edtf: String,
    first: Option<NaiveDate>,
    last: Option<NaiveDate>,
    is_lossless: bool,
}

/// Which comes first in `3/4/1914`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum DayOrder {
    #[default]
    Unknown,
    DayFirst,
    MonthFirst,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum DateError {
    /// Both readings of a text such as `3/4/1914` (the day first, then the month first) or `1900s`.
    Ambiguous(Box<[Date; 2]>),
    /// Such as `3/4/14` and `2-Mar-14`.
    NoCentury,
    /// It has the form of a day, which the calendar lacks.
    NoSuchDay,
    /// Some of the text, or all of it, is not understood.
    NotUnderstood,
}

impl FromStr for Date {
    type Err = DateError;

    fn from_str(text: &str) -> Result<Self, DateError> {
        Self::parse_in(text, DayOrder::Unknown)
    }
}

impl Date {
    pub fn parse_in(text: &str, order: DayOrder) -> Result<Self, DateError> {
        let text = text.trim();
        if text.len() > LONGEST || !text.contains(|c: char| c.is_ascii_digit()) {
            return Err(DateError::NotUnderstood);
        }
        match edtf::read(text) {
            // In EDTF `1920-21` is spring 1920, but most people mean the two years by it.
            Some(season) if !is_plain(text) => match typed::shortened_span(text) {
                Some(span) => Err(DateError::Ambiguous(Box::new([season, span]))),
                None => Ok(season),
            },
            Some(date) => Ok(date),
            None => typed::read(text, order),
        }
    }

    /// The date or, if the text is ambiguous, the span of years that covers both readings. That
    /// span is only an estimate, so it must never be written into an item.
    pub fn covering(text: &str) -> Option<Self> {
        match text.parse() {
            Ok(date) => Some(date),
            Err(DateError::Ambiguous(readings)) => {
                let [one, other] = [readings[0].years()?, readings[1].years()?];
                let (first, last) = (one.start().min(other.start()), one.end().max(other.end()));
                let years = if first == last {
                    format!("{first:04}")
                } else {
                    format!("{first:04}/{last:04}")
                };
                edtf::read(&years).map(Self::lossy)
            }
            Err(_) => None,
        }
    }

    /// Such as `1914-03-03`, `1910~`, `192X`, `1935/1936`, `1914/..` or `-0043`.
    pub fn edtf(&self) -> &str {
        &self.edtf
    }

    /// Whether [`Self::edtf`] says just what the text said, and so may replace it. It does for
    /// `c. 1910`, and does not for `[1910]`, `early 1920s` or a day with a time.
    pub fn is_lossless(&self) -> bool {
        self.is_lossless
    }

    /// `None` if the start is open or unknown.
    pub fn first_day(&self) -> Option<NaiveDate> {
        self.first
    }

    /// `None` if the end is open or unknown.
    pub fn last_day(&self) -> Option<NaiveDate> {
        self.last
    }

    /// The years from the first day to the last, where 0 is 1 BCE. An open end adds none.
    pub fn years(&self) -> Option<RangeInclusive<i32>> {
        let (first, last) = self.sort_key();
        Some(first?.year()..=last?.year())
    }

    /// Orders dates by their start, then by their end. Seasons are in the order of EDTF, from
    /// spring to winter.
    pub fn sort_key(&self) -> (Option<NaiveDate>, Option<NaiveDate>) {
        let (start, end) = self.edtf.split_once('/').unwrap_or((&self.edtf, &self.edtf));
        let first = edtf::usual_days_of_season(start).map(|days| days.0).or(self.first);
        let last = edtf::usual_days_of_season(end).map(|days| days.1).or(self.last);
        (first.or(last), last.or(first))
    }

    /// Whether it is one year, month or day, neither approximate nor uncertain.
    pub fn is_plain(&self) -> bool {
        is_plain(&self.edtf)
    }

    pub fn is_approximate(&self) -> bool {
        self.edtf.contains(['~', '%'])
    }

    pub fn is_uncertain(&self) -> bool {
        self.edtf.contains(['?', '%'])
    }

    /// The day, if the date is a single day that is neither approximate nor uncertain.
    pub fn exact_day(&self) -> Option<NaiveDate> {
        self.first.filter(|_| self.is_plain() && self.first == self.last)
    }

    fn lossy(self) -> Self {
        Self { is_lossless: false, ..self }
    }
}

impl fmt::Display for Date {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.edtf)
    }
}

/// The day, if the text names exactly one day and says nothing else. A text with a time or with
/// brackets is refused, and so is a year before 1000, which is probably a mistake.
pub fn exact_day(text: &str) -> Option<NaiveDate> {
    let date = text.parse::<Date>().ok().filter(Date::is_lossless)?;
    date.exact_day().filter(|day| day.year() >= 1000)
}

/// Whether the text is `YYYY`, `YYYY-MM` or `YYYY-MM-DD`, and the calendar has that day.
pub fn is_plain(text: &str) -> bool {
    let in_place = |(index, byte): (usize, u8)| match index {
        4 | 7 => byte == b'-',
        _ => byte.is_ascii_digit(),
    };
    let number = |digits| {
        let digits: &[u8] = text.as_bytes().get(digits).unwrap_or(b"1");
        digits.iter().fold(0, |number, digit| 10 * number + u32::from(digit - b'0'))
    };
    matches!(text.len(), 4 | 7 | 10)
        && text.bytes().enumerate().all(in_place)
        && NaiveDate::from_ymd_opt(number(0..4) as i32, number(5..7), number(8..10)).is_some()
}

/// A plain date as it is, or the day of a date with a time.
pub fn without_time(text: &str) -> Option<&str> {
    let date = match text.as_bytes().get(10..14) {
        Some([b'T' | b' ', _, _, b':']) => &text[..10],
        _ => text,
    };
    is_plain(date).then_some(date)
}
