//! The cache's folder. It has the copies, the facts of each file by its hash, and each file's hash
//! by its fingerprint.
//!
//! All of it can be made again, so whatever cannot be read is treated as missing.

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
use crate::base::mutex;
use crate::base::{file_fingerprint, source, write};

/// One line of [`Facts`] for each hash. Raise the number to have all files examined again.
const FACTS: &str = "facts-3.jsonl";
/// Pairs of a file's fingerprint and its hash, as little-endian numbers.
const HASHES: &str = "hashes";

pub struct Store {
    root: PathBuf,
    folder: PathBuf,
    may_write: bool,
    /// The derivatives that the folder had when it was opened, each with its master's hash.
    made: HashSet<(u64, Derivative)>,
    /// The names of its other files at that time.
    others: Vec<String>,
    /// The hashes that were saved earlier, by fingerprint.
    hashes: HashMap<u64, u64>,
    /// The hashes that [`Self::hash_of_file`] has returned, by fingerprint. They are saved too, so
    /// that closed files are not read again at every build.
    asked_for: Mutex<HashMap<u64, u64>>,
    index: RwLock<Index>,
    /// The file of facts, open for appending. Facts are added as they are found, so that an
    /// interrupted build loses no work.
    journal: Mutex<Option<File>>,
}

#[derive(Default)]
struct Index {
    facts: HashMap<u64, Arc<Facts>>,
    samples: HashSet<u64>,
    /// How many lines the file has. That is more than there are facts if some were added twice.
    lines: usize,
}

impl Store {
    pub fn open(root: &Path, cache: Cache) -> Self {
        let folder = root.join(CACHE);
        let read = |name| fs::read(folder.join(name)).unwrap_or_default();
        let ((made, others), index) = rayon::join(|| list(&folder), || Index::parse(&read(FACTS)));
        let hashes = fingerprints_and_hashes(&read(HASHES)).collect();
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

    pub fn saved_hash(&self, fingerprint: u64) -> Option<u64> {
        self.hashes.get(&fingerprint).copied()
    }

    /// The hash of a file below the archive's folder. It is read only if it is new or changed.
    pub fn hash_of_file(&self, source: &Path) -> Result<u64> {
        let path = self.root.join(source);
        let fingerprint =
            file_fingerprint::of(source, &path.metadata().when("read", &path)?, SystemTime::now());
        let asked_for = || mutex::lock(&self.asked_for);
        let known = fingerprint
            .and_then(|it| self.saved_hash(it).or_else(|| asked_for().get(&it).copied()));
        let hash = known.map_or_else(|| source::hash(&path), Ok)?;
        asked_for().extend(fingerprint.map(|fingerprint| (fingerprint, hash)));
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

    /// Whether the folder had this derivative when it was opened. Every build asks this about every
    /// copy, so it does not touch the disk.
    pub fn had_at_start(&self, hash: u64, derivative: Derivative) -> bool {
        self.made.contains(&(hash, derivative))
    }

    pub fn has_on_disk(&self, hash: u64, derivative: Derivative, size: u64) -> bool {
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
            let mut journal = mutex::lock(&self.journal);
            if journal.is_none() {
                // The file is first rewritten, which drops any line that a killed run left
                // unfinished.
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
        hashes.extend(mutex::lock(&self.asked_for).drain());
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

    /// Removes what was made of files whose hashes are not `in_use`, the facts of earlier releases,
    /// and temporary files that a killed run has left.
    pub fn prune(&self, in_use: &HashSet<u64>) -> Result<()> {
        const ABANDONED: Duration = Duration::from_secs(3600);
        let is_abandoned = |name: &&String| {
            if !name.starts_with(write::TEMPORARY_PREFIX) {
                return name.starts_with("facts-") && *name != FACTS;
            }
            let modified =
                self.folder.join(name).metadata().and_then(|temporary| temporary.modified());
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

    /// Each writer uses a temporary file of its own, as `serve` and a build may make the same copy
    /// at the same time.
    fn put_file(&self, name: &str, write: impl FnOnce(&mut File) -> io::Result<()>) -> Result<()> {
        static NEXT_NUMBER: AtomicUsize = AtomicUsize::new(0);
        if !self.may_write {
            return Ok(());
        }
        let ignore = self.folder.join(".gitignore");
        if !self.others.iter().any(|name| name == ".gitignore") && !ignore.exists() {
            fs::create_dir_all(&self.folder)
                .and_then(|()| fs::write(&ignore, "*\n"))
                .when("write", &ignore)?;
        }
        let number = NEXT_NUMBER.fetch_add(1, Ordering::Relaxed);
        let temporary =
            self.folder.join(format!("{}{}-{number}", write::TEMPORARY_PREFIX, std::process::id()));
        let path = self.folder.join(name);
        let written = File::create(&temporary).and_then(|mut file| write(&mut file));
        let written = written.and_then(|()| write::rename(&temporary, &path));
        written.inspect_err(|_| drop(fs::remove_file(&temporary))).when("write", &path)
    }
}

/// Reads a copy that a build has made of the file with this fingerprint. This is much quicker than
/// opening a [`Store`].
pub fn made_earlier(root: &Path, fingerprint: u64, derivative: Derivative) -> Option<Vec<u8>> {
    let folder = root.join(CACHE);
    let hashes = fs::read(folder.join(HASHES)).ok()?;
    let (_, hash) = fingerprints_and_hashes(&hashes).find(|(known, _)| *known == fingerprint)?;
    fs::read(folder.join(derivative.file_name(hash))).ok()
}

fn fingerprints_and_hashes(bytes: &[u8]) -> impl Iterator<Item = (u64, u64)> {
    let pairs = bytes.as_chunks().0.as_chunks().0.iter();
    pairs.map(|pair| pair.map(u64::from_le_bytes).into())
}

fn list(folder: &Path) -> (HashSet<(u64, Derivative)>, Vec<String>) {
    let (mut made, mut others) = (HashSet::default(), Vec::new());
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    for name in entries.filter_map(|entry| entry.file_name().into_string().ok()) {
        match Derivative::from_file_name(&name) {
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
