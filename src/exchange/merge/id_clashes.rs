//! Notices rows whose ids are those of other things, as when two sheets both count from 1, or a
//! sheet has been renumbered.

use std::collections::{HashMap, HashSet};

use super::candidate::{Candidate, Target};
use super::decide::Decision;
use super::destination::{Existing, first};
use super::field::{Checksum, EMPTY};
use crate::model::Key;

/// A row replaces the title or the file by which its item is known.
pub struct Replacement {
    /// `None` if the title stays.
    new_title: Option<String>,
    /// The fields, other than the id, in which the two still agree. `None` if the new title is
    /// much like the old, or comes from another column.
    agreed: Option<Vec<Checksum>>,
}

pub struct IdClash {
    /// Places among the candidates. Never empty.
    pub rows: Vec<usize>,
    /// The rows have each other's titles.
    pub is_shift: bool,
}

impl Replacement {
    pub fn of(
        changes: &[&Target],
        all: &[Target],
        item: &Existing,
        row: &Candidate,
    ) -> Option<Self> {
        let replaced = |key| {
            let has = |values, target: &Target| target.field.checksum(values) != EMPTY;
            let mut own = changes.iter().filter(|target| target.field.key == key);
            own.find(|target| has(&item.values, target) && has(&row.values, target))
        };
        let Some(title) = replaced(Key::Title) else {
            return replaced(Key::File).map(|_| Self { new_title: None, agreed: None });
        };
        let (old, new) = (first(&item.values, Key::Title)?, first(&row.values, Key::Title)?);
        let is_alike = strsim::sorensen_dice(&old.to_lowercase(), &new.to_lowercase()) >= 0.5;
        let agreed = all.iter().filter_map(|Target { field, .. }| {
            let sum = field.checksum(&row.values);
            let is_id = row.values.iter().any(|it| field.holds(it) && row.id.contains(&*it.text));
            (sum != EMPTY && !is_id && sum == field.checksum(&item.values)).then_some(sum)
        });
        let agreed = || Vec::from_iter(agreed.collect::<HashSet<_>>());
        Some(Self {
            new_title: (old != new).then(|| new.to_owned()),
            agreed: (!is_alike && !title.remapped).then(agreed),
        })
    }
}

/// A row that replaces something, with its place and its item's title.
type Replacing<'a> = (usize, &'a Replacement, Option<&'a str>);

/// The rows of the sheet `name` that may be about other things than their items.
pub fn find(decisions: &[Decision], items: &[Existing], name: &str) -> Option<IdClash> {
    let title_of = |decision: &Decision| first(&items[decision.item?].values, Key::Title);
    let from_sheets = decisions.iter().enumerate().filter(|(_, it)| it.last_sheet.is_some());
    let replacing =
        from_sheets.filter_map(|(at, it)| Some((at, it.replacement.as_ref()?, title_of(it))));
    let replacing: Vec<Replacing> = replacing.collect();
    replacing.first()?;

    let mut uses: HashMap<&str, usize> = HashMap::new();
    for title in items.iter().filter_map(|item| first(&item.values, Key::Title)) {
        *uses.entry(title).or_default() += 1;
    }
    let is_unique = |title: &str| uses.get(title) == Some(&1);
    // A sheet is an earlier one under a new name only if a row keeps a title that no other item has.
    let same = decisions.iter().filter(|it| it.keeps_title && title_of(it).is_some_and(is_unique));
    let own_names: HashSet<_> = same.filter_map(|it| it.last_sheet).chain([name]).collect();
    let is_own = |it: &Decision| it.last_sheet.is_some_and(|sheet| own_names.contains(sheet));

    let foreign = replacing.iter().map(|(at, ..)| *at).filter(|at| !is_own(&decisions[*at]));
    let known = decisions.iter().filter(|decision| is_own(decision)).count();
    let clash =
        |rows: Vec<usize>, is_shift| (!rows.is_empty()).then_some(IdClash { rows, is_shift });
    clash(foreign.collect(), false)
        .or_else(|| clash(shifted(&replacing, is_unique), true))
        .or_else(|| clash(mostly_unlike(&replacing, known), false))
}

/// The rows that take the title which another row gives up, and no other item has.
fn shifted(rows: &[Replacing], is_unique: impl Fn(&str) -> bool) -> Vec<usize> {
    let retitled =
        rows.iter().filter_map(|(at, it, old)| Some((*at, it.new_title.as_deref()?, (*old)?)));
    let given_up: HashSet<_> = retitled.clone().map(|(.., old)| old).collect();
    let taken = retitled.filter(|(_, new, _)| given_up.contains(new) && is_unique(new));
    taken.map(|(at, ..)| at).collect()
}

/// The unlike rows, if they are nearly all of the `known` ones. Nothing records that a file of the
/// same name is another sheet, so this is a guess, which can only stop an import.
fn mostly_unlike(rows: &[Replacing], known: usize) -> Vec<usize> {
    let unlike = rows.iter().filter_map(|(at, it, _)| Some((*at, it.agreed.as_ref()?)));
    let mut uses: HashMap<Checksum, usize> = HashMap::new();
    for sum in unlike.clone().flat_map(|(_, agreed)| agreed) {
        *uses.entry(*sum).or_default() += 1;
    }
    let untied = unlike.filter(|(_, agreed)| agreed.iter().all(|sum| uses[sum] > 1));
    let untied: Vec<_> = untied.map(|(at, _)| at).collect();
    if untied.len() > 1 && untied.len() * 4 > known * 3 { untied } else { Vec::new() }
}
