"""Makes the manual's screenshots from a copy of sample-repo. See docs/reference/editor.md."""

import json
import shutil
import tempfile
from pathlib import Path

from PIL import Image

from hosts import LIVE, REPO, settings
from tools import editor, run

SPREADSHEET = """\
id,title,Town,Donor phone,Cleared
19,Ferry at low water,Wendham,555 0100,yes
20,The ferryman's family,Eastby,555 0101,no
21,Market day,Wendham,555 0102,yes
"""


def take_screenshots(folder):
    built = shutil.ignore_patterns("public", "hosting", ".oaigen-cache", "oaigen.lock")
    archive = shutil.copytree(REPO / "sample-repo", folder / "riverside", ignore=built)
    # Most archives have no format of their own, and the item's form would give advice about it.
    settings(archive, formats=["mods", "edm"])
    (archive / "items/papers/dopis-z-prahy.transcript.xml").unlink()
    shutil.rmtree(archive / "static")
    # Nothing is published, so nothing connects to this server.
    settings(archive, host="php", upload="sftp://riverside@sftp.example.org/~/public_html/archive")
    spreadsheet = folder / "box-2.csv"
    spreadsheet.write_text(SPREADSHEET)
    with editor(archive) as (address, _):
        task = {"editor": address, "spreadsheet": str(spreadsheet), "folder": str(folder)}
        run("node", LIVE / "screenshots.js", json.dumps(task))
    return sorted(folder.glob("*.png"))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        for path in take_screenshots(Path(folder)):
            # With 256 colours, a screenshot looks the same at a third of the size.
            smaller = Image.open(path).convert("RGB").quantize(dither=Image.Dither.NONE)
            smaller.save(REPO / "docs/screenshots" / path.name, optimize=True)
