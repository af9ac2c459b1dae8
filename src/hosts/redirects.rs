//! Redirects the addresses that items had in an earlier system to their pages.
//!
//! Only the path and query of an old address matter, and they count from the site's folder. So it
//! is enough to point the old domain at this site, or to forward all of it here. If the site has a
//! file at that path, the file is served instead.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;

use percent_encoding::percent_decode_str;
use url::Url;

use crate::base::diagnostic::Diagnostic;
use crate::ledger::Publication;
use crate::model::{Key, addresses};

/// nginx reads at most 4 KB as one word of its configuration.
const MOST_PATTERN_BYTES: usize = 3500;
/// Some hosts read a whole table of redirects for each address that is not found. To keep that
/// quick, the table is split by the last digit in the path. The first part is for paths with none.
pub const SHARDS: [&str; 11] = ["", "0", "1", "2", "3", "4", "5", "6", "7", "8", "9"];

pub struct Redirects {
    /// Sorted by path. Among those with the same path, the ones with more arguments come first.
    pub all: Vec<Redirect>,
    pub warnings: Vec<Diagnostic>,
}

pub struct Redirect {
    pub from: OldAddress,
    /// The page's full address. It has no sign that is special in any host's rules.
    pub to: String,
}

/// Its parts are percent-decoded, so they may contain characters that a host's rules must escape.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct OldAddress {
    /// Below the site, with no slash at either end.
    pub path: String,
    /// A request must have these, in any order, and may have more.
    pub arguments: BTreeSet<(String, String)>,
}

impl Redirects {
    pub fn of(publication: &Publication) -> Self {
        let settings = publication.settings();
        let items = publication.collection.items.iter().filter(|_| settings.catalogue);
        let (mut targets, mut warnings) = (BTreeMap::new(), Vec::new());
        for item in items {
            for value in item.all(Key::OldUrl) {
                let mut warn = |cause: &str| {
                    let remedy = "give the address of this item's own page, or take the line out";
                    let error = Diagnostic::error(item.path_of(value), value.at, cause, remedy);
                    warnings.push(error.into_warning());
                };
                let Some(from) = OldAddress::parse(value.text.as_str(), &settings.site) else {
                    warn("this address cannot be redirected: it is too long, or names no page");
                    continue;
                };
                if *targets.entry(from).or_insert(&item.identifier) != &item.identifier {
                    warn(
                        "another item has this old address too, so visitors are sent to that item",
                    );
                }
            }
        }
        let redirect = |(from, identifier)| Redirect {
            from,
            to: settings.url_of(&addresses::item_page(settings, identifier)),
        };
        let mut all: Vec<_> = targets.into_iter().map(redirect).collect();
        all.sort_by(|Redirect { from: a, .. }, Redirect { from: b, .. }| {
            a.path.cmp(&b.path).then(b.arguments.len().cmp(&a.arguments.len()))
        });
        Self { all, warnings }
    }

    pub fn by_path(&self) -> impl Iterator<Item = &[Redirect]> {
        self.all.chunk_by(|a, b| a.from.path == b.from.path)
    }

    /// A pattern for the queries of old addresses that have the home page's path, such as `/?p=12`.
    pub fn home_page_pattern(&self) -> Option<String> {
        let at_home = self.all.iter().take_while(|redirect| redirect.from.path.is_empty());
        let keys = at_home.flat_map(|redirect| &redirect.from.arguments);
        let keys: BTreeSet<_> = keys.map(|(key, _)| any_spelling(key)).collect();
        (!keys.is_empty()).then(|| format!("(?:^|&)(?:{})=", Vec::from_iter(keys).join("|")))
    }
}

/// The redirects of one path as pairs of arguments and target, for a script to try in order.
pub fn as_json(of_one_path: &[Redirect]) -> serde_json::Value {
    of_one_path.iter().map(|each| serde_json::json!([each.from.arguments, each.to])).collect()
}

impl OldAddress {
    fn parse(text: &str, site: &Url) -> Option<Self> {
        let url = Url::parse(text).ok()?;
        let path = url.path().strip_prefix(site.path()).unwrap_or(url.path());
        let path = percent_decode_str(path).decode_utf8().ok()?.trim_matches('/').to_owned();
        let given = url.query_pairs().into_owned().filter(|(_, value)| !value.is_empty());
        let address = Self { path, arguments: given.collect() };
        let is_page = !(address.path.is_empty() && address.arguments.is_empty());
        let is_plain = !address.path.contains(char::is_control);
        (is_page && is_plain && address.pattern(site).len() <= MOST_PATTERN_BYTES)
            .then_some(address)
    }

    pub fn shard(&self) -> &'static str {
        let last = self.path.bytes().rfind(u8::is_ascii_digit);
        last.map_or(SHARDS[0], |digit| SHARDS[usize::from(digit - b'0') + 1])
    }

    /// A pattern for this address as a browser sends it, from the start of the path up to white
    /// space or the end.
    pub fn pattern(&self, site: &Url) -> String {
        let mut pattern = any_spelling(site.path()) + &any_spelling(&self.path) + "/?";
        pattern += if self.arguments.is_empty() { r"(?![^?\s])" } else { r"\?" };
        for (key, value) in &self.arguments {
            _ = write!(
                pattern,
                r"(?=(?:\S*&)?{}={}(?![^&\s]))",
                any_spelling(key),
                any_spelling(value)
            );
        }
        pattern
    }
}

/// A pattern that matches the text whether or not it is percent-encoded. The pattern has no quote,
/// space, `$` or brace, so it is safe in every host's rules.
fn any_spelling(text: &str) -> String {
    let mut pattern = String::with_capacity(text.len());
    for byte in text.bytes() {
        match byte {
            b'0'..=b'9' | b'A'..=b'Z' | b'a'..=b'z' | b'-' | b'_' => pattern.push(char::from(byte)),
            b'.' => pattern += r"\.",
            b' ' => pattern += r"(?:%20|\+)",
            b'/' => pattern += "(?:/|%2[Ff])",
            0x80.. => _ = write!(pattern, "(?i:%{byte:02x})"),
            _ => _ = write!(pattern, r"(?i:\x{byte:02x}|%{byte:02x})"),
        }
    }
    pattern
}
