//! Updates `public/` or `hosting/`. The files that differ are first written to a staging folder,
//! and are moved into place only when all are ready.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use foldhash::{HashMap, HashSet};
use rayon::prelude::*;

use super::inventory::{self, Inventory, Version};
use super::ownership::{self, Changes};
use super::strays;
use crate::base::diagnostic::{self, Diagnostic, Position};
use crate::base::error::{IoContext, Result};
use crate::base::mutex;
use crate::base::{folder, write};
use crate::model::layout::{FILES, PUBLIC};

const STAGING: &str = ".oaigen-staging";

pub struct StagedFolder {
    pub path: PathBuf,
    /// The folder in which new and changed files wait, under the paths that they will have.
    staging: PathBuf,
    exists: bool,
    pub earlier: Inventory,
    files: Mutex<Files>,
}

/// The files of the new publication.
#[derive(Default)]
struct Files {
    staged: HashMap<Box<str>, Version>,
    /// For each line of the earlier list, whether its file stays as it is.
    kept: Vec<bool>,
}

impl Files {
    fn has(&self, path: &str, line: Option<usize>) -> bool {
        line.is_some_and(|line| self.kept[line]) || self.staged.contains_key(path)
    }

    fn all<'a>(&'a self, earlier: &'a Inventory) -> impl Iterator<Item = (&'a str, Version)> {
        let kept = earlier.lines().zip(&self.kept).filter(|(_, is_kept)| **is_kept);
        let kept = kept.filter_map(|((path, version), _)| Some((path, version?)));
        kept.chain(self.staged.iter().map(|(path, version)| (&**path, *version)))
    }
}

/// The changes to a folder, after checking that they overwrite nothing of the keeper's.
pub struct CommitPlan<'a> {
    folder: &'a StagedFolder,
    files: Files,
    pub removed: Vec<&'a str>,
    outgoing: Vec<(String, Version)>,
}

impl StagedFolder {
    pub fn open(root: &Path, name: &str) -> Result<Self> {
        let path = root.join(name);
        refuse_link_into_archive(&path, root)?;
        // Files cannot be renamed from one disk to another, so they are staged on the folder's own.
        let beside = if is_on_another_disk(&path, root) { &path } else { root };
        let staging = beside.join(format!("{STAGING}-{name}"));
        if staging.symlink_metadata().is_ok() {
            write::remove_temporary(&staging).when("remove", &staging)?;
        }
        let earlier = Inventory::read(root, name)?;
        let files = Files { kept: vec![false; earlier.lines().len()], ..Files::default() }.into();
        Ok(Self { exists: path.exists(), path, staging, earlier, files })
    }

    /// The files so far, with their sizes.
    pub fn sizes(&mut self) -> Vec<(&str, u64)> {
        let files = self.files.get_mut().unwrap_or_else(PoisonError::into_inner);
        files.all(&self.earlier).map(|(path, version)| (path, version.size)).collect()
    }

    fn files(&self) -> MutexGuard<'_, Files> {
        mutex::lock(&self.files)
    }

    /// Adds a file, unless its path is taken, and returns whether it was added. `write` is not
    /// called if the last build left the same file there.
    pub fn stage(
        &self,
        path: &str,
        hash: u64,
        size: u64,
        write: impl Fn(&Path) -> io::Result<()>,
    ) -> Result<bool> {
        let is_intact = |version: &Version| {
            ownership::is_intact(&self.path.join(path), version, self.earlier.written)
        };
        let line = self.earlier.line_of(path);
        let made = |line: &usize| self.earlier.made_from(*line, hash);
        if let Some(line) = line.filter(|line| made(line).as_ref().is_some_and(is_intact)) {
            return Ok(self.keep(path, line));
        }
        let version = Version { hash, source: hash, size };
        match self.files() {
            files if files.has(path, line) => return Ok(false),
            mut files => files.staged.insert(path.into(), version),
        };
        let written = creating_folder(&self.staging.join(path), write);
        written.or_else(|error| Err(error).when("write", &self.path.join(path)))?;
        Ok(true)
    }

    /// Keeps a file of the last build, unless its path is taken. Returns whether it was kept.
    pub fn keep(&self, path: &str, line: usize) -> bool {
        let mut files = self.files();
        let is_first = !files.has(path, Some(line));
        files.kept[line] |= is_first;
        is_first
    }

    pub fn plan_commit(&self) -> Result<CommitPlan<'_>> {
        let files = std::mem::take(&mut *self.files());
        let lines = self.earlier.lines().map(|(path, _)| path).enumerate();
        let gone = lines.filter(|(line, path)| !files.has(path, Some(*line)));
        let mut removed: Vec<_> = gone.map(|(_, path)| path).collect();
        removed.dedup();
        if !self.exists {
            return Ok(CommitPlan { folder: self, files, removed, outgoing: Vec::new() });
        }
        let changes = Changes {
            folder: &self.path,
            earlier: &self.earlier,
            paths: files.all(&self.earlier).map(|(path, _)| path).collect(),
            written: files.staged.iter().map(|(path, version)| (&**path, *version)).collect(),
            removed: &removed,
        };
        let mut obstacles = changes.obstacles();
        if self.path.ends_with(PUBLIC) {
            let own = changes.paths.iter().chain(&removed).copied().collect();
            obstacles.errors.extend(strays::find(&self.path, &own));
        }
        diagnostic::fail_on_errors(obstacles.errors)?;
        Ok(CommitPlan { folder: self, files, removed, outgoing: obstacles.outgoing })
    }

    /// Removes a file, and the folders that this empties.
    fn remove(&self, listed: &str) -> Result<()> {
        let path = self.path.join(listed);
        match fs::remove_file(&path) {
            Err(error) if error.kind() != ErrorKind::NotFound && path.is_file() => {
                return Err(error).when("remove", &path);
            }
            _ => {}
        }
        let mut folders = listed.rmatch_indices('/').map(|(end, _)| self.path.join(&listed[..end]));
        let _ = folders.try_for_each(fs::remove_dir);
        Ok(())
    }
}

impl Drop for StagedFolder {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(&self.staging);
    }
}

impl CommitPlan<'_> {
    pub fn staged_count(&self) -> usize {
        self.files.staged.len()
    }

    pub fn file_count(&self) -> usize {
        self.files.all(&self.folder.earlier).count()
    }

    /// Moves the files into place. `last` are moved after all others, in their order.
    pub fn commit(&self, last: &[String]) -> Result<()> {
        let StagedFolder { path: folder, staging, exists, .. } = self.folder;
        let list = |outgoing: &[(String, Version)]| {
            let files = self.files.all(&self.folder.earlier);
            inventory::to_text(
                files.chain(outgoing.iter().map(|(path, old)| (path.as_str(), *old))),
            )
        };
        let list_path = folder.join(inventory::FILE);
        if self.staged_count() == 0 && self.removed.is_empty() {
            return Ok(());
        } else if !exists {
            fs::write(staging.join(inventory::FILE), list(&[])).when("write", &list_path)?;
            return write::rename(staging, folder).when("write", folder);
        }
        // The list names both the old and the new files until the move is done. If this build is
        // killed, the next one then still knows which files are ours.
        write::replace(&list_path, list(&self.outgoing).as_bytes())?;
        let staged = self.files.staged.keys().map(|path| &**path);
        let clashing = clashing(staged, self.removed.iter().copied());
        clashing.iter().try_for_each(|path| self.folder.remove(path))?;
        let last: Vec<_> =
            last.iter().map(|path| (staging.join(path), folder.join(path))).collect();
        if staging.exists() {
            move_into(staging, folder, &last)?;
        }
        for (from, to) in last.iter().filter(|(from, _)| from.exists()) {
            creating_folder(to, |to| write::rename(from, to)).when("write", to)?;
        }
        let others = self.removed.par_iter().filter(|path| !clashing.contains(*path));
        others.try_for_each(|path| self.folder.remove(path))?;
        write::replace(&list_path, list(&[]).as_bytes())
    }
}

/// The old files that must be removed before the new ones can be moved in, because a new file or
/// folder needs their path. Letter case is ignored, as some disks ignore it.
pub fn clashing<'a, 'b>(
    new: impl Iterator<Item = &'b str>,
    old: impl Iterator<Item = &'a str>,
) -> HashSet<&'a str> {
    let new: HashSet<PathBuf> = new.map(|path| path.to_lowercase().into()).collect();
    let folders: HashSet<&Path> = new.iter().flat_map(|path| path.ancestors().skip(1)).collect();
    let clashes = |path: &&str| {
        let path = PathBuf::from(path.to_lowercase());
        folders.contains(path.as_path()) || path.ancestors().any(|part| new.contains(part))
    };
    old.filter(clashes).collect()
}

/// The folder may be a link, for example to a web server's folder. But if it overlapped the
/// archive, a build could replace or remove the keeper's own files. `files/` is checked separately,
/// because it may itself be a link to another disk.
fn refuse_link_into_archive(folder: &Path, root: &Path) -> Result<()> {
    let has_sources = || [root, &root.join(FILES)].iter().any(|it| folder::overlaps(folder, it));
    if !folder.is_symlink() || folder.exists() && !has_sources() {
        return Ok(());
    }
    let cause = "this link leads into the archive's own folders, to a folder that contains them, or nowhere";
    let remedy = "delete the link itself, not what it leads to, and build again";
    Err(Diagnostic::error(folder, Position::START, cause, remedy).into())
}

/// Runs `write`, making the file's folder if that turns out to be missing.
fn creating_folder<T>(path: &Path, write: impl Fn(&Path) -> io::Result<T>) -> io::Result<T> {
    match (write(path), path.parent()) {
        (Err(error), Some(folder)) if error.kind() == ErrorKind::NotFound => {
            fs::create_dir_all(folder).and_then(|()| write(path))
        }
        (result, _) => result,
    }
}

/// Moves everything below `from` to the same place below `to`, except the files in `last`.
fn move_into(from: &Path, to: &Path, last: &[(PathBuf, PathBuf)]) -> Result<()> {
    let entries =
        fs::read_dir(from).and_then(Iterator::collect::<io::Result<Vec<_>>>).when("read", from)?;
    entries.iter().try_for_each(|entry| {
        let (from, to) = (entry.path(), to.join(entry.file_name()));
        let is_folder = entry.file_type().is_ok_and(|kind| kind.is_dir());
        let contains_last = last.iter().any(|(path, _)| path.starts_with(&from));
        if is_folder && (contains_last || to.is_dir()) {
            move_into(&from, &to, last)
        } else if contains_last {
            Ok(())
        } else {
            creating_folder(&to, |to| write::rename(&from, to)).when("write", &to)
        }
    })
}

#[cfg(unix)]
fn is_on_another_disk(path: &Path, other: &Path) -> bool {
    use std::os::unix::fs::MetadataExt;
    matches!((path.metadata(), other.metadata()), (Ok(a), Ok(b)) if a.dev() != b.dev())
}

#[cfg(not(unix))]
fn is_on_another_disk(path: &Path, _other: &Path) -> bool {
    path.is_symlink()
}
