//! The values by which results are narrowed: those of the indexes, and sets.

use rayon::prelude::*;

use super::series::{self, Files, Terms};
use super::{Layout, postings};
use crate::base::error::Result;
use crate::site::Pages;
use crate::site::browse::{Heading, Indexes};
use crate::site::lists::Lists;

const SETS: &str = "set";

/// Returns the name, the title and the files of each filter that some item has a value for.
/// `document_ids` has the id of each item, in the order of the collection.
pub fn write<'a>(
    indexes: &Indexes,
    lists: &Lists,
    document_ids: &[u32],
    layout: &Layout,
    pages: &Pages<'a>,
) -> Result<Vec<(&'static str, &'a str, Files)>> {
    let sets = pages.settings.sets.iter().map(|(spec, set)| Heading {
        value: spec.as_str().into(),
        label: Some(set.name.to_string()),
        items: lists.members(spec).iter().map(|place| *place as u32).collect(),
    });
    let sets: Vec<_> = sets.filter(|set| !set.items.is_empty()).collect();
    let all = indexes.iter().map(|(index, headings)| (index.name(), headings));
    let titles = pages.words.group("indexes");
    all.chain(Some((SETS, &sets)).filter(|_| !sets.is_empty()))
        .filter_map(|(name, headings)| Some((name, titles.get(name)?.as_str(), headings)))
        .map(|(name, title, headings)| {
            Ok((name, title, write_values(headings, document_ids, layout, pages)?))
        })
        .collect()
}

/// An entry's note is what readers see of the value, if that differs.
fn write_values(
    headings: &[Heading],
    document_ids: &[u32],
    layout: &Layout,
    pages: &Pages,
) -> Result<Files> {
    let mut headings = Vec::from_iter(headings);
    headings.par_sort_unstable_by(|a, b| series::compare(&a.value, &b.value));
    let keys: Vec<&str> = headings.iter().map(|heading| &*heading.value).collect();
    let size = |at: usize| 10 + 2 * headings[at].items.len();
    series::write(&keys, size, layout.most_term_bytes, |part| {
        let entries = headings[part].iter().map(|Heading { value, label, items }| {
            let mut document_ids: Vec<_> =
                items.iter().map(|place| document_ids[*place as usize]).collect();
            document_ids.sort_unstable();
            let postings =
                postings::pack(document_ids.into_iter().map(|document_id| (document_id, 0)), 1);
            (&**value, postings, label.as_deref().unwrap_or_default())
        });
        series::put("terms", &Terms { entries: entries.collect(), positions: None }, pages.sink)
    })
}
