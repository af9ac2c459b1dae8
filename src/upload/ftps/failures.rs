//! Tells the keeper what went wrong with an FTP server.

use std::io;

use rustls::CertificateError;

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
                certificate_fault(cause)
            ));
        }
        let too_old = rustls::Error::AlertReceived(rustls::AlertDescription::ProtocolVersion);
        match error.kind() {
            _ if tls::cause(&error) == Some(&too_old) => Self::Refused(
                "the server does not offer TLS 1.2, which oaigen needs for FTPS: use sftp://, or \
                 ask your provider to allow it"
                    .into(),
            ),
            _ if tls::is_timeout(&error) => {
                Self::Interrupted("the server stopped answering".into())
            }
            io::ErrorKind::UnexpectedEof => Self::Interrupted("the connection was cut".into()),
            _ => Self::Interrupted(format!("the connection to the server failed: {error}")),
        }
    }
}

fn certificate_fault(cause: &CertificateError) -> String {
    match cause {
        CertificateError::UnknownIssuer | CertificateError::Other(_) => {
            "this computer does not know who issued it, or cannot check it".into()
        }
        CertificateError::ExpiredContext { .. } | CertificateError::Expired => {
            "it has expired, which only your provider can mend".into()
        }
        // For a wrong name, this lists the names that would be right.
        other => quote(&other.to_string()),
    }
}

/// Marks an I/O error as one of the network or of TLS, and not of a file on this computer.
pub struct Broken(pub io::Error);

/// `action` completes "the server would not…".
pub fn refusal(action: &str, reply: &Reply) -> Failure {
    let text = format!("the server would not {}: {}", quote(action), quote(&reply.text));
    // vsftpd and ProFTPD may answer 451 for a full disk, but that code can also mean a cut.
    let blames_disk = ["writ", "Input/output"].iter().any(|it| reply.text.contains(it));
    let is_full = matches!(reply.code, 452 | 552) || reply.code == 451 && blames_disk;
    match reply.code {
        _ if is_full => Failure::Refused(format!(
            "{text}\nMost likely its disk is full, or your account's space is used up. Make room there, or ask \
             your provider for more, and try again."
        )),
        400..500 => Failure::Interrupted(text),
        _ => Failure::Refused(text),
    }
}

pub fn require(action: &str, reply: &Reply) -> Result<(), Failure> {
    if reply.is_success() { Ok(()) } else { Err(refusal(action, reply)) }
}
