//! What the next build would do, for `oaigen status` and the editor's Publish screen.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use super::{FirstTime, Prepared};
use crate::archive::Status;
use crate::ledger::guards::Hazard;
use crate::ledger::{Change, ChangeKind};
use crate::model::oai::{Identifier, SetSpec};

#[derive(Default, Serialize)]
pub struct Overview<'a> {
    pub items: usize,
    pub drafts: usize,
    pub embargoed: usize,
    /// The files of published items that are held back.
    pub closed_files: usize,
    /// The files in `files/` that no item names. The caller counts them, as that reads the folder.
    pub unnamed_files: usize,
    #[serde(flatten)]
    pub changes: ByKind<Vec<ChangedItem<'a>>>,
    pub sets: BTreeMap<String, ByKind<usize>>,
    pub needs_confirmation: Vec<Hazard>,
    /// The files that would be public for the first time.
    pub new_files: Vec<Listed<'a>>,
    pub held_back: Vec<Listed<'a>>,
}

#[derive(Serialize)]
pub struct Listed<'a> {
    /// The item at this path, or the item that shows the file at this path.
    pub identifier: Option<&'a str>,
    pub path: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
}

#[derive(Default, Serialize)]
pub struct ByKind<T> {
    pub added: T,
    pub changed: T,
    pub deleted: T,
    pub restamped: T,
}

#[derive(Serialize)]
pub struct ChangedItem<'a> {
    pub identifier: &'a str,
    pub sets: Vec<String>,
    /// The sets that a live item is leaving.
    pub left_sets: Vec<&'a str>,
}

impl<T> ByKind<T> {
    fn of(&mut self, kind: ChangeKind) -> &mut T {
        match kind {
            ChangeKind::Added => &mut self.added,
            ChangeKind::Changed => &mut self.changed,
            ChangeKind::Deleted => &mut self.deleted,
            ChangeKind::Restamped => &mut self.restamped,
        }
    }

    pub fn named(&self) -> [(&'static str, &T); 4] {
        [
            ("add", &self.added),
            ("change", &self.changed),
            ("delete", &self.deleted),
            ("give a new datestamp to", &self.restamped),
        ]
    }
}

impl<'a> Overview<'a> {
    pub fn of(Prepared { publication, withheld, hazards, .. }: &'a Prepared) -> Self {
        let new_files = FirstTime::of(publication).files.into_iter().map(|(path, item)| Listed {
            identifier: item.map(Identifier::as_str),
            path,
            reason: None,
        });
        let held_back = withheld.held.iter().map(|held| Listed {
            identifier: held.identifier.as_ref().map(Identifier::as_str),
            path: held.shown_path().to_string(),
            reason: Some(held.reason.to_string()),
        });
        let (closed_files, withheld) = (withheld.files.len(), withheld.items.iter());
        let mut report = Self {
            items: publication.collection.items.len(),
            drafts: withheld.clone().filter(|item| item.status == Status::Draft).count(),
            embargoed: withheld.filter(|item| matches!(item.status, Status::Embargoed(_))).count(),
            closed_files,
            new_files: new_files.collect(),
            held_back: held_back.collect(),
            needs_confirmation: hazards.iter().map(|(hazard, _)| *hazard).collect(),
            ..Self::default()
        };
        report.needs_confirmation.dedup();
        for Change { kind, index, before } in &publication.changes {
            let entry = &publication.ledger.entries[*index];
            let sets = if entry.is_deleted() { entry.sets_ever() } else { entry.sets.to_vec() };
            let within: BTreeSet<_> = sets.iter().flat_map(SetSpec::lineage).collect();
            for &set in &within {
                *report.sets.entry(set.to_owned()).or_default().of(*kind) += 1;
            }
            let left = before.iter().flat_map(|before| &*before.sets).map(SetSpec::as_str);
            let left_sets = left.filter(|set| !within.contains(set)).collect();
            let sets = sets.iter().map(SetSpec::to_string).collect();
            report.changes.of(*kind).push(ChangedItem {
                identifier: entry.identifier.as_str(),
                sets,
                left_sets,
            });
        }
        report
    }
}
