"""Reading an album in Chromium and Firefox: turning its pages, and the full screen."""

import shutil

import pytest
from PIL import Image, ImageDraw

from hosts import LIVE, SHARED, Place, running
from tools import oaigen, run

ITEMS = {
    "album": "title: Minutes of the bridge committee\ndate: 1910\nfile:\n"
    "  - {value: album/1.png, transcript: 1.txt}\n"
    + "".join(f"  - album/{number}.png\n" for number in range(2, 21)),
    "arabic": "title: {value: دفتر الجسر, lang: ar}\nlanguage: ara\nfile: album/",
    "film": "title: A film\nfile: [friday.mp4, scan-ocr.pdf]",
    "sound": "title: A recording\nfile: roar.mp3",
    "closed": "title: A closed scan\naccessRights: closed\nfile: gps.jpg\nisPartOf: album",
    "photo": "title: A waterfall\nfile: orientation-6.jpg",
}


@pytest.fixture(scope="module")
def archive(tmp_path_factory):
    folder = tmp_path_factory.mktemp("reading")
    (folder / "files/album").mkdir(parents=True)
    (folder / "items").mkdir()
    (folder / "oaigen.yaml").write_text("name: A\nadmin_email: a@example.org\nrepository_id: a.org")
    for name in ("friday.mp4", "scan-ocr.pdf", "roar.mp3", "gps.jpg", "orientation-6.jpg"):
        shutil.copy(SHARED / "real/scans" / name, folder / "files")
    scan = Image.open(SHARED / "real/scans/g4.tif").convert("L").resize((1300, 1800))
    for number in range(1, 21):
        page = scan.copy()
        ImageDraw.Draw(page).text((40, 20), str(number), font_size=80)
        page.save(folder / f"files/album/{number}.png", compress_level=1)
    (folder / "files/1.txt").write_text("The committee met at the mill.\n" * 200)
    for name, text in ITEMS.items():
        (folder / f"items/{name}.yaml").write_text(text)
    return folder


@pytest.mark.parametrize("browser", ["chromium", "firefox"])
def test_an_album_is_read_by_mouse_keys_and_fingers(archive, browser):
    place = Place.new("nginx", "/")
    place.configure(archive)
    oaigen("build", archive)
    with running(archive, place):
        run("node", LIVE / "reading-browser.js", place.site, browser)
