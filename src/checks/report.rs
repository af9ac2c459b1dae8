//! Findings as paragraphs, and as annotations for GitHub.

use std::collections::HashSet;
use std::fmt::Write as _;

use super::fix::OPTIONAL_FIXES;
use super::{Findings, Group, Level, Place, names_of};
use crate::base::diagnostic::{Diagnostic, render};
use crate::base::text::{count, quote_within};

const MOST_PLACES_SHOWN: usize = 5;
/// GitHub shows no more than this for a step.
const MOST_ANNOTATIONS: usize = 10;
const MOST_CHARACTERS_QUOTED: usize = 80;

impl Findings<'_> {
    /// A paragraph for each broken rule.
    pub fn paragraphs(&self) -> String {
        let mut out = String::new();
        for group in &self.groups {
            let places = self.places(group);
            let shown = examples(&places, MOST_PLACES_SHOWN);
            let _ = writeln!(out, "{}", group.headline());
            let mut is_fixable = false;
            for Place { path, at, value } in &shown {
                let _ = write!(out, "  {}:{}:{}", path.display(), at.line, at.column);
                if let Some(value) = value {
                    let _ = write!(out, "  `{}`", excerpt(value));
                    if let Some(suggestion) = (group.rule.suggest)(value) {
                        let _ = write!(out, ": {}", quote_within(&suggestion.advice, 200));
                        is_fixable |= suggestion.replacement.is_some();
                    }
                }
                out.push('\n');
            }
            if places.len() > shown.len() {
                let more = count(places.len() - shown.len(), "more place");
                let _ = writeln!(out, "  and {more}, which `--format json` lists");
            }
            let _ = writeln!(out, "  fix: {}", group.rule.remedy);
            let _ = match (is_fixable, OPTIONAL_FIXES.contains(&group.rule.name)) {
                (false, _) => writeln!(out),
                (true, false) => {
                    writeln!(out, "  `--fix` does that wherever the meaning is certain\n")
                }
                (true, true) => writeln!(out, "  `--fix --accept {}` does that\n", group.rule.name),
            };
        }
        out.extend(self.tiers.as_ref().map(|tiers| tiers.paragraph()));
        out
    }

    /// GitHub's annotations for the first few places of each broken rule.
    pub fn annotations(&self) -> String {
        let mut out = String::new();
        for group in &self.groups {
            let (places, headline) = (self.places(group), group.headline());
            for place in examples(&places, MOST_ANNOTATIONS) {
                let suggestion = place.value.and_then(group.rule.suggest);
                let remedy = suggestion.map_or(group.rule.remedy.to_owned(), |each| each.advice);
                let error = Diagnostic::error(place.path, place.at, &headline, remedy);
                let finding =
                    if group.level == Level::Required { error } else { error.into_warning() };
                let _ = writeln!(out, "{}", render::annotation(&finding));
            }
        }
        out
    }
}

/// Up to `most` places. If there are too many to show, repeats of the same value are skipped.
fn examples<'p, 'a>(places: &'p [Place<'a>], most: usize) -> Vec<&'p Place<'a>> {
    let mut seen = HashSet::new();
    let is_new = |place: &&Place<'a>| {
        places.len() <= most || place.value.is_none_or(|value| seen.insert(value))
    };
    places.iter().filter(is_new).take(most).collect()
}

pub(super) fn excerpt(value: &str) -> String {
    quote_within(value, MOST_CHARACTERS_QUOTED)
}

impl Group<'_> {
    fn headline(&self) -> String {
        let mut who = Vec::new();
        if !self.aggregators.is_empty() {
            let level = if self.level == Level::Required { "required" } else { "advised" };
            who.push(format!("{level} by {}", names_of(&self.aggregators)));
        }
        if !self.formats.is_empty() {
            who.push(format!("not offered in {}", self.prefixes().join(", ")));
        }
        if who.is_empty() {
            who.push("advised".to_owned());
        }
        let items = match self.item_count() {
            0 => String::new(),
            number => format!(" ({})", count(number, "item")),
        };
        format!("{} [{}]: {}{items}", who.join("; "), self.rule.name, self.rule.cause)
    }

    pub(super) fn prefixes(&self) -> Vec<&str> {
        self.formats.iter().map(|prefix| prefix.as_str()).collect()
    }
}
