//! The commands and replies of FTP (RFC 959).
//!
//! FTP libraries wait for each reply before they go on, so to send and rename a file costs seven
//! round trips. Sending commands together, which they do not allow, brings that down to four.

use std::io::{self, BufRead, Read, Write};

const MOST_REPLY_BYTES: u64 = 1 << 16;

pub struct Reply {
    pub code: u16,
    /// The last line, with its code.
    pub text: String,
}

/// Whether a name can be part of a command. FTP has no way to quote these characters.
pub fn can_carry(text: &str) -> bool {
    !text.contains(['\r', '\n', '\0'])
}

/// Sends the commands without waiting for replies.
pub fn send(stream: &mut impl Write, commands: &[impl AsRef<str>]) -> io::Result<()> {
    if !commands.iter().all(|command| can_carry(command.as_ref())) {
        return Err(io::ErrorKind::InvalidInput.into());
    }
    for command in commands {
        // Each command gets a TLS record of its own. Some servers read one command from a record
        // and then wait for the socket, so they would not see the others.
        stream.write_all(format!("{}\r\n", command.as_ref()).as_bytes())?;
    }
    stream.flush()
}

impl Reply {
    pub fn read(stream: &mut impl BufRead) -> io::Result<Self> {
        let (mut stream, mut opening) = (stream.take(MOST_REPLY_BYTES), None);
        let not_ftp = || io::Error::new(io::ErrorKind::InvalidData, "the answer is not FTP");
        loop {
            let mut line = Vec::new();
            stream.read_until(b'\n', &mut line)?;
            if !line.ends_with(b"\n") {
                let is_endless = stream.limit() == 0;
                return Err(if is_endless {
                    not_ftp()
                } else {
                    io::ErrorKind::UnexpectedEof.into()
                });
            }
            let text = String::from_utf8_lossy(&line).trim_end().to_owned();
            let code = text.get(..3).and_then(|digits| digits.parse::<u16>().ok());
            let first = *opening.get_or_insert(code);
            let first = first.ok_or_else(not_ftp)?;
            if code == Some(first) && matches!(text.as_bytes().get(3), None | Some(b' ')) {
                return Ok(Self { code: first, text });
            }
        }
    }

    pub fn is_success(&self) -> bool {
        self.code < 400
    }

    /// The number in a reply to SIZE.
    pub fn size(&self) -> Option<u64> {
        self.text.strip_prefix("213 ")?.parse().ok()
    }

    /// The port in a reply to EPSV or PASV. The host in the latter is ignored: behind a router it
    /// is often wrong, and no file may go to any host but the one whose certificate was checked.
    pub fn passive_port(&self) -> Option<u16> {
        let words = self.text.get(4..)?.split(|c: char| !c.is_ascii_digit());
        let numbers: Vec<_> = words.filter_map(|word| word.parse::<u16>().ok()).collect();
        match (self.code, &numbers[..]) {
            (229, [port, ..]) => Some(*port),
            (227, [_, _, _, _, high @ ..256, low @ ..256, ..]) => Some(high * 256 + low),
            _ => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> io::Result<Reply> {
        Reply::read(&mut text.as_bytes())
    }

    #[test]
    fn a_reply_ends_at_the_line_that_repeats_its_code() {
        let reply = read("220-Welcome\r\n500 users\r\n220-\r\n é\r\n220 Ready\r\n331 Next\r\n");
        assert_eq!(reply.unwrap().text, "220 Ready");
        for broken in ["", "220-Welcome\r\n", "226 Don", "SSH-2.0\r\n", &"220-\n".repeat(20_000)] {
            assert!(read(broken).is_err());
        }
    }

    #[test]
    fn only_the_port_of_a_passive_reply_is_used() {
        let port = |text: &str| read(&format!("{text}\r\n")).unwrap().passive_port();
        assert_eq!(port("229 Entering Extended Passive Mode (|||6446|)"), Some(6446));
        assert_eq!(port("227 Entering Passive Mode (10,0,0,7,195,80)."), Some(50_000));
        assert_eq!(port("227 (10,0,0,7,999,80)"), None);
        assert_eq!(port("500 What is 1?"), None);
    }

    #[test]
    fn a_line_break_never_starts_a_command() {
        for name in ["a\r\nDELE b", "a\nb", "a\rb", "a\0b"] {
            let mut sent = Vec::new();
            assert!(send(&mut sent, &["NOOP", &format!("STOR {name}")]).is_err());
            assert!(sent.is_empty());
        }
    }
}
