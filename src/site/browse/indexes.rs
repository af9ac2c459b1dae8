//! The pages that list an index's values, and the page that leads to them.

use std::cmp::Reverse;
use std::ops::{Range, RangeInclusive};

use foldhash::HashMap;
use minijinja::{Value, context};
use rayon::prelude::*;
use xxhash_rust::xxh3::xxh3_64;

use super::{Heading, Index, map};
use crate::base::cuts;
use crate::base::error::Result;
use crate::site::{Pages, links};

const OVERVIEW: &str = "browse/index.html";
const VALUES_A_PAGE: RangeInclusive<usize> = 300..=1000;
const VALUES_IN_OVERVIEW: usize = 16;
/// How much of a page's first value the links to that page show.
const LETTERS_IN_PAGER: usize = 3;

/// A page of an index, counted from 1.
pub fn path(index: Index, number: usize) -> String {
    match number {
        1 => format!("browse/{}.html", index.name()),
        _ => format!("browse/{}~{number}.html", index.name()),
    }
}

/// Returns the paths of the pages.
pub fn write(index: Index, headings: &[Heading], pages: &Pages) -> Result<Vec<String>> {
    let hash = |heading: &Heading| xxh3_64(heading.value.as_bytes());
    let parts = cuts::cut(headings, hash, |_| 1, VALUES_A_PAGE);
    let link = |(number, part): (usize, &Range<usize>)| {
        let start: String = headings[part.start].name().chars().take(LETTERS_IN_PAGER).collect();
        context! { number, start, path => path(index, number) }
    };
    let pager: Option<Value> = (parts.len() > 1).then(|| (1..).zip(&parts).map(link).collect());
    let (template, map) = match index {
        Index::Map => ("map.html", Some(map::page_values(pages))),
        _ => ("browse-index.html", None),
    };
    let write_page = |(before, part): (usize, &Range<usize>)| {
        let page = context! {
            name => index.title(pages.words),
            values => list(index, &headings[part.clone()], pages),
            number => before + 1,
            pager => pager.clone(),
            has_values => !headings.is_empty(),
            map => map.clone(),
        };
        let path = path(index, before + 1);
        pages.put(&path, template, page).map(|()| path)
    };
    parts.par_iter().enumerate().map(write_page).collect()
}

/// Shows the most used values of each index, and returns the page's path.
pub fn write_overview(all: &[(Index, Vec<Heading>)], pages: &Pages) -> Result<String> {
    let summary = |(index, headings): &(Index, Vec<Heading>)| {
        let mut places: Vec<usize> = (0..headings.len()).collect();
        places.sort_by_key(|place| Reverse(headings[*place].items.len()));
        places.truncate(VALUES_IN_OVERVIEW);
        places.sort_unstable();
        context! {
            name => index.title(pages.words),
            path => path(*index, 1),
            count => pages.words.number(headings.len()),
            values => list(*index, places.iter().map(|place| &headings[*place]), pages),
        }
    };
    let has_decades = all.iter().any(|(index, _)| *index == Index::Decade);
    let page = context! {
        indexes => all.iter().map(summary).collect::<Value>(),
        timeline => has_decades.then(|| path(Index::Decade, 1)),
    };
    pages.put(OVERVIEW, "browse.html", page).map(|()| OVERVIEW.to_owned())
}

/// An `<li>` for each value, with its link and count.
fn list<'a>(
    index: Index,
    headings: impl IntoIterator<Item = &'a Heading<'a>>,
    pages: &Pages,
) -> Value {
    let mut numbers = HashMap::default();
    let value = |heading: &Heading| {
        let count = heading.items.len();
        let count = numbers.entry(count).or_insert_with(|| pages.words.number(count));
        let path = index.address(&heading.value);
        context! { name => heading.name(), path, count => count.as_str() }
    };
    let values: Value = headings.into_iter().map(value).collect();
    pages.part("browse-values.html", context! { root => links::UP, values })
}
