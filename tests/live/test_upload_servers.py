"""`oaigen publish` uploads to real servers, with a real web server in front of the folder."""

import contextlib
import os
import random
import re
import shutil
import signal
import subprocess
from dataclasses import dataclass, replace
from pathlib import Path
from urllib.request import urlopen

import pytest

from hosts import OAIGEN, Place, running
from relay import Relay
from terminal import converse
from tools import ask, make_archive, oaigen, run
from uploads import PASSWORD, Account, account

WAYS = ["sftp key", "sftp password", "sftp agent", "sftp plain", "ftps"]
# One way for each kind of server.
SERVERS = ["sftp password", "ftps"]
AWKWARD = "-a $(touch ran) *[1] 'ö\";.txt"


@dataclass
class Site:
    archive: Path
    live: Path
    place: Place
    server: Account

    def env(self, port=None, **more):
        return os.environ | self.server.variables(port) | more

    def oaigen(self, command, port=None, status=0, **more):
        said = oaigen(command, self.archive, env=self.env(port, **more), status=status)
        assert not any(line in said for line in self.server.upload_key.splitlines())
        return said

    def start(self, port=None):
        command, env = [OAIGEN, "upload", self.archive], self.env(port)
        streams = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
        return subprocess.Popen(command, env=env, start_new_session=True, **streams)

    def build(self, seed, size=100_000):
        """Builds a site in which ten scans, which cannot be compressed, are new."""
        dice = random.Random(seed)
        for number in range(10):
            (self.archive / f"static/scans/{number}.bin").write_bytes(dice.randbytes(size))
        oaigen("build", self.archive)
        return files_in(self.archive / "public")

    def assert_is_up_to_date(self):
        built, live = files_in(self.archive / "public"), files_in(self.live)
        assert [name for name in built if live.get(name) != built[name]] == []
        assert set(live) - set(built) == {"oaigen/uploaded.json"}


def files_in(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and path.name != ".oaigen-files")
    return {str(path.relative_to(folder)): path.read_bytes() for path in files}


@pytest.fixture
def home(tmp_path):
    return tmp_path / "home"


@pytest.fixture
def site(tmp_path, home, way):
    archive, place = tmp_path / "archive", Place.new("apache")
    make_archive(archive, "--items", 20)
    (archive / "static/scans").mkdir(parents=True)
    place.configure(archive)
    with account(tmp_path / "server", home, way) as server, running(home, place):
        yield Site(archive, home / "public", place, server)


@pytest.mark.parametrize("way", WAYS)
def test_publish_edit_withdraw_and_verify(site):
    item, note = site.archive / "items/weir.yaml", site.archive / "static/scans" / AWKWARD
    item.write_text("title: The old weir\n")
    note.write_text("Notes")
    (site.archive / "static/empty.txt").touch()
    site.oaigen("publish")
    site.assert_is_up_to_date()
    # The web server here is the account's own user. On many hosts it is not.
    for path in site.live.rglob("*"):
        needed = 0o005 if path.is_dir() else 0o004
        assert path.stat().st_mode & needed == needed, path
    records = "verb=ListRecords&metadataPrefix=oai_dc"
    assert b"The old weir" in ask(site.place.base_url, records)

    item.write_text("title: The new weir\n")
    untouched = (site.live / "empty.txt").stat().st_ino
    site.oaigen("publish")
    assert b"The new weir" in ask(site.place.base_url, records)
    assert (site.live / "empty.txt").stat().st_ino == untouched

    item.write_text("title: The new weir\nstatus: withdrawn\n")
    note.unlink()
    site.oaigen("publish")
    site.assert_is_up_to_date()
    assert b"The new weir" not in b"".join(files_in(site.live).values())
    assert b'"deleted"' in ask(site.place.base_url, records)
    oaigen("verify", site.archive)
    for line in site.server.upload_key.encode().splitlines():
        assert line not in b"".join(files_in(site.archive).values())


@pytest.mark.parametrize("way", SERVERS)
def test_what_is_not_the_archives_stays(site):
    """Its name is not even UTF-8, and it is one of more than a first listing holds."""
    strangers = [site.live / os.fsdecode(b"caf\xe9 %d.html" % number) for number in range(900)]
    for path in strangers:
        path.touch()
    (site.live / "index.html").write_text("A blog")
    site.build(0)
    assert "index.html" in site.oaigen("upload", status=1)
    assert (site.live / "index.html").read_text() == "A blog"
    (site.live / "index.html").unlink()
    site.oaigen("upload")
    assert all(path.exists() for path in strangers)


@pytest.mark.parametrize("way", SERVERS)
def test_an_upload_that_is_killed_shows_no_half_file_and_the_next_goes_on(site):
    site.build(0)
    site.oaigen("upload")
    old = site.build(1)
    with Relay(site.server.port) as whole:
        site.oaigen("upload", whole.port)
    dice = random.Random(23)
    # Most bytes are the scans', so half of the moments are put among the last requests.
    moments = [dice.random() for _ in range(3)] + [1 - dice.random() / 400 for _ in range(3)]
    for seed, moment in enumerate(moments, 2):
        new = site.build(seed)
        with Relay(site.server.port, whole.sent * moment) as relay:
            child = site.start(relay.port)
            relay.event = lambda child=child: os.killpg(child.pid, signal.SIGKILL) or "cut"
            child.communicate()
        assert child.returncode == -signal.SIGKILL or moment > 0.9
        for name in (name for name in new if name.startswith("scans/")):
            with urlopen(site.place.site + name) as answer:
                assert answer.read() in (old[name], new[name])
        assert b"<record>" in ask(site.place.base_url, "verb=ListRecords&metadataPrefix=oai_dc")
        site.oaigen("upload")
        site.assert_is_up_to_date()
        old = new


@pytest.mark.parametrize("fault", ["cut", "stall"])
@pytest.mark.parametrize("way", SERVERS)
def test_a_line_that_fails_once_is_tried_again(site, fault):
    site.build(0)
    with Relay(site.server.port) as whole:
        site.oaigen("upload", whole.port)
    for path in site.live.iterdir():
        shutil.rmtree(path) if path.is_dir() else path.unlink()
    with Relay(site.server.port, whole.sent * 0.7, lambda: fault) as relay:
        site.oaigen("upload", relay.port)
    assert relay.connections > whole.connections
    assert relay.sent < whole.sent * 1.6, "what had arrived was sent again"
    site.assert_is_up_to_date()


@contextlib.contextmanager
def small_disk(folder, size):
    folder.mkdir(exist_ok=True)
    run("mount", "-t", "tmpfs", "-o", f"size={size},mode=755", "none", folder)
    try:
        yield
    finally:
        run("umount", "--lazy", folder)


@pytest.mark.parametrize("way", SERVERS)
def test_a_full_disk_leaves_the_site_as_it_was(site):
    with small_disk(site.live, "4m"):
        run("chown", "www-data:", site.live)
        old = site.build(0)
        site.oaigen("upload")
        site.build(1, size=500_000)
        assert "full" in site.oaigen("upload", status=2)
        assert old.items() <= files_in(site.live).items()
        run("mount", "-o", "remount,size=20m", site.live)
        site.oaigen("upload")
        site.assert_is_up_to_date()


@pytest.mark.parametrize("way", SERVERS)
def test_a_wrong_password_is_tried_once(site):
    site.build(0)
    with Relay(site.server.port) as relay:
        said = site.oaigen("upload", relay.port, status=2, OAIGEN_UPLOAD_KEY="hunter2")
    assert "password" in said and "hunter2" not in said and relay.connections == 1
    assert not files_in(site.live) and not (site.archive / "server-keys.txt").exists()


@pytest.mark.parametrize("way", ["sftp password"])
def test_without_a_key_the_password_is_asked_for(site):
    site.build(0)
    assert "set OAIGEN_UPLOAD_KEY" in site.oaigen("upload", status=2, OAIGEN_UPLOAD_KEY="")
    dialogue = [("Password for keeper@127.0.0.1", f"{PASSWORD}\n")]
    converse(["upload", site.archive], dialogue, env=site.env(OAIGEN_UPLOAD_KEY=""))
    site.assert_is_up_to_date()


@pytest.mark.parametrize("way", ["sftp key"])
def test_a_missing_folder_and_a_broken_key_are_named(site):
    site.build(0)
    elsewhere = f"{site.server.upload_to}/typo"
    assert "has no folder" in site.oaigen("upload", status=2, OAIGEN_UPLOAD_TO=elsewhere)
    half = site.server.upload_key[:200]
    assert "key is whole" in site.oaigen("upload", status=2, OAIGEN_UPLOAD_KEY=half)


@pytest.mark.parametrize("way", ["sftp password"])
def test_the_servers_key_is_noted_and_a_changed_one_stops_the_upload(site, tmp_path):
    site.build(0)
    noted, real = site.archive / "server-keys.txt", tmp_path / "server/host.pub"
    assert run("ssh-keygen", "-lf", real).split()[1] in site.oaigen("upload")
    assert noted.read_text().split() == real.read_text().split()[:2]

    # oaigen 0.2.0 noted a key of each type, and Windows may have changed the line ends.
    run("ssh-keygen", "-q", "-N", "", "-C", "", "-t", "ecdsa", "-f", tmp_path / "other")
    several = f"\ufeff{noted.read_text()}{(tmp_path / 'other.pub').read_text()}"
    noted.write_text(several, newline="\r\n")
    assert "SHA256:" not in site.oaigen("upload")

    with account(tmp_path / "new-server", tmp_path / "new-home", "sftp password") as site.server:
        said = site.oaigen("upload", status=2)
        assert re.search(r"\(SHA256:\S{43}\) is not the one noted in server-keys.txt", said)
        assert not files_in(tmp_path / "new-home") and noted.read_text() == several
        noted.unlink()
        assert "SHA256:" in site.oaigen("upload")


@pytest.mark.parametrize("way", SERVERS)
def test_two_keepers_at_once_take_turns(site, tmp_path):
    site.build(0)
    site.oaigen("upload")
    site.build(1)
    with Relay(site.server.port) as whole:
        site.oaigen("upload", whole.port)
    site.build(2)
    theirs = replace(site, archive=shutil.copytree(site.archive, tmp_path / "colleague"))
    theirs.build(3)
    colleague = []

    def start_colleague():
        colleague.append(theirs.start())
        colleague.append(colleague[0].stdout.readline())

    # The first upload is held half way, until the colleague's has found it.
    with Relay(site.server.port, whole.sent / 2, start_colleague) as relay:
        site.oaigen("upload", relay.port)
    child, notice = colleague
    assert "Another upload to this site is under way" in notice
    said = child.communicate()[0]
    assert child.returncode == 0, said
    theirs.assert_is_up_to_date()
