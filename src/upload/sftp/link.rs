//! One SFTP connection, on which any number of requests can be under way.
//!
//! A thread serves each of ssh's pipes, so the caller waits only in [`Link::reply`], which notices
//! a stall.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};
use std::io::{self, BufReader, BufWriter, Read, Write};
use std::process::{ChildStdin, ChildStdout};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::Duration;

use openssh_sftp_protocol::request::{Hello, Request, RequestInner};
use openssh_sftp_protocol::response::{Extensions, ServerVersion};
use openssh_sftp_protocol::{Handle, ssh_format};

use super::reply::Reply;
use super::ssh::Ssh;
use crate::upload::Failure;

const LONGEST_SILENCE: Duration = Duration::from_secs(30);
/// Four times what OpenSSH allows. If a shell's start-up file prints text, its first letters are
/// read as a far larger length, which shows that this is not SFTP.
const LARGEST_PACKET: usize = 1 << 20;

/// Stands for a request until its reply is collected.
#[must_use]
pub struct Ticket(u32);

pub struct Link {
    ssh: Ssh,
    outgoing: Sender<Vec<u8>>,
    incoming: Receiver<Vec<u8>>,
    last_number: u32,
    uncollected: HashMap<u32, Reply>,
    forgotten: HashSet<u32>,
    pub extensions: Extensions,
}

impl Link {
    /// Returns once ssh has signed in and the server has answered.
    pub fn open(ssh: Ssh, input: ChildStdin, output: ChildStdout) -> Result<Self, Failure> {
        let ((outgoing, to_write), (have_read, incoming)) = (mpsc::channel(), mpsc::channel());
        thread::spawn(move || write_packets(&to_write, input));
        thread::spawn(move || read_packets(output, &have_read));
        let mut link = Self {
            ssh,
            outgoing,
            incoming,
            last_number: 0,
            uncollected: HashMap::new(),
            forgotten: HashSet::new(),
            extensions: Extensions::empty(),
        };
        link.send(ssh_format::to_bytes(&Hello { version: 3 }));
        let hello = link.next_packet()?;
        let version = ServerVersion::deserialize(&mut ssh_format::Deserializer::from_bytes(&hello));
        link.extensions = version.map_err(|_| link.not_understood())?.extensions;
        link.ssh.remove_private_key();
        Ok(link)
    }

    pub fn ask(&mut self, inner: RequestInner) -> Ticket {
        let request_id = self.next_number();
        self.send(ssh_format::to_bytes(&Request { request_id, inner }));
        Ticket(request_id)
    }

    /// For a request whose failure would not matter, or would show in a later one.
    pub fn ask_and_forget(&mut self, inner: RequestInner) {
        let ticket = self.ask(inner);
        self.forgotten.insert(ticket.0);
    }

    /// Sends `RequestInner::Write`. It is serialised here, as the library would copy the data byte
    /// by byte.
    pub fn ask_to_write(&mut self, handle: &Handle, offset: u64, data: &[u8]) -> Ticket {
        let (number, mut fields) = (self.next_number(), ssh_format::Serializer::new(Vec::new()));
        let (handle, size) = (Cow::Borrowed(handle), data.len() as u32);
        let length = Request::serialize_write_request(&mut fields, number, handle, offset, size);
        self.send(length.map(|length| [&length[..], &fields.output, data].concat()));
        Ticket(number)
    }

    pub fn reply(&mut self, ticket: Ticket) -> Result<Reply, Failure> {
        loop {
            if let Some(reply) = self.uncollected.remove(&ticket.0) {
                return Ok(reply);
            }
            let packet = self.next_packet()?;
            let (number, reply) = Reply::parse(&packet).ok_or_else(|| self.not_understood())?;
            if !self.forgotten.remove(&number) {
                self.uncollected.insert(number, reply);
            }
        }
    }

    /// Sends all the requests before it waits for a reply, so that they take one round trip.
    pub fn ask_all<'a>(
        &mut self,
        requests: impl IntoIterator<Item = RequestInner<'a>>,
    ) -> Result<Vec<Reply>, Failure> {
        let tickets: Vec<_> = requests.into_iter().map(|request| self.ask(request)).collect();
        tickets.into_iter().map(|ticket| self.reply(ticket)).collect()
    }

    fn next_number(&mut self) -> u32 {
        self.last_number = self.last_number.wrapping_add(1);
        self.last_number
    }

    /// If ssh has ended, waiting for the reply finds that out and tells why.
    fn send(&self, packet: ssh_format::Result<Vec<u8>>) {
        _ = self.outgoing.send(packet.expect("paths are UTF-8, and packets are small"));
    }

    fn next_packet(&mut self) -> Result<Vec<u8>, Failure> {
        self.incoming.recv_timeout(LONGEST_SILENCE).map_err(|error| match error {
            RecvTimeoutError::Disconnected => self.ssh.failure(),
            RecvTimeoutError::Timeout => Failure::Interrupted(format!(
                "{} did not answer for {} seconds",
                self.ssh.host(),
                LONGEST_SILENCE.as_secs()
            )),
        })
    }

    fn not_understood(&self) -> Failure {
        Failure::Refused(format!(
            "{} answers with something other than SFTP: ask your provider whether your account \
             may use SFTP, and whether a start-up file such as .bashrc prints text",
            self.ssh.host()
        ))
    }
}

fn write_packets(packets: &Receiver<Vec<u8>>, input: ChildStdin) -> io::Result<()> {
    let mut input = BufWriter::with_capacity(1 << 16, input);
    for first in packets {
        [first].into_iter().chain(packets.try_iter()).try_for_each(|it| input.write_all(&it))?;
        input.flush()?;
    }
    Ok(())
}

fn read_packets(output: ChildStdout, packets: &Sender<Vec<u8>>) -> io::Result<()> {
    let (mut output, mut length) = (BufReader::new(output), [0; 4]);
    loop {
        output.read_exact(&mut length)?;
        let length = u32::from_be_bytes(length) as usize;
        // An impossible length is passed on as an empty packet, which is then not understood.
        let mut packet = vec![0; if length > LARGEST_PACKET { 0 } else { length }];
        output.read_exact(&mut packet)?;
        packets.send(packet).map_err(io::Error::other)?;
    }
}
