//! What an SFTP server answers.

use std::borrow::Cow;

use openssh_sftp_protocol::HandleOwned;
use openssh_sftp_protocol::constants::*;
use openssh_sftp_protocol::file_attrs::{FileAttrs, FileType};
use openssh_sftp_protocol::response::{Response, ResponseInner};
use openssh_sftp_protocol::ssh_format::from_bytes;

use super::ssh::printable;
use crate::upload::{Entry, Failure};

pub enum Reply {
    Done,
    /// The end of a file or of a folder's listing.
    End,
    Missing,
    Denied,
    /// Any other refusal, in the server's words.
    Failed(String),
    Handle(HandleOwned),
    Data(Vec<u8>),
    Entries(Vec<Entry>),
    Attributes(FileAttrs),
    Extended(Vec<u8>),
}

impl Reply {
    /// Reads a packet from after its length. Returns the request's number, and the reply to it.
    ///
    /// The library's `Response` rejects names that are not UTF-8 and statuses without a text.
    /// Servers send both, so those two kinds are read field by field.
    pub fn parse(packet: &[u8]) -> Option<(u32, Self)> {
        let ((kind, number), body) = from_bytes::<(u8, u32)>(packet).ok()?;
        let reply = match kind {
            SSH_FXP_STATUS => status(body)?,
            SSH_FXP_NAME => Self::Entries(entries(body)?),
            SSH_FXP_DATA => Self::Data(from_bytes::<&[u8]>(body).ok()?.0.to_vec()),
            SSH_FXP_EXTENDED_REPLY => Self::Extended(body.to_vec()),
            _ => match from_bytes::<Response>(packet).ok()?.0.response_inner {
                ResponseInner::Handle(handle) => Self::Handle(handle),
                ResponseInner::Attrs(attributes) => Self::Attributes(attributes),
                _ => return None,
            },
        };
        Some((number, reply))
    }

    pub fn is_folder(&self) -> bool {
        matches!(self, Self::Attributes(it) if it.get_filetype() == Some(FileType::Directory))
    }

    /// The failure for a reply that is not the one hoped for.
    pub fn failure(&self, action: &str, name: &str) -> Failure {
        let name = if name.is_empty() { "the site's folder" } else { name };
        let cause = match self {
            Self::Missing => "it or its folder is not there".into(),
            Self::Denied => "permission denied. Check that your account may change the site's \
                             folder and everything in it"
                .into(),
            // The protocol has no code for a full disk, and OpenSSH says only "Failure".
            Self::Failed(said) if action == "write" => format!(
                "the server says \"{said}\", which usually means that its disk or your quota is \
                 full. Make room there, and try again"
            ),
            Self::Failed(said) => format!("the server says \"{said}\""),
            _ => "the server's answer makes no sense".into(),
        };
        Failure::Refused(format!("cannot {action} {name} on the server: {cause}"))
    }
}

fn status(body: &[u8]) -> Option<Reply> {
    let (code, rest) = from_bytes::<u32>(body).ok()?;
    Some(match code {
        SSH_FX_OK => Reply::Done,
        SSH_FX_EOF => Reply::End,
        SSH_FX_NO_SUCH_FILE => Reply::Missing,
        SSH_FX_PERMISSION_DENIED => Reply::Denied,
        _ => {
            let said = from_bytes::<&[u8]>(rest).map(|(said, _)| String::from_utf8_lossy(said));
            Reply::Failed(printable(&said.unwrap_or(Cow::Borrowed("Failure"))))
        }
    })
}

fn entries(body: &[u8]) -> Option<Vec<Entry>> {
    let (found, _) = from_bytes::<Vec<(&[u8], &[u8], FileAttrs)>>(body).ok()?;
    let found = found.into_iter().filter(|(name, ..)| !matches!(*name, b"." | b".."));
    let entry = |(name, _, attributes): (_, _, FileAttrs)| Entry {
        name: String::from_utf8_lossy(name).into_owned(),
        size: (attributes.get_size())
            .filter(|_| attributes.get_filetype() == Some(FileType::RegularFile)),
    };
    Some(found.map(entry).collect())
}
