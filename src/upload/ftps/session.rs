//! One connection for commands, and the data connections that it opens.

use std::io::{self, BufReader, Read, Write};
use std::net::{SocketAddr, TcpStream};
use std::time::Duration;

use super::failures::{Broken, refusal, require};
use super::protocol::{self, Reply};
use super::tls::{self, Stream, Tls};
use crate::base::source::MEGABYTE;
use crate::upload::{Failure, Outgoing};

/// How long the server may stay silent.
pub const TIMEOUT: Duration = Duration::from_secs(60);
/// The replies to this many commands fit in the system's buffers. With more, both sides could be
/// stuck writing, with neither reading.
const MOST_COMMANDS_UNDER_WAY: usize = 256;
const MOST_FETCHED_BYTES: u64 = 256 * MEGABYTE;

pub struct Session {
    control: BufReader<Stream>,
    tls: Tls,
    server: SocketAddr,
    passive_command: &'static str,
    /// True until the server refuses the command MLSD.
    pub has_mlsd: bool,
    /// The whole path of the site's folder, without a `/` at its end.
    pub folder: String,
}

impl Session {
    pub fn start(tls: Tls, socket: TcpStream) -> io::Result<Self> {
        let server = socket.peer_addr()?;
        let mut stream = tls.start(socket)?;
        tls::finish_handshake(&mut stream)?;
        let control = BufReader::new(stream);
        Ok(Self {
            control,
            tls,
            server,
            passive_command: "EPSV",
            has_mlsd: true,
            folder: String::new(),
        })
    }

    /// A command about a name below the site's folder.
    pub fn command(&self, verb: &str, name: &str) -> Result<String, Failure> {
        if !protocol::can_carry(name) {
            return Err(Failure::Refused(format!(
                "FTP cannot carry the name {name:?}, which has a line break in it: rename the file"
            )));
        }
        Ok(format!("{verb} {}/{name}", self.folder))
    }

    pub fn ask(&mut self, command: &str) -> Result<Reply, Failure> {
        Ok(self.ask_all(&[command])?.remove(0))
    }

    /// One reply for each command. The server carries them out in order.
    pub fn ask_all(&mut self, commands: &[impl AsRef<str>]) -> Result<Vec<Reply>, Failure> {
        let mut replies = Vec::with_capacity(commands.len());
        for batch in commands.chunks(MOST_COMMANDS_UNDER_WAY) {
            protocol::send(self.control.get_mut(), batch).map_err(Broken)?;
            for _ in batch {
                replies.push(self.reply()?);
            }
        }
        Ok(replies)
    }

    pub fn ask_about(&mut self, verb: &str, names: &[String]) -> Result<Vec<Reply>, Failure> {
        let commands: Result<Vec<_>, _> = names.iter().map(|it| self.command(verb, it)).collect();
        self.ask_all(&commands?)
    }

    fn reply(&mut self) -> Result<Reply, Failure> {
        match Reply::read(&mut self.control).map_err(Broken)? {
            closing @ Reply { code: 421, .. } => Err(refusal("go on", &closing)),
            reply => Ok(reply),
        }
    }

    /// The inner error is the server's refusal of the command.
    fn open_data(&mut self, command: &str) -> Result<Result<Stream, Reply>, Failure> {
        let mut reply = self.ask(self.passive_command)?;
        if reply.code >= 500 {
            self.passive_command = "PASV";
            reply = self.ask(self.passive_command)?;
        }
        let mut address = self.server;
        address.set_port(reply.passive_port().ok_or_else(|| refusal("open a port", &reply))?);
        // To save round trips, the data connection and its handshake are started without waiting
        // for the reply to the command.
        protocol::send(self.control.get_mut(), &[command]).map_err(Broken)?;
        let stream = match tls::connect(address, TIMEOUT).and_then(|it| self.tls.start(it)) {
            Err(error) if tls::is_timeout(&error) => {
                return Err(Failure::Interrupted(format!(
                    "the server takes files at port {}, which does not answer: a firewall may \
                     block it",
                    address.port()
                )));
            }
            // A server that refuses the command may have closed the port already.
            stream => stream,
        };
        let reply = self.reply()?;
        if reply.code >= 200 {
            return Ok(Err(reply));
        }
        let mut stream = stream.map_err(Broken)?;
        let shaken = tls::finish_handshake(&mut stream);
        shaken.map_err(|error| self.explain("open a data connection", error))?;
        Ok(Ok(stream))
    }

    /// When a server closes a data connection, it gives the reason on the connection for commands.
    fn explain(&mut self, action: &str, error: io::Error) -> Failure {
        match (!tls::is_timeout(&error)).then(|| self.reply()) {
            Some(Ok(reply)) if !reply.is_success() => refusal(action, &reply),
            _ => Broken(error).into(),
        }
    }

    /// The inner error is the server's refusal of the command.
    pub fn fetch(&mut self, command: &str) -> Result<Result<Vec<u8>, Reply>, Failure> {
        let mut stream = match self.open_data(command)? {
            Ok(stream) => stream,
            Err(reply) => return Ok(Err(reply)),
        };
        let mut bytes = Vec::new();
        match (&mut stream).take(MOST_FETCHED_BYTES).read_to_end(&mut bytes) {
            Ok(size) if size as u64 == MOST_FETCHED_BYTES => {
                let most = MOST_FETCHED_BYTES / MEGABYTE;
                return Err(Failure::Refused(format!("the server sends more than {most} MB")));
            }
            // An end without TLS's closing message is an error too, as the rest may have been lost.
            Err(error) => return Err(self.explain("send a file or a listing", error)),
            Ok(_) => _ = tls::say_goodbye(&mut stream),
        }
        drop(stream);
        require("send a file or a listing", &self.reply()?)?;
        Ok(Ok(bytes))
    }

    pub fn store(&mut self, file: &Outgoing, sent: &dyn Fn(u64)) -> Result<(), Failure> {
        let (command, action) = (self.command("STOR", &file.name)?, format!("write {}", file.name));
        let mut content = file.open()?;
        let mut opened = self.open_data(&command)?;
        // Some servers never overwrite a file, not even a part that an interrupted upload has left.
        if matches!(opened, Err(Reply { code: 550, .. }))
            && self.ask(&self.command("DELE", &file.name)?)?.is_success()
        {
            opened = self.open_data(&command)?;
        }
        let mut stream = opened.map_err(|reply| refusal(&action, &reply))?;
        let mut buffer = vec![0; 1 << 16];
        while let size @ 1.. = content.read(&mut buffer).map_err(|it| file.unreadable(&it))? {
            let written = stream.write_all(&buffer[..size]).and_then(|()| stream.flush());
            written.map_err(|error| self.explain(&action, error))?;
            sent(size as u64);
        }
        tls::finish_sending(stream).map_err(|error| self.explain(&action, error))?;
        require(&action, &self.reply()?)
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        // A server that limits connections frees this one sooner if it gets QUIT.
        if self.control.get_ref().sock.set_nonblocking(true).is_ok() {
            let _ = protocol::send(self.control.get_mut(), &["QUIT"]);
        }
    }
}
