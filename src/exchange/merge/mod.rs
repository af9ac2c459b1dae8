//! The one way in for sheets, harvests and folders of scans: a three-way merge of what a source
//! says now, what it said last time, and what the item says.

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
/// All exported sheets share the mapping of this name, whatever they are called.
pub const EXPORT_MAPPING: &str = "oaigen-export";
