"""Each recipe of the manual, taken from its page, does what the page says."""

import re
import shutil
from urllib.request import urlopen

import pytest
from PIL import Image, ImageDraw

from hosts import HOSTS, REPO, Place, running, settings
from manual import append, blocks, follow, scans, section, shell
from old_systems import ContentDm, Omeka, standing_in
from tools import ask, ledger_entries, oaigen

TUTORIAL = (REPO / "docs/tutorial.md").read_text()
SITE = "https://riverside.example.org/archive/"
IDENTIFIER = "oai:riverside.example.org:"


def start_tutorial(folder, site=SITE):
    """Steps 1 to 3, which give an archive of two photographs."""
    start = blocks(section("tutorial.md", "1. Start an archive"), "sh")[0]
    # The reader's site has a domain name, from which init makes this.
    start = start.replace("--email", "--repository-id riverside.example.org --email")
    shell(start.replace(SITE, site), folder)
    archive = folder / "riverside"
    names = re.findall(r"`([\w-]+\.\w+)`", section("tutorial.md", "2. Add the scans"))
    scans(archive / "files", *names)
    follow(section("tutorial.md", "3. Describe them"), archive)
    return archive


@pytest.fixture
def archive(tmp_path):
    """The tutorial's two photographs, built once."""
    archive = start_tutorial(tmp_path)
    oaigen("build", archive)
    return archive


@pytest.fixture
def place(archive):
    """Where that archive is live."""
    place = Place.new("php", "/archive/")
    place.configure(archive)
    oaigen("build", archive)
    with running(archive, place):
        yield place


def records(place, prefix="oai_dc"):
    return ask(place.base_url, f"verb=ListRecords&metadataPrefix={prefix}").decode()


def published(archive):
    """The names and contents of all the site's files."""
    files = [path for path in (archive / "public").rglob("*") if path.is_file()]
    parts = [str(path.relative_to(archive)).encode() + path.read_bytes() for path in files]
    return b"\n".join(parts).decode(errors="replace")


def test_put_a_box_of_photographs_online(tmp_path):
    place, server = Place.new("php", "/archive/"), tmp_path / "server"
    # DPLA takes no page whose host is a number.
    archive = start_tutorial(tmp_path, place.site.replace("127.0.0.1", "localhost"))
    assert "[rights]" in oaigen("check", archive, "--for", "dpla", status=1)
    rest = TUTORIAL[TUTORIAL.index("## 4.") :]
    (server / "public").mkdir(parents=True)
    with running(server, place):
        address = "sftp://USER@SERVER/~/public_html/archive"
        follow(rest.replace(address, f"{server}/public/"), archive)
        answer = records(place)
        with urlopen(f"{place.site}pictures/small/mill-bridge.tif.jpg", timeout=30) as picture:
            assert picture.read(2) == b"\xff\xd8"
    assert answer.count("<metadata>") == answer.count("/NoC-US/") == 2
    assert "<dc:subject>Floods</dc:subject>" in answer
    assert "Alder family" not in published(server)


def test_add_a_batch(archive):
    scans(archive / "files", "ferry.jpg", "family.jpg")
    follow(section("spreadsheets.md", "Add a batch"), archive)
    assert "1 added, 0 changed, 0 deleted" in oaigen("build", archive)
    site = published(archive)
    assert "Ferry at low water" in site and "pictures/small/ferry.jpg" in site
    assert "ferryman" not in site and "family.jpg" not in site


def test_correct_a_name_everywhere(archive):
    [script] = blocks(section("spreadsheets.md", "Correct a name everywhere"), "sh")
    append(archive / "items/by-hand.yaml", "title: Weir\ncreator: Alder, Ada\nprivate: Torn\n")
    # The comment line stands for the spreadsheet program.
    edit = "sed -i 's/Alder, Ada/Alden, Ada/' items.csv"
    shell(re.sub(r"(?m)^#.*", edit, script.replace(".xlsx", ".csv")), archive)
    assert "1 added, 1 changed" in oaigen("build", archive)
    assert "Alden, Ada" in published(archive) and "Alder, Ada" not in published(archive)
    assert "private: Torn" in (archive / "items/by-hand.yaml").read_text()
    assert "0 new, 0 changed" in shell(f"rm items.csv\n{script}", archive)


def test_take_something_down(archive, place):
    assert "Mill bridge" in records(place)
    follow(section("takedowns.md", "Take an item down"), archive)
    assert re.search(rf'status="deleted">\s*<identifier>{IDENTIFIER}17<', records(place))
    site = published(archive)
    assert "Mill bridge" not in site and "mill-bridge" not in site and "iron-bridge" in site

    item = archive / "items/17.yaml"
    item.write_text(item.read_text().replace("status: withdrawn\n", ""))
    oaigen("build", archive)
    assert "Mill bridge" not in records(place)
    [answer] = re.findall(r"--confirm (\S+)`", section("takedowns.md", "Publish it again"))
    oaigen("build", archive, "--confirm", answer)
    assert "Mill bridge" in records(place)


def test_keep_something_private(archive):
    scans(archive / "files", "minutes.jpg")
    printed = follow(section("privacy.md", "Publish a description, but not its scan"), archive)
    assert "Reading room only" in printed
    follow(section("privacy.md", "Say what your own wordings mean"), archive)
    assert "access:" not in oaigen("build", archive)
    site = published(archive)
    assert "poor relief board" in site and "minutes.jpg" not in site and "patients" not in site


@pytest.mark.skipif(not shutil.which("ocrmypdf"), reason="OCRmyPDF is not installed")
def test_make_scans_searchable(archive):
    words = {"newsletter.pdf": "blacksmith", "letter.tif": "wheelwright"}
    for name, word in words.items():
        page = Image.new("RGB", (1500, 600), "white")
        ImageDraw.Draw(page).text((100, 100), f"The {word} has left town.", "black", font_size=60)
        page.save(archive / "files" / name, resolution=300)
    recipe = section("pictures.md", "Make scans searchable")
    follow(recipe, archive / "files")
    [transcript] = re.findall(r"`(file: \{.*\})`", recipe)
    append(archive / "items/letter.yaml", f"title: Letter\n{transcript}\n")
    append(archive / "items/news.yaml", "title: News\nfile: newsletter-searchable.pdf\n")
    oaigen("build", archive)
    index = "".join(path.read_text() for path in (archive / "public/catalogue/terms").iterdir())
    assert all(word in index for word in words.values())


def test_publish_a_journal_issue(archive, place):
    for photograph in ("17", "18"):
        (archive / f"items/{photograph}.yaml").unlink()
    scans(archive / "files", "floods.pdf")
    follow(section("formats.md", "Publish a journal issue"), archive)
    oaigen("build", archive)
    answer = records(place, "oai_openaire")
    assert ">River Studies<" in answer and "0000-0002-1825-0097" in answer
    assert "citation_pdf_url" in (archive / "public/items/floods.html").read_text()


@pytest.mark.parametrize("kind", [ContentDm, Omeka])
def test_leave_contentdm_or_omeka(kind, tmp_path):
    recipe = section("migrating.md", "Leave CONTENTdm or Omeka")
    bring_in, build = blocks(recipe, "sh")
    assert f"`{kind.oai_path}`" in recipe
    archive, place = tmp_path / "my-archive", Place.new("nginx")
    with standing_in(kind, 2) as old:
        bring_in = re.sub(r"https://\S+", old.base_url, bring_in)
        shell(bring_in, tmp_path)
        place.configure(archive, name="Riverside", admin_email="archive@riverside.example.org")
        old.add(3, "A late arrival")
        shell(bring_in, tmp_path)
    shell(build, tmp_path)
    with running(archive, place):
        assert records(place).count("<identifier>oai:old.example.org:") == 3
        for path, title in old.pages.items():
            with urlopen(place.site + path[1:], timeout=30) as page:
                assert title in page.read().decode()
    assert len(list((archive / "public/pictures/large").rglob("*.jpg"))) == len(old.files)


def test_get_into_dpla_and_then_europeana(tmp_path):
    place = Place.new("php")
    archive = start_tutorial(tmp_path, place.site.replace("127.0.0.1", "localhost"))
    for aggregator in ("dpla", "europeana"):
        oaigen("check", archive, "--for", aggregator, status=1)
    follow(section("aggregators.md", "Get into DPLA"), archive)
    assert "metadata tier 0" not in follow(section("aggregators.md", "Get into Europeana"), archive)
    oaigen("build", archive)
    with running(archive, place):
        oaigen("verify", archive)
        offered = [
            it for to in ("mods", "edm") for it in records(place, to).split("<metadata>")[1:]
        ]
    assert len(offered) == 4
    assert all("/publicdomain/mark/1.0/" in it and "pictures/small/" in it for it in offered)


def test_hand_over_to_a_volunteer(archive, place, tmp_path):
    recipe = section("handover.md")
    yours, theirs = blocks(recipe, "sh")
    (archive / "HANDOVER.md").unlink()
    shell(yours, archive)
    left_out = re.findall(r"`([\w.-]+)/`", re.search(r"You can leave out .*", recipe)[0])
    copy = shutil.copytree(archive, tmp_path / "copy", ignore=shutil.ignore_patterns(*left_out))
    assert "status: withdrawn" in (copy / "HANDOVER.md").read_text()
    assert "0 added, 0 changed, 0 deleted" in shell(theirs, copy)
    append(copy / "items/18.yaml", "description: Corrected by the volunteer\n")
    # By checksum, as both folders may have been written within one second.
    oaigen("publish", copy, "--", "rsync", "-rc", "--delete", f"{copy}/public/", archive / "public")
    assert "Corrected by the volunteer" in records(place)


def test_choose_a_host(archive):
    recipe, before = section("hosts.md", "Move to another host"), ledger_entries(archive)
    offered = re.findall(r"\[`([\w-]+)`\]\(\1\.md\)", section("hosts.md"))
    assert sorted(offered) == sorted(HOSTS)
    for host in offered:
        settings(archive, host=host, site=f"https://{host}.example.org/")
        assert "0 added, 2 changed, 0 deleted" in follow(recipe, archive)
        assert ledger_entries(archive) == before
