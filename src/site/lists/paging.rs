//! Cuts a list into pages, and leads from one to another.
//!
//! In the order of ids, an edit moves no item, and pages have numbers. In any other order an edit
//! may split a page or join two, and all pages would have to be numbered anew. So there a page is
//! named after its first item, and only the first page leads to all the others.

use std::ops::RangeInclusive;

use minijinja::{Value, context};

use super::order;
use crate::base::cuts;
use crate::media::DigitalObject;
use crate::model::oai::SetSpec;
use crate::model::settings::Sort;
use crate::site::{Pages, links};

const ITEMS_A_PAGE: RangeInclusive<usize> = 24..=60;
/// How many page numbers are offered on each side of the present one.
const NEIGHBOURS: usize = 2;

pub struct ListPage<'a> {
    pub path: String,
    pub places: &'a [usize],
    /// What it runs from and to, if it is called by that and not by its number.
    pub span: Option<String>,
}

/// `places` are in the order `sort` already.
pub fn cut<'a>(
    pages: &Pages,
    spec: Option<&SetSpec>,
    places: &'a [usize],
    sort: Sort,
) -> Vec<ListPage<'a>> {
    let item = |place: usize| -> &DigitalObject { &pages.publication.collection.items[place] };
    let parts = cuts::cut(places, |place| item(*place).identifier.hash(), |_| 1, ITEMS_A_PAGE);
    let has_numbers = sort == Sort::Id || parts.len() == 1;
    let page = |(part, number): (std::ops::Range<usize>, usize)| {
        let places = &places[part];
        if has_numbers {
            return ListPage { path: links::list_page(spec, number), places, span: None };
        }
        let ends = [places[0], places[places.len() - 1]].map(item);
        let path = match number {
            1 => links::list_page(spec, 1),
            _ => links::list_page_from(spec, &ends[0].identifier),
        };
        ListPage { path, places, span: Some(order::span(ends, sort, pages.settings, pages.words)) }
    };
    parts.into_iter().zip(1..).map(page).collect()
}

/// The values of `pager.html` for the page at this index.
pub fn pager_of(list: &[ListPage], index: usize) -> Value {
    if list[index].span.is_none() {
        return pager(|number| list[number - 1].path.clone(), index + 1, list.len());
    }
    let path = |index: Option<usize>| Some(list.get(index?)?.path.as_str());
    context! {
        previous => path(index.checked_sub(1)),
        next => path(Some(index + 1)),
        links => Vec::<Value>::new(),
    }
}

/// The pages that have a span. Of several with the same one, the first stands for all.
pub fn spans(list: &[ListPage]) -> Value {
    let firsts = list.chunk_by(|one, other| one.span == other.span).map(|equals| &equals[0]);
    let link = |page: &ListPage| Some(context! { name => page.span.as_ref()?, path => &page.path });
    firsts.filter_map(link).collect()
}

/// The values of `pager.html`, or none for a list of one page. Pages are counted from 1.
fn pager(path: impl Fn(usize) -> String, present: usize, last: usize) -> Value {
    if last < 2 {
        return Value::from(());
    }
    let path = |number| (1..=last).contains(&number).then(|| path(number));
    let near = present.saturating_sub(NEIGHBOURS).max(1)..=last.min(present + NEIGHBOURS);
    let mut numbers: Vec<usize> = [1].into_iter().chain(near).chain([last]).collect();
    numbers.dedup();
    let link = |(index, &number): (usize, &usize)| {
        let after_gap = index > 0 && numbers[index - 1] + 1 < number;
        context! { number, path => path(number), after_gap }
    };
    context! {
        previous => path(present - 1),
        next => path(present + 1),
        links => numbers.iter().enumerate().map(link).collect::<Value>(),
    }
}
