//! The editor in the browser. It holds no rule of its own: a handler reads a form, calls an
//! operation of an earlier layer, and hands the result to a template.

mod collections;
mod fields;
mod frame;
mod guards;
mod handlers;
mod live_preview;
mod reader;
mod reasons;
mod request;
mod sentence;
mod server;
mod snapshot;
mod templates;
mod type_map;
mod words;
mod workspace;

mod add;
mod batches;
mod history;
mod item;
mod list;
mod pages;
mod pictures;
mod publish;
mod site;
mod source;
mod start;

use std::panic::{self, AssertUnwindSafe};
use std::path::Path;
use std::sync::{Arc, Mutex};

use ::url::Url;
use axum::response::Response;

use self::fields::{Fields, url};
use self::guards::Secrets;
use self::handlers::{get, post, post_stream};
use self::live_preview::Preparation;
use self::request::Notice;
use self::request::Request;
pub use self::server::Server;
use self::snapshot::{Entry, Snapshot};
use self::workspace::Workspace;
use crate::base::error::{Error, Result};
use crate::base::mutex::lock;
use crate::starter::folders::is_archive;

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

    /// Switches to another folder, and discards all that was kept about the previous one.
    pub fn open(&self, folder: &Path) -> Result<()> {
        let workspace = Workspace::open(folder)?;
        *lock(&self.0.workspace) = workspace;
        Ok(())
    }

    fn workspace(&self) -> Arc<Workspace> {
        lock(&self.0.workspace).clone()
    }

    pub fn has_archive(&self) -> bool {
        is_archive(&self.workspace().root)
    }

    /// Makes the next snapshot look at every file. This is not needed after a change that is
    /// recorded in the history.
    pub fn mark_changed(&self) {
        self.workspace().mark_changed();
    }

    /// The one value of this type that is kept in memory for as long as the folder is open.
    pub fn state<T: Default + Send + Sync + 'static>(&self) -> Arc<T> {
        self.workspace().state.get_or_make(T::default)
    }
}

/// Runs slow work, such as making pictures, in a thread pool of its own. In the shared pool, the
/// parallel work of every page would have to queue behind it.
///
/// A panic becomes an error, because a page that waits for the result would otherwise wait for ever.
fn run_slow_work<T: Send>(work: impl FnOnce() -> Result<T> + Send) -> Result<T> {
    let in_own_pool = || match rayon::ThreadPoolBuilder::new().build() {
        Ok(pool) => pool.install(work),
        Err(_) => work(),
    };
    panic::catch_unwind(AssertUnwindSafe(in_own_pool))
        .unwrap_or_else(|_| Err(Error::Outside(words::plain("editor_crashed"))))
}
