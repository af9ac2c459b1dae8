"""An archive leaves its old system with one command, and can then switch that off."""

import random
import subprocess
import threading
import time
from urllib.request import urlopen

import pytest
import yaml
from lxml import etree

from hosts import OAIGEN, SHARED, Place, running
from old_systems import ContentDm, DSpace, EPrints, Omeka, standing_in
from tools import oaigen

SYSTEMS = [Omeka, DSpace, EPrints, ContentDm]


def contents(folder):
    return {
        str(path.relative_to(folder)): path.read_bytes()
        for path in folder.rglob("*")
        if path.is_file()
    }


@pytest.mark.parametrize("kind", SYSTEMS)
def test_records_files_and_old_addresses_come_across(kind, tmp_path):
    with standing_in(kind, 3) as old:
        report = oaigen("import", old.base_url, "--files", "open", "--into", tmp_path)
    assert "No link in the items points at the old server" in report
    assert sorted(contents(tmp_path / "files").values()) == sorted(old.files.values())

    for host in ("nginx", "apache"):
        place = Place.new(host)
        place.configure(tmp_path, originals=["png"])
        oaigen("build", tmp_path)
        site = contents(tmp_path / "public")
        assert [path for path, body in site.items() if old.origin.encode() in body] == []
        assert set(old.files.values()) <= set(site.values())
        with running(tmp_path, place):
            for path, title in old.pages.items():
                with urlopen(place.site + path[1:], timeout=30) as page:
                    assert page.url.startswith(f"{place.site}items/")
                    assert title in page.read().decode()


def test_a_compound_object_keeps_its_pages_in_order(tmp_path):
    with standing_in(ContentDm, 2) as old:
        oaigen("import", old.base_url, "--files", "open", "--into", tmp_path)
    item = yaml.safe_load((tmp_path / "items/maps-2.yaml").read_text())
    assert [page["label"] for page in item["file"]] == ["Side 200", "Side 201", "Side 202"]
    assert item["spatial"] == "Troy"


def test_a_compound_pdf_comes_as_one_file(tmp_path):
    with standing_in(ContentDm, 4) as old:
        oaigen("import", old.base_url, "--files", "open", "--into", tmp_path)
    file = yaml.safe_load((tmp_path / "items/maps-4.yaml").read_text())["file"]
    assert file.endswith(".pdf") and (tmp_path / "files" / file).read_bytes() == b"%PDF-1.4 whole"


@pytest.mark.parametrize("kind", SYSTEMS)
def test_a_killed_import_goes_on_and_fetches_no_file_twice(kind, tmp_path):
    whole, archive, dice = tmp_path / "whole", tmp_path / "killed", random.Random(1)
    with standing_in(kind, 6) as old:
        command = ["import", old.base_url, "--files", "open", "--into"]
        oaigen(*command, whole)
        kills_among_files, last, status = 0, 0, None
        while status != 0:
            had, due = set(contents(archive / "files").values()), threading.Event()
            had = {path for path, body in old.files.items() if body in had}
            old.asked.clear()
            # Later each time, so that the kills pass through the lists, the files and the writing.
            last += dice.randint(1, 3)
            old.on_request = lambda _, last=last, due=due: len(old.asked) >= last and due.set()
            with subprocess.Popen([OAIGEN, *command, archive], stdout=subprocess.DEVNULL) as run:
                while run.poll() is None and not due.wait(0.005):
                    pass
                time.sleep(dice.random() * 0.01)
                run.kill()
            status = run.returncode
            assert status in (0, -9)
            assert not had & set(old.asked)
            kills_among_files += status != 0 and bool(old.files.keys() & set(old.asked))
    assert kills_among_files > 0
    assert contents(archive) == contents(whole)


@pytest.mark.parametrize(
    ("name", "has_local_fields"),
    [("harvard-mods-ListRecords", True), ("contentdm-usfca-oai_qdc-GetRecord", False)],
)
def test_no_value_of_a_real_record_is_lost_in_silence(name, has_local_fields, tmp_path):
    """Each text is in its item, or the import has named its field."""
    file = SHARED / f"real/oai/{name}.xml"
    report = oaigen("import", file, "--into", tmp_path, status=int(has_local_fields))
    for mapping in tmp_path.glob("imports/*.yaml"):
        mapping.write_text(mapping.read_text().replace(": undecided", ": ignore"))
    report += oaigen("import", file, "--into", tmp_path)
    items = [yaml.load(path.read_text(), yaml.BaseLoader) for path in tmp_path.glob("items/*.yaml")]

    def texts(node):
        if isinstance(node, str):
            return [node]
        return [
            text
            for each in (node.values() if isinstance(node, dict) else node)
            for text in texts(each)
        ]

    records = etree.parse(file).findall(".//{*}metadata/*")
    assert len(records) == len(items)
    kept, checked = "\n".join(texts(items)), 0
    for record in records:
        for leaf in record.iterdescendants(etree.Element):
            text = (leaf.text or "").strip()
            steps = [leaf, *leaf.iterancestors()]
            path = "/".join(
                etree.QName(step).localname for step in reversed(steps[: steps.index(record)])
            )
            # A language's name is left out beside its code.
            if text and len(leaf) == 0 and leaf.get("type") != "text":
                checked += 1
                assert text in kept or path in report, (path, text)
    assert checked > 70
