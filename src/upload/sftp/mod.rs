//! SFTP, spoken through the system's `ssh` on one connection.
//!
//! A server carries out requests about the same file in the order in which they were sent. So a
//! request need not wait for the reply to the one before it.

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
use self::link::Link;
use self::reply::Reply;
use self::ssh::Ssh;
pub use self::ssh::password_for_ssh;
use super::{Context, Entry, Failure, Outgoing, Progress, Secret, Server};
use crate::model::settings::Account;

/// The most bytes that every server reads or writes for one request.
const PIECE: usize = 32 * 1024;
/// A careful guess for servers that state no limit.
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
        let known = context.credentials.known();
        let link = match sign_in(known.as_ref()) {
            Err(refusal @ Failure::SignIn(_)) if known.is_none() => {
                let typed = context.credentials.get_or_ask(&format!("Password for {account}"));
                sign_in(Some(&typed.ok_or(refusal)?))?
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
            // The server needs some of them for itself.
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

    /// Makes one request for each name, all in one round trip.
    fn ask_each<'a>(
        &mut self,
        names: impl IntoIterator<Item = &'a String>,
        request: impl Fn(Cow<'static, Path>) -> Request<'static>,
    ) -> Result<Vec<Reply>, Failure> {
        let requests: Vec<_> = names.into_iter().map(|name| request(self.path(name))).collect();
        self.link.ask_all(requests)
    }

    /// Plain SFTP refuses to rename a file to a name that is taken, so there the old file is
    /// removed first. Its rename follows directly, and the name is free for only a moment.
    fn replace_in_two_steps(&mut self, pairs: &[(String, String)]) -> Result<Vec<Reply>, Failure> {
        let sources = self.ask_each(pairs.iter().map(|(from, _)| from), Request::Lstat)?;
        let mut tickets = Vec::new();
        for ((from, to), source) in pairs.iter().zip(sources) {
            let (oldpath, newpath) = (self.path(from), self.path(to));
            if let Reply::Attributes(_) = source {
                self.link.ask_and_forget(Request::Remove(newpath.clone()));
            }
            tickets.push(self.link.ask(Request::Rename { oldpath, newpath }));
        }
        tickets.into_iter().map(|ticket| self.link.reply(ticket)).collect()
    }
}

fn with_mode(mode: u32) -> FileAttrs {
    let mut attributes = FileAttrs::new();
    attributes.set_permissions(Permissions::from_bits_truncate(mode));
    attributes
}

impl Server for Sftp {
    fn list(&mut self, folders: &[String]) -> Result<Vec<Vec<Entry>>, Failure> {
        let batches = folders.chunks(self.most_open).map(|batch| self.list_folders(batch));
        Ok(batches.collect::<Result<Vec<_>, _>>()?.into_iter().flatten().collect())
    }

    fn read(&mut self, names: &[String]) -> Result<Vec<Vec<u8>>, Failure> {
        let batches = names.chunks(self.most_open).map(|batch| self.read_files(batch));
        Ok(batches.collect::<Result<Vec<_>, _>>()?.into_iter().flatten().collect())
    }

    fn make_folders(&mut self, folders: &[String]) -> Result<(), Failure> {
        for name in folders {
            let path = self.path(name);
            self.link.ask_and_forget(Request::Mkdir { path, attrs: with_mode(0o755) });
        }
        // The server's umask may have closed a folder to the web server, also in a run that was
        // cut just then. Other bits, such as the one that passes on the group, are kept.
        for (name, reply) in folders.iter().zip(self.ask_each(folders, Request::Stat)?) {
            if let Reply::Attributes(found) = &reply
                && let Some(mode) = found.get_permissions().map(|it| it.bits())
                && reply.is_folder()
                && mode & 0o055 != 0o055
            {
                let (path, attrs) = (self.path(name), with_mode(mode | 0o055));
                self.link.ask_and_forget(Request::Setstat { path, attrs });
            }
        }
        Ok(())
    }

    fn write(&mut self, files: &[Outgoing], sent: &(dyn Fn(u64) + Sync)) -> Result<(), Failure> {
        writing::Writing::run(self, files, sent)
    }

    fn rename(&mut self, pairs: &[(String, String)]) -> Result<(), Failure> {
        let replies = if self.link.extensions.contains(Extensions::POSIX_RENAME) {
            let paths = pairs.iter().map(|(from, to)| (self.path(from), self.path(to)));
            let requests =
                paths.map(|(oldpath, newpath)| Request::PosixRename { oldpath, newpath });
            self.link.ask_all(requests.collect::<Vec<_>>())?
        } else {
            self.replace_in_two_steps(pairs)?
        };
        match pairs.iter().zip(replies).find(|(_, reply)| !matches!(reply, Reply::Done)) {
            Some(((_, to), reply)) => Err(reply.failure("replace", to)),
            None => Ok(()),
        }
    }

    fn delete(&mut self, names: &[String]) -> Result<(), Failure> {
        let replies = names.iter().zip(self.ask_each(names, Request::Remove)?);
        let refused: Vec<_> =
            replies.filter(|(_, reply)| !matches!(reply, Reply::Done | Reply::Missing)).collect();
        // Some servers refuse a missing file in the same words as a protected one.
        let found = self.ask_each(refused.iter().map(|(name, _)| *name), Request::Lstat)?;
        let stays = |found: &Reply| !matches!(found, Reply::Missing) && !found.is_folder();
        match refused.iter().zip(found).find(|(_, found)| stays(found)) {
            Some(((name, reply), _)) => Err(reply.failure("delete", name)),
            None => Ok(()),
        }
    }

    fn remove_folders(&mut self, folders: &[String]) -> Result<(), Failure> {
        self.ask_each(folders, Request::Rmdir).map(drop)
    }
}
