//! Lists folders and reads files. A batch usually takes two round trips.

use std::borrow::Cow;
use std::path::Path;

use openssh_sftp_protocol::Handle;
use openssh_sftp_protocol::request::{OpenFileRequest, RequestInner as Request};

use super::link::Ticket;
use super::reply::Reply;
use super::{PIECE, Sftp};
use crate::upload::{Entry, Failure};

/// The most requests that one file or folder has under way.
const MOST_AHEAD: usize = 512;

impl Sftp {
    pub(super) fn list_folders(&mut self, names: &[String]) -> Result<Vec<Vec<Entry>>, Failure> {
        let requests: Vec<_> = names.iter().map(|name| Request::Opendir(self.path(name))).collect();
        let mut started = Vec::new();
        for (name, reply) in names.iter().zip(self.link.ask_all(requests)?) {
            started.push(match reply {
                Reply::Handle(handle) => Some((self.ask_for_entries(&handle, 8), handle)),
                Reply::Missing => None,
                other => return Err(other.failure("list", name)),
            });
        }
        let finish = |(name, started): (&String, Option<(_, _)>)| match started {
            Some((tickets, handle)) => self.entries(name, Cow::Owned(handle), tickets),
            None => Ok(Vec::new()),
        };
        names.iter().zip(started).map(finish).collect()
    }

    /// OpenSSH answers each request with up to 100 entries.
    fn ask_for_entries(&mut self, folder: &Handle, requests: usize) -> Vec<Ticket> {
        (0..requests).map(|_| self.link.ask(Request::Readdir(Cow::Borrowed(folder)))).collect()
    }

    fn entries(
        &mut self,
        name: &str,
        folder: Cow<Handle>,
        mut tickets: Vec<Ticket>,
    ) -> Result<Vec<Entry>, Failure> {
        let mut entries = Vec::new();
        loop {
            let (asked, mut has_ended) = (tickets.len(), false);
            for ticket in tickets {
                match self.link.reply(ticket)? {
                    Reply::Entries(more) => entries.extend(more),
                    Reply::End => has_ended = true,
                    _ if has_ended => {}
                    other => return Err(other.failure("list", name)),
                }
            }
            if has_ended {
                self.link.ask_and_forget(Request::Close(folder));
                return Ok(entries);
            }
            tickets = self.ask_for_entries(&folder, MOST_AHEAD.min(asked * 8));
        }
    }

    pub(super) fn read_files(&mut self, names: &[String]) -> Result<Vec<Vec<u8>>, Failure> {
        let paths = names.iter().map(|name| self.path(name));
        let open_and_measure = |path: Cow<'static, Path>| {
            [Request::Open(OpenFileRequest::open(path.clone())), Request::Stat(path)]
        };
        let requests: Vec<_> = paths.flat_map(open_and_measure).collect();
        let replies = self.link.ask_all(requests)?;
        let mut started = Vec::new();
        for (name, replies) in names.iter().zip(replies.chunks(2)) {
            let [Reply::Handle(file), measured] = replies else {
                return Err(match replies[0].failure("read", name) {
                    // A listing showed the file, so another upload has just removed it.
                    gone if matches!(replies[0], Reply::Missing) => {
                        Failure::Interrupted(gone.to_string())
                    }
                    other => other,
                });
            };
            let size = if let Reply::Attributes(it) = measured { it.get_size() } else { None };
            let size = size.unwrap_or(0);
            started.push((name, file, size, self.ask_for_pieces(file, 0, size)));
        }
        started
            .into_iter()
            .map(|(name, file, size, it)| self.content(name, file, size, it))
            .collect()
    }

    /// Asks for all that lies between `from` and `size`, and then whether the file ends there.
    fn ask_for_pieces(&mut self, file: &Handle, from: u64, size: u64) -> Vec<(u64, Ticket)> {
        let offsets = (from..size).step_by(PIECE).chain([size.max(from)]).take(MOST_AHEAD);
        let ask = |offset| {
            let (handle, len) = (Cow::Borrowed(file), PIECE as u32);
            (offset, self.link.ask(Request::Read { handle, offset, len }))
        };
        offsets.map(ask).collect()
    }

    fn content(
        &mut self,
        name: &str,
        file: &Handle,
        size: u64,
        mut pieces: Vec<(u64, Ticket)>,
    ) -> Result<Vec<u8>, Failure> {
        let mut content = Vec::new();
        loop {
            for (offset, ticket) in pieces {
                match self.link.reply(ticket)? {
                    // A server may send less than was asked for. The rest is then asked for again.
                    _ if offset != content.len() as u64 => {}
                    Reply::Data(data) if !data.is_empty() => content.extend(data),
                    Reply::End | Reply::Data(_) => {
                        self.link.ask_and_forget(Request::Close(Cow::Borrowed(file)));
                        return Ok(content);
                    }
                    other => return Err(other.failure("read", name)),
                }
            }
            pieces = self.ask_for_pieces(file, content.len() as u64, size);
        }
    }
}
