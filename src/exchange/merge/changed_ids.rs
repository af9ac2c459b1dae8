//! Notices rows that would become second items because their ids have changed, as when a
//! spreadsheet program makes `7` of `007`.

use std::collections::{HashMap, HashSet};

use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::candidate::Conflicts;
use super::conflicts::Settlement;
use super::decide::Merge;
use super::decision::{Change, Decision};
use super::matching::unique;
use crate::model::{Key, Value};

/// A hash of the titles and files, by which an item can be recognised when its id has changed.
pub fn content_hash(values: &[Value]) -> Option<u64> {
    let own = values.iter().filter(|value| matches!(value.key, Key::Title | Key::File));
    own.fold(None, |hash, it| Some(xxh3_64_with_seed(it.text.as_bytes(), hash.unwrap_or(0))))
}

/// Raises a conflict for each new row that looks like an item which has lost its row. Returns the
/// rows that are settled to be those items, as a map from the row's short id to the item's.
pub fn resolve(merge: &Merge, decisions: &mut [Decision]) -> HashMap<String, String> {
    let (items, mut renamed) = (&merge.archive.items, HashMap::new());
    if merge.source.conflicts == Conflicts::UseSource {
        return renamed;
    }
    for (row, item) in find(merge, decisions) {
        let (decision, former) = (&mut decisions[row], &items[item].id);
        let cause = format!(
            "this row has the title and files of the item `{former}` but another id, so it would become a second item"
        );
        // Two items may share a title, so the row can take over the item only if their ids are also
        // the same number.
        let is_same_number = as_number(former) == as_number(&decision.subject.id);
        let keep = match is_same_number {
            true => format!("It is the item `{former}`, which keeps its id"),
            false => "Leave the row out until it has that id again".to_owned(),
        };
        let labels = [keep.as_str(), "It is another item: add it"];
        let conflict = merge.source.conflict(&decision.subject.id, None, cause, labels);
        match conflict.settlement {
            Settlement::Open(_) | Settlement::UseSource => {}
            _ if is_same_number => {
                let row = decision.subject.short_id.clone().unwrap_or_default();
                renamed.insert(row, merge.index.short_ids[item].clone());
            }
            _ => decision.change = Change::default(),
        }
        decision.conflicts.push(conflict);
    }
    renamed
}

/// Pairs the index of each new row with the index of the item that it looks like.
fn find(merge: &Merge, decisions: &[Decision]) -> Vec<(usize, usize)> {
    let (history, items) = (&merge.archive.history, &merge.archive.items);
    if decisions.iter().all(|decision| decision.subject.content_hash.is_none()) {
        return Vec::new();
    }
    let with_row: HashSet<_> = decisions.iter().filter_map(|it| it.subject.item).collect();
    let without_row = (0..items.len()).filter(|at| !with_row.contains(at)).filter_map(|at| {
        let sources = history.row(&merge.index.short_ids[at])?.sources;
        Some((at, content_hash(&items[at].values)?, sources.has(merge.source.name)))
    });
    let without_row: Vec<_> = without_row.collect();
    let own = without_row.iter().filter(|(.., is_own)| *is_own);
    let in_own_sheet = unique(own.map(|(at, content_hash, _)| (*content_hash, *at)));
    // If every id has lost its zeros, the file is not recognised as its earlier source. So the
    // items of all sources are searched by number too.
    let any = without_row.iter().map(|(at, it, _)| ((as_number(&items[*at].id), *it), *at));
    let by_number: HashMap<_, _> = any.collect();

    let former = |decision: &Decision| {
        let content_hash = decision.subject.content_hash?;
        let same_number = by_number.get(&(as_number(&decision.subject.id), content_hash)).copied();
        same_number.or_else(|| *in_own_sheet.get(&content_hash)?)
    };
    decisions.iter().enumerate().filter_map(|(at, it)| Some((at, former(it)?))).collect()
}

/// The id as a spreadsheet program would write it as a number: `7` for `007`, and `1.1` for `1.10`.
fn as_number(id: &str) -> &str {
    let id = id.trim_start_matches('0');
    if id.contains('.') { id.trim_end_matches('0').trim_end_matches('.') } else { id }
}
