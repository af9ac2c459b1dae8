"""Uploads over SFTP through a slow line, beside rsync, rclone and the line's own speed."""

import contextlib
import os
import random
import shlex
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

import uploads
from hosts import OAIGEN, SHARED, Place, free_port, process, running
from tools import oaigen, run

from .archives import Workshop, editing
from .measure import Job, heading, row, side_by_side, sizes, times

LINE_BYTES_A_SECOND = 50e6 / 8


@contextlib.contextmanager
def slow_link(target: int) -> Iterator[int]:
    """A port that leads to `target` with 50 ms for a round trip, and 50 Mbit/s for uploads."""
    port = free_port()
    with process([SHARED / "tools/slow-link", str(port), str(target)], port):
        yield port


@dataclass(frozen=True)
class Host:
    """An account with OpenSSH at the far end of the slow line."""

    home: Path
    scratch: Path
    port: int

    def empty(self) -> None:
        (self.home / "public").rename(self.scratch / f"old-{os.urandom(8).hex()}")
        (self.home / "public").mkdir()
        run("chown", "www-data:", self.home / "public")

    def rsync(self, archive: Path) -> list[str | Path]:
        ssh = ["ssh", f"-p{self.port}", f"-i{self.scratch}/keeper", "-oStrictHostKeyChecking=no"]
        ssh += [f"-oUserKnownHostsFile={self.scratch}/known_hosts"]
        source, target = f"{archive}/public/", "keeper@127.0.0.1:public/"
        return ["rsync", "-rt", "--delete", "-e", shlex.join(ssh), source, target]


@contextlib.contextmanager
def host(workshop: Workshop, *, shell: bool = False) -> Iterator[Host]:
    """oaigen uploads to the one that has no shell."""
    home, scratch = workshop.new_path(), workshop.new_path()
    with uploads.ssh(scratch, home, "key", shell) as account, slow_link(account.port) as port:
        variables = {} if shell else account.variables(port)
        os.environ.update(variables)
        try:
            yield Host(home, scratch, port)
        finally:
            for name in variables:
                del os.environ[name]


@contextlib.contextmanager
def site(workshop: Workshop, items: int) -> Iterator[tuple[Path, Host]]:
    """An archive with a catalogue, and its host. The web server is behind the slow line too."""
    archive, place = workshop.invented(items, catalogue=None), Place.new("apache")
    with host(workshop) as ours, running(ours.home, place), slow_link(place.port) as port:
        replace(place, port=port).configure(archive)
        yield archive, ours


def first_publish(workshop: Workshop, archive: Path, ours: Host) -> Job:
    def start_over() -> None:
        workshop.first_build(archive).before()
        workshop.clearing(archive / ".oaigen-cache")()
        ours.empty()

    return Job([OAIGEN, "publish", archive], start_over)


def beside_rsync(workshop: Workshop) -> None:
    edits = []
    heading("Items", "Site", "A first `publish`", "Its upload", "`rsync -rt` alone", "As fast")
    for items in workshop.counts(2_000, 20_000):
        with site(workshop, items) as (archive, ours), host(workshop, shell=True) as theirs:
            upload = Job([OAIGEN, "upload", archive], ours.empty)
            rsync = Job(theirs.rsync(archive), theirs.empty)
            publish = first_publish(workshop, archive, ours)
            whole, sending, peer = side_by_side(items, publish, upload, rsync)
            files = sizes(archive / "public")
            size = f"{len(files):,} files, {sum(files.values()) / 1e6:.0f} MB"
            row(f"{items:,}", size, whole, sending, peer, times(peer.seconds, whole.seconds))

            sending, peer = side_by_side(items, after_an_edit(archive), Job(rsync.command))
            edits.append((f"{items:,}", sending, peer, times(peer.seconds, sending.seconds)))
    print()
    heading("Items", "`upload`, after one edit", "`rsync -rt`", "As fast")
    for cells in edits:
        row(*cells)


def after_an_edit(archive: Path) -> Job:
    edit = editing(archive / "items", "*.yaml")
    return Job([OAIGEN, "upload", archive], lambda: (edit(), oaigen("build", archive)))


def beside_rclone(workshop: Workshop) -> None:
    """Runs once, because rclone takes minutes."""
    heading("Items", "A first `publish`", "rclone alone", "As fast")
    (items,) = workshop.counts(2_000)
    with site(workshop, items) as (archive, ours):
        whole = first_publish(workshop, archive, ours).cost()
        options = ["--sftp-host=127.0.0.1", f"--sftp-port={ours.port}", "--sftp-user=keeper"]
        options += [f"--sftp-key-file={ours.scratch}/keeper", "--config="]
        command: list[str | Path] = ["rclone", "sync", *options, archive / "public", ":sftp:public"]
        peer = Job(command, ours.empty).cost()
        row(f"{items:,}", whole, peer, times(peer.seconds, whole.seconds))


def scans(workshop: Workshop) -> None:
    """Random bytes stand in for scans, because neither can be compressed."""
    heading("Files", "`upload`", "The line alone", "Of the line's speed")
    dice = random.Random(1)
    for count, megabytes in ((50, 1), (1, 20), (1, 200)):
        with site(workshop, 1) as (archive, ours):
            (archive / "static").mkdir(exist_ok=True)
            for number in range(count):
                (archive / f"static/{number}.bin").write_bytes(dice.randbytes(megabytes * 10**6))
            oaigen("build", archive)
            cost = Job([OAIGEN, "upload", archive], ours.empty).cost()
            line = count * megabytes * 1e6 / LINE_BYTES_A_SECOND
            row(f"{count} of {megabytes} MB", cost, f"{line:.3g} s", f"{line / cost.seconds:.0%}")
