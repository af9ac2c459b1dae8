//! How collections are named and ordered, wherever the editor lists them.

use crate::model::Settings;
use crate::model::oai::SetSpec;

pub fn name<'a>(spec: &'a str, settings: &'a Settings) -> &'a str {
    settings.sets.get(spec).map_or(spec, |set| &set.name)
}

/// Each collection with the names that lead down to it, in the order of those names.
pub fn trails(settings: &Settings) -> Vec<(Vec<&str>, &SetSpec)> {
    let mut trails = Vec::new();
    for spec in settings.sets.keys() {
        trails.push((spec.lineage().map(|above| name(above, settings)).collect(), spec));
    }
    trails.sort();
    trails
}

/// Each collection's spec, with a label such as "Places › Moscow".
pub fn menu(settings: &Settings) -> Vec<(&str, String)> {
    trails(settings).into_iter().map(|(trail, spec)| (spec.as_str(), trail.join(" › "))).collect()
}
