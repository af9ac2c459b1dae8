//! Tells the keeper what went wrong with an FTP server.

use std::io;

use super::protocol::Reply;
use super::tls;
use crate::base::text::quote;
use crate::upload::Failure;

impl From<Broken> for Failure {
    fn from(Broken(error): Broken) -> Self {
        if let Some(rustls::Error::InvalidCertificate(cause)) = tls::cause(&error) {
            return Self::Refused(format!(
                "the server's certificate is not trusted, so nothing was sent: {}.\nIn the address \
                 for uploads, use the server's own name, which your provider gives, and not your \
                 domain.",
                quote(&cause.to_string())
            ));
        }
        match error.kind() {
            _ if tls::is_timeout(&error) => {
                Self::Interrupted("the server stopped answering".into())
            }
            io::ErrorKind::UnexpectedEof => Self::Interrupted("the connection was cut".into()),
            _ => Self::Interrupted(format!("the connection to the server failed: {error}")),
        }
    }
}

/// An error of the network or of TLS, and not of a file on this computer.
pub struct Broken(pub io::Error);

/// `action` completes "the server would not…".
pub fn refusal(action: &str, reply: &Reply) -> Failure {
    let text = format!("the server would not {}: {}", quote(action), quote(&reply.text));
    // vsftpd and Pure-FTPd answer 451 for a full disk, but the code has other uses too.
    let is_full =
        matches!(reply.code, 452 | 552) || reply.code == 451 && reply.text.contains("writ");
    match reply.code {
        _ if is_full => Failure::Refused(format!(
            "{text}\nIts disk is full, or your account's space is used up. Make room there, or ask \
             your provider for more, and try again."
        )),
        400..500 => Failure::Interrupted(text),
        _ => Failure::Refused(text),
    }
}

pub fn require(action: &str, reply: &Reply) -> Result<(), Failure> {
    if reply.is_success() { Ok(()) } else { Err(refusal(action, reply)) }
}
