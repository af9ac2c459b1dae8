//! What the merge decides for one candidate.

use super::conflicts::Conflict;
use super::history::SourceNames;
use super::item_text::Refusals;
use crate::archive::edit::to_yaml;
use crate::exchange::merge::plain;
use crate::model::oai::SetSpec;
use crate::model::{Key, Value};

#[derive(Default)]
pub struct Decision<'a> {
    pub subject: Subject<'a>,
    pub change: Change,
    pub overwrites: Overwrites,
    pub conflicts: Vec<Conflict>,
    pub refusals: Refusals,
}

/// The candidate, and the item that it is about.
#[derive(Default)]
pub struct Subject<'a> {
    pub id: String,
    /// `None` if the candidate has no identifier.
    pub short_id: Option<String>,
    /// The item's index in the archive, or `None` if there is no such item yet.
    pub item: Option<usize>,
    /// The row was matched to a harvested item, because both have the address of one page in the
    /// old system.
    pub is_joined: bool,
    pub is_skipped: bool,
    /// The candidate says whether it is published.
    pub has_status: bool,
    /// For a spreadsheet's row, the sources that its item came from.
    pub sources: SourceNames<'a>,
    /// For a spreadsheet's new row, a hash of its titles and files.
    pub content_hash: Option<u64>,
    /// For an export's row, the number of rows that were exported, or 0 if the export does not say.
    pub exported_rows: Option<usize>,
}

/// What is to be written.
#[derive(Default)]
pub struct Change {
    pub step: Step,
    /// The new text of the item's file, if it changes.
    pub text: Option<String>,
    /// The names of the fields that change.
    pub fields: String,
    /// The item was held back, and is to be published.
    pub lifts_hold: bool,
    pub new_sets: Vec<(SetSpec, String)>,
    pub history_lines: Vec<String>,
}

/// What a row would overwrite in its item. Much of it suggests that the row is about another thing.
#[derive(Default)]
pub struct Overwrites {
    /// The row replaces or removes a value that the item has, or is in conflict with one.
    pub any_value: bool,
    /// The row's title, if that would replace another.
    pub new_title: Option<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Step {
    #[default]
    Leave,
    Add,
    /// Adds an item that the archive once had.
    Revive,
    Update,
    Remove,
    /// Takes the item down, and keeps its file.
    Withdraw,
    /// The archive has a later state of the record.
    Outdated,
    /// The keeper has deleted the item.
    StayDeleted,
}

impl Step {
    /// Whether the candidate is ignored altogether, so that it changes neither an item nor the
    /// ledger.
    pub fn is_ignored(self) -> bool {
        matches!(self, Self::Outdated | Self::StayDeleted)
    }
}

impl Decision<'_> {
    /// Makes a new item a draft. In a public repository anyone could read a draft, so there the
    /// item is not written at all.
    pub fn hold_back(&mut self, source_is_public: bool) {
        if source_is_public {
            self.change = Change::default();
        } else if let Some(text) = &mut self.change.text {
            *text += &to_yaml(&status("draft"));
        }
    }

    pub fn write(&mut self, text: Result<String, Refusals>) {
        match text {
            Ok(text) => self.change.text = Some(text),
            Err(refusals) => self.refusals = refusals,
        }
    }
}

pub fn status(word: &str) -> Vec<Value> {
    Vec::from_iter(plain(Key::Status, word))
}
