//! An import's errors and warnings, with those that have one remedy together.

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

/// `mapping` is the file in which the sheet's answers are kept.
pub fn shown(request: &Request, all: &[Diagnostic], mapping: Option<&Path>) -> Vec<Value> {
    let root = format!("{}{MAIN_SEPARATOR}", request.root().display());
    let plain = |text: &str| quote_within(&text.replace(&root, ""), MOST_LETTERS);
    let one = |diagnostic: &&Diagnostic| {
        // The cause of a fault in the sheet itself says its row and its column.
        let file = Some(request.relative(&diagnostic.path));
        let file =
            file.filter(|file| !file.starts_with(HIDDEN_FOLDER) && diagnostic.path.is_file());
        context! { cause => plain(&diagnostic.cause), file }
    };
    let mut groups = by_remedy(all);
    // The result says in its own words which scans are still to come.
    groups.retain(|(remedy, _)| *remedy != AWAITED_SCAN_REMEDY);
    let group = |(remedy, group): &(&str, Vec<&Diagnostic>)| {
        let in_sheet = mapping.map_or(*remedy, |mapping| before_advice_about(remedy, mapping));
        let needs_other_answer = in_sheet != *remedy;
        let saved_answers = mapping.filter(|mapping| needs_other_answer && mapping.is_file());
        context! {
            causes => Vec::from_iter(group.iter().take(MOST_WITH_ONE_REMEDY).map(one)),
            more => group.len().saturating_sub(MOST_WITH_ONE_REMEDY),
            remedy => plain(in_sheet),
            needs_other_answer,
            saved_answers => saved_answers.map(|mapping| request.relative(mapping)),
        }
    };
    groups.iter().take(MOST_REMEDIES).map(group).collect()
}

/// A remedy says first what to change in the sheet, and after a semicolon what to write in the
/// mapping. The editor offers its questions in place of that second part.
fn before_advice_about<'a>(remedy: &'a str, mapping: &Path) -> &'a str {
    match remedy.find(&mapping.display().to_string()) {
        Some(at) => remedy[..at].rsplit_once("; ").map_or("", |(before, _)| before),
        None => remedy,
    }
}
