//! A publication held in memory, as `oaigen serve` and the editor show it.
//!
//! A file is made when it is first asked for, so an edit shows as soon as the archive is read.

pub mod server;
pub mod viewers;
pub mod watch;

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use axum::body::Bytes;
use url::Url;

use crate::base::diagnostic::{self, Diagnostic};
use crate::base::error::Result;
use crate::base::mutex::lock;
use crate::base::sink::Sink;
use crate::build::{self, Prepared};
use crate::endpoint::Interpreter;
use crate::hosts::bulk;
use crate::site::{Part, Site};

pub struct Preview {
    pub prepared: Arc<Prepared>,
    site: Site,
    endpoint: Option<Interpreter>,
    /// The parts of the site that are in `files`.
    made: HashSet<Part>,
    files: Files,
}

#[derive(Clone)]
enum File {
    Made(Bytes),
    OnDisk(PathBuf),
}

impl Preview {
    /// Returns the preview and its warnings. Records get the same datestamps and links as in a
    /// build. Only the endpoint's address differs: it is below `address`.
    pub fn load(
        root: &Path,
        address: &Url,
        reader: build::Reader,
    ) -> Result<(Self, Vec<Diagnostic>)> {
        let mut prepared = build::prepare_preview(root, reader)?;
        let (site, of_site) = Site::load(&prepared.publication.collection)?;
        prepared.warnings.extend(of_site);
        let warnings = diagnostic::fail_on_errors(prepared.warnings_and_hazards())?;
        let publication = &mut prepared.publication;
        publication.collection.settings.base_url =
            address.join("oai").unwrap_or_else(|_| address.clone());
        let files = Files::default();
        publication.collection.write_files(&files)?;
        let prepared = Arc::new(prepared);
        Ok((Self { prepared, site, endpoint: None, made: HashSet::new(), files }, warnings))
    }

    fn endpoint(&mut self) -> Result<&Interpreter> {
        let Self { prepared, files, endpoint, .. } = self;
        let publication = &prepared.publication;
        let made = match endpoint.take() {
            Some(made) => made,
            None => {
                Interpreter::with(publication, |records| bulk::write(publication, records, files))?
            }
        };
        Ok(endpoint.insert(made))
    }

    /// Looks a file up, and makes it if need be. The path is only a key among the site's files and
    /// is never opened on the disk, so a request cannot reach anything else.
    fn file(&mut self, path: &str) -> Result<Option<File>> {
        if let Some(file) = self.files.get(path) {
            return Ok(Some(file));
        }
        let part = Part::with(path);
        if path.starts_with("bulk/") {
            self.endpoint()?;
        } else if !self.made.contains(&part) {
            // The files are collected separately and added only on success, because a template that
            // fails leaves empty pages behind.
            let files = Files::default();
            self.site.write(&self.prepared.publication, &part, &files)?;
            let settings = self.prepared.publication.settings();
            for (path, mut file) in files.0.into_inner().unwrap_or_else(PoisonError::into_inner) {
                if let (File::Made(json), Part::Iiif) = (&mut file, Part::with(&path)) {
                    *json = viewers::with_local_addresses(json, settings).into();
                }
                self.files.add(&path, file);
            }
            self.made.insert(part);
        }
        Ok(self.files.get(path))
    }
}

#[derive(Default)]
struct Files(Mutex<HashMap<String, File>>);

impl Files {
    fn add(&self, path: &str, file: File) {
        let mut files = lock(&self.0);
        files.entry(path.to_owned()).or_insert(file);
    }

    fn get(&self, path: &str) -> Option<File> {
        lock(&self.0).get(path).cloned()
    }
}

impl Sink for Files {
    fn put(&self, path: &str, bytes: &[u8]) -> Result<()> {
        self.add(path, File::Made(Bytes::copy_from_slice(bytes)));
        Ok(())
    }

    fn copy(&self, path: &str, source: &Path, _size: u64, _hash: u64) -> Result<()> {
        self.add(path, File::OnDisk(source.to_owned()));
        Ok(())
    }
}
