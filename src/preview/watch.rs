//! Notices edits to an archive.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher};

use crate::base::error::{Error, IoContext, Result};
use crate::base::write;
use crate::ledger;
use crate::model::{layout, settings};

/// Only these folders are watched, so writing `public/` or the cache of pictures does not cause a
/// reload.
const FOLDERS: [&str; 5] =
    [layout::ITEMS, layout::FILES, layout::STATIC, layout::TEMPLATES, layout::PAGES];
/// Edits that follow each other within this time count as one, because text editors save in several
/// steps and git writes many files.
const QUIET_PERIOD: Duration = Duration::from_millis(10);

type OnEdit = dyn Fn(Option<&Path>) + Send + Sync;

pub struct Edits {
    root: PathBuf,
    watcher: RecommendedWatcher,
    /// One message for each edit. It is true if one of [`FOLDERS`] may have been created or
    /// removed.
    events: Receiver<bool>,
    on_edit: Arc<OnEdit>,
}

impl Edits {
    /// `on_edit` is called at once for every edit, without waiting for others to follow. It is
    /// given the file or folder, or `None` if anything may have changed.
    pub fn watch(
        root: &Path,
        on_edit: impl Fn(Option<&Path>) + Send + Sync + 'static,
    ) -> Result<Self> {
        let root = root.canonicalize().when("open", root)?;
        let (sender, events) = channel();
        let names = FOLDERS.iter().chain([&settings::FILE, &ledger::FILE]);
        let sources: Vec<_> = names.map(|name| root.join(name)).collect();
        let on_edit = Arc::new(on_edit);
        let tell = on_edit.clone();
        let notice = move |event: notify::Result<Event>| {
            let Ok(event) = event else { return };
            let is_edit = |path: &&PathBuf| {
                let name = path.file_name().unwrap_or_default().to_string_lossy();
                let is_within = sources.iter().any(|source| path.starts_with(source));
                is_within && !event.kind.is_access() && !name.starts_with(write::TEMPORARY_PREFIX)
            };
            let mut edited =
                Vec::from_iter(event.paths.iter().filter(is_edit).map(|it| Some(&**it)));
            edited.extend(event.need_rescan().then_some(None));
            if !edited.is_empty() {
                edited.into_iter().for_each(&*tell);
                let folders = &sources[..FOLDERS.len()];
                let needs_new_watches = event.paths.iter().any(|path| folders.contains(path));
                let _ = sender.send(needs_new_watches || event.need_rescan());
            }
        };
        let cannot_watch =
            |error| Error::Outside(format!("cannot watch {} for edits: {error}", root.display()));
        let mut watcher = notify::recommended_watcher(notice).map_err(cannot_watch)?;
        watcher.watch(&root, RecursiveMode::NonRecursive).map_err(cannot_watch)?;
        let mut edits = Self { root, watcher, events, on_edit };
        edits.watch_folders();
        Ok(edits)
    }

    fn watch_folders(&mut self) {
        for folder in FOLDERS {
            // This fails for a folder that does not exist yet. It is tried again when that folder
            // is created.
            let _ = self.watcher.watch(&self.root.join(folder), RecursiveMode::Recursive);
        }
    }
}

/// Each step waits for the next burst of edits to end.
impl Iterator for Edits {
    type Item = ();

    fn next(&mut self) -> Option<()> {
        let mut needs_new_watches = self.events.recv().ok()?;
        while let Ok(also) = self.events.recv_timeout(QUIET_PERIOD) {
            needs_new_watches |= also;
        }
        // Setting up the watches visits every file, so it is done only when needed.
        if needs_new_watches {
            self.watch_folders();
            // What was put in a new folder before it was watched has not been reported.
            (self.on_edit)(None);
        }
        Some(())
    }
}
