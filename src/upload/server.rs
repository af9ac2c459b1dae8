//! The operations that an upload needs from each kind of server.

use std::fs::File;
use std::io::{self, Read};
use std::path::PathBuf;

use super::Failure;

/// A folder on a web server. Names are below that folder, with `/` between their parts.
///
/// Each method takes a batch, because waiting for answers is what makes an upload slow: a server
/// should have as many of a batch's requests under way as it can. A method returns only when all
/// of them have ended. A server that stops answering must give [`Failure::Interrupted`].
///
/// The caller chooses temporary names, keeps two uploads apart, and reconnects when it must.
/// Connecting fails if the site's folder does not exist.
pub trait Server: Send {
    /// What each folder holds, with hidden names but without `.` and `..`. `""` is the site's
    /// folder. A folder that does not exist holds nothing.
    fn list(&mut self, folders: &[String]) -> Result<Vec<Vec<Entry>>, Failure>;

    /// Reads files that a listing has shown. Each may be a few megabytes long.
    fn read(&mut self, names: &[String]) -> Result<Vec<Vec<u8>>, Failure>;

    /// Makes folders that anyone may read. Each comes after its parent in the list. A refusal is
    /// not an error, as the folder usually exists already, and the next step fails if it does not.
    fn make_folders(&mut self, folders: &[String]) -> Result<(), Failure>;

    /// Writes files that anyone may read, under exactly these names, in folders that exist. Any
    /// file that is there is replaced. Each is written from start to end, so that after an
    /// interruption only a whole file has its full size. `sent` is called with each further number
    /// of bytes.
    fn write(&mut self, files: &[Outgoing], sent: &(dyn Fn(u64) + Sync)) -> Result<(), Failure>;

    /// Renames files or empty folders, each from the first name to the second, in any order. A file
    /// that has the second name is replaced, in one step if the server can. If the first name does
    /// not exist, that is an error, and the second must be left as it is.
    fn rename(&mut self, pairs: &[(String, String)]) -> Result<(), Failure>;

    /// Deletes files. One that is gone already is no error, but one that stays is.
    fn delete(&mut self, names: &[String]) -> Result<(), Failure>;

    /// Removes those of the folders that are empty. Each comes before its parent in the list. A
    /// refusal is not an error.
    fn remove_folders(&mut self, folders: &[String]) -> Result<(), Failure>;
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Entry {
    /// Without its folder.
    pub name: String,
    /// A file's size in bytes. `None` for anything else, or if the server does not say.
    pub size: Option<u64>,
}

pub struct Outgoing {
    pub name: String,
    pub size: u64,
    pub content: Content,
}

pub enum Content {
    File(PathBuf),
    Bytes(Vec<u8>),
}

impl Outgoing {
    /// Reads the content piece by piece. Give its errors to [`Outgoing::unreadable`].
    pub fn open(&self) -> Result<Box<dyn Read + Send + '_>, Failure> {
        Ok(match &self.content {
            Content::File(path) => Box::new(File::open(path).map_err(|it| self.unreadable(&it))?),
            Content::Bytes(bytes) => Box::new(&bytes[..]),
        })
    }

    pub fn unreadable(&self, error: &io::Error) -> Failure {
        let name = match &self.content {
            Content::File(path) => path.display().to_string(),
            Content::Bytes(_) => self.name.clone(),
        };
        Failure::Refused(format!("cannot read {name}: {error}"))
    }
}
