//! Access for imported rows that belong together, such as an album and its pages.
//!
//! An item does not know of its parent. So the import must copy into each part whatever holds the
//! parent back, and must not merge a closed page into an open item.

use std::path::Path;

use chrono::NaiveDate;

use super::access::{self, Barrier, bears_on_access};
use super::holds;
use crate::archive::Defaults;
use crate::base::xml::XmlText;
use crate::model::terms::access::EMBARGOED;
use crate::model::terms::dates;
use crate::model::{Key, Settings, Value};

/// Answers questions about the access of rows that are about to become items.
pub struct NewItems<'a> {
    pub settings: &'a Settings,
    pub defaults: &'a Defaults,
    /// Where new items are put. This decides which folders' defaults they get.
    pub path: &'a Path,
    pub today: NaiveDate,
}

impl NewItems<'_> {
    /// The row's values, with the defaults that it would get or that could still close its files.
    pub fn with_defaults(&self, row: Vec<Value>) -> Vec<Value> {
        self.defaults.with_replaced(self.path, row)
    }

    /// The keys by which the row itself keeps its files closed.
    pub fn closing_keys(&self, row: &[Value]) -> Vec<Key> {
        let values = self.access_of(row);
        let closing = access::closing_values(&values, self.settings, self.today).into_iter();
        closing.filter(|value| value.defaults().is_none()).map(|value| value.key).collect()
    }

    pub fn opens_files(&self, row: &[Value]) -> bool {
        self.barriers(&self.access_of(row), self.today).is_empty()
    }

    /// Whether the keeper has said that this file is public, whatever else holds it back.
    pub fn is_called_open(&self, path: &str) -> bool {
        self.settings.access.opens_file(path)
    }

    /// Gives a part whatever holds its parent back or closes its files, so that nothing which the
    /// part says can lift it. `parent` includes the parent's defaults.
    pub fn inherit(&self, part: &mut Vec<Value>, parent: &[Value]) {
        // A value from defaults that the part gets anyway need not be copied into it.
        let is_shared = |value: &&Value| {
            value.defaults().and_then(Path::parent).is_some_and(|it| self.path.starts_with(it))
        };
        let is_hold = |it: &&Value| it.key == Key::Embargo || holds::holds_back([*it], self.today);
        add(part, parent.iter().filter(is_hold).filter(|value| !is_shared(value)));

        let closing = access::closing_values(parent, self.settings, self.today);
        if closing.iter().all(is_shared) {
            return;
        }
        let never_opens = |values: &[Value]| !self.barriers(values, NaiveDate::MAX).is_empty();
        let must_never_open = never_opens(parent) || never_opens(&self.access_of(part));
        part.retain(|value| !access::calls_open(value, self.settings));
        add(part, closing);
        // If the part or its parent has an embargo without an end, the other's date would now end
        // it.
        if must_never_open && !never_opens(&self.access_of(part)) {
            part.extend(XmlText::new("closed").map(|text| Value::new(Key::AccessRights, text)));
        }
    }

    /// Whether the page must stay out of its item, because the item would publish it too early.
    pub fn keeps_page_out(&self, page: &[Value], whole: &[Value]) -> bool {
        // A value that the item has too, such as the same embargo, holds the page back with it.
        let is_extra = |value: &&Value| value.key == Key::Status || !whole.contains(value);
        let mut values: Vec<_> = page.iter().filter(is_extra).cloned().collect();
        if holds::holds_back(&values, self.today) {
            return true;
        } else if !values.iter().any(bears_on_access) {
            return false;
        }
        // The page may give just a later date for its item's embargo. So its barriers are worked
        // out from its own values together with the item's embargo and that embargo's dates.
        let whole = self.access_of(whole);
        let embargoes = self.barriers(&whole, NaiveDate::MIN).into_iter();
        let embargoes = embargoes.filter(|barrier| barrier.level == Some(&EMBARGOED));
        let embargoes: Vec<_> = embargoes.map(|barrier| barrier.statement).collect();
        let with_dates = if embargoes.is_empty() { page } else { &whole };
        add(&mut values, with_dates.iter().filter(|value| dates::is_opening(value)));
        add(&mut values, embargoes);

        // The page may join the item only if the item has each of the page's barriers.
        let of_whole = self.barriers(&whole, self.today);
        let is_covered = |barrier: &Barrier| {
            let is_same =
                |it: &Barrier| (it.statement, it.until) == (barrier.statement, barrier.until);
            of_whole.iter().any(is_same)
        };
        !self.barriers(&values, self.today).iter().all(is_covered)
    }

    /// The values about access among those of the row and its defaults.
    fn access_of(&self, row: &[Value]) -> Vec<Value> {
        self.with_defaults(row.iter().filter(|value| bears_on_access(value)).cloned().collect())
    }

    fn barriers<'v>(&self, values: &'v [Value], day: NaiveDate) -> Vec<Barrier<'v>> {
        access::barriers_among(values.iter(), self.settings, day)
    }
}

/// Adds those of `more` that `values` lacks. They are no longer marked as coming from defaults.
fn add<'v>(values: &mut Vec<Value>, more: impl IntoIterator<Item = &'v Value>) {
    for value in more {
        if !values.contains(value) {
            let own = Value::new(value.key, value.text.clone());
            values.push(own.with_details(value.details().to_vec()));
        }
    }
}
