//! Brings the records' files from the old server into `files/`.

pub mod contentdm;
mod store;

use std::fs;
use std::path::Path;

use percent_encoding::percent_decode_str;
use strum::{EnumMessage, IntoStaticStr, VariantArray};
use url::Url;
use xxhash_rust::xxh3::xxh3_64;

pub use store::is_document;

use super::links::addresses;
use super::spool::Spool;
use crate::base::error::{Error, Result};
use crate::model::{Detail, Key, Value};
use crate::remote::download::{DownloadError, Downloader};
use store::FileStore;

/// An item may have 10,000 values, and its files may take half of those.
const MOST_OF_ONE_ITEM: usize = 5000;
/// After this many temporary failures in a row, the server is taken to be down, and the import
/// stops.
const MOST_PASSING_FAILURES: usize = 3;

/// Whether fetched files are published. The keeper must say, because the old server may show her
/// network files that it hides from the public.
#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray, IntoStaticStr, EnumMessage)]
#[strum(serialize_all = "kebab-case")]
pub enum FileAccess {
    /// Publish the files, unless their record restricts access
    Open,
    /// Hold the files back, until you open each item
    Closed,
}

/// A file on the old server.
pub struct RemoteFile {
    pub url: Url,
    pub name: String,
    pub label: Option<String>,
}

/// A file of an item, with its path below `files/` if it could be fetched.
pub type Fetched = (RemoteFile, Option<String>);

pub struct Fetcher<'a> {
    downloader: Downloader,
    /// The base URL that the keeper typed. It is preferred to the host in a record, which may be
    /// another name for the same server.
    base_url: Option<&'a Url>,
    store: FileStore,
    spool: Spool,
    failures_in_a_row: usize,
    pub fetched: usize,
    /// Each address that gave no file, with the reason.
    pub failures: Vec<(String, String)>,
}

impl<'a> Fetcher<'a> {
    pub fn new(root: &Path, downloader: Downloader, base_url: Option<&'a Url>) -> Result<Self> {
        let (store, spool) = (FileStore::of(root), Spool::of_files(root));
        spool.create()?;
        let failures = Vec::new();
        Ok(Self { downloader, base_url, store, spool, failures_in_a_row: 0, fetched: 0, failures })
    }

    /// Fetches a record's files into a folder named after `id`. They are the `listed` files, or
    /// else those that its values name. Returns `None` if the server would not say which files the
    /// record has.
    pub fn fetch(
        &mut self,
        id: &str,
        values: &[Value],
        listed: &[Value],
    ) -> Result<Option<Vec<Fetched>>> {
        let mut wanted = named(if listed.is_empty() { values } else { listed });
        let page = addresses(values, Key::Url).pop().map(|(_, page)| page);
        if let Some((page, mut item)) =
            page.and_then(|it| Some((it.clone(), contentdm::CdmItem::at(&it, id)?)))
        {
            item.server = self.base_url.cloned().unwrap_or(item.server);
            let files = item.files(|url| self.read(url));
            let Some(files) = self.note_outcome(&page, files)? else { return Ok(None) };
            wanted = files;
        }
        if wanted.len() > MOST_OF_ONE_ITEM {
            let cause = format!("it is one of more than {MOST_OF_ONE_ITEM} files of one item");
            return self.note_outcome(&wanted[0].url, Err(DownloadError::Refused(cause)));
        }
        let one = |file: RemoteFile| self.one(id, &file).map(|path| (file, path));
        wanted.into_iter().map(one).collect::<Result<_>>().map(Some)
    }

    fn one(&mut self, id: &str, file: &RemoteFile) -> Result<Option<String>> {
        if let Some(path) = self.store.find(id, file)? {
            return Ok(Some(path));
        }
        let part = self.scratch(&file.url, "part");
        let saved = self.downloader.save(&file.url, &part);
        let Some(media_type) = self.note_outcome(&file.url, saved)? else { return Ok(None) };
        self.fetched += 1;
        self.store.put(id, file, &media_type, &part).map(Some)
    }

    /// Answers are saved, so that a resumed import does not ask for them again.
    fn read(&self, url: &Url) -> Result<Vec<u8>, DownloadError> {
        let kept = self.scratch(url, "json");
        fs::read(&kept).or_else(|_| {
            let body = self.downloader.read(url)?;
            self.spool.keep(&kept, &body).map_err(std::io::Error::other)?;
            Ok(body)
        })
    }

    fn scratch(&self, url: &Url, extension: &str) -> std::path::PathBuf {
        self.spool.folder.join(format!("{:016x}.{extension}", xxh3_64(url.as_str().as_bytes())))
    }

    /// Notes a failed download. It returns an error only if the next file would fail too.
    fn note_outcome<T>(
        &mut self,
        url: &Url,
        outcome: Result<T, DownloadError>,
    ) -> Result<Option<T>> {
        let is_temporary = matches!(outcome, Err(DownloadError::Temporary(_)));
        self.failures_in_a_row = if is_temporary { self.failures_in_a_row + 1 } else { 0 };
        match outcome {
            Ok(done) => Ok(Some(done)),
            Err(DownloadError::Disk(source)) => {
                Err(Error::Io { action: "write in", path: self.spool.folder.clone(), source })
            }
            Err(failure) if self.failures_in_a_row == MOST_PASSING_FAILURES => {
                Err(Error::Outside(format!(
                    "{url}: {failure}.\nNothing was imported. The same command goes on with the \
                     files that are still missing."
                )))
            }
            Err(failure) => {
                self.failures.push((url.to_string(), failure.to_string()));
                Ok(None)
            }
        }
    }
}

/// The files that the values name. A label is the name that DSpace gives.
fn named(values: &[Value]) -> Vec<RemoteFile> {
    let wanted = |(index, url): (usize, Url)| {
        let last = url.path().rsplit('/').next().unwrap_or_default();
        let last = percent_decode_str(last).decode_utf8_lossy().into_owned();
        let name = values[index].detail(Detail::Label).map_or(last, str::to_owned);
        RemoteFile { url, name, label: None }
    };
    addresses(values, Key::File).into_iter().map(wanted).collect()
}
