//! The map: an index of the points that items' `coordinates` name.
//!
//! Its pages are the plain list of places. When a visitor asks for the map, `map.js` draws the
//! points from `map.json`, and shows a point's items by fetching their section of the index.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use foldhash::HashSet;
use minijinja::{Value, context};
use rayon::prelude::*;
use serde_json::json;

use super::{Heading, Index, indexes, sections, sort_by_name};
use crate::base::error::Result;
use crate::media::DigitalObject;
use crate::model::Key;
use crate::model::details::Coordinates;
use crate::site::card::Card;
use crate::site::text::split_at_links;
use crate::site::{Pages, links};

const POINTS: &str = "browse/map.json";
/// Points that agree to five decimals, which is about a metre, are one.
const STEPS_A_DEGREE: f64 = 1e5;

/// The latitude and the longitude, in steps.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Point([i32; 2]);

impl Point {
    fn all_of(item: &DigitalObject) -> impl Iterator<Item = Self> {
        item.all(Key::Coordinates).filter_map(|value| {
            let Coordinates { latitude, longitude } = value.text.parse().ok()?;
            Some(Self([latitude, longitude].map(|it| (it * STEPS_A_DEGREE).round() as i32)))
        })
    }

    fn degrees(self) -> [f64; 2] {
        self.0.map(|steps| f64::from(steps) / STEPS_A_DEGREE)
    }

    fn text(self) -> String {
        let [latitude, longitude] = self.degrees();
        format!("{latitude}, {longitude}")
    }
}

/// `order` has the places of all items in the collection. Returns the paths of the list's pages.
pub fn write(order: &[usize], pages: &Pages) -> Result<Vec<String>> {
    let items = &pages.publication.collection.items;
    let mut points = BTreeMap::<Point, Vec<u32>>::new();
    for &place in order {
        Point::all_of(&items[place])
            .for_each(|it| points.entry(it).or_default().push(place as u32));
    }
    let (mut headings, mut markers) = (Vec::new(), Vec::new());
    for (point, mut items) in points {
        items.dedup();
        let heading = Heading { value: point.text().into(), label: name(&items, pages), items };
        let ([latitude, longitude], path) = (point.degrees(), Index::Map.address(&heading.value));
        let marker = json!([latitude, longitude, heading.items.len(), heading.name(), path]);
        markers.push(marker.to_string());
        headings.push(heading);
    }
    pages.sink.put(POINTS, format!("[{}]", markers.join(",\n")).as_bytes())?;

    sort_by_name(&mut headings);
    let namesakes = || headings.chunk_by(|a, b| a.name() == b.name());
    let listed = Vec::from_iter(namesakes().map(joined));
    // The map leads to each point's own section, also where the list has joined it with others.
    let unlisted = namesakes().filter(|points| points.len() > 1).flatten();
    let lines: Vec<String> = items.par_iter().map(|item| line(item, pages)).collect();
    sections::write(Index::Map, listed.iter().chain(unlisted), &lines, pages)?;
    indexes::write(Index::Map, &listed, pages)
}

/// What `map.html` knows beyond the values of any index's page.
pub fn page_values(pages: &Pages) -> Value {
    let map = &pages.settings.map;
    let piece = |(text, is_link): (&str, bool)| context! { text, href => is_link.then_some(text) };
    let pieces = |text: &str| -> Value {
        split_at_links(text).unwrap_or_else(|| vec![(text, false)]).into_iter().map(piece).collect()
    };
    context! {
        points => POINTS,
        tiles => &map.tiles.address,
        tile_host => &map.tiles.host,
        attribution => map.attribution.as_deref().map(pieces),
        plural_forms => json!(pages.words.group("items")).to_string(),
    }
}

/// The one entry that the list has for points with the same name, such as a town's many corners.
fn joined<'a>(points: &[Heading<'a>]) -> Heading<'a> {
    let mut seen = HashSet::default();
    let items = points.iter().flat_map(|point| &point.items).filter(|item| seen.insert(**item));
    let value = match points {
        [only] => only.value.clone(),
        _ => format!("all {}", points[0].name()).into(),
    };
    Heading { value, label: points[0].label.clone(), items: items.copied().collect() }
}

/// The place that most of a point's items name first, or else the title of its only item. An item
/// with several points is not counted, as nothing tells which of its names goes with which point.
fn name(places: &[u32], pages: &Pages) -> Option<String> {
    let items = &pages.publication.collection.items;
    let mut votes = BTreeMap::<_, usize>::new();
    for item in places.iter().map(|place| &items[*place as usize]) {
        let named = item.values.iter().find(|value| Index::of(value) == Some(Index::Place));
        if let Some(value) = named.filter(|_| item.all(Key::Coordinates).nth(1).is_none()) {
            *votes.entry(Index::Place.entry(&value.text, pages.words)).or_default() += 1;
        }
    }
    match (votes.into_iter().min_by_key(|(_, count)| Reverse(*count)), places) {
        (Some((name, _)), _) => Some(name.into_owned()),
        (None, [only]) => {
            let card = Card::of(&items[*only as usize], pages.settings);
            Some(card.title_or_untitled(pages).to_owned())
        }
        (None, _) => None,
    }
}

/// An item in the list of a point, as HTML.
fn line(item: &DigitalObject, pages: &Pages) -> String {
    if item.first(Key::Coordinates).is_none() {
        return String::new();
    }
    let card = Card::of(item, pages.settings);
    let values = context! {
        root => links::UP,
        path => &card.path,
        title => card.title_or_untitled(pages),
        date => &*card.date,
        thumbnail => card.thumbnail,
    };
    pages.render("map-line.html", values)
}
