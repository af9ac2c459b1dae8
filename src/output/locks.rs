//! Keeps a build and an upload apart, while the keeper can go on editing during an upload.

use std::path::Path;

use crate::base::error::Result;
use crate::base::lock::Lock;
use crate::model::layout::PUBLIC;

/// Locks the whole archive, and waits for any upload to end. No new upload can start while the
/// archive is locked, so the lock on `public/` need not be kept.
pub fn lock_for_build(root: &Path) -> Result<Lock> {
    let archive = Lock::acquire(root)?;
    archive.acquire_part(root, PUBLIC)?;
    Ok(archive)
}

/// Waits for the end of any build, and then locks only `public/`, which is all that an upload reads.
pub fn lock_for_upload(root: &Path) -> Result<Lock> {
    let archive = Lock::acquire(root)?;
    Ok(archive.acquire_part(root, PUBLIC)?.unwrap_or(archive))
}
