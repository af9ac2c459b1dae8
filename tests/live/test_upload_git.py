"""`oaigen publish` to a git branch, with real repositories and the stand-in for GitHub Pages."""

import base64
import contextlib
import os
import shutil
import ssl
import subprocess
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import quote
from urllib.request import urlopen

import pytest
import yaml

from hosts import OAIGEN, Place, pages, settings
from manual import blocks, section
from terminal import converse
from tools import oaigen, run
from uploads import ssh

TOKEN = "token-of-ada's $HOME"
SCAN = b"%PDF" + os.urandom(300_000)


def git(folder, *arguments):
    own = ["-c", "user.name=Ada", "-c", "user.email=ada@example.org", "-c", "safe.directory=*"]
    return run("git", "-C", folder, *own, *arguments, env={"PATH": os.environ["PATH"]})


class GitHub:
    """A repository, whose branch is served once Pages is switched on."""

    def __init__(self, folder):
        self.folder, self.bare = folder, folder / "site.git"
        self.place = Place.new("github-pages", "/archive/")
        (folder / "public").mkdir(parents=True)
        git(folder, "init", "--bare", self.bare)
        git(self.bare, "config", "uploadpack.allowFilter", "true")

    def hook(self, name, script):
        (self.bare / "hooks" / name).write_text(f"#!/bin/sh\n{script}\n")
        (self.bare / "hooks" / name).chmod(0o755)

    def switch_on(self):
        public = self.folder / "public"
        self.hook("post-receive", f"rm -rf {public}/*; git archive gh-pages | tar -xC {public}")
        if git(self.bare, "branch"):
            run("hooks/post-receive", cwd=self.bare, env={"PATH": os.environ["PATH"]})

    def tip(self):
        return git(self.bare, "for-each-ref", "refs/heads/gh-pages")

    def names(self):
        return set(git(self.bare, "ls-tree", "-rz", "--name-only", "gh-pages")[:-1].split("\0"))

    def commit(self, branch, files):
        """Commits as someone does on github.com. A file whose text is None is deleted."""
        clone = self.folder / "clone"
        shutil.rmtree(clone, ignore_errors=True)
        git(self.folder, "clone", self.bare, clone)
        exists = git(self.bare, "branch", "--list", branch)
        git(clone, "switch", *([] if exists else ["--orphan"]), branch)
        for name, text in files.items():
            (clone / name).parent.mkdir(exist_ok=True)
            (clone / name).unlink() if text is None else (clone / name).write_text(text)
        git(clone, "add", "--all")
        git(clone, "commit", "-m", "By hand")
        git(clone, "push", "origin", branch)

    def page(self, path):
        with urlopen(self.place.site + path, timeout=30) as reply:
            return reply.read()


@pytest.fixture
def github(tmp_path, monkeypatch):
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", str(tmp_path / "gitconfig"))
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")
    github = GitHub(tmp_path / "github")
    with pages(github.folder, github.place):
        yield github


@pytest.fixture
def archive(tmp_path, github):
    """Two items and a private note, with the settings that the manual gives."""
    archive = tmp_path / "archive"
    flags = ["--name", "Riverside", "--email", "ada@riverside.org", "--site", github.place.site]
    oaigen("init", archive, *flags, "--repository-id", "riverside.org")
    given = yaml.safe_load(blocks(section("github-pages.md", "1. Publish the site"), "yaml")[0])
    settings(archive, **given | {"site": github.place.site, "upload": f"git+file://{github.bare}"})
    (archive / "items/mill.yaml").write_text("title: Mill\nprivate: From the Alders\n")
    (archive / "items/weir.yaml").write_text("title: Weir\n")
    (archive / "static").mkdir()
    (archive / "static/guide.pdf").write_bytes(SCAN)
    return archive


def edit(archive, title, item="mill"):
    (archive / f"items/{item}.yaml").write_text(f"title: {title}\n")


def upload(archive, **options):
    oaigen("build", archive)
    return oaigen("upload", archive, **options)


def test_publish_edit_and_withdraw(archive, github):
    first = oaigen("publish", archive, status=1)
    assert "Deploy from a branch" in first and "`site` in oaigen.yaml is wrong" not in first
    assert "may be switched off" in oaigen("publish", archive, "--wait", "0s", status=1)
    github.switch_on()
    before = github.tip()
    assert "Deploy from a branch" not in oaigen("publish", archive)
    assert github.tip() == before

    edit(archive, "Old mill")
    (archive / "items/weir.yaml").write_text("title: Weir\nstatus: withdrawn\n")
    (archive / "static/guide.pdf").unlink()
    oaigen("publish", archive)
    oaigen("verify", archive)
    assert b"Old mill" in github.page("items/mill.html")
    assert git(github.bare, "rev-list", "--count", "--all") == "1\n"
    built = {str(it.relative_to(archive / "public")) for it in (archive / "public").rglob("*")}
    assert github.names() == {it for it in built if (archive / "public" / it).is_file()} - {
        ".oaigen-files"
    }
    assert ".nojekyll" in github.names()
    run("git", "-C", github.bare, "grep", "-e", "Weir", "-e", "Alders", "gh-pages", status=1)
    git(github.bare, "fsck", "--strict")


def test_the_users_git_changes_nothing_and_is_not_changed(archive, github, tmp_path):
    (tmp_path / "attributes").write_text("* text eol=lf filter=spoil\n")
    (tmp_path / "ignore").write_text("*.html\n")
    (tmp_path / "pre-push").write_text("#!/bin/sh\nexit 1\n")
    (tmp_path / "pre-push").chmod(0o755)
    (tmp_path / "gitconfig").write_text(f"""
        [core]
            autocrlf = true
            attributesFile = {tmp_path}/attributes
            excludesFile = {tmp_path}/ignore
            hooksPath = {tmp_path}
        [filter "spoil"]
            clean = echo spoiled
        [commit]
            gpgSign = true
        [push]
            gpgSign = true
        [user]
            useConfigOnly = true
        """)
    (archive / "static/Año 1.txt").write_bytes(b"one\r\ntwo\n")
    git(archive, "init")
    git(archive, "add", "items")
    own = {path: path.read_bytes() for path in (archive / ".git").rglob("*") if path.is_file()}
    in_a_hook = {"GIT_DIR": f"{archive}/.git", "GIT_INDEX_FILE": f"{archive}/.git/index"}
    upload(archive, env=os.environ | in_a_hook)
    before = github.tip()
    upload(archive)
    github.switch_on()
    assert github.page("A%C3%B1o%201.txt") == b"one\r\ntwo\n" and github.tip() == before
    assert b"Mill" in github.page("items/mill.html")
    assert own == {it: it.read_bytes() for it in (archive / ".git").rglob("*") if it.is_file()}


def test_a_colleagues_newer_push_is_not_lost(archive, github, tmp_path):
    # Pages is still off, so only the branch can tell one keeper of the other.
    upload(archive)
    colleague = shutil.copytree(archive, tmp_path / "colleague")
    edit(colleague, "New weir", "weir")
    oaigen("build", colleague)
    edit(archive, "Old mill")
    oaigen("build", archive)
    # The colleague's push lands while ours is under way.
    github.hook(
        "pre-receive",
        f'rm "$0"; env -i PATH="$PATH" {OAIGEN} upload {colleague} >/dev/null 2>&1 </dev/null',
    )
    assert "lacks" in oaigen("upload", archive, status=1)
    assert "New weir" in git(github.bare, "show", "gh-pages:items/weir.html")
    assert "lacks" in oaigen("upload", archive, status=1)

    github.switch_on()
    shutil.copy(colleague / "items/weir.yaml", archive / "items")
    oaigen("publish", archive)
    assert b"New weir" in github.page("items/weir.html")
    assert b"Old mill" in github.page("items/mill.html")


def test_the_cname_is_kept_and_other_work_is_refused(archive, github):
    github.commit("gh-pages", {"index.html": "A blog"})
    assert "index.html" in upload(archive, status=1)
    github.commit("gh-pages", {"index.html": None, "CNAME": "old.example.org"})
    upload(archive)
    github.commit("gh-pages", {"CNAME": "archive.example.org"})
    for title in ("Old mill", "Older mill"):
        edit(archive, title)
        upload(archive)
        assert git(github.bare, "show", "gh-pages:CNAME") == "archive.example.org"
        assert git(github.bare, "rev-list", "--count", "gh-pages") == "1\n"

    github.commit("gh-pages", {"notes.md": "Mine"})
    before = github.tip()
    said = upload(archive, status=1)
    assert "notes.md" in said and "CNAME" not in said and github.tip() == before
    settings(archive, upload=f"git+file://{github.bare}#site")
    assert "choose site and" in upload(archive)
    assert github.tip() == before


def test_a_private_archive_does_not_share_its_repository(archive, github):
    github.commit("main", {"README.md": "Our site"})
    upload(archive)
    git(archive, "init")
    git(archive, "remote", "add", "origin", github.bare)
    assert "is a remote of" in upload(archive, status=1)
    git(archive, "remote", "remove", "origin")
    for text in ("name: Riverside", None):
        github.commit("main", {"old/oaigen.yaml": text})
        assert "holds an archive" in upload(archive, status=1)

    settings(archive, source_is_private=None)
    assert "hides nothing" in oaigen("publish", archive, status=1)
    edit(archive, "Mill")
    upload(archive)


def test_a_file_past_githubs_limit_is_refused_beforehand(archive, github):
    with (archive / "static/film.mp4").open("wb") as film:
        film.truncate(100 * 2**20 + 1)
    assert "film.mp4" in upload(archive, status=1) and not github.tip()


def test_a_refusal_is_shown_and_not_tried_again(archive, github):
    github.hook("pre-receive", "echo . >> tries; echo The branch is protected; exit 1")
    assert "The branch is protected" in upload(archive, status=2)
    assert (github.bare / "tries").read_text() == ".\n"
    shutil.rmtree(github.bare)
    assert "no such repository" in upload(archive, status=2)


@contextlib.contextmanager
def https(github):
    """git's own HTTP back end. Anyone may read, a push needs TOKEN, and `cuts` pushes are cut."""

    class Backend(BaseHTTPRequestHandler):
        def do_GET(self):
            body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            path, _, query = self.path.partition("?")
            sign_in = base64.b64decode(self.headers.get("Authorization", "")[6:]).decode()
            if "receive-pack" in self.path and sign_in.partition(":")[2] != TOKEN:
                self.wfile.write(b"HTTP/1.0 401 No\r\nWWW-Authenticate: Basic\r\n\r\n")
                return
            if path.endswith("receive-pack") and server.cuts:
                server.cuts -= 1
                if server.stalls:
                    self.rfile.read()
                return
            request = {
                "PATH": os.environ["PATH"],
                "GIT_PROJECT_ROOT": str(github.folder),
                "GIT_HTTP_EXPORT_ALL": "1",
                "REMOTE_USER": "ada",
                "REQUEST_METHOD": self.command,
                "PATH_INFO": path,
                "QUERY_STRING": query,
                "CONTENT_TYPE": self.headers.get("Content-Type", ""),
                "HTTP_CONTENT_ENCODING": self.headers.get("Content-Encoding", ""),
                "GIT_PROTOCOL": self.headers.get("Git-Protocol", ""),
            }
            reply = subprocess.check_output(["git", "http-backend"], input=body, env=request)
            server.traffic += len(body) + len(reply)
            head, _, content = reply.partition(b"\r\n\r\n")
            length = f"HTTP/1.0 200 OK\r\nContent-Length: {len(content)}\r\n".encode()
            self.wfile.write(length + head + b"\r\n\r\n" + content)

        do_POST = do_GET

        def log_message(self, *_):
            pass

    key, certificate = github.folder / "key.pem", github.folder / "certificate.pem"
    request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=localhost"
    names = ["-addext", "subjectAltName=IP:127.0.0.1"]
    run("openssl", *request.split(), *names, "-keyout", key, "-out", certificate)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(certificate, key)
    with ThreadingHTTPServer(("127.0.0.1", 0), Backend) as server:
        server.socket = tls.wrap_socket(server.socket, server_side=True)
        server.cuts, server.stalls, server.traffic = 0, False, 0
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield server, certificate
        finally:
            server.shutdown()


@pytest.fixture
def server(archive, github, monkeypatch):
    with https(github) as (server, certificate):
        monkeypatch.setenv("GIT_SSL_CAINFO", str(certificate))
        monkeypatch.setenv("OAIGEN_UPLOAD_KEY", TOKEN)
        settings(archive, upload=f"git+https://127.0.0.1:{server.server_port}/site.git")
        yield server


def test_after_an_edit_the_other_files_travel_neither_way(archive, github, server):
    upload(archive)
    assert server.traffic > len(SCAN)
    for title in ("Old mill", "Older mill"):
        server.traffic = 0
        edit(archive, title)
        upload(archive)
        assert server.traffic < len(SCAN) / 4
        assert title in git(github.bare, "show", "gh-pages:items/mill.html")
        github.commit("gh-pages", {"CNAME": title})


def test_a_cut_push_is_tried_again(archive, github, server):
    server.cuts = 100
    assert "git push did not finish" in upload(archive, status=2) and not github.tip()
    server.cuts = 1
    upload(archive)
    assert "guide.pdf" in github.names()


def test_a_stalled_push_is_tried_again(archive, github, server, monkeypatch):
    # git's own way to shorten the minute for which it waits.
    monkeypatch.setenv("GIT_HTTP_LOW_SPEED_TIME", "2")
    server.cuts, server.stalls = 1, True
    assert "too slow" in upload(archive, timeout=100)
    assert "guide.pdf" in github.names()


def test_by_ssh_with_the_users_own_key(archive, github, tmp_path):
    # This sshd does not pass GIT_PROTOCOL on, so git falls back to its older protocol.
    with ssh(tmp_path / "sshd", github.folder, "agent", shell=True) as account:
        address = account.upload_to.replace("sftp", "git+ssh").replace("public/", "site.git")
        settings(archive, upload=address)
        options = f"-F none -o UserKnownHostsFile={tmp_path}/known -o StrictHostKeyChecking=no"
        own = os.environ | {"GIT_SSH_COMMAND": f"ssh {options} -o BatchMode=yes"}
        assert "could not sign in" in upload(archive, env=own | {"SSH_AUTH_SOCK": ""}, status=2)
        for title in ("Mill", "Old mill"):
            edit(archive, title)
            upload(archive, env=own | account.env)
            assert title in git(github.bare, "show", "gh-pages:items/mill.html")


def test_signing_in(archive, github, server, tmp_path, monkeypatch):
    stored = tmp_path / "stored"
    (tmp_path / "gitconfig").write_text(f"[credential]\nhelper = store --file {stored}\n")
    said = upload(archive, env=os.environ | {"OAIGEN_UPLOAD_KEY": "sesame"}, status=2)
    assert "could not sign in" in said and "sesame" not in said
    assert TOKEN not in upload(archive) and not stored.exists()

    monkeypatch.delenv("OAIGEN_UPLOAD_KEY")
    edit(archive, "Old mill")
    assert "OAIGEN_UPLOAD_KEY" in upload(archive, status=2)
    converse(["upload", archive], [("Access token", f"{TOKEN}\r")], env=dict(os.environ))
    assert "Old mill" in git(github.bare, "show", "gh-pages:items/mill.html")

    stored.write_text(f"https://ada:{quote(TOKEN)}@127.0.0.1:{server.server_port}\n")
    edit(archive, "Older mill")
    upload(archive)
    assert "Older mill" in git(github.bare, "show", "gh-pages:items/mill.html")
