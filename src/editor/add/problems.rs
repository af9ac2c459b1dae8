//! Shows an import's errors and warnings. Those that have the same remedy are grouped.

use std::path::{MAIN_SEPARATOR, Path};

use minijinja::{Value, context};

use crate::archive::changes::HIDDEN_FOLDER;
use crate::base::diagnostic::Diagnostic;
use crate::base::text::quote_within;
use crate::editor::Request;
use crate::exchange::sheet::{AWAITED_SCAN_REMEDY, by_remedy};

const MOST_REMEDIES: usize = 50;
const MOST_WITH_ONE_REMEDY: usize = 10;
const MOST_LETTERS: usize = 400;

/// `mapping` is the file in which the answers about the spreadsheet are kept.
pub fn shown(request: &Request, all: &[Diagnostic], mapping: Option<&Path>) -> Vec<Value> {
    let root = format!("{}{MAIN_SEPARATOR}", request.root().display());
    let plain = |text: &str| quote_within(&text.replace(&root, ""), MOST_LETTERS);
    let one = |diagnostic: &&Diagnostic| {
        // An uploaded spreadsheet needs no link, since the cause names the row and the column.
        let file = Some(request.relative(&diagnostic.path));
        let file =
            file.filter(|file| !file.starts_with(HIDDEN_FOLDER) && diagnostic.path.is_file());
        context! { cause => plain(&diagnostic.cause), file }
    };
    let mut groups = by_remedy(all);
    // The result says in its own words which scans are still to come.
    groups.retain(|(remedy, _)| *remedy != AWAITED_SCAN_REMEDY);
    let group = |(remedy, group): &(&str, Vec<&Diagnostic>)| {
        // In place of advice to edit the mapping, the editor offers its questions again.
        let in_sheet = mapping.and(group[0].remedy_in_spreadsheet.as_deref());
        let needs_other_answer = in_sheet.is_some();
        let saved_answers = mapping.filter(|mapping| needs_other_answer && mapping.is_file());
        context! {
            causes => Vec::from_iter(group.iter().take(MOST_WITH_ONE_REMEDY).map(one)),
            more => group.len().saturating_sub(MOST_WITH_ONE_REMEDY),
            remedy => plain(in_sheet.unwrap_or(remedy)),
            needs_other_answer,
            saved_answers => saved_answers.map(|mapping| request.relative(mapping)),
        }
    };
    groups.iter().take(MOST_REMEDIES).map(group).collect()
}
