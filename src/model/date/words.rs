//! The words of which typed dates are made.

use std::borrow::Cow;

/// In English, Spanish, French and German.
const MONTHS: [&str; 12] = [
    "january jan enero janvier januar",
    "february feb febrero février februar",
    "march mar marzo mars märz",
    "april apr abril avril",
    "may mayo mai",
    "june jun junio juin juni",
    "july jul julio juillet juli",
    "august aug agosto août",
    "september sep sept septiembre septembre",
    "october oct octubre octobre oktober",
    "november nov noviembre novembre",
    "december dec diciembre décembre dezember",
];
const CIRCA: [&str; 10] =
    ["circa", "ca", "c", "about", "around", "approximately", "approx", "hacia", "vers", "um"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Word {
    /// The number, and how many digits it was written with.
    Number(u32, usize),
    Ordinal(u32),
    Month(u32),
    /// By its code in EDTF.
    Season(u32),
    /// By its first year.
    Decade(u32),
    Century,
    /// 1 for the common era, and -1 for the time before it.
    Era(i32),
    /// Such as "early".
    Part,
}

/// The words of a text in lower case, if all are known.
pub fn words(text: &str) -> Option<Vec<Word>> {
    // `1914-` is an open span, and `-1914` may be one.
    if text.starts_with(['-', '/']) || text.ends_with(['-', '/']) {
        return None;
    }
    let eras = [("b.c.e", "bce"), ("b.c", "bc"), ("a.d", "ad"), ("c.e", "ce")];
    let text = eras.iter().fold(text.to_owned(), |text, (dotted, era)| text.replace(dotted, era));
    let runs = text.split([' ', ',', '.', '/', '-']);
    runs.filter(|run| !["", "of", "de", "the"].contains(run)).map(word).collect()
}

fn word(text: &str) -> Option<Word> {
    let ending = text.trim_start_matches(|c: char| c.is_ascii_digit());
    let digits = &text[..text.len() - ending.len()];
    if let Ok(number) = digits.parse() {
        return match ending {
            "" => Some(Word::Number(number, digits.len())),
            "st" | "nd" | "rd" | "th" | "er" if digits.len() <= 2 => Some(Word::Ordinal(number)),
            "s" | "'s" if digits.len() == 4 && number % 10 == 0 => Some(Word::Decade(number)),
            _ => None,
        };
    }
    Some(match text {
        "spring" => Word::Season(21),
        "summer" => Word::Season(22),
        "autumn" | "fall" => Word::Season(23),
        "winter" => Word::Season(24),
        "century" => Word::Century,
        "ad" | "ce" => Word::Era(1),
        "bc" | "bce" => Word::Era(-1),
        "early" | "mid" | "late" => Word::Part,
        _ => {
            let mut months = (1..).zip(MONTHS);
            Word::Month(months.find(|(_, names)| names.split(' ').any(|name| name == text))?.0)
        }
    })
}

/// What follows a word for "circa" at the start of the text.
pub fn after_circa(text: &str) -> Option<&str> {
    let mut rests = CIRCA.iter().filter_map(|circa| text.strip_prefix(circa));
    let rest = rests.find(|rest| !rest.starts_with(char::is_alphabetic))?;
    Some(rest.trim_start_matches(['.', ' ']))
}

/// Completes each end of a span with what only the other end says: the year in `March-May 1914`,
/// the month in `3-5 March 1914` and `March 3-5, 1914`, or the era in `500-400 BC`.
pub fn share<'a>(start: &'a str, end: &'a str) -> (Cow<'a, str>, Cow<'a, str>) {
    use Word::{Era, Month, Number};
    let bare_start = after_circa(start).unwrap_or(start);
    let (Some(first), Some(second)) = (words(bare_start), words(end)) else {
        return (start.into(), end.into());
    };
    let name = |month: u32| MONTHS[month as usize - 1].split(' ').next().unwrap_or_default();
    let whole_start = match (&first[..], &second[..]) {
        ([Month(month), Number(_, 1..=2)], [Number(_, 1..=2), Number(year, 4)]) => {
            return (format!("{start} {year}").into(), format!("{} {end}", name(*month)).into());
        }
        ([Number(_, 1..=2)], [Number(_, 1..=2), Month(month), Number(year, 4)]) => {
            format!("{start} {} {year}", name(*month))
        }
        ([Month(_)], [Month(_), Number(year, 4)])
        | ([_, _], [Month(_), _, Number(year, 4)] | [_, Month(_), Number(year, 4)])
            if !first.iter().any(|word| matches!(word, Number(_, 4))) =>
        {
            format!("{start} {year}")
        }
        ([Number(..)], [Number(..), Era(sign)]) => {
            format!("{start} {}", if *sign < 0 { "bc" } else { "ad" })
        }
        _ => return (start.into(), end.into()),
    };
    (whole_start.into(), end.into())
}
