//! Gets the facts of every public file: from the cache where it has them, or else from the file.

use std::ffi::{OsStr, OsString};
use std::path::Path;
use std::sync::Arc;
use std::time::SystemTime;

use foldhash::{HashMap, HashSet};
use rayon::prelude::*;

use super::examine;
use super::facts::Facts;
use super::form::Role;
use super::store::Store;
use super::uses::Uses;
use crate::archive::{PublicArchive, PublicItem};
use crate::base::error::{IoContext, Result};
use crate::base::file_fingerprint;
use crate::base::progress;
use crate::model::{Asset, LocalFile};

pub struct Survey {
    /// By each file's path relative to the archive's folder. An `OsString` is quicker to hash than
    /// a `PathBuf`.
    facts: HashMap<OsString, Arc<Facts>>,
}

struct Job<'a> {
    source: &'a Path,
    uses: Uses<'a>,
    fingerprint: Option<u64>,
    facts: Option<Arc<Facts>>,
}

impl Survey {
    pub fn of(archive: &PublicArchive, store: &Store) -> Result<Self> {
        let (root, now) = (&archive.root, SystemTime::now());
        let look_up = |(source, uses)| {
            let path = root.join(source);
            let fingerprint =
                file_fingerprint::of(source, &path.metadata().when("read", &path)?, now);
            let facts =
                fingerprint.and_then(|fingerprint| store.facts(store.saved_hash(fingerprint)?));
            let facts = facts.filter(|facts| examine::is_ready(facts, &uses, store));
            Ok(Job { source, uses, fingerprint, facts })
        };
        let mut jobs: Vec<Job> =
            uses(archive).into_par_iter().map(look_up).collect::<Result<_>>()?;

        let new = Vec::from_iter(jobs.iter_mut().filter(|job| job.facts.is_none()));
        if !new.is_empty() {
            let bar = progress::bar("Making pictures", new.len());
            new.into_par_iter().with_max_len(1).try_for_each(|job| -> Result<()> {
                job.facts = Some(examine::file(&root.join(job.source), &job.uses, store)?);
                bar.inc(1);
                Ok(())
            })?;
        }
        let hashes =
            jobs.iter().filter_map(|job| Some((job.fingerprint?, job.facts.as_ref()?.hash)));
        store.remember_hashes(hashes.collect())?;
        let facts = jobs.into_iter().filter_map(|job| Some((job.source.into(), job.facts?)));
        Ok(Self { facts: facts.collect() })
    }

    /// Panics unless the file is in `static/` or is named by a public item.
    pub fn facts(&self, source: &Path) -> &Facts {
        &self.facts[source.as_os_str()]
    }

    pub fn hashes(&self) -> HashSet<u64> {
        self.facts.values().map(|facts| facts.hash).collect()
    }
}

/// The path by which the survey knows a file of `static/`.
pub fn relative_to<'a>(root: &Path, path: &'a Path) -> &'a Path {
    path.strip_prefix(root).unwrap_or(path)
}

/// The files of `files/` that an item names.
pub fn local_files(item: &PublicItem) -> impl Iterator<Item = (&Asset, &LocalFile, Role)> {
    let files = item.files().iter().map(|file| (file, Role::File));
    let transcripts = item.files().iter().filter_map(|file| file.transcript.as_deref());
    let assets = files
        .chain(transcripts.map(|transcript| (transcript, Role::Transcript)))
        .chain(item.thumbnail().map(|own| (own, Role::Thumbnail)));
    assets.filter_map(|(asset, role)| Some((asset, asset.local.as_ref()?, role)))
}

/// Each file once, with all that it is used for.
fn uses(archive: &PublicArchive) -> Vec<(&Path, Uses<'_>)> {
    let of_items = archive.items.iter().flat_map(local_files);
    let of_items = of_items.map(|(_, local, role)| (&*local.source, &local.path, role));
    let of_static = archive.static_files.iter();
    let of_static =
        of_static.map(|(name, path)| (relative_to(&archive.root, path), name, Role::Static));
    let mut uses = HashMap::<&OsStr, Uses>::default();
    for (source, name, role) in of_items.chain(of_static) {
        let unused = || Uses::none(&archive.settings);
        uses.entry(source.as_os_str()).or_insert_with(unused).add(name, role);
    }
    uses.into_iter().map(|(source, uses)| (Path::new(source), uses)).collect()
}
