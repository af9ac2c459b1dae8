//! Keeps two commands from writing one archive at once.

use std::fs::{File, TryLockError};
use std::path::Path;
use std::time::{Duration, Instant};

use super::error::{IoContext, Result};
use super::progress;

/// Held until it is dropped, or the process ends in any way.
pub struct Lock(File);

impl Lock {
    /// Waits for any other holder.
    pub fn acquire(root: &Path) -> Result<Self> {
        let lock = Self::open(root)?;
        if !lock.try_to_take(root)? {
            progress::notice(&format!(
                "Waiting for another oaigen that is writing to {}",
                root.display()
            ));
            lock.0.lock().when("lock", root)?;
        }
        Ok(lock)
    }

    /// `None` if another holder still has it after `patience`.
    pub fn acquire_within(root: &Path, patience: Duration) -> Result<Option<Self>> {
        let (lock, started) = (Self::open(root)?, Instant::now());
        while !lock.try_to_take(root)? {
            if started.elapsed() > patience {
                return Ok(None);
            }
            std::thread::sleep(Duration::from_millis(10));
        }
        Ok(Some(lock))
    }

    fn open(root: &Path) -> Result<Self> {
        // Locking the folder itself leaves no file behind, but Windows cannot do it.
        let file =
            if cfg!(windows) { File::create(root.join(".oaigen-busy")) } else { File::open(root) };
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
