//! What the site has that a page can link to, or show.

use std::cell::OnceCell;
use std::collections::{HashMap, HashSet};

use crate::base::diagnostic::suggest;
use crate::media::{self, Collection, DigitalObject};
use crate::model::addresses;
use crate::model::layout::{FILES, PAGE_PICTURES, PAGES};
use crate::site::links;

/// What a build writes beside the folders that [`Targets::has`] looks into.
const OTHER_PLACES: [&str; 12] = [
    "",
    links::HOME,
    links::HARVESTERS,
    links::NOT_FOUND,
    "sitemap.xml",
    "robots.txt",
    "oaigen.lock",
    "oai",
    "browse",
    "bulk",
    "catalogue",
    "iiif",
];

pub struct Targets<'a> {
    pub collection: &'a Collection,
    /// For the path that each published page's name gives, the path at which it is shown.
    pages: HashMap<&'a str, &'a str>,
    /// Few pages link to an item's page or file by its path, so these are listed only then.
    of_items: OnceCell<HashSet<String>>,
}

impl<'a> Targets<'a> {
    pub fn new(collection: &'a Collection, pages: HashMap<&'a str, &'a str>) -> Self {
        Self { collection, pages, of_items: OnceCell::new() }
    }

    pub fn page(&self, path: &str) -> Option<&'a str> {
        self.pages.get(path).copied()
    }

    /// Whether only a build writes in the path's folder, so that what it does not write is not there.
    pub fn is_ours(path: &str) -> bool {
        let folders = ["items", "sets", PAGES, FILES, media::PICTURES, PAGE_PICTURES];
        path.split_once('/').is_some_and(|(folder, _)| folders.contains(&folder))
    }

    pub fn has(&self, path: &str) -> bool {
        let settings = &self.collection.settings;
        let index = format!("{}/{}", path.trim_end_matches('/'), links::HOME);
        let is_meant = |known: &str| known == path || known == index;
        // The addresses of a list's later pages come and go, so any of them is let through.
        let is_in_list = |first: String| {
            let rest = path.strip_prefix(first.trim_end_matches(".html"));
            is_meant(&first) || rest.is_some_and(|rest| rest.starts_with('~'))
        };
        self.own_paths().any(is_meant)
            || match path.split('/').next().unwrap_or_default() {
                "sets" if is_meant(links::SETS) => !settings.sets.is_empty(),
                "sets" => settings.sets.keys().any(|it| is_in_list(links::list_page(Some(it), 1))),
                "items" if is_in_list(links::list_page(None, 1)) => true,
                "items" | FILES | media::PICTURES => self.of_items().contains(path),
                links::SEARCH => settings.search,
                first => OTHER_PLACES.contains(&first),
            }
    }

    pub fn remedy_for(&self, path: &str, otherwise: &str) -> String {
        suggest(path, self.own_paths(), otherwise)
    }

    fn own_paths(&self) -> impl Iterator<Item = &'a str> {
        let statics = self.collection.static_files.iter().map(|(path, _)| path.as_str());
        statics.chain(self.pages.values().copied())
    }

    fn of_items(&self) -> &HashSet<String> {
        let paths = |item: &DigitalObject| {
            let files = item.files.iter().flat_map(|it| [Some(it), it.transcript.as_deref()]);
            let copies = item.pictures().flat_map(|(_, picture)| picture.copies());
            let images = copies.chain(item.thumbnail.as_deref()).map(|image| &image.path);
            let paths = files.flatten().map(|file| &file.path).chain(images).flatten().cloned();
            let page = addresses::item_page(&self.collection.settings, &item.identifier);
            Vec::from_iter(paths.chain([page]))
        };
        self.of_items.get_or_init(|| self.collection.items.iter().flat_map(paths).collect())
    }
}
