//! The search page, and its index: small JSON files in `catalogue/`, of which the browser fetches
//! those that a query needs.
//!
//! - `search.json` names the other files, and holds all that depends on the whole archive.
//! - `terms/` has the words of the [`dictionary`] and the values of the [`filters`].
//! - `positions/` and `spellings/` serve phrases and mistyped words.
//! - `exact-matches/` has the hashes of whole values, for [`exact_matches`].
//! - `orders/` lists the items by title and by date.
//! - `cards/` holds what results show of the items.

mod dictionary;
mod exact_matches;
mod fields;
mod filters;
mod gather;
mod postings;
mod series;
mod shared;
mod stems;
mod terms;
mod vocabulary;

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

/// An item with its document id, the number that stands for it in the index.
type Placed<'a> = (u32, &'a DigitalObject);

/// How the index is divided. It changes once each time that the number of items doubles.
struct Layout {
    /// How many document ids there are to choose from.
    id_count: usize,
    ids_a_file: usize,
    exact_match_files: usize,
    most_term_bytes: usize,
    /// How many steps of weight the postings tell apart.
    levels: u32,
}

impl Layout {
    /// A small archive gets small files. A large one gets few, as hosts limit their number, and
    /// coarser weights, as its lists are long.
    fn of(items: usize) -> Self {
        let room = (items + items / 4).next_power_of_two();
        // With many spare ids, a new item seldom takes the id of another. A large archive gets
        // fewer, because its lists are smaller when their ids are close together.
        let id_count = (16 * room).min(1 << 16).max(room);
        let card_files = (room / 16).clamp(1, 256).max(room / 64);
        Self {
            id_count,
            ids_a_file: id_count / card_files,
            exact_match_files: (room / 256).max(1),
            most_term_bytes: room.clamp(16_000, 48_000),
            levels: if room < 1 << 16 { 64 } else { 16 },
        }
    }
}

pub fn write(indexes: Indexes, lists: &Lists, pages: &Pages) -> Result<()> {
    let (items, sink) = (&pages.publication.collection.items, pages.sink);
    let layout = Layout::of(items.len());
    let document_ids = document_ids_of(items, layout.id_count);
    let mut placed: Vec<Placed> = document_ids.iter().copied().zip(items).collect();
    placed.sort_unstable_by_key(|(document_id, _)| *document_id);
    let cards = write_cards(&placed, &layout, pages)?;
    let filters = filters::write(&indexes, lists, &document_ids, &layout, pages)?;
    // The indexes are freed before the words are gathered, which takes the most memory.
    drop(indexes);

    let shared = shared::values(&placed, pages.settings);
    let runs = placed.par_chunks(placed.len() / rayon::current_num_threads() + 1);
    let runs = runs.map(|items| gather::gather(items, &shared, layout.levels, pages.settings));
    let all = runs.collect::<Result<Vec<_>>>()?.into_iter().reduce(Gathered::join);
    let Gathered { words, exact_matches, titles, dates, languages } = all.unwrap_or_default();

    let index = json!({
        "items": items.len(),
        "idLimit": placed.last().map_or(0, |(document_id, _)| document_id + 1),
        "cards": (cards, layout.ids_a_file),
        "orders": { "title": write_order(titles, sink)?, "date": write_order(dates, sink)? },
        "exactMatches": exact_matches::write(exact_matches, &layout, sink)?,
        "dictionary": dictionary::write(&words, &languages, &layout, sink)?,
        "filters": filters,
        "renamedTypes": super::browse::renamed_types(items, pages.words),
        "k1": fields::K1,
        "levels": layout.levels,
        "rules": terms::rules(),
        "beginnings": stems::BEGINNINGS,
        "stopWords": languages.stop_words(),
        "words": pages.words.group("results"),
        "signs": pages.words.group("signs"),
        "more": pages.words.text("more"),
    });
    sink.put("catalogue/search.json", to_json(&index).as_bytes())?;
    let forms = to_json(pages.words.group("items"));
    pages.put(links::SEARCH, "search.html", context! { plural_forms => forms })
}

/// Takes each item's id from the hash of its identifier, or the next free id if that one is taken.
/// If items were numbered in order, a new one would renumber the rest and change every file.
fn document_ids_of(items: &[DigitalObject], room: usize) -> Vec<u32> {
    let home = |item: &DigitalObject| (item.identifier.hash() % room as u64) as u32;
    let mut homes: Vec<(u32, usize)> = items.iter().map(home).zip(0..).collect();
    homes.sort_unstable();
    let (mut document_ids, mut free) = (vec![0; items.len()], 0);
    for (home, place) in homes {
        document_ids[place] = home.max(free);
        free = document_ids[place] + 1;
    }
    document_ids
}

/// Returns the start that all the files' paths have in common.
fn write_cards(placed: &[Placed], layout: &Layout, pages: &Pages) -> Result<String> {
    let start = format!("cards/{}-{}-", layout.id_count, layout.ids_a_file);
    let file_of = |(document_id, _): &Placed| *document_id as usize / layout.ids_a_file;
    placed.par_chunk_by(|a, b| file_of(a) == file_of(b)).try_for_each(|run| {
        let card = |(document_id, item)| {
            let card = Card::of(item, pages.settings);
            let Card { path, title, byline, date, summary, thumbnail, .. } = card;
            let has_text = gather::searched_files(item, pages.settings).next().is_some();
            let languages = [card.title_lang, card.summary_lang];
            let texts = (path, title, byline, date, summary, thumbnail, card.sign);
            (document_id, (texts, languages, u8::from(has_text)))
        };
        let json = to_json(&run.iter().copied().map(card).collect::<BTreeMap<_, _>>());
        pages.sink.put(&format!("catalogue/{start}{}.json", file_of(&run[0])), json.as_bytes())
    })?;
    Ok(start)
}

fn write_order<T: Ord + Send>(mut keys: Vec<(T, u32)>, sink: &dyn Sink) -> Result<String> {
    keys.par_sort_unstable();
    let mut packed = String::new();
    keys.iter().for_each(|(_, document_id)| postings::push_number(&mut packed, *document_id));
    series::put("orders", &packed, sink)
}

fn to_json(data: &impl Serialize) -> String {
    serde_json::to_string(data).expect("texts and numbers are valid JSON")
}
