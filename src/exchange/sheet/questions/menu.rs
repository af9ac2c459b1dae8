//! What a column can be, in the keeper's words, and the rule that each answer stands for.

use crate::base::xml::XmlText;
use crate::exchange::merge::Field;
use crate::exchange::question::Choice;
use crate::exchange::sheet::heading::ColumnHeading;
use crate::exchange::sheet::holding::CellLists;
use crate::exchange::sheet::lookup::Lookup;
use crate::exchange::sheet::mapping::{self, Cells, ColumnRule};
use crate::exchange::sheet::preset::Preset;
use crate::model::Key;

pub const STAFF_ONLY: &str = "private";
pub const REMARKS: &str = "remarks";
pub const STATUS: &str = "status";
pub const LEAVE_OUT: &str = "ignore";
const PEOPLE: &str = "people";

/// Each value is also what a mapping says, except for `people` and `remarks`.
const MENU: [(&str, &str); 15] = [
    ("title", "Title"),
    ("date", "Date"),
    ("spatial", "Place"),
    (PEOPLE, "People (shown or named)"),
    ("subject", "Subjects"),
    ("sets", "Collection"),
    ("file", "Scan"),
    ("identifier", "Number"),
    ("note", "Public note"),
    (STAFF_ONLY, "Staff only"),
    (REMARKS, "Staff only, and some cells keep their row offline"),
    (STATUS, "Decides what is published"),
    (LEAVE_OUT, "Leave out"),
    ("description", "Description"),
    ("creator", "Creator (author or photographer)"),
];
const OTHER_WORDS: [(&str, &str); 4] = [
    ("parent", "The number of the album that the row is a page of"),
    ("order", "The order of pages"),
    ("latitude", "Latitude"),
    ("longitude", "Longitude"),
];

/// The menu for a column. It has no "Staff only" in a public repository, because anyone could read
/// such values there.
pub fn choices(has_holding_remarks: bool, source_is_public: bool) -> Vec<Choice> {
    let first = MENU.iter().filter_map(|&(value, label)| match value {
        REMARKS if !has_holding_remarks => None,
        REMARKS if source_is_public => {
            Some(Choice::new(value, "Leave out, but some cells keep their row offline"))
        }
        STAFF_ONLY if source_is_public => None,
        LEAVE_OUT if source_is_public => {
            Some(Choice::new(value, "Leave out (a public repository has no Staff only)"))
        }
        _ => Some(Choice::new(value, label)),
    });
    let is_other = |key: &&Key| **key != Key::Id && MENU.iter().all(|it| it.0 != key.name());
    let keys = Key::ALL.iter().filter(is_other).map(|key| Choice::new(key.name(), key.name()));
    first.chain(keys).chain(OTHER_WORDS.map(|(value, label)| Choice::new(value, label))).collect()
}

/// The rule for a value of the menu, with the separators that the column's cells need.
pub fn rule(value: &str, cells: &Cells, preset: &Preset, lookup: &Lookup) -> Option<ColumnRule> {
    let word = match value {
        REMARKS => {
            let cells = Some(CellLists::for_remarks(&cells.column.name));
            return Some(ColumnRule::Status { cells, keeps_access: false });
        }
        PEOPLE => Key::Subject.name(),
        word => word,
    };
    match ColumnRule::named(word).ok()? {
        ColumnRule::Values(mut rule) if rule.field.key != Key::Private => {
            let (key, heading) = (rule.field.key, &cells.column.heading);
            rule.field = Field::new(key, ColumnHeading::of(heading).lang).unwrap_or(rule.field);
            rule.label = XmlText::new(heading).ok().filter(|it| key == Key::Note && !it.is_empty());
            Some(mapping::fitted_to_cells(rule, cells, preset, lookup))
        }
        rule => Some(rule.for_column(&cells.column.name)),
    }
}
