//! File names that are safe on every disk and in every address.

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;
use xxhash_rust::xxh3::xxh3_64;

use crate::base::file_names::is_windows_device;

const MOST_PLAIN: usize = 64;
const MOST_HINT: usize = 40;

/// `short` if it is safe as it is; otherwise some of its letters and a hash of `whole`.
///
/// Distinct names get distinct stems, even where letter case is ignored. Stems are in published
/// addresses, so this must never change.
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
    // No plain stem has a `~`.
    format!("{}~{:012x}", if hint.is_empty() { "x" } else { hint }, xxh3_64(whole.as_bytes()) >> 16)
}

/// A dot is not plain: Apache picks a handler or a language by every extension in a name.
fn is_plain(name: &str) -> bool {
    name.len() <= MOST_PLAIN
        && name.starts_with(|c: char| c.is_ascii_alphanumeric())
        && name.chars().all(|c| matches!(c, 'a'..='z' | '0'..='9' | '-' | '_'))
        && name != "index"
        && !is_windows_device(name)
}
