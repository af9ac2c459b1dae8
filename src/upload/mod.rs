//! Works out what a host lacks, and sends it. Each kind of server has a file of its own.

mod failure;
mod folder;
mod ftps;
mod secret;
mod server;

use std::path::Path;

use serde::Serialize;

pub use self::failure::Failure;
pub use self::secret::{Credentials, KEY_VARIABLE, Secret};
pub use self::server::{Content, Entry, Outgoing, Server};
use crate::model::Settings;
use crate::model::settings::Destination;
pub use crate::output::{BuiltFile, BuiltSite};

/// What every kind of server is given.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    /// The archive's folder.
    pub root: &'a Path,
    pub settings: &'a Settings,
    pub credentials: &'a Credentials<'a>,
    pub report: &'a (dyn Fn(Progress) + Sync),
}

pub enum Progress<'a> {
    /// This much is about to be sent. After a cut it is reported again, with what is left.
    Sending { files: usize, bytes: u64 },
    /// This many more bytes have been sent.
    Sent(u64),
    /// Whole sentences for the keeper, such as that a server's key was noted.
    Notice(&'a str),
}

/// What an upload did.
#[derive(Debug, Default, Serialize)]
pub struct Uploaded {
    /// How many files the site has.
    pub files: usize,
    pub files_sent: usize,
    pub bytes_sent: u64,
    pub files_deleted: usize,
}

/// A destination that is ready to take a site.
pub enum Connection {
    Server(Box<dyn Server>),
}

pub fn connect(destination: &Destination, context: Context) -> Result<Connection, Failure> {
    let server = |server| Ok(Connection::Server(server));
    let missing = |kind| Err(Failure::Refused(format!("this oaigen cannot upload by {kind}")));
    match destination {
        Destination::Sftp(_) => missing("SFTP"),

        Destination::Folder(path) => server(Box::new(folder::Folder::open(context.root, path)?)),

        Destination::Ftps(account) => server(Box::new(ftps::Ftps::open(account, context)?)),

        Destination::Git(_) => missing("git"),
    }
}
