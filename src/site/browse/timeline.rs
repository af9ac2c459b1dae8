//! The index of decades, as a timeline with a few items of each.

use foldhash::HashSet;
use minijinja::{Value, context};

use super::{Heading, Index, dates_of, indexes};
use crate::base::error::Result;
use crate::media::DigitalObject;
use crate::model::Date;
use crate::site::Pages;
use crate::site::card::{self, Card};

const ITEMS_A_DECADE: usize = 4;

/// Returns the page's path.
pub fn write(decades: &[Heading], pages: &Pages) -> Result<String> {
    let most = decades.iter().map(|decade| decade.items.len()).max().unwrap_or(1);
    let (mut shown, mut last_year) = (HashSet::default(), None);
    let entry = |decade: &Heading| {
        let year: i32 = decade.value.parse().unwrap_or_default();
        let items = examples(decade, &mut shown, pages).into_iter();
        context! {
            year,
            name => decade.name(),
            path => Index::Decade.address(&decade.value),
            size => pages.words.items(decade.items.len()),
            percent => (100 * decade.items.len()).div_ceil(most),
            after_gap => last_year.replace(year).is_some_and(|last| year - last > 10),
            items => items.map(|item| example(item, pages)).collect::<Value>(),
        }
    };
    let page = context! { decades => decades.iter().map(entry).collect::<Value>() };
    let path = indexes::path(Index::Decade, 1);
    pages.put(&path, "timeline.html", page).map(|()| path)
}

/// A few of the decade's items, in the order of their dates. Those with a picture are preferred,
/// and then those that no earlier decade has `shown`. Hashes decide the rest, so that a new item
/// seldom changes the choice.
fn examples<'a>(
    decade: &Heading,
    shown: &mut HashSet<u32>,
    pages: &Pages<'a>,
) -> Vec<&'a DigitalObject> {
    let items = &pages.publication.collection.items;
    let rank = |place: &u32| {
        let item = &items[*place as usize];
        let lacks_picture = card::thumbnail(item, pages.settings).is_none();
        (lacks_picture, shown.contains(place), item.identifier.hash(), *place)
    };
    let mut ranked = Vec::from_iter(decade.items.iter().map(rank));
    ranked.sort_unstable();
    ranked.truncate(ITEMS_A_DECADE);
    shown.extend(ranked.iter().map(|(.., place)| *place));
    let mut chosen = Vec::from_iter(ranked.iter().map(|(.., place)| &items[*place as usize]));
    chosen.sort_by_cached_key(|item| dates_of(item).iter().map(Date::sort_key).min());
    chosen
}

fn example(item: &DigitalObject, pages: &Pages) -> Value {
    let card = Card::of(item, pages.settings);
    context! {
        path => &card.path,
        title => card.title_or_untitled(pages),
        title_lang => card.title_lang,
        date => &*card.date,
        thumbnail => card.thumbnail,
    }
}
