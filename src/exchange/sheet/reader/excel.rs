//! Shows the numbers and dates of Excel's workbooks as Excel does.

use calamine::{DataRef, Dimensions, ExcelDateTime, ExcelDateTimeType, Sheet, SheetVisible};
use chrono::{Datelike, Months, NaiveDate};
use ssfmt::ast::{DatePart, FormatPart};
use ssfmt::{DateSystem, FormatOptions, NumberFormat};

use super::grid::{Budget, Grid};
use crate::base::diagnostic::Refusal;

/// The calendar, weekdays and all, repeats after this many years and days.
const CYCLE: (i32, f64) = (2000, 5.0 * 146_097.0);

/// How a workbook counts its days.
pub struct Calendar {
    options: FormatOptions,
    /// Earlier days than this need [`early_date`].
    first_usual_day: f64,
}

impl Calendar {
    /// Excel counts a 29 February 1900, which never was, and LibreOffice does not.
    pub fn new(starts_in_1904: bool, is_from_libreoffice: bool) -> Self {
        let date_system = if starts_in_1904 { DateSystem::Date1904 } else { DateSystem::Date1900 };
        Self {
            options: FormatOptions { date_system, ..FormatOptions::default() },
            first_usual_day: if is_from_libreoffice && !starts_in_1904 { 61.0 } else { 0.0 },
        }
    }

    /// What a cell shows, and the day that it means.
    pub fn read(
        &self,
        value: &DataRef,
        format: Option<&NumberFormat>,
    ) -> (String, Option<NaiveDate>) {
        match value {
            DataRef::DateTime(time)
                if time.is_datetime() && time.as_f64() < self.first_usual_day =>
            {
                early_date(time.as_f64(), format, &self.options)
            }
            value => (shown(value, format, &self.options), day_of(value)),
        }
    }
}

pub fn empty_grid(tab: &Sheet) -> Grid {
    let hidden = tab.visible != SheetVisible::Visible;
    Grid { tab: Some(tab.name.clone()), hidden, ..Grid::default() }
}

pub fn fill_merged(
    grid: &mut Grid,
    all: &[Dimensions],
    budget: &mut Budget,
) -> Result<(), Refusal> {
    all.iter().try_for_each(|Dimensions { start, end }| {
        grid.fill_down(start.0 as usize + 1..=end.0 as usize + 1, start.1 as usize, budget)
    })
}

/// `None` for the general format.
pub fn number_format(id: Option<u32>, code: &str) -> Option<NumberFormat> {
    let code = match (id, code) {
        // These formats depend on the computer that opens the file, so one unambiguous form is
        // used.
        (Some(14 | 27..=31 | 34..=36 | 50..=58), _) => "yyyy-mm-dd",
        (Some(22), _) => "yyyy-mm-dd hh:mm",
        (_, code) if code == "@" || code.eq_ignore_ascii_case("general") => return None,
        (_, code) => without_foreign_names(code).unwrap_or(code),
    };
    NumberFormat::parse(code).ok()
}

/// Months and weekdays can only be named in English here. So a format that names them in another
/// language is replaced by one in figures.
fn without_foreign_names(code: &str) -> Option<&'static str> {
    use DatePart::{Day, Day2, DayAbbr, DayFull, MonthAbbr, MonthFull, MonthLetter};
    let tagged = code.split_once("[$-").and_then(|(_, rest)| rest.split_once(']'));
    let format = NumberFormat::parse(tagged.map_or(code, |(_, rest)| rest)).ok()?;
    let parts = &format.sections().first()?.parts;
    let has = |any: &[DatePart]| any.iter().any(|it| parts.contains(&FormatPart::DatePart(*it)));
    let is_foreign = match tagged {
        // The low bits of a Windows locale are its language.
        Some((tag, _)) => u32::from_str_radix(tag, 16)
            .map_or(!tag.starts_with("en"), |locale| locale & 0x3ff != 9),
        None => {
            let literals = parts.iter().map(|part| match part {
                FormatPart::Literal(text) | FormatPart::EscapedLiteral(text) => text.as_str(),
                _ => " ",
            });
            // Other words, such as "ca.", say something that figures would lose.
            let joins = |word: &str| ["de", "del"].contains(&word) || !word.is_ascii();
            literals.collect::<String>().split(|c: char| !c.is_alphabetic()).any(joins)
        }
    };
    let figures = if has(&[Day, Day2]) { "yyyy-mm-dd" } else { "yyyy-mm" };
    (is_foreign && has(&[MonthAbbr, MonthFull, MonthLetter, DayAbbr, DayFull])).then_some(figures)
}

fn shown(value: &DataRef, format: Option<&NumberFormat>, options: &FormatOptions) -> String {
    let formatted = |number| format.and_then(|format| format.try_format(number, options).ok());
    let number = |number| formatted(number).unwrap_or_else(|| in_full(number));
    // A date out of range is shown as nothing.
    let date = |serial| {
        Some(number(serial)).filter(|text| !text.is_empty()).unwrap_or_else(|| in_full(serial))
    };
    match value {
        DataRef::Empty => String::new(),
        DataRef::SharedString(text) => (*text).to_owned(),
        DataRef::String(text) | DataRef::DurationIso(text) => text.clone(),
        DataRef::DateTimeIso(text) => text.trim_end_matches("T00:00:00").to_owned(),
        DataRef::Bool(truth) => truth.to_string().to_uppercase(),
        DataRef::Error(error) => error.to_string(),
        DataRef::Int(whole) => number(*whole as f64),
        DataRef::Float(float) => number(*float),
        DataRef::DateTime(time) => date(time.as_f64()),
    }
}

fn day_of(value: &DataRef) -> Option<NaiveDate> {
    let DataRef::DateTime(time) = value else { return None };
    Some(time.as_datetime()?.date())
}

/// Excel's calendar cannot show an early date. So the date is moved 2,000 years on and formatted,
/// and its year is then put back.
fn early_date(
    serial: f64,
    format: Option<&NumberFormat>,
    options: &FormatOptions,
) -> (String, Option<NaiveDate>) {
    let is_1904 = options.date_system == DateSystem::Date1904;
    let later = ExcelDateTime::new(
        serial - julian_lag(serial) + CYCLE.1,
        ExcelDateTimeType::DateTime,
        is_1904,
    );
    let later = DataRef::DateTime(later);
    let day =
        day_of(&later).and_then(|day| day.checked_sub_months(Months::new(12 * CYCLE.0 as u32)));
    let Some(year) = day.map(|day| day.year()) else { return (in_full(serial), None) };
    let text = shown(&later, format, options);
    (text.replace(&(year + CYCLE.0).to_string(), &format!("{year:04}")), day)
}

/// LibreOffice shows a day before 15 October 1582 in the Julian calendar, this many days behind.
fn julian_lag(serial: f64) -> f64 {
    const REFORM: f64 = -115_858.0;
    const MARCH_OF_YEAR_0: f64 = -693_901.0;
    let centuries = ((serial - MARCH_OF_YEAR_0) / 36_525.0).floor();
    if serial < REFORM { centuries - (centuries / 4.0).floor() - 2.0 } else { 0.0 }
}

/// With the 15 digits that Excel keeps, so that an ISBN does not become 9.78E+12.
fn in_full(number: f64) -> String {
    format!("{number:.14e}").parse().unwrap_or(number).to_string()
}
