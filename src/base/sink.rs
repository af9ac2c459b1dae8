//! Where the files of a site go: to disk, to memory, or only to be measured.

use std::path::Path;

use super::error::Result;

/// Paths are below the site's root, with `/` between their parts. If two files are given the same
/// path, the first one wins. That is how a file in `static/` replaces a generated page.
pub trait Sink: Sync {
    fn put(&self, path: &str, bytes: &[u8]) -> Result<()>;

    /// Adds the file `source`, whose bytes should have this `hash`. Only a sink that writes to disk
    /// reads the file, and it fails if the hash turns out to be different.
    fn copy(&self, path: &str, source: &Path, size: u64, hash: u64) -> Result<()>;

    /// A hash of the files so far, for a site that will be uploaded.
    fn digest(&self) -> u64 {
        0
    }
}
