//! The home page.

use minijinja::{Value, context};

use super::card::Card;
use super::lists::Lists;
use super::{Pages, card, json_ld, links};
use crate::base::error::Result;
use crate::media::DigitalObject;

const SAMPLES: usize = 8;

pub fn write(pages: &Pages, lists: &Lists) -> Result<()> {
    // Pictures come first. A hash picks from all parts of the archive, and the same each time.
    let rank = |item: &&DigitalObject| {
        (card::thumbnail(item, pages.settings).is_none(), item.identifier.hash())
    };
    let mut samples = Vec::from_iter(lists.items);
    samples.sort_by_cached_key(rank);
    let root = &links::root_from(links::HOME);
    let cards =
        samples.iter().take(SAMPLES).map(|item| Card::of(item, pages.settings).render(pages, root));
    let page = context! {
        size => pages.words.items(lists.items.len()),
        sets => lists.tree(pages, None),
        cards => cards.collect::<Value>(),
        json_ld => Value::from_safe_string(json_ld::of_site(pages.settings)),
    };
    pages.put(links::HOME, "home.html", page)
}
