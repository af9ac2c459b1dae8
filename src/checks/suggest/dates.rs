//! Suggests the ISO 8601 form of a typed date, but only if none of its meaning would be lost.

use super::Suggestion;
use crate::model::Date;
use crate::model::date::{DateError, without_time};

/// For a rule that takes only `YYYY`, `YYYY-MM` or `YYYY-MM-DD`.
pub fn plain_date(text: &str) -> Option<Suggestion> {
    match without_time(text) {
        Some(day) => {
            (day != text).then(|| Suggestion::hint(format!("write {day}, without the time")))
        }
        None => suggest(text, Date::is_plain),
    }
}

pub fn date(text: &str) -> Option<Suggestion> {
    suggest(text, |_| true)
}

fn suggest(text: &str, is_taken: fn(&Date) -> bool) -> Option<Suggestion> {
    let fits = |date: &Date| date.is_lossless() && is_taken(date);
    match text.parse::<Date>() {
        Ok(date) => (fits(&date) && date.edtf() != text).then(|| Suggestion::write(date.edtf())),
        Err(DateError::Ambiguous(readings)) if readings.iter().all(fits) => {
            Some(Suggestion::hint(match &*readings {
                [season, years] if season.edtf() == text => {
                    format!("this is a season in ISO 8601; if years are meant, write {years}")
                }
                [one, other] => format!("write {one} or {other}, whichever is meant"),
            }))
        }
        Err(_) => None,
    }
}
