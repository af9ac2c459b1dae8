//! The home page.

use minijinja::{Value, context};

use super::card::Card;
use super::lists::Lists;
use super::{Pages, articles, card, json_ld, links};
use crate::base::error::Result;

const SAMPLES: usize = 8;
/// A folder's defaults could feature thousands.
const MOST_FEATURED: usize = 24;

pub fn write(pages: &Pages, lists: &Lists) -> Result<()> {
    let mut shown = lists.all.clone();
    shown.retain(|place| lists.items[*place].is_featured());
    let is_featured = !shown.is_empty();
    if is_featured {
        lists.sort(&mut shown, pages.settings.sort);
        shown.truncate(MOST_FEATURED);
    } else {
        shown = samples(pages, lists);
    }
    let root = &links::root_from(links::HOME);
    let card = |place: usize| Card::of(&lists.items[place], pages.settings).render(pages, root);
    let page = context! {
        size => pages.words.items(lists.items.len()),
        intro => articles::intro(pages, links::HOME, &pages.settings.name),
        sets => lists.tree(pages, None),
        cards => shown.into_iter().map(card).collect::<Value>(),
        is_featured,
        json_ld => Value::from_safe_string(json_ld::of_site(pages.settings)),
    };
    pages.put(links::HOME, "home.html", page)
}

/// Pictures come first. A hash picks from all parts of the archive, and the same each time.
fn samples(pages: &Pages, lists: &Lists) -> Vec<usize> {
    let mut places = lists.all.clone();
    places.sort_by_cached_key(|place| {
        let item = &lists.items[*place];
        (card::thumbnail(item, pages.settings).is_none(), item.identifier.hash())
    });
    places.truncate(SAMPLES);
    places
}
