//! Tells the keeper what a build will make of one file, even while its item is not public.

use std::path::Path;

use super::form::{self, HeldBack, Role};
use super::hidden::Flaw;
use super::store::Store;
use super::uses::Uses;
use super::{examine, notices};
use crate::base::diagnostic::Diagnostic;
use crate::base::error::Result;
use crate::model::{LocalFile, Settings};

pub struct Inspection {
    /// How many of its pages get a picture. A TIFF may have several, and a sound file has none.
    pub pictures: usize,
    /// Why it cannot be published or shown.
    pub notice: Option<Diagnostic>,
    /// The key in oaigen.yaml with which the keeper could publish it anyway.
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
    let facts = match known.filter(|it| it.hidden.is_some() || !uses.needs_hidden_check()) {
        Some(facts) => facts,
        None => examine::file(&root.join(&file.source), &uses, store)?,
    };
    let notice = notices::of_one(&file.path, role, &facts, settings);
    let setting = match form::of(&file.path, role, &facts, settings) {
        _ if notice.is_none() || role == Role::Thumbnail => None,
        Err(HeldBack::Location(_)) => Some("keep_location"),
        Err(HeldBack::Master | HeldBack::UnlistedKind | HeldBack::Flaw(Flaw::Unparsed)) => {
            Some("originals")
        }
        _ => None,
    };
    Ok(Inspection { pictures: facts.pages().len(), notice, setting })
}
