"""What ten times the sets, subjects, pages, scans and errors cost."""

import io
from collections.abc import Callable, Mapping
from pathlib import Path

from PIL import Image

from hosts import OAIGEN

from .archives import Workshop
from .measure import Job, heading, row, side_by_side, times

SETTINGS = """\
name: Growth
site: https://archive.example.org/
admin_email: archive@example.org
repository_id: archive.example.org
host: nginx
sets:
"""
Files = Mapping[str, str | bytes]


def with_sets(count: int, item: str) -> Files:
    sets = "".join(f"  box-{n}: {{match: {{subject: Topic {n}}}}}\n" for n in range(count))
    items = {f"items/{n}.yaml": item.format(n=n) for n in range(count)}
    return {"oaigen.yaml": SETTINGS + sets} | items


def subjects(count: int) -> Files:
    return {f"items/{n}.yaml": f"title: A\nsubject: [Topic {n}, Place {n}]\n" for n in range(count)}


def album(count: int) -> Files:
    pages = {f"files/album/{n}.svg": f"<svg id='{n}'/>" for n in range(count)}
    return pages | {"items/album.yaml": "title: Album\nfile: album/\n"}


def scans(count: int) -> Files:
    files: dict[str, str | bytes] = {}
    for n in range(count):
        scan = io.BytesIO()
        Image.new("RGB", (64, 48), (n % 256, n // 256, 0)).save(scan, "PNG")
        files |= {
            f"items/{n}.yaml": f"title: A\nfile: {n}.png\n",
            f"files/{n}.png": scan.getvalue(),
        }
    return files


def wrong_case(count: int) -> Files:
    items = {f"items/{n}.yaml": f"title: A\nfile: scan-{n}.jpg\n" for n in range(count)}
    return items | {f"files/scan-{n}.JPG": "" for n in range(count)}


# Each with its smaller count, and the status with which `check` ends.
CASES: dict[str, tuple[Callable[[int], Files], int, int]] = {
    "Sets with `match`": (lambda n: with_sets(n, "title: A\nsubject: Topic {n}\n"), 500, 0),
    "Misspelt set names": (lambda n: with_sets(n, "title: A\nsets: bax-{n}\n"), 500, 1),
    "Items with two subjects of their own": (subjects, 1000, 0),
    "Pages of one item": (album, 500, 0),
    "Items with a scan each": (scans, 1000, 0),
    "Scans named in the wrong case": (wrong_case, 2000, 1),
}


def written(folder: Path, files: Files) -> Path:
    for name, content in {"oaigen.yaml": SETTINGS, **files}.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return folder


def tenfold(workshop: Workshop) -> None:
    heading("`check` of", "Count", "Time", "Ten times as many")
    for name, (make, count, status) in CASES.items():
        archives = (written(workshop.new_path(), make(count * scale)) for scale in (1, 10))
        jobs = (Job([OAIGEN, "check", archive], status=status) for archive in archives)
        few, many = side_by_side(count, *jobs)
        row(name, f"{count:,}", f"{few.seconds:.2g} s", times(many.seconds, few.seconds))
