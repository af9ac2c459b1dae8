"""A build on a terminal asks a question for each cause."""

import pytest

from hosts import OAIGEN
from terminal import converse
from tools import run

SETTINGS = """name: Test archive
site: https://archive.example.org/
admin_email: keeper@example.org
repository_id: example.org
host: nginx
"""
LETTER = "title: Letter\nfile: letter.txt\n"


@pytest.fixture
def archive(tmp_path):
    """Since its last build a closed scan has lost its line, and seven items are deleted."""
    for folder in "items", "files":
        (tmp_path / folder).mkdir()
    (tmp_path / "oaigen.yaml").write_text(SETTINGS)
    (tmp_path / "files/letter.txt").write_text("Dear Ada")
    (tmp_path / "items/letter.yaml").write_text(LETTER + "accessRights: closed\n")
    others = [tmp_path / f"items/{number}.yaml" for number in range(7)]
    for path in others:
        path.write_text(f"title: Item {path.stem}\n")
    run(OAIGEN, "build", tmp_path, "--at", "2020-01-01")
    for path in others:
        path.unlink()
    (tmp_path / "items/letter.yaml").write_text(LETTER)
    return tmp_path


@pytest.mark.parametrize(("typed", "is_public"), [("\r", False), ("y\r", True)])
def test_only_a_yes_reopens(archive, typed, is_public):
    dialogue = [("Make it public?", typed), ("off the site?", "y\r"), ("7 deleted", "")]
    screens = converse(["build", archive, "--offline"], dialogue)
    assert b"letter.yaml: its files were closed" in screens[0]
    assert (archive / "public/files/letter.txt").exists() == is_public


def test_a_program_that_wants_json_is_asked_nothing(archive):
    converse(["build", archive, "--offline", "--json"], [("--confirm deletions", "")], status=1)


def test_enter_builds_nothing_that_looks_like_an_accident(archive):
    ledger = (archive / "oaigen.lock").read_text()
    dialogue = [("Make it public?", "y\r"), ("off the site?", "\r"), ("nothing was built", "")]
    converse(["build", archive, "--offline"], dialogue, status=1)
    assert (archive / "oaigen.lock").read_text() == ledger
