//! SFTP, spoken through the system's `ssh` on one connection.
//!
//! A server carries out requests about the same file in the order in which they were sent. So a
//! request need not wait for the reply to the one before it.

mod batches;
mod known_keys;
mod link;
mod reading;
mod reply;
mod ssh;
mod writing;

use std::borrow::Cow;
use std::path::Path;

use openssh_sftp_protocol::file_attrs::{FileAttrs, Permissions};
use openssh_sftp_protocol::request::RequestInner as Request;
use openssh_sftp_protocol::response::{Extensions, Limits};
use openssh_sftp_protocol::ssh_format;
use tempfile::TempDir;

use self::known_keys::KnownKeys;
pub use self::known_keys::fingerprint_in;
use self::link::Link;
use self::reply::Reply;
use self::ssh::Ssh;
pub use self::ssh::{answer_ssh_with, password_for_ssh};
use super::{Context, Failure, Progress, Secret};
use crate::model::settings::Account;

/// The most bytes that every server reads or writes for one request.
const PIECE: usize = 32 * 1024;
/// How many files to keep open on a server that does not state its limit.
const USUAL_MOST_OPEN: usize = 64;

pub struct Sftp {
    link: Link,
    folder: String,
    /// How many files or folders may be open at once.
    most_open: usize,
    /// ssh runs in this folder. It is listed last, so that it is removed after ssh has ended.
    _scratch: TempDir,
}

impl Sftp {
    pub fn connect(account: &Account, context: Context) -> Result<Self, Failure> {
        let cannot_run = |error| Failure::Refused(format!("cannot run the program ssh: {error}"));
        let scratch = tempfile::tempdir().map_err(cannot_run)?;
        let keys = KnownKeys::load(context.root, scratch.path())?;
        let sign_in = |secret: Option<&Secret>| {
            let started = Ssh::start(account, secret, &keys, scratch.path());
            started.map_err(cannot_run).and_then(|(ssh, to, from)| Link::open(ssh, to, from))
        };
        let (credentials, host) = (context.credentials, &account.host);
        if keys.is_first_use && !credentials.has_terminal() {
            // This try only fetches the server's key, so that no secret goes to a stranger.
            let failure = sign_in(None).err();
            let no_key = || Failure::Refused(format!("ssh did not report the key of {host}"));
            let fingerprint = keys.fingerprint()?.ok_or_else(|| failure.unwrap_or_else(no_key))?;
            if !credentials.trusts(host, &fingerprint) {
                let cause = format!("the key of {host} was not accepted, so nothing was sent");
                return Err(Failure::Refused(cause));
            }
        }
        let known = credentials.known();
        let ask_and_sign_in = |secret: &str, refusal: Failure| {
            let typed = credentials.get_or_ask(&format!("{secret} for {account}"));
            sign_in(Some(&typed.ok_or(refusal)?))
        };
        let link = match sign_in(known.as_ref()) {
            Err(refusal @ Failure::SignIn(_)) if known.is_none() => {
                ask_and_sign_in("Password", refusal)?
            }
            Err(refusal @ Failure::NeedsKey(_))
                if known.is_none() && !credentials.has_terminal() =>
            {
                ask_and_sign_in("Private key", refusal)?
            }
            outcome => outcome?,
        };
        if let Some(notice) = keys.note_if_new()? {
            (context.report)(Progress::Notice(&notice));
        }
        let folder = if account.folder.is_empty() { "." } else { &account.folder }.to_owned();
        Self { link, folder, most_open: USUAL_MOST_OPEN, _scratch: scratch }.look_around()
    }

    /// Checks that the site's folder exists, and learns the server's limits.
    fn look_around(mut self) -> Result<Self, Failure> {
        let limits = self.link.extensions.contains(Extensions::LIMITS).then_some(Request::Limits);
        let replies =
            self.link.ask_all([Request::Stat(self.path(""))].into_iter().chain(limits))?;
        if let Some(Reply::Extended(limits)) = replies.get(1)
            && let Ok((limits, _)) = ssh_format::from_bytes::<Limits>(limits)
            && limits.open_handles > 0
        {
            // Only half are used, as the server needs some handles for itself.
            self.most_open = (limits.open_handles / 2).clamp(1, 512) as usize;
        }
        match &replies[0] {
            found if found.is_folder() => Ok(self),
            Reply::Missing | Reply::Attributes(_) => Err(Failure::Refused(format!(
                "the server has no folder {}: make it, or correct the address. A folder in your \
                 home folder is written sftp://USER@SERVER/~/FOLDER",
                self.folder
            ))),
            other => Err(other.failure("open", &self.folder)),
        }
    }

    /// `Path::join` would put a backslash between the parts on Windows.
    fn path(&self, name: &str) -> Cow<'static, Path> {
        let path = match name {
            "" => self.folder.clone(),
            _ => format!("{}/{name}", self.folder.trim_end_matches('/')),
        };
        Cow::Owned(path.into())
    }
}

fn with_mode(mode: u32) -> FileAttrs {
    let mut attributes = FileAttrs::new();
    attributes.set_permissions(Permissions::from_bits_truncate(mode));
    attributes
}
