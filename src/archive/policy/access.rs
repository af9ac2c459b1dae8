//! Whether an item's files are open. Only a stated choice opens them.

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
    /// `None` for wording that the settings do not explain.
    pub level: Option<&'static Access>,
    /// The first open day of an embargo that has an end.
    pub until: Option<NaiveDate>,
}

/// Every statement, in the item or in its folders' defaults, that keeps its files closed today.
/// Known levels come first, because calling other wording open would not lift them.
pub fn barriers<'a>(
    item: &'a ArchiveItem,
    settings: &Settings,
    today: NaiveDate,
) -> Vec<Barrier<'a>> {
    barriers_among(item.values.iter().chain(&item.replaced), settings, today)
}

/// The same for values that are not an item yet. They must include the replaced defaults.
pub(super) fn barriers_among<'a>(
    values: impl Iterator<Item = &'a Value> + Clone,
    settings: &Settings,
    today: NaiveDate,
) -> Vec<Barrier<'a>> {
    let access_rights = values.clone().filter(|value| value.key == Key::AccessRights);
    // An item's own `accessRights` is the only thing that lifts the closing of its folder.
    let speaks_for_itself = access_rights.clone().any(|value| value.defaults().is_none());
    let is_called_open = |wording: &Value| {
        access_rights.clone().any(|other| calls_open(other, settings) && reaches(other, wording))
    };
    let barrier = |statement: &'a Value| {
        let level = level_of(statement, settings);
        let ends = (level == Some(&EMBARGOED)).then(|| dates::embargo_end(values.clone()));
        let until = ends.flatten();
        let is_closed = match level {
            Some(level) => *level != OPEN && until.is_none_or(|day| day > today),
            None if statement.key == Key::AccessRights => true,
            None if is_called_open(statement) => Access::limit_at_start(&statement.text, false),
            // Most rights are about copyright, and say nothing of access.
            None => Access::may_limit(&statement.text),
        };
        is_closed.then_some(Barrier { statement, level, until })
    };
    let statements = values.clone().filter(|value| is_statement(value));
    let binding = statements.filter(|value| !speaks_for_itself || value.defaults().is_none());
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

/// Whether a change of this value's spelling could open or close files.
pub fn may_decide(value: &Value, settings: &Settings) -> bool {
    if dates::is_opening(value) {
        // A day is read in any spelling, but a month or a year only in ISO 8601.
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
pub fn still_binding<'a>(values: &[Value], replaced: Vec<&'a Value>) -> Vec<&'a Value> {
    let is_own_access =
        |value: &Value| value.key == Key::AccessRights && value.defaults().is_none();
    if replaced.is_empty() || values.iter().any(is_own_access) {
        return Vec::new();
    }
    replaced.into_iter().filter(|value| is_statement(value) || dates::is_opening(value)).collect()
}

/// Whether the value is wording about rights whose meaning for the files only the keeper knows.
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

pub(super) fn is_statement(value: &Value) -> bool {
    value.key.element() == Some(Key::Rights)
}

fn level_of(statement: &Value, settings: &Settings) -> Option<&'static Access> {
    Access::named_by(statement).or_else(|| settings.access.level_of(&statement.text))
}

/// Whether an `accessRights` can explain the wording. A subfolder's cannot explain that of a
/// folder above it.
fn reaches(access_rights: &Value, wording: &Value) -> bool {
    match (access_rights.defaults().and_then(Path::parent), wording.defaults()) {
        (Some(folder), Some(defaults)) => defaults.starts_with(folder),
        _ => true,
    }
}
