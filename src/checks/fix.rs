//! Applies the suggestions that cannot change a meaning.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use serde::Serialize;

use super::Findings;
use super::rule::Breach;
use super::rules::general;
use crate::archive::edit;
use crate::archive::policy::access;
use crate::base::diagnostic::{Diagnostic, Position, shown};
use crate::base::error::Result;
use crate::base::named::Named;
use crate::base::text::quote;
use crate::base::xml::XmlText;
use crate::media::DigitalObject;
use crate::model::settings::SetRules;
use crate::model::terms::kinds::Kind;
use crate::model::{Aggregator, Item, Settings, Value};

/// These rules' fixes are nearly always right, but not always. They are applied only if the user
/// accepts them.
pub const OPTIONAL_FIXES: [&str; 2] = [general::MARKUP.name, general::SUBJECT_LIST.name];

/// One value, and what takes its place.
#[derive(Clone, Serialize)]
pub struct Fix {
    pub rule: &'static str,
    pub path: String,
    #[serde(flatten)]
    pub at: Position,
    pub old: String,
    pub new: Vec<String>,
}

/// If no aggregator is named, the fixes for every aggregator apply.
pub fn aggregators_or_all(named: Vec<Aggregator>) -> Vec<Aggregator> {
    if named.is_empty() { Aggregator::all().collect() } else { named }
}

/// Groups identical fixes, and counts each group. They are sorted by rule, and then with the most
/// common first.
pub fn distinct(fixes: &[Fix]) -> Vec<(usize, &Fix)> {
    let mut alike: HashMap<(&str, &str), (usize, &Fix)> = HashMap::new();
    fixes.iter().for_each(|fix| alike.entry((fix.rule, &fix.old)).or_insert((0, fix)).0 += 1);
    let mut alike: Vec<_> = alike.into_values().collect();
    alike.sort_by_key(|(times, fix)| (fix.rule, std::cmp::Reverse(*times), &fix.path, &fix.old));
    alike
}

#[derive(Default)]
pub struct Plan {
    /// Sorted by file.
    pub fixes: Vec<Fix>,
    /// The new text of each of those files.
    pub files: Vec<(PathBuf, String)>,
    /// Each warning explains a suggestion that was left unapplied.
    pub warnings: Vec<Diagnostic>,
}

struct Candidate<'a> {
    rule: &'static str,
    item: &'a DigitalObject,
    value: &'a Value,
    new: Vec<XmlText>,
}

type Place<'a> = (&'a Path, u32, u32);

impl<'a> Candidate<'a> {
    fn place(&self) -> Place<'a> {
        (self.item.path_of(self.value), self.value.at.line, self.value.at.column)
    }

    fn left_alone(&self, reason: &str, remedy: impl Into<String>) -> Diagnostic {
        let cause = format!("`{}` is not changed, as {reason}", quote(&self.value.text));
        Diagnostic::warning(self.place().0, self.value.at, cause, remedy.into())
    }

    fn to_fix(&self) -> Fix {
        Fix {
            rule: self.rule,
            path: shown(self.place().0).to_string_lossy().into_owned(),
            at: self.value.at,
            old: self.value.text.to_string(),
            new: self.new.iter().map(XmlText::to_string).collect(),
        }
    }
}

impl Plan {
    /// The fixes that are always safe, and those of the `accepted` rules among [`OPTIONAL_FIXES`].
    pub fn with_accepted(findings: &Findings, accepted: &[&str]) -> Result<Self> {
        Self::of(findings, |rule| !OPTIONAL_FIXES.contains(&rule) || accepted.contains(&rule))
    }

    /// Works out the fixes of the chosen rules, without writing anything. If several rules would
    /// fix one value, the first of them does.
    pub fn of(findings: &Findings, is_chosen: impl Fn(&str) -> bool) -> Result<Self> {
        let settings = findings.settings;
        let sets = SetRules::of(&settings.sets);
        let candidates = candidates(findings, is_chosen);
        let of_items: Vec<_> = candidates.chunk_by(|a, b| std::ptr::eq(a.item, b.item)).collect();
        // A value in `_defaults.yaml` is shared by many items. It is left alone if changing it
        // would be wrong for any one of them.
        let objections =
            of_items.par_iter().flat_map_iter(|of_item| objections(of_item, settings, &sets));
        let objections: BTreeMap<Place, Diagnostic> = objections.collect();

        let mut by_file: BTreeMap<&Path, BTreeMap<Place, &Candidate>> = BTreeMap::new();
        for candidate in candidates.iter().filter(|each| !objections.contains_key(&each.place())) {
            by_file
                .entry(candidate.place().0)
                .or_default()
                .entry(candidate.place())
                .or_insert(candidate);
        }
        let edited = by_file.par_iter().map(|(path, changes)| {
            let changes: Vec<_> =
                changes.values().map(|each| (each.value.at, &each.new[..])).collect();
            Ok(edit::replace_values(&edit::text_of(path)?, &changes))
        });
        let edited: Vec<_> = edited.collect::<Result<_>>()?;

        let mut plan = Self { warnings: objections.into_values().collect(), ..Self::default() };
        for ((path, changes), text) in by_file.into_iter().zip(edited) {
            let Some(text) = text else {
                let refusal = edit::refusal(shown(path));
                plan.warnings.push(Diagnostic::warning(
                    path,
                    Position::START,
                    refusal.cause,
                    refusal.remedy,
                ));
                continue;
            };
            plan.fixes.extend(changes.values().map(|candidate| candidate.to_fix()));
            plan.files.push((path.to_owned(), text));
        }
        Ok(plan)
    }
}

/// The possible fixes, sorted so that those of one item are next to each other.
fn candidates<'a>(findings: &Findings<'a>, is_chosen: impl Fn(&str) -> bool) -> Vec<Candidate<'a>> {
    let (mut all, mut seen) = (Vec::new(), HashSet::new());
    for group in findings.groups.iter().filter(|group| is_chosen(group.rule.name)) {
        let suggestions: HashMap<_, _> = group.suggestions();
        for breach in &group.breaches {
            let Breach::Value(item, value) = *breach else { continue };
            let new = suggestions.get(&*value.text).and_then(|each| each.replacement.as_ref());
            let new =
                new.and_then(|texts| texts.iter().map(|text| XmlText::new(text).ok()).collect());
            if let Some(new) = new
                && seen.insert(std::ptr::from_ref(value))
            {
                all.push(Candidate { rule: group.rule.name, item, value, new });
            }
        }
    }
    all.sort_by_key(|candidate| std::ptr::from_ref(candidate.item));
    all
}

/// Tries the fixes on a copy of their item. Returns a warning for each one that would have a side
/// effect, such as opening a scan or taking the item out of a collection.
fn objections<'a>(
    candidates: &[Candidate<'a>],
    settings: &Settings,
    sets: &SetRules,
) -> Vec<(Place<'a>, Diagnostic)> {
    const BY_HAND: &str = "change it by hand, if that is what you want";
    let mut item: Item = Item::clone(candidates[0].item);
    let (was_in, class) = (sets.matching(&item.values), Kind::classes(&item).next());
    let objection = |candidate: &Candidate<'a>| {
        let Candidate { value, new, .. } = candidate;
        let index = item.values.iter().position(|other| other == *value && other.at == value.at)?;
        let replaced = new.iter().map(|text| Value { text: text.clone(), ..(*value).clone() });
        item.values.splice(index..=index, replaced);
        let is_in = sets.matching(&item.values);
        let warning = if !general::is_prose(value) {
            candidate.left_alone("it is an identifier, an address or a file's name", BY_HAND)
        } else if std::iter::once(&value.text)
            .chain(new)
            .any(|text| access::may_decide(&Value::new(value.key, text.clone()), settings))
        {
            candidate.left_alone("it may decide whether files are published", BY_HAND)
        } else if let Some(set) = was_in.iter().find(|set| !is_in.contains(set)) {
            let remedy =
                format!("add `{}` to that collection's `match` in oaigen.yaml", quote(&new[0]));
            candidate.left_alone(&format!("the item would leave the collection `{set}`"), remedy)
        } else if class.is_some() && Kind::classes(&item).next() != class {
            candidate.left_alone("aggregators would then give the item another type", BY_HAND)
        } else {
            return None;
        };
        item.values.splice(index..index + new.len(), [(*value).clone()]);
        Some((candidate.place(), warning))
    };
    candidates.iter().filter_map(objection).collect()
}
