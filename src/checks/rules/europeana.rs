//! Europeana's rules, other than what its format needs of an item.

use std::collections::HashMap;

use crate::checks::rule::{Breach, Rule, Scope, Test};
use crate::checks::tiers::{content, metadata};
use crate::model::Key;
use crate::records::edm::Description;

pub const DISTINCT_IDS: Rule = Rule::new(
    "europeana-id",
    "Europeana replaces all punctuation in an id with `_`, which makes this item's id the same as \
     another's",
    "give one of them an `id` that differs in a letter or a digit",
    Test::Together(colliding),
);

pub const SHOWN: Rule = Rule::new(
    "content-tier-0",
    "the item has no file that Europeana can show, so its search hides the item",
    "add `file: ...`; a picture needs 100,000 pixels, and a thumbnail alone does not count",
    Test::Item(Some(Key::File), |item| content::rating(item).tier != Some(0)),
);

pub const LANGUAGE_TAGS: Rule = Rule::new(
    "language-tags",
    "less than a quarter of the item's descriptive fields say which language they are in",
    "give `metadata_language` in oaigen.yaml, such as en; three quarters earn the highest tier",
    Test::Item(None, |item| metadata::LanguageTags::of(&Description::of(item)).tier() > 0),
);

fn colliding<'a>(scope: &Scope<'a>) -> Vec<Breach<'a>> {
    let ids: Vec<_> =
        scope.items.iter().map(|item| europeana_id(item.identifier.as_str())).collect();
    let mut uses: HashMap<&str, usize> = HashMap::with_capacity(ids.len());
    ids.iter().for_each(|id| *uses.entry(id).or_default() += 1);
    let shared = scope.items.iter().zip(&ids).filter(|(_, id)| uses[id.as_str()] > 1);
    shared.map(|(item, _)| Breach::about(item, Some(Key::Id))).collect()
}

fn europeana_id(identifier: &str) -> String {
    let path =
        identifier.strip_prefix("http://").map(|rest| rest.split_once('/').unwrap_or_default().1);
    path.unwrap_or(identifier).replace(|c: char| !c.is_ascii_alphanumeric(), "_")
}
