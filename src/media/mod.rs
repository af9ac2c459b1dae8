//! Facts about the public items' files, and the copies made of them.
//!
//! [`prepare`] works in three steps. `survey` gets each file's facts, from the cache (`store`) or
//! by reading the file (`examine`). `notices` warns of files that cannot be published or shown.
//! `offer` then works out what the site offers of each.

mod bytes;
mod clean;
mod collection;
mod examine;
mod facts;
mod failure;
mod form;
mod format;
mod hidden;
mod ifd;
mod inspect;
mod notices;
mod offer;
pub mod on_demand;
mod pdf;
mod picture;
mod store;
mod survey;
mod text;
mod unexamined;
mod uses;

use rayon::prelude::*;

pub use self::collection::{Collection, DigitalObject, Image, Picture, PublicFile, Scan};
pub use self::form::{Role, promises_pages};
pub use self::inspect::{Inspection, inspect};
use self::offer::{Offer, Offers};
pub use self::store::Store;
use self::survey::Survey;
use crate::archive::{PublicArchive, PublicItem};
use crate::base::diagnostic::{self, Diagnostic};
use crate::base::error::Result;

/// The folder of a site in which the copies are published.
pub const PICTURES: &str = "pictures";
/// The folder of an archive in which they are kept between builds.
pub const CACHE: &str = ".oaigen-cache";

/// Whether a command may keep what it learns and makes in the archive's folder.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Cache {
    Update,
    ReadOnly,
}

pub fn prepare(archive: PublicArchive, store: Store) -> Result<(Collection, Vec<Diagnostic>)> {
    let survey = Survey::of(&archive, &store)?;
    let warnings = diagnostic::fail_on_errors(notices::of(&archive, &survey))?;

    let PublicArchive { root, settings, mut items, withdrawn_elsewhere, mut static_files } =
        archive;
    let offers = Offers { settings: &settings, survey: &survey, store: &store };
    let offered: Vec<_> = items.par_iter_mut().map(|item| offers.of(item.take_assets())).collect();
    let mut scans = Vec::new();
    // Rust collects this into the memory of the old list, which saves a second list of all items.
    // That works only while an object is no larger than an item, as is asserted below.
    let object = |(place, (item, offer)): (usize, (PublicItem, Offer))| {
        let Offer { files, thumbnail, files_hash, sources } = offer;
        scans.extend(sources.into_iter().map(|(file, hash)| Scan { item: place, file, hash }));
        let (content_hash, has_closed_files) = (item.content_hash(), item.has_closed_files());
        let item = item.into_item().with_default_language(settings.metadata_language.as_ref());
        DigitalObject { item, content_hash, files, thumbnail, files_hash, has_closed_files }
    };
    let items = items.into_iter().zip(offered).enumerate().map(object).collect();
    let mut static_contents = Vec::new();
    static_files.retain(|(name, path)| {
        let source = survey::relative_to(&root, path);
        let facts = survey.facts(source);
        let content = offers.original(name, source, form::Role::Static, facts);
        content.map(|content| static_contents.push((content, facts.hash))).is_some()
    });
    let collection = Collection {
        root,
        settings,
        items,
        scans,
        withdrawn_elsewhere,
        static_files,
        static_contents,
        in_use: survey.hashes(),
        store,
    };
    Ok((collection, warnings))
}

const _: () = assert!(size_of::<DigitalObject>() <= size_of::<PublicItem>());
