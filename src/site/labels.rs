//! What people call the things that records give as codes and addresses.

use std::borrow::Cow;

use super::words::Words;
use crate::model::terms::access::Access;
use crate::model::terms::kinds::Kind;
use crate::model::terms::rights::Statement;
use crate::model::terms::{eu_repo, languages};
use crate::model::{Date, Value};

/// The name of a language code. If the catalogue's words lack it, that is its English name for
/// readers of English, and otherwise its own.
pub fn language(code: &str, words: &Words) -> Option<String> {
    let names = languages::names(languages::of_code(code)?);
    let reads_english = words.tag().split('-').next() == Some("en");
    let translated = words.group("language_names").get(names.short_code.unwrap_or(names.code));
    let name = translated.map(String::as_str).or(names.own.filter(|_| !reads_english));
    let name = name.unwrap_or(names.english);
    Some(match code.split_once(['-', '_']) {
        Some((_, region)) => format!("{name} ({region})"),
        None => name.to_owned(),
    })
}

/// The name of a type that is given as a term of a vocabulary, or as its address.
pub fn kind(typed: &str, words: &Words) -> Option<String> {
    let translate = |term: &str| {
        let mut key = term.to_ascii_lowercase();
        key.retain(|letter| letter != ' ');
        words.group("type_names").get(&key).cloned()
    };
    if !typed.contains("://") && !typed.starts_with(eu_repo::SEMANTICS) {
        return translate(typed);
    }
    let label = Kind::named(typed)?.label;
    let name = typed.rsplit('/').next().and_then(translate).or_else(|| translate(label));
    Some(name.unwrap_or_else(|| label[..1].to_ascii_uppercase() + &label[1..]))
}

/// The name of a level of access.
pub fn access<'a>(value: &Value, words: &'a Words) -> Option<&'a str> {
    words.group("access_names").get(Access::named_by(value)?.word()).map(String::as_str)
}

/// The name and address of a Creative Commons licence or a RightsStatements.org statement.
pub fn rights(text: &str, words: &Words) -> Option<(String, String)> {
    let statement = Statement::named(text)?;
    let translated = words.group("rights_names").get(statement.uri.split('/').nth(4)?);
    Some((translated.cloned().unwrap_or_else(|| statement.label()), statement.uri))
}

/// A date in EDTF as people write it: `1910~` is c. 1910, and `192X` is 1920–1929. Any other
/// text stays as it was typed.
pub fn date(typed: &str) -> Cow<'_, str> {
    let is_edtf = || typed.parse::<Date>().is_ok_and(|date| date.edtf() == typed);
    if !typed.contains(['~', '%', '/', 'X']) || typed.starts_with(['[', '{']) || !is_edtf() {
        return typed.into();
    }
    // An X in a year is replaced by each of `digits` in turn, so that 192X becomes 1920–1929.
    let end = |text: &str, digits: &[&str]| {
        let bare = text.trim_end_matches(['~', '%', '?']).trim_end_matches("-XX");
        let about = if text.ends_with(['~', '%']) { "c. " } else { "" };
        let doubt = if text.ends_with(['?', '%']) { "?" } else { "" };
        let is_part_of_a_year = bare.len() == 4 && bare.ends_with('X');
        let shown = match is_part_of_a_year {
            true => digits.iter().map(|it| bare.replace('X', it)).collect::<Vec<_>>().join("–"),
            false => bare.trim_matches('.').to_owned(),
        };
        [about, &shown, doubt].concat()
    };
    match typed.split_once('/') {
        Some((first, last)) => {
            let dash = if typed.contains('-') { " – " } else { "–" };
            [end(first, &["0"]), end(last, &["9"])].join(dash).trim().to_owned().into()
        }
        None => end(typed, &["0", "9"]).into(),
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn edtf_is_shown_as_people_write_it_and_other_text_as_typed() {
        for (typed, shown) in [
            ("1910~", "c. 1910"),
            ("1910%", "c. 1910?"),
            ("192X", "1920–1929"),
            ("1914-03-XX", "1914-03"),
            ("1935/1936", "1935–1936"),
            ("1914/..", "1914–"),
            ("1919-04-23~/1919-04-25", "c. 1919-04-23 – 1919-04-25"),
            ("3/4/1914", "3/4/1914"),
            ("XIX", "XIX"),
        ] {
            assert_eq!(super::date(typed), shown);
        }
    }
}
