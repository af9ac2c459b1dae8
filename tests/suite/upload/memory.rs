//! A server in memory.

use std::collections::BTreeSet;
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

use oaigen::model::Settings;
use oaigen::upload::{
    Attempts, BuiltSite, Context, Credentials, Entry, Failure, Outgoing, Patience, Server, Uploaded,
};

use super::Files;
use crate::support::Archive;

#[derive(Clone, Default)]
pub struct Disk {
    pub files: Files,
    pub folders: BTreeSet<String>,
    pub room: Option<usize>,
    /// How often the server was asked for a batch.
    pub calls: usize,
    /// How many parts were written whole.
    pub parts_written: usize,
}

#[derive(Clone, Default)]
pub struct Host(Arc<Mutex<Disk>>);

/// Runs before each single thing that the server does, and can make it fail.
type Step<'a> = &'a mut (dyn FnMut() -> Result<(), Failure> + Send);

struct Link<'a>(&'a Host, Step<'a>);

impl Host {
    pub fn disk(&self) -> MutexGuard<'_, Disk> {
        self.0.lock().unwrap()
    }

    pub fn copy(&self) -> Self {
        Self(Arc::new(Mutex::new(Disk { calls: 0, parts_written: 0, ..self.disk().clone() })))
    }

    pub fn upload(&self, archive: &Archive) -> Result<Uploaded, Failure> {
        self.upload_with(archive, &mut || Ok(()))
    }

    /// This never takes another upload for dead in the time that a test takes.
    pub fn upload_patiently(&self, archive: &Archive) -> Result<Uploaded, Failure> {
        self.run(archive, &mut || Ok(()), Duration::from_secs(5))
    }

    pub fn upload_with(&self, archive: &Archive, step: Step) -> Result<Uploaded, Failure> {
        self.run(archive, step, Duration::from_millis(3))
    }

    fn run(
        &self,
        archive: &Archive,
        step: Step,
        with_others: Duration,
    ) -> Result<Uploaded, Failure> {
        let (root, credentials) = (archive.root(), &Credentials::new(None, &|_| None));
        let (site, settings) = (BuiltSite::read(root).unwrap(), &Settings::load(root).unwrap());
        let context = Context { root, settings, credentials, report: &|_| {} };
        let patience = Patience { after_cut: Duration::ZERO, with_others };
        Attempts::new(&site, context, patience).repeat(|it| it.send_to(&mut Link(self, step)))
    }
}

fn parted(name: &str) -> (&str, &str) {
    name.rsplit_once('/').unwrap_or(("", name))
}

impl Disk {
    fn entries(&self, folder: &str) -> Vec<Entry> {
        let files = self.files.iter().map(|(name, bytes)| (name, Some(bytes.len() as u64)));
        let all = files.chain(self.folders.iter().map(|name| (name, None)));
        let inside = all.filter(|(name, _)| parted(name).0 == folder);
        inside.map(|(name, size)| Entry { name: parted(name).1.to_owned(), size }).collect()
    }

    fn may_make(&self, name: &str) -> Result<(), Failure> {
        let folder = parted(name).0;
        let may =
            (folder.is_empty() || self.folders.contains(folder)) && !self.folders.contains(name);
        if may { Ok(()) } else { Err(Failure::Refused(format!("cannot make {name}"))) }
    }

    fn put(&mut self, name: &str, bytes: &[u8]) -> Result<(), Failure> {
        self.may_make(name)?;
        self.files.insert(name.to_owned(), bytes.to_vec());
        if self.room.is_some_and(|room| self.files.values().map(Vec::len).sum::<usize>() > room) {
            self.files.get_mut(name).unwrap().fill(0);
            return Err(Failure::Refused("the disk is full".to_owned()));
        }
        Ok(())
    }
}

impl Link<'_> {
    fn each<T, R>(
        &mut self,
        batch: &[T],
        act: impl Fn(&mut Disk, &T) -> Result<R, Failure>,
    ) -> Result<Vec<R>, Failure> {
        self.0.disk().calls += 1;
        batch.iter().map(|one| self.1().and_then(|()| act(&mut self.0.disk(), one))).collect()
    }
}

impl Server for Link<'_> {
    fn list(&mut self, folders: &[String]) -> Result<Vec<Vec<Entry>>, Failure> {
        self.each(folders, |disk, folder| Ok(disk.entries(folder)))
    }

    fn read(&mut self, names: &[String]) -> Result<Vec<Vec<u8>>, Failure> {
        let missing = || Failure::Refused("no such file".to_owned());
        self.each(names, |disk, name| disk.files.get(name).cloned().ok_or_else(missing))
    }

    fn make_folders(&mut self, folders: &[String]) -> Result<(), Failure> {
        let make = |disk: &mut Disk, name: &String| {
            let is_free = disk.may_make(name).is_ok() && !disk.files.contains_key(name);
            Ok(is_free && disk.folders.insert(name.clone()))
        };
        self.each(folders, make).map(drop)
    }

    /// Each file takes two steps, so that a cut can leave half of it.
    fn write(&mut self, files: &[Outgoing], _: &(dyn Fn(u64) + Sync)) -> Result<(), Failure> {
        let halves = Vec::from_iter(files.iter().flat_map(|file| [(file, 2), (file, 1)]));
        let write = |disk: &mut Disk, &(file, share): &(&Outgoing, usize)| {
            let mut bytes = Vec::new();
            file.open()?.read_to_end(&mut bytes).unwrap();
            disk.parts_written += usize::from(share == 1 && file.name.ends_with(".part"));
            disk.put(&file.name, &bytes[..bytes.len() / share])
        };
        self.each(&halves, write).map(drop)
    }

    fn rename(&mut self, pairs: &[(String, String)]) -> Result<(), Failure> {
        let rename = |disk: &mut Disk, (from, to): &(String, String)| {
            disk.may_make(to)?;
            let bytes = disk.files.remove(from).ok_or(Failure::Refused(format!("no {from}")))?;
            Ok(disk.files.insert(to.clone(), bytes))
        };
        self.each(pairs, rename).map(drop)
    }

    fn delete(&mut self, names: &[String]) -> Result<(), Failure> {
        self.each(names, |disk, name| Ok(disk.files.remove(name))).map(drop)
    }

    fn remove_folders(&mut self, folders: &[String]) -> Result<(), Failure> {
        self.each(folders, |disk, it| Ok(disk.entries(it).is_empty() && disk.folders.remove(it)))
            .map(drop)
    }
}
