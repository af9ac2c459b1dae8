"""Opening and saving every item of real archives in the editor changes no byte."""

import re
from contextlib import contextmanager
from http.cookiejar import CookieJar
from urllib.parse import urlencode, urljoin
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener

import pytest
from lxml import html

from hosts import SHARED
from tools import editor, oaigen, real_archive


@contextmanager
def editing(archive):
    """A function that asks the archive's editor for a page, with a form to post if one is given."""
    with editor(archive) as (address, _):
        browser = build_opener(ProxyHandler({}), HTTPCookieProcessor(CookieJar()))
        origin = {"Origin": urljoin(address, "/").rstrip("/")}

        def ask(path, form=None):
            body = form and urlencode(form).encode()
            with browser.open(Request(urljoin(address, path), body, origin)) as reply:
                return reply.read().decode()

        ask(address)
        yield ask


def submitted(page):
    """The names and values that a browser sends for the item's form, by the HTML standard."""
    pairs = []
    for control in html.fromstring(page).get_element_by_id("item-form").inputs:
        if control.tag == "textarea":
            value = (control.text or "").removeprefix("\n")
        elif control.tag == "select":
            value = (control.xpath("option[@selected]/@value") or control.xpath("option/@value"))[0]
        else:
            value = control.get("value", "")
            if control.type == "date" and not re.fullmatch(r"\d{4}-\d\d-\d\d", value):
                value = ""
            elif control.type != "hidden":
                value = re.sub(r"[\r\n]", "", value)
        if control.name:
            pairs.append((control.name, re.sub(r"\r\n|\r|\n", "\r\n", value)))
    return pairs


def item_files(archive):
    paths = sorted((archive / "items").rglob("*.yaml"))
    return {path: path.read_bytes() for path in paths if path.stem != "_defaults"}


def assert_saving_changes_nothing(archive, count):
    before = item_files(archive)
    assert len(before) == count
    with editing(archive) as ask:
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
