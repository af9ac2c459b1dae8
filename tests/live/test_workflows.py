"""The workflows that `oaigen init` writes, run step by step against a stand-in for GitHub."""

import csv
import io
import json
import os
import re
import shutil
import textwrap
import time
import tomllib
from datetime import UTC, datetime
from pathlib import Path
from urllib.parse import parse_qs, unquote, urlsplit

import pytest
from PIL import Image
from sickle import Sickle
from sickle.oaiexceptions import NoRecordsMatch

from github import GitHub
from hosts import LIVE, OAIGEN, REPO, edge, settings
from runner import ACTION, Run, load
from tools import oaigen, run

PUBLISH = ".github/workflows/publish.yml"
FIRST = {f"item-{number}": f"Item {number}" for number in range(8)}


def items(**titles):
    return {f"items/{name}.yaml": title and f"title: {title}\n" for name, title in titles.items()}


def now():
    return datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")


class Harvester:
    """Asks only for what has changed since its last visit, by its own clock."""

    def __init__(self, base_url):
        self.client, self.since, self.titles = Sickle(base_url), {}, {}

    def visit(self):
        since, self.since = self.since, {"from": now()}
        try:
            records = list(self.client.ListRecords(metadataPrefix="oai_dc", **since))
        except NoRecordsMatch:
            records = []
        for record in records:
            name = record.header.identifier.split(":")[-1]
            self.titles[name] = None if record.deleted else record.metadata["title"][0]
        return self.titles


@pytest.fixture
def empty(tmp_path):
    with GitHub(tmp_path).online() as github:
        yield github


@pytest.fixture
def github(empty):
    """A repository whose eight items were stamped long ago, and have not yet been deployed."""
    answers = ["--name=Riverside", "--email=keeper@example.net", "--repository-id=example.net"]
    oaigen("init", empty.clone, *answers, f"--site={empty.place.site}", f"--action={ACTION}")
    for path, text in items(**FIRST).items():
        (empty.clone / path).write_text(text)
    oaigen("build", empty.clone, "--at", "2020-01-01T00:00:00Z")
    shutil.rmtree(empty.clone / "public")
    empty.commit()
    return empty


@pytest.fixture
def harvester(github):
    """Has harvested the archive, through a worker whose text was copied from a run's summary."""
    summary = Run(github).start().summary
    assert "not yet an OAI-PMH endpoint" in summary
    worker = re.search(r"Worker</summary>\n\n(.*?)\n</details>", summary, re.DOTALL)[1]
    (github.live / "hosting").mkdir()
    (github.live / "hosting/worker.js").write_text(textwrap.dedent(worker))
    with edge(github.live, github.place, github.place.worker_port):
        change_settings(github, base_url=github.place.base_url)
        assert f"Harvesters use `{github.place.base_url}`" in Run(github).start().summary
        harvester = Harvester(github.place.base_url)
        assert harvester.visit() == FIRST
        yield harvester


def change_settings(github, **changes):
    github.pull()
    settings(github.clone, **changes)
    github.commit()


def outwait_the_stamps(github):
    latest = max(re.findall(r"(?m)^item \S+ (\S+)", github.read("oaigen.lock")))
    while now() <= latest:
        time.sleep(0.05)


def test_the_linters_pass(tmp_path):
    oaigen("init", tmp_path, "--action", ACTION)
    run("git", "init", "--quiet", tmp_path)
    actionlint = REPO / ".venv/conda/bin/actionlint"
    run(actionlint, *(REPO / ".github/workflows").iterdir())
    run(actionlint, cwd=tmp_path)
    # It reads an action's definition, and checks the inputs given, only if the action is local.
    shutil.copy(REPO / "action.yml", tmp_path)
    for path in (tmp_path / ".github/workflows").iterdir():
        path.write_text(re.sub(r"uses: (?!actions/)\S+@v\S+", "uses: ./", path.read_text()))
    run(actionlint, cwd=tmp_path)
    run("shellcheck", "--external-sources", *(REPO / "action").glob("*.sh"))


def test_a_volunteer_starts_by_pasting_the_one_file_of_the_guide(empty):
    guide = (REPO / "docs/github.md").read_text().replace("<ACCOUNT>/oaigen", ACTION)
    empty.commit({PUBLISH: re.search(r"```yaml\n(# Publishes.*?)```", guide, re.DOTALL)[1]})
    empty.has_pages = False
    assert "/settings/pages" in Run(empty).start(passes=False).summary

    empty.has_pages = True
    summary = Run(empty).start().summary
    assert {"oaigen.yaml", "inbox/README.md", "files/.gitkeep", "HANDOVER.md"} <= set(empty.files())
    for link in re.findall(r"\]\((\S+/new/main\S+?)\)", summary):
        query = parse_qs(urlsplit(link).query)
        empty.commit({query["filename"][0]: query["value"][0]})

    commands = Run(empty).start(passes=False).commands
    assert sum(line.startswith("::error file=oaigen.yaml,line=") for line in commands) == 3
    assert not empty.deployments

    filled = empty.read("oaigen.yaml").replace("example.org", "riverside.test")
    empty.commit({"oaigen.yaml": filled.replace("Our archive", "Riverside")} | items(mill="Mill"))
    Run(empty, "weekly.yml").start()
    assert "Mill" in (empty.live / "public/bulk/oai_dc.xml").read_text()
    assert list(Run(empty, "export.yml").start().artifacts) == ["items.xlsx"]


def test_a_failed_deploy_is_made_good_by_the_next(github, harvester):
    change_settings(github, publish_delay="1s")
    github.commit(items(mill="Mill", **{"item-0": None}))
    github.mishaps.append(lambda: "deployment_failed")
    assert "Nothing is lost" in Run(github).start(passes=False).summary
    outwait_the_stamps(github)
    assert harvester.visit() == FIRST

    change_settings(github, publish_delay="1h")
    Run(github, "weekly.yml").start()
    assert harvester.visit() == FIRST | {"mill": "Mill", "item-0": None}
    assert "pending" not in github.read("oaigen.lock")


def test_a_cancelled_deploy_can_be_run_again_at_once(github, harvester):
    github.commit(items(mill="Mill"))
    github.mishaps.append(lambda: "deployment_cancelled")
    Run(github).start(passes=False)
    Run(github).start()
    assert harvester.visit() == FIRST | {"mill": "Mill"}


def test_a_late_deploy_is_stamped_and_deployed_again(github, harvester):
    def dawdle():
        outwait_the_stamps(github)
        harvester.visit()
        # So that the second round is in time however slow this machine is.
        change_settings(github, publish_delay="1h")

    change_settings(github, publish_delay="1s")
    github.commit(items(mill="Mill"))
    github.mishaps.append(dawdle)
    late = Run(github).start()
    assert len(late.artifacts) == 2 and harvester.titles == FIRST
    assert harvester.visit() == FIRST | {"mill": "Mill"}
    assert "pending" not in github.read("oaigen.lock")


def test_a_revert_that_takes_the_ledger_back_reaches_the_harvester(github, harvester):
    before = github.git("rev-parse", "main").strip()
    github.commit(items(mill="Mill", **{"item-0": "A mistake"}))
    Run(github).start()
    assert harvester.visit() == FIRST | {"mill": "Mill", "item-0": "A mistake"}

    github.pull()
    github.keeper("revert", "--no-commit", f"{before}..HEAD")
    github.commit()
    assert "mill" not in github.read("oaigen.lock")
    assert "older-copy" in Run(github).start(passes=False).summary
    Run(github, confirm="older-copy").start()
    assert harvester.visit() == FIRST | {"mill": None}


def test_pushes_close_together_are_all_published(github, harvester):
    github.commit(items(mill="Mill"))
    first = Run(github)

    def push_just_before_the_ledger():
        hook = first.workspace / ".git/hooks/pre-commit"
        hook.parent.mkdir(exist_ok=True)
        push = f"env -i git -C {github.clone} push --quiet origin main"
        hook.write_text(f'#!/bin/sh\nrm "$0"\n{push}\n')
        hook.chmod(0o755)
        (github.clone / "items/weir.yaml").write_text("title: Weir\n")
        github.keeper("add", "--all")
        github.keeper("commit", "--message=Add the weir")

    queued = []
    first.before["Build, and commit the ledger"] = push_just_before_the_ledger
    first.before["Verify"] = lambda: (github.commit(items(ford="Ford")), queued.append(Run(github)))
    assert "[rejected]" in first.start().log
    assert first.summary.count("### Build") == 1
    assert harvester.visit() == FIRST | {"mill": "Mill", "weir": "Weir"}
    assert "pending" not in github.read("oaigen.lock")

    assert "1 added, 0 changed" in queued[0].start().summary
    assert harvester.visit() == FIRST | {"mill": "Mill", "weir": "Weir", "ford": "Ford"}


def test_an_answer_confirms_only_what_its_giver_saw(github):
    github.commit(items(**dict.fromkeys(list(FIRST)[:6])))
    assert "item-5" in Run(github).start(passes=False).summary
    Run(github, confirm="renames").start(passes=False)
    overtaken = Run(github, confirm="deletions")
    github.commit(items(**{"item-6": None}))
    assert "answers do not count" in overtaken.start(passes=False).summary
    assert not github.deployments
    assert "7 deleted" in Run(github, confirm="deletions, renames").start().summary


@pytest.mark.parametrize("ref", ["refs/heads/main", "refs/pull/1/merge"])
def test_an_error_is_shown_once_and_nothing_is_published(github, ref):
    github.commit({"items/mill.yaml": "title: Mill\ncraetor: Ada\n"}, ref)
    before = github.git("rev-parse", "main")
    failed = Run(github, ref=ref).start(passes=False)
    assert sum("::error file=items/mill.yaml,line=2," in line for line in failed.commands) == 1
    assert "craetor" in failed.summary
    assert github.git("rev-parse", "main") == before and not github.deployments


def test_an_aggregators_findings_fail_a_pull_request_but_stop_no_publication(github):
    change_settings(github, aggregators="dpla")
    assert "did not stop the publication" in Run(github).start().summary
    github.commit(ref="refs/pull/1/merge")
    Run(github, ref="refs/pull/1/merge").start(passes=False)
    assert len(github.deployments) == 1


def test_nothing_is_deployed_unless_the_ledger_is_pushed(github):
    github.commit(items(mill="Mill"))
    (github.bare / "protected").touch()
    assert "refused this workflow's commit" in Run(github).start(passes=False).summary
    assert not github.deployments


def test_a_sheet_goes_in_by_the_inbox_and_out_by_the_button(github):
    name = "inbox/-a $(touch ran) `touch ran` <b>'ö\" ##[error].csv"
    column = "Donor ``` </pre><b>"
    github.commit({name: f"id,title,{column}\nmill,Mill,Mrs Secret\n"})
    undecided = Run(github).start(passes=False)
    mapping = unquote(
        re.search(r"\[its mapping\]\(\S+?/edit/main/([^\s()]+)\)", undecided.summary)[1]
    )
    assert "undecided" in github.read(mapping) and "Leave out unknown columns" in undecided.summary
    assert "Mrs Secret" not in github.read(mapping) + undecided.summary + undecided.log
    imported = Run(github, **{"leave-out-unknown": True}).start()
    assert name not in github.files() and "inbox/README.md" in github.files()
    assert "Mill" in (github.live / "public/bulk/oai_dc.xml").read_text()
    assert "stays in the repository's history" in imported.summary
    marked_up = [line for line in imported.summary.splitlines() if "<b>" in line]
    assert any(column in line for line in marked_up)
    assert all(line.startswith("    ") for line in marked_up)
    assert not [line for line in imported.commands if "##[" in line]
    assert not list(github.folder.rglob("ran"))

    sheet = Run(github, "export.yml", format="csv").start().artifacts["items.csv"].read_bytes()
    titles = {row["title"] for row in csv.DictReader(io.StringIO(sheet.decode("utf-8-sig")))}
    assert titles >= {"Mill", *FIRST.values()}
    github.commit({"inbox/items.csv": sheet.replace(b"Item 3", b"Weir")})
    assert "0 added, 1 changed" in Run(github).start().summary
    assert "Weir" in github.read("items/item-3.yaml")
    rows = [row for row in sheet.splitlines(True) if b"Item 3" not in row]
    github.commit({"inbox/items.csv": b"".join(rows)})
    assert "items/item-3.yaml" in Run(github).start(passes=False).summary


def test_a_refused_sheet_stays_and_holds_nothing_else_back(github):
    github.commit({"inbox/twice.csv": "id,title\na,One\na,Two\n"} | items(mill="Mill"))
    assert "The spreadsheet was not imported" in Run(github).start(passes=False).summary
    assert "inbox/twice.csv" in github.files()
    assert "Mill" in (github.live / "public/bulk/oai_dc.xml").read_text()


def test_the_action_installs_what_the_release_packs(github, tmp_path):
    jobs = load(REPO / ".github/workflows/release.yml")["jobs"]
    steps = {step.get("id"): step.get("run") for job in jobs.values() for step in job["steps"]}
    target, built = "x86_64-unknown-linux-musl", tmp_path / "built"
    assert target in [row["target"] for row in jobs["build"]["strategy"]["matrix"]["include"]]
    (built / f"target/{target}/release").mkdir(parents=True)
    shutil.copy(OAIGEN, built / f"target/{target}/release/oaigen")
    shutil.copy(REPO / "LICENSE", built)
    env = {"PATH": "/usr/bin:/bin", "TARGET": target, "RUNNER_OS": "Linux"}
    run("bash", "-ec", steps["pack"] + steps["sums"], cwd=built, env=env)

    good, damaged = Run(github), Run(github)
    good.cached.unlink()
    damaged.cached.unlink()
    for path in (built / "binaries").iterdir():
        github.releases[f"v{good.version}/{path.name}"] = path.read_bytes()
    assert good.start().cached.read_bytes() == OAIGEN.read_bytes()
    github.releases[f"v{good.version}/oaigen-{target}.tar.gz"] += b"\0"
    assert "checksum" in damaged.start(passes=False).summary
    assert not damaged.cached.exists()


def test_a_copy_without_releases_is_compiled_once(github):
    for compilations in (1, 0):
        each = Run(github)
        each.cached.unlink()
        each.stand_in("cargo", f'echo Compiling "$@"; ln -s {OAIGEN} "${{@: -1}}/bin/oaigen"')
        assert each.start().log.count(f"Compiling install --locked --path {REPO}") == compilations


@pytest.mark.parametrize("version", ["0.1.0", "0.2.0"])
def test_the_workflow_of_an_earlier_version_still_publishes(github, version):
    earlier = (LIVE / f"uploads-publish-{version}.yml").read_text()
    github.commit({PUBLISH: earlier} | items(mill="Mill", **dict.fromkeys(list(FIRST)[:6])))
    assert "with ticks in place of that box" in Run(github).start(passes=False).summary
    Run(github, deletions=True).start()
    assert "Mill" in (github.live / "public/bulk/oai_dc.xml").read_text()
    assert not (github.live / "public/.oaigen-files").exists()


def test_the_summary_names_what_is_held_back_and_the_word_that_reopens_it(github):
    Run(github).start()
    github.commit({"items/item-0.yaml": "title: Item 0\nstatus: withdrawn\n"})
    assert "until you confirm" not in Run(github).start().summary
    github.commit(items(**{"item-0": "Back again"}))
    held, bulk = Run(github).start(), github.live / "public/bulk/oai_dc.xml"
    assert "Back again" not in bulk.read_text()
    assert "held back until you confirm" in held.summary and "ticks" not in held.summary
    assert any(line.startswith("::warning file=items/item-0.yaml") for line in held.commands)

    word = re.search(r"`--confirm (\S+)`", held.summary)[1]
    assert word == "reopen=item-0"
    assert "until you confirm" not in Run(github, confirm=word).start().summary
    assert "Back again" in bulk.read_text()


def test_a_commit_that_pages_has_seen_is_deployed_again_only_if_the_site_differs(github):
    Run(github).start()
    Run(github).start()
    seen = github.git("rev-parse", "main").strip()
    assert seen in github.deployments
    Run(github, "weekly.yml").start()
    assert github.git("rev-parse", "main").strip() == seen

    # As an earlier version of oaigen would have built the same commit.
    home, manifest = (github.live / "public" / n for n in ("index.html", "oaigen/manifest.json"))
    home.write_text("An earlier design")
    manifest.write_text(json.dumps(json.loads(manifest.read_text()) | {"digest": "0" * 16}))
    Run(github, "weekly.yml").start()
    assert "Riverside" in home.read_text()


def test_a_public_repository_is_public_whatever_the_settings_say(github):
    change_settings(github, source_is_private="true")
    assert "source_is_private" in Run(github).start(passes=False).summary
    change_settings(github, source_is_private=None, host="php")
    github.commit({"items/mill.yaml": "title: Mill\nprivate: From Mrs Secret\n"})
    assert "::error file=items/mill.yaml" in Run(github).start(passes=False).log
    assert not github.deployments

    github.is_private = True
    change_settings(github, source_is_private="true", host="github-pages")
    Run(github).start()


def commit_scan_to_lfs(github, name, width):
    scan = io.BytesIO()
    Image.radial_gradient("L").resize((width, 256)).save(scan, "PNG")
    github.keeper("lfs", "install", "--local")
    github.keeper("lfs", "track", "*.png")
    item = f"title: {name}\nfile: {name}.png"
    github.commit({f"files/{name}.png": scan.getvalue(), f"items/{name}.yaml": item})
    assert github.read(f"files/{name}.png").startswith("version https://git-lfs")


def published_width(github, name):
    return Image.open(github.live / f"public/pictures/large/{name}.png.jpg").width


def caches(github, kind):
    return [folder for key, folder in github.caches.items() if key.startswith(f"oaigen-{kind}-")]


def test_scans_come_from_lfs_and_their_copies_are_kept(github):
    commit_scan_to_lfs(github, "mill", 256)
    Run(github).start()
    assert published_width(github, "mill") == 256
    (kept,) = caches(github, "copies")

    github.commit(items(weir="Weir"))
    again, restored = Run(github), []
    again.before["Build, and commit the ledger"] = lambda: restored.extend(
        (again.workspace / ".oaigen-cache").rglob("*")
    )
    again.start()
    assert len(restored) == len(list(kept.rglob("*"))) > 0 and len(github.caches) == 2
    assert not [name for name in github.files() if ".oaigen-cache" in name]


def test_a_file_in_lfs_is_downloaded_only_once(github):
    def start_and_empty_lfs(each, passes=True):
        """With the files gone from the server, a run that asks for one again fails."""
        assert "Every run downloads" not in each.start(passes).summary
        shutil.rmtree(github.bare / "lfs/objects", ignore_errors=True)

    def kept():
        return sum(path.is_file() for path in caches(github, "lfs")[-1].rglob("*"))

    commit_scan_to_lfs(github, "mill", 256)
    github.commit({"items/weir.yaml": "craetor: Ada\n"})
    start_and_empty_lfs(Run(github), passes=False)
    commit_scan_to_lfs(github, "weir", 200)
    start_and_empty_lfs(Run(github))
    assert (published_width(github, "mill"), published_width(github, "weir")) == (256, 200)
    assert kept() == 2

    github.commit({"items/weir.yaml": None, "files/weir.png": None})
    Run(github).start()
    assert kept() == 1 and not (github.live / "public/pictures/large/weir.png.jpg").exists()
    Run(github, "export.yml").start()
    github.commit(ref="refs/pull/1/merge")
    Run(github, ref="refs/pull/1/merge").start()

    thursday = Run(github, "weekly.yml")
    schedule = load(github.clone / ".github/workflows/weekly.yml")["on"]["schedule"]
    thursday.context["github.event.schedule"] = schedule[1]["cron"]
    (used,) = thursday.start().restored
    assert github.caches[used] == caches(github, "lfs")[-1] and not thursday.artifacts

    github.caches.clear()
    assert "Git LFS could not be fetched" in Run(github).start(passes=False).summary


def test_a_workflow_that_downloads_all_of_lfs_is_told_how_to_stop(github):
    earlier = (LIVE / "uploads-publish-0.2.0.yml").read_text()
    github.commit({PUBLISH: earlier})
    assert "Every run downloads" not in Run(github).start().summary
    commit_scan_to_lfs(github, "mill", 256)
    assert "change each `lfs: true` to `lfs: false`" in Run(github).start().summary

    github.commit({PUBLISH: earlier.replace("lfs: true", "lfs: false")})
    shutil.rmtree(github.bare / "lfs/objects")
    assert "Every run downloads" not in Run(github).start().summary


def test_a_release_names_its_own_repository_and_the_source_none(tmp_path):
    manifest = Path(shutil.copy(REPO / "Cargo.toml", tmp_path))
    assert "repository" not in tomllib.loads(manifest.read_text())["package"]
    env = os.environ | {"GITHUB_SERVER_URL": "https://github.com", "GITHUB_REPOSITORY": ACTION}
    run("bash", REPO / ".github/name-the-home.sh", cwd=tmp_path, env=env)
    named = tomllib.loads(manifest.read_text())["package"]["repository"]
    assert named == f"https://github.com/{ACTION}"
