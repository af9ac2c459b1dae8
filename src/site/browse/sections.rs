//! The lists of the items that have each value.

use std::ops::RangeInclusive;

use foldhash::HashMap;
use minijinja::{Value, context};
use rayon::prelude::*;
use xxhash_rust::xxh3::xxh3_64;

use super::values::SHARED_PAGES;
use super::{Heading, Index, indexes};
use crate::base::cuts;
use crate::base::error::Result;
use crate::media::DigitalObject;
use crate::site::card::Card;
use crate::site::{Pages, links};

/// A value with more items goes on in pages of its own.
const ITEMS_A_SECTION: RangeInclusive<usize> = 300..=1000;

/// An item in such a list, as HTML. It is made once, as an item is in many lists.
pub fn line(item: &DigitalObject, pages: &Pages) -> String {
    let card = Card::of(item, pages.settings);
    let (title, date) = (card.title_or_untitled(pages), &*card.date);
    pages
        .render("browse-line.html", context! { root => links::UP, path => &card.path, title, date })
}

pub fn write<'a>(
    index: Index,
    headings: impl IntoIterator<Item = &'a Heading<'a>>,
    lines: &[String],
    pages: &Pages,
) -> Result<()> {
    let mut shared = vec![Vec::new(); SHARED_PAGES];
    let mut sizes = HashMap::default();
    for heading in headings {
        shared[Index::page_of(&heading.value)].push(heading);
        sizes.entry(heading.items.len()).or_insert_with_key(|count| pages.words.items(*count));
    }
    let writer = Sections { index, lines, sizes, pages };
    let filled = shared.par_iter().enumerate().filter(|(_, headings)| !headings.is_empty());
    filled.try_for_each(|(page, headings)| {
        let mut path = String::new();
        index.push_page(&mut path, page);
        let sections = headings.iter().map(|heading| writer.first_section(heading));
        writer.put(&path, sections.collect::<Result<_>>()?)
    })
}

struct Sections<'a> {
    index: Index,
    /// One for each item of the collection.
    lines: &'a [String],
    /// Each count in words.
    sizes: HashMap<usize, String>,
    pages: &'a Pages<'a>,
}

impl Sections<'_> {
    /// Returns the value's first section, and writes a page for each further one.
    fn first_section(&self, heading: &Heading) -> Result<Value> {
        if heading.items.len() <= *ITEMS_A_SECTION.end() {
            return Ok(self.section(heading, &heading.items, 1, 1));
        }
        let items = &self.pages.publication.collection.items;
        let hash = |place: &u32| items[*place as usize].identifier.hash();
        let parts = cuts::cut(&heading.items, hash, |_| 1, ITEMS_A_SECTION);
        let section = |number: usize| {
            self.section(heading, &heading.items[parts[number - 1].clone()], number, parts.len())
        };
        for number in 2..=parts.len() {
            self.put(&self.address(heading, number), vec![section(number)])?;
        }
        Ok(section(1))
    }

    fn address(&self, heading: &Heading, number: usize) -> String {
        if number == 1 {
            return self.index.address(&heading.value);
        }
        let hash = xxh3_64(heading.value.as_bytes());
        format!("browse/{}-{hash:016x}~{number}.html", self.index.name())
    }

    /// The count stands in the first section alone, or a new item would change them all.
    fn section(&self, heading: &Heading, places: &[u32], number: usize, last: usize) -> Value {
        let mut anchor = String::new();
        self.index.push_anchor(&mut anchor, &heading.value);
        let lines = places.iter().map(|place| self.lines[*place as usize].as_str());
        context! {
            anchor,
            name => heading.name(),
            size => (number == 1).then(|| self.sizes[&heading.items.len()].as_str()),
            lines => Value::from_safe_string(lines.collect()),
            previous => (number > 1).then(|| self.address(heading, number - 1)),
            next => (number < last).then(|| self.address(heading, number + 1)),
        }
    }

    fn put(&self, path: &str, sections: Vec<Value>) -> Result<()> {
        let sections = context! { root => links::UP, sections };
        let page = context! {
            name => self.index.title(self.pages.words),
            path => indexes::path(self.index, 1),
            sections => self.pages.part("browse-sections.html", sections),
        };
        self.pages.put(path, "browse-items.html", page)
    }
}
