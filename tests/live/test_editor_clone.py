"""The editor's Publish screen with the real git and ssh: in a clone, and at a first upload."""

import contextlib
import html
import os
import re
import time
from http.cookiejar import CookieJar
from urllib.error import HTTPError
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener

import pytest

import tools
from hosts import Place, running
from tools import make_archive, oaigen, run
from uploads import account, ssh

# Nobody has told this git a name, as on a volunteer's computer.
ENV = os.environ | {"GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_NOSYSTEM": "1"}
SETTINGS = """\
name: Test archive
site: https://archive.example.org/
admin_email: keeper@example.org
repository_id: example.org
host: php
"""


class Editor:
    def __init__(self, address):
        self.origin = address.split("/?")[0]
        self.opener = build_opener(HTTPCookieProcessor(CookieJar()), ProxyHandler({}))
        self.pages = []
        self.open(address)

    def open(self, request):
        """The page that the request leads to, once it has stopped waiting."""
        for _ in range(2000):
            try:
                reply = self.opener.open(request)
            except HTTPError as refusal:
                reply = refusal
            with reply:
                self.pages.append(reply.read().decode())
            if "data-poll" not in self.pages[-1]:
                return html.unescape(self.pages[-1])
            request = reply.url
            time.sleep(0.05)
        raise TimeoutError(request)

    def review(self):
        return self.open(f"{self.origin}/publish")

    def submit(self, path="/publish", **fields):
        """Sends the last page's form."""
        hidden = re.findall(r'<input type="hidden" name="(\w+)" value="([^"]*)"', self.pages[-1])
        form = urlencode({name: html.unescape(value) for name, value in hidden} | fields)
        return self.open(Request(self.origin + path, form.encode(), {"Origin": self.origin}))


@contextlib.contextmanager
def editing(archive, **more):
    with tools.editor(archive, env=ENV | more) as (address, _):
        yield Editor(address)


def git(folder, *arguments):
    name = ("-c", "user.name=Someone", "-c", "user.email=someone@example.org")
    return run("git", "-C", folder, *name, *arguments, env=ENV)


def write(folder, path, text):
    (folder / path).parent.mkdir(parents=True, exist_ok=True)
    (folder / path).write_text(text)


def commit_and_push(folder):
    git(folder, "add", "--all")
    git(folder, "commit", "-m", "Work")
    git(folder, "push", "origin", "HEAD:main")


def files_on(remote):
    return set(git(remote, "ls-tree", "-r", "--name-only", "main").splitlines())


@pytest.fixture
def remote(tmp_path):
    git(tmp_path, "init", "--bare", "--initial-branch=main", "remote.git")
    return tmp_path / "remote.git"


@pytest.fixture
def new_clone(tmp_path, remote):
    """An archive of which nothing is committed. It has no .gitignore."""
    git(tmp_path, "clone", remote, "clone")
    clone = tmp_path / "clone"
    write(clone, "oaigen.yaml", SETTINGS)
    write(clone, ".github/workflows/publish.yml", "name: Publish\n")
    for name in ("a", "b"):
        write(clone, f"items/{name}.yaml", f"title: Item {name}\n")
    return clone


@pytest.fixture
def clone(new_clone):
    commit_and_push(new_clone)
    return new_clone


@pytest.fixture
def workflow(tmp_path, remote, clone):
    """Another clone, which has pushed a ledger since."""
    git(tmp_path, "clone", remote, "workflow")
    oaigen("build", tmp_path / "workflow", "--offline")
    git(tmp_path / "workflow", "add", "oaigen.lock")
    git(tmp_path / "workflow", "commit", "-m", "Update the ledger")
    git(tmp_path / "workflow", "push")
    return tmp_path / "workflow"


def test_a_first_push_leaves_out_what_is_built(remote, new_clone):
    oaigen("build", new_clone, "--offline")
    write(new_clone, ".oaigen-editor/uploads/donors.csv", "Name")
    with editing(new_clone) as editor:
        assert "Item a" in editor.review()
        assert "Your changes are on GitHub" in editor.submit()
    others = {"oaigen.yaml", "oaigen.lock", ".github/workflows/publish.yml"}
    assert files_on(remote) == {"items/a.yaml", "items/b.yaml"} | others


def test_a_clone_that_is_behind_loses_nothing(remote, clone, workflow):
    write(clone, "items/-c *ö.yaml", "id: c\ntitle: A new map\n")
    (clone / "items/b.yaml").unlink()
    with editing(clone) as editor:
        page = editor.review()
        assert "A new map" in page and "items/b.yaml" in page and "Item a" not in page
        assert "Run workflow" in editor.submit()
        assert "Nothing has changed" in editor.review()
        assert "This folder is up to date" in editor.submit()
    assert git(remote, "show", "main:items/-c *ö.yaml") == "id: c\ntitle: A new map\n"
    assert "items/b.yaml" not in files_on(remote)
    assert (clone / "oaigen.lock").read_text() == (workflow / "oaigen.lock").read_text()
    assert git(clone, "rev-parse", "HEAD") == git(remote, "rev-parse", "main")


def test_a_push_that_is_overtaken_is_repeated(remote, clone, workflow):
    git(workflow, "commit", "--allow-empty", "-m", "Deploy again")
    # Git runs this hook once the editor has fetched, and before it pushes.
    hook = f'#!/bin/sh\nenv -i PATH="$PATH" git -C {workflow} push --quiet\n'
    write(clone, ".git/hooks/post-commit", hook)
    (clone / ".git/hooks/post-commit").chmod(0o755)
    write(clone, "items/c.yaml", "title: A new map\n")
    with editing(clone) as editor:
        editor.review()
        assert "Your changes are on GitHub" in editor.submit()
    assert "items/c.yaml" in files_on(remote) and "Deploy again" in git(remote, "log", "main")


def test_a_conflict_sends_nothing_and_keeps_both_sides(remote, clone, workflow):
    write(workflow, "items/a.yaml", "title: Theirs\n")
    git(workflow, "commit", "--all", "-m", "Retitle")
    git(workflow, "push")
    write(clone, "items/a.yaml", "title: Ours\n")
    with editing(clone) as editor:
        editor.review()
        assert "changed the same lines" in editor.submit()
        assert (clone / "items/a.yaml").read_text() == "title: Ours\n"
        assert git(remote, "show", "main:items/a.yaml") == "title: Theirs\n"
        assert "1 file committed earlier" in editor.review()


def test_only_what_was_listed_is_committed(remote, clone):
    write(clone, "items/c.yaml", "title: A new map\n")
    with editing(clone) as editor:
        editor.review()
        write(clone, "items/c.yaml", "title: A new map\nprivate: The donor's address\n")
        assert "has changed since you saw this page" in editor.submit()
    assert "items/c.yaml" not in files_on(remote)
    assert git(clone, "rev-parse", "HEAD") == git(remote, "rev-parse", "main")


@pytest.mark.parametrize("is_private", [False, True])
def test_it_asks_before_it_shows_what_the_site_hides(remote, clone, is_private):
    write(clone, "oaigen.yaml", f"{SETTINGS}source_is_private: {str(is_private).lower()}\n")
    write(clone, "items/c.yaml", "title: Not ready\nstatus: draft\nfile: c.txt\n")
    write(clone, "items/d.yaml", "title: A gift\nprivate: The donor's address\n")
    write(clone, "files/c.txt", "A scan")
    write(clone, "inbox/donors.csv", "Name")
    with editing(clone) as editor:
        page = editor.review()
        for kind in ("1 draft", "1 item with staff-only", "1 original scan", "1 other file"):
            assert (kind in page) != is_private
        editor.submit()
        assert ("items/c.yaml" in files_on(remote)) == is_private
        if not is_private:
            assert "Nothing was published" in editor.submit(expose="no")
            assert "Your changes are on GitHub" in editor.submit(expose="yes")


def test_it_shows_a_scan_that_the_commit_opens_and_asks_about_a_draft_page(clone):
    write(clone, "items/c.yaml", "title: A letter\nfile: c.txt\nstatus: draft\n")
    write(clone, "files/c.txt", "A scan")
    git(clone, "add", "--all")
    git(clone, "commit", "-m", "Add a draft")
    git(clone, "push")
    write(clone, "items/c.yaml", "title: A letter\nfile: c.txt\n")
    write(clone, "pages/about.md", "---\nstatus: draft\n---\nNot ready\n")
    with editing(clone) as editor:
        page = editor.review()
    assert "files/c.txt" in page.split('<section id="new_files">')[1].split("</section>")[0]
    assert "1 draft" in page


def test_a_new_server_of_git_is_asked_about(tmp_path, remote, clone):
    home, known = tmp_path / "home", tmp_path / "known_hosts"
    git(tmp_path, "clone", "--bare", remote, home / "archive.git")
    write(clone, "items/c.yaml", "title: A new map\n")
    command = f"ssh -F none -o UserKnownHostsFile={known} -i {tmp_path}/server/keeper"
    with (
        ssh(tmp_path / "server", home, "key", shell=True) as server,
        editing(clone, GIT_SSH_COMMAND=command) as editor,
    ):
        address = f"ssh://keeper@127.0.0.1:{server.port}{home}/archive.git"
        git(clone, "remote", "set-url", "origin", address)
        editor.review()
        assert run("ssh-keygen", "-lf", tmp_path / "server/host.pub").split()[1] in editor.submit()
        assert not known.exists()
        assert "Your changes are on GitHub" in editor.submit("/publish/reply")


@pytest.mark.parametrize("way", ["sftp password", "sftp key", "ftps"])
def test_the_server_and_its_secret_are_asked_for_once(tmp_path, way):
    archive, home, place = tmp_path / "archive", tmp_path / "home", Place.new("apache")
    make_archive(archive, "--items", 3)
    place.configure(archive)
    with (
        account(tmp_path / "server", home, way) as server,
        running(home, place),
        editing(archive, OAIGEN_UPLOAD_TO=server.upload_to, **server.env) as editor,
    ):

        def publish():
            editor.review()
            page = editor.submit()
            if way != "ftps" and not (archive / "server-keys.txt").exists():
                known = run("ssh-keygen", "-lf", tmp_path / "server/host.pub").split()[1]
                assert "your server?" in page and known in page
                page = editor.submit("/publish/reply")
            return page

        assert "Password for keeper" in publish()
        assert "You cancelled" in editor.submit("/publish/reply", cancel="yes")
        publish()
        assert "did not finish" in editor.submit("/publish/reply", password="mistyped")
        assert not any((home / "public").iterdir())
        assert "never uploaded" in editor.review()
        publish()
        field = "private_key" if way == "sftp key" else "password"
        page = editor.submit("/publish/reply", **{field: server.upload_key})
        assert "Your site is up to date" in page
        assert "Your site is up to date" in publish()
    shown = html.unescape("".join(editor.pages)).encode()
    stored = b"".join(path.read_bytes() for path in archive.rglob("*") if path.is_file())
    for line in server.upload_key.encode().splitlines():
        assert line not in shown + stored
