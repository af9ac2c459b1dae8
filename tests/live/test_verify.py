"""`verify` and `publish` against the real hosts, sound and broken."""

import shutil
from datetime import UTC, datetime, timedelta

import pytest
from sickle import Sickle

from hosts import HOSTS, Place, pages, running, settings
from tools import oaigen


def built(archive, host, path="/"):
    place = Place.new(host, path)
    place.configure(archive, source_is_private="true")
    oaigen("build", archive, "--at", "2020-01-01")
    return place


def change(archive):
    (archive / "items/new.yaml").write_text("title: New\nsets: maps\n")
    (archive / "items/photos/ferry.yaml").unlink()


def pending(archive):
    return (archive / "oaigen.lock").read_text().count(" pending\n")


def rewrite(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


def assert_names(archive, cause):
    report = oaigen("verify", archive, status=1)
    assert any(cause in line for line in report.splitlines() if line.startswith("FAILED")), report
    return report


@pytest.mark.parametrize("host", HOSTS)
def test_passes_and_confirms(sample, tmp_path, host):
    place = built(sample, host, "/" if host in ("nginx", "cloudflare") else "/archive/")
    change(sample)
    oaigen("build", sample)
    assert pending(sample) == 2
    with running(sample, place):
        assert "Harvesters can see 2 change" in oaigen("verify", cwd=sample)
        assert "rules are up to date" in oaigen("verify", place.base_url, cwd=tmp_path)
    assert pending(sample) == 0


def test_pages_alone_is_no_endpoint(sample, tmp_path):
    place = Place.new("github-pages", "/archive/")
    settings(sample, host=place.host, site=place.site, source_is_private="true")
    oaigen("build", sample, "--at", "2020-01-01")
    bulk = sample / "public/bulk/oai_dc.xml"
    old = bulk.read_bytes()
    change(sample)
    oaigen("build", sample)
    new = bulk.read_bytes()
    with pages(sample, place):
        bulk.write_bytes(old)
        assert_names(sample, "The upload is stale")
        assert pending(sample) == 2
        bulk.write_bytes(new)
        report = oaigen("verify", sample)
        assert "alone is no OAI-PMH endpoint" in report and "Harvesters can see 2 change" in report
        assert "cannot answer harvesters" in oaigen("verify", place.site, cwd=tmp_path, status=1)
        place.configure(sample)
        assert "cannot be reached" in oaigen("verify", sample, status=2)


CHALLENGE = 'default_type text/html; return 403 "<title>Just a moment...</title>";'
NGINX_FAULTS = {
    "The rules are not installed": {"http": "", "server": ""},
    "POST is refused": {"server": "if ($request_method = POST) { return 405; } RULES"},
    "The base URL redirects": {"server": "rewrite ^/oai$ /oai/ permanent; RULES"},
    "A bot challenge": {"server": CHALLENGE},
}


@pytest.mark.parametrize("cause", NGINX_FAULTS)
def test_nginx_set_up_wrongly(sample, cause):
    place = built(sample, "nginx")
    rules = f"include {sample}/hosting/nginx-server.conf;"
    options = {key: text.replace("RULES", rules) for key, text in NGINX_FAULTS[cause].items()}
    with running(sample, place, **options):
        assert_names(sample, cause)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("ssi on;", "ssi off;", "includes are switched off"),
        ("add_header X-Oaigen-Rules ", "add_header X-Oaigen-Rules 0; #", "outdated"),
    ],
)
def test_nginx_rules_altered(sample, old, new, cause):
    place = built(sample, "nginx")
    rewrite(sample / "hosting/nginx-server.conf", old, new)
    with running(sample, place):
        assert_names(sample, cause)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"override": "None"}, "The rules are not installed"),
        ({"override": "FileInfo"}, "Apache refuses the rules"),
        ({"includes": False}, "includes are switched off"),
        ({"php": None}, "POST is refused"),
        ({"legacy": True}, "includes cannot follow"),
    ],
)
def test_apache_set_up_wrongly(sample, options, cause):
    place = built(sample, "apache")
    with running(sample, place, **options):
        assert ("`host: php`" in assert_names(sample, cause)) == ("php" not in options)


def test_php_is_switched_off(sample):
    place = built(sample, "php-fpm")
    with running(sample, place, php=None):
        assert_names(sample, "does not run PHP")


def test_hidden_files_not_uploaded_below_a_blog(sample):
    place = built(sample, "apache", "/archive/")
    for rules in list((sample / "public").rglob(".htaccess")):
        rules.unlink()
    with running(sample, place):
        assert_names(sample, "The rules are not installed")


def test_wrong_base_url(sample, tmp_path):
    place = built(sample, "nginx")
    with running(sample, place):
        settings(sample, base_url=f"{place.site}harvest")
        oaigen("build", sample)
        assert_names(sample, "The base_url is wrong")
        assert "base_url is wrong" in oaigen("verify", place.base_url, cwd=tmp_path, status=1)


@pytest.mark.parametrize("host", ["nginx", "apache", "php", "github-pages"])
def test_half_done_upload(sample, host):
    place = built(sample, host)
    for part in (sample / "public/oaigen").iterdir():
        if part.is_dir() and part.name != "start":
            shutil.rmtree(part)
    with running(sample, place):
        assert_names(sample, "only half done")


@pytest.fixture
def uploaded(sample, tmp_path):
    """The sample's place on an nginx that serves a copy of public/, and the command to upload."""
    place = built(sample, "nginx")
    server = shutil.copytree(sample, tmp_path / "server")
    with running(server, place):
        yield place, ["rsync", "-a", "--checksum", "--delete", sample / "public", server]


def harvest_since(place, visit):
    since = visit.strftime("%Y-%m-%dT%H:%M:%SZ")
    headers = Sickle(place.base_url).ListIdentifiers(metadataPrefix="oai_dc", **{"from": since})
    return sorted((header.identifier.split(":")[-1], header.deleted) for header in headers)


def test_built_on_monday_harvested_on_tuesday_published_on_thursday(sample, uploaded):
    place, upload = uploaded
    thursday = datetime.now(UTC)
    monday, tuesday = thursday - timedelta(days=3), thursday - timedelta(days=2)
    change(sample)
    oaigen("build", sample, "--at", monday.isoformat())
    assert_names(sample, "The upload is stale")
    assert "new datestamp to 2 records" in oaigen("publish", sample, "--", *upload)
    assert harvest_since(place, tuesday) == [("ferry", True), ("new", False)]
    assert pending(sample) == 0


def test_late_upload(sample, uploaded):
    place, upload = uploaded
    settings(sample, publish_delay="1s")
    change(sample)
    # The first upload outlasts the delay, and a harvester comes while it does.
    slow_once = (
        '[ -e visit ] || { sleep 2; date +%s > visit; sed -i /publish_delay/d oaigen.yaml; }; "$@"'
    )
    report = oaigen("publish", "--", "sh", "-c", slow_once, "sh", *upload, cwd=sample)
    assert report.count("The upload was late.") == 1
    visit = int((sample / "visit").read_text())
    since = datetime.fromtimestamp(visit, UTC)
    assert harvest_since(place, since) == [("ferry", True), ("new", False)]
    assert pending(sample) == 0
