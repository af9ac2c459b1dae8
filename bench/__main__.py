"""Times oaigen beside its peers, and prints Markdown tables."""

import argparse
import tempfile
from pathlib import Path

from . import asking, builds, commands, editor, ftps, growth, pictures, search, serving, uploads
from .archives import Workshop

PARTS = {
    "build": builds.beside_hugo,
    "catalogue": builds.with_catalogue,
    "curated": builds.curated,
    "everything": builds.with_everything,
    "relevance": search.quality,
    "search": search.costs,
    "asking": asking.beside_offline,
    "serving": serving.beside_pyoai,
    "php": serving.php_beside_pyoai,
    "lookups": serving.lookups,
    "worker": serving.worker_cpu,
    "pictures": pictures.beside_libvips,
    "rebuilds": pictures.rebuilds,
    "growth": growth.tenfold,
    "commands": commands.others,
    "import": commands.imports,
    "editor": editor.beside_a_build,
    "uploads": uploads.beside_rsync,
    "scans": uploads.scans,
    "ftps": ftps.beside_lftp,
    "rclone": uploads.beside_rclone,
}

parser = argparse.ArgumentParser(prog="bench/run", description=__doc__)
parser.add_argument("parts", nargs="*", help=f"of {', '.join(PARTS)}; all by default")
parser.add_argument("--most", type=int, default=100_000, help="leave out larger archives")
options = parser.parse_args()
if unknown := set(options.parts) - set(PARTS):
    parser.error(f"no such part: {', '.join(unknown)}")
with tempfile.TemporaryDirectory() as scratch:
    workshop = Workshop(Path(scratch), options.most)
    for part in options.parts or PARTS:
        print(f"\n### {part}\n")
        PARTS[part](workshop)
        workshop.sweep()
