//! Puts together what the items state and what earlier builds saw, and says of each item and file
//! whether it is held back.

use std::ffi::OsStr;

use chrono::NaiveDate;
use foldhash::{HashMap, HashSet};
use rayon::prelude::*;

use super::access::{self, Barrier};
use super::closings::{self, Closings, Ground, Kind};
use super::contents::Contents;
use super::{Context, Reason, reopen};
use crate::archive::{ArchiveItem, Status};
use crate::base::error::Result;
use crate::model::oai::Identifier;
use crate::model::{Asset, LocalFile, Settings};

pub struct Judge<'a> {
    settings: &'a Settings,
    /// By the places of their items.
    pub barriers: HashMap<usize, Vec<Barrier<'a>>>,
    pub closings: Closings,
    pub contents: Contents,
    /// The item that states that a file is closed, by the file's hash.
    closed_by: HashMap<u64, &'a Identifier>,
    /// The draft that has a file, by the file's hash.
    drafted_by: HashMap<u64, &'a Identifier>,
}

impl<'a> Judge<'a> {
    pub fn new(
        (items, static_files): (&'a [ArchiveItem], &[LocalFile]),
        settings: &'a Settings,
        today: NaiveDate,
        context: &Context,
    ) -> Result<Self> {
        let with_files = items.par_iter().enumerate().filter(|(_, item)| item.has_local_files());
        let barriers = with_files
            .map(|(place, item)| (place, access::barriers(item, settings, today)))
            .filter(|(_, barriers)| !barriers.is_empty());
        let barriers: HashMap<_, _> = barriers.collect::<Vec<_>>().into_iter().collect();
        let mut closings = context.memory.closings();
        closings.drop_what_has_ended(settings, today);

        let is_closing = |(place, item): &(usize, &ArchiveItem)| {
            ground_of(item.status).is_some() || barriers.contains_key(place)
        };
        let closing: Vec<_> = items.iter().enumerate().filter(is_closing).collect();
        let drafted = files_of_drafts_beside_albums(items);
        // An archive that keeps nothing back does not pay for comparing its files.
        let contents = if closing.is_empty() && drafted.is_empty() && !closings.has_files() {
            Contents::default()
        } else {
            let published = items.iter().filter(|item| item.status == Status::Published);
            let owners = published.chain(closing.iter().map(|(_, item)| *item));
            let files = owners.flat_map(ArchiveItem::local_files);
            let files = files.chain(drafted.iter().map(|(_, file)| *file)).chain(static_files);
            Contents::of(files, settings, context.hash_of)?
        };
        reopen::apply(context.reopen, &mut closings, (items, static_files), &contents, settings)?;

        let drafted_by =
            drafted.iter().filter_map(|(draft, file)| Some((contents.hash(file)?, *draft)));
        let (drafted_by, closed_by) = (drafted_by.collect(), HashMap::default());
        let mut judge = Self { settings, barriers, closings, contents, closed_by, drafted_by };
        closing.into_iter().for_each(|(place, item)| judge.note_closing(place, item, context));
        Ok(judge)
    }

    fn note_closing(&mut self, place: usize, item: &'a ArchiveItem, context: &Context) {
        let owner = closings::owner_of(&item.identifier, self.settings);
        let of_item = Vec::from_iter(ground_of(item.status));
        let barriers = self.barriers.get(&place).into_iter().flatten();
        let of_access: Vec<_> = barriers.map(Ground::of).collect();
        for (kind, grounds) in [(Kind::Item, &of_item), (Kind::Access, &of_access)] {
            if !grounds.is_empty() {
                self.closings.close((kind, owner), owner, grounds);
            }
        }
        let mut subjects = context.memory.last_published(&item.identifier);
        let files = item.local_files().filter_map(|file| self.contents.hash(file));
        subjects.extend(files.map(|hash| (Kind::File, hash)));
        subjects.extend(item.text_hashes().map(|hash| (Kind::Text, hash)));
        let grounds = [of_item, of_access].concat();
        for (kind, hash) in subjects {
            if kind == Kind::File {
                self.closed_by.insert(hash, &item.identifier);
                self.closings.close((kind, hash), owner, &grounds);
            } else if item.status == Status::Withdrawn {
                self.closings.close((kind, hash), owner, &[Ground::WITHDRAWN]);
            }
        }
    }

    /// The status by which the item is published, and why it or its files are held back.
    pub fn item(&self, place: usize, item: &ArchiveItem) -> (Status, Vec<Reason>) {
        let reason = match item.status {
            Status::Draft => Reason::Draft,
            Status::Withdrawn => Reason::Withdrawn,
            Status::Embargoed(day) => Reason::Embargo(day),
            Status::Published => return self.published_item(place, item),
        };
        (item.status, vec![reason])
    }

    fn published_item(&self, place: usize, item: &ArchiveItem) -> (Status, Vec<Reason>) {
        if self.closings.closed.is_empty() && self.drafted_by.is_empty() {
            return (Status::Published, Vec::new());
        }
        let owner = closings::owner_of(&item.identifier, self.settings);
        if let Some(closing) = self.closings.closed.get(&(Kind::Item, owner)) {
            let status = closing.until().map_or(Status::Withdrawn, Status::Embargoed);
            return (status, vec![Reason::WithdrawnEarlier]);
        }
        let reasons = if let Some([barrier, ..]) = self.barriers.get(&place).map(Vec::as_slice) {
            let until = self.closings.closed[&(Kind::Access, owner)].until();
            vec![Reason::Closed { statement: barrier.statement.text.to_string(), until }]
        } else if item.has_local_files() && self.closings.has((Kind::Access, owner)) {
            vec![Reason::ClosedEarlier]
        } else {
            let assets = item.files.iter().chain(item.thumbnail.as_deref());
            let files = assets.flat_map(|asset| asset.local_files().map(move |file| (asset, file)));
            files.filter_map(|(asset, file)| self.file(file, asset.is_of_folder)).collect()
        };
        (Status::Published, reasons)
    }

    /// Why a file of an open item, or of `static/`, is held back.
    pub fn file(&self, file: &LocalFile, is_of_folder: bool) -> Option<Reason> {
        let hash = self.contents.hash(file).filter(|_| !self.contents.is_called_open(file))?;
        let owner = if self.closings.has((Kind::File, hash)) {
            self.closed_by.get(&hash)
        } else {
            // To name a folder is no choice to publish each file that is put in it. To name the
            // file is, for a draft is often a new description of a scan that is public.
            Some(self.drafted_by.get(&hash).filter(|_| is_of_folder)?)
        };
        Some(Reason::SameFile { path: file.path.clone(), hash, owner: owner.copied().cloned() })
    }
}

/// A draft is no closing: it is only not ready.
fn ground_of(status: Status) -> Option<Ground> {
    match status {
        Status::Withdrawn => Some(Ground::WITHDRAWN),
        Status::Embargoed(day) => Some(Ground::embargo(day)),
        Status::Published | Status::Draft => None,
    }
}

/// The drafts' files, if there is a published album that one of them could have got into. A draft
/// that names the very folder of such an album only describes it anew.
fn files_of_drafts_beside_albums(items: &[ArchiveItem]) -> Vec<(&Identifier, &LocalFile)> {
    fn page(asset: &Asset) -> Option<&OsStr> {
        Some(asset.local.as_ref().filter(|_| asset.is_of_folder)?.source.as_os_str())
    }
    let with_status = |status| items.iter().filter(move |item| item.status == status);
    let drafts: Vec<_> = with_status(Status::Draft).filter(|it| it.has_local_files()).collect();
    let albums = with_status(Status::Published).take_while(|_| !drafts.is_empty());
    let pages: HashSet<_> = albums.flat_map(|item| &item.files).filter_map(page).collect();
    let mut files = Vec::new();
    for draft in drafts.into_iter().take_while(|_| !pages.is_empty()) {
        let own =
            draft.files.iter().filter(|asset| page(asset).is_none_or(|it| !pages.contains(it)));
        files.extend(own.flat_map(Asset::local_files).map(|file| (&draft.identifier, file)));
    }
    files
}
