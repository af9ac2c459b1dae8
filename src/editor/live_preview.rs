//! Keeps the preview in step with the editor.
//!
//! A preview is made from a snapshot, on a thread of its own, when a browser first asks for it. So
//! saving costs nothing for the preview's sake, and the editor never waits for pictures.

use std::sync::{Arc, Condvar, Mutex, PoisonError, Weak};
use std::time::Duration;

use axum::http::StatusCode;
use axum::response::IntoResponse;

use super::{Editor, Snapshot, lock, on_other_threads, words};
use crate::base::error::without_panic;
use crate::preview::Preview;
use crate::preview::server::Latest;

/// After this time the browser is told that the preview is still being made.
const LONGEST_WAIT: Duration = Duration::from_secs(3);

#[derive(Default)]
struct LivePreview {
    progress: Mutex<Progress>,
    finished: Condvar,
}

#[derive(Default)]
struct Progress {
    /// What the latest preview is made from.
    snapshot: Weak<Snapshot>,
    is_being_made: bool,
    /// `None` if it could not be made.
    preview: Option<Arc<Mutex<Preview>>>,
}

pub fn latest(editor: &Editor) -> Latest {
    let Ok(snapshot) = editor.workspace().snapshot() else { return failed() };
    let live = editor.state::<LivePreview>();
    let mut progress = lock(&live.progress);
    loop {
        (progress, _) = live
            .finished
            .wait_timeout_while(progress, LONGEST_WAIT, |progress| progress.is_being_made)
            .unwrap_or_else(PoisonError::into_inner);
        if progress.is_being_made {
            let text = words::plain("editor_preview_wait");
            let response = (StatusCode::SERVICE_UNAVAILABLE, [("refresh", "1")], text);
            return Latest::Missing(response.into_response());
        }
        if progress.snapshot.ptr_eq(&Arc::downgrade(&snapshot)) {
            return progress.preview.clone().map_or_else(failed, Latest::Ready);
        }
        progress.snapshot = Arc::downgrade(&snapshot);
        progress.is_being_made = true;
        let (editor, live, snapshot) = (editor.clone(), live.clone(), snapshot.clone());
        std::thread::spawn(move || live.make(&editor, &snapshot));
    }
}

impl LivePreview {
    fn make(&self, editor: &Editor, snapshot: &Snapshot) {
        let load =
            || Preview::load(&snapshot.root, &editor.0.preview_url, &|_| snapshot.to_archive());
        let loaded = without_panic(|| on_other_threads(load)).and_then(Result::ok);
        let preview = loaded.map(|(preview, _warnings)| Arc::new(Mutex::new(preview)));

        let mut progress = lock(&self.progress);
        // It is freed last, when the browser has its answer.
        let _old = std::mem::replace(&mut progress.preview, preview);
        progress.is_being_made = false;
        drop(progress);
        self.finished.notify_all();
    }
}

/// The preview needs no key, so it does not quote the errors: they may be in a draft.
fn failed() -> Latest {
    let text = words::plain("editor_preview_failed");
    Latest::Missing((StatusCode::INTERNAL_SERVER_ERROR, text).into_response())
}
