//! Works out what a host lacks, and sends it. Each kind of server has a file of its own.

mod attempts;
mod claim;
mod failure;
mod folder;
mod ftps;
mod git;
mod list;
mod newer;
mod parts;
mod plan;
mod secret;
mod server;
mod sftp;
mod survey;
mod transfer;

use std::path::Path;

use serde::Serialize;

pub use self::attempts::{Attempts, Patience};
pub use self::failure::Failure;
pub use self::git::clone;
pub use self::secret::{Credentials, KEY_VARIABLE, Secret};
pub use self::server::{Content, Entry, Outgoing, Server};
pub use self::sftp::password_for_ssh;
use crate::base::error::{Error, Result};
use crate::model::Settings;
use crate::model::settings::Destination;
use crate::output::lock_for_upload;
pub use crate::output::{BuiltFile, BuiltSite};

/// The environment variable that takes the place of the setting `upload`.
const ADDRESS_VARIABLE: &str = "OAIGEN_UPLOAD_TO";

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
    /// This much is about to be sent. After an interruption it is reported again, with what is
    /// left.
    Sending { files: usize, bytes: u64 },
    /// This many more bytes have been sent.
    Sent(u64),
    /// Whole sentences for the keeper, such as that a server's key was noted.
    Notice(&'a str),
}

/// What an upload did.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Uploaded {
    /// How many files the site has.
    pub files: usize,
    pub files_sent: usize,
    pub bytes_sent: u64,
    pub files_deleted: usize,
    /// After the first push to GitHub Pages, what the keeper must do before the site is served.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub to_switch_on: Option<String>,
}

/// A destination that is ready to take a site.
pub enum Connection {
    Server(Box<dyn Server>),
    Git(Box<git::Repository>),
}

pub fn connect(destination: &Destination, context: Context) -> Result<Connection, Failure> {
    let server = |server| Ok(Connection::Server(server));
    match destination {
        Destination::Sftp(account) => server(Box::new(sftp::Sftp::connect(account, context)?)),
        Destination::Folder(path) => server(Box::new(folder::Folder::open(context.root, path)?)),
        Destination::Ftps(account) => server(Box::new(ftps::Ftps::open(account, context)?)),
        Destination::Git(branch) => {
            Ok(Connection::Git(git::Repository::open(branch, context)?.into()))
        }
    }
}

/// Whether the settings or the environment say where the site goes.
pub fn is_set_up(settings: &Settings) -> bool {
    settings.upload.is_some() || address_in_environment().is_some()
}

fn address_in_environment() -> Option<String> {
    std::env::var(ADDRESS_VARIABLE).ok().filter(|text| !text.trim().is_empty())
}

/// Where the site goes.
pub fn destination(settings: &Settings) -> Result<Destination> {
    match address_in_environment() {
        Some(text) => Destination::parse(&text)
            .map_err(|refusal| Error::Usage(format!("{ADDRESS_VARIABLE}: {refusal}"))),
        None => settings.upload.clone().ok_or_else(|| {
            Error::Usage(
                "oaigen.yaml does not say where to upload: add a line such as \
                 `upload: sftp://USER@SERVER/~/public_html/archive`, or give `oaigen publish` your \
                 own command after `--`"
                    .to_owned(),
            )
        }),
    }
}

/// Uploads the last build. `early` is the result of a [`connect`] that was made during the build,
/// to save time.
pub fn run(
    destination: &Destination,
    mut early: Option<Result<Connection, Failure>>,
    context: Context,
) -> Result<Uploaded> {
    let _lock = lock_for_upload(context.root)?;
    let site = BuiltSite::read(context.root)?;
    let uploaded =
        Attempts::new(&site, context, Patience::default()).repeat(|attempts| {
            match early.take().unwrap_or_else(|| connect(destination, context))? {
                Connection::Server(mut server) => attempts.send_to(&mut *server),
                Connection::Git(repository) => repository.push(&site, context),
            }
        });
    Ok(uploaded?)
}
