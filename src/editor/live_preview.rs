//! Works out in the background what would be published, for the preview and the Publish screen.
//!
//! It starts from a snapshot, and only when somebody asks. So a save costs nothing for the
//! preview's sake, and no other page waits for pictures to be made.

use std::sync::{Arc, Condvar, Mutex, PoisonError, Weak};
use std::time::Duration;

use axum::http::StatusCode;
use axum::response::IntoResponse;

use super::{Editor, Snapshot, lock, run_slow_work, words};
use crate::base::error::Error;
use crate::build::Prepared;
use crate::preview::Preview;
use crate::preview::server::Latest;

/// After this time the browser is told that the preview is still being made.
const BROWSER_TIMEOUT: Duration = Duration::from_secs(3);

pub enum Preparation {
    GettingReady,
    Failed(Arc<Error>),
    /// Its settings' `base_url` is that of the preview.
    Ready(Arc<Prepared>),
}

/// `prepared` is the preview's own. It can be read while the preview is busy making a page.
#[derive(Clone)]
struct Made {
    prepared: Arc<Prepared>,
    preview: Arc<Mutex<Preview>>,
}

#[derive(Default)]
struct Background {
    progress: Mutex<Progress>,
    finished: Condvar,
}

#[derive(Default)]
struct Progress {
    /// What `outcome` is made from, or is being made from.
    snapshot: Weak<Snapshot>,
    is_running: bool,
    outcome: Option<Result<Made, Arc<Error>>>,
}

pub fn prepared(editor: &Editor, snapshot: &Arc<Snapshot>, timeout: Duration) -> Preparation {
    match outcome(editor, snapshot, timeout) {
        None => Preparation::GettingReady,
        Some(Err(error)) => Preparation::Failed(error),
        Some(Ok(made)) => Preparation::Ready(made.prepared),
    }
}

/// Anyone on this computer can open the preview, so it does not quote errors, which might reveal
/// the text of a draft.
pub fn latest(editor: &Editor) -> Latest {
    let snapshot = editor.workspace().snapshot();
    match snapshot.map(|snapshot| outcome(editor, &snapshot, BROWSER_TIMEOUT)) {
        Ok(Some(Ok(made))) => Latest::Ready(made.preview),
        Ok(None) => {
            let (headers, text) = ([("refresh", "1")], words::plain("editor_preview_wait"));
            Latest::Missing((StatusCode::SERVICE_UNAVAILABLE, headers, text).into_response())
        }
        Ok(Some(Err(_))) | Err(_) => {
            let text = words::plain("editor_preview_failed");
            Latest::Missing((StatusCode::INTERNAL_SERVER_ERROR, text).into_response())
        }
    }
}

/// `None` while it is being made. Work on an older snapshot is finished first.
fn outcome(
    editor: &Editor,
    snapshot: &Arc<Snapshot>,
    timeout: Duration,
) -> Option<Result<Made, Arc<Error>>> {
    let background = editor.state::<Background>();
    let mut progress = lock(&background.progress);
    loop {
        (progress, _) = background
            .finished
            .wait_timeout_while(progress, timeout, |progress| progress.is_running)
            .unwrap_or_else(PoisonError::into_inner);
        if progress.is_running {
            return None;
        }
        let is_current = progress.snapshot.ptr_eq(&Arc::downgrade(snapshot));
        let is_newer = progress.snapshot.upgrade().is_some_and(|it| it.read_at > snapshot.read_at);
        if is_current || is_newer {
            return progress.outcome.clone();
        }
        progress.snapshot = Arc::downgrade(snapshot);
        progress.is_running = true;
        let (editor, background, snapshot) = (editor.clone(), background.clone(), snapshot.clone());
        std::thread::spawn(move || background.run(&editor, snapshot));
    }
}

impl Background {
    fn run(&self, editor: &Editor, snapshot: Arc<Snapshot>) {
        let read = |_day| snapshot.to_archive();
        let load = || Preview::load(&snapshot.root, &editor.0.preview_url, &read);
        let outcome = run_slow_work(load).map_err(Arc::new).map(|(preview, _warnings)| Made {
            prepared: preview.prepared.clone(),
            preview: Arc::new(Mutex::new(preview)),
        });
        // The next snapshot is quicker to make if nobody holds this one.
        drop(snapshot);

        let mut progress = lock(&self.progress);
        // Freeing the old preview is slow, so it is kept until the waiting threads have been woken.
        let _old = progress.outcome.replace(outcome);
        progress.is_running = false;
        drop(progress);
        self.finished.notify_all();
    }
}
