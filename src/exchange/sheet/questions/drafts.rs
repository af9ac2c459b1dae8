//! Asks whether rows take the place of the empty drafts that were made of their scans.

use std::collections::HashSet;
use std::path::PathBuf;

use super::{Interview, MOST_SAMPLES};
use crate::base::text::count;
use crate::exchange::merge::{ExistingItem, first};
use crate::exchange::question::{Choice, Question, QuestionKind};
use crate::model::Key;

const REPLACE: &str = "replace";

impl Interview<'_> {
    /// Returns the drafts that are to be replaced. The keeper must agree, because a draft is held
    /// back and the row that replaces it may be public.
    pub(super) fn scan_drafts(&mut self) -> Vec<PathBuf> {
        let archive = self.lookup.archive;
        let mut drafts: Vec<_> = archive.scan_drafts().collect();
        // An export's rows are these drafts themselves, so they replace nothing.
        if drafts.is_empty() || self.sheet.mapping.preset.is_export() {
            return Vec::new();
        }
        let named = self.scans_of_rows();
        drafts.retain(|draft| {
            let scans = archive.scans_of(&draft.values);
            !scans.is_empty() && scans.iter().all(|scan| named.contains(*scan))
        });
        if drafts.is_empty() {
            return Vec::new();
        }
        let text = format!(
            "The spreadsheet names the scans of {} that nobody has described yet. What should happen?",
            count(drafts.len(), "draft")
        );
        let mut replace = String::from("The rows take the place of those drafts");
        if drafts.iter().any(|draft| first(&draft.values, Key::Sets).is_some()) {
            replace += ", and only the spreadsheet says which collection they are in";
        }
        let choices =
            vec![Choice::new(REPLACE, replace), Choice::new("keep", "Keep the drafts too")];
        let first_scan = |draft: &&ExistingItem| archive.scans_of(&draft.values)[0].to_owned();
        let question = Question {
            samples: drafts.iter().take(MOST_SAMPLES).map(first_scan).collect(),
            ..Question::new(QuestionKind::ScanDrafts, "(drafts)", text, choices)
        };
        match self.ask_one(question) {
            Some(REPLACE) => drafts.iter().map(|draft| draft.path.clone()).collect(),
            _ => Vec::new(),
        }
    }

    fn scans_of_rows(&self) -> HashSet<String> {
        let (sheet, mut named) = (&*self.sheet, HashSet::new());
        for layout in sheet.layouts(&self.lookup) {
            for row in &layout.table.rows {
                let scans = self.lookup.archive.scans_of(&layout.read(row).values);
                named.extend(scans.into_iter().map(str::to_owned));
            }
        }
        named
    }
}
