//! Addresses and persistent identifiers.

use std::borrow::Cow;
use std::ops::Range;

use percent_encoding::percent_encode_byte;

use super::{after, without_scheme};
use crate::model::settings::web_address;
use crate::model::{Detail, Item, Key, Value};

pub const ORCID: &str = "https://orcid.org/";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scheme {
    Ark,
    Doi,
    Handle,
    Purl,
    Url,
    Urn,
}

impl Scheme {
    /// The scheme of an identifier, whether that is bare or written as an address.
    pub fn of(text: &str) -> Option<Self> {
        const STARTS: [(&str, Scheme); 9] = [
            ("doi:", Scheme::Doi),
            ("doi.org/", Scheme::Doi),
            ("dx.doi.org/", Scheme::Doi),
            ("hdl:", Scheme::Handle),
            ("hdl.handle.net/", Scheme::Handle),
            ("ark:", Scheme::Ark),
            ("n2t.net/ark:", Scheme::Ark),
            ("purl.org/", Scheme::Purl),
            ("urn:", Scheme::Urn),
        ];
        let rest = without_scheme(text);
        let named = STARTS.iter().find(|(start, _)| after(rest, start).is_some());
        let scheme = named.map(|(_, scheme)| *scheme).or_else(|| {
            if is_bare_doi(text) { Some(Self::Doi) } else { is_web(text).then_some(Self::Url) }
        });
        scheme.filter(|_| !text.contains(char::is_whitespace))
    }
}

/// The identifier from its `10.` on, if it is a DOI in any spelling.
pub fn doi(identifier: &str) -> Option<&str> {
    let start = identifier.find("10.").filter(|_| Scheme::of(identifier) == Some(Scheme::Doi))?;
    Some(&identifier[start..])
}

fn is_bare_doi(text: &str) -> bool {
    let registrant = text.strip_prefix("10.").and_then(|rest| rest.split_once('/'));
    registrant.is_some_and(|(digits, _)| digits.len() >= 4 && digits.parse::<u32>().is_ok())
}

/// Whether the text is a web address and nothing else.
pub fn is_web(text: &str) -> bool {
    after(text, "http").is_some()
        && !text.contains(char::is_whitespace)
        && web_address(text).is_ok()
}

/// The page that shows the item. Records from other systems name it among their identifiers.
pub fn page(item: &Item) -> Option<&str> {
    let identifiers = || item.all(Key::Identifier).map(|value| &*value.text);
    item.link.as_deref().or_else(|| identifiers().find(|text| is_web(text)))
}

/// The value's `uri` as XML Schema takes it, or nothing.
pub fn authority_of(value: &Value) -> Cow<'_, str> {
    value.detail(Detail::Uri).map(strict).unwrap_or_default()
}

/// The web address, corrected where browsers accept something that XML Schema's `anyURI` does not.
pub fn strict(url: &str) -> Cow<'_, str> {
    let host = url.get(authority(url)).unwrap_or_default();
    let is_usual = |byte: u8| byte.is_ascii_alphanumeric() || b".-:".contains(&byte);
    let is_odd = host.is_empty() || host.ends_with(':') || !host.bytes().all(is_usual);
    match is_odd.then(|| web_address(url)) {
        Some(Ok(parsed)) => escaped(parsed.as_str()).into_owned().into(),
        _ => escaped(url),
    }
}

/// Where the host stands, with its user and port.
fn authority(url: &str) -> Range<usize> {
    let start = url.find('/').map_or(0, |slashes| slashes + 2);
    let length = url.bytes().skip(start).take_while(|byte| !b"/?#".contains(byte)).count();
    start..start + length
}

fn escaped(url: &str) -> Cow<'_, str> {
    let is_odd = |c| matches!(c, ' ' | '"' | '<' | '>' | '['..='^' | '`' | '{'..='}' | '%' | '#');
    if !url.bytes().fold(false, |found, byte| found | is_odd(char::from(byte))) {
        return url.into();
    }
    let (authority, fragment) = (authority(url), url.find('#'));
    let mut out = String::with_capacity(url.len());
    for (index, character) in url.char_indices() {
        let digits = url.as_bytes().get(index + 1..index + 3);
        let is_legal = match character {
            '%' => digits.is_some_and(|digits| digits.iter().all(u8::is_ascii_hexdigit)),
            '#' => Some(index) == fragment,
            // Around an IPv6 address.
            '[' | ']' => authority.contains(&index),
            _ => !is_odd(character),
        };
        if is_legal {
            out.push(character);
        } else {
            out += percent_encode_byte(character as u8);
        }
    }
    out.into()
}
