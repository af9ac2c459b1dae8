"""Making pictures, beside libvips, and rebuilding an archive that has many."""

import io
import math
import shutil
import statistics
import sys
from pathlib import Path

from PIL import Image, ImageChops, ImageStat

from hosts import OAIGEN, SHARED
from tools import oaigen, run

from .archives import Workshop, editing
from .measure import Job, heading, row, side_by_side, times

KINDS = {
    "JPEG": ["jpeg"],
    "Progressive JPEG": ["progressive"],
    "TIFF": ["tiff"],
    "TIFF, 16 bits": ["tiff16"],
    "TIFF, LZW": ["tiff", "--compression", "lzw"],
    "TIFF, G4": ["bilevel"],
    "PNG": ["png"],
    "PDF of scans": ["pdf"],
}
SCANS = 24
CACHE = ".oaigen-cache"
# The libvips of pyvips-binary reads no PDF, so this makes pyvips load Debian's libvips42.
WITH_DEBIANS_LIBVIPS = """
import runpy, sys
sys.modules["_libvips"] = None
sys.argv.pop(0)
runpy.run_path(sys.argv[0], run_name="__main__")
"""


def with_scans(archive: Path, *options: object) -> list[Path]:
    """Gives each item a scan of its own."""
    items = sorted(path for path in archive.glob("items/**/*.yaml") if path.stem != "_defaults")
    run(SHARED / "tools/make-scans", archive / "files", "--count", len(items), *options)
    scans = sorted((archive / "files").iterdir())
    for item, scan in zip(items, scans, strict=True):
        item.write_text(f"{item.read_text()}file: {scan.name}\n")
    return scans


def psnr(copy: Path, scan: Path) -> float:
    """Decibels, against the whole scan shrunk with Lanczos. Of a PDF, its first JPEG is taken."""
    content = scan.read_bytes()
    start = content.index(b"\xff\xd8\xff") if scan.suffix == ".pdf" else 0
    shown = Image.open(copy).convert("RGB")
    wanted = (
        Image.open(io.BytesIO(content[start:]))
        .convert("RGB")
        .resize(shown.size, Image.Resampling.LANCZOS)
    )
    errors = ImageStat.Stat(ImageChops.difference(shown, wanted)).rms
    return 10 * math.log10(255**2 / statistics.mean(error**2 for error in errors))


def beside_libvips(workshop: Workshop) -> None:
    count, speeds, memories = min(SCANS, workshop.most), [], []
    heading(f"{count} scans", "oaigen", "libvips", "As fast", "Memory", "PSNR", "libvips's PSNR")
    for name, options in KINDS.items():
        archive, out = workshop.invented(count), workshop.new_path()
        scan = with_scans(archive, "--kind", *options)[0]
        python = [sys.executable, *(["-c", WITH_DEBIANS_LIBVIPS] if scan.suffix == ".pdf" else [])]
        # A PDF is its own download, so oaigen makes no copy of it for zooming.
        zoom = [] if scan.suffix == ".pdf" else ["--zoom"]
        outputs = (archive / output for output in ("public", "hosting", "oaigen.lock", CACHE))
        ours, theirs = side_by_side(
            count,
            Job([OAIGEN, "build", archive], workshop.clearing(*outputs)),
            Job(
                [*python, SHARED / "tools/vips-peer", archive / "files", out, *zoom],
                workshop.clearing(out),
            ),
        )
        speeds.append(theirs.seconds / ours.seconds)
        memories.append(theirs.megabytes / ours.megabytes)
        copies = archive / f"public/pictures/large/{scan.name}.jpg", out / f"{scan.stem}-access.jpg"
        quality = (f"{psnr(copy, scan):.1f} dB" for copy in copies)
        row(name, ours, theirs, times(speeds[-1], 1), f"1/{memories[-1]:.1f}", *quality)
        shutil.rmtree(archive)
    speed, memory = (statistics.geometric_mean(ratios) for ratios in (speeds, memories))
    row("Geometric mean", "", "", times(speed, 1), f"1/{memory:.1f}", "", "")


def cached_copies(archive: Path) -> set[tuple[str, int]]:
    return {(copy.name, copy.stat().st_mtime_ns) for copy in (archive / CACHE).glob("*.jpg")}


def rebuilds(workshop: Workshop) -> None:
    items = min(10_000, workshop.most)
    heading(f"{items:,} items", "Without scans", "With a scan each", "As long")
    for catalogue in ("false", "true"):
        plain, scanned = (workshop.invented(items, catalogue=catalogue) for _ in range(2))
        with_scans(scanned, "--megapixels", 0.05)
        jobs = []
        for archive in (plain, scanned):
            oaigen("build", archive)
            jobs.append(Job([OAIGEN, "build", archive], editing(archive / "items", "*.yaml")))
        without, with_them = side_by_side(items, *jobs)
        name = f"After one edit, `catalogue: {catalogue}`"
        row(name, without, with_them, times(with_them.seconds, without.seconds))

    clone = workshop.new_path()
    shutil.copytree(scanned, clone, ignore=shutil.ignore_patterns("public", "hosting"))
    before = cached_copies(clone)
    cost = Job([OAIGEN, "build", clone]).cost()
    made = len(cached_copies(clone) - before)
    print(
        f"\nA fresh clone with the cache: {cost}, and {made} of {len(before):,} copies made again."
    )
