//! Keeps the pages of a harvest on disk until they are imported, so that it can be resumed.

use std::fs;
use std::path::{Path, PathBuf};

use url::Url;
use xxhash_rust::xxh3::xxh3_64;

use super::formats::SIMPLE;
use crate::base::error::{IoContext, Result};
use crate::base::write;

const FOLDER: &str = ".oaigen-harvest";

/// The pages of one list.
pub struct Spool {
    pub folder: PathBuf,
}

impl Spool {
    pub fn of(root: &Path, url: &Url, set: Option<&str>, prefix: &str) -> Self {
        let format = if prefix == SIMPLE { String::new() } else { format!(" {prefix}") };
        let list = xxh3_64(format!("{url} {}{format}", set.unwrap_or_default()).as_bytes());
        Self { folder: root.join(FOLDER).join(format!("{:08x}", list >> 32)) }
    }

    /// The spool for files that are being fetched, and for the server's answers about them.
    pub fn of_files(root: &Path) -> Self {
        Self { folder: root.join(FOLDER).join("files") }
    }

    /// Pages are counted from 1.
    pub fn page(&self, number: usize) -> PathBuf {
        self.folder.join(format!("page-{number:06}.xml"))
    }

    pub fn create(&self) -> Result<()> {
        if !self.folder.join(".gitignore").exists() {
            fs::create_dir_all(&self.folder).when("create", &self.folder)?;
            let ignore = self.folder.join(".gitignore");
            fs::write(&ignore, "*\n").when("write", &ignore)?;
        }
        Ok(())
    }

    pub fn keep(&self, path: &Path, bytes: &[u8]) -> Result<()> {
        self.create()?;
        write::in_one_step(path, |draft| fs::write(draft, bytes))
    }

    /// Deletes this page and all that follow it.
    pub fn discard_from(&self, first: usize) -> Result<()> {
        let pages: Vec<_> =
            (first..).map(|number| self.page(number)).take_while(|page| page.exists()).collect();
        // The last page is deleted first, so that a kill leaves no old pages after a gap.
        pages.iter().rev().try_for_each(|page| fs::remove_file(page).when("remove", page))
    }

    pub fn discard(&self) -> Result<()> {
        if self.folder.exists() {
            self.discard_from(1)?;
            fs::remove_dir_all(&self.folder).when("remove", &self.folder)?;
        }
        // This fails, as it should, if another harvest has pages in the folder.
        let _ = self.folder.parent().map(fs::remove_dir);
        Ok(())
    }
}
