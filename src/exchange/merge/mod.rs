//! The one way in for sheets, harvests and folders of scans: a three-way merge of what a source
//! says now, what it said last time, and what the item says.

mod candidate;
mod changed_ids;
mod decide;
mod destination;
pub mod field;
pub mod first_line;
mod gone;
pub mod history;
mod id_clashes;
mod item_text;
mod last_import;
mod matching;
mod plan;
mod targets;
mod three_way;

pub use candidate::{Candidate, Conflicts, Harvested, Intent, Origin, Source, Target};
pub use decide::Step;
pub use destination::{Destination, Existing, first, plain};
pub use field::Field;
pub use matching::ItemIndex;
pub use plan::{ChangedItem, Plan, Problem, ProblemKind, own_part, plan};

/// Where an archive keeps its mappings, and the history of its imports.
pub const FOLDER: &str = "imports";
