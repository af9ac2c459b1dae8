//! The cache's folder: the copies, the facts of each content, and the hash of each file.
//!
//! All of it can be made again, so what cannot be read counts as absent.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, PoisonError, RwLock, RwLockReadGuard};
use std::time::{Duration, SystemTime};

use foldhash::{HashMap, HashSet};
use rayon::prelude::*;

use super::collection::Source;
use super::facts::{Derivative, Facts};
use super::{CACHE, Cache};
use crate::base::error::{IoContext, Result};
use crate::base::{file_fingerprint, source, write};

/// A line for each content. The number goes up when files are to be examined again.
const FACTS: &str = "facts-3.jsonl";
/// Pairs of a file's stamp and its hash.
const HASHES: &str = "hashes";

pub struct Store {
    root: PathBuf,
    folder: PathBuf,
    may_write: bool,
    /// What was in the folder at the start: what was made of files, and all else.
    made: HashSet<(u64, Derivative)>,
    others: Vec<String>,
    hashes: HashMap<u64, u64>,
    /// The hashes that [`Self::hash_of_file`] gave, by stamp. Closed files are among them.
    asked_for: Mutex<HashMap<u64, u64>>,
    index: RwLock<Index>,
    /// Facts are added as they are found, so that an interrupted build loses no work.
    journal: Mutex<Option<File>>,
}

#[derive(Default)]
struct Index {
    facts: HashMap<u64, Arc<Facts>>,
    samples: HashSet<u64>,
    lines: usize,
}

impl Store {
    pub fn open(root: &Path, cache: Cache) -> Self {
        let folder = root.join(CACHE);
        let read = |name| fs::read(folder.join(name)).unwrap_or_default();
        let ((made, others), index) = rayon::join(|| list(&folder), || Index::parse(&read(FACTS)));
        let hashes = stamps_and_hashes(&read(HASHES)).collect();
        let may_write = cache == Cache::Update;
        Self {
            root: root.to_owned(),
            folder,
            may_write,
            made,
            others,
            hashes,
            asked_for: Mutex::default(),
            index: RwLock::new(index),
            journal: Mutex::default(),
        }
    }

    pub fn may_write(&self) -> bool {
        self.may_write
    }

    pub fn hash_of(&self, stamp: u64) -> Option<u64> {
        self.hashes.get(&stamp).copied()
    }

    /// The hash of a file below the archive's folder. It is read only if it is new or changed.
    pub fn hash_of_file(&self, source: &Path) -> Result<u64> {
        let path = self.root.join(source);
        let stamp =
            file_fingerprint::of(source, &path.metadata().when("read", &path)?, SystemTime::now());
        let asked_for = || self.asked_for.lock().unwrap_or_else(PoisonError::into_inner);
        let known = stamp.and_then(|it| self.hash_of(it).or_else(|| asked_for().get(&it).copied()));
        let hash = known.map_or_else(|| source::hash(&path), Ok)?;
        asked_for().extend(stamp.map(|stamp| (stamp, hash)));
        Ok(hash)
    }

    pub fn facts(&self, hash: u64) -> Option<Arc<Facts>> {
        self.index().facts.get(&hash).cloned()
    }

    pub fn knows_sample(&self, sample: u64) -> bool {
        self.index().samples.contains(&sample)
    }

    pub(super) fn locate(&self, source: &Source) -> PathBuf {
        match source {
            Source::Archive(path) => self.root.join(path),
            Source::Cache(hash, derivative) => self.path(*hash, *derivative),
        }
    }

    pub fn path(&self, hash: u64, derivative: Derivative) -> PathBuf {
        self.folder.join(derivative.file_name(hash))
    }

    /// Costs no call to the disk, as it is asked for every copy in every build.
    pub fn lists(&self, hash: u64, derivative: Derivative) -> bool {
        self.made.contains(&(hash, derivative))
    }

    pub fn holds(&self, hash: u64, derivative: Derivative, size: u64) -> bool {
        self.path(hash, derivative)
            .symlink_metadata()
            .is_ok_and(|file| file.is_file() && file.len() == size)
    }

    pub fn put(
        &self,
        hash: u64,
        derivative: Derivative,
        write: impl FnOnce(&mut File) -> io::Result<()>,
    ) -> Result<()> {
        self.put_file(&derivative.file_name(hash), write)
    }

    pub fn add(&self, facts: Facts) -> Result<Arc<Facts>> {
        if self.may_write {
            let path = self.folder.join(FACTS);
            let mut journal = self.journal.lock().unwrap_or_else(PoisonError::into_inner);
            if journal.is_none() {
                // Written afresh, which also drops a line that a killed run left unfinished.
                self.write_facts(|_| true)?;
                *journal = Some(File::options().append(true).open(&path).when("write", &path)?);
            }
            let line = line(&facts).when("write", &path)?;
            journal.iter_mut().try_for_each(|file| file.write_all(&line)).when("write", &path)?;
        }
        let facts = Arc::new(facts);
        self.index.write().unwrap_or_else(PoisonError::into_inner).insert(facts.clone());
        Ok(facts)
    }

    pub fn remember_hashes(&self, mut hashes: HashMap<u64, u64>) -> Result<()> {
        hashes.extend(self.asked_for.lock().unwrap_or_else(PoisonError::into_inner).drain());
        if hashes == self.hashes {
            return Ok(());
        }
        let bytes = Vec::from_iter(
            hashes.into_iter().flat_map(<[u64; 2]>::from).flat_map(u64::to_le_bytes),
        );
        self.put_file(HASHES, |file| file.write_all(&bytes))
    }

    /// Reads the whole cache, and removes what differs from its recorded hash, so that it is made
    /// again. Returns whether anything was removed.
    pub fn remove_damaged(&self) -> bool {
        let remove_of = |facts: &Arc<Facts>| {
            let kept = facts.derivatives().map(|(one, _, hash)| (self.path(facts.hash, one), hash));
            let damaged = kept.filter(|(path, hash)| source::hash(path).ok() != Some(*hash));
            damaged.filter(|(path, _)| fs::remove_file(path).is_ok()).count()
        };
        let all = Vec::from_iter(self.index().facts.values().cloned());
        self.may_write && all.par_iter().map(remove_of).sum::<usize>() > 0
    }

    pub fn prune(&self, in_use: &HashSet<u64>) -> Result<()> {
        const ABANDONED: Duration = Duration::from_secs(3600);
        let is_abandoned = |name: &&String| {
            if !name.starts_with(write::TEMPORARY_PREFIX) {
                return name.starts_with("facts-") && *name != FACTS;
            }
            let modified = self.folder.join(name).metadata().and_then(|draft| draft.modified());
            modified.is_ok_and(|time| time.elapsed().is_ok_and(|age| age > ABANDONED))
        };
        let unused = self.made.iter().filter(|(hash, _)| !in_use.contains(hash));
        let unused = unused.map(|(hash, derivative)| derivative.file_name(*hash));
        let stale = unused.chain(self.others.iter().filter(is_abandoned).cloned());
        for name in stale.filter(|_| self.may_write) {
            let path = self.folder.join(name);
            fs::remove_file(&path)
                .or_else(|error| if path.exists() { Err(error) } else { Ok(()) })
                .when("remove", &path)?;
        }
        if self.index().lines != in_use.len() {
            self.write_facts(|facts| in_use.contains(&facts.hash))?;
        }
        Ok(())
    }

    fn index(&self) -> RwLockReadGuard<'_, Index> {
        self.index.read().unwrap_or_else(PoisonError::into_inner)
    }

    fn write_facts(&self, is_kept: impl Fn(&Facts) -> bool) -> Result<()> {
        self.put_file(FACTS, |file| {
            let index = self.index();
            let lines =
                index.facts.values().filter(|facts| is_kept(facts)).map(|facts| line(facts));
            file.write_all(&lines.collect::<io::Result<Vec<_>>>()?.concat())
        })
    }

    /// Each writer has a draft of its own, as `serve` and a build may make the same copy at once.
    fn put_file(&self, name: &str, write: impl FnOnce(&mut File) -> io::Result<()>) -> Result<()> {
        static DRAFTS: AtomicUsize = AtomicUsize::new(0);
        if !self.may_write {
            return Ok(());
        }
        let ignore = self.folder.join(".gitignore");
        if !self.others.iter().any(|name| name == ".gitignore") && !ignore.exists() {
            fs::create_dir_all(&self.folder)
                .and_then(|()| fs::write(&ignore, "*\n"))
                .when("write", &ignore)?;
        }
        let number = DRAFTS.fetch_add(1, Ordering::Relaxed);
        let draft =
            self.folder.join(format!("{}{}-{number}", write::TEMPORARY_PREFIX, std::process::id()));
        let path = self.folder.join(name);
        let written = File::create(&draft).and_then(|mut file| write(&mut file));
        let written = written.and_then(|()| write::rename(&draft, &path));
        written.inspect_err(|_| drop(fs::remove_file(&draft))).when("write", &path)
    }
}

/// A copy that a build has made of the file with this stamp. It spares opening the whole store.
pub fn made_earlier(root: &Path, stamp: u64, derivative: Derivative) -> Option<Vec<u8>> {
    let folder = root.join(CACHE);
    let hashes = fs::read(folder.join(HASHES)).ok()?;
    let (_, hash) = stamps_and_hashes(&hashes).find(|(known, _)| *known == stamp)?;
    fs::read(folder.join(derivative.file_name(hash))).ok()
}

fn stamps_and_hashes(bytes: &[u8]) -> impl Iterator<Item = (u64, u64)> {
    let pairs = bytes.as_chunks().0.as_chunks().0.iter();
    pairs.map(|pair| pair.map(u64::from_le_bytes).into())
}

fn list(folder: &Path) -> (HashSet<(u64, Derivative)>, Vec<String>) {
    let (mut made, mut others) = (HashSet::default(), Vec::new());
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    for name in entries.filter_map(|entry| entry.file_name().into_string().ok()) {
        match Derivative::named(&name) {
            Some(derivative) => _ = made.insert(derivative),
            None => others.push(name),
        }
    }
    (made, others)
}

impl Index {
    fn parse(text: &[u8]) -> Self {
        let text = std::str::from_utf8(text).unwrap_or_default();
        let parsed =
            text.par_lines().filter_map(|line| serde_json::from_str(line).map(Arc::new).ok());
        let parsed: Vec<_> = parsed.collect();
        let mut index = Self::default();
        index.facts.reserve(parsed.len());
        index.samples.reserve(parsed.len());
        parsed.into_iter().for_each(|facts| index.insert(facts));
        index
    }

    fn insert(&mut self, facts: Arc<Facts>) {
        self.lines += 1;
        self.samples.insert(facts.sample);
        self.facts.insert(facts.hash, facts);
    }
}

fn line(facts: &Facts) -> io::Result<Vec<u8>> {
    let mut line = serde_json::to_vec(facts)?;
    line.push(b'\n');
    Ok(line)
}
