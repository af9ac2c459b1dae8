//! Finds, before anything is touched, what a build may not replace or remove: whatever it did not
//! write, whatever someone has changed since, and whatever lies behind a link.

use std::collections::BTreeSet;
use std::path::Path;
use std::time::SystemTime;

use foldhash::HashMap;
use rayon::iter::Either;
use rayon::prelude::*;
use walkdir::WalkDir;

use super::inventory::{Inventory, Version};
use crate::base::diagnostic::{Diagnostic, Position};
use crate::base::{file_fingerprint, folder, source};
use crate::model::layout::PUBLIC;

/// What a build means to do to a folder.
pub struct Changes<'a> {
    pub folder: &'a Path,
    pub earlier: &'a Inventory,
    /// Every path of the new publication.
    pub paths: Vec<&'a str>,
    pub written: Vec<(&'a str, Version)>,
    pub removed: &'a [&'a str],
}

/// What stands in the way.
pub struct Obstacles {
    pub errors: Vec<Diagnostic>,
    /// The files that will be replaced or removed, in their present state.
    pub outgoing: Vec<(String, Version)>,
}

impl Changes<'_> {
    pub fn obstacles(&self) -> Obstacles {
        // Some disks ignore letter case, so a new path may lead to a file that is to be removed.
        let removed: HashMap<String, &str> =
            self.removed.iter().map(|path| (path.to_lowercase(), *path)).collect();
        let errors = self.blocked_folders(&removed);
        if !errors.is_empty() {
            return Obstacles { errors, outgoing: Vec::new() };
        }
        let written = self.written.par_iter().map(|(path, version)| (*path, Some(version)));
        let touched = written.chain(self.removed.par_iter().map(|path| (*path, None)));
        let found =
            touched.filter_map(|(path, new)| self.outgoing(path, new, &removed).transpose());
        let (outgoing, errors) =
            found.partition_map(|found| found.map_or_else(Either::Right, Either::Left));
        Obstacles { errors, outgoing }
    }

    /// An error for each folder that the build needs, but where there is a link or someone's file.
    fn blocked_folders(&self, removed: &HashMap<String, &str>) -> Vec<Diagnostic> {
        let paths = self.paths.iter().chain(self.removed);
        let folders: BTreeSet<&str> =
            paths.flat_map(|path| path.match_indices('/').map(|(end, _)| &path[..end])).collect();
        let error = |folder: &str| {
            let found = self.folder.join(folder).symlink_metadata().ok()?;
            if found.is_symlink() {
                return Some(self.link(folder));
            }
            (!found.is_dir() && !removed.contains_key(&folder.to_lowercase()))
                .then(|| self.not_ours(folder))
        };
        folders.into_iter().filter_map(error).collect()
    }

    /// The file that would be lost by writing `new` to `path`, or by removing `path` if `new` is
    /// `None`. It is an error unless a build wrote that file, and nobody has changed it since.
    fn outgoing(
        &self,
        path: &str,
        new: Option<&Version>,
        removed: &HashMap<String, &str>,
    ) -> Result<Option<(String, Version)>, Diagnostic> {
        let target = self.folder.join(path);
        let Ok(found) = target.symlink_metadata() else { return Ok(None) };
        if found.is_symlink() {
            return Err(self.link(path));
        } else if found.is_dir() {
            return if new.is_none() || self.will_be_emptied(&target, removed) {
                Ok(None)
            } else {
                Err(self.not_ours(path))
            };
        }
        let mut versions: Vec<_> = self.earlier.versions(path).collect();
        if let Some(in_another_case) =
            removed.get(&path.to_lowercase()).filter(|_| versions.is_empty())
        {
            versions.extend(self.earlier.versions(in_another_case));
        }
        let hash = found
            .is_file()
            .then(|| source::hash(&target).ok())
            .flatten()
            .ok_or_else(|| self.not_ours(path))?;
        // A power cut can leave one of our files empty, so an empty file does not count as edited.
        let is_listed =
            |it: &Option<Version>| found.len() == 0 || it.is_none_or(|it| it.hash == hash);
        let is_ours = versions.iter().any(is_listed) || new.is_some_and(|new| new.hash == hash);
        if is_ours && !found.permissions().readonly() {
            Ok(Some((path.to_owned(), Version { hash, source: 0, size: found.len() })))
        } else if versions.is_empty() {
            Err(self.not_ours(path))
        } else {
            Err(self.changed(path, new.is_some()))
        }
    }

    /// Whether the folder has only files that will be removed, so that it will be removed too.
    fn will_be_emptied(&self, target: &Path, removed: &HashMap<String, &str>) -> bool {
        WalkDir::new(target).into_iter().flatten().all(|entry| match entry.file_type().is_dir() {
            true => entry.path().read_dir().is_ok_and(|mut inside| inside.next().is_some()),
            false => {
                removed.contains_key(&folder::relative(self.folder, entry.path()).to_lowercase())
            }
        })
    }

    fn link(&self, path: &str) -> Diagnostic {
        let cause = "this is a link, and a build writes and removes nothing through one";
        self.error(path, cause, "delete the link itself, not what it leads to, and build again")
    }

    fn not_ours(&self, path: &str) -> Diagnostic {
        self.error(path, "the build would replace this, which it did not write", &self.remedy(path))
    }

    fn changed(&self, path: &str, is_replaced: bool) -> Diagnostic {
        let action = if is_replaced { "replace" } else { "remove" };
        let cause = format!(
            "the build would {action} this file, but it was changed, or made read-only, after a build wrote it"
        );
        let remedy =
            if is_replaced { &self.remedy(path) } else { "move it elsewhere, or delete it" };
        self.error(path, &cause, remedy)
    }

    fn remedy(&self, path: &str) -> String {
        match self.folder.ends_with(PUBLIC) {
            true => format!("move it to static/{path} to publish it, or delete it"),
            false => {
                "move it elsewhere, build again, and make your changes in the new file".to_owned()
            }
        }
    }

    fn error(&self, path: &str, cause: &str, remedy: &str) -> Diagnostic {
        Diagnostic::error(&self.folder.join(path), Position::START, cause, remedy)
    }
}

/// Whether the file is still this version. To save time, it is hashed only if it was touched after
/// the list was written, which was at `listed`.
pub fn is_intact(path: &Path, version: &Version, listed: Option<SystemTime>) -> bool {
    path.symlink_metadata().is_ok_and(|found| {
        let is_untouched = || {
            file_fingerprint::last_touched(&found)
                .zip(listed)
                .is_some_and(|(touched, listed)| touched < listed)
        };
        found.is_file()
            && found.len() == version.size
            && (is_untouched() || source::hash(path).is_ok_and(|hash| hash == version.hash))
    })
}
