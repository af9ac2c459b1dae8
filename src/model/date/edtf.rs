//! Reads EDTF: levels 0 and 1, and the lists and marked parts of level 2. Its groupings 25 to 41
//! are left out, as `1935-36` is far more often two years than a fourth quarter.

use chrono::NaiveDate;

use super::Date;

const MARKS: [char; 3] = ['?', '~', '%'];

/// The first and the last day. Either is `None` if that end is open or unknown.
type Ends = (Option<NaiveDate>, Option<NaiveDate>);

pub fn read(text: &str) -> Option<Date> {
    let within = |open, close| text.strip_prefix(open)?.strip_suffix(close);
    let (first, last) = match within('[', ']').or_else(|| within('{', '}')) {
        // `[1910]` is a cataloguer's inference, not a list of one.
        Some(members) if members.contains(',') || members.contains("..") => list(members)?,
        _ => range(text, "/")?,
    };
    Some(Date { edtf: text.to_owned(), first, last, is_lossless: true })
}

fn list(members: &str) -> Option<Ends> {
    let members = members.split(',').map(|member| range(member.trim(), ".."));
    let members: Vec<_> = members.collect::<Option<_>>()?;
    let first = members.iter().map(|(first, _)| *first).min()?;
    let last: Option<Vec<_>> = members.iter().map(|(_, last)| *last).collect();
    Some((first, last.and_then(|days| days.into_iter().max())))
}

/// One date, or two with `separator` between them.
fn range(text: &str, separator: &str) -> Option<Ends> {
    let Some((start, end)) = text.split_once(separator) else {
        return days(text).map(|(first, last)| (Some(first), Some(last)));
    };
    let side = |text| if matches!(text, "" | "..") { Some(None) } else { days(text).map(Some) };
    match (side(start)?.map(|days| days.0), side(end)?.map(|days| days.1)) {
        (None, None) => None,
        (Some(first), Some(last)) if first > last => None,
        ends => Some(ends),
    }
}

/// The first and the last day of a year, season, month or day.
fn days(text: &str) -> Option<(NaiveDate, NaiveDate)> {
    if let Some(long) = text.strip_prefix('Y') {
        let year = long.parse().ok().filter(|year: &i32| year.unsigned_abs() > 9999)?;
        return NaiveDate::from_ymd_opt(year, 1, 1).zip(NaiveDate::from_ymd_opt(year, 12, 31));
    }
    let unsigned = text.strip_prefix('-').unwrap_or(text);
    let mut parts = unsigned.split('-').map(unmarked);
    let year = parts.next().filter(|year| *year != "XXXX")?;
    let (low, high) = bounds(year, 4).map(|(low, high)| (low as i32, high as i32))?;
    let years = if unsigned.len() < text.len() { -high..=-low } else { low..=high };
    let (month, day) = match (parts.next(), parts.next(), parts.next()) {
        // A season may be in any month, as that depends on the hemisphere.
        (Some(season), None, _) if is_season(season) => ("XX", "XX"),
        (month, day, None) => (month.unwrap_or("XX"), day.unwrap_or("XX")),
        _ => return None,
    };
    let (months, days) = (bounds(month, 2)?, bounds(day, 2)?);
    let (months, days) = (months.0.max(1)..=months.1.min(12), days.0.max(1)..=days.1.min(31));
    let mut all = years.flat_map(|year| {
        let days = days.clone();
        months.clone().flat_map(move |month| {
            days.clone().filter_map(move |day| NaiveDate::from_ymd_opt(year, month, day))
        })
    });
    let first = all.next()?;
    Some((first, all.next_back().unwrap_or(first)))
}

/// The first and the last day that a season such as `1990-21` has in the north, within its year.
pub fn usual_days_of_season(text: &str) -> Option<(NaiveDate, NaiveDate)> {
    let (year, season) = unmarked(text).split_once('-')?;
    let (first_month, last_month, last_day) = match season {
        "21" => (3, 5, 31),
        "22" => (6, 8, 31),
        "23" => (9, 11, 30),
        "24" => (12, 12, 31),
        _ => return None,
    };
    let day = |month, day| NaiveDate::from_ymd_opt(year.parse().ok()?, month, day);
    day(first_month, 1).zip(day(last_month, last_day))
}

fn is_season(part: &str) -> bool {
    matches!(part, "21" | "22" | "23" | "24")
}

fn unmarked(part: &str) -> &str {
    part.strip_suffix(MARKS).or_else(|| part.strip_prefix(MARKS)).unwrap_or(part)
}

/// The least and the most that a number can be, where `X` is any digit.
fn bounds(digits: &str, length: usize) -> Option<(u32, u32)> {
    let with = |unspecified| {
        digits.chars().try_fold(0, |number, c| {
            Some(number * 10 + if c == 'X' { unspecified } else { c.to_digit(10)? })
        })
    };
    (digits.len() == length).then(|| with(0).zip(with(9)))?
}
