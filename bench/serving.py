"""What requests cost."""

import os
import random
import re
import shutil
import statistics
import sys
import tempfile
import time
import timeit
from collections import deque
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from hosts import HOSTS, Place, free_port, nginx, php_fpm, process, running, settings
from tools import ask, oaigen, run

from .archives import Workshop, stamp
from .measure import heading, row, sizes, times

LIST = "verb=ListRecords&metadataPrefix=oai_dc"


def get_record(number: int) -> str:
    return (
        f"verb=GetRecord&metadataPrefix=oai_dc&identifier=oai:archive.example.org:item-{number:07}"
    )


def published(archive: Path, host: str) -> Place:
    place = Place.new(host)
    place.configure(archive)
    oaigen("build", archive)
    return place


def harvest(url: str) -> Iterator[bytes]:
    page = ask(url, LIST)
    while token := re.search(rb">([^<]+)</resumptionToken>", page[-500:]):
        yield page
        page = ask(url, f"verb=ListRecords&resumptionToken={token[1].decode()}")
    yield page


def rate(url: str, query: str) -> float:
    assert b"<metadata>" in ask(url, query)
    report = run("wrk", "-t1", "-c4", "-d3s", f"{url}?{query}")
    assert "Non-2xx" not in report
    return float(re.findall(r"Requests/sec:\s+(\S+)", report)[0])


def harvest_seconds(url: str, items: int) -> float:
    assert sum(page.count(b"<metadata>") for page in harvest(url)) == items
    return statistics.median(timeit.repeat(lambda: deque(harvest(url), 0), number=1, repeat=3))


@contextmanager
def pyoai(archive: Path, place: Place) -> Iterator[tuple[str, int]]:
    """Serves the same records in pages as long as the place's first. Yields its URL and that size."""
    port, page_size = free_port(), ask(place.base_url, LIST).count(b"<metadata>")
    script = Path(__file__).with_name("provider.py")
    with process([sys.executable, script, archive, str(port), str(page_size)], port):
        yield f"http://127.0.0.1:{port}/oai", page_size


def beside_pyoai(workshop: Workshop) -> None:
    heading("Items", "Request", "nginx", "pyoai on SQLite", "As fast", "A plain file")
    cases = [(items, False) for items in workshop.counts(100, 10_000, 100_000)]
    for items, demanding in [*cases, (workshop.counts(10_000)[0], True)]:
        archive = workshop.demanding(items) if demanding else workshop.invented(items)
        name = f"{items:,}" + ", each with its own datestamp" * demanding
        place = published(archive, "nginx")
        with running(archive, place), pyoai(archive, place) as (theirs_url, page_size):
            urls, plain = (place.base_url, theirs_url), f"{place.site}plain.xml"
            for kind, query in ((f"Page of {page_size}", LIST), ("GetRecord", get_record(77))):
                (archive / "public/plain.xml").write_bytes(ask(place.base_url, query))
                ours, theirs, most = (rate(url, query) for url in (*urls, plain))
                rates = f"{ours:,.0f} a second", f"{theirs:,.0f}"
                row(name, kind, *rates, times(ours, theirs), times(most, theirs))
            ours, theirs = (harvest_seconds(url, items) for url in urls)
            row(name, "Harvest", f"{ours:.3g} s", f"{theirs:.3g} s", times(theirs, ours), "")


@contextmanager
def php_behind_nginx(archive: Path, place: Place) -> Iterator[None]:
    """PHP-FPM with a process for each of two cores. Debian's settings turn OPcache on."""
    with tempfile.TemporaryDirectory() as scratch:
        Path(scratch).chmod(0o755)
        handler = f"include /etc/nginx/fastcgi.conf; fastcgi_pass unix:{scratch}/php.sock;"
        server = f"index index.php; location ~ [.]php$ {{ {handler} }}"
        with php_fpm(Path(scratch)), nginx(archive, place, http="", server=server):
            yield


def php_beside_pyoai(workshop: Workshop) -> None:
    heading("Items", "Request", "PHP-FPM", "pyoai on SQLite", "As fast")
    for items in workshop.counts(100, 10_000):
        archive = workshop.invented(items)
        place = published(archive, "php")
        with php_behind_nginx(archive, place), pyoai(archive, place) as (theirs_url, page_size):
            for kind, query in ((f"Page of {page_size}", LIST), ("GetRecord", get_record(77))):
                ours, theirs = (rate(url, query) for url in (place.base_url, theirs_url))
                rates = f"{ours:,.0f} a second", f"{theirs:,.0f}"
                row(f"{items:,}", kind, *rates, times(ours, theirs))


def from_date(minute: int) -> str:
    return f"{LIST}&from={stamp(minute)}"


def window(minute: int) -> str:
    return f"{from_date(minute)}&until={stamp(minute + 4)}"


def published_past_limits(workshop: Workshop, archive: Path, host: str) -> Place:
    """At 100,000 items the bulk files pass the 1 GB of Pages. Cloudflare's site is the rest."""
    # A build does not replace a worker that was put there by hand.
    shutil.rmtree(archive / "hosting", ignore_errors=True)
    if host != "github-pages":
        return published(archive, host)
    small = workshop.invented(1)
    place = published(small, host)
    settings(archive, host="cloudflare", site=place.site, base_url=place.base_url)
    oaigen("build", archive)
    shutil.copy(small / "hosting/worker.js", archive / "hosting")
    return place


def lookups(workshop: Workshop) -> None:
    counts = (1000, min(100_000, workshop.most))
    archives = [workshop.demanding(items) for items in counts]
    heading("Host", "Request", *(f"{items:,} items" for items in counts), "As slow")
    for host in HOSTS:
        places = [published_past_limits(workshop, archive, host) for archive in archives]
        with ExitStack() as servers:
            for archive, place in zip(archives, places, strict=True):
                servers.enter_context(running(archive, place))
            for kind, query in (("GetRecord", get_record), ("Five records by date", window)):
                dice = random.Random(1)
                seconds: list[list[float]] = [[], []]
                for _ in range(300):
                    for items, place, taken in zip(counts, places, seconds, strict=True):
                        start = time.perf_counter()
                        assert b"<metadata>" in ask(place.base_url, query(dice.randrange(items)))
                        taken.append(time.perf_counter() - start)
                small, large = map(statistics.median, seconds)
                row(
                    host,
                    kind,
                    f"{small * 1e3:.2f} ms",
                    f"{large * 1e3:.2f} ms",
                    times(large, small),
                )


def processor_seconds(parent: int) -> float:
    """Of all threads of the workerd that a process has started."""
    children = Path(f"/proc/{parent}/task/{parent}/children").read_text().split()
    threads = (
        path for child in children for path in Path(f"/proc/{child}").glob("task/*/schedstat")
    )
    return sum(int(path.read_text().split()[0]) for path in threads) / 1e9


# The least that a worker can do: pass on one file, which holds a page that ours has answered with.
RELAY = "export default {{ fetch: async () => new Response(await (await fetch('{}')).bytes()) }}"


def worker_cpu(workshop: Workshop) -> None:
    items = min(50_000, workshop.most)
    archive, dice = workshop.demanding(items), random.Random(1)
    place, small = published(archive, "github-pages"), workshop.invented(1)
    relay = published(small, "github-pages")
    (small / "hosting/worker.js").write_text(RELAY.format(f"{relay.site}page.txt"))
    on_pages = sum(sizes(archive / "public").values()) / 1e6
    os.sync()
    heading(f"Request at {items:,} items", "Median", "99th percentile")
    with running(archive, place) as worker, running(small, relay) as relaying:
        (small / "public/page.txt").write_bytes(ask(place.base_url, LIST))
        requests = {
            "GetRecord": (worker, place, get_record),
            "Five records by date": (worker, place, window),
            "A page from any date": (worker, place, from_date),
            "A worker that only passes on one page": (relaying, relay, from_date),
        }
        taken: dict[str, list[float]] = {kind: [] for kind in requests}
        for _ in range(3000):
            for kind, (server, at, query) in requests.items():
                start = processor_seconds(server.pid)
                assert b"<metadata>" in ask(at.base_url, query(dice.randrange(items)))
                taken[kind].append((processor_seconds(server.pid) - start) * 1e3)
    for kind, milliseconds in taken.items():
        cuts = statistics.quantiles(milliseconds, n=100)
        row(kind, f"{cuts[49]:.1f} ms", f"{cuts[98]:.1f} ms")
    published(archive, "cloudflare")
    print(f"\nThe site has {on_pages:.0f} MB on GitHub Pages, ", end="")
    print(f"and {len(sizes(archive / 'public')):,} files on Cloudflare.")
