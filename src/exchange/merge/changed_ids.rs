//! Notices rows that would become second items because their ids have changed, as when a
//! spreadsheet program makes `7` of `007`.

use std::collections::{HashMap, HashSet};

use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::decide::{Decision, Merge};
use super::history::SHEETS;
use super::matching::unique;
use crate::model::{Key, Value};

/// A hash of the titles and files, by which an item is known apart from its id.
pub fn likeness(values: &[Value]) -> Option<u64> {
    let own = values.iter().filter(|value| matches!(value.key, Key::Title | Key::File));
    own.fold(None, |hash, it| Some(xxh3_64_with_seed(it.text.as_bytes(), hash.unwrap_or(0))))
}

/// Each new row that is like an item without a row, by its place, with that item's.
pub fn find(merge: &Merge, decisions: &[Decision]) -> Vec<(usize, usize)> {
    let (archive, items) = (merge.archive, &merge.archive.items);
    if decisions.iter().all(|decision| decision.likeness.is_none()) {
        return Vec::new();
    }
    let with_row: HashSet<_> = decisions.iter().filter_map(|decision| decision.item).collect();
    let names = decisions.iter().filter_map(|it| it.last_sheet).chain([merge.source.name]);
    let names: HashSet<_> = names.collect();
    let without_row = (0..items.len()).filter(|at| !with_row.contains(at)).filter_map(|at| {
        let (sheet, _) = archive.history.get(&merge.index.short_ids[at], SHEETS)?;
        Some((at, likeness(&items[at].values)?, names.contains(sheet)))
    });
    let without_row: Vec<_> = without_row.collect();
    let own = without_row.iter().filter(|(.., is_own)| *is_own);
    let in_own_sheet = unique(own.map(|(at, likeness, _)| (*likeness, *at)));
    let any = without_row.iter().map(|(at, it, _)| ((as_number(&items[*at].id), *it), *at));
    let by_number: HashMap<_, _> = any.collect();

    let former = |decision: &Decision| {
        let likeness = decision.likeness?;
        let same_number = by_number.get(&(as_number(&decision.id), likeness)).copied();
        same_number.or_else(|| *in_own_sheet.get(&likeness)?)
    };
    decisions.iter().enumerate().filter_map(|(at, it)| Some((at, former(it)?))).collect()
}

/// The id without the zeros that a number would lose.
fn as_number(id: &str) -> &str {
    let id = id.trim_start_matches('0');
    if id.contains('.') { id.trim_end_matches('0').trim_end_matches('.') } else { id }
}
