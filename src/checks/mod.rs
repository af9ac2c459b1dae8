//! What aggregators require of records, and why an item is not offered in a format.

mod by_item;
pub mod fix;
pub mod json;
mod profiles;
mod report;
mod rule;
mod rules;
mod suggest;
mod tiers;

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use serde::Serialize;

pub use by_item::{ByItem, Finding};
pub use profiles::{name_of, names_of};

use crate::base::diagnostic::Position;
use crate::media::{Collection, DigitalObject};
use crate::model::oai::Prefix;
use crate::model::{Aggregator, Settings, settings};
use rule::{Breach, Rule, Scope};
use suggest::Suggestion;
use tiers::Tiers;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Level {
    Required,
    Advised,
}

/// One rule, with everything that breaks it.
struct Group<'a> {
    rule: Rule,
    level: Level,
    aggregators: Vec<Aggregator>,
    /// The formats in which these items are not offered.
    formats: Vec<&'a Prefix>,
    /// In the order of the items' files.
    breaches: Vec<Breach<'a>>,
}

/// A place in a file where a rule is broken. A value in `_defaults.yaml` counts as one place,
/// however many items inherit it.
struct Place<'a> {
    path: &'a Path,
    at: Position,
    value: Option<&'a str>,
}

pub struct Findings<'a> {
    settings: &'a Settings,
    settings_path: PathBuf,
    items: &'a [DigitalObject],
    groups: Vec<Group<'a>>,
    /// Present only if Europeana is among the aggregators.
    tiers: Option<Tiers<'a>>,
}

impl<'a> Findings<'a> {
    /// Checks the published items against these aggregators' rules, and against the general rules.
    pub fn for_aggregators(collection: &'a Collection, aggregators: &[Aggregator]) -> Self {
        let Collection { root, settings, items, .. } = collection;
        let mut findings = Self::of_items(root, settings, items, aggregators);
        findings.tiers =
            aggregators.contains(&Aggregator::Europeana).then(|| Tiers::of(&findings.all_items()));
        findings
    }

    /// Like [`Self::for_aggregators`], but the items need not be published, and Europeana's tiers
    /// are left out.
    pub fn of_items(
        root: &Path,
        settings: &'a Settings,
        items: &'a [DigitalObject],
        aggregators: &[Aggregator],
    ) -> Self {
        let settings_path = root.join(settings::FILE);
        let mut findings = Self { settings, settings_path, items, groups: Vec::new(), tiers: None };
        let all_items = findings.all_items();
        for &aggregator in aggregators {
            let profile = profiles::of(aggregator, &all_items);
            let rules = profile
                .iter()
                .flat_map(|(scope, rules)| rules.iter().map(move |rule| (scope, *rule)));
            for (scope, (level, rule)) in rules {
                let group = findings.add(rule, level, rule.breaches(scope));
                if let Some(group) = group.filter(|group| !group.aggregators.contains(&aggregator))
                {
                    group.aggregators.push(aggregator);
                }
            }
        }
        for rule in rules::general::ALL {
            findings.add(*rule, Level::Advised, rule.breaches(&all_items));
        }
        findings.groups.sort_by_key(|group| group.level);
        findings
    }

    /// Adds the reasons why items are left out of formats. Such a reason counts as advice, unless
    /// an aggregator requires the same rule.
    pub fn with_refusals(mut self) -> Self {
        let all_items = self.all_items();
        for format in &self.settings.formats {
            for (rule, breaches) in rules::archive::refusals(format, &all_items) {
                let required = self.index_of_group(rule, Level::Required, &breaches);
                let level = required.map_or(Level::Advised, |_| Level::Required);
                if let Some(group) = self.add(rule, level, breaches) {
                    group.formats.push(&format.name.prefix);
                }
            }
        }
        self
    }

    pub fn count(&self, level: Level) -> usize {
        self.groups.iter().filter(|group| group.level == level).count()
    }

    /// Whether any rule that this aggregator requires is broken.
    pub fn is_refused_by(&self, aggregator: Aggregator) -> bool {
        let mut required = self.groups.iter().filter(|group| group.level == Level::Required);
        required.any(|group| group.aggregators.contains(&aggregator))
    }

    fn all_items(&self) -> Scope<'a> {
        let mut items: Vec<&DigitalObject> = self.items.iter().collect();
        items.par_sort_by_key(|item| item.path.as_os_str());
        Scope { settings: self.settings, items }
    }

    fn index_of_group(&self, rule: Rule, level: Level, breaches: &[Breach]) -> Option<usize> {
        self.groups.iter().position(|group| {
            (group.rule.name, group.level) == (rule.name, level) && group.breaches == breaches
        })
    }

    /// Finds or adds the group for these breaches, so that a rule is reported once even if several
    /// aggregators have it. Returns `None` if there are no breaches.
    fn add(
        &mut self,
        rule: Rule,
        level: Level,
        breaches: Vec<Breach<'a>>,
    ) -> Option<&mut Group<'a>> {
        if let Some(index) = self.index_of_group(rule, level, &breaches) {
            return self.groups.get_mut(index);
        }
        breaches.first()?;
        let (aggregators, formats) = (Vec::new(), Vec::new());
        self.groups.push(Group { rule, level, aggregators, formats, breaches });
        self.groups.last_mut()
    }

    fn places(&self, group: &Group<'a>) -> Vec<Place<'_>> {
        let mut shared = HashSet::new();
        let place = |breach: &Breach<'a>| {
            let (path, at, value) = match *breach {
                Breach::Setting(key) => {
                    (&*self.settings_path, self.settings.position_of(key), None)
                }
                Breach::Item(item) => (&*item.path, Position::START, None),
                Breach::Value(item, value) => (item.path_of(value), value.at, Some(&*value.text)),
            };
            let is_own = breach.item().is_some_and(|item| std::ptr::eq(path, &*item.path));
            let is_new = is_own || shared.insert((path.as_os_str(), at.line, at.column));
            is_new.then(|| Place { path: path.strip_prefix(".").unwrap_or(path), at, value })
        };
        group.breaches.iter().filter_map(place).collect()
    }
}

impl<'a> Group<'a> {
    /// The suggestion for each distinct value that has one.
    fn suggestions(&self) -> HashMap<&'a str, Suggestion> {
        let texts = self.breaches.iter().filter_map(|breach| match *breach {
            Breach::Value(_, value) => Some(value.text.as_str()),
            _ => None,
        });
        let (texts, suggest) = (texts.collect::<HashSet<_>>().into_par_iter(), self.rule.suggest);
        texts.filter_map(|text| Some((text, suggest(text)?))).collect()
    }

    fn item_count(&self) -> usize {
        let mut items: Vec<_> = self.breaches.iter().filter_map(Breach::item).collect();
        items.dedup_by(|a, b| std::ptr::eq(*a, *b));
        items.len()
    }
}
