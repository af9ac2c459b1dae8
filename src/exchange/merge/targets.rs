//! Chooses the fields in which a candidate is compared with its item.

use std::borrow::Cow;

use super::candidate::{Candidate, Intent, Origin, Target};
use super::destination::ExistingItem;
use super::field::Field;
use super::history::{Checksums, TAKEN_DOWN};
use crate::model::Key;

/// A harvest may have fetched files and replaced addresses. A spreadsheet from the same system
/// still has the old values for these keys, and must not bring them back.
const KEPT_FROM_HARVEST: [Key; 5] = [Key::Url, Key::OldUrl, Key::File, Key::Thumbnail, Key::Sets];

/// The targets are sorted. `joined` is the harvested item that the row was matched to, if any.
pub fn of<'t>(
    candidate: &mut Candidate<'t>,
    last: &Checksums,
    joined: Option<&ExistingItem>,
) -> Cow<'t, [Target]> {
    let mut targets = std::mem::take(&mut candidate.targets);
    let is_down = candidate.intent == Intent::TakeDown;
    let is_record = matches!(candidate.origin, Origin::Record(_));
    let mut more = Vec::new();
    if is_record || is_down {
        more.extend(Field::all_of(&candidate.values).into_iter().chain(last.fields()));
    } else if last.has_mark(TAKEN_DOWN) {
        more.push(Field::plain(Key::Status));
    }
    if more.is_empty() && joined.is_none() && candidate.omitted.is_empty() {
        return targets;
    }
    let all = targets.to_mut();
    all.extend(more.into_iter().map(Target::new));
    all.sort_by(|a, b| a.field.cmp(&b.field));
    all.dedup_by(|a, b| a.field == b.field);
    let belongs_to_harvest = |key: Key| {
        let has =
            |item: &ExistingItem| key == Key::Url || item.values.iter().any(|it| it.key == key);
        KEPT_FROM_HARVEST.contains(&key) && joined.is_some_and(has)
    };
    let keeps_identifier = is_down || joined.is_some() || is_record;
    all.retain(|Target { field, .. }| {
        !(belongs_to_harvest(field.key)
            || field.key == Key::OaiIdentifier && keeps_identifier
            || candidate.omitted.contains(field))
    });
    // A takedown empties these fields. They count as remapped, so that the row is not taken for an
    // old copy when it fills them again.
    for target in all.iter_mut().filter(|target| is_down && target.field.key != Key::Status) {
        target.remapped = true;
    }
    targets
}
