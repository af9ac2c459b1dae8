//! Keeps two commands from writing one archive at once.

use std::fs::{File, TryLockError};
use std::path::Path;
use std::time::{Duration, Instant};

use super::error::{IoContext, Result};
use super::progress;

/// A lock on a folder. It is released when it is dropped, or when the process ends in any way.
pub struct Lock(File);

impl Lock {
    /// Locks the archive, and first waits for any other process that has locked it.
    pub fn acquire(root: &Path) -> Result<Self> {
        Self::open(root, "")?.wait(root)
    }

    /// Locks one folder of the archive, or returns `None` if there is no such folder. `self` is the
    /// lock on the whole archive, which ensures that the folder is not made or removed meanwhile.
    pub fn acquire_part(&self, root: &Path, name: &str) -> Result<Option<Self>> {
        let part = root.join(name);
        // A link may lead back to the archive, and we would then wait for our own lock for ever.
        let is_other_folder = part.is_dir() && part.canonicalize().ok() != root.canonicalize().ok();
        is_other_folder.then(|| Self::open(root, name)?.wait(root)).transpose()
    }

    fn wait(self, root: &Path) -> Result<Self> {
        if !self.try_to_take(root)? {
            progress::notice(&format!(
                "Waiting for another oaigen that is writing to {}",
                root.display()
            ));
            self.0.lock().when("lock", root)?;
        }
        Ok(self)
    }

    /// As [`Self::acquire`], but gives up and returns `None` after `patience`.
    pub fn acquire_within(root: &Path, patience: Duration) -> Result<Option<Self>> {
        let (lock, started) = (Self::open(root, "")?, Instant::now());
        while !lock.try_to_take(root)? {
            if started.elapsed() > patience {
                return Ok(None);
            }
            std::thread::sleep(Duration::from_millis(10));
        }
        Ok(Some(lock))
    }

    fn open(root: &Path, part: &str) -> Result<Self> {
        // Locking the folder itself leaves no file behind, but Windows cannot do it.
        let file = if cfg!(windows) {
            File::create(root.join(format!(".oaigen-busy{part}")))
        } else {
            File::open(root.join(part))
        };
        file.map(Self).when("open", root)
    }

    fn try_to_take(&self, root: &Path) -> Result<bool> {
        match self.0.try_lock() {
            Ok(()) => Ok(true),
            Err(TryLockError::WouldBlock) => Ok(false),
            Err(TryLockError::Error(error)) => Err(error).when("lock", root),
        }
    }
}
