//! The paths in a site that records and harvesters rely on, and that therefore never change.

use super::Settings;
use super::oai::{Identifier, Prefix, SetSpec};

/// The OAI Static Repository file.
pub const STATIC_REPOSITORY: &str = "bulk/static-repository.xml";

/// An item's page in the catalogue.
pub fn item_page(settings: &Settings, identifier: &Identifier) -> String {
    ["items/", &identifier.file_stem(&settings.repository_id), ".html"].concat()
}

/// An item's IIIF manifest.
pub fn manifest(settings: &Settings, identifier: &Identifier) -> String {
    format!("iiif/{}/manifest.json", identifier.file_stem(&settings.repository_id))
}

/// The file that holds one whole ListRecords response.
pub fn bulk_list(prefix: &Prefix, set: Option<&SetSpec>) -> String {
    match set {
        Some(set) => format!("bulk/{}/{}.xml", prefix.file_stem(), set.file_stem()),
        None => format!("bulk/{}.xml", prefix.file_stem()),
    }
}
