//! What a build would make public for the first time, for the keeper to look over.

use foldhash::{HashMap, HashSet};

use crate::archive::articles;
use crate::base::error::Result;
use crate::base::folder;
use crate::ledger::{ChangeKind, Publication, PublishedFile};
use crate::model::layout::{FILES, PAGES, PUBLIC, STATIC};
use crate::model::oai::Identifier;
use crate::site;

pub struct FirstTime<'a> {
    /// This includes the items that return after a takedown.
    pub items: Vec<&'a Identifier>,
    /// By their paths in the archive, each with the item that shows it.
    pub files: Vec<(String, Option<&'a Identifier>)>,
}

impl<'a> FirstTime<'a> {
    pub fn of(publication: &'a Publication) -> Self {
        let collection = &publication.collection;
        let added = publication.changes_of(ChangeKind::Added);
        let items = added.map(|(_, entry)| &entry.identifier).collect();

        let mut new: HashSet<(&Identifier, u64)> = HashSet::default();
        for change in publication.changes.iter().filter(|it| it.kind != ChangeKind::Restamped) {
            let entry = &publication.ledger.entries[change.index];
            let before = change.before.as_deref();
            // A ledger of format 1 does not say which files were published.
            if entry.files.is_empty() || before.is_some_and(|old| old.files_hash.is_none()) {
                continue;
            }
            let old = before.into_iter().flat_map(|old| &old.files);
            let old: HashMap<u64, bool> = old.map(|file| (file.hash, has_master(file))).collect();
            let is_new = |file: &&PublishedFile| {
                old.get(&file.hash).is_none_or(|had_master| has_master(file) && !had_master)
            };
            new.extend(
                entry.files.iter().filter(is_new).map(|file| (&entry.identifier, file.hash)),
            );
        }
        let mut files = Vec::new();
        for scan in &collection.scans {
            let item = &collection.items[scan.item];
            if new.remove(&(&item.identifier, scan.hash)) {
                files.push((scan.file.path.clone(), Some(&item.identifier)));
            }
        }
        // The ledger has only one hash for all of static/, so a file there is new if public/ lacks
        // it.
        let statics = collection.static_files.iter().filter(|_| publication.changes_source(STATIC));
        let statics = statics.filter(|(path, _)| !collection.root.join(PUBLIC).join(path).exists());
        files.extend(statics.map(|(path, _)| (format!("{STATIC}/{path}"), None)));
        Self { items, files }
    }
}

/// The files of the pages, such as About, that the last build did not publish.
pub fn new_pages(publication: &Publication) -> Result<Vec<String>> {
    let root = &publication.collection.root;
    if !publication.settings().catalogue || !publication.changes_source(PAGES) {
        return Ok(Vec::new());
    }
    let mut files = articles::files(root, &mut Vec::new())?;
    files.retain(|file| {
        let page = articles::published(file, publication.settings());
        page.is_some_and(|page| !site::articles::was_built(root, file, &page))
    });
    Ok(files.iter().map(|file| folder::relative(root, file)).collect())
}

/// Whether the file itself is published, and not only pictures of it.
fn has_master(file: &PublishedFile) -> bool {
    file.paths.first().is_some_and(|path| path.split('/').next() == Some(FILES))
}
