//! Why a command stopped, and the exit status that says so.

use std::cell::Cell;
use std::io;
use std::panic::{self, AssertUnwindSafe};
use std::path::{Path, PathBuf};
use std::sync::Once;

use super::diagnostic::Diagnostic;

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// Faults in the archive's files: all of them, with any warnings.
    #[error("the archive has errors")]
    Faults(Vec<Diagnostic>),
    /// A check that ran and did not pass.
    #[error("{0}")]
    Failed(String),
    /// A command that cannot be carried out as it was typed.
    #[error("{0}")]
    Usage(String),
    /// A failure of the network, or of another program.
    #[error("{0}")]
    Outside(String),
    #[error("cannot {action} {}: {source}", path.display())]
    Io { action: &'static str, path: PathBuf, source: io::Error },
}

impl Error {
    pub fn exit_status(&self) -> u8 {
        match self {
            Self::Faults(_) | Self::Failed(_) => 1,
            Self::Usage(_) | Self::Outside(_) | Self::Io { .. } => 2,
        }
    }
}

impl From<Diagnostic> for Error {
    fn from(fault: Diagnostic) -> Self {
        Self::Faults(vec![fault])
    }
}

/// Names the file that an operation failed on: `fs::read(path).when("read", path)?`.
pub trait IoContext<T> {
    fn when(self, action: &'static str, path: &Path) -> Result<T>;
}

impl<T> IoContext<T> for io::Result<T> {
    fn when(self, action: &'static str, path: &Path) -> Result<T> {
        self.map_err(|source| Error::Io { action, path: path.to_owned(), source })
    }
}

/// Runs another crate's decoder, and returns `None` if it panics, as some do on a damaged file. The
/// panic's message is not printed.
pub fn without_panic<T>(decode: impl FnOnce() -> T) -> Option<T> {
    thread_local!(static DECODING: Cell<bool> = const { Cell::new(false) });
    static QUIET: Once = Once::new();
    QUIET.call_once(|| {
        let report = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            if !DECODING.get() {
                report(panic);
            }
        }));
    });
    let before = DECODING.replace(true);
    let decoded = panic::catch_unwind(AssertUnwindSafe(decode));
    DECODING.set(before);
    decoded.ok()
}
