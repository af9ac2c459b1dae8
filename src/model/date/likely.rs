//! The dates that a text most likely means. They serve to sort, browse and search, where a good
//! guess is better than none. Records and fixes never use them.

use std::sync::LazyLock;

use regex::Regex;

use super::{Date, words};

/// What may separate the dates of a list. The comma is tried last, because it also stands within
/// dates such as `March 3, 1914`.
const LIST_MARKS: [&str; 5] = [";", " and ", " or ", "&", ","];

/// Matches the first decade of a century, such as `1900s`, which could also mean the whole century.
static FIRST_DECADE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new("(?:(?:early|mid|late)[ -])?([0-9]{2}0)0(?:'|’)?s").expect("the pattern is valid")
});

impl Date {
    /// One date, or several for a list such as `1918, 1942`. There is none unless the whole text
    /// is understood. `1900s` is taken for the decade.
    pub fn likely(text: &str) -> Vec<Self> {
        match text.parse::<Self>() {
            Ok(date) if date.edtf.starts_with(['[', '{']) => {
                let members = date.edtf.trim_matches(['[', ']', '{', '}']).split(',');
                members.filter_map(|member| Self::covering(&member.replace("..", "/"))).collect()
            }
            Ok(date) => vec![date],
            Err(_) => {
                let text = text.to_lowercase();
                list(&FIRST_DECADE.replace_all(&text, "${1}x")).unwrap_or_default()
            }
        }
    }
}

fn list(text: &str) -> Option<Vec<Date>> {
    let text = without_closing_circa(text);
    if let Some(date) = Date::covering(text) {
        return Some(vec![date]);
    }
    let mark = LIST_MARKS.iter().find(|mark| text.contains(*mark))?;
    let members = text.split(mark).filter(|member| !member.trim().is_empty());
    members.map(list).collect::<Option<Vec<_>>>().map(|dates| dates.concat())
}

/// `1928` for `1928 circa` and `1928 (ca.)`.
fn without_closing_circa(text: &str) -> &str {
    let bare = text.trim_end_matches([' ', '.', ')']);
    match bare.rsplit_once([' ', '(']) {
        Some((date, last)) if words::after_circa(last) == Some("") => {
            date.trim_end_matches([' ', ','])
        }
        _ => text,
    }
}
