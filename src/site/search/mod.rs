//! The search page, and its index: small JSON files in `catalogue/`, of which the browser fetches
//! those that a query needs.
//!
//! - `search.json` names the other files, and holds all that depends on the whole archive.
//! - `terms/` has the words of the [`dictionary`] and the values of the [`filters`].
//! - `positions/` and `spellings/` serve phrases and mistyped words.
//! - `wholes/` has the hashes of [`wholes`].
//! - `orders/` lists the items by title and by date.
//! - `cards/` holds what results show of the items.

mod dictionary;
mod fields;
mod filters;
mod gather;
mod postings;
mod series;
mod stems;
mod terms;
mod vocabulary;
mod wholes;

use std::collections::BTreeMap;

use minijinja::context;
use rayon::prelude::*;
use serde::Serialize;
use serde_json::json;

use super::browse::Indexes;
use super::card::Card;
use super::lists::Lists;
use super::{Pages, links};
use crate::base::error::Result;
use crate::base::sink::Sink;
use crate::media::DigitalObject;

use gather::Gathered;
pub use terms::{fold, sort_key};

/// An item with its slot, the number by which the index knows it.
type Placed<'a> = (u32, &'a DigitalObject);

/// How the index is divided. It changes once each time that the number of items doubles.
struct Layout {
    slots: usize,
    slots_a_file: usize,
    whole_files: usize,
    most_term_bytes: usize,
    /// How many steps of weight the postings tell apart.
    levels: u32,
}

impl Layout {
    /// A small archive gets small files. A large one gets few, as hosts limit their number, and
    /// coarser weights, as its lists are long.
    fn of(items: usize) -> Self {
        let room = (items + items / 4).next_power_of_two();
        // With free slots a new item seldom moves another; with few, long lists pack better.
        let slots = (16 * room).min(1 << 16).max(room);
        let card_files = (room / 16).clamp(1, 256).max(room / 64);
        Self {
            slots,
            slots_a_file: slots / card_files,
            whole_files: (room / 256).max(1),
            most_term_bytes: room.clamp(16_000, 48_000),
            levels: if room < 1 << 16 { 64 } else { 16 },
        }
    }
}

pub fn write(indexes: Indexes, lists: &Lists, pages: &Pages) -> Result<()> {
    let (items, site) = (&pages.publication.collection.items, pages.sink);
    let layout = Layout::of(items.len());
    let slots = slots_of(items, layout.slots);
    let mut placed: Vec<Placed> = slots.iter().copied().zip(items).collect();
    placed.sort_unstable_by_key(|(slot, _)| *slot);
    let cards = write_cards(&placed, &layout, pages)?;
    let filters = filters::write(&indexes, lists, &slots, &layout, pages)?;
    // The words need the memory.
    drop(indexes);

    let runs = placed.par_chunks(placed.len() / rayon::current_num_threads() + 1);
    let runs = runs.map(|items| gather::gather(items, layout.levels, pages.settings));
    let all = runs.collect::<Result<Vec<_>>>()?.into_iter().reduce(Gathered::join);
    let Gathered { words, wholes, titles, dates, languages } = all.unwrap_or_default();

    let index = json!({
        "items": items.len(),
        "slots": placed.last().map_or(0, |(slot, _)| slot + 1),
        "cards": (cards, layout.slots_a_file),
        "orders": { "title": write_order(titles, site)?, "date": write_order(dates, site)? },
        "wholes": wholes::write(wholes, &layout, site)?,
        "dictionary": dictionary::write(&words, &languages, &layout, site)?,
        "filters": filters,
        "k1": fields::K1,
        "levels": layout.levels,
        "rules": terms::rules(),

        "beginnings": stems::BEGINNINGS,
        "stopWords": languages.stop_words(),

        "words": pages.words.group("results"),
        "more": pages.words.text("more"),
    });
    site.put("catalogue/search.json", to_json(&index).as_bytes())?;
    let forms = to_json(pages.words.group("items"));
    pages.put(links::SEARCH, "search.html", context! { plural_forms => forms })
}

/// Gives each item the slot that its hash names, or the next free one. Were items counted off in
/// order instead, a new one would renumber the rest, and change every file.
fn slots_of(items: &[DigitalObject], room: usize) -> Vec<u32> {
    let home = |item: &DigitalObject| (item.identifier.hash() % room as u64) as u32;
    let mut homes: Vec<(u32, usize)> = items.iter().map(home).zip(0..).collect();
    homes.sort_unstable();
    let (mut slots, mut free) = (vec![0; items.len()], 0);
    for (home, place) in homes {
        slots[place] = home.max(free);
        free = slots[place] + 1;
    }
    slots
}

/// Returns how the files' paths start.
fn write_cards(placed: &[Placed], layout: &Layout, pages: &Pages) -> Result<String> {
    let start = format!("cards/{}-{}-", layout.slots, layout.slots_a_file);
    let file_of = |(slot, _): &Placed| *slot as usize / layout.slots_a_file;
    placed.par_chunk_by(|a, b| file_of(a) == file_of(b)).try_for_each(|run| {
        let card = |(slot, item)| {
            let Card {
                path,
                title,
                byline,
                date,
                summary,
                thumbnail,
                title_lang,
                summary_lang,
                ..
            } = Card::of(item, pages.settings);
            (slot, (path, title, byline, date, summary, thumbnail, title_lang, summary_lang))
        };
        let json = to_json(&run.iter().copied().map(card).collect::<BTreeMap<_, _>>());
        pages.sink.put(&format!("catalogue/{start}{}.json", file_of(&run[0])), json.as_bytes())
    })?;
    Ok(start)
}

fn write_order<T: Ord + Send>(mut slots: Vec<(T, u32)>, site: &dyn Sink) -> Result<String> {
    slots.par_sort_unstable();
    let mut packed = String::new();
    slots.iter().for_each(|(_, slot)| postings::push_number(&mut packed, *slot));
    series::put("orders", &packed, site)
}

fn to_json(data: &impl Serialize) -> String {
    serde_json::to_string(data).expect("texts and numbers are valid JSON")
}
