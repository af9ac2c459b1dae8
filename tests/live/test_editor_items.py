"""Opening and saving every item of real archives in the editor changes no byte."""

from urllib.parse import urlencode

import pytest

from editor_client import editing, submitted
from hosts import SHARED
from tools import oaigen, real_archive


def item_files(archive):
    paths = sorted((archive / "items").rglob("*.yaml"))
    return {path: path.read_bytes() for path in paths if path.stem != "_defaults"}


def assert_saving_changes_nothing(archive, count):
    before = item_files(archive)
    assert len(before) == count
    with editing(archive) as editor:
        ask = editor.ask
        pages = (ask(f"/item?{urlencode({'path': it.relative_to(archive)})}") for it in before)
        forms = [submitted(page) for page in pages]
        for form in forms:
            assert "Nothing was changed" in ask("/item", form), dict(form)["path"]
        assert item_files(archive) == before

        # The same form does save an edit, and that touches no other line.
        path, text = next(iter(before.items()))
        ask("/item", [*forms[0], ("audience", "Testers")])
        lines = path.read_bytes().splitlines(keepends=True)
        lines.remove(b"audience: Testers\n")
        assert b"".join(lines) == text


@pytest.mark.parametrize(("name", "count"), [("idaho-cities", 1083), ("erasmus", 95)])
def test_real_archives(tmp_path, name, count):
    assert_saving_changes_nothing(real_archive(name, tmp_path), count)


def test_the_sample(sample):
    assert_saving_changes_nothing(sample, 13)


@pytest.mark.parametrize(("name", "count"), [("eprints-caltech", 88), ("cyberleninka", 54)])
def test_harvested_items(tmp_path, name, count):
    files = (SHARED / "real/oai").glob(f"{name}-*.xml")
    oaigen("import", *files, "--leave-out-unknown", "--into", tmp_path)
    assert_saving_changes_nothing(tmp_path, count)


def test_imported_items(tmp_path):
    oaigen("import", SHARED / "real/tables/boxing.csv", "--into", tmp_path)
    assert_saving_changes_nothing(tmp_path, 52)
