//! Which items the list shows, and in which order. A filter travels as a query string.

use std::collections::BTreeMap;
use std::sync::Arc;

use rayon::prelude::*;
use serde::Serialize;
use url::form_urlencoded;

use super::findings;
use crate::archive::Status;
use crate::base::named::Named;
use crate::base::text::file_order_key;
use crate::editor::{Entry, Fields, Snapshot, url};
use crate::model::{Aggregator, Key};
use crate::site::fold;

const NAMES: [&str; 7] = ["search", "set", "status", "missing", "aggregator", "rule", "page"];
/// A longer search is cut here, as each word is looked for in every item.
const MOST_WORDS: usize = 20;

/// The parameters that have a value.
#[derive(Clone, Serialize)]
pub struct Filter(BTreeMap<&'static str, String>);

/// The indexes of the snapshot's items, in the natural order of their paths.
struct Order(Vec<(Vec<u8>, usize)>);

/// The list's own address for a query string.
pub fn address(list: &str) -> String {
    Filter::parse(list).address()
}

pub fn item_address(path: &str, list: &str) -> String {
    url("/item", &[("path", path), ("list", list)])
}

/// The next item of the filtered list. The item at `path` need not pass the filter itself, because
/// saving it may have supplied what was missing.
pub fn next_after(snapshot: &Snapshot, list: &str, path: &str) -> Option<String> {
    let (order, key) = (order(snapshot), file_order_key(path));
    let later = &order.0[order.0.partition_point(|(other, _)| *other <= key)..];
    let mut indexes = later.iter().map(|(_, index)| *index);
    let filter = Filter::parse(list);
    let passes = filter.test(snapshot);
    indexes.find(|index| passes(*index)).map(|index| snapshot.items[index].relative_path.clone())
}

impl Filter {
    pub fn parse(query: &str) -> Self {
        Self::of(&Fields::parse(query.as_bytes()))
    }

    pub fn of(fields: &Fields) -> Self {
        let given = |name: &'static str| {
            Some((name, fields.text(name).trim().to_owned())).filter(|(_, value)| !value.is_empty())
        };
        Self(NAMES.into_iter().filter_map(given).collect())
    }

    pub fn query(&self) -> String {
        form_urlencoded::Serializer::new(String::new()).extend_pairs(&self.0).finish()
    }

    pub fn address(&self) -> String {
        if self.0.is_empty() { "/".to_owned() } else { format!("/?{}", self.query()) }
    }

    pub fn without(&self, name: &str) -> Self {
        let mut filter = self.clone();
        filter.0.remove(name);
        filter
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        self.0.get(name).map(String::as_str)
    }

    pub fn aggregator(&self) -> Option<Aggregator> {
        Aggregator::all().find(|aggregator| self.get("aggregator") == Some(aggregator.name()))
    }

    pub fn entries<'a>(&self, snapshot: &'a Snapshot) -> Vec<&'a Entry> {
        let (order, passes) = (order(snapshot), self.test(snapshot));
        let indexes = order.0.par_iter().map(|(_, index)| *index).filter(|index| passes(*index));
        indexes.map(|index| &snapshot.items[index]).collect()
    }

    /// Returns a function that says whether the snapshot's item at an index passes the filter.
    fn test(&self, snapshot: &Snapshot) -> impl Fn(usize) -> bool + Sync {
        let search = searchable(self.get("search").unwrap_or_default());
        let words = Vec::from_iter(search.split_whitespace().take(MOST_WORDS).map(str::to_owned));
        let findings = self.aggregator().map(|it| findings::by_item(snapshot, Some(it)));
        let (set, status, rule) = (self.get("set"), self.get("status"), self.get("rule"));
        let missing = self.get("missing").and_then(Key::from_name);
        move |index| {
            let entry = &snapshot.items[index];
            set.is_none_or(|set| entry.is_in_set(set))
                && status.is_none_or(|status| has_status(entry, status))
                && missing.is_none_or(|key| lacks(entry, key))
                && words.iter().all(|word| search_text(entry).contains(word))
                && findings.as_ref().is_none_or(|findings| match rule {
                    Some(rule) => findings.breaks(&entry.path, rule),
                    None => findings.refuses(&entry.path),
                })
        }
    }
}

fn order(snapshot: &Snapshot) -> Arc<Order> {
    snapshot.computed_from_paths(|snapshot| {
        let keys = snapshot.items.par_iter().map(|entry| file_order_key(&entry.relative_path));
        let mut order: Vec<_> = keys.zip(0..snapshot.items.len()).collect();
        order.par_sort_unstable();
        Order(order)
    })
}

fn search_text(entry: &Entry) -> &str {
    entry.search_text.get_or_init(|| {
        let values = entry.values.iter().chain(&entry.staff).map(|value| &*value.text);
        searchable(&Vec::from_iter(values.chain([&*entry.relative_path])).join("\n"))
    })
}

/// Case and accents do not count, as in the catalogue's search.
fn searchable(text: &str) -> String {
    if text.is_ascii() { text.to_ascii_lowercase() } else { fold(&text.to_lowercase()) }
}

fn has_status(entry: &Entry, status: &str) -> bool {
    match status {
        "public" => entry.is_public(),
        "not_public" => !entry.is_public(),
        "draft" => entry.status == Status::Draft,
        "withdrawn" => entry.status == Status::Withdrawn,
        "embargo" => matches!(entry.status, Status::Embargoed(_)),
        "closed" => entry.is_public() && !entry.reasons.is_empty(),
        _ => false,
    }
}

fn lacks(entry: &Entry, key: Key) -> bool {
    match key {
        Key::File => entry.files.is_empty(),
        Key::Sets => entry.sets.is_empty(),
        // `accessRights` refines `rights`, but says only who may see the item, so it does not count
        // as rights.
        _ => entry.under(key).all(|value| value.key == Key::AccessRights),
    }
}
