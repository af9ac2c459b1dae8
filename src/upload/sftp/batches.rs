//! Carries out each of the plan's batches in as few round trips as it can.

use std::borrow::Cow;
use std::path::Path;

use openssh_sftp_protocol::request::RequestInner as Request;
use openssh_sftp_protocol::response::Extensions;

use super::reply::Reply;
use super::{Sftp, with_mode, writing};
use crate::upload::{Entry, Failure, Outgoing, Server};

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
        // The server's umask may have made a folder unreadable to the web server. Existing folders
        // are checked too, as an earlier upload may have been interrupted before this step. Other
        // permission bits, such as setgid, are kept.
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

impl Sftp {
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
