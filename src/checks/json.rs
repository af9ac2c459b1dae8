//! Findings as JSON. Unlike the text report, it lists every place where a rule is broken.

use std::borrow::Cow;

use serde::ser::SerializeSeq;
use serde::{Serialize, Serializer};

use super::fix::{Fix, OPTIONAL_FIXES};
use super::report::excerpt;
use super::tiers::Tiers;
use super::{Findings, Level, name_of};
use crate::base::diagnostic::{Diagnostic, Position};

#[derive(Serialize)]
struct Document<'a> {
    passed: bool,
    faults: &'a [Diagnostic],
    findings: JsonGroups<'a>,
    #[serde(skip_serializing_if = "Option::is_none")]
    europeana_tiers: Option<&'a Tiers<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    fixed: Option<&'a [Fix]>,
}

#[derive(Serialize)]
struct JsonGroup<'a> {
    rule: &'a str,
    level: Level,
    aggregators: Vec<String>,
    not_offered_in: Vec<&'a str>,
    cause: &'a str,
    mend: &'a str,
    items: usize,
    places: Vec<JsonPlace<'a>>,
}

#[derive(Serialize)]
struct JsonPlace<'a> {
    path: Cow<'a, str>,
    #[serde(flatten)]
    position: Position,
    value: Option<String>,
    suggestion: Option<&'a str>,
    /// Whether `--fix` applies the suggestion without `--accept`.
    fixable: bool,
}

/// Serializes one rule at a time, because all the findings of a large archive might not fit in
/// memory.
struct JsonGroups<'a>(Option<&'a Findings<'a>>);

impl Serialize for JsonGroups<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut list = serializer.serialize_seq(None)?;
        let Some(findings) = self.0 else { return list.end() };
        for group in &findings.groups {
            let places = findings.places(group);
            let (suggestions, is_offer) =
                (group.suggestions(), OPTIONAL_FIXES.contains(&group.rule.name));
            let places = places.iter().map(|place| {
                let suggestion = place.value.and_then(|value| suggestions.get(value));
                JsonPlace {
                    path: place.path.to_string_lossy(),
                    position: place.at,
                    value: place.value.map(excerpt),
                    suggestion: suggestion.map(|each| each.advice.as_str()),
                    fixable: !is_offer && suggestion.is_some_and(|each| each.replacement.is_some()),
                }
            });
            list.serialize_element(&JsonGroup {
                rule: group.rule.name,
                level: group.level,
                aggregators: group
                    .aggregators
                    .iter()
                    .map(|each| name_of(*each).to_lowercase())
                    .collect(),
                not_offered_in: group.prefixes(),
                cause: group.rule.cause,
                mend: group.rule.remedy,
                items: group.item_count(),
                places: places.collect(),
            })?;
        }
        list.end()
    }
}

/// `findings` is `None` if errors kept the archive from being read. `fixed` is `None` unless
/// `--fix` was given.
pub fn document<'a>(
    faults: &'a [Diagnostic],
    findings: Option<&'a Findings>,
    fixed: Option<&'a [Fix]>,
) -> impl Serialize {
    let passed = findings.is_some_and(|findings| findings.count(Level::Required) == 0);
    let europeana_tiers = findings.and_then(|findings| findings.tiers.as_ref());
    Document { passed, faults, findings: JsonGroups(findings), europeana_tiers, fixed }
}
