//! What a whole and its parts, such as an album and its pages, mean for each other's access.
//! Items do not know their parents, so an import writes the result into each item.

use std::path::Path;

use chrono::NaiveDate;

use super::access::{self, Barrier};
use super::holds;
use crate::archive::Defaults;
use crate::base::xml::XmlText;
use crate::model::terms::access::EMBARGOED;
use crate::model::terms::dates;
use crate::model::{Key, Settings, Value};

/// Answers for rows that are about to become items.
pub struct NewItems<'a> {
    pub settings: &'a Settings,
    pub defaults: &'a Defaults,
    /// A path that has the defaults which a new item gets.
    pub path: &'a Path,
    pub today: NaiveDate,
}

impl NewItems<'_> {
    /// The row's values, with the defaults that bear on it.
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
        let is_shared = |value: &&Value| {
            value.defaults().and_then(Path::parent).is_some_and(|it| self.path.starts_with(it))
        };
        let binds = |it: &&Value| it.key == Key::Embargo || holds::holds_back([*it], self.today);
        add(part, parent.iter().filter(binds).filter(|value| !is_shared(value)));

        let closing = access::closing_values(parent, self.settings, self.today);
        if closing.iter().all(is_shared) {
            return;
        }
        let never_opens = |values: &[Value]| !self.barriers(values, NaiveDate::MAX).is_empty();
        let must_never_open = never_opens(parent) || never_opens(&self.access_of(part));
        part.retain(|value| !access::calls_open(value, self.settings));
        add(part, closing);
        // The date of one must not end the other's embargo, if that has no end.
        if must_never_open && !never_opens(&self.access_of(part)) {
            part.extend(XmlText::new("closed").map(|text| Value::new(Key::AccessRights, text)));
        }
    }

    /// Whether the page must stay out of its item, because the item would publish it too early.
    pub fn keeps_page_out(&self, page: &[Value], whole: &[Value]) -> bool {
        // What its item says too, such as an embargo, needs nothing more of a page.
        let is_new = |value: &&Value| value.key == Key::Status || !whole.contains(value);
        let news = || page.iter().filter(is_new);
        if holds::holds_back(news(), self.today) {
            return true;
        } else if !news().any(bears_on_access) {
            return false;
        }
        // A page may give only a later date for its item's embargo, so the two are read together.
        let whole = self.access_of(whole);
        let embargoes = self.barriers(&whole, NaiveDate::MIN).into_iter();
        let embargoes = embargoes.filter(|barrier| barrier.level == Some(&EMBARGOED));
        let mut values: Vec<_> = news().cloned().collect();
        let embargoes: Vec<_> = embargoes.map(|barrier| barrier.statement).collect();
        let dated = if embargoes.is_empty() { page } else { &whole };
        add(&mut values, dated.iter().filter(|value| dates::is_opening(value)));
        add(&mut values, embargoes);

        let of_whole = self.barriers(&whole, self.today);
        let is_covered = |barrier: &Barrier| {
            let is_same =
                |it: &Barrier| (it.statement, it.until) == (barrier.statement, barrier.until);
            of_whole.iter().any(is_same)
        };
        !self.barriers(&values, self.today).iter().all(is_covered)
    }

    /// What the row and its defaults say of access.
    fn access_of(&self, row: &[Value]) -> Vec<Value> {
        self.with_defaults(row.iter().filter(|value| bears_on_access(value)).cloned().collect())
    }

    fn barriers<'v>(&self, values: &'v [Value], day: NaiveDate) -> Vec<Barrier<'v>> {
        access::barriers_among(values.iter(), self.settings, day)
    }
}

fn bears_on_access(value: &Value) -> bool {
    access::is_statement(value) || dates::is_opening(value)
}

/// Adds those of `more` that `values` lacks, as its own.
fn add<'v>(values: &mut Vec<Value>, more: impl IntoIterator<Item = &'v Value>) {
    for value in more {
        if !values.contains(value) {
            let own = Value::new(value.key, value.text.clone());
            values.push(own.with_details(value.details().to_vec()));
        }
    }
}
