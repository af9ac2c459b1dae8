//! The name by which harvesters know an item.

use std::borrow::Cow;
use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use unicode_normalization::UnicodeNormalization;
use xxhash_rust::xxh3::xxh3_64;

use crate::base::diagnostic::Refusal;

/// Short enough to fit in a request line that servers accept, even when it is percent-encoded
/// again.
const MOST_BYTES: usize = 1000;

/// What the oai-identifier scheme requires to be escaped.
const ESCAPED: &AsciiSet = &{
    let (mut set, kept) = (NON_ALPHANUMERIC.remove(b'-'), b"_.!~*'();/?:@&=+$,");
    let mut index = 0;
    while index < kept.len() {
        set = set.remove(kept[index]);
        index += 1;
    }
    set
};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Identifier(Arc<str>);

impl Identifier {
    /// `oai:<repository_id>:<id>`.
    pub fn local(repository_id: &str, id: &str) -> Result<Self, Refusal> {
        // macOS spells accented file names differently from other systems.
        let id: Cow<str> = if id.is_ascii() { id.into() } else { id.nfc().collect() };
        ["oai:", repository_id, ":", &Cow::from(utf8_percent_encode(&id, ESCAPED))].concat().parse()
    }

    /// The `id` that gives this identifier in that repository, if there is one.
    pub fn local_id(&self, repository_id: &str) -> Option<String> {
        let escaped =
            self.0.strip_prefix("oai:")?.strip_prefix(repository_id)?.strip_prefix(':')?;
        if Cow::from(utf8_percent_encode(escaped, ESCAPED)) == escaped {
            return Some(escaped.to_owned());
        }
        let id = percent_decode_str(escaped).decode_utf8().ok()?;
        (Self::local(repository_id, &id).ok()? == *self).then(|| id.into_owned())
    }

    /// What the keeper calls the item: its `id`, or else the whole identifier.
    pub fn short_name(&self, repository_id: &str) -> String {
        self.local_id(repository_id).unwrap_or_else(|| self.to_string())
    }

    /// A name for the item's files in the site.
    pub fn file_stem(&self, repository_id: &str) -> String {
        super::file_stem(self.local_id(repository_id).as_deref(), &self.0)
    }

    pub fn hash(&self) -> u64 {
        xxh3_64(self.0.as_bytes())
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

/// Whether the text could stand in a response that the protocol's schema accepts as a URI.
fn is_uri_like(text: &str) -> bool {
    let escapes_are_whole = text.split('%').skip(1).all(|rest| {
        rest.as_bytes().get(..2).is_some_and(|digits| digits.iter().all(u8::is_ascii_hexdigit))
    });
    let head = text.split(['/', '?', '#']).next().unwrap_or_default();
    let scheme_is_legal = head.split_once(':').is_none_or(|(scheme, _)| {
        scheme.starts_with(|c: char| c.is_ascii_alphabetic())
            && scheme.chars().all(|c| c.is_ascii_alphanumeric() || "+-.".contains(c))
    });
    escapes_are_whole && scheme_is_legal && text.matches('#').count() <= 1
}

impl FromStr for Identifier {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        let refuse = |cause: &str| {
            let remedy =
                "choose another; a space or odd sign can be written as an escape, like %20";
            Err(Refusal::new(format!("the identifier {cause}"), remedy))
        };
        let is_illegal =
            |c: char| c.is_control() || c.is_whitespace() || "\"<>\\[]\u{fffe}\u{ffff}".contains(c);
        if text.is_empty() || text.len() > MOST_BYTES {
            refuse(&format!("must have between 1 and {MOST_BYTES} bytes"))
        } else if let Some(character) = text.chars().find(|&c| is_illegal(c)) {
            refuse(&format!("`{text}` holds {character:?}"))
        } else if text.contains("/../") {
            refuse(&format!("`{text}` holds `/../`, which servers refuse"))
        } else if !is_uri_like(text) {
            refuse(&format!("`{text}` is not a URI"))
        } else {
            Ok(Self(text.into()))
        }
    }
}

impl fmt::Display for Identifier {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn stem(id: &str) -> String {
        Identifier::local("a.org", id).unwrap().file_stem("a.org")
    }

    #[test]
    fn ids_are_escaped_as_the_oai_scheme_asks() {
        let identifier = Identifier::local("a.org", "r\u{30c}eka 5%/a:b").unwrap();
        assert_eq!(identifier.as_str(), "oai:a.org:%C5%99eka%205%25/a:b");
        assert_eq!(identifier.local_id("a.org").unwrap(), "řeka 5%/a:b");
        assert_eq!(identifier.local_id("b.org"), None);
    }

    #[test]
    fn stems_are_safe_and_distinct_where_case_is_ignored() {
        assert_eq!(stem("box-1"), "box-1");
        let ids = ["a", "A", "a/b", "a:b", "a%b", "a-b", "川", "河", "con", "COM1", "index", "."];
        let stems: std::collections::HashSet<_> = ids.iter().map(|id| stem(id)).collect();
        assert_eq!(stems.len(), ids.len());
        for stem in stems {
            assert!(stem.chars().all(|c| matches!(c, 'a'..='z' | '0'..='9' | '-' | '~')), "{stem}");
            assert!(!["con", "com1", "index"].contains(&stem.as_str()));
        }
    }

    #[test]
    fn what_is_no_uri_is_refused() {
        for text in ["", "a b", "a\"b", "100%", "1:2", "a/../b", "a#b#c", &"a".repeat(1001)] {
            assert!(text.parse::<Identifier>().is_err(), "{text}");
        }
        for text in ["hdl:1765/9", "12345", "oai:a.org:ž", "http://a.org/x?y=1&z#f"] {
            assert!(text.parse::<Identifier>().is_ok(), "{text}");
        }
    }
}
