"""A volunteer's whole work in the editor, in Chromium and Firefox, with no YAML or terminal."""

import contextlib
import json
import os
import subprocess
import threading
from datetime import datetime, timedelta
from urllib.error import HTTPError
from urllib.request import urlopen

import pytest
import yaml
from lxml import etree, html
from PIL import Image

from hosts import LIVE, SHARED, Place, running
from relay import Relay
from tools import ask, editor, make_archive, run
from uploads import PASSWORD, ssh

MILL, FERRY, LETTER = "Mill bridge in flood", "The ferryman's family", "Letter from the miller"
CORRECTED = "Mill bridge after the flood"
# The spreadsheet's held-back row, and its staff-only cells.
PRIVATE = [b"county home", b"Pruitt", b"555-0101", b"Corner torn", b"DO NOT PUT"]
# More than signing in takes, and less than the site.
BYTES_BEFORE_THE_PAUSE = 30_000


def make_scans(folder, *names):
    folder.mkdir(exist_ok=True)
    for number, name in enumerate(names):
        Image.effect_mandelbrot((600, 400), (-2, -1, 1, 1), 10 + number).save(folder / name)
    return [str(folder / name) for name in names]


@contextlib.contextmanager
def journey(task):
    """Gives a function that lets the browser go on until the stage that it names."""
    command = ["node", LIVE / "editor-journey.js", json.dumps(task)]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True, "bufsize": 1}
    with subprocess.Popen(command, **pipes) as browser:

        def go_on_until(stage):
            print(file=browser.stdin)
            assert browser.stdout.readline().strip() == stage

        yield go_on_until
        go_on_until("")
    assert browser.returncode == 0


class LiveSite:
    """What a harvester and a visitor get from the host."""

    def __init__(self, place, folder):
        self.place, self.folder = place, folder

    def harvest(self, arguments=""):
        """The records by their titles. A deleted one has the title None."""
        answer = ask(self.place.base_url, f"verb=ListRecords&metadataPrefix=oai_dc{arguments}")
        records = etree.fromstring(answer).findall(".//{*}record")
        self.newest = max(record.findtext(".//{*}datestamp") for record in records)
        return {record.findtext(".//{*}title"): record for record in records}

    def harvest_changes(self):
        """The records that are newer than all those of the last harvest."""
        since = datetime.fromisoformat(self.newest) + timedelta(seconds=1)
        return self.harvest(f"&from={since:%Y-%m-%dT%H:%M:%SZ}")

    def read(self, address):
        with urlopen(address) as reply:
            return reply.read()

    def page_of(self, record):
        """The address of the record's page in the catalogue, and that page."""
        address = next(it for it in values(record, "identifier") if it.endswith(".html"))
        page = html.fromstring(self.read(address))
        page.make_links_absolute(address)
        return address, page

    def assert_has_none_of(self, texts):
        for path in filter(os.path.isfile, self.folder.rglob("*")):
            assert [text for text in texts if text in path.read_bytes()] == [], path


def values(record, name):
    return [element.text for element in record.iterfind(f".//{{*}}metadata//{{*}}{name}")]


def check_first_publication(site):
    """Returns the addresses of the page and the pictures of the item that is to be taken down."""
    records = site.harvest()
    assert set(records) == {MILL, FERRY, LETTER}
    assert values(records[MILL], "subject") == ["Bridges", "Floods"]
    assert values(records[MILL], "date") == ["1914-03"]
    for record in records.values():
        assert values(record, "type") == ["StillImage"]
        assert any("rightsstatements.org" in text for text in values(record, "rights"))
    assert values(records[LETTER], "language") == ["eng"]
    assert "Back" in site.page_of(records[LETTER])[1].text_content()
    home = html.fromstring(site.read(site.place.site))
    home.make_links_absolute(site.place.site)
    assert "Wendham Society" in home.findtext(".//title")
    assert b"Open on Saturdays." in site.read(home.xpath("//a[.='Visit us']/@href")[0])
    site.assert_has_none_of(PRIVATE)

    address, page = site.page_of(records[FERRY])
    pictures = page.xpath("//main//figure//img/@src")
    assert pictures and all(map(site.read, pictures))
    return address, pictures


def check_correction(site):
    records = site.harvest_changes()
    assert set(records) == {CORRECTED}
    assert site.page_of(records[CORRECTED])[1].findtext(".//h1") == CORRECTED
    site.assert_has_none_of([MILL.encode()])


def check_takedown(site, page, pictures):
    header = site.harvest_changes()[None].find("{*}header")
    assert header.get("status") == "deleted"
    assert header.findtext("{*}identifier") == "oai:wendham.org:1987.12.2"
    assert set(site.harvest()) == {CORRECTED, LETTER, None}
    assert b"withdrawn" in site.read(page)
    for address in pictures:
        with pytest.raises(HTTPError, match="404"):
            site.read(address)
    site.assert_has_none_of([b"ferryman", b"Reed, Sue", *PRIVATE])


@pytest.mark.parametrize(("browser", "hands"), [("chromium", "keyboard"), ("firefox", "mouse")])
def test_from_an_empty_folder_to_a_takedown(tmp_path, browser, hands):
    archive, home = tmp_path / "archive", tmp_path / "home"
    archive.mkdir()
    place, has_seen_progress = Place.new("php-fpm", "/archive/"), threading.Event()
    site = LiveSite(place, home / "public")
    names = ["1987.12.1.tif", "IMG_4001.jpg", "IMG_4002.jpg", "letter.png", "back.png"]
    *scans, back = make_scans(tmp_path / "scans", *names)
    task = {"browser": browser, "hands": hands, "site": place.site, "password": PASSWORD}
    task |= {"sheet": str(SHARED / "cases/sheets/society.csv"), "scans": scans, "back": back}
    with (
        ssh(tmp_path / "server", home, "password") as server,
        Relay(server.port, BYTES_BEFORE_THE_PAUSE, has_seen_progress.wait) as relay,
        running(home, place),
        editor(archive) as (address, process),
        journey(task | {"editor": address, "server": f"127.0.0.1:{relay.port}"}) as go_on_until,
    ):
        go_on_until("uploading")
        has_seen_progress.set()
        go_on_until("published")
        page, pictures = check_first_publication(site)
        go_on_until("corrected")
        check_correction(site)
        go_on_until("taken down")
        check_takedown(site, page, pictures)
        go_on_until("not reopened")
        assert FERRY not in site.harvest()
        go_on_until("finished")
        site.assert_has_none_of([b"eastby.org"])
        # The open page must then say that the editor has stopped.
        process.kill()


@pytest.mark.parametrize("browser", ["chromium", "firefox"])
def test_the_preview_cannot_use_the_editor(tmp_path, browser):
    archive = tmp_path / "archive"
    make_archive(archive, "--items", 2)
    make_scans(archive / "files", "secret.png")
    draft = "title: A secret draft\nstatus: draft\nfile: secret.png\n"
    (archive / "items/secret.yaml").write_text(draft)
    before = set(archive.glob("items/**/*.yaml"))
    with editor(archive) as (address, _):
        task = json.dumps({"editor": address, "browser": browser})
        worked = json.loads(run("node", LIVE / "editor-preview.js", task))
    assert worked == {"preview": [], "editor": ["read", "picture", "scan"]}
    added = set(archive.glob("items/**/*.yaml")) - before
    titles = {yaml.safe_load(path.read_text())["title"] for path in added}
    assert titles == {"Fetched by the editor", "Sent by the editor"}
