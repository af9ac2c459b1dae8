//! The folder that is open, and whether what was read of it is still true.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use super::reader::{Edited, Reader};
use super::type_map::TypeMap;
use super::{Snapshot, lock};
use crate::archive::changes;
use crate::base::error::{IoContext, Result};
use crate::base::folder;
use crate::model::oai::Datestamp;
use crate::preview::watch::Edits;

/// The operating system reports an edit a little after it was made. A report that comes this soon
/// after the editor has written is taken to be about the editor's own write.
const REPORT_DELAY: Duration = Duration::from_millis(250);

pub struct Workspace {
    pub root: PathBuf,
    pub state: TypeMap,
    changes: Arc<Mutex<Changes>>,
    reader: Mutex<Reader>,
}

#[derive(Default)]
struct Changes {
    /// What may have changed since the last snapshot was begun.
    unread: Edited,
    /// Goes up when another program has changed a file.
    outside: u64,
    /// How many requests may be writing now.
    writers: usize,
    last_write: Option<Instant>,
}

/// While this exists, any change to the files is taken to be the editor's own.
pub struct Writing {
    workspace: Arc<Workspace>,
    /// The number of the last change in the history whose files the workspace has been told of.
    noted: Mutex<u64>,
}

impl Workspace {
    pub fn open(folder: &Path) -> Result<Arc<Self>> {
        let root = folder.canonicalize().when("open", folder)?;
        let changes = Arc::new(Mutex::new(Changes::default()));
        let (reported, base) = (changes.clone(), root.clone());
        let edits = Edits::watch(&root, move |path| {
            lock(&reported).note_report(path.map(|path| folder::relative(&base, path)));
        })?;
        let (state, reader) = Default::default();
        let workspace = Arc::new(Self { root, state, changes, reader });
        // New folders are only watched while something iterates over the edits, so this thread does
        // that until the workspace is closed.
        let if_open = Arc::downgrade(&workspace);
        std::thread::spawn(move || edits.take_while(|()| if_open.strong_count() > 0).count());
        Ok(workspace)
    }

    /// The archive as it is now. Only what has changed is read again.
    pub fn snapshot(&self) -> Result<Arc<Snapshot>> {
        let mut reader = lock(&self.reader);
        let edited = std::mem::take(&mut lock(&self.changes).unread);
        reader.snapshot(&self.root, Datestamp::now().day(), &edited)
    }

    pub fn mark_changed(&self) {
        lock(&self.changes).note_write(Edited::Anything);
    }

    pub fn start_writing(self: &Arc<Self>) -> Writing {
        lock(&self.changes).writers += 1;
        Writing { workspace: self.clone(), noted: Mutex::new(changes::latest_number(&self.root)) }
    }

    pub fn outside_edits(&self) -> u64 {
        lock(&self.changes).outside
    }
}

impl Changes {
    /// `None` if the system does not know which file has changed.
    fn note_report(&mut self, path: Option<String>) {
        self.unread.add(path.map_or(Edited::Anything, |path| Edited::only([path])));
        let has_just_written = self.last_write.is_some_and(|time| time.elapsed() < REPORT_DELAY);
        if self.writers == 0 && !has_just_written {
            self.outside += 1;
        }
    }

    fn note_write(&mut self, edited: Edited) {
        self.unread.add(edited);
        self.last_write = Some(Instant::now());
    }
}

impl Writing {
    /// Makes the next snapshot show what has been written so far. The system's report may come too
    /// late for that, so this asks the history of changes.
    pub fn note_writes(&self) {
        let (root, mut noted) = (&self.workspace.root, lock(&self.noted));
        let latest = changes::latest_number(root);
        if latest != *noted {
            let edited = changes::paths_since(root, *noted).map_or(Edited::Anything, Edited::only);
            lock(&self.workspace.changes).note_write(edited);
            *noted = latest;
        }
    }
}

impl Drop for Writing {
    fn drop(&mut self) {
        self.note_writes();
        lock(&self.workspace.changes).writers -= 1;
    }
}
