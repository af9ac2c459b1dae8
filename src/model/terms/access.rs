//! Who may see an item: the four levels that OpenAIRE knows.

use super::{after, eu_repo, holding_words, without_scheme};
use crate::base::yaml::same_key;
use crate::model::{Item, Key, Value};

#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Access {
    pub label: &'static str,
    /// Its address in COAR's vocabulary.
    pub uri: &'static str,
    /// Its name below `info:eu-repo/semantics/`.
    pub eu_repo: &'static str,
    /// Short names, which count only in `accessRights`. In `rights`, a word such as "public" is
    /// unclear.
    short: &'static [&'static str],
}

pub const OPEN: Access = Access {
    label: "open access",
    uri: "http://purl.org/coar/access_right/c_abf2",
    eu_repo: "openAccess",
    short: &["open", "public"],
};

pub const EMBARGOED: Access = Access {
    label: "embargoed access",
    uri: "http://purl.org/coar/access_right/c_f1cf",
    eu_repo: "embargoedAccess",
    short: &["embargoed", "embargo"],
};

pub static LEVELS: [Access; 4] = [
    OPEN,
    EMBARGOED,
    Access {
        label: "restricted access",
        uri: "http://purl.org/coar/access_right/c_16ec",
        eu_repo: "restrictedAccess",
        short: &["restricted"],
    },
    Access {
        label: "metadata only access",
        uri: "http://purl.org/coar/access_right/c_14cb",
        eu_repo: "closedAccess",
        short: &["closed", "metadata only"],
    },
];

/// In bytes. No name or address of a level is longer.
const LONGEST_NAME: usize = 60;

impl Access {
    pub fn of(item: &Item) -> Option<&'static Self> {
        Self::among(&item.values)
    }

    pub fn among(values: &[Value]) -> Option<&'static Self> {
        deciding(values).find_map(Self::named_by)
    }

    pub fn named_by(value: &Value) -> Option<&'static Self> {
        Self::named(&value.text, value.key)
    }

    /// The level that the text names as a value of `key`.
    pub fn named(text: &str, key: Key) -> Option<&'static Self> {
        let text = after(text, eu_repo::SEMANTICS).unwrap_or(text);
        let address = without_scheme(text);
        LEVELS.iter().find(|level| {
            let short = if key == Key::AccessRights { level.short } else { &[] };
            level.uri.strip_prefix("http://") == Some(address)
                || [level.label, level.eu_repo].iter().chain(short).any(|name| same_key(text, name))
        })
    }

    /// The word that the manual gives for this level in `accessRights`.
    pub fn word(&self) -> &'static str {
        self.short[0]
    }

    /// Whether the text starts with the name of a level that is not open, as "Restricted access
    /// until 2050" does. `with_short_names` lets "Restricted" count too.
    pub fn limit_at_start(text: &str, with_short_names: bool) -> bool {
        let key = if with_short_names { Key::AccessRights } else { Key::Rights };
        let ends = text.match_indices(|c: char| !c.is_alphanumeric()).map(|(end, _)| end);
        let mut ends = ends.chain([text.len()]).take_while(|end| *end <= LONGEST_NAME);
        ends.any(|end| Self::named(&text[..end], key).is_some_and(|level| *level != OPEN))
    }

    /// Whether a statement of rights has words that may speak of limited access. No list can know
    /// them all, so this only ever keeps files back, until the keeper says what is meant.
    pub fn may_limit(text: &str) -> bool {
        if without_scheme(text) != text && !text.contains(' ') {
            return false;
        }
        holding_words::in_statement(text) || Self::limit_at_start(text, true)
    }
}

/// The values of `accessRights`. Only an item without that key is read by its `rights`.
fn deciding(values: &[Value]) -> impl Iterator<Item = &Value> {
    let has_key = values.iter().any(|value| value.key == Key::AccessRights);
    let key = if has_key { Key::AccessRights } else { Key::Rights };
    values.iter().filter(move |value| value.key == key)
}
