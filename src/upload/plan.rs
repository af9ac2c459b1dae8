//! Decides what to send and what to delete.

use std::collections::HashSet;

use super::list::{self, List};
use super::survey::Survey;
use super::{BuiltFile, BuiltSite, Failure};
use crate::hosts::MANIFEST;
use crate::ledger;
use crate::model::layout::ENDPOINT;

/// The order in which files get their names.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Turn {
    Early,
    /// The ledger, which must never be behind the endpoint, and the files beside the root.
    Ledger,
    /// This switches the endpoint. Only then may the files of the old one be deleted.
    Root,
    /// By this, `verify` knows that the upload is whole.
    Manifest,
}

impl Turn {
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
    /// The files that the server lacks, in their turns.
    pub send: Vec<&'a BuiltFile>,
    /// Files of ours that are no longer published.
    pub delete: Vec<String>,
    /// The list to leave on the server.
    pub list: List,
}

impl<'a> Plan<'a> {
    /// Fails if the site needs a name that something else has.
    pub fn new(site: &'a BuiltSite, Survey { ours, top, .. }: &Survey) -> Result<Self, Failure> {
        let files = site.files.iter().map(|file| (file.name.clone(), list::hash_of(file)));
        let mut list = List { files: files.collect(), ..List::default() };

        let tops = |of: &List| -> HashSet<String> {
            // Some servers do not tell capitals from small letters.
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
        let left = top.iter().filter(|name| is_ours(name) && !is_needed(name));
        let left = left.filter(|name| !ours.files.contains_key(*name));
        list.folders = left.map(list::hash).collect();

        let lacks = |file: &&BuiltFile| ours.files.get(&file.name) != list.files.get(&file.name);
        let mut send: Vec<_> = site.files.iter().filter(lacks).collect();
        send.sort_by_key(|file| Turn::of(&file.name));
        let delete = ours.files.keys().filter(|name| !list.files.contains_key(*name));
        Ok(Self { send, delete: delete.cloned().collect(), list })
    }
}
