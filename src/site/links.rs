//! The addresses of pages. Within the site they are relative, so that it works wherever it is.

use std::borrow::Cow;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

use crate::base::text::after;
use crate::model::Settings;
use crate::model::details::Coordinates;
use crate::model::oai::{Identifier, SetSpec};
use crate::model::terms::links::Scheme;

pub const HOME: &str = "index.html";
pub const HARVESTERS: &str = "harvest.html";
pub const NOT_FOUND: &str = "404.html";
pub const SEARCH: &str = "search.html";
pub const SETS: &str = "sets/index.html";
/// The relative path to the site's root from the pages of items, sets and lists.
pub const UP: &str = "../";

const ESCAPED_IN_QUERIES: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'-').remove(b'_').remove(b'.').remove(b':');

const ESCAPED_IN_IDENTIFIERS: &AsciiSet = &ESCAPED_IN_QUERIES.remove(b'/');

/// A page, counted from 1, of a set or of all items. No item's or set's page can have the same
/// name, because `file_stem` never gives `index` or a name that ends like `~2`.
pub fn list_page(set: Option<&SetSpec>, number: usize) -> String {
    let start = set.map_or("items/index".to_owned(), |set| format!("sets/{}", set.file_stem()));
    if number == 1 { format!("{start}.html") } else { format!("{start}~{number}.html") }
}

/// A later page of a list, named after a hash of its first item. The hash has eleven digits, so
/// that it cannot clash with the twelve that `file_stem` may add to an item's or set's name.
pub fn list_page_from(set: Option<&SetSpec>, first: &Identifier) -> String {
    let start = list_page(set, 1);
    format!("{}~{:011x}.html", start.trim_end_matches(".html"), first.hash() & 0xfff_ffff_ffff)
}

/// Whether a name in `items/` is that of a page of the list. An item's stem can start like one,
/// but then ends with a hash of twelve digits.
pub fn is_later_list_page(name: &str) -> bool {
    name.strip_prefix("index~").is_some_and(|rest| rest.len() < "123456789012.html".len())
}

pub fn root_from(path: &str) -> Cow<'static, str> {
    match path.matches('/').count() {
        0 => "./".into(),
        1 => UP.into(),
        depth => UP.repeat(depth).into(),
    }
}

pub fn canonical(settings: &Settings, path: &str) -> String {
    settings.url_of(if path == HOME { "" } else { path })
}

/// The address from the site's root, if it is within the site.
pub fn within_site<'a>(settings: &Settings, url: &'a str) -> Option<&'a str> {
    url.strip_prefix(settings.site.as_str())
}

/// A link to `url`, made relative if it is within the site. `root` leads from the linking page to
/// the site's root.
pub fn href(settings: &Settings, root: &str, url: &str) -> String {
    within_site(settings, url).map_or_else(|| url.to_owned(), |path| [root, path].concat())
}

pub fn query(arguments: &[(&str, &str)]) -> String {
    let mut query = String::with_capacity(96);
    for (name, value) in arguments {
        query.extend([if query.is_empty() { "?" } else { "&" }, name, "="]);
        push_argument(&mut query, value);
    }
    query
}

/// Appends a value of a query.
pub fn push_argument(address: &mut String, value: &str) {
    address.extend(utf8_percent_encode(value, ESCAPED_IN_QUERIES));
}

/// A link to the endpoint's answer to a request.
pub fn request(settings: &Settings, root: &str, arguments: &[(&str, &str)]) -> String {
    href(settings, root, settings.base_url.as_str()) + &query(arguments)
}

/// Where a DOI, handle or ARK that is not written as an address leads.
pub fn resolver(text: &str) -> Option<String> {
    let (resolver, name) = match (after(text, "doi:"), after(text, "hdl:")) {
        (Some(name), _) => ("https://doi.org/", name.trim_start()),
        (_, Some(name)) => ("https://hdl.handle.net/", name.trim_start()),
        _ if after(text, "ark:").is_some() => ("https://n2t.net/", text),
        _ if text.starts_with("10.") && Scheme::of(text).is_some() => ("https://doi.org/", text),
        _ => return None,
    };
    let is_name =
        name.contains('/') && !name.contains("://") && !name.contains(char::is_whitespace);
    is_name.then(|| format!("{resolver}{}", utf8_percent_encode(name, ESCAPED_IN_IDENTIFIERS)))
}

pub fn map(Coordinates { latitude, longitude }: Coordinates) -> String {
    let place = format!("mlat={latitude}&mlon={longitude}#map=14/{latitude}/{longitude}");
    format!("https://www.openstreetmap.org/?{place}")
}
