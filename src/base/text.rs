//! Helpers for wording messages, and for shortening and sorting text.

use std::borrow::Cow;

/// "1 item" or "2 items".
pub fn count(number: usize, noun: &str) -> String {
    let plural = if number == 1 { "" } else { "s" };
    format!("{} {noun}{plural}", indicatif::HumanCount(number as u64))
}

/// The first few of a list, each on an indented line of its own, and how many more there are.
pub fn first_lines(all: impl ExactSizeIterator<Item = impl std::fmt::Display>) -> String {
    const MOST: usize = 10;
    let more = all.len().saturating_sub(MOST);
    let lines = all.take(MOST).map(|line| format!("\n  {line}"));
    lines.chain((more > 0).then(|| format!("\n  and {more} more"))).collect()
}

/// The words that tell the keeper how to confirm something that a build has stopped for.
pub fn confirm_hint(word: &str) -> String {
    format!(
        "build with `--confirm {word}` (on GitHub, type that word under Actions, Publish, Run workflow)"
    )
}

/// The start of the text, of about `most` characters, cut after a word where there is one.
pub fn excerpt(text: &str, most: usize) -> Cow<'_, str> {
    if text.len() <= most {
        return text.into();
    }
    let mut rest = text.chars();
    let Some(next) = rest.nth(most) else { return text.into() };
    let end = text.len() - rest.as_str().len() - next.len_utf8();
    let end = text[..end].rfind(char::is_whitespace).filter(|at| *at > end / 2).unwrap_or(end);
    [text[..end].trim_end_matches([' ', '\n', ',', ';', ':', '.']), "…"].concat().into()
}

/// Shortens text from a file or a server, and removes its control characters, so that it can safely
/// stand on one line of a message.
pub fn quote(text: &str) -> String {
    quote_within(text, 200)
}

pub fn quote_within(text: &str, most: usize) -> String {
    excerpt(text.trim(), most).replace(char::is_control, " ")
}

/// As `str::strip_prefix`, but ignores the case of ASCII letters.
pub fn after<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(prefix.len())?;
    start.eq_ignore_ascii_case(prefix).then_some(rest)
}

/// A key that sorts files as people number them: `scan.jpg`, `scan 2.jpg`, `scan 10.jpg`.
pub fn file_order_key(path: &str) -> Vec<u8> {
    // The ending is left out, because its dot would sort after the space or dash of `scan 2`.
    let stem = path.rsplit_once('.').filter(|(_, ending)| !ending.contains('/'));
    [&natural_key(stem.map_or(path, |(stem, _)| stem))[..], &[0], path.as_bytes()].concat()
}

/// A key that sorts `box-9` before `box-10`.
pub fn natural_key(text: &str) -> Vec<u8> {
    let mut key = Vec::with_capacity(text.len() + 8);
    for run in text.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()) {
        // A number loses its leading zeros and is preceded by its length, so that longer sorts
        // later.
        let digits = &run[run.iter().take_while(|byte| **byte == b'0').count()..];
        if run[0].is_ascii_digit() {
            key.extend([b'0', u8::try_from(digits.len()).unwrap_or(u8::MAX)]);
        }
        key.extend(digits.iter().map(u8::to_ascii_lowercase));
    }
    key
}
