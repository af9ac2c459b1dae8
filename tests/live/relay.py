"""A line to a server on loopback that fails when a test wants it to."""

import contextlib
import socket
import threading


class Relay:
    """Counts the bytes that clients send, and calls `event` once when they pass `limit`.

    The event may return "cut", which ends that connection, or "stall", which leaves it open and
    silent. Later connections work again.
    """

    def __init__(self, target, limit=0, event=None):
        self.target, self.limit, self.event, self.sent = target, limit, event, 0
        self.sockets = [socket.create_server(("127.0.0.1", 0))]
        self.port = self.sockets[0].getsockname()[1]
        self.connections = 0

    def __enter__(self):
        threading.Thread(target=self.accept, daemon=True).start()
        return self

    def __exit__(self, *_):
        hang_up(*self.sockets)
        for each in self.sockets:
            each.close()

    def accept(self):
        with contextlib.suppress(OSError):
            while True:
                client = self.sockets[0].accept()[0]
                server = socket.create_connection(("127.0.0.1", self.target))
                self.sockets += [client, server]
                self.connections += 1
                for ends in ((client, server, True), (server, client, False)):
                    ends[1].setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
                    threading.Thread(target=self.copy, args=ends, daemon=True).start()

    def copy(self, source, target, is_upload):
        with contextlib.suppress(OSError):
            while data := source.recv(4096):
                self.sent += len(data) * is_upload
                if self.event and is_upload and self.sent > self.limit:
                    event, self.event = self.event, None
                    outcome = event()
                    if outcome == "stall":
                        return
                    if outcome == "cut":
                        break
                target.sendall(data)
        hang_up(source, target)


def hang_up(*sockets):
    for each in sockets:
        with contextlib.suppress(OSError):
            each.shutdown(socket.SHUT_RDWR)
