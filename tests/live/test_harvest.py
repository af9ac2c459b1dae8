"""Real repositories' responses, and our own endpoint, are imported and served again."""

import re

import pytest
from lxml import etree
from sickle import Sickle

from hosts import SHARED, Place, pages, running, settings
from tools import conforms, ledger_entries, oaigen

OAI = "{http://www.openarchives.org/OAI/2.0/}"
LANG = "{http://www.w3.org/XML/1998/namespace}lang"
# Distinct records, how many of them are deleted, and how many cannot be served as they were.
REPOSITORIES = {
    "erasmus": (97, 2, 0),
    "eprints-caltech": (88, 0, 88),
    "cyberleninka": (54, 0, 54),
    "puc-rio": (5, 0, 1),
    "contentdm-accesspa": (206, 142, 0),
    "contentdm-psu": (434, 292, 0),
    "ojs-udea": (100, 68, 4),
}


def described(record):
    """A record's identifier, with its datestamp and all else that it says."""
    header = record.find(f"{OAI}header")
    stamp = header.findtext(f"{OAI}datestamp")
    sets = {spec.text for spec in header.iter(f"{OAI}setSpec")}
    fields = {
        (field.tag, field.get(LANG), re.sub(r"\r\n?", "\n", field.text).strip())
        for field in record.iterfind(f"{OAI}metadata/*/*")
        if (field.text or "").strip()
    }
    stamp = stamp if "T" in stamp else f"{stamp}T00:00:00Z"
    return header.findtext(f"{OAI}identifier"), (stamp, header.get("status"), sets, fields)


def harvested(url):
    return dict(described(each.xml) for each in Sickle(url).ListRecords(metadataPrefix="oai_dc"))


def listed_sets(url):
    return {each.setSpec: each.setName for each in Sickle(url).ListSets()}


def published(archive):
    place = Place.new("nginx")
    place.configure(archive)
    oaigen("build", archive)
    return place


@pytest.mark.parametrize("name", REPOSITORIES)
def test_real_responses(tmp_path, name):
    files = sorted((SHARED / "real/oai").glob(f"{name}-*.xml"))
    total, deleted, different = REPOSITORIES[name]
    report = oaigen("import", *files, "--leave-out-unknown", "--into", tmp_path)
    assert f"Read {total} records ({deleted} deleted)" in report
    place = published(tmp_path)
    with running(tmp_path, place):
        conforms(place.base_url)
        served = harvested(place.base_url)

    documents = [etree.fromstring(file.read_bytes().replace(b"\x0b", b" ")) for file in files]
    records = [described(each) for root in documents for each in root.iter(f"{OAI}record")]
    source = dict(sorted(records, key=lambda record: record[1][0]))
    assert served.keys() == source.keys()
    kept = [key for key in source if served[key][0] == source[key][0]]
    assert {key: served[key] for key in kept} == {key: source[key] for key in kept}
    assert len(kept) == total - different
    assert (tmp_path / "oaigen.lock").read_text().count(" pending\n") == different


def test_our_own_endpoint(history, tmp_path):
    old, copy = published(history), tmp_path / "copy"
    copy.mkdir()
    (copy / "oaigen.yaml").write_text((history / "oaigen.yaml").read_text())
    settings(copy, sets=None)
    with running(history, old):
        assert "different" not in oaigen("import", old.base_url, "--into", copy)
        records, sets = harvested(old.base_url), listed_sets(old.base_url)
    new = published(copy)
    with running(copy, new):
        assert harvested(new.base_url) == records
        # A set that an import added is listed only once it has a published item.
        del sets["empty"]
        assert listed_sets(new.base_url) == sets
    assert len(records) > 3000 and any(ledger_entries(copy).values())


@pytest.mark.parametrize("file", ["oai_dc.xml", "static-repository.xml"])
def test_our_own_bulk_files(sample, tmp_path, file):
    place = Place.new("github-pages")
    settings(sample, host=place.host, site=place.site, source_is_private="true")
    oaigen("build", sample, "--at", "2020-01-01")
    with pages(sample, place):
        report = oaigen("import", f"{place.site}bulk/{file}", "--into", tmp_path / "copy")
    live = {key for key, deleted in ledger_entries(sample).items() if not deleted}
    assert {key for key, gone in ledger_entries(tmp_path / "copy").items() if not gone} == live
    assert "different" not in report
