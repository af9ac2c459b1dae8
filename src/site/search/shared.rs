//! Finds the values that nearly all items have, such as the publisher or the collection's name.
//!
//! Their words tell no item from another. An item that has a word only in such a value is listed
//! after the items that have it in a value of their own.

use std::collections::{BTreeMap, BTreeSet};

use super::Placed;
use super::fields::Field;
use super::gather::set_names;
use crate::model::Settings;

/// Items are in the order of their hashes, so the first ones are a fair sample, which an edit
/// seldom changes.
const SAMPLE_SIZE: usize = 400;
/// In a smaller archive, all items may have a value by chance.
const FEWEST_ITEMS: usize = 20;
const LEAST_PERCENT: usize = 95;

pub fn values<'a>(placed: &[Placed<'a>], settings: &'a Settings) -> Vec<&'a str> {
    if placed.len() < FEWEST_ITEMS {
        return Vec::new();
    }
    let sample = &placed[..placed.len().min(SAMPLE_SIZE)];
    let mut counts = BTreeMap::<&str, usize>::new();
    for (_, item) in sample {
        let searched = item.values.iter().filter(|value| Field::of(value.key).is_some());
        let texts = searched.map(|value| value.text.as_str()).chain(set_names(item, settings));
        for text in BTreeSet::from_iter(texts) {
            *counts.entry(text).or_default() += 1;
        }
    }
    counts.retain(|_, count| 100 * *count >= LEAST_PERCENT * sample.len());
    counts.into_keys().collect()
}
