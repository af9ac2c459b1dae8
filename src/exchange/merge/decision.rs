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
    /// Its index among the archive's items.
    pub item: Option<usize>,
    /// The row found a harvested item by the address of its page.
    pub is_joined: bool,
    pub is_skipped: bool,
    /// Its values say that it is published, or that it is not.
    pub has_status: bool,
    /// For a sheet's row, the sources that its item came from.
    pub sources: SourceNames<'a>,
    /// For a sheet's new row, a hash of its titles and files.
    pub content_hash: Option<u64>,
    /// For an export's row, how many rows the export was written with; 0 if that does not say.
    pub exported_rows: Option<usize>,
}

/// What is to be written.
#[derive(Default)]
pub struct Change {
    pub step: Step,
    pub text: Option<String>,
    /// The names of the fields that change.
    pub fields: String,
    /// The item was held back, and is to be published.
    pub lifts_hold: bool,
    pub new_sets: Vec<(SetSpec, String)>,
    pub history_lines: Vec<String>,
}

/// What a row would take from its item. It shows whether the two may be different things.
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
    /// The user has deleted the item.
    StayDeleted,
}

impl Step {
    /// Whether the candidate is to leave no trace, in the ledger or elsewhere.
    pub fn is_ignored(self) -> bool {
        matches!(self, Self::Outdated | Self::StayDeleted)
    }
}

impl Decision<'_> {
    /// Makes a new item a draft; or, where anyone could read one, leaves it out.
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
