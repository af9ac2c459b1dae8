//! Tells the keeper what a build will make of one file, even while its item is not public.

use std::path::Path;

use super::form::{self, Held, Role};
use super::hidden::Flaw;
use super::offer::Uses;
use super::store::Store;
use super::{examine, notices};
use crate::base::diagnostic::Diagnostic;
use crate::base::error::Result;
use crate::model::{LocalFile, Settings};

pub struct Inspection {
    /// How many pictures are made of it: several of a TIFF with several pages, and none of a sound.
    pub pictures: usize,
    /// Why it cannot be published or shown.
    pub notice: Option<Diagnostic>,
    /// The setting that would publish it all the same.
    pub setting: Option<&'static str>,
}

/// `store` should be read-only, so that nothing of a closed file gets into the cache.
pub fn inspect(
    root: &Path,
    file: &LocalFile,
    role: Role,
    settings: &Settings,
    store: &Store,
) -> Result<Inspection> {
    let mut uses = Uses::none(settings);
    uses.add(&file.path, role);
    let known = store.facts(store.hash_of_file(&file.source)?);
    let known = known.filter(|it| uses.has_copies_in(it));
    let facts = match known.filter(|it| it.hidden.is_some() || !uses.needs_search()) {
        Some(facts) => facts,
        None => examine::file(&root.join(&file.source), &uses, store)?,
    };
    let notice = notices::of_one(&file.path, role, &facts, settings);
    let setting = match form::of(&file.path, role, &facts, settings) {
        _ if notice.is_none() || role == Role::Thumbnail => None,
        Err(Held::Location(_)) => Some("keep_location"),
        Err(Held::Master | Held::UnlistedKind | Held::Flaw(Flaw::Unparsed)) => Some("originals"),
        _ => None,
    };
    Ok(Inspection { pictures: facts.pages().len(), notice, setting })
}
