//! Decides what to send and what to delete.

use std::collections::HashSet;

use super::list::{self, List};
use super::survey::Survey;
use super::{BuiltFile, BuiltSite, Failure};
use crate::hosts::MANIFEST;
use crate::ledger;
use crate::model::layout::ENDPOINT;

/// The order in which parts are renamed, so that the site makes sense at every moment.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Phase {
    Early,
    /// The ledger, which must never be older than the endpoint, and the other files in
    /// `oaigen/start/`, which the root uses.
    Ledger,
    /// The endpoint's root. Renaming it switches to the new build, and only after that may the old
    /// build's files be deleted.
    Root,
    /// The manifest comes last, so `verify` can tell from it that the upload has finished.
    Manifest,
}

impl Phase {
    pub fn of(name: &str) -> Self {
        match name.strip_prefix(ENDPOINT).and_then(|rest| rest.strip_prefix("/start/")) {
            Some(start) if start.starts_with("root.") => Self::Root,
            Some(_) => Self::Ledger,
            None if name == ledger::COPY => Self::Ledger,
            None if name == MANIFEST => Self::Manifest,
            None => Self::Early,
        }
    }
}

pub struct Plan<'a> {
    /// The files that the server lacks, sorted by [`Phase`].
    pub send: Vec<&'a BuiltFile>,
    /// Files of ours that are no longer published.
    pub delete: Vec<String>,
    /// The list to leave on the server.
    pub list: List,
}

impl<'a> Plan<'a> {
    /// Fails if the site needs a top-level name that is taken by something that oaigen did not
    /// upload.
    pub fn new(site: &'a BuiltSite, Survey { ours, top, .. }: &Survey) -> Result<Self, Failure> {
        let files = site.files.iter().map(|file| (file.name.clone(), list::hash_of(file)));
        let mut list = List { files: files.collect(), ..List::default() };

        let tops = |of: &List| -> HashSet<String> {
            // Some servers ignore the case of names.
            let tops: HashSet<_> = of.files.keys().map(|name| list::top_of(name)).collect();
            tops.into_iter().map(str::to_lowercase).collect()
        };
        let (needed, used) = (tops(&list), tops(ours));
        let is_needed = |name: &&String| needed.contains(&name.to_lowercase());
        let is_ours = |name: &&String| {
            *name == ENDPOINT || used.contains(&name.to_lowercase()) || ours.has_folder(name)
        };
        let taken = top.iter().filter(is_needed).filter(|name| !is_ours(name));
        if let taken @ [_, ..] = &Vec::from_iter(taken.map(String::as_str))[..] {
            return Err(Failure::Conflict(format!(
                "the folder on the server already has {}, which oaigen did not put there, so \
                 nothing was uploaded. Give the archive a folder of its own, or move that away. \
                 The lines of an .htaccess can go in the archive's static/.htaccess",
                taken.join(", ")
            )));
        }
        // A folder that the site no longer needs may stay, because other files are in it. It is
        // noted as ours, so that a later build can use it again.
        let left = top.iter().filter(|name| is_ours(name) && !is_needed(name));
        let left = left.filter(|name| !ours.files.contains_key(*name));
        list.folders = left.map(list::hash).collect();

        let lacks = |file: &&BuiltFile| ours.files.get(&file.name) != list.files.get(&file.name);
        let mut send: Vec<_> = site.files.iter().filter(lacks).collect();
        send.sort_by_key(|file| Phase::of(&file.name));
        let delete = ours.files.keys().filter(|name| !list.files.contains_key(*name));
        Ok(Self { send, delete: delete.cloned().collect(), list })
    }
}
