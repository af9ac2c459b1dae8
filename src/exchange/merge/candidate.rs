//! What the merge takes in: the candidates, and the source that they come from.

use std::borrow::Cow;
use std::collections::HashMap;

use super::field::Field;
use crate::exchange::question::Answers;
use crate::model::Value;
use crate::model::oai::{Datestamp, SetSpec};

/// Where the candidates come from, and what the keeper has said about them.
#[derive(Default)]
pub struct Source<'a> {
    /// The name of a spreadsheet's source. It is empty for a harvest and for scans.
    pub name: &'a str,
    /// The keeper has said which source the file is, with `--source`.
    pub is_named_by_keeper: bool,
    /// The prefix that its ids get if the keeper says that its rows are not the existing items.
    pub prefix_if_new: &'a str,
    /// Its rows do not say whether they are public.
    pub lacks_status: bool,
    pub conflicts: Conflicts,
    pub answers: Option<&'a Answers>,
    /// Rows whose ids have changed, as a first plan found them: see
    /// [`Plan::renamed`](super::Plan::renamed).
    pub renamed: HashMap<String, String>,
}

/// What to do where the source and the item have both changed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Conflicts {
    #[default]
    Stop,
    KeepItems,
    UseSource,
}

/// One row, record or scan.
#[derive(Default)]
pub struct Candidate<'a> {
    /// It may be empty if the values have an `oai_identifier`.
    pub id: String,
    /// Sorted by key.
    pub values: Vec<Value>,
    /// The fields that the row's columns can change, sorted. A harvested record leaves this empty,
    /// because it can change any field that it has ever had.
    pub targets: Cow<'a, [Target]>,
    /// Fields that the import must leave as they are, such as one that was too long to export.
    pub omitted: Vec<Field>,
    /// The collections that the settings do not have yet, with their names.
    pub new_sets: Vec<(SetSpec, String)>,
    pub origin: Origin<'a>,
    pub intent: Intent,
}

#[derive(Default)]
pub enum Origin<'a> {
    /// A row of a spreadsheet that the keeper or another system made.
    #[default]
    Row,
    /// A row of an `oaigen export`, with the checksums of its item as it was then.
    ExportedRow(&'a str),
    Record(Harvested),
    Scan,
}

pub struct Harvested {
    /// The record's datestamp, which shows whether the archive already has a later version.
    pub stamp: Datestamp,
    /// Its format, and whether its files were fetched. The history keeps this.
    pub options: String,
    /// The record's datestamp and values when version 0.1 imported it, which left no line in the
    /// history.
    pub earlier: Option<(Datestamp, Vec<Value>)>,
}

impl<'a> Origin<'a> {
    pub fn exported(&self) -> Option<&'a str> {
        if let Self::ExportedRow(sums) = self { Some(sums) } else { None }
    }

    pub fn stamp(&self) -> Option<Datestamp> {
        if let Self::Record(record) = self { Some(record.stamp) } else { None }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Intent {
    #[default]
    Write,
    /// The candidate is held back, and anyone can read the archive's repository, so not even a
    /// draft may be written. An existing item is taken down, and loses the text that this source
    /// gave it.
    TakeDown,
    /// The source has deleted it.
    Delete,
    /// The candidate is not imported. Its item still counts as having a row.
    Skip,
}

/// A field that a candidate can change.
#[derive(Clone, Debug)]
pub struct Target {
    pub field: Field,
    /// The field's name in the history.
    pub name: String,
    /// The mapping of its columns has changed since the last import, so its values cannot be
    /// compared with earlier ones.
    pub remapped: bool,
    /// No column is mapped to it any more, so the values that this source put there are removed.
    pub released: bool,
}

impl Target {
    pub fn new(field: Field) -> Self {
        Self { name: field.to_string(), field, remapped: false, released: false }
    }
}
