//! The names of sets and metadata formats.

use std::borrow::Borrow;
use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use crate::base::diagnostic::Refusal;

const MOST_BYTES: usize = 500;

fn is_unreserved(character: char) -> bool {
    character.is_ascii_alphanumeric() || "-_.!~*'()".contains(character)
}

fn is_word(text: &str) -> bool {
    !text.is_empty() && text.chars().all(is_unreserved)
}

macro_rules! name {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(Arc<str>);

        impl $name {
            pub fn as_str(&self) -> &str {
                &self.0
            }

            /// A name for its files in the site.
            pub fn file_stem(&self) -> String {
                // `:` becomes `--`. Where that could be ambiguous, the stem gets a hash instead.
                let is_clear = !["--", "-:", ":-"].iter().any(|mark| self.0.contains(mark));
                super::file_stem(is_clear.then(|| self.0.replace(':', "--")).as_deref(), &self.0)
            }
        }

        impl Borrow<str> for $name {
            fn borrow(&self) -> &str {
                &self.0
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str(&self.0)
            }
        }
    };
}

name! {
    /// A set's path from the top of the hierarchy, such as `photos:bridges`.
    SetSpec
}

name! {
    /// A `metadataPrefix`.
    Prefix
}

/// Whether the set is `outer`, or lies below it. This takes plain text, because the sets of a
/// harvested repository may not be legal setSpecs.
pub fn is_within(set: &str, outer: &str) -> bool {
    set.strip_prefix(outer).is_some_and(|rest| rest.is_empty() || rest.starts_with(':'))
}

impl SetSpec {
    /// The specs from the top of the hierarchy down to this one.
    pub fn lineage(&self) -> impl Iterator<Item = &str> {
        self.0.match_indices(':').map(|(end, _)| &self.0[..end]).chain([self.as_str()])
    }

    /// Takes things with the sets that each is in, and lists the members of each set, in the order
    /// given. A member of a set is also a member of every set above it, and is listed there once.
    pub fn members<'a, T: Copy>(
        things: impl Iterator<Item = (T, &'a [Self])>,
    ) -> foldhash::HashMap<&'a str, Vec<T>> {
        let (mut members, mut within) = (foldhash::HashMap::<_, Vec<T>>::default(), Vec::new());
        for (thing, sets) in things {
            within.extend(sets.iter().flat_map(Self::lineage));
            within.sort_unstable();
            within.dedup();
            within.drain(..).for_each(|set| members.entry(set).or_default().push(thing));
        }
        members
    }

    pub fn parent(&self) -> Option<Self> {
        self.0.rsplit_once(':').map(|(parent, _)| Self(parent.into()))
    }

    pub fn last_part(&self) -> &str {
        self.0.rsplit(':').next().unwrap_or_default()
    }

    /// Whether this is `other` or a set below it.
    pub fn is_within(&self, other: &Self) -> bool {
        is_within(self.as_str(), other.as_str())
    }

    /// The sets in order, without those that are implied by one below them.
    pub fn deepest(mut sets: Vec<Self>) -> Vec<Self> {
        sets.sort();
        sets.dedup();
        if sets.len() > 1 {
            let above: Vec<_> = sets
                .iter()
                .flat_map(|set| std::iter::successors(set.parent(), Self::parent))
                .collect();
            sets.retain(|set| !above.contains(set));
        }
        sets
    }
}

impl FromStr for SetSpec {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        if text.len() <= MOST_BYTES && text.split(':').all(is_word) {
            return Ok(Self(text.into()));
        }
        Err(Refusal::new(
            format!("`{text}` is not a legal setSpec"),
            "use unaccented letters, digits, - and _, with : between levels, as in \
             photos:old-bridges; the collection's name can be any text",
        ))
    }
}

impl FromStr for Prefix {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        if text.len() <= MOST_BYTES && is_word(text) {
            return Ok(Self(text.into()));
        }
        let remedy = "use unaccented letters, digits, - and _, as in marc21";
        Err(Refusal::new(format!("`{text}` is not a legal metadataPrefix"), remedy))
    }
}

impl Prefix {
    /// A prefix that is fixed in the source.
    pub(crate) fn built_in(text: &'static str) -> Self {
        Self(text.into())
    }
}

/// A format as ListMetadataFormats names it. The two addresses hold no white space.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FormatName {
    pub prefix: Prefix,
    pub namespace: String,
    pub schema: String,
}
