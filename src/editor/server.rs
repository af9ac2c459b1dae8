//! Puts the screens and the guards together, and serves them beside the preview.

use std::path::Path;

use axum::{Router, middleware};

use super::guards::{self, Secrets};
use super::{
    Editor, add, batches, frame, get, history, item, list, live_preview, pages, pictures, publish,
    site, source, start,
};
use crate::base::error::{Error, Result};
use crate::base::local_server::LocalServer;
use crate::preview;

pub struct Server {
    editor: Editor,
    own: LocalServer,
    /// The preview runs the archive's own scripts, so it has another port, and so another origin.
    preview: LocalServer,
}

impl Server {
    /// The folder need not hold an archive yet.
    pub fn listen(folder: &Path, port: u16) -> Result<Self> {
        let (own, preview) = (LocalServer::listen(port)?, LocalServer::listen(0)?);
        let editor = Editor::new(folder, Secrets::new(&own.address)?, preview.address.clone())?;
        Ok(Self { editor, own, preview })
    }

    pub fn address_with_key(&self) -> String {
        self.editor.0.secrets.add_key_to(&self.own.address)
    }

    /// Serves until the process ends. `report` is told why a page of the preview cannot be made.
    pub fn run(self, report: fn(&Error)) -> Result<()> {
        let Self { editor, own, preview } = self;
        let routes = routes(editor.clone());
        let of_preview = preview::server::routes(move || live_preview::latest(&editor), report);
        std::thread::spawn(move || preview.run(of_preview).inspect_err(report));
        own.run(routes)
    }
}

fn routes(editor: Editor) -> Router {
    Router::new()
        .merge(frame::routes())
        .merge(add::routes())
        .merge(history::routes())
        .merge(item::routes())
        .merge(list::routes())
        .merge(pages::routes())
        .merge(pictures::routes())
        .merge(publish::routes())
        .merge(site::routes())
        .merge(source::routes())
        .merge(start::routes())
        .merge(batches::routes())
        .fallback(get(frame::not_found))
        .layer(middleware::from_fn_with_state(editor.clone(), frame::redirect_to_start))
        .layer(middleware::from_fn_with_state(editor.clone(), guards::admit))
        .layer(middleware::map_response(guards::add_headers))
        .with_state(editor)
}
