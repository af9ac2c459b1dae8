"""The search and the indexes, in real browsers."""

import json
import re
import shutil
from collections import defaultdict
from functools import cache
from urllib.parse import urlencode

import pytest
import yaml
from lxml import html

from hosts import LIVE, OAIGEN, SHARED, Place, running
from tools import oaigen, real_archive, run


def visit(archive, path="/", settings=None, **task):
    """What the browser saw, which must be free of errors and axe-core violations."""
    place = Place.new("nginx", path)
    place.configure(archive, **settings or {})
    oaigen("build", archive, "--at", "2020-01-01")
    with running(archive, place):
        task = json.dumps({"site": place.site} | task)
        seen = json.loads(run("node", LIVE / "search-browser.js", task))
    assert seen["problems"] == []
    return seen


def search(archive, queries, **more):
    """The first page of each query, which is a text or the arguments of an address."""
    addresses = [urlencode({"q": query} if isinstance(query, str) else query) for query in queries]
    seen = visit(archive, searches=addresses, **more)
    return dict(zip(queries, seen["searches"], strict=True)), seen["steps"]


def archive_of(folder, items):
    (folder / "items").mkdir()
    for name, item in items.items():
        (folder / f"items/{name}.yaml").write_text(json.dumps(item, ensure_ascii=False))
    settings = "name: Test\nadmin_email: a@example.org\nrepository_id: example.org"
    (folder / "oaigen.yaml").write_text(settings)
    return folder


def complete(found):
    return found["ids"][: found["complete"]]


def test_what_people_ask_of_idaho(tmp_path):
    archive = real_archive("idaho-cities", tmp_path)
    alike = {
        "snowslides": "snowslide",
        "Lewiston's bridge": "Lewiston bridge",
        "flood in Wallace": "flood Wallace",
        "I.O.O.F.": "IOOF",
        "The flood": "the flood",
        "Dec 1933": "December 1933",
        "Dec. 1933": "December 1933",
        "Wallace 1914\u201318": "Wallace 1914 to 1918",
    }
    others = [
        "Moscow 1910s",
        "court house",
        "postoffice",
        "html",
        "5-115-5",
        "Idaho City",
        "snowslde",
    ]
    queries = [*alike, *alike.values(), *others, "Malcolm Alexander"]
    queries += ["Walker", "Manning", "Sept 1910", "Moscow 1900-1910", "town", "Elk City", "Library"]
    steps = [
        ["narrow", "q=street"],
        ["back", "q=street&page=3"],
        ["value", ["browse/subject.html", "towns"]],
    ]
    found, (narrowing, places, towns) = search(archive, queries, path="/idaho/", steps=steps)
    for query, plain in alike.items():
        assert found[query]["ids"] == found[plain]["ids"] != [], query
    status = {query: each["status"] for query, each in found.items()}
    assert status["snowslides"] == "55 items No item has “snowslides”. Showing “snowslide” instead."
    assert status["snowslde"] == "55 items No item has “snowslde”. Showing “snowslide” instead."
    assert status["flood in Wallace"].startswith("10 items · Partial matches: ")
    assert found["flood in Wallace"]["complete"] == 10
    assert status["Walker"] == "5 items No item has “Walker”. Showing “walk, walking” instead."
    assert "No item has “Manning”. Showing “man" in status["Manning"]
    assert status["The flood"] == status["the flood"]
    assert status["Dec 1933"].startswith("30 items")
    assert (
        status["Sept 1910"].startswith("No item has all") and "instead" not in status["Sept 1910"]
    )
    assert status["Moscow 1900-1910"].startswith("35 items")
    assert status["court house"].startswith("14 items")
    assert status["postoffice"] == "4 items"
    # Every item is in the "Idaho Cities & Towns Collection" of a library.
    for query in ["town", "Idaho City", "Elk City"]:
        assert 0 < int(status[query].split()[0]) < 100, status[query]
        assert "Partial matches" in status[query]
    assert status["Library"] == "31 items · Partial matches: 1,052"
    assert status["html"].startswith("Nothing")

    def items(query):
        texts = [(archive / f"items/{name}.yaml").read_text() for name in complete(found[query])]
        assert texts, query
        return [yaml.load(text, yaml.CBaseLoader) for text in texts]

    assert all(item["date"].startswith("191") for item in items("Moscow 1910s"))
    assert all(item["date"].startswith("1933-12") for item in items("December 1933"))
    assert items("5-115-5")[0]["identifier"] == "5-115-5"
    assert items("Idaho City")[0]["coverage"] == "Idaho City"
    assert found["Malcolm Alexander"]["reasons"][0] == ["Contributor: Malcolm D. Alexander"]
    assert all(marks for each in found.values() for marks in each["marks"])

    every, narrowed, newest, widened = narrowing["seen"]
    decade, count = narrowing["offered"][2].split("s ")
    assert narrowed["address"] == f"?q=street&decade={decade}"
    assert narrowed["status"].startswith(f"{count} item")
    assert newest["address"] == f"{narrowed['address']}&sort=newest"
    assert (widened["address"], widened["status"]) == ("?q=street&sort=newest", every["status"])
    assert places[0]["top"] == 200
    assert places[1:3] == [places[0]] * 2
    assert (places[3]["box"], places[3]["ids"]) == ("street", places[0]["ids"])
    assert towns["address"] == "search.html?subject=towns"


def entry(index, value):
    """Types are listed under their names."""
    value = " ".join(value.split())
    if index != "type":
        return value
    return value.capitalize() if value.islower() else value.replace("StillImage", "Still image")


def values_in_yaml(archive):
    """For each index, the titles of the items that have each value."""
    keys = {"subject": "subject", "creator": "person", "contributor": "person"}
    keys |= {"coverage": "place", "type": "type"}
    indexes = defaultdict(lambda: defaultdict(set))
    for path in archive.glob("items/**/*.yaml"):
        item = yaml.load(path.read_bytes(), yaml.CBaseLoader)
        if "status" in item:
            continue
        item = {key: [value] if isinstance(value, str) else value for key, value in item.items()}
        name = item.get("oai_identifier", [f"oai:idaho.example.org:{path.stem}"])[0]
        for key, index in keys.items():
            for value in item.get(key, []):
                indexes[index][entry(index, value)].add(name)
        dates = item.get("date", [])
        for date in [date for date in dates if not date.endswith("Z")] or dates:
            indexes["decade"][re.search(r"\d{3}(?=\d)", date)[0] + "0"].add(name)
    return indexes


@pytest.mark.parametrize("name", ["idaho-cities", "erasmus"])
def test_every_value_leads_to_exactly_its_items(tmp_path, name):
    archive = real_archive(name, tmp_path)
    expected = values_in_yaml(archive)
    paths = [f"browse/{index}.html" for index in expected]
    (by_script,) = visit(archive, steps=[["everyValue", paths]])["steps"]

    @cache
    def page(path):
        return html.parse(archive / "public" / path.removeprefix("../"))

    def identifiers(paths):
        return sorted(page(path).findtext(".//*[@class='context']//code") for path in paths)

    def listed(address):
        path, _, anchor = address.partition("#")
        (section,) = page(path).xpath("//section[@id=$id or $id='']", id=anchor)
        further = (
            link for after in section.xpath("*/a[@rel='next']/@href") for link in listed(after)
        )
        return [*section.xpath("ul/li/a/@href"), *further]

    for path, values in zip(paths, expected.values(), strict=True):
        links = page(path).xpath("//ul[contains(@class, 'values')]/li/a | //*[@class='decade']//a")
        assert sorted(value for value, _ in by_script[path]) == sorted(values)
        for link, (value, found) in zip(links, by_script[path], strict=True):
            assert (
                identifiers(found) == identifiers(listed(link.get("href"))) == sorted(values[value])
            )
            assert link.findtext("span").split()[0] == f"{len(found):,}"


MARKUP = 'zebra </script><img src=x onerror=alert(2)>"\'<!--#echo var="DATE_LOCAL" --> &amp; ~41 %'
# An item, and queries in which it alone has all the words.
FOUND = [
    ({"title": "Školní řeka"}, ["skolni", "ŘEKA", "r\u030ceka sko"]),
    ({"title": "Straße in Łódź"}, ["strasse", "lodz"]),
    ({"title": "ΟΔΟΣ Αθηνάς"}, ["οδός αθηνας"]),
    ({"title": "الجسر على نَهْر النيل ١٩٢٠"}, ["جسر", "النهر", "النّيل 1920"]),
    ({"title": "東京都の川"}, ["京都", "川", '"都の川"']),
    ({"title": "한국어 사전을"}, ["사전"]),
    ({"title": "แม่น้ำเจ้าพระยา"}, ["เจ้าพระยา แม่น้ำ"]),
    ({"title": "हिन्दी पत्र"}, ["हिन्दी"]),
    ({"title": "𠮷野家 constructor __proto__"}, ["𠮷", "constructor __proto__"]),
    ({"title": "Hawai\u02bbi Qur\u02bcan"}, ["Hawai'i qur\u2019an", "hawaii"]),
    ({"title": "O'Brien at St. Mary's"}, ["obrien", "brien", "O\u2019Brien St Marys mary"]),
    ({"title": "Donau" * 12}, ["donau" * 12]),
    ({"title": "Hall of the I.O.O.F."}, ["IOOF"]),
    (
        {"title": "Deed", "identifier": ["P 118.2", "doi:10.5555/ab"]},
        ["P118.2", "https://doi.org/10.5555/ab"],
    ),
    ({"title": "Troy", "date": "1905/1915"}, ["Troy 1910", "troy 1900s"]),
    ({"title": "Puentes viejos", "language": "spa"}, ["puente vieja"]),
    ({"title": "Lesní mlýny", "language": "Czech"}, ["mlýnech"]),
    ({"title": "Ferry", "date": "1850-03"}, ["ferries", "March 1850"]),
    ({"title": "To be or not to be"}, ["to be or not"]),
    ({"title": "Iron gate", "subject": ["Old", "Wall"]}, ["“iron gate”"]),
    ({"title": "Gate of iron by an old wall"}, ['"old wall"']),
    ({"title": "Lamp", "date": "1851-09-02"}, ["Sept 1851", "sep. 1851", "lamp 1840/1860"]),
    ({"title": "Sawmill by the school house"}, ["saw mill", "saw-mills", "schoolhouses"]),
    ({"title": "Minutes", "file": "minutes.txt"}, ["commission", '"the commission met"', "known"]),
    ({"title": "Talk", "file": {"value": "a.mp3", "transcript": "a.vtt"}}, ["Quill", "Edna's"]),
    ({"title": "Leaf", "file": {"value": "b.mp3", "transcript": "b.xml"}}, ["turnpike"]),
    ({"title": "Report", "file": "scan.txt"}, ["quokka", '"quokka census"']),
    ({key: MARKUP for key in ["title", "creator", "subject", "description", "source"]}, [MARKUP]),
]


def test_words_are_found_in_any_script_and_form(tmp_path):
    items = {f"n{number}": item for number, (item, _) in enumerate(FOUND)}
    items |= {
        "aside": {"title": "Aside", "description": "Wend", "date": "44 BC", "type": "Map"},
        "wend": {"title": "Wend", "date": "1700", "type": "Map"},
        "often": {"title": "Wend, wend", "description": "Wend " * 9, "type": "Map"},
        "wendover": {"title": "“Bendy” Wendover", "date": "c. 1650", "type": "Map"},
        "closed": {"title": "Closed", "file": "closed.txt", "accessRights": "restricted"},
    }
    archive = archive_of(tmp_path, items)
    (archive / "files").mkdir()
    (archive / "files/scan.txt").write_text("The quokka census")
    (archive / "files/minutes.txt").write_text("The com-\r\nmission met. It is well-\nknown.")
    cue = "00:01.000 --> 00:02.000\n<v Ida Quill><i>Edna</i>'s"
    (archive / "files/a.vtt").write_text(f"WEBVTT\n\n{cue}")
    lines = ['<String CONTENT="turn"/><HYP/>', '<String CONTENT="pike"/>']
    lines = "".join(f"<TextLine>{line}</TextLine>" for line in lines)
    (archive / "files/b.xml").write_text(f"<alto>{lines}</alto>")
    for name in "ab":
        (archive / f"files/{name}.mp3").write_text(f"sound {name}")
    (archive / "files/closed.txt").write_text("The numbat census")
    maps = [(("type", "Map"), ("sort", sort)) for sort in ("title", "oldest", "newest")]
    queries = ["wend", "?!", "numbat", *maps, (("subject", MARKUP),), (("decade", "-49"),)]
    queries += [query for _, some in FOUND for query in some]
    steps = [["failures", None], ["value", ["browse/subject.html", "zebra"]]]
    found, (failures, zebra) = search(archive, queries, steps=steps)

    for number, (_, some) in enumerate(FOUND):
        assert [complete(found[query]) for query in some] == [[f"n{number}"]] * len(some), some
    substituted = {query for query in queries if "instead" in found[query]["status"]}
    assert substituted == {"r\u030ceka sko", "جسر", "النهر", "puente vieja", "mlýnech", "ferries"}
    assert found["Quill"]["reasons"] == [["Ida Quill: Edna's"]]
    assert (found["Quill"]["signs"], found["quokka"]["signs"]) == (["Sound recording"], [])
    assert found["turnpike"]["marks"] == [["turn-\npike"]]
    assert found["schoolhouses"]["marks"] == [["school", "house"]]
    assert found["京都"]["marks"] == [["京都"]]
    assert found["quokka"]["reasons"] == [["In the text of its file:  quokka"]]
    assert (found["wend"]["ids"], found["wend"]["complete"]) == (
        ["wend", "often", "aside", "wendover"],
        3,
    )
    assert found["?!"]["ids"] == found["numbat"]["ids"] == []
    assert [found[address]["ids"] for address in maps] == [
        ["aside", "wendover", "wend", "often"],
        ["aside", "wendover", "wend", "often"],
        ["wend", "wendover", "aside", "often"],
    ]
    assert found[(("decade", "-49"),)]["ids"] == ["aside"]
    assert zebra["shown"] == [MARKUP]
    assert all("The search could not be loaded" in text for text in failures)


def test_the_page_says_what_to_do_next_and_where_a_word_is(tmp_path):
    items = {
        "mill": {"title": "Mill", "type": "Map", "subject": "Grain"},
        "farm": {"title": "Farm", "type": "Text", "file": "a.pdf"},
        "will": {"title": "Will Smith at home"},
        "anna": {"title": "Anna Smith"},
        "last": {"title": "Last testament"},
    }
    archive = archive_of(tmp_path, items)
    (archive / "files").mkdir()
    shutil.copy(LIVE.parents[1] / "sample-repo/files/flood-memory.pdf", archive / "files/a.pdf")
    both, misspelt = (("type", "Text"), ("subject", "Grain")), (("q", "zzz"), ("type", "Map"))
    steps = [["withoutFilters", "q=mill&type=Text"]]
    queries = ["", "flood", "Will Smith", both, misspelt]
    found, ((narrowed, widened),) = search(archive, queries, steps=steps)
    assert found[""]["status"] == "Type a word, a name, a place or a year."
    assert found["flood"]["reasons"] == [["In the text of its file:  floods"]]
    assert found["Will Smith"]["ids"] == ["will", "anna"]
    assert found[both]["status"] == "Nothing was found with these filters."
    assert "Check the spelling" in found[misspelt]["status"]
    assert narrowed["status"] == "Nothing was found with these filters. Search without the filters"
    assert (widened["address"], widened["ids"]) == ("?q=mill", ["mill"])


def test_a_search_that_was_left_open_follows_a_withdrawal(tmp_path):
    archive = archive_of(tmp_path, {})
    for name in "abcd":
        (archive / f"items/{name}.yaml").write_text(f"title: Mill {name}\nsubject: Grain")
    task = {"oaigen": str(OAIGEN), "archive": str(archive), "address": "q=mill&sort=title"}
    (seen,) = visit(archive, steps=[["stale", task]])["steps"]
    assert seen["offered"] == ["Grain 3"]
    shown = ["".join(seen[moment]["ids"]) for moment in ("before", "filtering", "back")]
    assert shown == ["abcd", "bcd", "cd"]
    assert seen["wasKept"], "the browser loaded the page anew, so its memory was not tested"


def test_a_value_leads_to_its_items_without_scripts(tmp_path):
    # More values than pages, so that each page has several.
    items = {f"n{n}": {"title": f"Item {n}", "subject": f"Téma {n // 2}."} for n in range(400)}
    steps = [["value", [path, "Téma 7."]] for path in ("browse/subject.html", "items/n14.html")]
    seen = visit(archive_of(tmp_path, items), scripts=False, steps=steps)
    assert [step["shown"] for step in seen["steps"]] == [["Item 14", "Item 15"]] * 2


@pytest.mark.parametrize("browser", ["chromium", "firefox"])
def test_the_pages_are_accessible(sample, browser):
    shutil.copy(SHARED / "real/scans/flower.webp", sample / "files")
    item = "title: Flowers by the mill\nsubject: Gardens\nfile: flower.webp"
    (sample / "items/flowers.yaml").write_text(item)
    audits = ["search.html?q=mill+bridges", "search.html?type=Image", "browse/index.html"]
    oaigen("build", sample, "--at", "2019-01-01")
    (gardens,) = html.parse(sample / "public/items/flowers.html").xpath("//a[.='Gardens']/@href")
    visit(
        sample,
        browser=browser,
        audits=[*audits, "browse/subject.html", gardens.removeprefix("../")],
    )


def test_any_spelling_of_a_value_finds_all_its_items_and_dates_are_what_they_mean(tmp_path):
    address, composed, decomposed = "http://purl.org/dc/dcmitype/Image", "M\xfcller", "Mu\u0308ller"
    items = {
        "a": {"title": "Dam", "type": "Image", "creator": composed, "date": "Fall 1990"},
        "b": {"title": "Dam", "type": "image", "creator": decomposed, "date": "Spring 1990"},
        "c": {"title": "Dam", "type": address, "creator": composed, "date": "1918, 1942"},
        "d": {"title": "Weir", "date": "1900s"},
    }
    filters = [("type", it) for it in ("Image", "image", address)]
    filters += [("person", composed), ("person", decomposed)]
    queries = [(each, ("sort", "oldest")) for each in filters]
    found, _ = search(archive_of(tmp_path, items), [*queries, "dam 1940s", "1905", "weir 1950s"])
    assert [found[query]["ids"] for query in queries] == [["c", "b", "a"]] * 5
    assert [complete(found[query]) for query in ("dam 1940s", "1905")] == [["c"], ["d"]]
    assert complete(found["weir 1950s"]) == []
