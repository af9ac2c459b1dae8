//! Finds out what is on a server.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::Path;

use rayon::prelude::*;

use super::claim::Listings;
use super::list::{self, FINISHED, List, UNDER_WAY, UNKNOWN};
use super::parts::{self, Part};
use super::{BuiltSite, Entry, Failure, Server, newer};
use crate::hosts::MANIFEST;
use crate::ledger;
use crate::model::layout::ENDPOINT;
use crate::output::inventory;

pub struct Survey {
    /// The list that the last finished upload left.
    pub finished: List,
    /// What is ours on the server now.
    pub ours: List,
    /// The names at the top of the site's folder.
    pub top: BTreeSet<String>,
    pub parts: Vec<Part>,
    /// Whether an earlier upload was interrupted after it had begun to rename files.
    pub was_interrupted: bool,
}

impl Survey {
    /// Fails if the server has a newer publication than `site`.
    pub fn of(server: &mut dyn Server, seen: Listings, site: &BuiltSite) -> Result<Self, Failure> {
        let top: BTreeSet<_> = seen.top.into_iter().map(|entry| entry.name).collect();
        let inside = seen.endpoint.iter().map(|entry| format!("{ENDPOINT}/{}", entry.name));
        let present: HashSet<_> = inside.chain(top.iter().cloned()).collect();
        let wanted = [FINISHED, UNDER_WAY, ledger::COPY, inventory::FILE].map(str::to_owned);
        let wanted = Vec::from_iter(wanted.into_iter().filter(|name| present.contains(name)));
        let read = if wanted.is_empty() { Vec::new() } else { server.read(&wanted)? };
        let read: HashMap<_, _> = wanted.iter().map(String::as_str).zip(read).collect();
        if let Some(live) = read.get(ledger::COPY) {
            newer::refuse_to_replace(live, site)?;
        }

        let list = |name| read.get(name).and_then(|bytes| List::parse(bytes));
        let (finished, under_way) = (list(FINISHED), list(UNDER_WAY));
        let (has_list, parts) = (finished.is_some(), parts::among(&seen.endpoint));
        let finished = finished.unwrap_or_default();
        let mut ours = finished.clone();
        if let Some(under_way) = under_way {
            ours.files.extend(under_way.files);
            ours.folders.extend(under_way.folders);
            ours.files.extend(arrived(server, under_way.arriving, &parts)?);
        }
        // The site was uploaded by other means if we have no list there, if the build's inventory
        // is there (which oaigen never sends), or if the ledger is not the one that our list gives.
        // No listed hash can then be trusted.
        let build_list = read.get(inventory::FILE);
        let listed_ledger = ours.files.get(ledger::COPY).filter(|hash| hash.len() == 16);
        let is_by_hand = !has_list && ours.files.is_empty()
            || build_list.is_some() && !ours.files.contains_key(inventory::FILE)
            || listed_ledger.zip(read.get(ledger::COPY)).is_some_and(|(a, b)| *a != list::hash(b));
        if is_by_hand && present.contains(MANIFEST) {
            let mut names = sent_by_hand(server, &present, build_list)?;
            names.extend(site.files.iter().map(|file| file.name.clone()));
            names.extend(ours.files.keys().cloned());
            ours.files.extend(names.into_iter().map(|name| (name, UNKNOWN.to_owned())));
        }
        // Someone may have deleted one of our top-level files or folders on the server.
        let deleted = ours.files.iter_mut().filter(|(name, _)| !top.contains(list::top_of(name)));
        deleted.for_each(|(_, hash)| *hash = UNKNOWN.to_owned());
        convert_old_hashes(&mut ours, site);
        Ok(Self { finished, ours, top, parts, was_interrupted: present.contains(UNDER_WAY) })
    }
}

/// Works out which of the files that an interrupted upload was renaming have arrived. A file has
/// arrived if its part is gone and it has the right size. The others get an unknown hash.
fn arrived(
    server: &mut dyn Server,
    arriving: BTreeMap<String, (String, u64)>,
    parts: &[Part],
) -> Result<Vec<(String, String)>, Failure> {
    let keys: HashSet<_> = parts.iter().map(|part| &part.key).collect();
    let renamed =
        arriving.iter().filter(|(name, (hash, _))| !keys.contains(&parts::key(name, hash)));
    let renamed: HashSet<_> = renamed.map(|(name, _)| name).collect();
    let folder_of = |name: &&String| name.rsplit_once('/').unwrap_or_default().0.to_owned();
    let sizes = sizes_in(server, renamed.iter().map(folder_of).collect())?;
    let state = |(name, (hash, size)): (&String, &(String, u64))| {
        let has_arrived = renamed.contains(name) && sizes.get(name) == Some(&Some(*size));
        (name.clone(), if has_arrived { hash } else { UNKNOWN }.to_owned())
    };
    Ok(arriving.iter().map(state).collect())
}

/// The size of each thing in these folders, by its name in the site.
fn sizes_in(
    server: &mut dyn Server,
    folders: BTreeSet<String>,
) -> Result<HashMap<String, Option<u64>>, Failure> {
    let (folders, mut sizes) = (Vec::from_iter(folders), HashMap::new());
    for (folder, entries) in folders.iter().zip(server.list(&folders)?) {
        let start = if folder.is_empty() { String::new() } else { format!("{folder}/") };
        let named = |Entry { name, size }| (format!("{start}{name}"), size);
        sizes.extend(entries.into_iter().map(named));
    }
    Ok(sizes)
}

/// The files of a site that another program uploaded, as far as they can be told from other files.
fn sent_by_hand(
    server: &mut dyn Server,
    present: &HashSet<String>,
    build_list: Option<&Vec<u8>>,
) -> Result<Vec<String>, Failure> {
    // The endpoint's files are known by their names, and oaigen 0.1 did not list them.
    let folders = (0..16).map(|digit| format!("{ENDPOINT}/{digit:x}"));
    let found = sizes_in(server, folders.filter(|folder| present.contains(folder)).collect())?;
    let mut names = Vec::from_iter(found.into_keys().filter(|name| inventory::is_program(name)));
    if let Some(bytes) = build_list {
        names.extend(inventory::site_paths(&String::from_utf8_lossy(bytes)).map(str::to_owned));
        names.push(inventory::FILE.to_owned());
    }
    names.retain(|name| list::is_inside(name));
    Ok(names)
}

/// The lists of 0.2 have SHA-256 hashes. Computing those here shows which files are unchanged, and
/// is much quicker than sending them all again.
fn convert_old_hashes(ours: &mut List, site: &BuiltSite) {
    let unchanged = site.files.par_iter().filter(|file| {
        let old = ours.files.get(&file.name).filter(|hash| hash.len() == 32);
        old.is_some_and(|old| sha256(&site.folder.join(&file.name)).as_ref() == Some(old))
    });
    let converted: Vec<_> =
        unchanged.map(|file| (file.name.clone(), list::hash_of(file))).collect();
    ours.files.extend(converted);
}

/// The first 32 hexadecimal digits of a file's SHA-256.
fn sha256(path: &Path) -> Option<String> {
    let mut file = BufReader::with_capacity(1 << 16, File::open(path).ok()?);
    let mut hash = ring::digest::Context::new(&ring::digest::SHA256);
    while let piece @ [_, ..] = file.fill_buf().ok()? {
        hash.update(piece);
        let length = piece.len();
        file.consume(length);
    }
    Some(hash.finish().as_ref()[..16].iter().map(|byte| format!("{byte:02x}")).collect())
}
