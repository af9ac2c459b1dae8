//! File names that are safe on every disk and in every address.

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;
use xxhash_rust::xxh3::xxh3_64;

/// Windows reserves these names, some of them with a number after them.
const WINDOWS_DEVICES: [&str; 6] = ["con", "prn", "aux", "nul", "com", "lpt"];
const MOST_PLAIN: usize = 64;
const MOST_HINT: usize = 40;

/// Returns `short` if it is safe as a file name. Otherwise returns some of its letters and a hash
/// of `whole`.
///
/// Different names get different stems, even on a disk that ignores letter case. Stems are part of
/// published addresses, so what this returns must never change.
pub fn file_stem(short: Option<&str>, whole: &str) -> String {
    if let Some(plain) = short.filter(|name| is_plain(name)) {
        return plain.to_owned();
    }
    let name = short.unwrap_or(whole);
    let letters: Cow<str> =
        if name.is_ascii() { name.into() } else { name.nfd().filter(char::is_ascii).collect() };
    let plain = |c: char| if c.is_ascii_alphanumeric() { c.to_ascii_lowercase() } else { '-' };
    let hint: String = letters.chars().map(plain).collect();
    let hint = hint[hint.len().saturating_sub(MOST_HINT)..].trim_matches('-');
    // A plain name never has a `~`, so this cannot clash with one.
    format!("{}~{:012x}", if hint.is_empty() { "x" } else { hint }, xxh3_64(whole.as_bytes()) >> 16)
}

/// A dot is not plain: Apache picks a handler or a language by every extension in a name.
fn is_plain(name: &str) -> bool {
    name.len() <= MOST_PLAIN
        && name.starts_with(|c: char| c.is_ascii_alphanumeric())
        && name.chars().all(|c| matches!(c, 'a'..='z' | '0'..='9' | '-' | '_'))
        && name != "index"
        && !WINDOWS_DEVICES.contains(&name.trim_end_matches(char::is_numeric))
}
