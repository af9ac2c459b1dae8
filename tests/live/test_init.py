"""`oaigen init` on a terminal."""

from runner import load
from terminal import converse


def test_it_asks_until_each_answer_is_valid(tmp_path):
    dialogue = [
        ("name", "Río: an archive\r"),
        ("email address", "ada\r"),
        ("not an email address", "ada@example.net\r"),
        ("nginx", "\r"),
        ("ACCOUNT/NAME", "https://github.com/ada/maps\r"),
        ("[maps.ada.github.io]", "\r"),
        ("--action OWNER/NAME", ""),
    ]
    converse(["init", tmp_path], dialogue)
    assert load(tmp_path / "oaigen.yaml") == {
        "name": "Río: an archive",
        "admin_email": "ada@example.net",
        "site": "https://ada.github.io/maps/",
        "repository_id": "maps.ada.github.io",
        "host": "github-pages",
    }
