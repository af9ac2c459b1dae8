//! Makes a draft for each scan or folder of scans that no item names.

use std::collections::{BTreeMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use unicode_normalization::UnicodeNormalization;

use super::merge::{
    self, Candidate, Destination, ItemIndex, Origin, Plan, ProblemKind, Source, plain,
};
use crate::archive::{Files, Target, is_page};
use crate::base::diagnostic::{self, Diagnostic, Position};
use crate::base::error::{Error, IoContext, Result};
use crate::base::lock::Lock;
use crate::base::text::file_order_key;
use crate::base::{folder, progress, source, write};
use crate::model::layout::FILES;
use crate::model::{Detail, Key, LocalFile};

#[derive(Default)]
pub struct Drafts {
    /// Each new item's path, with the scan or folder that it names.
    pub items: Vec<(PathBuf, String)>,
    /// How many files were copied into `files/`.
    pub copied: usize,
    /// How many scans an item names already.
    pub named: usize,
    /// The files that are no picture, PDF or recording.
    pub others: Vec<String>,
    pub has_new_settings: bool,
}

/// Whether the folder is one of scans, and not of saved responses.
pub fn has_scans(folder: &Path) -> bool {
    let mut entries = walkdir::WalkDir::new(folder).into_iter().flatten();
    entries
        .any(|entry| entry.file_type().is_file() && is_page(&entry.file_name().to_string_lossy()))
}

/// A folder outside `files/` is copied there first. `starter` is the text of first settings.
pub fn import(scans: &Path, root: &Path, starter: &str, dry_run: bool) -> Result<Drafts> {
    let real = scans.canonicalize().when("open", scans)?;
    if root.canonicalize().is_ok_and(|root| root.starts_with(&real)) {
        return Err(Error::Usage(format!(
            "the archive is inside {}: name the folder that has only the scans, or another \
             folder after --into",
            scans.display()
        )));
    }
    if !dry_run {
        fs::create_dir_all(root).when("create", root)?;
    }
    let _lock = root.exists().then(|| Lock::acquire(root)).transpose()?;
    let mut archive = Destination::open(root, starter)?;
    let mut drafts = Drafts { has_new_settings: archive.is_new, ..Drafts::default() };

    let name = real.file_name().unwrap_or_default().to_string_lossy();
    let (mut errors, own) = (Vec::new(), root.join(FILES).canonicalize().ok());
    let listing = folder::list(real.parent().unwrap_or(&real), &name, &[], &mut errors)?;
    diagnostic::fail_on_errors(errors)?;
    let inside = own.filter(|own| real.starts_with(own)).map(|own| folder::relative(&own, &real));
    // Where the folder is, or will be, below `files/`.
    let place = inside.clone().unwrap_or_else(|| name.trim_start_matches('.').to_owned());
    let below = listing.files.iter().map(|path| folder::relative(&real, path));
    let (pages, others): (Vec<_>, Vec<_>) = below.partition(|path| is_page(path));
    drafts.others = others;
    if inside.is_none() {
        drafts.copied = copy(&pages, &real, &root.join(FILES).join(&place), dry_run)?;
        archive.files = Files::list(root, &mut Vec::new())?;
    }

    let in_files = |path: &str| [&place, path].join("/").trim_start_matches('/').nfc().collect();
    let pages: Vec<String> = pages.iter().map(|path| in_files(path)).collect();
    let top = in_files("");
    let is_album = |folder: &str| folder != top.trim_end_matches('/');
    let plan = drafts.plan(&archive, &pages, is_album, "")?;
    if !dry_run {
        plan.write(&archive)?;
    }
    Ok(drafts)
}

impl Drafts {
    /// Plans a draft for each scan that no item names, or one draft for all the scans of an album.
    /// `pages` has their paths below `files/`. The drafts are put in the collection `set`, unless
    /// that is empty.
    pub(super) fn plan(
        &mut self,
        archive: &Destination,
        pages: &[String],
        is_album: impl Fn(&str) -> bool,
        set: &str,
    ) -> Result<Plan> {
        let named = named_files(archive);
        let is_named = |page: &String| named.contains(&format!("{FILES}/{page}"));
        self.named = pages.iter().filter(|page| is_named(page)).count();
        let mut folders: BTreeMap<&str, Vec<&String>> = BTreeMap::new();
        for page in pages {
            folders.entry(folder_of(page)).or_default().push(page);
        }
        let mut files = Vec::new();
        for (folder, pages) in folders {
            if is_album(folder) && !pages.iter().any(|page| is_named(page)) {
                files.push(format!("{folder}/"));
            } else {
                files.extend(pages.into_iter().filter(|page| !is_named(page)).cloned());
            }
        }
        files.sort_by_cached_key(|file| file_order_key(file));

        let candidates = candidates(archive, &files, set);
        let mut plan = merge::plan(archive, &Source::default(), candidates.into_par_iter())?;
        let refused = plan.problems.drain(..).filter_map(|problem| {
            let ProblemKind::Invalid(refusal) = problem.kind else { return None };
            let path = archive.root.join(FILES).join(&files[problem.candidate]);
            Some(Diagnostic::error(&path, Position::START, refusal.cause, refusal.remedy))
        });
        diagnostic::fail_on_errors(refused.collect())?;
        self.items = plan.files.iter().map(|(path, _)| path.clone()).zip(files).collect();
        Ok(plan)
    }
}

/// The folder of a relative path, which is empty for a file at the top.
pub(super) fn folder_of(path: &str) -> &str {
    path.rsplit_once('/').map_or("", |(folder, _)| folder)
}

/// Copies the files that are not there yet, and returns how many those are.
fn copy(paths: &[String], from: &Path, to: &Path, dry_run: bool) -> Result<usize> {
    let (there, missing): (Vec<_>, Vec<_>) =
        paths.iter().partition(|path| to.join(path).symlink_metadata().is_ok());
    let clashes = there.par_iter().map(|path| {
        let (ours, theirs) = (to.join(path), from.join(path));
        let cause = format!("this file differs from {}, so it is not replaced", theirs.display());
        let remedy = "rename the folder that you import, or copy the file here yourself";
        let differs = source::hash(&ours)? != source::hash(&theirs)?;
        Ok(differs.then(|| Diagnostic::error(&ours, Position::START, cause, remedy)))
    });
    diagnostic::fail_on_errors(
        clashes.collect::<Result<Vec<_>>>()?.into_iter().flatten().collect(),
    )?;
    let bar = progress::bar("Copying scans", missing.len());
    for path in bar.wrap_iter(missing.iter().filter(|_| !dry_run)) {
        let copy = to.join(path);
        let folder = copy.parent().unwrap_or(to);
        fs::create_dir_all(folder).when("create", folder)?;
        write::in_one_step(&copy, |draft| fs::copy(from.join(path), draft).map(drop))?;
    }
    Ok(missing.len())
}

/// The paths, from `files/` on and with accents composed, of all files that an item names.
fn named_files(archive: &Destination) -> HashSet<String> {
    let named = archive.items.par_iter().flat_map_iter(|item| {
        let values = archive.with_defaults(item).into_iter();
        let values = values.filter(|value| matches!(value.key, Key::File | Key::Thumbnail));
        values.flat_map(|value| {
            let texts =
                [Some(&*value.text), value.detail(Detail::Transcript)].into_iter().flatten();
            let files =
                texts.flat_map(|text| match archive.files.resolve(text, &archive.settings) {
                    Ok(Target::File(file)) => vec![file],
                    // A file that the album leaves out, such as a sync tool's copy of a page, is
                    // not a new scan either.
                    Ok(Target::Folder(pages, mut others)) => {
                        let depth = |file: &LocalFile| file.path.matches('/').count();
                        others.retain(|other| depth(other) == depth(pages[0]));
                        [pages, others].concat()
                    }
                    _ => Vec::new(),
                });
            files.map(|file| file.path.nfc().collect()).collect::<Vec<String>>()
        })
    });
    named.collect()
}

/// Makes a draft's candidate for each file, with an id that no item has or has had.
fn candidates(archive: &Destination, files: &[String], set: &str) -> Vec<Candidate<'static>> {
    let (index, mut uses) = (ItemIndex::of(archive), BTreeMap::<String, usize>::new());
    let mut taken = HashSet::new();
    let candidate = |file: &String| {
        let name = match file.strip_suffix('/') {
            Some(folder) => folder,
            None => file.rsplit_once('.').map_or(&**file, |(stem, _)| stem),
        };
        let words = name.rsplit('/').next().unwrap_or(name).split_whitespace();
        let wanted = Some(words.collect::<Vec<_>>().join("-")).filter(|id| !id.is_empty());
        let wanted = wanted.unwrap_or_else(|| "scan".into());
        let number = uses.entry(wanted.to_lowercase()).or_default();
        let id = loop {
            *number += 1;
            let id = if *number == 1 { wanted.clone() } else { format!("{wanted}-{number}") };
            if index.is_unused(&id) && taken.insert(id.to_lowercase()) {
                break id;
            }
        };
        let set = plain(Key::Sets, set).filter(|_| !set.is_empty());
        let values =
            [plain(Key::File, file), set, plain(Key::Status, "draft")].into_iter().flatten();
        Candidate { id, values: values.collect(), origin: Origin::Scan, ..Candidate::default() }
    };
    files.iter().map(candidate).collect()
}
