"""The editor's screens and saves, beside a build of the same archive."""

import itertools
import re
import shutil
import statistics
import time
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path
from urllib.error import HTTPError
from urllib.parse import urlencode

from lxml import html

from editor_client import Editor, editing, submitted
from hosts import OAIGEN
from tools import oaigen

from . import archives
from .archives import Workshop
from .measure import Job, heading, row
from .pictures import CACHE, with_scans

ROUNDS = 5
SCAN_MEGABYTES = 2000
# A person does not click again before the editor has tidied up after the last click.
PAUSE_SECONDS = 0.3


def seconds(action: Callable[..., object], *arguments: object) -> float:
    time.sleep(PAUSE_SECONDS)
    start = time.perf_counter()
    action(*arguments)
    return time.perf_counter() - start


class Keeper:
    """Corrects the title of one item again and again."""

    def __init__(self, editor: Editor, archive: Path) -> None:
        self.editor, self.numbers = editor, itertools.count()
        item = min(archive.glob("items/*/item-*.yaml"))
        self.item_screen = f"/item?{urlencode({'path': item.relative_to(archive)})}"
        site = editor.first_page.xpath("//a[@class='outward']/@href")[0]
        self.preview = f"{site}items/{item.stem}.html"
        self.screens = {
            "Items": "/",
            "A search": "/?search=river",
            "What DPLA would refuse": "/?aggregator=dpla",
            "Item": self.item_screen,
            "Add": "/add",
            "Site": "/site",
            "Publish": "/publish",
        }

    def fill_in(self) -> tuple[list[tuple[str, str]], str]:
        """The item's form with a new title, and that title."""
        title = f"Correction number {next(self.numbers)}."
        form = submitted(self.editor.ask(self.item_screen))
        return [(name, title if name == "title" else text) for name, text in form], title

    def save(self, form: list[tuple[str, str]]) -> None:
        """Goes on to no page, so that the next one is the first after the save."""
        self.editor.send("/item", urlencode(form).encode())

    def save_and_preview(self, form: list[tuple[str, str]], title: str) -> None:
        self.save(form)
        if title not in self.previewed():
            raise RuntimeError(f"the preview lacks {title}")

    def previewed(self) -> str:
        while True:
            try:
                return str(self.editor.ask(self.preview))
            except HTTPError as refusal:
                if refusal.code != 503:
                    raise

    def wait_for_review(self) -> None:
        while "data-poll" in self.editor.ask("/publish"):
            time.sleep(0.02)

    def change_all(self, action: str) -> None:
        page = html.fromstring(self.editor.ask(f"/bulk?all=yes&action={action}"))
        self.editor.ask("/bulk", page.xpath("//form[@action='/bulk']")[0].form_values())


def time_screens(archive: Path) -> dict[str, list[float]]:
    """Builds and screens take turns, so that all meet the same noise."""
    times = defaultdict(list)
    build = Job([OAIGEN, "build", archive], archives.editing(archive / "items", "item-*.yaml"))
    with editing(archive) as editor:
        keeper = Keeper(editor, archive)
        for _ in range(ROUNDS):
            times["A build after one edit"].append(build.cost().seconds)
            for name, path in keeper.screens.items():
                keeper.save(keeper.fill_in()[0])
                times[f"{name}, first after a save"].append(seconds(editor.ask, path))
                if name == "Publish":
                    keeper.wait_for_review()
                times[f"{name}, again"].append(seconds(editor.ask, path))
            shown = seconds(keeper.save_and_preview, *keeper.fill_in())
            times["A save, up to its showing in the preview"].append(shown)
            keeper.save(keeper.fill_in()[0])
            times["Publish, until its lists are there"].append(seconds(keeper.wait_for_review))
        for action in ("draft", "publish"):
            times["Changing all items, with the question"].append(
                seconds(keeper.change_all, action)
            )
    return times


def time_while_making_pictures(archive: Path) -> list[float]:
    shutil.rmtree(archive / CACHE)
    times: list[float] = []
    with editing(archive) as editor:
        while "data-poll" in editor.ask("/publish") and len(times) < ROUNDS:
            start = time.perf_counter()
            editor.ask("/")
            times.append(time.perf_counter() - start)
    return times


def peak_megabytes(editor: Editor) -> float:
    status = Path(f"/proc/{editor.process_id}/status").read_text()
    return int(re.findall(r"VmHWM:\s*(\d+)", status)[0]) / 1024


def memory_for_a_large_scan(archive: Path) -> str:
    """The peak before the scan is dropped, and when it has become a draft."""
    with editing(archive) as editor:
        before = peak_megabytes(editor)
        drop = {"token": editor.first_page.body.get("data-token"), "batch": "large-scan"}
        pieces = itertools.repeat(bytes(1_000_000), SCAN_MEGABYTES)
        editor.send(f"/upload?{urlencode(drop | {'name': 'large.tif'})}", pieces)
        editor.ask("/add/scans", drop | {"albums": "none"})
        if (archive / "files/large.tif").stat().st_size != SCAN_MEGABYTES * 1_000_000:
            raise RuntimeError("the scan did not arrive whole")
        return f"{peak_megabytes(editor):.0f} MB, from {before:.0f} MB"


def measured(workshop: Workshop, items: int) -> dict[str, str]:
    archive = workshop.invented(items, catalogue="true")
    with_scans(archive, "--megapixels", 0.05)
    oaigen("build", archive)
    times = time_screens(archive)
    times["Items, while pictures are made"] = time_while_making_pictures(archive)
    medians = {name: statistics.median(rounds) for name, rounds in times.items()}
    build = medians["A build after one edit"]
    column = {name: f"{it * 1000:,.0f} ms, **{it / build:.0%}**" for name, it in medians.items()}
    return column | {"Peak memory for a scan of 2 GB": memory_for_a_large_scan(archive)}


def beside_a_build(workshop: Workshop) -> None:
    counts = workshop.counts(100, 10_000)
    columns = [measured(workshop, items) for items in counts]
    heading("Time, and its share of a build's", *(f"{items:,} items" for items in counts))
    for name in columns[0]:
        row(name, *(column[name] for column in columns))
