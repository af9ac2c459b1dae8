//! Whether an item's files are open. Only a stated choice opens them.

use chrono::NaiveDate;

use crate::model::terms::access::{Access, EMBARGOED, OPEN};
use crate::model::terms::dates;
use crate::model::{Item, Key, Settings, Value};

/// What keeps an item's files back.
pub struct Barrier {
    /// The place of the statement among the item's values.
    pub value: usize,
    /// `None` for wording that the settings do not explain.
    pub level: Option<&'static Access>,
}

pub fn barrier(item: &Item, settings: &Settings, today: NaiveDate) -> Option<Barrier> {
    let level_of =
        |value: &Value| Access::named_by(value).or_else(|| settings.access.level_of(&value.text));
    let is_called_open = item.all(Key::AccessRights).any(|value| level_of(value) == Some(&OPEN));
    let is_open =
        |level: &Access| *level == OPEN || *level == EMBARGOED && dates::is_available(item, today);
    let barrier = |(place, value): (usize, &Value)| {
        let level = level_of(value);
        let is_closed = match level {
            Some(level) => !is_open(level),
            None if value.key == Key::AccessRights => true,
            None if is_called_open => Access::limit_at_start(&value.text, false),
            // Most rights are about copyright, and say nothing of access.
            None => Access::may_limit(&value.text),
        };
        is_closed.then_some(Barrier { value: place, level })
    };
    let values = item.values.iter().enumerate();
    let statements = values.filter(|(_, value)| value.key.element() == Some(Key::Rights));
    // A known level first: calling other wording open would not lift it.
    statements.filter_map(barrier).min_by_key(|barrier| barrier.level.is_none())
}
