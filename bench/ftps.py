"""Uploads over FTPS through a slow line, beside lftp with as many connections."""

import contextlib
import os
import socket
import socketserver
import threading
from collections.abc import Iterator

import uploads
from hosts import OAIGEN
from tools import oaigen, run

from .archives import Workshop
from .measure import Job, heading, row, sizes, times
from .uploads import slow_link

ITEMS = 100
CONNECTIONS = 4
PASSIVE_PORTS = range(21_100, 21_112)
# An FTP server names the port of each data connection, so a relay cannot take another port. It
# takes the same port at this other address of the loopback interface.
FRONT = "127.0.0.2"


def pour(source: socket.socket, target: socket.socket) -> None:
    target.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
    with contextlib.suppress(OSError):
        while data := source.recv(1 << 16):
            target.sendall(data)
    with contextlib.suppress(OSError):
        target.shutdown(socket.SHUT_WR)


class Front(socketserver.ThreadingTCPServer):
    allow_reuse_address = daemon_threads = True


@contextlib.contextmanager
def delayed(port: int) -> Iterator[None]:
    """Leads from `port` at FRONT, through the slow line, to the server's `port`."""

    class Relay(socketserver.BaseRequestHandler):
        def handle(self) -> None:
            with socket.create_connection(("127.0.0.1", line)) as server:
                back = threading.Thread(target=pour, args=(server, self.request), daemon=True)
                back.start()
                pour(self.request, server)
                back.join()

    with slow_link(port) as line, Front((FRONT, port), Relay) as front:
        threading.Thread(target=front.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield
        finally:
            front.shutdown()


def beside_lftp(workshop: Workshop) -> None:
    """Runs once. Every connection is delayed, but each port has the line's whole speed."""
    archive, home = workshop.invented(ITEMS, catalogue=None), workshop.new_path()
    oaigen("build", archive, "--offline")
    settings = f"PassivePorts {PASSIVE_PORTS[0]} {PASSIVE_PORTS[-1]}"
    with contextlib.ExitStack() as stack:
        account = stack.enter_context(uploads.ftps(workshop.new_path(), home, settings))
        for port in (account.port, *PASSIVE_PORTS):
            stack.enter_context(delayed(port))
        account.upload_to = account.upload_to.replace("127.0.0.1", FRONT)
        variables = account.variables() | {"LFTP_PASSWORD": account.upload_key}
        stack.callback(lambda: [os.environ.pop(name) for name in variables])
        os.environ.update(variables)
        ours = Job([OAIGEN, "upload", archive]).cost()
        # oaigen sets no permissions, so lftp is spared that too.
        script = f"""set ftp:ssl-force yes; set ssl:ca-file {account.env["SSL_CERT_FILE"]}
            set ftp:prefer-epsv yes; set ftp:use-mdtm no; set ftp:use-site-utime no
            set ftp:use-site-utime2 no; set cmd:fail-exit yes; set net:max-retries 2
            open --env-password -u keeper ftp://{FRONT}:{account.port}
            mirror -R --no-perms --parallel={CONNECTIONS} {archive}/public lftp"""
        peer = Job(["lftp", "-c", script]).cost()
    run("diff", "-r", archive / "public", home / "lftp")
    files = sizes(archive / "public")
    size = f"{len(files):,} files, {sum(files.values()) / 1e6:.1f} MB"
    heading("Items", "Site", "`upload`", "`lftp mirror -R`", "As fast")
    row(ITEMS, size, ours, peer, times(peer.seconds, ours.seconds))
