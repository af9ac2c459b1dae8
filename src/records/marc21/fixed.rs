//! The leader and field 008, in which each position has a meaning.

use chrono::Datelike;

use crate::media::DigitalObject;
use crate::model::terms::kinds::{Class, Kind};
use crate::model::terms::{dates, languages};
use crate::model::{Date, Key};
use crate::records::edm;

/// MARC requires the day on which a record was made, and that day may never change. No item says
/// it, so every record gives 1 January 2000.
const DATE_ENTERED: &str = "000101";

/// The leader marks the record as new, in Unicode, and at the abbreviated level. Its lengths are
/// zero, as they mean nothing in XML.
pub fn leader(item: &DigitalObject) -> String {
    let is_collection =
        item.all(Key::Type).any(|value| value.text.eq_ignore_ascii_case("collection"));
    let by_class = Kind::classes(item).find_map(|class| match class {
        Class::Text => Some('a'),
        Class::Score => Some('c'),
        Class::Map => Some('e'),
        Class::Video => Some('g'),
        Class::Sound => Some('i'),
        Class::Image => Some('k'),
        Class::Model | Class::Dataset | Class::Software => Some('m'),
        Class::Object => Some('r'),
        Class::Other => None,
    });
    let kind = by_class.unwrap_or_else(|| match edm::edm_type(item) {
        _ if is_collection => 'p',
        Some("IMAGE") => 'k',
        Some("SOUND") => 'i',
        Some("VIDEO") => 'g',
        _ => 'a',
    });
    let level = match item.first(Key::Journal) {
        _ if is_collection => 'c',
        Some(_) => 'a',
        None => 'm',
    };
    format!("00000n{kind}{level} a22000003u 4500")
}

/// Field 008.
pub fn general_information(item: &DigitalObject) -> String {
    let any_date = || dates::of_the_work(item).find_map(|value| Date::covering(&value.text));
    let date = dates::issued(item).and_then(Date::covering).or_else(any_date);
    let year = |day: Option<chrono::NaiveDate>| day.map(|day| day.year());
    let digits = |year: Option<i32>| year.map_or("uuuu".to_owned(), |year| format!("{year:04}"));
    let years = date.as_ref().map(|date| (year(date.first_day()), year(date.last_day())));
    let dates = match years.unwrap_or_default() {
        (None, None) => "nuuuuuuuu".to_owned(),
        (first, last) if [first, last].iter().flatten().any(|year| *year < 1) => {
            format!("{:9}", 'b')
        }
        (first, last) if [first, last].iter().flatten().any(|year| *year > 9999) => {
            "nuuuuuuuu".to_owned()
        }
        (first, last) if first == last => format!("s{}    ", digits(first)),
        // A span of years, or one year somewhere within it.
        (first, last) => {
            let is_span = date.is_some_and(|date| date.is_lossless() && date.edtf().contains('/'));
            format!("{}{}{}", if is_span { 'm' } else { 'q' }, digits(first), digits(last))
        }
    };
    let language = item.all(Key::Language).find_map(|value| languages::catalogue_code(&value.text));
    format!("{DATE_ENTERED}{dates}xx {}{} d", "|".repeat(17), language.unwrap_or("|||"))
}
