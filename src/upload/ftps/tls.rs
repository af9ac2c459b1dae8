//! Encrypted connections to an FTP server.

use std::io::{self, Read, Write};
use std::net::{SocketAddr, TcpStream};
use std::sync::Arc;
use std::time::Duration;

use rustls::pki_types::ServerName;
use rustls::{ClientConfig, ClientConnection, StreamOwned};
use rustls_platform_verifier::BuilderVerifierExt;
use socket2::{SockRef, TcpKeepalive};

use crate::remote::http;

pub type Stream = StreamOwned<ClientConnection, TcpStream>;

/// Routers forget a connection that is silent for minutes, as the one for commands is while a
/// large file is sent.
const KEEPALIVE: TcpKeepalive = TcpKeepalive::new().with_time(Duration::from_secs(30));

/// The TLS session of one signed-in connection. Many servers take a data connection only if it
/// resumes this very session, so two signed-in connections never share one of these.
pub struct Tls {
    config: Arc<ClientConfig>,
    name: ServerName<'static>,
}

impl Tls {
    pub fn new(host: &str) -> io::Result<Self> {
        let config = ClientConfig::builder_with_provider(http::cryptography())
            // With TLS 1.3, uploads to ProFTPD stall.
            .with_protocol_versions(&[&rustls::version::TLS12])
            .and_then(BuilderVerifierExt::with_platform_verifier)
            .map_err(io::Error::other)?
            .with_no_client_auth();
        let name = ServerName::try_from(host.to_owned()).map_err(io::Error::other)?;
        Ok(Self { config: Arc::new(config), name })
    }

    /// Sends the first message of the handshake, and does not wait for the answer.
    pub fn start(&self, mut socket: TcpStream) -> io::Result<Stream> {
        let mut connection = ClientConnection::new(self.config.clone(), self.name.clone())
            .map_err(io::Error::other)?;
        while connection.wants_write() {
            connection.write_tls(&mut socket)?;
        }
        Ok(StreamOwned::new(connection, socket))
    }
}

pub fn connect(address: SocketAddr, timeout: Duration) -> io::Result<TcpStream> {
    let socket = TcpStream::connect_timeout(&address, timeout)?;
    socket.set_read_timeout(Some(timeout))?;
    socket.set_write_timeout(Some(timeout))?;
    socket.set_nodelay(true)?;
    SockRef::from(&socket).set_tcp_keepalive(&KEEPALIVE)?;
    Ok(socket)
}

pub fn finish_handshake(stream: &mut Stream) -> io::Result<()> {
    while stream.conn.is_handshaking() {
        stream.conn.complete_io(&mut stream.sock)?;
    }
    Ok(())
}

/// Tells the server that the file is whole, and waits until it has read all of it. Closing the
/// socket any earlier could reset the connection, and lose the end of the file.
pub fn finish_sending(mut stream: Stream) -> io::Result<()> {
    say_goodbye(&mut stream)?;
    // The server may have closed its end already. Its reply tells whether the file arrived.
    let _ = stream.sock.shutdown(std::net::Shutdown::Write);
    match stream.read(&mut [0]) {
        Err(error) if is_timeout(&error) => Err(error),
        _ => Ok(()),
    }
}

pub fn say_goodbye(stream: &mut Stream) -> io::Result<()> {
    stream.conn.send_close_notify();
    stream.flush()
}

pub fn is_timeout(error: &io::Error) -> bool {
    matches!(error.kind(), io::ErrorKind::TimedOut | io::ErrorKind::WouldBlock)
}

pub fn cause(error: &io::Error) -> Option<&rustls::Error> {
    error.get_ref()?.downcast_ref()
}
