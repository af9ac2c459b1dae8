//! Gets the facts of every public file: from the cache where it has them, or else from the file.

use std::ffi::{OsStr, OsString};
use std::path::Path;
use std::sync::Arc;
use std::time::SystemTime;

use foldhash::{HashMap, HashSet};
use rayon::prelude::*;

use super::examine;
use super::facts::Facts;
use super::offer::Uses;
use super::store::Store;
use crate::archive::PublicArchive;
use crate::base::error::{IoContext, Result};
use crate::base::progress;
use crate::base::stamp;

/// By the files' paths below the archive's folder, which hash faster as plain text.
pub struct Survey {
    facts: HashMap<OsString, Arc<Facts>>,
}

struct Job<'a> {
    source: &'a Path,
    uses: Uses<'a>,
    stamp: Option<u64>,
    facts: Option<Arc<Facts>>,
}

impl Survey {
    pub fn of(archive: &PublicArchive, store: &Store) -> Result<Self> {
        let (root, now) = (&archive.root, SystemTime::now());
        let look_up = |(source, uses)| {
            let path = root.join(source);
            let stamp = stamp::of(source, &path.metadata().when("read", &path)?, now);
            let facts = stamp.and_then(|stamp| store.facts(store.hash_of(stamp)?));
            let facts = facts.filter(|facts| examine::is_ready(facts, uses, store));
            Ok(Job { source, uses, stamp, facts })
        };
        let mut jobs: Vec<Job> =
            uses(archive).into_par_iter().map(look_up).collect::<Result<_>>()?;

        let new = Vec::from_iter(jobs.iter_mut().filter(|job| job.facts.is_none()));
        if !new.is_empty() {
            let bar = progress::bar("Making pictures", new.len());
            new.into_par_iter().with_max_len(1).try_for_each(|job| -> Result<()> {
                job.facts = Some(examine::file(&root.join(job.source), job.uses, store)?);
                bar.inc(1);
                Ok(())
            })?;
        }
        let hashes = jobs.iter().filter_map(|job| Some((job.stamp?, job.facts.as_ref()?.hash)));
        store.remember_hashes(hashes.collect())?;
        let facts = jobs.into_iter().filter_map(|job| Some((job.source.into(), job.facts?)));
        Ok(Self { facts: facts.collect() })
    }

    /// Only for a file that the archive publishes.
    pub fn facts(&self, source: &Path) -> &Facts {
        &self.facts[source.as_os_str()]
    }

    pub fn all(&self) -> impl Iterator<Item = (&OsStr, &Facts)> {
        self.facts.iter().map(|(source, facts)| (&**source, &**facts))
    }

    pub fn hashes(&self) -> HashSet<u64> {
        self.facts.values().map(|facts| facts.hash).collect()
    }
}

/// The path by which the survey knows a file of `static/`.
pub fn below<'a>(root: &Path, path: &'a Path) -> &'a Path {
    path.strip_prefix(root).unwrap_or(path)
}

/// Each file once, with all that it is used for.
fn uses(archive: &PublicArchive) -> Vec<(&Path, Uses<'_>)> {
    let unused = Uses::none(&archive.settings);
    let mut uses = HashMap::<&OsStr, Uses>::default();
    for item in &archive.items {
        for file in item.files() {
            if let Some(local) = &file.local {
                uses.entry(local.source.as_os_str()).or_insert(unused).add_file(&file.url);
            }
            if let Some(local) =
                file.transcript.as_ref().and_then(|transcript| transcript.local.as_ref())
            {
                uses.entry(local.source.as_os_str()).or_insert(unused).add_plain();
            }
        }
        if let Some((own, local)) =
            item.thumbnail().and_then(|own| Some((own, own.local.as_ref()?)))
        {
            uses.entry(local.source.as_os_str()).or_insert(unused).add_thumbnail(&own.url);
        }
    }
    for (_, path) in &archive.static_files {
        uses.entry(below(&archive.root, path).as_os_str()).or_insert(unused).add_plain();
    }
    uses.into_iter().map(|(source, uses)| (Path::new(source), uses)).collect()
}
