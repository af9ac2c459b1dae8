//! Connects, switches to TLS, and only then sends the password.

use std::io::{self, BufReader};
use std::net::{TcpStream, ToSocketAddrs};

use super::failures::{Broken, refusal, require};
use super::protocol::{self, Reply};
use super::session::{Session, TIMEOUT};
use super::tls::{self, Tls};
use crate::base::text::quote;
use crate::model::settings::Account;
use crate::upload::{Failure, KEY_VARIABLE, Secret};

/// Opens an encrypted connection, and checks the server's certificate.
pub fn connect(account: &Account) -> Result<Session, Failure> {
    let Account { host, port, .. } = account;
    let tls = Tls::new(host)
        .map_err(|error| Failure::Refused(format!("cannot check {host}'s certificate: {error}")))?;
    let socket = reach(account).map_err(|error| {
        Failure::Interrupted(format!("cannot connect to {host}, port {port}: {error}"))
    })?;
    let mut plain = BufReader::new(socket);
    require("take a connection", &Reply::read(&mut plain).map_err(Broken)?)?;
    protocol::send(plain.get_mut(), &["AUTH TLS"]).map_err(Broken)?;
    match Reply::read(&mut plain).map_err(Broken)? {
        Reply { code: 234, .. } => Ok(Session::start(tls, plain.into_inner()).map_err(Broken)?),
        busy @ Reply { code: 421, .. } => Err(refusal("take a connection", &busy)),
        other => Err(Failure::Refused(format!(
            "{host} does not offer encryption (it answers \"{}\"). Plain FTP shows your password \
             to the network, so it was not sent. Use sftp://, or ask your provider for FTP over TLS.",
            quote(&other.text)
        ))),
    }
}

fn reach(account: &Account) -> io::Result<TcpStream> {
    let mut socket = Err(io::ErrorKind::NotFound.into());
    for address in (account.host.as_str(), account.port).to_socket_addrs()? {
        socket = socket.or_else(|_| tls::connect(address, TIMEOUT));
    }
    socket
}

pub fn sign_in(session: &mut Session, account: &Account, password: &Secret) -> Result<(), Failure> {
    if password.is_private_key() || !protocol::can_carry(password.expose()) {
        return Err(Failure::SignIn(format!(
            "FTPS needs a password of one line in {KEY_VARIABLE}; a key works only with sftp://"
        )));
    }
    let mut reply = session.ask(&format!("USER {}", account.user))?;
    if reply.code == 331 {
        reply = session.ask(&format!("PASS {}", password.expose()))?;
    }
    // When it has too many connections, ProFTPD answers with the same code as for a wrong password.
    let is_crowded =
        ["maximum", "too many"].iter().any(|it| reply.text.to_lowercase().contains(it));
    let said = quote(&reply.text.replace(password.expose(), "…"));
    match reply.code {
        200..300 => enter_folder(session, &account.folder),
        code if code < 500 && code != 430 || is_crowded => {
            Err(Failure::Interrupted(format!("the server would not let {account} in: {said}")))
        }
        _ => Err(Failure::SignIn(format!(
            "the server did not accept the password of {account} (it answers \"{said}\"): check \
             the user's name and the password"
        ))),
    }
}

fn enter_folder(session: &mut Session, folder: &str) -> Result<(), Failure> {
    let enter = format!("CWD {}", if folder.is_empty() { "." } else { folder });
    // Without SITE UMASK, vsftpd makes files that the web server cannot read.
    let commands = ["PBSZ 0", "OPTS UTF8 ON", "SITE UMASK 022", "PROT P", "TYPE I", &enter, "PWD"];
    let replies = session.ask_all(&commands)?;
    require("encrypt the files on their way", &replies[3])?;
    require("take binary files", &replies[4])?;
    if !replies[5].is_success() {
        return Err(Failure::Refused(format!(
            "cannot open the folder {folder} on the server ({}): make it there, or correct the \
             address for uploads",
            quote(&replies[5].text)
        )));
    }
    let quoted = replies[6].text.split_once('"').and_then(|(_, rest)| rest.rsplit_once('"'));
    let (path, _) = quoted.ok_or_else(|| refusal("name its folder", &replies[6]))?;
    session.folder = path.trim_end_matches('/').replace("\"\"", "\"");
    Ok(())
}
