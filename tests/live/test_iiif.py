"""IIIF manifests and image services, against the models of iiif-prezi3 and in real viewers."""

import io
import json
from urllib.request import urlopen

from iiif_prezi3 import Manifest
from PIL import Image

from hosts import LIVE, Place, free_port, running, serve
from tools import oaigen, run


def fetch(url):
    with urlopen(url) as reply:
        assert reply.headers["Access-Control-Allow-Origin"] == "*", url
        return reply.read()


def pixels(url):
    width, height = Image.open(io.BytesIO(fetch(url))).size
    return {"width": width, "height": height}


def test_manifests_are_valid_and_open_in_viewers_on_another_site(sample):
    place = Place.new("nginx", "/ours/")
    place.configure(sample, iiif="true")
    oaigen("build", sample)
    files = sorted(sample.glob("public/iiif/*/manifest.json"))
    manifests = [json.loads(file.read_text()) for file in files]
    assert len(manifests) > 3
    with running(sample, place):
        for manifest in manifests:
            Manifest(**manifest)
            assert json.loads(fetch(manifest["id"])) == manifest
            for canvas in manifest["items"]:
                body = canvas["items"][0]["items"][0]["body"]
                service = body["service"][0]["id"]
                information = json.loads(fetch(f"{service}/info.json"))
                assert information["id"] == service
                assert body["id"] == f"{service}/full/max/0/default.jpg"
                assert pixels(body["id"]).items() <= information.items()
                for size in information["sizes"]:
                    address = f"{service}/full/{size['width']},{size['height']}/0/default.jpg"
                    assert pixels(address) == size

        album = max(manifests, key=lambda manifest: len(manifest["items"]))
        bodies = [canvas["items"][0]["items"][0]["body"] for canvas in album["items"]]
        first, second = (body["service"][0]["id"] for body in bodies[:2])
        seen = json.loads(run("node", LIVE / "iiif-viewer.js", place.site, album["id"], first))
    assert seen["problems"] == []
    assert seen["first"].startswith(f"{first}/full/")
    assert seen["second"].startswith(f"{second}/full/")
    [[title]] = album["label"].values()
    assert title in seen["text"]


def test_a_viewer_on_this_computer_shows_a_manifest_of_the_preview(sample):
    place = Place.new("nginx", "/ours/")
    place.configure(sample, iiif="true")
    (sample / "files/book").mkdir()
    for number in (1, 2):
        Image.new("L", (2000, 100), 80 * number).save(sample / f"files/book/{number}.png")
    (sample / "items/book.yaml").write_text("title: A book\nfile: book/")
    port = free_port()
    site = f"http://127.0.0.1:{port}/"
    manifest = f"{site}iiif/book/manifest.json"
    with serve(sample, port):
        with urlopen(manifest) as reply:
            body = json.load(reply)["items"][0]["items"][0]["items"][0]["body"]
        service = body["service"][0]["id"]
        seen = json.loads(run("node", LIVE / "iiif-viewer.js", site, manifest, service))
    assert seen["problems"] == []
    assert seen["second"].startswith(f"{site}iiif/")
