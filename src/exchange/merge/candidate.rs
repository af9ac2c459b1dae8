//! What a source offers to the archive.

use std::borrow::Cow;
use std::collections::HashMap;

use super::field::Field;
use crate::exchange::question::Answers;
use crate::model::Value;
use crate::model::oai::{Datestamp, SetSpec};

/// Where the candidates come from, and what the keeper has said about them.
#[derive(Default)]
pub struct Source<'a> {
    /// Only a sheet has one.
    pub name: &'a str,
    /// The keeper has said that the file is this source.
    pub is_named_by_keeper: bool,
    /// What its ids would start with, if they turn out to clash with those of other items.
    pub prefix_if_new: &'a str,
    /// Its rows do not say whether they are public.
    pub lacks_status: bool,
    pub conflicts: Conflicts,
    pub answers: Option<&'a Answers>,
    /// The [`Plan::renamed`](super::Plan::renamed) of an earlier plan for the same rows.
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
    /// May be empty beside an `oai_identifier`.
    pub id: String,
    /// In the order of keys.
    pub values: Vec<Value>,
    /// The fields that a row speaks for, in their order. A record speaks for all that it has had.
    pub targets: Cow<'a, [Target]>,
    /// Fields that have values which the candidate could not carry.
    pub omitted: Vec<Field>,
    /// Sets that the settings lack, with their names.
    pub new_sets: Vec<(SetSpec, String)>,
    pub origin: Origin<'a>,
    pub intent: Intent,
}

/// What a candidate is.
#[derive(Default)]
pub enum Origin<'a> {
    /// A row of a sheet that the keeper or another system made.
    #[default]
    Row,
    /// A row of an `oaigen export`, with the checksums of its item as it was then.
    ExportedRow(&'a str),
    Record(Harvested),
    Scan,
}

pub struct Harvested {
    /// Tells an old state of the record from a new one.
    pub stamp: Datestamp,
    /// How it was harvested, for the history to keep.
    pub options: String,
    /// Its datestamp and values at an import that the history does not know.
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
    /// Held back where anyone can read the folder. No item is made; one that is there is
    /// withdrawn, and loses the text that the source gave it.
    TakeDown,
    /// The source has deleted it.
    Delete,
    /// It is not imported, but its item is not gone from the source.
    Skip,
}

#[derive(Clone, Debug)]
pub struct Target {
    pub field: Field,
    pub name: String,
    /// Its columns are mapped otherwise than at the last import, so earlier values say nothing.
    pub remapped: bool,
    /// The source no longer speaks for it, so what the source put there is taken out again.
    pub released: bool,
}

impl Target {
    pub fn new(field: Field) -> Self {
        Self { name: field.to_string(), field, remapped: false, released: false }
    }
}
