//! The indexes of subjects, people, places, types and decades, and the map, as pages that need no
//! script.
//!
//! A page for each value would pass the hosts' limits on files. So the values of an index share
//! a fixed number of pages. Each value has a section there, and the style sheet shows only the
//! section that the address's anchor names.

mod indexes;
mod map;
mod sections;
mod timeline;
mod values;

use std::borrow::Cow;

use foldhash::HashMap;
use rayon::prelude::*;
use strum::VariantArray;

use super::Pages;
use super::lists::Lists;
use super::search::sort_key;
use super::words::Words;
use crate::base::error::Result;
use values::values_of;
pub use values::{Index, dates_of, decade_of, renamed_types, years_of};

/// A value of an index.
pub struct Heading<'a> {
    pub value: Cow<'a, str>,
    /// What readers see, where that is not the value.
    pub label: Option<String>,
    /// The places in the collection of the items that have it, in the order of lists.
    pub items: Vec<u32>,
}

impl Heading<'_> {
    fn name(&self) -> &str {
        self.label.as_deref().unwrap_or(&self.value)
    }
}

/// The indexes that some item has a value for, with their values in order.
pub type Indexes<'a> = Vec<(Index, Vec<Heading<'a>>)>;

pub fn gather<'a>(lists: &Lists<'a>, words: &Words) -> Indexes<'a> {
    let mut groups = vec![HashMap::<Cow<str>, Vec<u32>>::default(); Index::VARIANTS.len()];
    for &place in &lists.all {
        for (index, value) in values_of(&lists.items[place], words) {
            let known = groups[index as usize].entry(value).or_default();
            if known.last() != Some(&(place as u32)) {
                known.push(place as u32);
            }
        }
    }
    let filled = Index::VARIANTS.iter().zip(groups).filter(|(_, values)| !values.is_empty());
    filled.map(|(index, values)| (*index, headings(*index, values, words))).collect()
}

/// Returns the paths of the pages that search engines should know.
pub fn write(all: &Indexes, lists: &Lists, pages: &Pages) -> Result<Vec<String>> {
    let items = &pages.publication.collection.items;
    let lines: Vec<String> = items.par_iter().map(|item| sections::line(item, pages)).collect();
    let write_index = |(index, headings): &(Index, Vec<Heading>)| {
        sections::write(*index, headings, &lines, pages)?;
        match index {
            Index::Decade => timeline::write(headings, pages).map(|path| vec![path]),
            _ => indexes::write(*index, headings, pages),
        }
    };
    let mut paths = all.par_iter().map(write_index).collect::<Result<Vec<_>>>()?.concat();
    paths.push(indexes::write_overview(all, pages)?);
    drop(lines);
    if pages.settings.map.is_on {
        paths.extend(map::write(&lists.all, pages)?);
    }
    Ok(paths)
}

fn headings<'a>(
    index: Index,
    values: HashMap<Cow<'a, str>, Vec<u32>>,
    words: &Words,
) -> Vec<Heading<'a>> {
    let heading = |(value, items): (Cow<'a, str>, _)| Heading {
        label: index.label(&value, words).filter(|_| index == Index::Decade),
        value,
        items,
    };
    let mut headings: Vec<_> = values.into_iter().map(heading).collect();
    match index {
        Index::Decade => headings.sort_by_key(|heading| heading.value.parse::<i32>().ok()),
        _ => sort_by_name(&mut headings),
    }
    headings
}

fn sort_by_name(headings: &mut [Heading]) {
    headings.par_sort_by_cached_key(|each| (sort_key(each.name()), each.value.clone()));
}
