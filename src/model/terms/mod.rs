//! What an item's values mean in the vocabularies that formats and aggregators use.
//!
//! Records are made from these tables, so a change here moves the datestamps of published items.

pub mod access;
pub mod articles;
pub mod dates;
pub mod eu_repo;
pub mod holding_words;
pub mod kinds;
pub mod languages;
pub mod licences;
pub mod links;
pub mod periods;
pub mod rights;

use std::cell::RefCell;

use super::{Item, Key, Settings};
use crate::base::text::after;

/// The institution that holds the item.
pub fn data_provider<'a>(item: &'a Item, settings: &'a Settings) -> &'a str {
    item.first(Key::DataProvider).map_or(&settings.name, |value| &value.text)
}

/// Whether the text has the shape of a media type, such as `image/jpeg`.
pub fn is_media_type(text: &str) -> bool {
    const TOPS: [&str; 9] =
        ["image", "application", "text", "audio", "video", "model", "font", "message", "multipart"];
    text.split_once('/').is_some_and(|(top, sub)| {
        TOPS.iter().any(|known| known.eq_ignore_ascii_case(top))
            && !sub.is_empty()
            && sub.bytes().all(|byte| byte.is_ascii_alphanumeric() || b".+-_".contains(&byte))
    })
}

/// The media type that an address's extension stands for.
pub fn media_type_of(url: &str) -> Option<&'static str> {
    let path = url.split(['?', '#']).next()?.splitn(4, '/').nth(3)?;
    media_type_of_ending(path.rsplit_once('.')?.1)
}

/// Searching the list of all endings is slow, and each scan is looked up many times. Most scans of
/// an archive have the same ending, so the last answer is remembered.
pub fn media_type_of_ending(ending: &str) -> Option<&'static str> {
    thread_local!(static LAST: RefCell<(String, Option<&'static str>)> = RefCell::default());
    LAST.with_borrow_mut(|(last_ending, media_type)| {
        if last_ending != ending {
            ending.clone_into(last_ending);
            *media_type = mime_guess::from_ext(ending).first_raw();
        }
        *media_type
    })
}

/// Whether the word is in a list that has spaces between its words.
fn is_in(list: &str, word: &str) -> bool {
    list.split(' ').any(|known| known == word)
}

/// An address without its `http://` or `https://`, and without `www.`.
fn without_scheme(text: &str) -> &str {
    let rest = after(text, "http://").or_else(|| after(text, "https://")).unwrap_or(text);
    after(rest, "www.").unwrap_or(rest)
}
