//! Where the files of a site go: to disk, to memory, or only to be measured.

use std::path::Path;

use super::error::Result;

/// Paths are below the site's root, with `/` between their parts. The first file at a path stands,
/// which is how one of the archive's `static/` folder wins over a page.
pub trait Sink: Sync {
    fn put(&self, path: &str, bytes: &[u8]) -> Result<()>;

    /// `hash` is that of the content of `source`. Only a sink that writes the file reads it, and
    /// that sink fails if the content has another hash.
    fn copy(&self, path: &str, source: &Path, size: u64, hash: u64) -> Result<()>;

    /// A hash of the files so far, for a site that will be uploaded.
    fn digest(&self) -> u64 {
        0
    }
}
