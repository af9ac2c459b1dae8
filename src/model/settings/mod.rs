//! The settings in `oaigen.yaml`.

mod access;
mod destination;
mod map;
mod originals;
mod read;
mod sets;
pub mod stand_ins;
mod syntax;

use std::collections::BTreeMap;
use std::time::Duration;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use strum::{EnumMessage, IntoStaticStr, VariantArray};
use url::Url;

pub use access::Statements;
pub use destination::{Account, Branch, Destination};
pub use map::Map;
pub use originals::Originals;
pub use read::KEYS;
pub use sets::{Set, SetRules};
pub use syntax::{THUMBNAIL_ELEMENTS, base_url, email, repository_id, site, switch, web_address};

use super::oai::SetSpec;
use super::{Format, Host, Key};
use crate::base::diagnostic::Position;
use crate::base::xml::XmlText;

pub const FILE: &str = "oaigen.yaml";

const ESCAPED_IN_PATHS: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'/').remove(b'-').remove(b'_').remove(b'.').remove(b'~');

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, VariantArray, IntoStaticStr, EnumMessage,
)]
#[strum(serialize_all = "kebab-case")]
pub enum Aggregator {
    Dpla,
    Europeana,
    Openaire,
    Base,
    Primo,
    Worldcat,
}

/// The order of the items in the catalogue's lists.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, VariantArray, IntoStaticStr, EnumMessage)]
#[strum(serialize_all = "kebab-case")]
pub enum Sort {
    #[default]
    Id,
    Date,
    Title,
}

#[derive(Clone, Debug)]
pub struct Settings {
    pub name: XmlText,
    pub description: Option<XmlText>,
    /// Where `public/` is served. It ends with a slash.
    pub site: Url,
    pub base_url: Url,
    pub admin_emails: Vec<XmlText>,
    pub repository_id: String,
    pub host: Host,
    /// `oai_dc` comes first.
    pub formats: Vec<Format>,
    pub page_size: usize,
    /// The collections, including parents that are only implied by a setSpec such as
    /// `photos:bridges`.
    pub sets: BTreeMap<SetSpec, Set>,
    pub publish_delay: Duration,
    /// Where `oaigen publish` sends the site, unless the environment names another place.
    pub upload: Option<Destination>,
    /// Whether the keeper has stated that the public cannot read the archive's folder.
    pub source_is_private: bool,
    source_is_public: bool,
    pub access: Statements,
    pub aggregators: Vec<Aggregator>,
    pub catalogue: bool,
    /// Whether the catalogue has a search page and its index.
    pub search: bool,
    pub map: Map,
    /// The language tag of the catalogue's own words.
    pub language: XmlText,
    /// The language tag of the items' descriptions, wherever a value does not give its own.
    pub metadata_language: Option<XmlText>,
    /// The address of the terms on which the metadata may be used.
    pub metadata_rights: Option<Url>,
    /// The base URLs of related repositories.
    pub friends: Vec<Url>,
    /// The gateway that serves the Static Repository file.
    pub gateway: Option<Url>,
    /// Whether thumbnails and access copies are made.
    pub pictures: bool,
    /// Whether a scan that is larger than its access copy also gets a copy to zoom into.
    pub zoom: bool,
    pub originals: Originals,
    /// Whether published files keep the GPS position that a camera recorded in them.
    pub keep_location: bool,
    pub iiif: bool,
    /// The element or term in which Dublin Core records give the thumbnail.
    pub thumbnail_element: Option<Key>,
    /// Whether the text of open files is searched too.
    pub search_files: bool,
    /// The path in `static/` of the catalogue's logo.
    pub logo: Option<String>,
    /// The red, green and blue of the catalogue's accent colour.
    pub accent: Option<[u8; 3]>,
    /// The order of all items, and of each collection for which neither it nor a parent gives one.
    pub sort: Sort,
    positions: Vec<(&'static str, Position)>,
    /// False if the file is not even YAML. Items are then not checked against the settings, as that
    /// would only add misleading errors.
    pub(crate) readable: bool,
}

impl Settings {
    /// The address of a file of the site.
    pub fn url_of(&self, path: &str) -> String {
        let mut url = String::with_capacity(self.site.as_str().len() + path.len());
        url.push_str(self.site.as_str());
        url.extend(utf8_percent_encode(path, ESCAPED_IN_PATHS));
        url
    }

    /// False on GitHub Pages until `base_url` names a worker: Pages alone is no endpoint.
    pub fn has_endpoint(&self) -> bool {
        !self.host.serves_only_files() || !self.base_url.as_str().starts_with(self.site.as_str())
    }

    /// Whether anyone can read the archive's folder, as in a public repository.
    pub fn source_is_public(&self) -> bool {
        self.readable && self.source_is_public
    }

    /// Where a setting stands in the file, or the file's start if it is not given.
    pub fn position_of(&self, key: &str) -> Position {
        self.positions.iter().find(|(name, _)| *name == key).map_or(Position::START, |(_, at)| *at)
    }
}
