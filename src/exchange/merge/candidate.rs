//! What a source offers to the archive.

use std::borrow::Cow;

use super::field::Field;
use crate::model::Value;
use crate::model::oai::{Datestamp, SetSpec};

pub struct Source<'a> {
    /// What the history calls a sheet.
    pub name: &'a str,
    pub conflicts: Conflicts,
    /// Its rows say whether they are public.
    pub has_status: bool,
}

/// What to do where the source and the item have both changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Conflicts {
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
    /// For a row of an export, the checksums of the item as it was then.
    pub exported: Option<&'a str>,
    /// For a harvested record, its datestamp, which tells an old state from a new one.
    pub harvested: Option<Datestamp>,
    /// How the record was harvested, for the history to keep beside its datestamp.
    pub options: String,
    /// The record's datestamp and values at an import that the history does not know.
    pub earlier: Option<(Datestamp, Vec<Value>)>,
    pub intent: Intent,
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
