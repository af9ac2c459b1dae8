//! A folder on this computer, such as a mounted web share.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::{Entry, Failure, Outgoing, Server};
use crate::base::{folder, write};

pub struct Folder(PathBuf);

impl Folder {
    pub fn open(root: &Path, path: &Path) -> Result<Self, Failure> {
        let (path, shown) = (root.join(path), path.display());
        if !path.is_dir() {
            return Err(Failure::Refused(format!(
                "there is no folder {shown} to upload to: make it, or connect the drive that it is on"
            )));
        } else if folder::overlaps(&path, root) {
            return Err(Failure::Refused(format!(
                "{shown} holds the archive or is part of it: upload to a folder somewhere else"
            )));
        }
        Ok(Self(path))
    }

    fn failure(&self, action: &str, name: &str, error: &io::Error) -> Failure {
        use ErrorKind::*;
        let text = format!("cannot {action} {}: {error}", self.0.join(name).display());
        match error.kind() {
            TimedOut
            | ConnectionReset
            | ConnectionAborted
            | NotConnected
            | NetworkDown
            | NetworkUnreachable
            | HostUnreachable
            | StaleNetworkFileHandle => Failure::Interrupted(text),
            _ => Failure::Refused(text),
        }
    }

    fn entries(&self, folder: &str) -> io::Result<Vec<Entry>> {
        let entry = |found: fs::DirEntry| Entry {
            name: found.file_name().to_string_lossy().into_owned(),
            size: found.metadata().ok().filter(fs::Metadata::is_file).map(|file| file.len()),
        };
        match self.0.join(folder).read_dir() {
            Err(error) if is_missing(&error) => Ok(Vec::new()),
            found => found?.map(|found| found.map(entry)).collect(),
        }
    }
}

fn is_missing(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory)
}

impl Server for Folder {
    fn list(&mut self, folders: &[String]) -> Result<Vec<Vec<Entry>>, Failure> {
        let list = |name: &String| self.entries(name).map_err(|it| self.failure("read", name, &it));
        folders.iter().map(list).collect()
    }

    fn read(&mut self, names: &[String]) -> Result<Vec<Vec<u8>>, Failure> {
        let read = |name| fs::read(self.0.join(name)).map_err(|it| self.failure("read", name, &it));
        names.iter().map(String::as_str).map(read).collect()
    }

    fn make_folders(&mut self, folders: &[String]) -> Result<(), Failure> {
        folders.iter().for_each(|name| _ = fs::create_dir(self.0.join(name)));
        Ok(())
    }

    fn write(&mut self, files: &[Outgoing], sent: &(dyn Fn(u64) + Sync)) -> Result<(), Failure> {
        files.par_iter().try_for_each(|file| {
            let mut content = file.open()?;
            let copy = File::create(self.0.join(&file.name));
            let copied = copy.and_then(|mut copy| io::copy(&mut content, &mut copy));
            copied.map(sent).map_err(|error| self.failure("write", &file.name, &error))
        })
    }

    fn rename(&mut self, pairs: &[(String, String)]) -> Result<(), Failure> {
        pairs.iter().try_for_each(|(from, to)| {
            let renamed = write::rename(&self.0.join(from), &self.0.join(to));
            renamed.map_err(|error| self.failure("write", to, &error))
        })
    }

    fn delete(&mut self, names: &[String]) -> Result<(), Failure> {
        names.iter().try_for_each(|name| match fs::remove_file(self.0.join(name)) {
            Err(error) if !is_missing(&error) && !self.0.join(name).is_dir() => {
                Err(self.failure("delete", name, &error))
            }
            _ => Ok(()),
        })
    }

    fn remove_folders(&mut self, folders: &[String]) -> Result<(), Failure> {
        folders.iter().for_each(|name| _ = fs::remove_dir(self.0.join(name)));
        Ok(())
    }
}
