//! Europeana's tiers, as its ingestion software, Metis, computes them.

pub mod content;
pub mod metadata;

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt::Write as _;
use std::path::Path;

use rayon::prelude::*;
use serde::Serialize;

use super::rule::Scope;
use crate::base::diagnostic::shown;
use crate::base::text::count;
use crate::media::DigitalObject;
use crate::records::edm;

const MOST_STEPS_SHOWN: usize = 3;

/// An item's rating, either for its content or for its metadata.
pub struct Rating {
    /// Counted from 0. It is `None` if the tier depends on a file that cannot be measured here.
    pub tier: Option<usize>,
    /// The smallest change that would raise the tier, if there is one.
    pub step: Option<Cow<'static, str>>,
}

/// The tiers of the items that can be offered in `edm`.
#[derive(Serialize)]
pub struct Tiers<'a> {
    content: Vec<Tier<'a>>,
    metadata: Vec<Tier<'a>>,
}

#[derive(Serialize)]
struct Tier<'a> {
    tier: &'static str,
    items: usize,
    /// The steps that would help the most items come first.
    steps: Vec<Step<'a>>,
}

#[derive(Serialize)]
struct Step<'a> {
    step: Cow<'static, str>,
    items: usize,
    example: Cow<'a, str>,
}

impl<'a> Tiers<'a> {
    pub(super) fn of(scope: &Scope<'a>) -> Self {
        let is_offered = |item: &&DigitalObject| edm::NEEDS.iter().all(|need| (need.is_met)(item));
        let items: Vec<_> = scope.items.par_iter().copied().filter(is_offered).collect();
        Self {
            content: tally(&items, content::rating, &["0", "1", "2", "3", "4"]),
            metadata: tally(&items, metadata::rating, &["0", "A", "B", "C"]),
        }
    }

    pub fn paragraph(&self) -> String {
        let mut out = String::new();
        for (scale, tiers) in [("content", &self.content), ("metadata", &self.metadata)] {
            for Tier { tier, items, steps } in tiers {
                let _ = writeln!(out, "  {scale} tier {tier}: {}", count(*items, "item"));
                for Step { step, items, example } in steps.iter().take(MOST_STEPS_SHOWN) {
                    let _ =
                        writeln!(out, "    {}, such as {example}: {step}", count(*items, "item"));
                }
            }
        }
        if out.is_empty() {
            out
        } else {
            format!("Europeana's tiers, and how to reach the next one:\n{out}\n")
        }
    }
}

fn tally<'a>(
    items: &[&'a DigitalObject],
    rating: fn(&DigitalObject) -> Rating,
    names: &[&'static str],
) -> Vec<Tier<'a>> {
    let ratings: Vec<_> = items.par_iter().map(|item| rating(item)).collect();
    let mut by_tier: BTreeMap<_, (usize, BTreeMap<_, (usize, &Path)>)> = BTreeMap::new();
    for (item, Rating { tier, step }) in items.iter().zip(ratings) {
        let (in_tier, steps) = by_tier.entry(tier).or_default();
        *in_tier += 1;
        if let Some(step) = step {
            steps.entry(step).or_insert((0, &item.path)).0 += 1;
        }
    }
    let tiers = by_tier.into_iter().map(|(tier, (items, steps))| {
        let steps = steps.into_iter().map(|(step, (items, path))| Step {
            step,
            items,
            example: shown(path).to_string_lossy(),
        });
        let mut steps: Vec<_> = steps.collect();
        steps.sort_by_key(|step| std::cmp::Reverse(step.items));
        Tier { tier: tier.map_or("unknown", |tier| names[tier]), items, steps }
    });
    tiers.collect()
}
