"""`build` alone on real nginx with a faked clock, and two keepers with real git."""

import os
import shutil
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from xml.etree import ElementTree

import pytest

from hosts import Place, running
from tools import ask, oaigen, run

FIRST_NIGHT = datetime(2031, 3, 1, 2, tzinfo=UTC)


def stamp(time):
    return time.strftime("%Y-%m-%dT%H:%M:%SZ")


@dataclass
class Harvester:
    since: str
    until: str | None
    start: str | None = None
    held: dict = field(default_factory=dict)
    stamps: set = field(default_factory=set)

    def harvest(self, url, now):
        yesterday = (now - timedelta(days=1)).date().isoformat()
        until = {"now": stamp(now), "yesterday": yesterday}.get(self.until)
        window = "".join(f"&{k}={v}" for k, v in (("from", self.start), ("until", until)) if v)
        page = ElementTree.fromstring(ask(url, f"verb=ListRecords&metadataPrefix=oai_dc{window}"))
        assert page.findtext("{*}responseDate") == stamp(now), "nginx's clock is not faked"
        assert {error.get("code") for error in page.findall("{*}error")} <= {"noRecordsMatch"}
        for record in page.iterfind(".//{*}record"):
            name = record.findtext("{*}header/{*}identifier").split(":")[-1]
            self.held[name] = record.findtext(".//{*}title")
            self.stamps.add((record.findtext(".//{*}datestamp"), name))
        self.start = {
            "clock": stamp(now),
            "responseDate": page.findtext("{*}responseDate"),
            "newest": max(self.stamps, default=[None])[0],
            "until": until,
        }[self.since]


def new_archive(folder, place):
    options = ["--name", "Nightly", "--email", "a@b.org", "--repository-id", "b.org"]
    oaigen("init", folder, *options, "--host", "nginx", "--site", place.site)
    place.configure(folder, catalogue="false")
    shutil.rmtree(folder / "items")
    (folder / "items").mkdir()
    for name in "abc":
        write(folder, name, f"First {name}")
    return folder


def write(archive, name, title):
    (archive / f"items/{name}.yaml").write_text(f"title: {title}\n")


def uploading(archive, server):
    folders = [archive / "public", archive / "hosting"]
    return ["rsync", "-a", "--checksum", "--delete-after", *folders, server]


@pytest.fixture
def clock(tmp_path, monkeypatch):
    """Sets the time for nginx, and returns the environment that gives it to another program."""
    time_file, wrapper = tmp_path / "time", tmp_path / "bin/nginx"
    faked = {
        "LD_PRELOAD": run("faketime", "-m", "-f", "+0", "printenv", "LD_PRELOAD").strip(),
        "FAKETIME_TIMESTAMP_FILE": str(time_file),
        "FAKETIME_NO_CACHE": "1",
        "FAKETIME_DONT_FAKE_MONOTONIC": "1",
        "NO_FAKE_STAT": "1",
        "TZ": "UTC",
    }
    setting = " ".join(f"{name}='{value}'" for name, value in faked.items())
    # nginx drops the variables that it is not told to keep.
    kept = " ".join(f"env {name};" for name in faked)
    wrapper.parent.mkdir()
    wrapper.write_text(f"#!/bin/sh\n{setting} exec {shutil.which('nginx')} -g '{kept}' \"$@\"\n")
    wrapper.chmod(0o755)
    monkeypatch.setenv("PATH", f"{wrapper.parent}:{os.environ['PATH']}")

    def set_time(time):
        draft = time_file.with_suffix(".new")
        draft.write_text(time.strftime("%Y-%m-%d %H:%M:%S\n"))
        draft.replace(time_file)
        return os.environ | faked

    return set_time


def test_sixty_nights_without_verify(tmp_path, clock):
    place, server = Place.new("nginx"), tmp_path / "server"
    archive = new_archive(tmp_path / "archive", place)
    oaigen("build", archive, "--offline", env=clock(FIRST_NIGHT - timedelta(days=9)))
    run(*uploading(archive, server))
    habits = [(s, u) for s in ("clock", "responseDate", "newest") for u in (None, "now")]
    harvesters = [Harvester(*habit) for habit in [*habits, ("until", "yesterday")]]
    # Night 20's upload is forgotten.
    changes = {2: ("a", "Second"), 20: ("b", None), 40: ("d", "New")}
    delays = {}
    with running(server, place):
        for night in range(60):
            now = FIRST_NIGHT + timedelta(days=night)
            name, title = changes.get(night, (None, None))
            if title:
                write(archive, name, title)
            elif name:
                (archive / f"items/{name}.yaml").unlink()
            report = oaigen("build", archive, env=clock(now))
            assert ("warning" in report) == (night == 21), report
            if night != 20:
                run(*uploading(archive, server))
            now += timedelta(minutes=30)
            clock(now)
            for number, harvester in enumerate(harvesters):
                harvester.harvest(place.base_url, now)
                for made, (name, title) in changes.items():
                    if harvester.held.get(name, "") == title:
                        delays.setdefault((number, name), night - made)
    assert len(delays) == len(harvesters) * len(changes) and max(delays.values()) < 7
    # The first harvester sees every stamp, the first publication's among them.
    stamps = [time for time, name in harvesters[0].stamps if name == "a"]
    # The change has its own, one renewal the night after, and then ever rarer ones.
    assert 2 <= len(stamps) - 1 <= 6, stamps
    print(f"at most {max(delays.values())} nights late; {len(stamps) - 1} stamps for one change")


def test_two_keepers_merge_with_no_hand_work(tmp_path):
    def git(folder, *arguments):
        return run("git", "-c", "user.name=K", "-c", "user.email=k@b.org", "-C", folder, *arguments)

    def publish(archive, **options):
        return oaigen("publish", archive, "--", *uploading(archive, server), **options)

    place, server, second = Place.new("nginx"), tmp_path / "server", tmp_path / "second"
    first = new_archive(tmp_path / "first", place)
    oaigen("build", first, "--at", "2020-01-01")
    run(*uploading(first, server))
    git(first, "init")
    git(first, "add", ".")
    git(first, "commit", "-m", "Start")
    git(tmp_path, "clone", first, second)
    with running(server, place):
        write(second, "b", "A typo less")
        oaigen("build", second)
        git(second, "commit", "-am", "Correct")
        write(first, "a", "Redacted")
        assert "All is well" in publish(first)
        git(first, "commit", "-am", "Redact")
        assert "git pull" in publish(second, status=1)
        git(second, "pull", "--no-rebase", "--no-edit")
        assert "All is well" in publish(second)
        records = ask(place.base_url, "verb=ListRecords&metadataPrefix=oai_dc").decode()
    assert "Redacted" in records and "A typo less" in records
