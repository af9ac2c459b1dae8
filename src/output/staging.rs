//! Collects a publication's files, and then publishes all of them or none.
//!
//! Nothing is published before [`Staging::commit`]. The endpoint then changes in a single rename,
//! of the root file that leads to all its others.

use std::fs;
use std::io;
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering};

use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use super::folder::StagedFolder;
use crate::base::diagnostic::gather;
use crate::base::error::{Error, Result};
use crate::base::sink::Sink;
use crate::base::{source, write};
use crate::model::layout::{HOSTING, PUBLIC};

pub struct Staging {
    public: StagedFolder,
    hosting: StagedFolder,
    hosting_files: Vec<(String, String)>,
    digest: AtomicU64,
}

#[derive(Debug)]
pub struct Written {
    pub files: usize,
    pub written: usize,
    /// Paths below the archive's folder.
    pub removed: Vec<String>,
    pub hosting_changed: bool,
}

impl Written {
    /// The scans that are no longer published, by their paths in the site.
    pub fn removed_scans(&self) -> Vec<&str> {
        let in_site = self.removed.iter().filter_map(|path| path.strip_prefix("public/"));
        let mut scans: Vec<_> = in_site.filter(|path| path.starts_with("files/")).collect();
        scans.sort_unstable();
        scans
    }
}

impl Staging {
    /// The caller must hold the [`super::Lock`].
    pub fn open(root: &Path) -> Result<Self> {
        Ok(Self {
            public: StagedFolder::open(root, PUBLIC)?,
            hosting: StagedFolder::open(root, HOSTING)?,
            hosting_files: Vec::new(),
            digest: AtomicU64::new(0),
        })
    }

    pub fn put_hosting(&mut self, name: &str, text: String) {
        self.hosting_files.push((name.to_owned(), text));
    }

    /// The site's files so far, with their sizes.
    pub fn sizes(&mut self) -> Vec<(&str, u64)> {
        self.public.sizes()
    }

    /// Moves the files into place, and those in `last` after all others, in their order.
    /// `before_moving` is first called with the paths that will leave the site. If a file of the
    /// keeper's is in the way, nothing at all is done.
    pub fn commit(
        self,
        before_moving: impl FnOnce(&[&str]) -> Result<()>,
        last: &[String],
    ) -> Result<Written> {
        self.hosting_files.iter().try_for_each(|(name, text)| self.stage_hosting(name, text))?;
        let mut errors = Vec::new();
        let (Some(public), Some(hosting)) = (
            gather(self.public.plan_commit(), &mut errors)?,
            gather(self.hosting.plan_commit(), &mut errors)?,
        ) else {
            return Err(Error::Faults(errors));
        };
        before_moving(&public.removed)?;
        self.back_up_hosting_of_0_1()?;
        // `hosting/` goes first. 0.1.0 listed its files in the list of `public/`, which is about to
        // be replaced.
        hosting.commit(&[])?;
        public.commit(last)?;
        let removed = [(PUBLIC, &public.removed), (HOSTING, &hosting.removed)].into_iter();
        let removed = removed
            .flat_map(|(name, paths)| paths.iter().map(move |path| format!("{name}/{path}")));
        Ok(Written {
            files: public.file_count(),
            written: public.staged_count(),
            removed: removed.collect(),
            hosting_changed: hosting.staged_count() > 0,
        })
    }

    /// The keeper may have edited this file. It is left alone unless we have a new text for it.
    fn stage_hosting(&self, name: &str, text: &str) -> Result<()> {
        let (earlier, source) = (&self.hosting.earlier, xxh3_64(text.as_bytes()));
        let line = earlier.line_of(name).filter(|line| earlier.made_from(*line, source).is_some());
        match line.filter(|_| self.hosting.path.join(name).exists()) {
            Some(line) => _ = self.hosting.keep(name, line),
            None => _ = put(&self.hosting, name, text.as_bytes())?,
        }
        Ok(())
    }

    /// Saves the files that 0.1.0 wrote as `NAME.old`. That release kept no hashes, so we cannot
    /// tell whether the keeper has edited them.
    fn back_up_hosting_of_0_1(&self) -> Result<()> {
        for (name, _) in self.hosting.earlier.lines().filter(|(_, version)| version.is_none()) {
            let Ok(old) = fs::read_to_string(self.hosting.path.join(name)) else { continue };
            let copy = self.hosting.path.join(format!("{name}.old"));
            if !self.hosting_files.contains(&(name.to_owned(), old.clone()))
                && copy.symlink_metadata().is_err()
            {
                write::replace(&copy, old.as_bytes())?;
            }
        }
        Ok(())
    }

    fn count_in_digest(&self, path: &str, hash: u64) {
        // The hashes are added up, so the order in which the files arrive does not matter.
        self.digest.fetch_add(xxh3_64_with_seed(path.as_bytes(), hash), Ordering::Relaxed);
    }
}

/// Returns the hash of the bytes, or `None` if another file already has the path.
fn put(folder: &StagedFolder, path: &str, bytes: &[u8]) -> Result<Option<u64>> {
    let hash = xxh3_64(bytes);
    let write = |new: &Path| fs::write(new, bytes);
    Ok(folder.stage(path, hash, bytes.len() as u64, write)?.then_some(hash))
}

impl Sink for Staging {
    fn put(&self, path: &str, bytes: &[u8]) -> Result<()> {
        put(&self.public, path, bytes)?.inspect(|hash| self.count_in_digest(path, *hash));
        Ok(())
    }

    /// The copy does not keep the modification time of `source`. Upload tools need the new time to
    /// notice a replaced file of the same size.
    fn copy(&self, path: &str, source: &Path, size: u64, hash: u64) -> Result<()> {
        let write = |new: &Path| {
            io::copy(&mut fs::File::open(source)?, &mut fs::File::create(new)?)?;
            if source::hash(new).map_err(io::Error::other)? != hash {
                let source = source.display();
                return Err(io::Error::other(format!(
                    "{source} changed while it was being published"
                )));
            }
            Ok(())
        };
        if self.public.stage(path, hash, size, write)? {
            self.count_in_digest(path, hash);
        }
        Ok(())
    }

    fn digest(&self) -> u64 {
        self.digest.load(Ordering::Relaxed)
    }
}
