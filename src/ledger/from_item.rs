//! Makes the ledger's entry for an item as it is now.

use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::shared_lists::SharedLists;
use super::{Entry, PublishedFile};
use crate::media::{DigitalObject, PublicFile};
use crate::model::Key;
use crate::model::oai::{Datestamp, Prefix, SetSpec};
use crate::records::Summary;

impl Entry {
    /// `records` is the summary of the item's rendered records.
    pub fn of_item(item: &DigitalObject, records: &Summary, stamp: Datestamp) -> Self {
        Self::sharing_lists(item, records, stamp, &mut Default::default())
    }

    /// As [`Self::of_item`], for many items: their entries share equal lists of sets and formats.
    pub(super) fn sharing_lists(
        item: &DigitalObject,
        records: &Summary,
        stamp: Datestamp,
        (sets, formats): &mut (SharedLists<SetSpec>, SharedLists<Prefix>),
    ) -> Self {
        Self {
            sets: sets.share(&item.sets),
            formats: formats.share(&records.formats),
            records: records.hash,
            content: item.content_hash(),
            details: details_hash(item),
            files_hash: Some(item.files_hash),
            files: published_files(item),
            ..Self::blank(item.identifier.clone(), stamp)
        }
    }
}

fn details_hash(item: &DigitalObject) -> u64 {
    let mut hash = 0;
    let mut add = |text: &str| hash = xxh3_64_with_seed(text.as_bytes(), hash);
    for value in &item.values {
        if matches!(value.key, Key::OldUrl | Key::Featured) {
            add(&value.text);
        }
        // A value's language is in the records, so their hash covers it already.
        let details = value.details_but_lang();
        details.for_each(|(_, text)| [&value.text, text].into_iter().for_each(|text| add(text)));
    }
    hash
}

fn published_files(item: &DigitalObject) -> Vec<PublishedFile> {
    let with_transcripts =
        item.files.iter().flat_map(|file| std::iter::once(file).chain(file.transcript.as_deref()));
    let mut files: Vec<_> = with_transcripts.filter_map(published_file).collect();
    let thumbnail = item.thumbnail.as_ref().and_then(|thumbnail| thumbnail.path.as_ref());
    let own = thumbnail.filter(|path| files.iter().all(|file| !file.paths.contains(path)));
    // A thumbnail that the item names has no hash of its own here. The hash of all the item's files
    // covers it, so that one is used.
    if let Some(path) = own {
        files.push(PublishedFile { hash: item.files_hash, paths: vec![path.clone()] });
    }
    files.shrink_to_fit();
    files
}

fn published_file(file: &PublicFile) -> Option<PublishedFile> {
    let (hash, download) = (file.hash?, file.path.as_ref()?);
    let mut paths = vec![download.clone()];
    for page in &file.pages {
        let copies = page.copies().filter_map(|copy| copy.path.as_ref());
        paths.extend(copies.filter(|path| *path != download).cloned());
        paths
            .extend(page.service.iter().map(|service| format!("{service}/full/max/0/default.jpg")));
    }
    paths.shrink_to_fit();
    Some(PublishedFile { hash, paths })
}
