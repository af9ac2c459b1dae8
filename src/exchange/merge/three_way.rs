//! Compares a candidate with its item, field by field.
//!
//! A field that says what it said last time leaves the item alone. One that has changed may replace
//! the item's values only if those have not changed too, and it does not go back to something older.

use chrono::NaiveDate;

use super::candidate::{Conflicts, Target};
use super::destination::Existing;
use super::field::{EMPTY, Field};
use super::history::Checksums;
use crate::archive::policy::holds::held_until;
use crate::base::diagnostic::shown;
use crate::base::text::excerpt;
use crate::base::yaml;
use crate::model::{Key, Value};

/// How much of two texts is shown before the place where they differ, and in all.
const LEAD_IN: usize = 25;
const MOST_SHOWN: usize = 80;

pub struct ThreeWay<'a> {
    pub offered: &'a [Value],
    pub item: Option<&'a Existing>,
    /// What another source put in the item, which is no edit of the user's.
    pub replaceable: Checksums<'a>,
    /// For a row of an export, the name of the sheet that its item came from, and what that said.
    pub sheet: Option<(&'a str, Checksums<'a>)>,
    /// The source has no earlier states that a value could go back to.
    pub forgets: bool,
    /// Nothing may stop it, so what has been edited stays in the item.
    pub is_takedown: bool,
    pub conflicts: Conflicts,
    /// "sheet" or "source".
    pub source_noun: &'a str,
}

#[derive(Default)]
pub struct Differences<'t> {
    /// The fields in which the candidate replaces the item's values.
    pub changes: Vec<&'t Target>,
    pub conflicts: Vec<(Field, String)>,
    /// The checksums have changed.
    pub has_changed: bool,
}

impl ThreeWay<'_> {
    /// `sums` is what the candidate said last time, and is brought up to date.
    pub fn run<'t>(&self, targets: &'t [Target], sums: &mut Checksums) -> Differences<'t> {
        let mut found = Differences::default();
        for target in targets {
            let (Target { field, name, .. }, last) = (target, sums.latest(&target.name));
            let offered = field.checksum(self.offered);
            let is_hold = hold(field.key, self.offered).is_some();
            if offered == last && !(is_hold && target.remapped) {
                continue;
            }
            let own = self.item.map_or(EMPTY, |item| field.checksum(&item.values));
            let replaces = offered != own;
            // No conflict may keep public what the source now holds back.
            let is_stricter =
                |item: &Existing| hold(field.key, self.offered) > hold(field.key, &item.values);
            if let Some(item) = self.item.filter(|item| replaces && !is_stricter(item)) {
                let is_edited =
                    own != last && (own == EMPTY || own != self.replaceable.latest(name));
                let is_old = !target.remapped && sums.has_moved_on_from(name, offered);
                // Such a row stands among an export's other drafts, and looks like them.
                let holder = self.sheet.as_ref().filter(|(_, said)| {
                    hold(field.key, self.offered) < hold(field.key, &item.values)
                        && said.latest(name) == own
                });
                if is_edited && (self.is_takedown || is_hold && field.key == Key::Status) {
                    continue;
                } else if is_edited || is_old || holder.is_some() {
                    let cause = match holder {
                        Some((sheet, _)) => format!(
                            "the sheet `{sheet}` holds {} back, and this would publish it",
                            shown(&item.path).display()
                        ),
                        None => self.conflict(item, target, is_edited),
                    };
                    found.conflicts.push((field.clone(), cause));
                    if self.conflicts != Conflicts::UseSource {
                        continue;
                    }
                }
            }
            found.changes.extend(replaces.then_some(target));
            found.has_changed |= sums.note(name, offered, self.forgets || target.remapped);
        }
        found
    }

    fn conflict(&self, item: &Existing, target: &Target, is_edited: bool) -> String {
        let texts = [self.offered, &item.values].map(|values| spelled(&target.field, values));
        let ([theirs, ours], source) = (where_they_differ(&texts), self.source_noun);
        let path = shown(&item.path).display();
        if target.released {
            return format!(
                "its column no longer gives `{}`, but {path} says {ours}, which was edited there",
                target.name
            );
        }
        let why = match is_edited {
            true => format!("which did not come from this {source}"),
            false => format!("from a later version of the {source}"),
        };
        format!("the {source} says {theirs}, but {path} says {ours}, {why}")
    }
}

/// Until when the values of this key hold their item back.
fn hold(key: Key, values: &[Value]) -> Option<NaiveDate> {
    held_until(values.iter().find(|value| value.key == key)?)
}

fn spelled(field: &Field, values: &[Value]) -> String {
    let one = |value: &Value| {
        let details = value.details_but_lang();
        let details = details.map(|(detail, text)| format!(" ({}: {text})", detail.name()));
        [value.text.to_string()].into_iter().chain(details).collect::<String>()
    };
    let own = values.iter().filter(|value| field.holds(value));
    own.map(one).collect::<Vec<_>>().join(" | ")
}

/// Both texts from shortly before the first character in which they differ.
fn where_they_differ(texts: &[String; 2]) -> [String; 2] {
    let common = texts[0].chars().zip(texts[1].chars()).take_while(|(a, b)| a == b).count();
    let skipped = if common > 2 * LEAD_IN { common - LEAD_IN } else { 0 };
    texts.each_ref().map(|text| {
        let rest: String = text.chars().skip(skipped).take(2 * MOST_SHOWN).collect();
        match (text.is_empty(), skipped) {
            (true, _) => "nothing".to_owned(),
            (_, 0) => yaml::quoted(&excerpt(&rest, MOST_SHOWN)),
            _ => yaml::quoted(&format!("…{}", excerpt(&rest, MOST_SHOWN))),
        }
    })
}
