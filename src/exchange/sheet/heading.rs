//! A column's heading, in the form in which presets name it.

use crate::exchange::merge::field::split_language;
use crate::exchange::places::whole_slug;
use crate::model::Key;

/// Prefixes that other systems put before a heading.
const PREFIXES: [&str; 6] =
    ["dublin-core-", "dcterms-", "dc-", "dct-", "item-type-metadata-", "field-"];
/// Suffixes that people put after a heading.
const SUFFIXES: [&str; 2] = ["-y-n", "-yes-no"];
/// The kinds of value that Omeka S names after a property, as in `dcterms:title:literal`. Its kind
/// `resource` is missing here, because such a cell holds an address in Omeka's API.
const DATA_TYPES: [&str; 6] =
    ["literal", "uri", "numeric", "customvocab", "valuesuggest", "valuesuggestall"];

pub struct ColumnHeading<'a> {
    pub typed: &'a str,
    /// In lower case, with `-` between words. Empty if that would drop letters.
    pub whole: String,
    /// `whole` without a known prefix or suffix.
    pub bare: String,
    pub lang: &'a str,
}

impl<'a> ColumnHeading<'a> {
    pub fn of(typed: &'a str) -> Self {
        let (mut name, mut lang) = split_language(typed);
        // Omeka S writes `dcterms:title @es`.
        if let Some((before, after)) = name.split_once('@').filter(|it| !it.0.is_empty()) {
            (name, lang) = (before.trim_end(), after.trim());
        }
        // JSON-LD's `@id` and `@type` are about the record, and are not its id or the item's type.
        let name = without_data_type(name).replace('@', "at ");
        let whole = whole_slug(&name).unwrap_or_default();
        let bare = PREFIXES.iter().find_map(|prefix| whole.strip_prefix(prefix)).unwrap_or(&whole);
        let bare = SUFFIXES.iter().find_map(|suffix| bare.strip_suffix(suffix)).unwrap_or(bare);
        Self { typed, bare: bare.to_owned(), whole, lang: lang.trim_matches('*') }
    }

    /// Whether it is `name`, or starts as a `name` that ends in `*` does.
    pub fn matches(&self, name: &str) -> bool {
        match name.strip_suffix('*') {
            Some(start) => self.typed.to_lowercase().replace([' ', '_'], "-").starts_with(start),
            None => self.whole == name,
        }
    }

    /// The key that the heading names exactly, if any.
    pub fn key(&self) -> Option<Key> {
        // DSpace's `dc.relation.haspart` is the term `hasPart`.
        let refinement = || {
            let (element, term) = self.bare.split_once('-')?;
            let element = Key::from_name(element)?;
            Key::from_name(term).filter(|term| term.element() == Some(element))
        };
        let key = Key::from_name(&self.bare).or_else(refinement);
        key.filter(|key| !matches!(key, Key::Id | Key::Private))
    }
}

fn without_data_type(name: &str) -> &str {
    let Some((at, _)) = name.match_indices(':').nth(1) else { return name };
    let kind = name[at + 1..].split(':').next().unwrap_or_default();
    if DATA_TYPES.contains(&kind) { &name[..at] } else { name }
}
