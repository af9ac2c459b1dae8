//! The editor in the browser. It holds no rule of its own: a handler reads a form, calls an
//! operation of an earlier layer, and hands the result to a template.

mod fields;
mod frame;
mod guards;
mod handlers;
mod kept;
mod live_preview;
mod reader;
mod request;
mod sentence;
mod server;
mod snapshot;
mod templates;
mod words;
mod workspace;

pub mod add;
pub mod history;
pub mod item;
pub mod list;
pub mod pages;
pub mod pictures;
pub mod publish;
pub mod site;
pub mod source;
pub mod start;
pub mod upload;

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use ::url::Url;
pub use axum::response::Response;

pub use self::fields::{Fields, url};
use self::guards::Secrets;
pub use self::handlers::{get, post, post_stream};
pub use self::live_preview::Preparation;
use self::request::Notice;
pub use self::request::Request;
pub use self::server::Server;
pub use self::snapshot::{Entry, Snapshot};
use self::workspace::Workspace;
use crate::base::error::Result;
use crate::model::settings;

/// What all requests share. A clone is the same editor.
#[derive(Clone)]
pub struct Editor(Arc<Shared>);

struct Shared {
    secrets: Secrets,
    preview_url: Url,
    workspace: Mutex<Arc<Workspace>>,
    /// What the next page is to say about the last change.
    notice: Mutex<Option<Notice>>,
}

impl Editor {
    fn new(folder: &Path, secrets: Secrets, preview_url: Url) -> Result<Self> {
        let workspace = Mutex::new(Workspace::open(folder)?);
        Ok(Self(Arc::new(Shared { secrets, preview_url, workspace, notice: Mutex::default() })))
    }

    /// Turns to another folder, and forgets all about the one before.
    pub fn open(&self, folder: &Path) -> Result<()> {
        let workspace = Workspace::open(folder)?;
        *lock(&self.0.workspace) = workspace;
        Ok(())
    }

    fn workspace(&self) -> Arc<Workspace> {
        lock(&self.0.workspace).clone()
    }

    pub fn root(&self) -> PathBuf {
        self.workspace().root.clone()
    }

    pub fn has_archive(&self) -> bool {
        self.root().join(settings::FILE).is_file()
    }

    pub fn preview_url(&self) -> &str {
        self.0.preview_url.as_str()
    }

    /// Has the next snapshot look at every file. A change in the history is noticed without this.
    pub fn mark_changed(&self) {
        self.workspace().mark_changed();
    }

    /// The one value of this type that is kept in memory for as long as the folder is open.
    pub fn state<T: Default + Send + Sync + 'static>(&self) -> Arc<T> {
        self.workspace().state.get_or_make(T::default)
    }
}

/// Runs work that may make pictures. Parallel work waits its turn in a pool of threads, so this
/// has a pool of its own, and pages do not queue behind it.
pub fn on_other_threads<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    match rayon::ThreadPoolBuilder::new().build() {
        Ok(pool) => pool.install(work),
        Err(_) => work(),
    }
}

/// A handler that has panicked must not lock all later requests out.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
