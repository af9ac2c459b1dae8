//! The one way in which the editor writes: changes that are checked first, and can be undone.
//!
//! Before a change touches a file, it saves what is needed to undo it: the old texts in the
//! journal, and the old scans in `kept/`. Each file is then replaced in one step. So if the process
//! is killed, every file is either wholly old or wholly new, and the unfinished change can be
//! undone like any other.

mod apply;
mod change;
mod journal;
mod kept;
mod paths;
mod record;
mod typed_text;
mod undo;
mod version;

use std::path::Path;
use std::time::Duration;

pub use change::{Change, Outcome};
pub use journal::{CHANGES_KEPT, Entry, history, latest, latest_number, paths_since};
pub use paths::{HIDDEN_FOLDER, hidden_folder, inside, is_text};
pub use record::record;
pub use typed_text::TypedText;
pub use undo::undo;
pub use version::Version;

use crate::base::error::{Error, Result};
use crate::base::lock::Lock;

/// Locks a folder, but does not keep a person waiting for the end of a long build or import.
fn lock_soon(folder: &Path) -> Result<Lock> {
    let busy = "Nothing was saved, because oaigen is busy publishing or importing in this archive. \
                Try again when that has finished.";
    Lock::acquire_within(folder, Duration::from_secs(5))?.ok_or_else(|| Error::Failed(busy.into()))
}
