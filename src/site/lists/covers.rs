//! The picture that stands for a set.

use xxhash_rust::xxh3::xxh3_64;

use crate::base::diagnostic::Diagnostic;
use crate::media::{Collection, DigitalObject};
use crate::model::oai::SetSpec;
use crate::model::settings;
use crate::site::card;

/// The picture of the set's `cover` if that is public, and otherwise that of one of its `members`.
pub fn of<'a>(collection: &'a Collection, spec: &SetSpec, members: &[usize]) -> Option<&'a str> {
    let picture = |item: &'a DigitalObject| card::thumbnail(item, &collection.settings);
    let cover = collection.settings.sets[spec].cover.as_ref();
    cover.and_then(|(id, _)| picture_of(collection, id)).or_else(|| {
        // The choice stays the same from build to build, and differs from that of the set above.
        let seed = xxh3_64(spec.as_str().as_bytes());
        let items = members.iter().map(|place| &collection.items[*place]);
        let pictured = items.filter(|item| picture(item).is_some());
        picture(pictured.min_by_key(|item| item.identifier.hash() ^ seed)?)
    })
}

fn picture_of<'a>(collection: &'a Collection, id: &str) -> Option<&'a str> {
    card::thumbnail(collection.item_named(id)?, &collection.settings)
}

/// Only warnings, as a takedown must never wait for the settings to be changed.
pub fn missing(collection: &Collection) -> impl Iterator<Item = Diagnostic> {
    let covers = collection.settings.sets.values().filter_map(|set| set.cover.as_ref());
    covers.filter(|(id, _)| picture_of(collection, id).is_none()).map(|(id, at)| {
        Diagnostic::warning(
            &collection.root.join(settings::FILE),
            *at,
            format!("the cover `{id}` is not shown, as no item with that id has a public picture"),
            "choose another cover, or none",
        )
    })
}
