"""Starts `oaigen edit`, and sends it requests as a browser without scripts would."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from http.cookiejar import CookieJar
from pathlib import Path
from typing import IO
from urllib.parse import urlencode, urljoin
from urllib.request import (
    HTTPCookieProcessor,
    HTTPRedirectHandler,
    ProxyHandler,
    Request,
    build_opener,
)

from lxml import html

from tools import editor

Form = dict[str, str] | list[tuple[str, str]]


class Unfollowed(HTTPRedirectHandler):
    def http_error_303(self, _request: Request, reply: IO[bytes], *_details: object) -> IO[bytes]:
        return reply


class Editor:
    def __init__(self, address: str, process_id: int) -> None:
        self.address, self.process_id = address, process_id
        self.browser = build_opener(ProxyHandler({}), HTTPCookieProcessor(CookieJar()), Unfollowed)
        self.first_page = html.fromstring(self.ask(address))

    def ask(self, path: str, form: Form | None = None) -> str:
        """The page at `path`, or the one that posting the form there leads to."""
        location, page = self.send(path, urlencode(form).encode() if form else None)
        return self.ask(location) if location else page

    def send(self, path: str, body: bytes | Iterator[bytes] | None) -> tuple[str | None, str]:
        """Where the answer leads, if anywhere, and its text."""
        origin = {"Origin": urljoin(self.address, "/").rstrip("/")}
        with self.browser.open(Request(urljoin(self.address, path), body, origin)) as reply:
            return reply.headers["Location"], reply.read().decode()


@contextmanager
def editing(archive: Path) -> Iterator[Editor]:
    with editor(archive) as (address, process):
        yield Editor(address, process.pid)


def submitted(page: str) -> list[tuple[str, str]]:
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
