//! The answer that is proposed for a column, from its heading and its cells.

use std::collections::HashMap;
use std::sync::LazyLock;

use super::menu::{REMARKS, STAFF_ONLY, STATUS};
use crate::base::diagnostic::Faults;
use crate::base::yaml;
use crate::exchange::sheet::heading::ColumnHeading;
use crate::exchange::sheet::lookup::Lookup;
use crate::exchange::sheet::mapping::{Cells, ColumnRule, Mapping};
use crate::model::Key;
use crate::model::terms::holding_words;

/// In bytes. A longer cell is a description or a transcript, in which a word such as "closed"
/// rarely means a restriction.
const LONGEST_REMARK: usize = 200;
/// Enough cells to tell whether a column names scans.
const CELLS_TRIED: usize = 50;

static BY_HEADING: LazyLock<HashMap<String, String>> = LazyLock::new(|| {
    let faults = &mut Faults::of("".as_ref());
    let text = include_str!("../../../../templates/presets/proposals.yaml");
    let (document, mut all) = (yaml::parse(text, faults), HashMap::new());
    for pair in document.as_ref().map_or(&[][..], |node| node.pairs("", faults)) {
        let Some(headings) = pair.value.text("", faults) else { continue };
        all.extend(headings.split_whitespace().map(|it| (it.to_owned(), pair.key.to_string())));
    }
    all
});

/// The value of the menu that a heading usually stands for.
pub fn by_heading(heading: &str) -> Option<&'static str> {
    let heading = ColumnHeading::of(heading);
    // Words in brackets may change the heading's meaning, as in `Title [not public]`.
    BY_HEADING.get(&heading.bare).filter(|_| heading.lang.is_empty()).map(String::as_str)
}

/// The cells that may say that their row must stay offline.
pub fn holding_cells<'a>(cells: &Cells<'a>) -> impl Iterator<Item = &'a str> + use<'a> {
    let is_remarks = by_heading(&cells.column.heading) == Some(STAFF_ONLY);
    let remarks = cells.filled().filter(move |cell| is_remarks || cell.len() <= LONGEST_REMARK);
    remarks.filter(|cell| holding_words::in_statement(cell))
}

/// The menu's value to propose for a column. One that is not recognised is proposed as staff only.
pub fn for_column(cells: &Cells, mapping: &Mapping, lookup: &Lookup) -> &'static str {
    let heading = &cells.column.heading;
    let is_taken = |key| mapping.columns.iter().any(|entry| entry.rule.key() == Some(key));
    // A caption may well say "Road closed", so a title counts as a restriction only if the whole
    // cell is one.
    let is_title = by_heading(heading) == Some(Key::Title.name());
    let has_limit = holding_cells(cells).any(|cell| !is_title || holding_words::is_limit(cell));
    match by_heading(heading) {
        // The keeper ticks the statements of rights in a question of their own.
        Some("rights") if !cells.column.hidden => "rights",
        Some("title") if !cells.column.hidden && !has_limit && is_taken(Key::Title) => {
            "description"
        }
        Some(value)
            if !cells.column.hidden && !has_limit && ![STAFF_ONLY, "note"].contains(&value) =>
        {
            value
        }
        None if may_be_status(cells, mapping) => STATUS,
        _ if holding_cells(cells).next().is_some() => REMARKS,
        Some("note") if !cells.column.hidden => "note",
        None if !cells.column.hidden && !is_taken(Key::File) && names_scans(cells, lookup) => {
            "file"
        }
        _ => STAFF_ONLY,
    }
}

/// Whether the column may decide what is published: its heading suggests so, or another column with
/// that heading does.
pub fn may_be_status(cells: &Cells, mapping: &Mapping) -> bool {
    let heading = &cells.column.heading;
    holding_words::in_heading(heading)
        || mapping.rule(heading).is_some_and(ColumnRule::guards_publication)
}

/// Whether most cells name a scan of the archive. Bare numbers do not count, because boxes and
/// shelves are numbered just as scans are.
fn names_scans(cells: &Cells, lookup: &Lookup) -> bool {
    let tried = || cells.filled().take(CELLS_TRIED);
    let is_scan = |cell: &&str| {
        crate::archive::is_page(cell) && lookup.archive.files.fitting(cell).len() == 1
    };
    tried().filter(is_scan).count() * 2 > tried().count()
}
