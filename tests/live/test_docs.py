"""The reference agrees with the program, its examples build, and links lead somewhere."""

import re
import shutil

import pytest
import yaml

from hosts import REPO, settings
from manual import FENCE, append, blocks, scans, section
from tools import oaigen

PAGES = [REPO / "README.md", *sorted((REPO / "docs").rglob("*.md"))]


def name_of(page):
    return page.relative_to(REPO).as_posix()


def test_the_readmes_first_command_builds_the_sample(tmp_path):
    command = (
        blocks((REPO / "README.md").read_text(), "sh")[0].splitlines()[0].split("#")[0].split()
    )
    assert command[:3] == ["cargo", "run", "--"]
    shutil.copytree(REPO / "sample-repo", tmp_path / "sample-repo")
    assert "Built " in oaigen(*command[3:], cwd=tmp_path)


def test_the_references_examples_are_an_archive(tmp_path):
    item, defaults = blocks((REPO / "docs/reference/items.md").read_text(), "yaml")
    files = {"items/a.yaml": item, "items/_defaults.yaml": defaults}
    files["oaigen.yaml"] = "".join(
        blocks((REPO / "docs/reference/settings.md").read_text(), "yaml")
    )
    for name, text in files.items():
        append(tmp_path / name, text)
    scans(tmp_path / "files", "mill-bridge.jpg")
    assert "1 added" in oaigen("build", tmp_path)
    settings(tmp_path, unknown="key")
    known = re.search(r"the keys here are (.*)", oaigen("check", tmp_path, status=1))[1].split(", ")
    assert all(f"`{key}`" in (REPO / "docs/reference/settings.md").read_text() for key in known)
    keys = yaml.safe_load(oaigen("schema", "item"))["properties"]
    assert all(f"`{key}`" in (REPO / "docs/reference/items.md").read_text() for key in keys)


def test_the_table_of_commands_has_each_command_and_option():
    rows = re.findall(r"(?m)^\| `([a-z]+)(.*)", section("reference/commands.md"))
    commands = set(re.findall(r"(?m)^  ([a-z]+)  ", oaigen("--help"))) - {"help"}
    assert {command for command, _ in rows} == commands
    for command in commands:
        listed = "".join(rest for name, rest in rows if name == command)
        options = re.findall(r"(?m)^ {6}(--[a-z-]+)", oaigen(command, "-h").split("Examples:")[0])
        assert set(re.findall(r"`(--[a-z-]+)`", listed)) == set(options), command


def test_a_folder_of_scans_becomes_a_catalogue(tmp_path):
    recipe = section("pictures.md", "Start from a folder of scans").replace(".xlsx", ".csv")
    drafts, export, back = (it.split() for it in re.findall(r"`oaigen ([^`]*)`", recipe))
    oaigen("init", tmp_path, "--host", "php")
    scans(tmp_path / "files", "mill.tif", "weir.jpg")
    oaigen(*drafts, cwd=tmp_path)
    oaigen(*export, cwd=tmp_path)
    spreadsheet = tmp_path / "drafts.csv"
    spreadsheet.write_text(spreadsheet.read_text().replace('"draft"', '"published"'))
    oaigen(*back, cwd=tmp_path)
    assert "2 added" in oaigen("build", tmp_path)


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_options_exist_and_links_resolve(page):
    text = page.read_text()
    for command, rest in re.findall(
        r"(?m)(?:^ *|`)oaigen ([a-z]+)((?: [^`\n#|>]*)?)",
        "\n".join(blocks(text, "sh") + re.findall(r"`oaigen [^`]*`", text)),
    ):
        options = re.findall(r"(?<!\S)--[a-z-]+", rest.split(" -- ")[0])
        manual = oaigen(command, "--help")
        assert all(option in manual for option in options), (command, options)
    prose = re.sub(r"`[^`\n]*`", "code", re.sub(FENCE, "", text))
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"


def anchors(page):
    titles = re.findall(r"(?m)^#+ (.*)", re.sub(FENCE, "", page.read_text()))
    return [re.sub(r"[^\w-]", "", title.lower().replace(" ", "-")) for title in titles]


def test_the_contents_list_every_page():
    contents = (REPO / "docs/README.md").read_text()
    listed = {REPO / "docs" / path for path in re.findall(r"\]\(([^)#]+)", contents)}
    assert [
        name_of(page) for page in PAGES if page not in listed and page.name != "README.md"
    ] == []


def test_every_screenshot_is_shown_and_described():
    manual = "".join(page.read_text() for page in PAGES)
    shown = set(re.findall(r"!\[[^\]]+\]\([\w./]*screenshots/([\w-]+\.png)\)", manual))
    assert shown == {path.name for path in (REPO / "docs/screenshots").iterdir()}


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_no_step_appends_to_a_file_from_the_shell(page):
    """In Windows PowerShell, that adds UTF-16 to a file in UTF-8."""
    assert not re.findall(r".*\S +>> *\S.*", page.read_text())
