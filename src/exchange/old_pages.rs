//! Tells when two addresses lead to one page of an old system.

use std::sync::LazyLock;

use regex::Regex;
use url::{Position, Url};

use crate::model::{Key, Value};

pub const HANDLES: &str = "hdl.handle.net";
/// The paths of an item's page in CONTENTdm since version 6, before `/collection/ALIAS/id/POINTER`.
pub const CONTENTDM_PAGES: [&str; 4] =
    ["digital", "cdm/ref", "cdm/singleitem", "cdm/compoundobject"];

static CONTENTDM_PAGE: LazyLock<Regex> = LazyLock::new(|| {
    let starts = CONTENTDM_PAGES.join("|");
    Regex::new(&format!("^/(?:{starts})/collection/([A-Za-z0-9_-]+)/id/([0-9]+)"))
        .expect("the pattern is valid")
});

/// The collection's alias and the item's pointer, if the address is that of a page in CONTENTdm.
pub fn contentdm_item(page: &Url) -> Option<[&str; 2]> {
    Some(CONTENTDM_PAGE.captures(page.path())?.extract().1)
}

/// A key for the old system's page that the value names. It leaves out what differs between that
/// system's records and its export: the scheme, the port, `www.` and a final slash. CONTENTdm has
/// several hosts and paths for a page, so there only the collection and the item's number count.
pub fn page_key(value: &Value) -> Option<String> {
    let is_page = matches!(value.key, Key::Url | Key::OldUrl)
        || value.key == Key::Identifier && value.text.contains(HANDLES);
    let page = Url::parse(is_page.then_some(&*value.text)?).ok()?;
    if let Some(item) = contentdm_item(&page) {
        return Some(item.join(" "));
    }
    let host = page.host_str()?.trim_start_matches("www.");
    Some([host, page[Position::BeforePath..].trim_end_matches('/')].concat())
}
