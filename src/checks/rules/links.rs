//! Rules for the addresses of items.

use std::collections::HashMap;

use url::{Host, Url};

use crate::checks::rule::{Breach, Rule, Scope, Test};
use crate::media::DigitalObject;
use crate::model::Key;
use crate::model::terms::links;

pub const PAGE: Rule = Rule::new(
    "page",
    "the item has no page on the web",
    "add `url: https://...`, or take `catalogue: false` out of oaigen.yaml",
    Test::Item(None, |item| links::page(item).is_some()),
);

pub const PAGE_HOST: Rule = Rule::new(
    "page-host",
    "the item's page has an IP address in place of a host name",
    "use a name such as archive.example.org",
    Test::Together(|scope| {
        let is_numeric =
            |page| Url::parse(page).is_ok_and(|url| !matches!(url.host(), Some(Host::Domain(_))));
        let numeric = scope.items.iter().filter(|item| links::page(item).is_some_and(is_numeric));
        numeric.map(|item| at_page(item)).collect()
    }),
);

pub const PAGE_FIRST: Rule = Rule::new(
    "page-first",
    "the item's page is not its first identifier, where some hubs look for it",
    "move the address to `url`",
    Test::Item(Some(Key::Identifier), |item| {
        let first = item.link.as_deref().or(item.first(Key::Identifier).map(|value| &*value.text));
        links::page(item).is_none_or(|page| Some(page) == first)
    }),
);

pub const THUMBNAIL: Rule = Rule::new(
    "thumbnail",
    "the item has a picture but no thumbnail, which some hubs require",
    "put the picture in files/, so that a thumbnail is made from it, or add `thumbnail: ...`",
    Test::Item(Some(Key::File), |item| {
        let mut media = item.files.iter().filter_map(|file| file.media_type);
        item.thumbnail.is_some() || !media.any(|media| media.starts_with("image/"))
    }),
);

pub const UNIQUE: Rule = Rule::new(
    "unique-page",
    "another item has the same page",
    "give each its own `url`, or none, so that its page in the catalogue is used",
    Test::Together(sharing_a_page),
);

pub const NOT_ALL_ALIKE: Rule = Rule::new(
    "one-page-for-all",
    "all items have the same page",
    UNIQUE.remedy,
    Test::Together(|scope| {
        let all_alike =
            scope.items.windows(2).all(|pair| links::page(pair[0]) == links::page(pair[1]));
        if all_alike { sharing_a_page(scope) } else { Vec::new() }
    }),
);

pub const REAL_HANDLE: Rule = Rule::new(
    "placeholder-handle",
    "this Handle has the prefix 123456789, which DSpace uses until a real one is registered",
    "write an address that works",
    Test::EveryValue(|value| {
        let is_placeholder =
            || ["/123456789/", "hdl:123456789/"].iter().any(|mark| value.text.contains(mark));
        !(matches!(value.key, Key::Url | Key::Identifier) && is_placeholder())
    }),
);

/// A breach that points at the value or setting from which the item's page gets its address.
fn at_page(item: &DigitalObject) -> Breach<'_> {
    let is_page = |text: &str| item.link.is_none() && links::page(item) == Some(text);
    let value = item
        .first(Key::Url)
        .or_else(|| item.all(Key::Identifier).find(|value| is_page(&value.text)));
    value.map_or(Breach::Setting("site"), |value| Breach::Value(item, value))
}

fn sharing_a_page<'a>(scope: &Scope<'a>) -> Vec<Breach<'a>> {
    let pages = || scope.items.iter().filter_map(|item| Some((*item, links::page(item)?)));
    let mut uses: HashMap<&str, usize> = HashMap::with_capacity(scope.items.len());
    pages().for_each(|(_, page)| *uses.entry(page).or_default() += 1);
    let shared = pages().filter(|(_, page)| uses[page] > 1).map(|(item, _)| at_page(item));
    // The catalogue gives every item a page of its own, so only an item that states an address can
    // be at fault.
    shared.filter(|breach| breach.item().is_some()).collect()
}
