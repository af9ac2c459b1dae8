//! What a change to the settings would do to the archive's present harvesters and links.

use serde::Serialize;

use super::{Entry, Ledger};
use crate::model::Settings;

#[derive(Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Effect {
    /// Harvesters would see every item deleted, and added anew.
    NewIdentifiers,
    /// Links to the items' pages would lead to the old address.
    SiteMoves { old: String },
    /// Harvesters would go on asking at the old address.
    EndpointMoves { old: String, new: String },
    /// Harvesters of this format would be told that its records are deleted.
    FormatEnds { name: String, records: usize },
    /// Harvesters of this set would hear nothing more of its records.
    SetEnds { name: String, records: usize },
}

impl Ledger {
    /// There are none while nothing is published, as nobody depends on the archive yet.
    pub fn effects_of(&self, before: &Settings, after: &Settings) -> Vec<Effect> {
        let mut effects = Vec::new();
        if self.live_count() == 0 {
            return effects;
        }
        if ![&before.repository_id, &self.repository_id].contains(&&after.repository_id) {
            effects.push(Effect::NewIdentifiers);
        }
        if before.site != after.site {
            effects.push(Effect::SiteMoves { old: before.site.to_string() });
        }
        if before.has_endpoint() && before.base_url != after.base_url {
            let (old, new) = (before.base_url.to_string(), after.base_url.to_string());
            effects.push(Effect::EndpointMoves { old, new });
        }
        let count = |has: &dyn Fn(&Entry) -> bool| {
            Some(self.entries.iter().filter(|entry| has(entry)).count()).filter(|count| *count > 0)
        };
        for prefix in before.formats.iter().map(|format| &format.name.prefix) {
            if after.formats.iter().all(|format| format.name.prefix != *prefix)
                && let Some(records) = count(&|entry| entry.formats.contains(prefix))
            {
                effects.push(Effect::FormatEnds { name: prefix.to_string(), records });
            }
        }
        for (spec, set) in &before.sets {
            if !after.sets.contains_key(spec)
                && let Some(records) =
                    count(&|entry| entry.sets.iter().any(|it| it.is_within(spec)))
            {
                effects.push(Effect::SetEnds { name: set.name.as_str().to_owned(), records });
            }
        }
        effects
    }
}
