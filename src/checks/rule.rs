//! A rule, and how it finds what breaks it.

use rayon::prelude::*;
use serde::Serialize;

use super::suggest::{self, Suggestion};
use crate::media::DigitalObject;
use crate::model::{Key, Settings, Value};
use crate::records::Need;

/// The items that an aggregator would harvest, in the order of their files.
#[derive(Clone)]
pub struct Scope<'a> {
    pub settings: &'a Settings,
    pub items: Vec<&'a DigitalObject>,
}

#[derive(Clone, Copy)]
pub enum Breach<'a> {
    Setting(&'static str),
    Item(&'a DigitalObject),
    Value(&'a DigitalObject, &'a Value),
}

impl<'a> Breach<'a> {
    /// A breach that points at the item's most relevant value of `key`, or at the item if it has
    /// none.
    pub fn about(item: &'a DigitalObject, key: Option<Key>) -> Self {
        let values =
            item.values.iter().filter(|value| key.is_some_and(|key| falls_under(value, key)));
        // Of several rights values, aggregators read the one that is an address.
        let address = values.clone().rfind(|value| value.text.contains("://"));
        // Of several dates, aggregators read `issued` if the item has it.
        let issued = values.clone().find(|value| value.key == Key::Issued);
        let value =
            issued.or(address).or_else(|| values.clone().find(|value| Some(value.key) == key));
        let value = value.or_else(|| values.clone().find(|value| value.key != Key::AccessRights));
        value.map_or(Self::Item(item), |value| Self::Value(item, value))
    }

    pub fn item(&self) -> Option<&'a DigitalObject> {
        match *self {
            Self::Setting(_) => None,
            Self::Item(item) | Self::Value(item, _) => Some(item),
        }
    }
}

impl PartialEq for Breach<'_> {
    fn eq(&self, other: &Self) -> bool {
        match (*self, *other) {
            (Self::Setting(a), Self::Setting(b)) => a == b,
            (Self::Item(a), Self::Item(b)) => std::ptr::eq(a, b),
            (Self::Value(_, a), Self::Value(_, b)) => std::ptr::eq(a, b),
            _ => false,
        }
    }
}

fn falls_under(value: &Value, key: Key) -> bool {
    value.key == key || value.key.element() == Some(key)
}

/// How a rule is tested. A function that returns a `bool` returns true if the rule is met.
#[derive(Clone, Copy)]
pub enum Test {
    /// The item must have a value of this key, or of a term that refines it.
    Has(Key),
    /// Tests each item. The key says which of its values a finding points at.
    Item(Option<Key>, fn(&DigitalObject) -> bool),
    /// Tests each value of this key, and of the terms that refine it.
    Each(Key, fn(&Value) -> bool),
    EveryValue(fn(&Value) -> bool),
    /// Tests the archive as a whole. The text names the setting that a finding points at.
    Setting(&'static str, fn(&Scope) -> bool),
    Together(for<'a> fn(&Scope<'a>) -> Vec<Breach<'a>>),
}

#[derive(Clone, Copy, Serialize)]
pub struct Rule {
    pub name: &'static str,
    pub cause: &'static str,
    pub remedy: &'static str,
    #[serde(skip)]
    pub test: Test,
    /// Suggests a correction for a value that breaks the rule.
    #[serde(skip)]
    pub suggest: fn(&str) -> Option<Suggestion>,
}

impl Rule {
    pub const fn new(
        name: &'static str,
        cause: &'static str,
        remedy: &'static str,
        test: Test,
    ) -> Self {
        Self { name, cause, remedy, test, suggest: |_| None }
    }

    pub const fn suggesting(self, suggest: fn(&str) -> Option<Suggestion>) -> Self {
        Self { suggest, ..self }
    }

    pub const fn of(need: &Need) -> Self {
        let rule =
            Self::new(need.name, need.cause, need.remedy, Test::Item(need.about, need.is_met));
        match need.about {
            Some(Key::Date) => rule.suggesting(suggest::plain_date),
            Some(Key::Type) => rule.suggesting(suggest::kind),
            Some(Key::Rights) => rule.suggesting(suggest::rights),
            Some(Key::AccessRights) => rule.suggesting(suggest::access),
            _ => rule,
        }
    }

    /// The field that the rule is about, if it is about one.
    pub fn key(&self) -> Option<Key> {
        match self.test {
            Test::Has(key) | Test::Each(key, _) => Some(key),
            Test::Item(key, _) => key,
            Test::EveryValue(_) | Test::Setting(..) | Test::Together(_) => None,
        }
    }

    pub fn breaches<'a>(&self, scope: &Scope<'a>) -> Vec<Breach<'a>> {
        match self.test {
            Test::Has(key) => scope.items_failing(None, |item| {
                item.values.iter().any(|value| falls_under(value, key))
            }),
            Test::Item(key, passes) => scope.items_failing(key, passes),
            Test::Each(key, passes) => {
                scope.values_failing(|value| !falls_under(value, key) || passes(value))
            }
            Test::EveryValue(passes) => scope.values_failing(passes),
            Test::Setting(key, passes) => {
                Vec::from_iter((!passes(scope)).then_some(Breach::Setting(key)))
            }
            Test::Together(find) => find(scope),
        }
    }
}

impl<'a> Scope<'a> {
    pub fn items_failing(
        &self,
        about: Option<Key>,
        passes: impl Fn(&DigitalObject) -> bool + Sync,
    ) -> Vec<Breach<'a>> {
        let failing = self.items.par_iter().filter(|item| !passes(item));
        failing.map(|item| Breach::about(item, about)).collect()
    }

    pub fn values_failing(&self, passes: impl Fn(&Value) -> bool + Sync) -> Vec<Breach<'a>> {
        let of_item = |&item: &&'a DigitalObject| {
            item.values
                .iter()
                .filter(|value| !passes(value))
                .map(move |value| Breach::Value(item, value))
        };
        self.items.par_iter().flat_map_iter(of_item).collect()
    }
}
