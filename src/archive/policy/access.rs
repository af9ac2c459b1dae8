//! Decides from an item's statements of rights and access whether its files are closed.
//!
//! The rules err on the side of closing: wording that may limit access closes the files until the
//! keeper says, in the item or in the settings, that it means open.

use std::path::Path;

use chrono::NaiveDate;

use crate::archive::ArchiveItem;
use crate::model::settings::web_address;
use crate::model::terms::access::{Access, EMBARGOED, OPEN};
use crate::model::terms::dates;
use crate::model::{Key, Settings, Value, date};

/// A statement that keeps an item's files closed.
#[derive(Clone, Copy, Debug)]
pub struct Barrier<'a> {
    pub statement: &'a Value,
    /// The level of access that it names. `None` if neither we nor the settings know the wording.
    pub level: Option<&'static Access>,
    /// The day on which the files open, if this is an embargo that has an end.
    pub until: Option<NaiveDate>,
}

/// Every statement, in the item or in its folders' defaults, that keeps its files closed today.
///
/// Those that name a known level come first. Messages quote the first barrier, and advice to
/// declare some wording open would not help while a known level closes the files too.
pub fn barriers<'a>(
    item: &'a ArchiveItem,
    settings: &Settings,
    today: NaiveDate,
) -> Vec<Barrier<'a>> {
    barriers_among(item.values.iter().chain(&item.replaced), settings, today)
}

/// As [`barriers`], for values that are not an item yet. They must include the defaults that nearer
/// values have replaced (see [`still_binding`]).
pub(super) fn barriers_among<'a>(
    values: impl Iterator<Item = &'a Value> + Clone,
    settings: &Settings,
    today: NaiveDate,
) -> Vec<Barrier<'a>> {
    let access_rights = values.clone().filter(|value| value.key == Key::AccessRights);
    let is_outweighed = |wording: &Value| {
        access_rights.clone().any(|other| calls_open(other, settings) && outweighs(other, wording))
    };
    let barrier = |statement: &'a Value| {
        let level = level_of(statement, settings);
        let is_embargo = level == Some(&EMBARGOED);
        let until = if is_embargo { dates::embargo_end(values.clone()) } else { None };
        let is_closed = match level {
            // A known level other than "open" closes the files, unless its embargo has ended.
            Some(level) => *level != OPEN && until.is_none_or(|day| day > today),
            // `accessRights` is always about access, so unknown wording there closes them.
            None if statement.key == Key::AccessRights => true,
            // Beside `accessRights: open`, only rights that begin with the name of a level close
            // them, as "Restricted access until 2050" does.
            None if is_outweighed(statement) => Access::limit_at_start(&statement.text, false),
            // Most rights are about copyright. They close the files only if they have words that
            // may limit access.
            None => Access::may_limit(&statement.text),
        };
        is_closed.then_some(Barrier { statement, level, until })
    };
    // The folders' statements count too, unless the item has an `accessRights` of its own.
    let ignores_defaults = values.clone().any(is_own_access_rights);
    let statements = values.clone().filter(|value| is_statement(value));
    let binding = statements.filter(|value| !ignores_defaults || value.defaults().is_none());
    let mut found: Vec<_> = binding.filter_map(barrier).collect();
    found.sort_by_key(|barrier| barrier.level.is_none());
    found
}

/// The values that keep the files closed today: the barriers' statements, and an embargo's dates.
pub fn closing_values<'a>(
    values: &'a [Value],
    settings: &Settings,
    today: NaiveDate,
) -> Vec<&'a Value> {
    let barriers = barriers_among(values.iter(), settings, today);
    let is_embargoed = barriers.iter().any(|barrier| barrier.level == Some(&EMBARGOED));
    let dates = values.iter().filter(|value| is_embargoed && dates::is_opening(value));
    barriers.iter().map(|barrier| barrier.statement).chain(dates).collect()
}

/// Whether rewriting this value, as `check --fix` does, could open or close files.
pub fn may_decide(value: &Value, settings: &Settings) -> bool {
    if dates::is_opening(value) {
        // A whole day ends an embargo however it is spelled, but a month or a year does so only in
        // ISO 8601. Rewriting `June 2030` as `2030-06` would therefore give an embargo an end.
        let day = date::exact_day(&value.text);
        return day.is_none() || day != dates::embargo_end([value]);
    }
    value.key == Key::AccessRights
        || is_statement(value)
            && (level_of(value, settings).is_some() || Access::may_limit(&value.text))
}

/// Whether the value is an `accessRights` that says open.
pub(super) fn calls_open(value: &Value, settings: &Settings) -> bool {
    value.key == Key::AccessRights && level_of(value, settings) == Some(&OPEN)
}

/// Of the defaults that nearer values have replaced, those that can still close the item's files.
///
/// An item that has its own `rights` line, say for a copyright holder, must not thereby escape its
/// folder's `rights: Restricted`. Only an `accessRights` in the item itself overrules the folder.
pub fn still_binding<'a>(values: &[Value], replaced: Vec<&'a Value>) -> Vec<&'a Value> {
    if replaced.is_empty() || values.iter().any(is_own_access_rights) {
        return Vec::new();
    }
    replaced.into_iter().filter(|value| bears_on_access(value)).collect()
}

/// Whether the value is a statement that is neither a known level of access nor the address of a
/// standard licence, so that only the keeper can say what it means for the files.
pub fn is_unexplained(value: &Value, settings: &Settings) -> bool {
    let is_licence = value.key != Key::AccessRights
        && web_address(&value.text).is_ok_and(|url| {
            let host = url.host_str().unwrap_or_default().trim_start_matches("www.");
            ["rightsstatements.org", "creativecommons.org"].contains(&host)
        });
    is_statement(value)
        && !is_licence
        && level_of(value, settings).is_none()
        && Access::named(&value.text, Key::AccessRights).is_none()
}

/// Whether the value is a statement of rights or access, or a date on which an embargo ends.
pub(super) fn bears_on_access(value: &Value) -> bool {
    is_statement(value) || dates::is_opening(value)
}

fn is_own_access_rights(value: &Value) -> bool {
    value.key == Key::AccessRights && value.defaults().is_none()
}

/// Whether the value is one of `rights`, `accessRights` or `license`.
fn is_statement(value: &Value) -> bool {
    value.key.element() == Some(Key::Rights)
}

fn level_of(statement: &Value, settings: &Settings) -> Option<&'static Access> {
    Access::named_by(statement).or_else(|| settings.access.level_of(&statement.text))
}

/// Whether an `accessRights: open` outweighs doubtful wording in another statement. It does, unless
/// it is in the defaults of a subfolder and the wording is in those of a folder above.
fn outweighs(access_rights: &Value, wording: &Value) -> bool {
    match (access_rights.defaults().and_then(Path::parent), wording.defaults()) {
        (Some(folder), Some(defaults)) => defaults.starts_with(folder),
        _ => true,
    }
}
