//! Finds the published items whose rows have been deleted. No import takes them down by itself.

use std::collections::HashSet;
use std::path::PathBuf;

use super::decide::{Decision, Merge};
use super::history::{self, Checksums, GONE, SHEETS};

#[derive(Default)]
pub struct Gone {
    /// Those that lost their rows since the last import.
    pub newly: Vec<PathBuf>,
    pub earlier: Vec<PathBuf>,
    /// They note that the loss has been reported.
    pub history_lines: Vec<String>,
}

pub fn find(merge: &Merge, decisions: &[Decision]) -> Gone {
    let (archive, mut gone) = (merge.archive, Gone::default());
    let with_row: HashSet<_> = decisions.iter().filter_map(|decision| decision.item).collect();
    let without_row = archive.items.iter().enumerate().filter(|(at, _)| !with_row.contains(at));

    if let Some(exported) = decisions.iter().filter_map(|decision| decision.exported_rows).max() {
        // If the export has all its rows, the other items were made after it.
        if exported == 0 || with_row.len() < exported {
            let published = without_row.filter(|(_, item)| !archive.is_held_by_status(item));
            gone.newly.extend(published.map(|(_, item)| item.path.clone()));
        }
        return gone;
    }
    let mut names: HashSet<_> = decisions.iter().filter_map(|it| it.last_sheet).collect();
    // A file that shares no row with an earlier one is the next batch, whatever it is called.
    let is_next_batch = names.is_empty();
    names.insert(merge.source.name);
    for (at, item) in without_row {
        let short_id = &merge.index.short_ids[at];
        let last = archive.history.get(short_id, SHEETS).filter(|(sheet, _)| names.contains(sheet));
        let Some((sheet, sums)) = last.filter(|_| !archive.is_held_by_status(item)) else {
            continue;
        };
        let mut sums = Checksums::parse(sums);
        let was_reported = sums.has_mark(GONE);
        if !was_reported {
            sums.set_mark(GONE, true);
            gone.history_lines.push(history::line(short_id, SHEETS, sheet, &sums));
        }
        let list = if was_reported || is_next_batch { &mut gone.earlier } else { &mut gone.newly };
        list.push(item.path.clone());
    }
    gone
}
