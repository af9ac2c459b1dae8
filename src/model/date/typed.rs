//! Reads dates as people type them, by putting them into EDTF. Every word must be understood.

use super::DateError::{Ambiguous, NoCentury, NoSuchDay, NotUnderstood};
use super::words::{self, Word, words};
use super::{Date, DateError, DayOrder, edtf, without_time};

type Reading = Result<Date, DateError>;

const SPAN_MARKS: [&str; 5] = [" to ", " through ", " until ", "-", "/"];

pub fn read(text: &str, order: DayOrder) -> Reading {
    if let Some(day) = without_time(text) {
        let is_time = text[day.len()..].chars().all(|c| "T0123456789:.+-Z ".contains(c));
        return if is_time { from_edtf(day).map(Date::lossy) } else { Err(NotUnderstood) };
    }
    let text = text.to_lowercase().replace(['–', '—', '‐', '‑'], "-").replace('’', "'");
    let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
    let text = text.strip_suffix('.').unwrap_or(&text);
    if let Some(inferred) = text.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) {
        return read(inferred, order).map(Date::lossy);
    }
    match marked(text, order) {
        Err(NotUnderstood) => {
            span(text, order).or_else(|| open_span(text, order)).unwrap_or(Err(NotUnderstood))
        }
        reading => reading,
    }
}

fn from_edtf(text: &str) -> Reading {
    edtf::read(text).ok_or(NotUnderstood)
}

/// The reading, if there is only one or both agree. If they differ, the error that names both.
fn either(one: Option<Date>, other: Option<Date>) -> Option<Reading> {
    match (one, other) {
        (Some(one), Some(other)) if one != other => Some(Err(Ambiguous(Box::new([one, other])))),
        (one, other) => one.or(other).map(Ok),
    }
}

/// `1935-36`, `1935/36`, `1914-8` or `1999-00` as the years from one to the other.
pub fn shortened_span(text: &str) -> Option<Date> {
    let (start, end) = text.split_once(['-', '/'])?;
    let (start, end) = (start.trim(), end.trim());
    let is_year = start.len() == 4 && start.bytes().all(|byte| byte.is_ascii_digit());
    let kept = start.get(..4usize.checked_sub(end.len())?).filter(|_| is_year && end.len() <= 2)?;
    let first: u32 = start.parse().ok()?;
    let turns_century = start.ends_with("99") && end == "00";
    let last = if turns_century { first + 1 } else { [kept, end].concat().parse().ok()? };
    edtf::read(&format!("{start}/{last:04}")).filter(|_| last > first)
}

/// A span of two dates, which may share a part, as in `March-May 1914`.
fn span(text: &str, order: DayOrder) -> Option<Reading> {
    let mut marks = SPAN_MARKS.as_slice();
    let mut text = text.strip_prefix("from ").unwrap_or(text);
    // "Between" means some moment within the span, so the span does not say quite the same.
    let is_between = text.starts_with("between ");
    if is_between {
        (text, marks) = (&text["between ".len()..], &[" and ", "-"]);
    }
    let cuts = marks.iter().flat_map(|mark| text.match_indices(mark));
    let mut halves = cuts.map(|(at, mark)| (text[..at].trim(), text[at + mark.len()..].trim()));
    halves.find_map(|(start, end)| {
        let (start, end) = words::share(start, end);
        let (start, end) = (marked(&start, order).ok()?, marked(&end, order).ok()?);
        let is_lossless = start.is_lossless && end.is_lossless && !is_between;
        Some(Ok(Date { is_lossless, ..edtf::read(&format!("{start}/{end}"))? }))
    })
}

/// A span with only one end, such as `before 1914`, `since 1914` or `1914-`.
fn open_span(text: &str, order: DayOrder) -> Option<Reading> {
    let after = |openings: &[&str]| openings.iter().find_map(|words| text.strip_prefix(words));
    let span = match after(&["before ", "pre-", "pre ", "until ", "not after "]) {
        Some(end) => format!("../{}", marked(end, order).ok()?),
        None => {
            let start = after(&["after ", "post-", "post ", "since ", "from ", "not before "]);
            format!("{}/..", marked(start.or(text.strip_suffix('-'))?.trim(), order).ok()?)
        }
    };
    Some(from_edtf(&span).map(Date::lossy))
}

/// One date, with any `circa` before it or `?` after it.
fn marked(text: &str, order: DayOrder) -> Reading {
    let certain = text.strip_suffix("(?)").or(text.strip_suffix('?')).map(str::trim_end);
    let bare = certain.unwrap_or(text);
    let exact = words::after_circa(bare);
    let mark = match (exact, certain) {
        (None, None) => return single(text, order),
        (Some(_), None) => '~',
        (None, Some(_)) => '?',
        (Some(_), Some(_)) => '%',
    };
    // Libraries write `c1910` for a year of copyright.
    let may_be_copyright = exact.is_some_and(|rest| rest.len() + 1 == bare.len());
    let with_mark = |date: Date| Date {
        edtf: format!("{}{mark}", date.edtf.replace('/', &format!("{mark}/"))),
        is_lossless: date.is_lossless && !may_be_copyright && !date.edtf.contains('/'),
        ..date
    };
    match single(exact.unwrap_or(bare), order) {
        Ok(date) => Ok(with_mark(date)),
        Err(Ambiguous(readings)) => Err(Ambiguous(Box::new(readings.map(with_mark)))),
        Err(error) => Err(error),
    }
}

/// One date without any mark of doubt, recognised by the kinds of its words.
fn single(text: &str, order: DayOrder) -> Reading {
    use Word::{Century, Decade, Era, Month, Number, Ordinal, Part, Season};
    if let Some(year) = with_unspecified_digits(text) {
        return from_edtf(&year);
    }
    let day =
        |year: u32, month: u32, day: u32| edtf::read(&format!("{year:04}-{month:02}-{day:02}"));
    let month = |year: u32, month: u32| {
        edtf::read(&format!("{year:04}-{month:02}")).filter(|_| month <= 12)
    };
    let is_joined = !text.contains([' ', ',']);
    let reading = match words(text).ok_or(NotUnderstood)?[..] {
        [Part, ..] => {
            let whole = text.split_once([' ', '-']).ok_or(NotUnderstood)?.1;
            return single(whole, order).map(Date::lossy);
        }
        [Number(year, 4)] => edtf::read(&format!("{year:04}")),
        // Databases write zeros for what is not known.
        [Number(year, 4), Number(0, 2), Number(0, 2)] => edtf::read(&format!("{year:04}")),
        [Number(year, 4), Number(number, 2), Number(0, 2)] => month(year, number),
        [Number(year, 4), Number(number, 1..=2)] if !text.contains([',', '.']) => {
            let as_month = month(year, number).filter(|_| is_joined);
            return either(as_month, shortened_span(text)).unwrap_or(Err(NotUnderstood));
        }
        [Number(number, 1..=2), Number(year, 4)] if is_joined => month(year, number),
        [Month(number), Number(year, 4)] | [Number(year, 4), Month(number)] => month(year, number),
        [Number(year, 4), Number(month, 1..=2) | Month(month), Number(number, 1..=2)]
        | [Number(number, 1..=2) | Ordinal(number), Month(month), Number(year, 4)]
        | [Month(month), Number(number, 1..=2) | Ordinal(number), Number(year, 4)] => {
            return day(year, month, number).ok_or(NoSuchDay);
        }
        [Number(a, 1..=2), Number(b, 1..=2), Number(year, 4)] => {
            let day_first = day(year, b, a).filter(|_| order != DayOrder::MonthFirst);
            let month_first = day(year, a, b).filter(|_| order != DayOrder::DayFirst);
            return either(day_first, month_first).unwrap_or(Err(NoSuchDay));
        }
        [Number(_, 1..=2) | Month(_), Number(_, 1..=2) | Month(_), Number(_, 1..=2)] => {
            return Err(NoCentury);
        }
        [Month(_), Number(_, 1..=2)] if text.contains('-') => return Err(NoCentury),
        [Season(code), Number(year, 4)] | [Number(year, 4), Season(code)] => {
            edtf::read(&format!("{year:04}-{code}")).map(Date::lossy)
        }
        [Decade(year)] => {
            let century = edtf::read(&format!("{:02}XX", year / 100)).filter(|_| year % 100 == 0);
            let decade = edtf::read(&format!("{:03}X", year / 10));
            return either(decade, century).unwrap_or(Err(NotUnderstood));
        }
        // This is not lossless, because some people count the 19th century from 1801.
        [Ordinal(number @ 1..=21), Century] | [Ordinal(number @ 1..=21), Century, Era(1)] => {
            edtf::read(&format!("{:02}XX", number - 1)).map(Date::lossy)
        }
        [Ordinal(number @ 1..), Century, Era(-1)] => {
            edtf::read(&format!("-{:02}XX", number - 1)).map(Date::lossy)
        }
        [Number(year @ 1.., _), Era(sign)] | [Era(sign), Number(year @ 1.., _)] => {
            // EDTF has a year 0, which is 1 BCE.
            edtf::read(&match if sign < 0 { 1 - i64::from(year) } else { year.into() } {
                year @ 0..=9999 => format!("{year:04}"),
                year @ -9999..0 => format!("{year:05}"),
                year => format!("Y{year}"),
            })
        }
        _ => None,
    };
    reading.ok_or(NotUnderstood)
}

/// `191-`, `19--`, `19uu` and `191x`, as cataloguers have written them.
fn with_unspecified_digits(text: &str) -> Option<String> {
    let known = text.trim_end_matches(['-', 'u', 'x']);
    let fits = text.len() == 4 && (2..4).contains(&known.len());
    (fits && known.bytes().all(|byte| byte.is_ascii_digit())).then(|| format!("{known:X<4}"))
}
