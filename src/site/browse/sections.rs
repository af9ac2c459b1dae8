//! The lists of the items that have each value.

use std::ops::RangeInclusive;

use foldhash::HashMap;
use minijinja::Value;
use rayon::prelude::*;
use xxhash_rust::xxh3::xxh3_64;

use super::values::SHARED_PAGES;
use super::{Heading, Index, indexes};
use crate::base::cuts;
use crate::base::error::Result;
use crate::media::DigitalObject;
use crate::site::card::Card;
use crate::site::text::{escape, html};
use crate::site::values::values;
use crate::site::{Pages, links};

/// A value with more items goes on in pages of its own.
const ITEMS_A_SECTION: RangeInclusive<usize> = 300..=1000;

/// An item in such a list. It has no picture: without scripts a browser would fetch those of the
/// hidden sections too.
pub fn line(item: &DigitalObject, pages: &Pages) -> String {
    let card = Card::of(item, pages.settings);
    let title = if card.title.is_empty() { pages.words.text("untitled") } else { &card.title };
    let mut line = String::with_capacity(card.path.len() + title.len() + 64);
    let html = &mut line;
    html!(html, "<li><a href=\"" {links::UP} {card.path} "\" dir=\"auto\">" {title} "</a> " {card.date} "</li>\n");
    line
}

pub fn write(index: Index, headings: &[Heading], lines: &[String], pages: &Pages) -> Result<()> {
    let mut shared = vec![Vec::new(); SHARED_PAGES];
    let mut sizes = HashMap::default();
    for heading in headings {
        shared[Index::page_of(&heading.value)].push(heading);
        sizes.entry(heading.items.len()).or_insert_with_key(|count| pages.words.items(*count));
    }
    let writer = Sections { index, lines, sizes, pages };
    let filled = shared.par_iter().enumerate().filter(|(_, headings)| !headings.is_empty());
    filled.try_for_each(|(page, headings)| {
        let (mut path, mut html) = (String::new(), String::new());
        index.push_page(&mut path, page);
        headings.iter().try_for_each(|heading| writer.add(&mut html, heading))?;
        writer.put(&path, html)
    })
}

/// A loop in a template over so many values and items would be a large part of a build.
struct Sections<'a> {
    index: Index,
    /// One for each item of the collection.
    lines: &'a [String],
    /// Each count in words.
    sizes: HashMap<usize, String>,
    pages: &'a Pages<'a>,
}

impl Sections<'_> {
    /// Appends the value's first section, and writes a page for each further one.
    fn add(&self, html: &mut String, heading: &Heading) -> Result<()> {
        if heading.items.len() <= *ITEMS_A_SECTION.end() {
            self.push_section(html, heading, &heading.items, true, "");
            return Ok(());
        }
        let items = &self.pages.publication.collection.items;
        let hash = |place: &u32| items[*place as usize].identifier.hash();
        let parts = cuts::cut(&heading.items, hash, |_| 1, ITEMS_A_SECTION);
        for (number, part) in (1..).zip(&parts) {
            let (places, pager) =
                (&heading.items[part.clone()], self.pager(heading, number, parts.len()));
            if number == 1 {
                self.push_section(html, heading, places, true, &pager);
            } else {
                let mut own = String::new();
                self.push_section(&mut own, heading, places, false, &pager);
                self.put(&self.address(heading, number), own)?;
            }
        }
        Ok(())
    }

    fn address(&self, heading: &Heading, number: usize) -> String {
        let mut address = String::new();
        if number == 1 {
            self.index.push_address(&mut address, &heading.value);
            return address;
        }
        let hash = xxh3_64(heading.value.as_bytes());
        format!("browse/{}-{hash:016x}~{number}.html", self.index.name())
    }

    fn pager(&self, heading: &Heading, number: usize, last: usize) -> String {
        let link = |(relation, word, target): (&str, &str, usize)| {
            let (address, word) = (self.address(heading, target), self.pages.words.text(word));
            format!("<a rel=\"{relation}\" href=\"{}{address}\">{}</a>", links::UP, escape(word))
        };
        let ways = [("prev", "previous", number - 1), ("next", "next", number + 1)];
        let ways = ways.into_iter().filter(|(.., target)| (1..=last).contains(target));
        format!("<p class=\"pager\">{}</p>\n", ways.map(link).collect::<String>())
    }

    /// The count stands in the first section alone, or a new item would change them all.
    fn push_section(
        &self,
        html: &mut String,
        heading: &Heading,
        places: &[u32],
        is_first: bool,
        pager: &str,
    ) {
        html.push_str("<section id=\"");
        self.index.push_anchor(html, &heading.value);
        html.extend(["\">\n<h2><bdi>", &escape(heading.name()), "</bdi>"]);
        if is_first {
            let size = escape(&self.sizes[&heading.items.len()]);
            html.extend([" <span class=\"count\">", &size, "</span>"]);
        }
        html.push_str("</h2>\n<ul>\n");
        html.extend(places.iter().map(|place| self.lines[*place as usize].as_str()));
        html.extend(["</ul>\n", pager, "</section>\n"]);
    }

    fn put(&self, path: &str, html: String) -> Result<()> {
        let page = values! {
            name => self.index.title(self.pages.words),
            path => indexes::path(self.index, 1),
            sections => Value::from_safe_string(html),
        };
        self.pages.put(path, "browse-items.html", page)
    }
}
