//! The folder that is open, and whether what was read of it is still true.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use super::kept::Kept;
use super::snapshot::Reader;
use super::{Snapshot, lock};
use crate::base::error::{IoContext, Result};
use crate::model::oai::Datestamp;
use crate::preview::watch::Edits;

/// The system reports an edit a little after it was made. One that it reports this soon after the
/// editor has written is taken to be the editor's own.
const REPORT_DELAY: Duration = Duration::from_millis(250);

pub struct Workspace {
    pub root: PathBuf,
    pub state: Kept,
    changes: Arc<Mutex<Changes>>,
    last_read: Mutex<LastRead>,
}

#[derive(Default)]
struct Changes {
    /// Goes up whenever a file may have changed.
    all: u64,
    /// Goes up when another program has changed a file.
    outside: u64,
    /// How many requests may be writing now.
    writers: usize,
    last_write: Option<Instant>,
}

#[derive(Default)]
struct LastRead {
    reader: Reader,
    /// With the count of all changes before it was read.
    snapshot: Option<(u64, Arc<Snapshot>)>,
}

/// While this lives, changes to the files are the editor's own.
pub struct Writing<'a>(&'a Workspace);

impl Workspace {
    pub fn open(folder: &Path) -> Result<Arc<Self>> {
        let root = folder.canonicalize().when("open", folder)?;
        let changes = Arc::new(Mutex::new(Changes::default()));
        let reported = changes.clone();
        let edits = Edits::watch(&root, move || lock(&reported).note_report())?;
        let (state, last_read) = Default::default();
        let workspace = Arc::new(Self { root, state, changes, last_read });
        // Going through the edits is what has new folders watched.
        let if_open = Arc::downgrade(&workspace);
        std::thread::spawn(move || edits.take_while(|()| if_open.strong_count() > 0).count());
        Ok(workspace)
    }

    /// The archive as it is now. It is read again only if something has changed.
    pub fn snapshot(&self) -> Result<Arc<Snapshot>> {
        let needed = lock(&self.changes).all;
        let today = Datestamp::now().day();
        let mut last_read = lock(&self.last_read);
        if let Some((seen, snapshot)) = &last_read.snapshot
            && *seen >= needed
            && snapshot.today == today
        {
            return Ok(snapshot.clone());
        }
        let seen = lock(&self.changes).all;
        let snapshot = Arc::new(last_read.reader.read(&self.root, today)?);
        let old = last_read.snapshot.replace((seen, snapshot.clone()));
        // Freeing many items takes a time that no page should wait for.
        std::thread::spawn(move || drop(old));
        Ok(snapshot)
    }

    pub fn mark_changed(&self) {
        let mut changes = lock(&self.changes);
        changes.all += 1;
        changes.last_write = Some(Instant::now());
    }

    pub fn start_writing(&self) -> Writing<'_> {
        lock(&self.changes).writers += 1;
        Writing(self)
    }

    pub fn outside_edits(&self) -> u64 {
        lock(&self.changes).outside
    }
}

impl Changes {
    fn note_report(&mut self) {
        self.all += 1;
        let has_just_written = self.last_write.is_some_and(|time| time.elapsed() < REPORT_DELAY);
        if self.writers == 0 && !has_just_written {
            self.outside += 1;
        }
    }
}

impl Drop for Writing<'_> {
    fn drop(&mut self) {
        self.0.mark_changed();
        lock(&self.0.changes).writers -= 1;
    }
}
