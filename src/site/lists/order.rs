//! The orders that a list can be in, and what its pages are then called.

use std::sync::OnceLock;

use crate::media::DigitalObject;
use crate::model::oai::SetSpec;
use crate::model::settings::Sort;
use crate::model::{Date, Settings, titles};
use crate::site::words::Words;
use crate::site::{browse, card, search};

/// For each order, every item's position in it. An order that no list has is never worked out.
#[derive(Default)]
pub struct Ranks {
    by_date: OnceLock<Vec<u32>>,
    by_title: OnceLock<Vec<u32>>,
}

/// A set's own order, or that of the nearest set above it, or that of the settings.
pub fn of_list(settings: &Settings, spec: Option<&SetSpec>) -> Sort {
    let sets = spec.into_iter().flat_map(SetSpec::lineage);
    sets.filter_map(|spec| settings.sets.get(spec)?.sort).last().unwrap_or(settings.sort)
}

impl Ranks {
    /// Items that the order cannot tell apart stay as they were. Those without a date or a title
    /// come last.
    pub fn sort(
        &self,
        places: &mut [usize],
        sort: Sort,
        items: &[DigitalObject],
        settings: &Settings,
    ) {
        let ranks = match sort {
            Sort::Id => return,
            Sort::Date => {
                self.by_date.get_or_init(|| ranks(items, |it| Some(date(it)?.sort_key())))
            }
            Sort::Title => self
                .by_title
                .get_or_init(|| ranks(items, |it| title(it, settings).map(search::sort_key))),
        };
        places.sort_by_key(|place| ranks[*place]);
    }
}

/// Equal keys have equal ranks. Nothing here may run in parallel: a thread that waited for such
/// work could take up another list meanwhile, and would then wait for itself.
fn ranks<K: Ord>(items: &[DigitalObject], key: impl Fn(&DigitalObject) -> Option<K>) -> Vec<u32> {
    let keys = items.iter().map(key).map(|key| (key.is_none(), key));
    let mut keys: Vec<_> = keys.zip(0..).collect();
    keys.sort_unstable();
    let mut ranks = vec![0; items.len()];
    for (equals, rank) in keys.chunk_by(|one, other| one.0 == other.0).zip(0..) {
        equals.iter().for_each(|(_, place): &(_, usize)| ranks[*place] = rank);
    }
    ranks
}

fn date(item: &DigitalObject) -> Option<Date> {
    browse::dates_of(item).into_iter().min_by_key(Date::sort_key)
}

fn title<'a>(item: &'a DigitalObject, settings: &Settings) -> Option<&'a str> {
    card::title(item).map(|title| titles::without_article(title, item, settings))
}

/// What a page runs from and to, as at the top of a dictionary's: `1910–1914`, or `Gr–Mi`.
pub fn span(ends: [&DigitalObject; 2], sort: Sort, settings: &Settings, words: &Words) -> String {
    let guide_word = |item| match sort {
        Sort::Date => {
            let year = date(item).and_then(|date| date.years()).map(|it| it.start().to_string());
            year.unwrap_or_else(|| words.text("undated").to_owned())
        }
        _ => title(item, settings).map_or_else(|| words.text("untitled").to_owned(), start_of),
    };
    let mut ends = Vec::from(ends.map(guide_word));
    ends.dedup();
    ends.join("–")
}

/// The first two letters, or a whole number.
fn start_of(title: &str) -> String {
    let word = title.split(|c: char| !c.is_alphanumeric()).find(|word| !word.is_empty());
    let word = word.unwrap_or(title);
    let digits = word.chars().take_while(char::is_ascii_digit).count();
    let mut letters = word.chars().take(digits.clamp(2, 8));
    let first = letters.next().into_iter().flat_map(char::to_uppercase);
    first.chain(letters.flat_map(char::to_lowercase)).collect()
}
