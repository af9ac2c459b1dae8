//! Merges the rows of a spreadsheet, the records of a harvest or a folder of scans into the
//! archive.
//!
//! Each row, record or scan first becomes a [`Candidate`]. [`plan`] finds the candidate's item and
//! compares each field three ways: what the source says now, what it said at the last import, and
//! what the item says. That shows which side has changed. The result is a [`Plan`], and nothing is
//! written until the caller accepts it.

mod candidate;
mod changed_ids;
mod clashes;
mod conflicts;
mod decide;
mod decision;
mod destination;
pub mod field;
mod fields;
mod fixes;
mod gone;
mod held_scans;
pub mod history;
mod item_text;
mod last_import;
mod later_pages;
mod matching;
mod plan;
mod scan_drafts;
mod targets;
pub mod three_way;

pub use candidate::{Candidate, Conflicts, Harvested, Intent, Origin, Source, Target};
pub use clashes::{Clash, ClashKind, are_other_items};
pub use decision::Step;
pub(super) use destination::{CLOSED_BY_FOLDER, EXPORTED_ITEM};
pub use destination::{Destination, ExistingItem, first, plain};
pub use field::Field;
pub use fixes::note_fixes;
pub use later_pages::{LaterPage, LaterPages};
pub use matching::ItemIndex;
pub use plan::{ChangedItem, Plan, Problem, ProblemKind, local_part, plan};

/// Where an archive keeps its mappings, and the history of its imports.
pub const FOLDER: &str = "imports";
/// All files made by `oaigen export` are read with the mapping of this name.
pub const EXPORT_MAPPING: &str = "oaigen-export";
