//! Writes files without waiting for the server between one and the next.

use std::borrow::Cow;
use std::collections::VecDeque;
use std::io::Read;

use openssh_sftp_protocol::open_options::{CreateFlags, OpenOptions};
use openssh_sftp_protocol::request::RequestInner as Request;

use super::link::Ticket;
use super::reply::Reply;
use super::{PIECE, Sftp, with_mode};
use crate::upload::{Failure, Outgoing};

/// This limits the memory that is used. It is twice OpenSSH's window, so the connection is never
/// idle.
const MOST_BYTES_UNDER_WAY: usize = 4 << 20;

/// A request to write or close that has not been answered yet.
struct Unconfirmed<'a> {
    ticket: Ticket,
    file: &'a Outgoing,
    bytes: usize,
}

pub struct Writing<'a> {
    sftp: &'a mut Sftp,
    sent: &'a (dyn Fn(u64) + Sync),
    unconfirmed: VecDeque<Unconfirmed<'a>>,
    bytes_under_way: usize,
}

impl<'a> Writing<'a> {
    pub fn run(
        sftp: &'a mut Sftp,
        files: &'a [Outgoing],
        sent: &'a (dyn Fn(u64) + Sync),
    ) -> Result<(), Failure> {
        Self { sftp, sent, unconfirmed: VecDeque::new(), bytes_under_way: 0 }.write_all(files)
    }

    fn write_all(&mut self, files: &'a [Outgoing]) -> Result<(), Failure> {
        // Files are opened far ahead, so that each handle has arrived when its turn comes.
        let mut unopened = files.iter();
        let ahead = unopened.by_ref().take(self.sftp.most_open);
        let mut opening: VecDeque<_> = ahead.map(|file| (file, self.open(file))).collect();
        while let Some((file, ticket)) = opening.pop_front() {
            self.write(file, ticket)?;
            opening.extend(unopened.next().map(|next| (next, self.open(next))));
        }
        while !self.unconfirmed.is_empty() {
            self.confirm_oldest()?;
        }
        Ok(())
    }

    fn open(&mut self, file: &Outgoing) -> Ticket {
        let (path, attrs) = (self.sftp.path(&file.name), with_mode(0o644));
        let request =
            OpenOptions::new().write(true).create(path.clone(), CreateFlags::Trunc, attrs);
        let ticket = self.sftp.link.ask(Request::Open(request));
        // The server's umask may have hidden the file from the web server. Some servers have no
        // permissions to set, so a refusal is no error.
        self.sftp.link.ask_and_forget(Request::Setstat { path, attrs });
        ticket
    }

    fn write(&mut self, file: &'a Outgoing, opening: Ticket) -> Result<(), Failure> {
        let handle = match self.sftp.link.reply(opening)? {
            Reply::Handle(handle) => handle,
            other => return Err(other.failure("write", &file.name)),
        };
        let (mut content, mut piece, mut offset) = (file.open()?, Vec::with_capacity(PIECE), 0);
        loop {
            piece.clear();
            let read = content.by_ref().take(PIECE as u64).read_to_end(&mut piece);
            let bytes = read.map_err(|error| file.unreadable(&error))?;
            if bytes == 0 {
                let ticket = self.sftp.link.ask(Request::Close(Cow::Borrowed(&handle)));
                self.unconfirmed.push_back(Unconfirmed { ticket, file, bytes });
                return Ok(());
            }
            let ticket = self.sftp.link.ask_to_write(&handle, offset, &piece);
            self.unconfirmed.push_back(Unconfirmed { ticket, file, bytes });
            offset += bytes as u64;
            self.bytes_under_way += bytes;
            while self.bytes_under_way > MOST_BYTES_UNDER_WAY {
                self.confirm_oldest()?;
            }
        }
    }

    fn confirm_oldest(&mut self) -> Result<(), Failure> {
        let Some(oldest) = self.unconfirmed.pop_front() else { return Ok(()) };
        match self.sftp.link.reply(oldest.ticket)? {
            Reply::Done => (self.sent)(oldest.bytes as u64),
            other => return Err(other.failure("write", &oldest.file.name)),
        }
        self.bytes_under_way -= oldest.bytes;
        Ok(())
    }
}
