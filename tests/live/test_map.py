"""The map and the timeline in real browsers, with the real Leaflet from node_modules."""

import json
import random
import re
import shutil

import pytest
import yaml

from hosts import LIVE, SHARED, Place, running
from tools import oaigen, run

OPENSTREETMAP = "https://tile.openstreetmap.org/"
LEAFLET = "https://unpkg.com/leaflet@1.9.4/dist/leaflet"
MARKUP = "<img src=x onerror=alert(1)> $& Falls"


def archive_of(folder, items):
    (folder / "items").mkdir()
    for number, item in enumerate(items):
        (folder / f"items/{number}.yaml").write_text(json.dumps(item))
    (folder / "oaigen.yaml").write_text("name: A\nadmin_email: a@example.org\nrepository_id: a.org")
    return folder


def visit(archive, steps, host="nginx", settings=None, **task):
    place = Place.new(host, "/ours/")
    place.configure(archive, map="true", **settings or {})
    oaigen("build", archive)
    with running(archive, place):
        task = {"site": place.site, "steps": steps, "tiles": OPENSTREETMAP} | task
        return json.loads(run("node", LIVE / "map-browser.js", json.dumps(task))), place


@pytest.fixture
def few(tmp_path):
    (tmp_path / "files").mkdir()
    shutil.copy(SHARED / "real/scans/grey.jpg", tmp_path / "files")
    falls = {"coordinates": "43.5, -112", "spatial": MARKUP}
    items = [
        falls | {"title": "Dam", "date": "1912", "file": "grey.jpg"},
        falls | {"title": "Mill", "date": "1900s"},
        {"title": "Pass", "coordinates": "47.5, -115.7", "date": "1951"},
    ]
    return archive_of(tmp_path, items)


def test_idaho_by_keyboard_with_nothing_from_other_sites_until_the_button_is_pressed(tmp_path):
    archive = archive_of(tmp_path, [])
    Place.new("nginx", "/").configure(archive)
    oaigen("import", SHARED / "real/tables/idaho-cities.csv", "--leave-out-unknown", cwd=archive)
    pages = ["browse/index.html", "browse/decade.html", "browse/map.html"]
    seen, place = visit(archive, [*(["look", page] for page in pages), ["keyboard"]])
    *before, keyboard = seen["steps"]
    assert seen["problems"] == []
    assert before == [[], [], []]
    assert sorted(seen["outward"][:2]) == [[f"{LEAFLET}.css", ""], [f"{LEAFLET}.js", ""]]
    assert {referer for _, referer in seen["outward"][2:]} == {place.site.removesuffix("ours/")}

    assert sum(map(count, keyboard["markers"])) == 1080
    assert keyboard["focusAtFirst"] == "map"
    assert keyboard["afterEscape"] == keyboard["chosen"]
    items = [
        yaml.load(path.read_bytes(), yaml.CBaseLoader) for path in archive.glob("items/**/*.yaml")
    ]
    assert len(keyboard["items"]) == count(keyboard["chosen"]) > 0
    assert set(keyboard["items"]) <= {item["title"] for item in items}
    assert keyboard["opened"] == keyboard["items"][0]


def count(label):
    return int(re.search(r"([\d,]+) items?$", label)[1].replace(",", ""))


@pytest.mark.parametrize("host", ["apache", "php", "cloudflare"])
def test_a_tap_on_a_phone_with_other_tiles_on_each_host(few, host):
    tiles = "https://tiles.example.org/"
    settings = {"map_tiles": tiles + "{z}/{x}/{y}.png", "map_attribution": "Our own survey"}
    seen, _ = visit(few, [["tap", "<img"]], host, settings, tiles=tiles)
    assert seen["problems"] == []
    assert seen["steps"] == [{"isInSight": True, "items": ["Dam", "Mill"], "pictures": 1}]
    assert any(url.startswith(tiles) for url, _ in seen["outward"])


def test_pictures_and_markup_in_firefox(few):
    steps = [["look", "browse/decade.html"], ["look", "browse/map.html"], ["keyboard"]]
    seen, _ = visit(few, steps, browser="firefox")
    assert seen["problems"] == []
    assert seen["steps"][:2] == [[], []]
    assert seen["steps"][2]["markers"] == [f"{MARKUP}: 2 items", "Pass: 1 item"]
    assert seen["steps"][2]["opened"] == "Dam"


def test_a_leaflet_that_differs_by_one_byte_is_not_run(few):
    seen, _ = visit(few, [["fail"]], isAltered=True)
    assert seen["steps"][0]["status"].startswith("The map could not be loaded.")
    assert not seen["steps"][0]["hasRun"]
    assert any("integrity" in problem for problem in seen["problems"])
    assert all(url.startswith(LEAFLET) for url, _ in seen["outward"])


def test_ten_thousand_points_make_only_as_many_markers_as_fit(tmp_path):
    chance = random.Random(1)
    points = (
        f"{chance.uniform(42, 49):.5f}, {chance.uniform(-124, -108):.5f}" for _ in range(10_000)
    )
    archive = archive_of(tmp_path, [{"title": "A well", "coordinates": it} for it in points])
    seen, _ = visit(archive, [["crowd"]], settings={"search": "false"})
    (crowd,) = seen["steps"]
    print(crowd | {"views": [len(view) for view in crowd["views"]]})
    assert seen["problems"] == []
    assert sum(map(count, crowd["views"][0])) == 10_000
    assert all(0 < len(view) < 200 for view in crowd["views"])
