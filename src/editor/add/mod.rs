//! The Add screen: scans and spreadsheets come in, and the items go out as a spreadsheet.

mod dropped_sheets;
mod export;
mod problems;
mod questions;
mod result;
mod sheet;

use std::path::Path;

use axum::Router;
use minijinja::context;
use minijinja::value::Serde;

use self::dropped_sheets::DroppedSheet;
use super::{Editor, Request, Response, batches, get, post, url, words};
use crate::archive::is_page;
use crate::base::error::Result;

pub fn routes() -> Router<Editor> {
    Router::new()
        .route("/add", get(show))
        .route("/add/drop", post(take_drop))
        .route("/add/forget", post(forget))
        .route("/add/sheet", get(sheet::show))
        .route("/add/sheet", post(sheet::submit))
        .route("/export", get(export::download))
}

/// Where to go once the scans of a batch are stored: to a spreadsheet that came with them, or to an
/// earlier one that has been waiting for them.
pub fn sheet_for_scans(root: &Path, batch: &str) -> Result<Option<String>> {
    let sheet = match DroppedSheet::keep_all(root, &batches::batch_files(root, batch)?)? {
        Some(sheet) => Some(sheet),
        None => DroppedSheet::with_arrived_scans(root)?,
    };
    Ok(sheet.map(|sheet| sheet.address()))
}

fn show(request: &Request) -> Result<Response> {
    request.render("add.html", context! { sheets => Serde(&DroppedSheet::all(request.root())) })
}

/// Redirects to the questions about scans or about a spreadsheet. That depends on the files, not on
/// the zone that they were dropped on.
pub fn take_drop(request: &Request) -> Result<Response> {
    let (root, batch) = (request.root(), request.form.text("batch"));
    if batch.is_empty() {
        return request.redirect("/add", &words::plain("add_nothing_dropped"));
    }
    let files = batches::batch_files(root, batch)?;
    // Scans are added first, so that the rows can find them. `sheet_for_scans` then leads on to the
    // spreadsheet.
    if files.iter().any(|file| is_page(&file.to_string_lossy())) {
        return request.redirect(&url("/add/scans", &[("batch", batch)]), "");
    }
    let sheet = match &files[..] {
        // A single file is read whatever its ending is, and the import says what is wrong with it.
        [file] => Some(DroppedSheet::keep(root, file)?),
        files => DroppedSheet::keep_all(root, files)?,
    };
    batches::discard(root, batch);
    match sheet {
        Some(sheet) => request.redirect(&sheet.address(), ""),
        None => request.redirect("/add", &words::plain("add_nothing_dropped")),
    }
}

fn forget(request: &Request) -> Result<Response> {
    let sheet = DroppedSheet::find(request.root(), request.form.text("sheet"))?;
    sheet.remove()?;
    request.redirect("/add", &words::filled("add_forgotten", context! { name => sheet.name }))
}
