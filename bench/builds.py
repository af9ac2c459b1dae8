"""Builds, beside Hugo and beside the floor: the file I/O and the YAML parser alone."""

from pathlib import Path

from hosts import OAIGEN, SHARED
from tools import run

from .archives import Workshop, editing
from .measure import Job, heading, row, side_by_side, sizes, times

ALL_FORMATS = ["oai_dc", "oai_qdc", "mods", "oai_openaire", "edm", "marc21"]
# What make-archive's items lack for those formats.
DEFAULTS = "accessRights: open access\nprovider: River Hub\nurl: https://example.org/item\n"


def hugo(workshop: Workshop, archive: Path, *options: str) -> tuple[Path, Job]:
    site = workshop.new_path()
    run(SHARED / "tools/hugo-peer", archive, site, *options)
    return site, Job(["hugo", "--quiet", "--source", site], workshop.clearing(site / "public"))


def beside_hugo(workshop: Workshop) -> None:
    rebuilds = []
    heading("Items", "oaigen", "Hugo", "As fast", "Memory", "The floor", "Of the floor")
    for name, items, archive in workshop.of_each_size():
        build, (site, peer) = workshop.first_build(archive), hugo(workshop, archive)
        build.cost()
        floor = workshop.floor(archive / "items", archive / "public")
        ours, theirs, least = side_by_side(items, build, peer, floor)
        memory = f"1/{theirs.megabytes / ours.megabytes:.1f}"
        fast, near = times(theirs.seconds, ours.seconds), times(ours.seconds, least.seconds)
        row(name, ours, theirs, fast, memory, f"{least.seconds:.3g} s", near)

        rebuild = Job([OAIGEN, "build", archive], editing(archive / "items", "*.yaml"))
        ours, theirs = side_by_side(items, rebuild, Job(peer.command, editing(site, "*.md")))
        last_build = (archive / "oaigen.lock").stat().st_mtime_ns
        rebuild.cost()
        files = sizes(archive / "public")
        new = [size for path, size in files.items() if path.stat().st_mtime_ns > last_build]
        upload = f"{len(new)} of {len(files):,} files, "
        upload += f"{sum(new) / 1e6:.1f} of {sum(files.values()) / 1e6:.1f} MB"
        rebuilds.append((name, ours, theirs, times(theirs.seconds, ours.seconds), upload))
    print()
    heading("Items", "oaigen, after one edit", "Hugo", "As fast", "To upload")
    for cells in rebuilds:
        row(*cells)


def with_catalogue(workshop: Workshop) -> None:
    heading("Items", "oaigen", "Hugo with HTML", "As fast", "The floor")
    for items in workshop.counts(100, 10_000):
        archive = workshop.invented(items, catalogue="true")
        build = workshop.first_build(archive)
        build.cost()
        floor = workshop.floor(archive / "items", archive / "public")
        ours, theirs, least = side_by_side(
            items, build, hugo(workshop, archive, "--html")[1], floor
        )
        row(
            f"{items:,}",
            ours,
            theirs,
            times(theirs.seconds, ours.seconds),
            f"{least.seconds:.3g} s",
        )


def curated(workshop: Workshop) -> None:
    """Every item is at a point of its own, which is the most work for the map."""
    heading("Items", "In the order of ids", "By title", "By date, with a map")
    for items in workshop.counts(1000, 10_000, 100_000):
        choices: list[dict[str, str]] = [{}, {"sort": "title"}, {"sort": "date", "map": "true"}]
        archives = [workshop.invented(items, catalogue="true", **more) for more in choices]
        for number, path in enumerate(sorted((archives[-1] / "items").rglob("item-*.yaml"))):
            with path.open("a") as item:
                item.write(f"coordinates: {number % 997 / 20}, {number // 997 / 20}\n")
        row(f"{items:,}", *side_by_side(items, *map(workshop.first_build, archives)))


def with_everything(workshop: Workshop) -> None:
    heading("Items, in six formats with the catalogue", "Build", "Written", "After one edit")
    for items in workshop.counts(10_000, 100_000):
        archive = workshop.invented(items, formats=ALL_FORMATS, catalogue="true", iiif="true")
        (archive / "items/_defaults.yaml").write_text(DEFAULTS)
        (cost,) = side_by_side(items, workshop.first_build(archive))
        edited = Job([OAIGEN, "build", archive], editing(archive / "items", "item-*.yaml")).cost()
        written = f"{sum(sizes(archive / 'public').values()) / 1e9:.2f} GB"
        row(f"{items:,}", cost, written, edited)
