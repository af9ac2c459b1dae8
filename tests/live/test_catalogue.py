"""The catalogue in Chromium and Firefox, served by real hosts."""

import json
import shutil
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import unquote, urldefrag, urljoin, urlsplit
from urllib.request import urlopen

import pytest
import yaml
from lxml import etree, html
from PIL import Image

from hosts import LIVE, SHARED, Place, pages, running, settings
from tools import make_archive, oaigen, real_archive, run

SCANS = SHARED / "real/scans"
SITEMAP = "{http://www.sitemaps.org/schemas/sitemap/0.9}"


def browse(place, **task):
    """What the browser saw, which must be free of errors and axe-core violations."""
    seen = json.loads(
        run(
            "node",
            LIVE / "catalogue-visit.js",
            json.dumps({"site": place.site} | task),
        )
    )
    assert seen["problems"] == []
    return seen


def build(archive, host, path, **more):
    place = Place.new(host, path)
    place.configure(archive, **more)
    oaigen("build", archive)
    return place


def crawl(archive, place):
    """Follows every link within the site, and returns the addresses of the pages."""

    def links(url):
        with urlopen(url) as reply:
            assert reply.url == url, f"{url} redirects to {reply.url}"
            kind, body = reply.headers.get_content_type(), reply.read()
        if urlsplit(url).query.startswith("verb="):
            assert b"<OAI-PMH" in body and b"<error" not in body, url
        if kind != "text/html":
            return []
        written = [link for _, _, link, _ in html.fromstring(body).iterlinks()]
        found = [urldefrag(urljoin(url, link)).url for link in written]
        assert all(
            link.startswith(place.site)
            for link, given in zip(found, written, strict=True)
            if not urlsplit(given).scheme
        ), url
        return [
            link if "?verb=" in link else link.split("?")[0]
            for link in found
            if link.startswith(place.site)
        ]

    known, fresh = set(), {place.site}
    with ThreadPoolExecutor(4) as pool:
        while fresh:
            known |= fresh
            fresh = {link for found in pool.map(links, fresh) for link in found} - known
    assert set(sitemap(archive, place)) <= known
    return known


def sitemap(archive, place, name="sitemap.xml"):
    """Each address with its date, from files that are valid."""
    root = etree.parse(archive / "public" / name).getroot()
    is_index = root.tag == f"{SITEMAP}sitemapindex"
    schema = SHARED / "schemas/sitemaps" / ("siteindex.xsd" if is_index else "sitemap.xsd")
    etree.XMLSchema(file=str(schema)).assertValid(root)
    places = {each.findtext(f"{SITEMAP}loc"): each.findtext(f"{SITEMAP}lastmod") for each in root}
    if not is_index:
        return places
    parts = [sitemap(archive, place, unquote(url.removeprefix(place.site))) for url in places]
    return {url: date for part in parts for url, date in part.items()}


def headings(seen):
    return [page["heading"] for page in seen["pages"]]


def write(archive, files):
    for name, text in files.items():
        (archive / name).parent.mkdir(parents=True, exist_ok=True)
        (archive / name).write_text(text)


@pytest.fixture
def dressed(sample):
    """The sample with real scans and a film, a logo, a page, and styles chosen by day."""
    (sample / "files/album").mkdir()
    for name in ("orientation-6.jpg", "grey.jpg", "lzw.tif"):
        shutil.copy(SCANS / name, sample / "files/album")
    for name in ("friday.mp4", "friday.vtt"):
        shutil.copy(SCANS / name, sample / "files")
    write(
        sample,
        {
            "items/album.yaml": "title: An album\ncreator: Alder, Ada\ndate: 1910~\nfile: album/",
            "items/film.yaml": "title: A film\nfile: {value: friday.mp4, transcript: friday.vtt}",
            "pages/visit.md": "# Visit us\n\n![Our mark](mark.svg)\n\n- [Maps](sets/maps.html)",
            "static/mark.svg": '<svg xmlns="http://www.w3.org/2000/svg" width="900" height="300">'
            '<path d="M0 250 150 50l150 200L450 50l150 200L750 50l150 200z"/></svg>',
            "templates/custom.css": ":root { --paper: #fff }",
            "templates/base.html": '{% extends "default/base.html" %}{% block footer %}<footer>'
            '<img src="{{ root }}mark.svg" alt="{{ site.name }}" height="40">'
            '<a href="{{ root }}harvest.html">{{ words.for_harvesters }}</a></footer>{% endblock %}',
        },
    )
    return sample


@pytest.mark.parametrize(
    ("browser", "host", "path"),
    [("chromium", "apache", "/"), ("firefox", "nginx", "/our/archive/")],
)
def test_a_visit_to_the_sample(dressed, browser, host, path):
    place = build(dressed, host, path, logo="mark.svg", accent="gold")
    more = ["items/album.html", "items/film.html", "pages/visit.html", "404.html", "harvest.html"]
    more += ["sets/index.html", "items/risala.html", "browse/index.html", "browse/subject.html"]
    in_chromium = {"play": "items/film.html", "copy": "items/album.html"}
    with running(dressed, place):
        seen = browse(
            place,
            browser=browser,
            walk={"set": "photos--bridges", "query": "molino"},
            pages=more,
            leaf="items/album.html",
            **(in_chromium if browser == "chromium" else {}),
        )
        crawl(dressed, place)
    assert headings(seen)[0] == "Riverside Historical Society"
    assert headings(seen)[2] == "Mill bridge in flood"
    assert seen["found"] == "Mill bridge in flood"
    turns = {"key": 2, "button": 3, "thumbnail": 1, "address": 3}
    assert seen["leaf"] == turns | ({"swipe": 2} if browser == "chromium" else {})
    if browser == "chromium":
        assert seen["play"] == "Hildy!"
        assert seen["copy"].startswith("Alder, Ada (c. 1910). An album. ")


def test_an_exhibit_with_a_wide_table_is_read_on_a_phone(sample):
    row = "| Correspondence " * 6 + "|\n"
    with (sample / "pages/crossing-the-wend.md").open("a") as page:
        page.write("\n## Boxes\n\n" + row + "|---" * 6 + "|\n" + row)
    place = build(sample, "nginx", "/")
    with running(sample, place):
        pages = ["index.html", "pages/crossing-the-wend.html", "sets/index.html"]
        seen = browse(place, browser="chromium", pages=pages, table=pages[1])
    assert "Mill bridge in flood" in seen["pages"][1]["text"]
    assert seen["table"] == {"lines": 1, "scrolls": True}


def test_every_item_of_idaho_is_reached(tmp_path):
    archive = real_archive("idaho-cities", tmp_path)
    place = build(archive, "nginx", "/idaho/")
    with running(archive, place):
        reached = crawl(archive, place)
    assert sum("/items/" in url and "/index" not in url for url in reached) == 1083


def test_a_list_of_sixty_photographs_is_under_two_megabytes(tmp_path):
    write(tmp_path, {"oaigen.yaml": "name: A\nadmin_email: a@example.org\nrepository_id: a.org"})
    (tmp_path / "files").mkdir()
    names = ["orientation-1.jpg", "grey.jpg", "progressive.jpg", "adobe-rgb.jpg", "gps.jpg"]
    for number, name in enumerate(names):
        # Small enough to be quick, and larger than a thumbnail.
        picture = Image.open(SCANS / name)
        picture.thumbnail((640, 640))
        for copy in range(number, 60, len(names)):
            picture.save(tmp_path / f"files/{copy}.jpg", quality=95)
            write(tmp_path, {f"items/{copy}.yaml": f"title: Photograph {copy}\nfile: {copy}.jpg"})
    place = build(tmp_path, "nginx", "/")
    with running(tmp_path, place):
        seen = browse(place, weigh="items/index.html")["weigh"]
    print(seen)
    assert seen["pictures"] == 60
    assert 60 * 5000 < seen["bytes"] < 2_000_000


def test_reading_needs_no_scripts_and_pages_alone_has_bulk_files(dressed):
    place = Place.new("github-pages", "/archive/")
    settings(dressed, host=place.host, site=place.site, source_is_private="true", language="cs")
    oaigen("build", dressed)
    with pages(dressed, place):
        seen = browse(
            place,
            scripts=False,
            walk={"set": "photos--bridges"},
            pages=["search.html"],
            leaf="items/album.html",
        )
        reached = crawl(dressed, place)
    assert headings(seen)[1:3] == ["Bridges 2 položky", "Mill bridge in flood"]
    assert "vyžaduje JavaScript" in seen["pages"][3]["text"]
    assert seen["leaf"] == {"key": 2, "thumbnail": 1, "swipe": 2, "address": 3}
    assert {f"{place.site}bulk/oai_dc.xml", f"{place.site}bulk/oai_dc/maps.xml"} <= reached
    assert not any("verb=" in url for url in reached)


MARKUP = (
    "zebra </script></title><script>alert(1)</script>\"'><img src=x onerror=alert(2)>"
    '<!--#echo var="DATE_LOCAL" --> &amp; {{ 7 }}'
)


def test_markup_stays_text(tmp_path):
    keys = ["title", "creator", "subject", "description", "date", "source", "rights", "language"]
    item = {key: [MARKUP, "javascript:alert(3)"] for key in keys} | {"sets": "odd"}
    write(
        tmp_path,
        {
            "oaigen.yaml": "admin_email: a@example.org\nrepository_id: example.org",
            "items/a.yaml": yaml.safe_dump(item),
        },
    )
    odd = {"name": MARKUP, "description": MARKUP}
    place = build(tmp_path, "nginx", "/", sets={"odd": odd}, **odd)
    with running(tmp_path, place):
        seen = browse(place, walk={"set": "odd", "query": "zebra"})
    assert all(MARKUP in page["text"] for page in seen["pages"])


def test_a_large_archive_has_several_valid_sitemaps(tmp_path):
    archive = tmp_path / "archive"
    make_archive(archive, "--items", 5100)
    place = Place.new("nginx", "/big/")
    place.configure(archive, search="false")
    oaigen("build", archive, "--at", "2020-01-02T03:04:05Z")
    assert (archive / "public/sitemap-2.xml").exists()
    dates = [date for date in sitemap(archive, place).values() if date]
    assert dates == ["2020-01-02T03:04:05Z"] * 5100
