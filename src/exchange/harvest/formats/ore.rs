//! Reads the ORE entry in which DSpace lists an item's files.

use std::collections::HashSet;

use super::Description;
use crate::model::{Detail, Key};
use crate::remote::response::MetadataField;

/// The bundle of the files that were deposited. The others hold what DSpace adds to them, such as
/// the depositor's licence, extracted text and thumbnails.
const DEPOSITED: &str = "ORIGINAL";

/// Each file's name stands as its label.
pub fn read(fields: &[MetadataField], found: &mut Description) {
    let triples = fields.iter().filter(|field| field.name() == "triples");
    let descriptions = triples.flat_map(|triples| triples.all("Description"));
    let added: HashSet<_> = descriptions
        .filter(|it| is_added_by_dspace(it))
        .map(|it| it.attribute("rdf:about"))
        .collect();
    for link in fields.iter().filter(|field| field.name() == "link") {
        let address = link.attribute("href");
        if link.attribute("rel").ends_with("/ore/terms/aggregates") && !added.contains(address) {
            found.add(Key::File, address, &[(Detail::Label, link.attribute("title"))]);
        }
    }
}

fn is_added_by_dspace(file: &MetadataField) -> bool {
    file.all("type").any(|kind| kind.attribute("rdf:resource").ends_with("/DSpaceBitstream"))
        && file.all("description").any(|bundle| bundle.text != DEPOSITED)
}
