//! What the items will be like after an import, for a front that shows this before it is written.

use std::collections::BTreeSet;
use std::hash::{Hash, Hasher};
use std::path::Path;

use rayon::prelude::*;
use serde::Serialize;
use xxhash_rust::xxh3::Xxh3;

use super::lookup::Lookup;
use super::mapping::ColumnRule;
use super::{Sheet, notation};
use crate::archive::policy::{access, holds};
use crate::archive::{Status, edit};
use crate::base::error::Result;
use crate::exchange::merge::{Destination, Plan, first, plain};
use crate::model::oai::Datestamp;
use crate::model::{Key, Value};

const SAMPLES_OF_EACH_KIND: usize = 2;

pub struct Outcome {
    /// Changes whenever the import would write anything else, or make anything else public.
    pub fingerprint: String,
    /// How many of the new and changed items are of each kind. A kind that none has is left out.
    pub counts: Vec<(Visibility, usize)>,
    pub samples: Vec<Sample>,
    /// The scans that the spreadsheet names, and that the archive does not have yet.
    pub awaited_scans: BTreeSet<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Visibility {
    Public,
    /// The description is public, and the scans are closed.
    WithoutScans,
    Draft,
    Embargoed,
    Withdrawn,
}

pub struct Sample {
    pub visibility: Visibility,
    /// The item's own values, including the staff-only ones. Collections are given by their names.
    pub values: Vec<Value>,
}

impl Visibility {
    const ALL: [Self; 5] =
        [Self::Public, Self::WithoutScans, Self::Draft, Self::Embargoed, Self::Withdrawn];

    fn of(path: &Path, text: &str, archive: &Destination) -> Self {
        let (values, today) =
            (archive.with_defaults_at(path, values_of(text)), Datestamp::now().day());
        let has_closed_scans = || {
            first(&values, Key::File).is_some()
                && !access::closing_values(&values, &archive.settings, today).is_empty()
        };
        match holds::status(&values, today) {
            Status::Published if has_closed_scans() => Self::WithoutScans,
            Status::Published => Self::Public,
            Status::Draft => Self::Draft,
            Status::Embargoed(_) => Self::Embargoed,
            Status::Withdrawn => Self::Withdrawn,
        }
    }
}

impl Outcome {
    pub(super) fn of(sheet: &Sheet, plan: &Plan, archive: &Destination) -> Result<Self> {
        let files = plan.files.par_iter();
        let kinds: Vec<_> = files.map(|(path, text)| Visibility::of(path, text, archive)).collect();
        let (mut counts, mut samples) = (Vec::new(), Vec::new());
        for visibility in Visibility::ALL {
            let alike = plan.files.iter().zip(&kinds).filter(|(_, kind)| **kind == visibility);
            let texts: Vec<_> = alike.map(|((_, text), _)| text).collect();
            for text in texts.iter().take(SAMPLES_OF_EACH_KIND) {
                let values = with_names_of_sets(values_of(text), plan, archive);
                samples.push(Sample { visibility, values });
            }
            if !texts.is_empty() {
                counts.push((visibility, texts.len()));
            }
        }
        let mut hasher = Xxh3::new();
        (&plan.files, &kinds, &plan.removals, &archive.replaced_drafts).hash(&mut hasher);
        (plan.settings_text(archive)?, &sheet.mapping.text, &sheet.source.name).hash(&mut hasher);
        let fingerprint = format!("{:016x}", hasher.finish());
        Ok(Self { fingerprint, counts, samples, awaited_scans: awaited_scans(sheet, archive) })
    }
}

fn values_of(text: &str) -> Vec<Value> {
    edit::read(text).map(|file| file.into_editable()).unwrap_or_default()
}

fn with_names_of_sets(mut values: Vec<Value>, plan: &Plan, archive: &Destination) -> Vec<Value> {
    for value in values.iter_mut().filter(|value| value.key == Key::Sets) {
        let spec = value.text.as_str();
        let declared = archive.settings.sets.get(spec).map(|set| set.name.as_str());
        let name = declared.or_else(|| Some(plan.new_sets.get(spec)?.name.as_str()));
        if let Some(named) = name.and_then(|name| plain(Key::Sets, name)) {
            *value = named;
        }
    }
    values
}

fn awaited_scans(sheet: &Sheet, archive: &Destination) -> BTreeSet<String> {
    let (lookup, mut awaited) = (Lookup::of(archive), BTreeSet::new());
    for cells in sheet.columns() {
        let Some(ColumnRule::Values(rule)) = sheet.mapping.rule(&cells.column.name) else {
            continue;
        };
        let cells = cells.filled().filter(|_| rule.waits);
        for name in cells.flat_map(|cell| notation::split(cell, &rule.separators)) {
            if !name.is_empty() && lookup.is_awaited(name) && archive.files.fitting(name).is_empty()
            {
                awaited.insert(name.to_string());
            }
        }
    }
    awaited
}
