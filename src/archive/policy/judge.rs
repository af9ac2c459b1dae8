//! Says of each item and file whether it is held back.
//!
//! The judge starts from what earlier builds saw closed. It removes what has ended and what the
//! keeper reopens, and then adds all that the items close today. Because the adding comes last,
//! nothing can be reopened while an item still says that it is closed.

use std::ffi::OsStr;

use chrono::NaiveDate;
use foldhash::{HashMap, HashSet};
use rayon::prelude::*;

use super::access::{self, Barrier};
use super::closings::{self, Closings, Ground, Kind, Memory};
use super::contents::Contents;
use super::{Context, Reason, reopen};
use crate::archive::{ArchiveItem, Status};
use crate::base::error::Result;
use crate::model::oai::Identifier;
use crate::model::{Asset, LocalFile, Settings};

pub struct Judge<'a> {
    settings: &'a Settings,
    /// The barriers of each item that has some and has files, by the item's index.
    pub barriers: HashMap<usize, Vec<Barrier<'a>>>,
    /// All that is closed in this build, whether by an item today or by an earlier build.
    pub closings: Closings,
    pub contents: Contents,
    /// The item that closes a file today, by the file's hash.
    closed_by: HashMap<u64, &'a Identifier>,
    /// The draft that names a file, by the file's hash.
    drafted_by: HashMap<u64, &'a Identifier>,
}

pub struct Verdict {
    /// The status that counts. It is stricter than the item's own if an earlier build saw the item
    /// withdrawn or under embargo, and nobody has reopened it.
    pub status: Status,
    /// Empty if the item and all its files are public.
    pub reasons: Vec<Reason>,
}

impl<'a> Judge<'a> {
    pub fn new(
        items: &'a [ArchiveItem],
        static_files: &[LocalFile],
        settings: &'a Settings,
        today: NaiveDate,
        context: &Context,
    ) -> Result<Self> {
        let barriers: HashMap<_, _> = items
            .par_iter()
            .enumerate()
            .filter(|(_, item)| item.has_local_files())
            .map(|(index, item)| (index, access::barriers(item, settings, today)))
            .filter(|(_, barriers)| !barriers.is_empty())
            .collect();
        let closes_something = |(index, item): &(usize, &ArchiveItem)| {
            Ground::of_status(item.status).is_some() || barriers.contains_key(index)
        };
        let closing_items: Vec<_> = items.iter().enumerate().filter(closes_something).collect();
        let drafted = files_of_drafts_beside_albums(items);
        let mut closings = context.memory.closings();
        closings.drop_what_has_ended(settings, today);

        // Hashing every file takes time, so it is skipped if no file can be held back.
        let contents = if closing_items.is_empty() && drafted.is_empty() && !closings.has_files() {
            Contents::default()
        } else {
            let files = items
                .iter()
                .filter(|item| item.status == Status::Published)
                .chain(closing_items.iter().map(|(_, item)| *item))
                .flat_map(ArchiveItem::local_files)
                .chain(drafted.iter().map(|(_, file)| *file))
                .chain(static_files);
            Contents::of(files, settings, context.hash_of)?
        };
        reopen::apply(context.reopen, &mut closings, items, static_files, &contents, settings)?;

        let drafted_by =
            drafted.iter().filter_map(|(draft, file)| Some((contents.hash(file)?, *draft)));
        let (drafted_by, closed_by) = (drafted_by.collect(), HashMap::default());
        let mut judge = Self { settings, barriers, closings, contents, closed_by, drafted_by };
        for (index, item) in closing_items {
            judge.add_closings_of(index, item, context.memory);
        }
        Ok(judge)
    }

    /// Closes the item or its access, and with it each file that it has now or had when it was
    /// last published. The text of a withdrawn item is closed too, so that a copy is noticed.
    fn add_closings_of(&mut self, index: usize, item: &'a ArchiveItem, memory: &dyn Memory) {
        let owner = closings::owner_of(&item.identifier, self.settings);
        let item_grounds = Vec::from_iter(Ground::of_status(item.status));
        let barriers = self.barriers.get(&index).into_iter().flatten();
        let access_grounds: Vec<_> = barriers.map(Ground::of_barrier).collect();
        for (kind, grounds) in [(Kind::Item, &item_grounds), (Kind::Access, &access_grounds)] {
            if !grounds.is_empty() {
                self.closings.close((kind, owner), owner, grounds);
            }
        }

        let mut files_and_texts = memory.last_published(&item.identifier);
        let files = item.local_files().filter_map(|file| self.contents.hash(file));
        files_and_texts.extend(files.map(|hash| (Kind::File, hash)));
        files_and_texts.extend(item.text_hashes().map(|hash| (Kind::Text, hash)));
        let all_grounds = [item_grounds, access_grounds].concat();
        for (kind, hash) in files_and_texts {
            if kind == Kind::File {
                self.closed_by.insert(hash, &item.identifier);
                self.closings.close((kind, hash), owner, &all_grounds);
            } else if item.status == Status::Withdrawn {
                self.closings.close((kind, hash), owner, &[Ground::WITHDRAWN]);
            }
        }
    }

    /// `index` is that of the item in the list that the judge was made from.
    pub fn verdict(&self, index: usize, item: &ArchiveItem) -> Verdict {
        let reason = match item.status {
            Status::Draft => Reason::Draft,
            Status::Withdrawn => Reason::Withdrawn,
            Status::Embargoed(day) => Reason::Embargo(day),
            Status::Published => return self.verdict_on_published(index, item),
        };
        Verdict { status: item.status, reasons: vec![reason] }
    }

    /// The verdict on an item whose own file and folder do not hold it back.
    fn verdict_on_published(&self, index: usize, item: &ArchiveItem) -> Verdict {
        if self.closings.closed.is_empty() && self.drafted_by.is_empty() {
            return Verdict { status: Status::Published, reasons: Vec::new() };
        }
        let owner = closings::owner_of(&item.identifier, self.settings);
        if let Some(closing) = self.closings.closed.get(&(Kind::Item, owner)) {
            let status = closing.until().map_or(Status::Withdrawn, Status::Embargoed);
            return Verdict { status, reasons: vec![Reason::WithdrawnEarlier] };
        }
        let reasons = if let Some(barrier) = self.first_barrier(index) {
            let until = self.closings.closed[&(Kind::Access, owner)].until();
            vec![Reason::Closed { statement: barrier.statement.text.to_string(), until }]
        } else if item.has_local_files() && self.closings.has((Kind::Access, owner)) {
            vec![Reason::ClosedEarlier]
        } else {
            // The item itself is open, but it may have files that another item holds back.
            let assets = item.files.iter().chain(item.thumbnail.as_deref());
            let files = assets.flat_map(|asset| asset.local_files().map(move |file| (asset, file)));
            files
                .filter_map(|(asset, file)| self.reason_for_file(file, asset.is_of_folder))
                .collect()
        };
        Verdict { status: Status::Published, reasons }
    }

    pub fn first_barrier(&self, index: usize) -> Option<&Barrier<'a>> {
        self.barriers.get(&index)?.first()
    }

    /// Why a file of an open item, or of `static/`, is held back. `is_of_folder` says that the item
    /// names only the folder that the file is in.
    ///
    /// A draft's scan is held back only in that case, because it may have got into the folder by
    /// accident. An item that names the file itself publishes it on purpose: a draft is often a
    /// new description of a scan that is public already.
    pub fn reason_for_file(&self, file: &LocalFile, is_of_folder: bool) -> Option<Reason> {
        if self.contents.is_called_open(file) {
            return None;
        }
        let hash = self.contents.hash(file)?;
        let owner = if self.closings.has((Kind::File, hash)) {
            self.closed_by.get(&hash)
        } else if is_of_folder && self.drafted_by.contains_key(&hash) {
            self.drafted_by.get(&hash)
        } else {
            return None;
        };
        Some(Reason::SameFile { path: file.path.clone(), hash, owner: owner.copied().cloned() })
    }
}

/// The drafts' files, each with its draft. Empty unless some published item is an album, that is,
/// names a whole folder.
///
/// A draft that names the same folder as such an album is only a new description of it, so the
/// pages that the draft gets from that folder are left out.
fn files_of_drafts_beside_albums(items: &[ArchiveItem]) -> Vec<(&Identifier, &LocalFile)> {
    fn album_page(asset: &Asset) -> Option<&OsStr> {
        Some(asset.local.as_ref().filter(|_| asset.is_of_folder)?.source.as_os_str())
    }
    let with_status = |status| items.iter().filter(move |item| item.status == status);
    let drafts: Vec<_> = with_status(Status::Draft).filter(|it| it.has_local_files()).collect();
    if drafts.is_empty() {
        return Vec::new();
    }
    let published = with_status(Status::Published).flat_map(|item| &item.files);
    let published_pages: HashSet<_> = published.filter_map(album_page).collect();
    if published_pages.is_empty() {
        return Vec::new();
    }
    let is_published = |asset| album_page(asset).is_some_and(|page| published_pages.contains(page));
    let mut files = Vec::new();
    for draft in drafts {
        let own = draft.files.iter().filter(|asset| !is_published(*asset));
        files.extend(own.flat_map(Asset::local_files).map(|file| (&draft.identifier, file)));
    }
    files
}
