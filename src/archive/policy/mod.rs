//! Decides what is public. Every later stage of a build sees only what [`apply`] lets through.
//!
//! Three things can keep something off the site:
//!
//! - A *hold* keeps a whole item back: it is a draft, withdrawn, or under embargo ([`holds`]).
//! - A *barrier* is a statement of rights or access that closes an item's files. The item's
//!   description stays public ([`access`]).
//! - A *closing* is the ledger's memory that a build saw a barrier, a withdrawal or an embargo. It
//!   lasts until its embargo ends or the keeper reopens it, even if the line that caused it is
//!   gone ([`closings`], `reopen`).
//!
//! `judge` combines the three into a verdict on each item and file. It compares files by their
//! bytes (`contents`), so a closed scan is held back under any name. `withheld` then takes out
//! what the verdicts hold back, and `public` makes the rest into what later stages get.

pub mod access;
pub mod closings;
mod contents;
mod files;
pub mod holds;
mod judge;
mod notices;
mod page_pictures;
pub mod parts;
mod public;
mod reasons;
mod reopen;
mod sets;
mod withheld;

use std::path::PathBuf;

use chrono::NaiveDate;
use rayon::prelude::*;

use self::closings::Memory;
pub use self::contents::{HashOf, is_blank};
use self::judge::Judge;
pub use self::notices::exposed;
use self::page_pictures::PagePictures;
pub use self::public::{PublicArchive, PublicItem};
pub use self::reasons::{HeldBack, Reason};
pub use self::reopen::Reopen;
pub use self::withheld::Withheld;
use super::{Archive, ArchiveItem, Status, articles};
use crate::base::diagnostic::{self, Diagnostic};
use crate::base::error::Result;
use crate::model::LocalFile;
use crate::model::layout::STATIC;

/// What the policy needs to know that is not in the archive's files.
pub struct Context<'a> {
    pub memory: &'a dyn Memory,
    /// What the keeper has asked to reopen in this build.
    pub reopen: &'a [Reopen],
    pub hash_of: HashOf<'a>,
}

/// Splits the archive into what is public and what is held back, and returns its warnings too.
/// `today` decides which embargoes have ended.
pub fn apply(
    archive: Archive,
    today: NaiveDate,
    context: &Context,
) -> Result<(PublicArchive, Withheld, Vec<Diagnostic>)> {
    let Archive { root, mut settings, mut items, mut static_files, mut warnings, .. } = archive;

    let statics = as_local_files(&static_files);
    let judge = Judge::new(&items, &statics, &settings, today, context)?;
    warnings.extend(notices::of_statements(&items, &judge, &settings));
    let verdicts: Vec<_> = items
        .par_iter()
        .enumerate()
        .map(|(index, item)| (index, judge.verdict(index, item)))
        .filter(|(_, verdict)| !verdict.reasons.is_empty())
        .collect();
    let static_reasons = statics.iter().map(|file| judge.reason_for_file(file, false)).collect();
    let Judge { closings, contents, .. } = judge;

    for (index, verdict) in &verdicts {
        items[*index].status = verdict.status;
    }
    let is_published = |item: &ArchiveItem| item.status == Status::Published;
    // The hash by which a renamed item is recognised includes the names of its closed files, so it
    // must be taken before those are removed.
    let published = items.par_iter().filter(|item| is_published(item));
    let content_hashes = published.map(|item| item.content_hash()).collect();

    let mut withheld = Withheld::new(closings);
    let with_closed_files = withheld.take_files_of_items(&mut items, verdicts, &contents);
    if settings.catalogue {
        warnings.extend(articles::misplaced_intros(&root, &settings)?);
    }
    sets::hide_unpublished(&root, &mut settings, &items, &mut withheld.closings.used_sets)?;
    let page_pictures = PagePictures::read(&root, &settings)?;
    withheld.take_static_files(&mut static_files, static_reasons, &page_pictures);
    withheld.items = items.extract_if(.., |item| !is_published(item)).collect();
    warnings.extend(notices::of_held(&withheld.held, &settings));

    let public = PublicArchive {
        root,
        settings,
        items: public::items(items, content_hashes, &with_closed_files),
        withdrawn_elsewhere: withheld.withdrawn_elsewhere(),
        static_files,
    };
    Ok((public, withheld, diagnostic::fail_on_errors(warnings)?))
}

/// For each item in turn, why [`apply`] would hold it or its files back. Also returns the warnings
/// about the items' statements of access.
pub fn reasons_by_item(
    archive: &Archive,
    today: NaiveDate,
    context: &Context,
) -> Result<(Vec<Vec<Reason>>, Vec<Diagnostic>)> {
    let Archive { items, settings, static_files, .. } = archive;
    let judge = Judge::new(items, &as_local_files(static_files), settings, today, context)?;
    let verdicts = items.par_iter().enumerate().map(|(index, item)| judge.verdict(index, item));
    let reasons = verdicts.map(|verdict| verdict.reasons).collect();
    Ok((reasons, notices::of_statements(items, &judge, settings)))
}

fn as_local_files(static_files: &[(String, PathBuf)]) -> Vec<LocalFile> {
    static_files.iter().map(|(path, _)| LocalFile::at(format!("{STATIC}/{path}"))).collect()
}
