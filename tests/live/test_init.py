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
        ("which builds the site", "\r"),
        ("[git+https://github.com/ada/maps.git]", "\r"),
        ("Anyone, as in", "\r"),
        ("to put the site online", ""),
    ]
    converse(["init", tmp_path], dialogue)
    assert load(tmp_path / "oaigen.yaml") == {
        "name": "Río: an archive",
        "admin_email": "ada@example.net",
        "site": "https://ada.github.io/maps/",
        "repository_id": "maps.ada.github.io",
        "host": "github-pages",
        "upload": "git+https://github.com/ada/maps.git",
        "source_is_private": "true",
    }


def test_an_archive_that_is_kept_on_github_is_taken_to_be_public(tmp_path):
    dialogue = [
        ("email address", "\r"),
        ("nginx", "\r"),
        ("[maps.ada.github.io]", "\r"),
        ("which builds the site", "j\r"),
        ("Anyone, as in", "\r"),
        ("--action OWNER/NAME", ""),
    ]
    converse(["init", tmp_path, "--name", "A", "--site", "https://github.com/ada/maps"], dialogue)
    written = load(tmp_path / "oaigen.yaml")
    assert written["source_is_private"] == "false" and "upload" not in written


def test_it_asks_for_a_servers_address(tmp_path):
    dialogue = [
        ("email address", "\r"),
        ("[example.net]", "\r"),
        ("Where to upload", "ftp://ada@example.net/www\r"),
        ("plain FTP", "ftps://ada@example.net/www\r"),
        ("to put the site online", ""),
    ]
    flags = ["--name", "A", "--host", "php", "--site", "https://example.net"]
    converse(["init", tmp_path, *flags], dialogue)
    assert load(tmp_path / "oaigen.yaml")["upload"] == "ftps://ada@example.net/www"
