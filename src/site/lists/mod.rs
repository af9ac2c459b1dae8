//! The pages of each set and of all items, and the hierarchy of sets.

pub mod covers;
mod order;
mod paging;

use foldhash::HashMap;
use minijinja::{Value, context};
use rayon::prelude::*;

use self::order::Ranks;
use self::paging::ListPage;
use super::card::Card;
use super::{Pages, articles, links};
use crate::base::error::Result;
use crate::base::text::natural_key;
use crate::ledger::Publication;
use crate::media::DigitalObject;
use crate::model::Settings;
use crate::model::oai::SetSpec;
use crate::model::settings::Sort;

pub struct Lists<'a> {
    pub items: &'a [DigitalObject],
    /// The places in `items`, in the order of identifiers, which no edit changes.
    pub all: Vec<usize>,
    /// For each set, the places of its own items and of those below it, in the same order.
    members: HashMap<&'a str, Vec<usize>>,
    /// The sets below each set, or at the top, in the order of the settings.
    children: HashMap<Option<SetSpec>, Vec<&'a SetSpec>>,
    covers: HashMap<&'a SetSpec, &'a str>,
    ranks: Ranks,
    settings: &'a Settings,
}

/// The name and page of each set from the top of the hierarchy down to `spec`.
pub fn trail(settings: &Settings, spec: &SetSpec) -> Vec<Value> {
    let sets = spec.lineage().filter_map(|spec| settings.sets.get_key_value(spec));
    let step = |(spec, name): (_, &str)| context! { name, path => links::list_page(Some(spec), 1) };
    sets.map(|(spec, set)| step((spec, &set.name))).collect()
}

impl<'a> Lists<'a> {
    pub fn of(publication: &'a Publication) -> Self {
        let items = &publication.collection.items;
        let mut all: Vec<usize> = (0..items.len()).collect();
        all.par_sort_by_cached_key(|place| natural_key(items[*place].identifier.as_str()));
        let members = SetSpec::members(all.iter().map(|&place| (place, &items[place].sets[..])));
        let mut sets: Vec<_> = publication.settings().sets.iter().collect();
        sets.sort_by_key(|(_, set)| set.at);
        let mut children: HashMap<_, Vec<_>> = HashMap::default();
        for (spec, _) in sets {
            children.entry(spec.parent()).or_default().push(spec);
        }
        let (collection, settings) = (&publication.collection, publication.settings());
        let cover = |spec: &'a SetSpec| {
            let members = members.get(spec.as_str()).map_or(&[][..], Vec::as_slice);
            Some((spec, covers::of(collection, spec, members)?))
        };
        let covers = settings.sets.keys().filter_map(cover).collect();
        Self { items, all, members, children, covers, ranks: Ranks::default(), settings }
    }

    /// `places` are in the order of identifiers.
    pub fn sort(&self, places: &mut [usize], sort: Sort) {
        self.ranks.sort(places, sort, self.items, self.settings);
    }

    pub fn members(&self, spec: &SetSpec) -> &[usize] {
        self.members.get(spec.as_str()).map_or(&[], Vec::as_slice)
    }

    /// The sets below `parent`, or all of them, each with those below it.
    pub fn tree(&self, pages: &Pages, parent: Option<&SetSpec>) -> Value {
        let node = |spec: &&SetSpec| {
            let (set, count) = (&pages.settings.sets[*spec], self.members(spec).len());
            context! {
                spec => spec.as_str(),
                name => set.name.as_str(),
                description => set.description.as_deref(),
                path => links::list_page(Some(spec), 1),
                cover => self.covers.get(spec).copied(),
                count => pages.words.number(count),
                size => pages.words.items(count),
                children => self.tree(pages, Some(spec)),
            }
        };
        self.children.get(&parent.cloned()).into_iter().flatten().map(node).collect()
    }

    /// Returns the paths of the pages.
    pub fn write(&self, pages: &Pages) -> Result<Vec<String>> {
        let card = |item| Card::of(item, pages.settings).render(pages, links::UP);
        let cards: Vec<Value> = self.items.par_iter().map(card).collect();
        let mut paths = self.write_list(pages, None, &self.all, &cards)?;
        let of_set = |(spec, _)| self.write_list(pages, Some(spec), self.members(spec), &cards);
        let of_sets: Vec<_> = pages.settings.sets.par_iter().map(of_set).collect::<Result<_>>()?;
        if !of_sets.is_empty() {
            pages.put(links::SETS, "sets.html", context! { sets => self.tree(pages, None) })?;
            paths.push(links::SETS.to_owned());
        }
        paths.extend(of_sets.into_iter().flatten());
        Ok(paths)
    }

    fn write_list(
        &self,
        pages: &Pages,
        spec: Option<&SetSpec>,
        places: &[usize],
        cards: &[Value],
    ) -> Result<Vec<String>> {
        let set = spec.map(|spec| &pages.settings.sets[spec]);
        let parent = spec.and_then(SetSpec::parent);
        let above =
            Value::from(parent.map(|spec| trail(pages.settings, &spec)).unwrap_or_default());
        let name = set.map_or(pages.words.text("all_items"), |set| &set.name);
        let (sort, mut places) = (order::of_list(pages.settings, spec), places.to_vec());
        self.sort(&mut places, sort);
        let list = paging::cut(pages, spec, &places, sort);
        let write_page = |(index, ListPage { path, places: shown, span }): (usize, &ListPage)| {
            // Counts stand on the first page alone, or every new item would change every page.
            let is_first = index == 0;
            let children = spec.filter(|_| is_first).map(|spec| self.tree(pages, Some(spec)));
            let page = context! {
                spec => spec.map(SetSpec::as_str),
                name,
                description => set.and_then(|set| set.description.as_deref()),
                intro => articles::intro(pages, path, name),
                trail => above.clone(),
                size => is_first.then(|| pages.words.items(places.len())),
                sets => children,
                cards => shown.iter().map(|at| cards[*at].clone()).collect::<Value>(),
                number => index + 1,
                span => span.as_deref(),
                spans => is_first.then(|| paging::spans(&list)),
                first_path => &list[0].path,
                pager => paging::pager_of(&list, index),
            };
            pages.put(path, "list.html", page).map(|()| path.clone())
        };
        list.par_iter().enumerate().map(write_page).collect()
    }
}
