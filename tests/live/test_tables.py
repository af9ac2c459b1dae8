"""Real archives' spreadsheets import, build, conform, and survive an export."""

import csv
import datetime
import json
import re

import pytest
import xlwt
import yaml

from hosts import SHARED, free_port, serve
from terminal import converse
from tools import conforms, oaigen, real_archive

TABLES = SHARED / "real/tables"

# The rows of each table, the items that they give, and the one thing that is asked: a flag for
# its local columns, or a line of the mapping.
LEAVE_OUT = "--leave-out-unknown"
CASES = {
    "idaho-cities.csv": (1083, 1083, LEAVE_OUT),
    "boxing.csv": (52, 52, None),
    "coleccion-estudio.csv": (291, 291, LEAVE_OUT),
    "coleccion-estudio.ods": (291, 291, LEAVE_OUT),
    "dworshak.csv": (503, 503, LEAVE_OUT),
    "gresel-prensa.csv": (13, 13, "dates: day-first"),
    "islandora-secondary-task.xlsx": (8, 8, 'tabs: ["secondary", "primary"]'),
    "islandora-commented-row.xlsx": (4, 4, None),
}


def items_of(archive):
    paths = (archive / "items").rglob("*.yaml")
    return {path.stem: yaml.load(path.read_text(), yaml.CBaseLoader) for path in paths}


def test_every_table_has_a_case():
    assert {path.name for path in TABLES.iterdir()} == set(CASES)


@pytest.mark.parametrize("name", CASES)
def test_a_real_table_imports_builds_and_conforms(name, tmp_path):
    (rows, items, asked), archive = CASES[name], tmp_path / "archive"
    command = ("import", TABLES / name, "--into", archive)
    if asked == LEAVE_OUT:
        assert asked in oaigen(*command, status=1)
        assert [path.parent.name for path in archive.rglob("*.*")] == ["imports"]
        oaigen(*command, asked)
    elif asked:
        refusal = oaigen(*command, status=1)
        assert not archive.exists()
        line, path = re.search(r"write `([^`]+)` in (\S+) \(create", refusal).groups()
        assert line == asked
        (archive / "imports").mkdir(parents=True)
        (archive / path).write_text(line + "\n")
    report = oaigen(*command)
    read = re.findall(r"^Read ([\d,]+) rows", report, re.MULTILINE)
    assert sum(int(number.replace(",", "")) for number in read) == rows
    assert len(items_of(archive)) == items
    assert f"0 new, 0 changed, {items:,} unchanged" in oaigen(*command)

    assert f"{items} added" in oaigen("build", archive)
    port = free_port()
    with serve(archive, port):
        conforms(f"http://127.0.0.1:{port}/oai", "--records", items, "--windows", 5)


def test_items_say_what_their_rows_say_and_name_no_donor(tmp_path):
    oaigen("import", TABLES / "idaho-cities.csv", "--into", tmp_path, LEAVE_OUT)
    items = items_of(tmp_path)
    with (TABLES / "idaho-cities.csv").open(encoding="utf-8-sig", newline="") as table:
        rows = list(csv.DictReader(table))
    for row in rows:
        item = items[row["objectid"]]
        for key in ("title", "description", "source", "publisher", "identifier"):
            assert item.get(key, "") == row[key].strip()
        circa = "~" if row["date"] and row["date is approximate?"] else ""
        assert item.get("date", "") == row["date"] + circa
        place = f"{row['latitude']}, {row['longitude']}" if row["latitude"] else None
        assert item.get("coordinates") == place
        subjects = item.get("subject", [])
        wanted = [part.strip() for part in row["subject"].split(";") if part.strip()]
        assert ([subjects] if isinstance(subjects, str) else subjects) == wanted
    assert sum("coordinates" in item for item in items.values()) == 1080
    written = "".join(path.read_text() for path in tmp_path.rglob("*") if path.is_file())
    assert rows[0]["date created"] not in written
    assert "Malcolm D. Alexander" not in written


def test_postcards_become_items_with_their_pages_in_order(tmp_path):
    sheet = SHARED / "real/compound/nw-postcards.csv"
    oaigen("import", sheet, "--into", tmp_path, LEAVE_OUT)
    items, pages = items_of(tmp_path), {}
    with sheet.open(encoding="utf-8-sig", newline="") as table:
        for row in csv.DictReader(table):
            pages.setdefault(row["parentid"], []).append(row["object_location"])
    del pages[""]
    assert (len(items), len(pages)) == (811, 494)
    assert all(item["title"] for item in items.values())
    for parent, files in pages.items():
        assert items[parent]["file"] == files


def test_an_old_workbook_is_read_as_it_shows(tmp_path):
    book, style = xlwt.Workbook(), lambda code: xlwt.easyxf(num_format_str=code)
    tab = book.add_sheet("Items")
    for column, name in enumerate(["id", "title", "date", "extent", "description"]):
        tab.write(0, column, name)
    for row, code in enumerate(["mmmm yyyy", "M/D/YY"], 1):
        tab.write(row, 0, row, style("000"))
        tab.write(row, 2, datetime.date(1914, 3, 2), style(code))
        tab.write(row, 3, 1.1, style('0.00 "м"'))
        tab.write(row, 4, "Gossip")
    tab.write_merge(1, 2, 1, 1, "Café 川")
    tab.row(2).hidden = tab.col(4).hidden = True
    book.save(tmp_path / "old.xls")
    command = ("import", tmp_path / "old.xls", "--into", tmp_path, "--report", tmp_path / "r.json")
    oaigen(*command, status=1)
    undecided = json.loads((tmp_path / "r.json").read_text())["undecided"]
    assert undecided == ["(hidden rows)", "description"]
    mapping = tmp_path / "imports/old.yaml"
    mapping.write_text(mapping.read_text().replace("rows: undecided", "rows: publish"))
    oaigen(*command, LEAVE_OUT)
    assert items_of(tmp_path) == {
        "001": {"title": "Café 川", "date": "March 1914", "extent": "1.10 м"},
        "002": {"title": "Café 川", "date": "1914-03-02", "extent": "1.10 м"},
    }


ENTER, DOWN = "\r", "\x1b[B"


def test_a_terminal_is_asked_once(tmp_path):
    sheet = tmp_path / "list.csv"
    sheet.write_text("Code,title,Box,Cleared\na,Mill,B7,ja\nb,Secret,B8,\n")
    dialogue = [
        ("None of these", ENTER),
        ("Leave out", ENTER),
        ("(empty)", " " + ENTER),
        ("Leave out", ENTER),
        ("1 new", ""),
    ]
    command = ["import", sheet, "--into", tmp_path]
    screens = converse(command, dialogue)
    assert b"What is Cleared?" in screens[1] and b"| B8" in screens[3]
    assert items_of(tmp_path) == {"a": {"title": "Mill", "identifier": "a"}}
    converse(command, [("1 unchanged", "")])


def test_enter_at_every_question_is_right_and_an_answer_can_be_changed(tmp_path):
    (tmp_path / "files/box2").mkdir(parents=True)
    (tmp_path / "oaigen.yaml").write_text(
        "name: Society\nsite: https://example.org/\nadmin_email: a@example.org\n"
        "repository_id: example.org\nhost: nginx\n"
    )
    for name in ("1987.12.1.tif", "IMG_4001.JPG", "IMG_4002.JPG"):
        (tmp_path / "files/box2" / name).write_text(name)
    command = ["import", SHARED / "cases/sheets/society.csv", "--into", tmp_path]
    columns = ["Caption", "Date Taken", "Town", "People", "Topics", "Collection", "Size"]
    columns += ["Scan File", "Source", "Shelf"]
    first = ["permanent number?", "What is Staff remarks?", "Which values of Staff remarks"]
    questions = first + [f"What is {name}?" for name in columns]
    converse(command, [(question, ENTER) for question in questions] + [("3 new", "")])
    mill, family, ward = (item for _, item in sorted(items_of(tmp_path).items()))
    assert mill["private"] == {"Shelf": "B4", "Source": "Gift of Mrs. Pruitt, 555-0101"}
    assert (family["file"], family["sets"]) == ("box2/IMG_4001.JPG", "hale-family-papers")
    assert (family.get("status"), ward["status"]) == (None, "draft")

    questions = first[:1] + [f"What is {name}?" for name in ["No.", "Staff remarks", *columns]]
    dialogue = [(it, DOWN + ENTER if "Size" in it else ENTER) for it in questions]
    converse([*command, "--ask-again"], [*dialogue, ("3 changed", "")])
    mill = min(items_of(tmp_path).items())[1]
    assert (mill["title"], mill.get("extent")) == (["Mill bridge in flood", "5x7"], None)


@pytest.mark.parametrize("name", ["idaho-cities", "erasmus"])
@pytest.mark.parametrize("sheet", ["all.csv", "all.xlsx"])
def test_a_real_archive_survives_an_export(name, sheet, tmp_path):
    archive = real_archive(name, tmp_path)
    before = {path: path.read_bytes() for path in (archive / "items").iterdir()}
    oaigen("export", archive, "--to", tmp_path / sheet)
    report = oaigen("import", tmp_path / sheet, "--into", archive)
    assert f"0 new, 0 changed, {len(before):,} unchanged" in report
    assert {path: path.read_bytes() for path in (archive / "items").iterdir()} == before
