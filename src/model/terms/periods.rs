//! Tells a time from a place, as `coverage` may hold either.

use chrono::Month;

use super::is_in;
use crate::model::date;

/// Words that show a number beside them to be a time, as in `19th century`.
const UNITS: &str = "century centuries millennium bc bce ad ce siglo století siècle jahrhundert";
/// Words that may stand around a year or a unit.
const HEDGES: &str = "c ca circa about around approx approximately before after between since \
    from to until through and or the of early mid late pre post half quarter last twenty \
    spring summer autumn fall winter s";

/// Whether the text has a year or a century, and no word that could be a place's.
pub fn is_period(text: &str) -> bool {
    if !text.contains(char::is_alphabetic) && text.get(..4).is_some_and(date::is_plain) {
        return true;
    }
    // Without its points, "B.C." is one word.
    let plain = text.to_lowercase().replace('.', "");
    let words =
        plain.split(|c: char| !c.is_alphanumeric() && c != '°').filter(|word| !word.is_empty());
    let (mut has_year, mut has_unit, mut has_number) = (false, false, false);
    for word in words {
        if let Some(digits) = digits_of(word) {
            has_number = true;
            has_year |= digits.len() == 4 && !has_decimals(text);
        } else if is_in(UNITS, word) {
            has_unit = true;
        } else if is_ordinal(word) {
            has_number = true;
        } else if !is_in(HEDGES, word) && word.parse::<Month>().is_err() {
            return false;
        }
    }
    has_year || (has_unit && has_number)
}

/// The digits of a word such as `1914`, `c1900`, `1920s` or `19th`.
fn digits_of(word: &str) -> Option<&str> {
    let (before, rest) = word.split_at(word.find(|c: char| c.is_ascii_digit())?);
    let after = rest.trim_start_matches(|c: char| c.is_ascii_digit());
    let digits = &rest[..rest.len() - after.len()];
    let fits = ["", "c", "ca"].contains(&before)
        && ["", "s", "st", "nd", "rd", "th", "e", "bc", "ad"].contains(&after);
    (fits && digits.len() <= 4).then_some(digits)
}

fn is_ordinal(word: &str) -> bool {
    ["first", "second", "third", "eleventh", "twelfth", "twentieth"].contains(&word)
        || word.ends_with("teenth")
        || word.bytes().all(|byte| b"ivx".contains(&byte))
}

/// Whether the text has a decimal number, which suggests coordinates and not a year.
fn has_decimals(text: &str) -> bool {
    text.as_bytes().windows(3).any(|run| matches!(run, [b'0'..=b'9', b'.', b'0'..=b'9']))
}
