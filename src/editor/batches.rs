//! Takes in files from the browser, and keeps them in the hidden folder until a form uses them.
//!
//! The files of one drop are a *batch*. The browser sends each in a request of its own, and then
//! submits its form with the batch's name.

use std::cell::RefCell;
use std::fs::{self, File};
use std::io::{self, BufWriter, Read};
use std::path::{Path, PathBuf};
use std::time::Duration;

use axum::Router;
use axum::http::StatusCode;
use axum::response::IntoResponse;
use minijinja::context;

use super::{Editor, Request, Response, post_stream, words};
use crate::archive::changes::{self, HIDDEN_FOLDER};
use crate::base::error::{Error, IoContext, Result};
use crate::base::file_names::{self, Unusable};
use crate::base::text::natural_key;
use crate::base::{folder, write};

const UPLOADS: &str = "uploads";
/// upload.js has the same limit, so that it can refuse a file before sending any of it.
const MOST_GIGABYTES: u64 = 100;
/// A batch that no form has used by then was abandoned.
const KEPT_FOR: Duration = Duration::from_secs(2 * 24 * 3600);

pub fn routes() -> Router<Editor> {
    Router::new().route("/upload", post_stream(receive))
}

fn receive(request: &Request, body: &mut dyn Read) -> Result<Response> {
    let name = request.query.text("name");
    let mut body = body.take(MOST_GIGABYTES * 1_000_000_000 + 1);
    let stored = match file_names::safe_path(name) {
        Ok(path) => store(request, &path, &mut body),
        Err(Unusable::Litter) => Ok(()),
        Err(Unusable::InICloud) => Err(refusal(request, "pages_upload_icloud")),
        Err(Unusable::TooLong) => Err(refusal(request, "pages_upload_long_name")),
        Err(Unusable::NotAName) => Err(refusal(request, "pages_upload_bad_name")),
    };
    // A browser shows no answer until it has sent all of its file.
    _ = io::copy(&mut body, &mut io::sink());
    Ok(match stored {
        Ok(()) => StatusCode::NO_CONTENT.into_response(),
        Err(error) => (StatusCode::BAD_REQUEST, error.to_string()).into_response(),
    })
}

fn refusal(request: &Request, key: &str) -> Error {
    let name = request.query.text("name");
    Error::Usage(words::filled(key, context! { name, gigabytes => MOST_GIGABYTES }))
}

fn store(request: &Request, path: &str, body: &mut io::Take<impl Read>) -> Result<()> {
    let batch = path_of(request.root(), request.query.text("batch"))?;
    if !batch.exists() {
        remove_abandoned(&changes::hidden_folder(request.root())?.join(UPLOADS));
    }
    let file = batch.join(path);
    if file.exists() {
        return Err(refusal(request, "pages_upload_twice"));
    }
    let parent = file.parent().unwrap_or(&batch);
    fs::create_dir_all(parent).when("create", parent)?;
    let body = RefCell::new(body);
    let written = write::in_one_step(&file, |draft| {
        let mut body = body.borrow_mut();
        let mut writer = BufWriter::with_capacity(1 << 20, File::create_new(draft)?);
        io::copy(&mut *body, &mut writer)?;
        if body.limit() == 0 {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        writer.into_inner()?.sync_data()
    });
    match written {
        Err(Error::Io { source, .. }) if source.kind() == io::ErrorKind::StorageFull => {
            Err(refusal(request, "pages_upload_disk_full"))
        }
        Err(_) if body.borrow().limit() == 0 => Err(refusal(request, "pages_upload_too_large")),
        written => written,
    }
}

fn remove_abandoned(uploads: &Path) {
    for batch in fs::read_dir(uploads).into_iter().flatten().flatten() {
        let modified = batch.metadata().and_then(|batch| batch.modified());
        if modified.is_ok_and(|time| time.elapsed().is_ok_and(|age| age > KEPT_FOR)) {
            _ = fs::remove_dir_all(batch.path());
        }
    }
}

fn path_of(root: &Path, batch: &str) -> Result<PathBuf> {
    let is_plain = batch.chars().all(|c| matches!(c, 'a'..='z' | '0'..='9' | '-'));
    if !is_plain || !(8..=64).contains(&batch.len()) {
        return Err(nothing_arrived());
    }
    Ok(root.join(HIDDEN_FOLDER).join(UPLOADS).join(batch))
}

fn nothing_arrived() -> Error {
    Error::Usage(
        "No file has arrived, or it has been used already. Please choose it again.".to_owned(),
    )
}

/// The folder that holds the files of a batch.
pub fn batch_folder(root: &Path, batch: &str) -> Result<PathBuf> {
    Some(path_of(root, batch)?).filter(|folder| folder.is_dir()).ok_or_else(nothing_arrived)
}

/// Every file of a batch, with `page-9` before `page-10`.
pub fn batch_files(root: &Path, batch: &str) -> Result<Vec<PathBuf>> {
    let place = batch_folder(root, batch)?;
    let uploads = place.parent().unwrap_or(root);
    let mut files = folder::list(uploads, batch, &[], &mut Vec::new())?.files;
    files.sort_by_cached_key(|file| natural_key(&folder::relative(&place, file)));
    Ok(files)
}

/// The file of a batch that should have just one.
pub fn only_file(root: &Path, batch: &str) -> Result<PathBuf> {
    match &batch_files(root, batch)?[..] {
        [] => Err(nothing_arrived()),
        [file] => Ok(file.clone()),
        _ => Err(Error::Usage("Please choose just one file.".to_owned())),
    }
}

/// Removes what is left of a batch. If that fails, it is removed later as an abandoned one.
pub fn discard(root: &Path, batch: &str) {
    if let Ok(folder) = batch_folder(root, batch) {
        _ = fs::remove_dir_all(folder);
    }
}
