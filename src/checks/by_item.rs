//! Findings sorted by item, for showing them beside an item's fields.

use std::ffi::OsString;
use std::path::Path;

use foldhash::HashMap;
use serde::{Serialize, Serializer};

use super::rule::{Breach, Rule};
use super::{Findings, Level, name_of};
use crate::base::xml::XmlText;
use crate::model::Key;

/// One rule that one item breaks.
#[derive(Clone, Debug, Serialize)]
pub struct Finding {
    pub rule: &'static str,
    pub level: Level,
    /// Empty for advice that is meant for every archive.
    pub aggregators: Vec<&'static str>,
    /// The field that is wrong or missing. `None` if it is about the whole item.
    #[serde(serialize_with = "key_name")]
    pub key: Option<Key>,
    pub value: Option<String>,
    pub cause: &'static str,
    pub suggestion: Option<String>,
}

#[derive(Serialize)]
pub struct BrokenRule {
    #[serde(flatten)]
    rule: Rule,
    level: Level,
    aggregators: Vec<&'static str>,
    /// This is 0 if the rule is broken by the settings and not by items.
    item_count: usize,
}

pub struct ByItem {
    /// Required rules come before advised ones.
    pub rules: Vec<BrokenRule>,
    /// The key is the path of the item's file.
    breaches: HashMap<OsString, Vec<ItemBreach>>,
}

struct ItemBreach {
    /// The rule's index in [`ByItem::rules`].
    rule: usize,
    value: Option<(Key, XmlText)>,
}

impl Findings<'_> {
    pub fn by_item(&self) -> ByItem {
        let mut by_item = ByItem { rules: Vec::new(), breaches: HashMap::default() };
        for (place, group) in self.groups.iter().enumerate() {
            by_item.rules.push(BrokenRule {
                rule: group.rule,
                level: group.level,
                aggregators: group.aggregators.iter().copied().map(name_of).collect(),
                item_count: group.item_count(),
            });
            for breach in &group.breaches {
                let (item, value) = match *breach {
                    Breach::Setting(_) => continue,
                    Breach::Item(item) => (item, None),
                    Breach::Value(item, value) => (item, Some((value.key, value.text.clone()))),
                };
                let of_item = by_item.breaches.entry(item.path.clone().into()).or_default();
                of_item.push(ItemBreach { rule: place, value });
            }
        }
        by_item
    }
}

impl ByItem {
    /// `path` is that of the item's file, as in [`crate::model::Item::path`].
    pub fn of(&self, path: &Path) -> Vec<Finding> {
        let finding = |ItemBreach { rule, value }: &ItemBreach| {
            let BrokenRule { rule, level, aggregators, .. } = &self.rules[*rule];
            let suggestion = value.as_ref().and_then(|(_, text)| (rule.suggest)(text));
            Finding {
                rule: rule.name,
                level: *level,
                aggregators: aggregators.clone(),
                key: value.as_ref().map(|(key, _)| *key).or(rule.key()),
                value: value.as_ref().map(|(_, text)| text.to_string()),
                cause: rule.cause,
                suggestion: suggestion.map(|suggestion| suggestion.advice),
            }
        };
        self.breaches_of(path).map(finding).collect()
    }

    /// Whether the item breaks a required rule.
    pub fn refuses(&self, path: &Path) -> bool {
        self.breaches_of(path).any(|breach| self.rules[breach.rule].level == Level::Required)
    }

    pub fn breaks(&self, path: &Path, rule_name: &str) -> bool {
        self.breaches_of(path).any(|breach| self.rules[breach.rule].rule.name == rule_name)
    }

    fn breaches_of(&self, path: &Path) -> impl Iterator<Item = &ItemBreach> {
        self.breaches.get(path.as_os_str()).into_iter().flatten()
    }
}

fn key_name<S: Serializer>(key: &Option<Key>, serializer: S) -> Result<S::Ok, S::Error> {
    key.map(Key::name).serialize(serializer)
}
