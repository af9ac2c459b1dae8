//! Tells an item's page from its files, among the addresses that a record has.

use url::Url;

use super::files::contentdm::CdmItem;
use super::files::is_document;
use crate::archive::is_page;
use crate::base::xml::XmlText;
use crate::exchange::old_pages::HANDLES;
use crate::model::oai::Identifier;
use crate::model::settings::web_address;
use crate::model::{Key, Value};
use crate::remote::download::host_of;

/// An address on these hosts leads to a page, even if it ends like a file's name.
const RESOLVERS: [&str; 3] = [HANDLES, "doi.org", "dx.doi.org"];
/// What the paths of files have in DSpace and Omeka.
const FILE_PATHS: [&str; 3] = ["/bitstream/", "/bitstreams/", "/files/original/"];

/// The system that is being left.
pub struct OldServer {
    pub base_url: Option<Url>,
    /// The hosts that it is known by, as [`host_of`] spells them.
    pub hosts: Vec<String>,
}

impl OldServer {
    pub fn has(&self, url: &Url) -> bool {
        self.hosts.contains(&host_of(url))
    }

    /// Adds a `url` for the item's page, and a `file` for each of its files. The page's identifier
    /// becomes the `url`, which `oai_dc` serves as an identifier again. All else stays, so that the
    /// record changes as little as possible.
    pub fn add_links(&self, values: &mut Vec<Value>, identifier: &Identifier) {
        let (identifiers, relations) =
            (addresses(values, Key::Identifier), addresses(values, Key::Relation));
        // EPrints gives the page as a relation, at the record's number, with the files below it.
        let number = identifier.as_str().rsplit([':', '/']).next().unwrap_or_default();
        let is_numbered = |url: &Url| {
            self.has(url) && url.path().trim_end_matches('/').rsplit('/').next() == Some(number)
        };
        let eprint = relations.iter().find(|(_, url)| is_numbered(url));
        let is_below = |url: &Url| {
            let page = eprint.map(|(_, page)| page.as_str().trim_end_matches('/'));
            let rest = page.and_then(|page| url.as_str().strip_prefix(page));
            rest.is_some_and(|rest| rest.len() > 1 && rest.starts_with('/'))
        };
        let (files, pages): (Vec<_>, Vec<_>) =
            identifiers.iter().partition(|(_, url)| is_file(url) || is_below(url));
        let find = |test: &dyn Fn(&Url) -> bool| pages.iter().copied().find(|(_, url)| test(url));
        let page = find(&is_numbered)
            .or(eprint)
            .or_else(|| find(&|url| self.handle_page(url, identifier).is_some()))
            .or_else(|| find(&|url| self.has(url)))
            .or(pages.first().copied());

        for (index, _) in files {
            let file = Value::new(Key::File, values[*index].text.clone());
            values.extend((!values.contains(&file)).then_some(file));
        }
        match page.map(|(index, _)| &mut values[*index]) {
            Some(page) if page.key == Key::Identifier && page.details().is_empty() => {
                page.key = Key::Url
            }
            Some(page) => {
                let url = Value::new(Key::Url, page.text.clone());
                values.push(url);
            }
            None => {}
        }
    }

    /// Turns a `url` on the old server into `old_url` values, one for each form of address that the
    /// system has. The item's page in the catalogue then takes its place. `files` has the old
    /// addresses of its files.
    pub fn move_url_to_old_url(
        &self,
        values: &mut Vec<Value>,
        identifier: &Identifier,
        files: &[&Url],
    ) {
        let Some((index, page)) = addresses(values, Key::Url).pop() else { return };
        let (mut old, contentdm) = (Vec::new(), CdmItem::at(&page, identifier.as_str()));
        if let Some(own) = self.handle_page(&page, identifier) {
            // A handle stays as an identifier, because its owner can point it at the new site.
            values[index].key = Key::Identifier;
            let root = |file: &&Url| Some(file.as_str().split_once("/bitstream/")?.0.to_owned());
            let roots = files.iter().filter(|file| self.has(file)).filter_map(root);
            old.extend(roots.map(|root| format!("{root}/handle{}", page.path())).chain([own]));
        } else if self.has(&page) || contentdm.is_some() {
            let text = values[index].text.clone();
            values.retain(|value| value.text != text);
            // The old site's front page does not belong to any item.
            old.extend((page.path() != "/" || page.query().is_some()).then(|| text.to_string()));
            old.extend(contentdm.iter().flat_map(CdmItem::pages));
        }
        for text in old.into_iter().filter_map(|text| XmlText::new(text).ok()) {
            let value = Value::new(Key::OldUrl, text);
            values.extend((!values.contains(&value)).then_some(value));
        }
    }

    /// Where DSpace shows the item, if `url` is its handle.
    pub fn handle_page(&self, url: &Url, identifier: &Identifier) -> Option<String> {
        let handle = url.path().strip_prefix('/').filter(|_| url.host_str() == Some(HANDLES))?;
        let base = self.base_url.as_ref()?;
        let root = base.path().split_once("/oai").map_or("", |(root, _)| root);
        let (origin, root) =
            (base.origin().ascii_serialization(), root.trim_end_matches("/server"));
        let is_own = identifier.as_str().strip_suffix(handle)?.ends_with(':');
        is_own.then(|| format!("{origin}{root}/handle/{handle}"))
    }
}

/// The values of this key that are web addresses, each with its place.
pub fn addresses(values: &[Value], key: Key) -> Vec<(usize, Url)> {
    let is_link = matches!(key, Key::File | Key::Thumbnail);
    let own = values.iter().enumerate().filter(|(_, value)| value.key == key);
    let own = own.filter(|(_, value)| is_link || !value.text.contains(char::is_whitespace));
    own.filter_map(|(index, value)| Some((index, web_address(&value.text).ok()?))).collect()
}

fn is_file(url: &Url) -> bool {
    let is_resolver = url.host_str().is_some_and(|host| RESOLVERS.contains(&host));
    let path = url.path();
    !is_resolver
        && (is_page(path) || is_document(path) || FILE_PATHS.iter().any(|mark| path.contains(mark)))
}
