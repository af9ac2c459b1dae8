//! Parses the values that must have a certain form: language tags, ORCID iDs, coordinates and days.

use std::str::FromStr;

use chrono::NaiveDate;

use super::Detail;
use super::settings::{switch, web_address};
use crate::base::diagnostic::Refusal;
use crate::base::xml::XmlText;

/// The detail in the one spelling that records use.
pub fn parse(detail: Detail, text: &str) -> Result<XmlText, Refusal> {
    match detail {
        Detail::Lang => language_tag(text),
        Detail::Orcid => orcid(text),
        Detail::Uri => web_address(text).and_then(|_| XmlText::new(text)),
        _ => XmlText::new(text),
    }
}

/// A tag that XML Schema's `language` type accepts. DSpace writes `en_US` for `en-US`.
pub fn language_tag(text: &str) -> Result<XmlText, Refusal> {
    let tag = text.replace('_', "-");
    let is_part = |part: &str| {
        (1..=8).contains(&part.len()) && part.chars().all(|c| c.is_ascii_alphanumeric())
    };
    let language = tag.split('-').next().unwrap_or_default();
    if tag.split('-').all(is_part)
        && language.len() <= 3
        && language.chars().all(|c| c.is_ascii_alphabetic())
    {
        return XmlText::new(tag);
    }
    Err(Refusal::new(
        format!("`{text}` is not a language tag"),
        "write a code such as en, es or pt-BR",
    ))
}

fn orcid(text: &str) -> Result<XmlText, Refusal> {
    let bare =
        text.rsplit("orcid.org/").next().unwrap_or(text).replace(['-', ' '], "").to_uppercase();
    let digits: Vec<u32> = bare.chars().take(15).filter_map(|c| c.to_digit(10)).collect();
    // ISO 7064 MOD 11-2.
    let check = (12 - digits.iter().fold(0, |sum, digit| (sum + digit) * 2) % 11) % 11;
    if digits.len() == 15
        && bare.len() == 16
        && bare.ends_with(char::from_digit(check, 10).unwrap_or('X'))
    {
        return XmlText::new([&bare[..4], &bare[4..8], &bare[8..12], &bare[12..]].join("-"));
    }
    let remedy = "copy it from the person's page at orcid.org; it looks like 0000-0002-1825-0097";
    Err(Refusal::new(format!("`{text}` is not an ORCID iD"), remedy))
}

/// A place in decimal degrees.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Coordinates {
    pub latitude: f64,
    pub longitude: f64,
}

/// Reads `46.73, -117.00`, `46,73; -117,00` or `46.73° N, 117.00° W`.
impl FromStr for Coordinates {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        let halves = [";", ", ", " "].iter().find_map(|mark| text.split_once(mark));
        // `46,73` alone is one number with a decimal comma.
        let halves = halves.or_else(|| text.split_once(',').filter(|_| text.contains('.')));
        let read = halves.and_then(|(first, second)| {
            let (latitude, longitude) =
                (degrees(first, "NS", 90.0)?, degrees(second, "EW", 180.0)?);
            Some(Self { latitude, longitude })
        });
        read.ok_or_else(|| {
            let remedy = "write the latitude, then the longitude, in decimal degrees and without \
                          brackets, as in 46.73, -117.00";
            Refusal::new(format!("`{text}` is not a pair of coordinates"), remedy)
        })
    }
}

/// Reads one coordinate. `directions` is "NS" or "EW", with the letter of the positive side first.
fn degrees(text: &str, directions: &str, most: f64) -> Option<f64> {
    let text = text.trim().to_uppercase().replace(',', ".").replace('−', "-");
    let number = text.trim_end_matches(|letter| directions.contains(letter));
    let is_signed_twice = number.len() < text.len() && number.starts_with('-');
    let size: f64 = number.trim_end_matches([' ', '°']).parse().ok()?;
    let sign = if text.ends_with(&directions[1..]) { -1.0 } else { 1.0 };
    (size.abs() <= most && !is_signed_twice).then_some(sign * size)
}

/// Reads `featured`: yes or no as in the settings, or a tick from a spreadsheet such as `x` or `1`.
pub fn featured(text: &str) -> Result<bool, Refusal> {
    match text {
        "1" | "x" | "X" | "y" | "Y" => Ok(true),
        "0" | "n" | "N" => Ok(false),
        _ => switch(text).map_err(|_| {
            let remedy = "write `featured: yes` to show the item on the home page";
            Refusal::new(format!("`{text}` is neither yes nor no"), remedy)
        }),
    }
}

pub fn embargo_day(text: &str) -> Result<NaiveDate, Refusal> {
    super::date::exact_day(text).ok_or_else(|| {
        let remedy = "write the year, the month and the day, as in 2030-06-01";
        Refusal::new(format!("`{text}` does not clearly name one day"), remedy)
    })
}
