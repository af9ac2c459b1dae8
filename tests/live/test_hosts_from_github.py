"""The same workflow publishes from a private repository to every other host."""

import hashlib
import json
import os
import re
import shutil
from pathlib import Path

import pytest

from github import GitHub
from hosts import LIVE, REPO, Place, running, settings
from runner import ACTION, Run
from tools import ask, oaigen, run
from uploads import account
from uploads_api import NETLIFY_ID, TOKEN, Api

AWKWARD = "-a $(touch ran) *[1] 'ö\";.txt"


def started(tmp_path, place, secrets):
    github = GitHub(tmp_path)
    github.is_private, github.has_pages, github.secrets = True, False, secrets
    answers = ["--name=Riverside", "--email=keeper@example.net", "--repository-id=example.net"]
    answers += [f"--host={place.host}", f"--site={place.site}", f"--action={ACTION}"]
    oaigen("init", github.clone, *answers)
    files = {"items/mill.yaml": "title: Mill\nprivate: From Mrs Secret\n"}
    files |= {"items/weir.yaml": "title: Weir\nfile: weir.txt\n", "files/weir.txt": "A weir"}
    github.commit(files | {f"static/notes/{AWKWARD}": "Notes"})
    return github


def publish(github, env, workflow="publish.yml", passes=True):
    each = Run(github, workflow)
    each.env |= env
    each.start(passes)
    for line in github.secrets["UPLOAD_KEY"].splitlines():
        assert line not in each.log + each.summary + github.git("log", "--patch")
    return each.summary


def secrets_of(server):
    return {"UPLOAD_TO": f"{server.upload_to}\n", "UPLOAD_KEY": server.upload_key}


@pytest.mark.parametrize("way", ["sftp password", "ftps"])
def test_a_shared_host(tmp_path, way):
    place, home = Place.new("php-rewrites", "/archive/"), tmp_path / "home"
    live = home / "public"
    (live / "blog").mkdir(parents=True)
    for name in ("blog/index.html", ".htaccess"):
        (live / name).write_text("# Not the archive's")
    with (
        account(tmp_path / "server", home, way) as server,
        running(home, place),
        started(tmp_path, place, secrets_of(server)).online() as github,
    ):
        assert "already has .htaccess" in publish(github, server.env, passes=False)
        assert {path.name for path in live.iterdir()} == {"blog", ".htaccess"}

        (live / ".htaccess").unlink()
        assert "All is well" in publish(github, server.env)
        assert (live / "notes" / AWKWARD).read_text() == "Notes"
        assert "pending" not in github.read("oaigen.lock")

        (live / "files/beside.txt").write_text("Not the archive's")
        withdrawn = {"items/weir.yaml": "title: Weir\nstatus: withdrawn\n"}
        github.commit(withdrawn | {f"static/notes/{AWKWARD}": None})
        summary = publish(github, server.env, "weekly.yml")
        sent, built = map(int, re.search(r"Sent (\d+) of (\d+)", summary).groups())
        assert sent < built
        assert b'"deleted"' in ask(place.base_url, "verb=ListRecords&metadataPrefix=oai_dc")
    left = {path.name: path.read_bytes() for path in live.rglob("*") if path.is_file()}
    assert not {"weir.txt", AWKWARD, "ran"} & set(left) and b"Secret" not in b"".join(left.values())
    assert "beside.txt" in left and (live / "blog/index.html").exists()


def leave_the_list_of_0_2_0(live):
    """Makes the folder look as if the action of oaigen 0.2.0 had filled it."""
    (live / ".oaigen-files").unlink()
    files = {
        str(path.relative_to(live)): hashlib.sha256(path.read_bytes()).hexdigest()[:32]
        for path in filter(Path.is_file, live.rglob("*"))
    }
    folders = sorted({name.split("/")[0] for name in files if "/" in name})
    (live / "oaigen/uploaded.json").write_text(json.dumps({"files": files, "folders": folders}))


def test_a_server_that_0_2_0_filled_is_carried_on_from(tmp_path):
    place, home = Place.new("php-rewrites", "/archive/"), tmp_path / "home"
    github = started(tmp_path, place, {})
    oaigen("build", github.clone, "--at", "2020-01-01T00:00:00Z")
    live = shutil.move(github.clone / "public", home / "public")
    leave_the_list_of_0_2_0(live)
    (live / "files/beside.txt").write_text("Not the archive's")
    with account(tmp_path / "server", home, "sftp key") as server, running(home, place):
        github.secrets = secrets_of(server)
        key = " ".join((tmp_path / "server/host.pub").read_text().split()[:2]) + "\n"
        workflow = (LIVE / "uploads-publish-0.2.0.yml").read_text()
        github.commit(
            {".github/workflows/publish.yml": workflow, "server-keys.txt": key}
            | {"items/weir.yaml": "title: Weir\nstatus: withdrawn\n"}
        )
        untouched = (live / "notes" / AWKWARD).stat().st_ino
        with github.online():
            assert "All is well" in publish(github, server.env)
    assert not (live / "files/weir.txt").exists() and (live / "files/beside.txt").exists()
    assert (live / "notes" / AWKWARD).stat().st_ino == untouched
    assert github.read("server-keys.txt") == key


def test_the_settings_may_name_the_server_whose_key_is_pushed_before_the_upload(tmp_path):
    place, home = Place.new("php-rewrites", "/archive/"), tmp_path / "home"
    with (
        account(tmp_path / "server", home, "sftp key") as server,
        running(home, place),
        started(tmp_path, place, {"UPLOAD_KEY": server.upload_key}).online() as github,
    ):
        settings(github.clone, upload=server.upload_to)
        github.commit()
        first, pushed, sent = Run(github), [], []
        first.before["Deploy"] = lambda: (
            pushed.extend(github.files()),
            sent.extend((home / "public").iterdir()),
        )
        assert "SHA256:" in first.start().summary and "All is well" in first.summary
        assert {"oaigen.lock", "server-keys.txt"} <= set(pushed) and not sent

        another = (tmp_path / "server/keeper.pub").read_text().split()[:2]
        github.commit({"server-keys.txt": " ".join(another), "items/ford.yaml": "title: Ford\n"})
        assert "server-keys.txt" in publish(github, server.env, passes=False)
        assert "ford" not in github.read("oaigen.lock")
    assert not (home / "public/items/ford.html").exists()


def test_a_private_repository_pushes_its_site_to_the_pages_of_another(tmp_path):
    site = tmp_path / "site.git"
    run("git", "init", "--quiet", "--bare", site)
    with started(tmp_path, Place.new("github-pages"), {}).online() as github:
        own = {"site": github.place.site, "source_is_private": "true"}
        settings(github.clone, upload=f"git+{site.as_uri()}", **own)
        github.commit()
        each = Run(github)
        each.before["Verify"] = lambda: run(
            "git", "clone", "--quiet", "--branch=gh-pages", site, github.live / "public"
        )
        assert "All is well" in each.start().summary
    assert (github.live / "public/items/mill.html").exists() and not each.artifacts


def test_an_rsync_address_is_refused_before_anything_is_committed(tmp_path):
    secrets = {"UPLOAD_TO": "rsync://keeper@127.0.0.1/public", "UPLOAD_KEY": "hunter2"}
    with started(tmp_path, Place.new("php"), secrets).online() as github:
        github.commit({"inbox/new.csv": "id,title\nford,Ford\n"})
        before = github.git("rev-parse", "main")
        assert "`sftp://` in place of `rsync://`" in publish(github, {}, passes=False)
        assert github.git("rev-parse", "main") == before


def test_without_its_secrets_nothing_is_committed(tmp_path):
    with started(tmp_path, Place.new("php"), {}).online() as github:
        settings(github.clone, site=github.place.site)
        github.commit()
        assert "/settings/secrets/actions" in Run(github).start(passes=False).summary
        assert "oaigen.lock" not in github.files()


TOOLS = {
    "cloudflare": ("0123456789abcdef" * 2, REPO),
    "netlify": (NETLIFY_ID, REPO / ".venv/netlify"),
}


@pytest.mark.parametrize("host", TOOLS)
def test_the_hosts_own_tool_deploys(tmp_path, host):
    """The stand-in serves no site, so the run ends where it would test one."""
    (identifier, installed), api = TOOLS[host], Api()
    github = GitHub(tmp_path)
    github.is_private, github.secrets = True, {"UPLOAD_TO": identifier, "UPLOAD_KEY": f"{TOKEN}\n"}
    guide = (REPO / "docs/github.md").read_text().replace("<ACCOUNT>/oaigen", ACTION)
    workflow = re.search(r"```yaml\n(# Publishes.*?)```", guide, re.DOTALL)[1]
    github.commit({".github/workflows/publish.yml": workflow})
    with github.online(), api.online() as env:
        Run(github).start()
        assert f"\nhost: {host}\n" in github.read("oaigen.yaml")
        github.pull()
        own = {"name": "Riverside", "admin_email": "a@example.net", "repository_id": "example.net"}
        settings(github.clone, site=github.place.site, **own)
        github.commit({"items/mill.yaml": "title: Mill\n"})

        deploy = Run(github)
        # So npx finds the version that the action names, or fails.
        (deploy.home / "node_modules").symlink_to(installed / "node_modules")
        node = os.path.dirname(shutil.which("node"))
        deploy.env["PATH"] += f":{node}:{REPO}/.venv/conda/bin"
        deploy.stand_in(
            "npx", f'exec env {" ".join(map("=".join, env.items()))} {node}/npx --offline "$@"'
        )
        deploy.start(passes=False)
    assert "### The live site" in deploy.summary, deploy.summary
    assert TOKEN not in deploy.log + deploy.summary
    assert any(identifier in request for request in api.bodies)
    assert {"items/mill.html", "oaigen/start/root.txt"} <= {name.lstrip("/") for name in api.files}
    assert b"X-Oaigen-Rules" in b"".join(api.bodies.values()), "the endpoint's code was not sent"
