"""Each entry on trouble is headed with a message that the program really gives."""

import re

from hosts import REPO

# What differs from one run to the next: the heading has an ellipsis, or an example value or date.
VARIABLE = r"(?:files/|items/)?…|`[^`]*`|\b\d+ [A-Z]\w+"


def source_text():
    """All the program's text, with the strings that are wrapped over several lines joined."""
    paths = [
        path for folder in ("src", "action", "templates") for path in (REPO / folder).rglob("*")
    ]
    text = "\n".join(
        path.read_text() for path in paths if path.suffix in (".rs", ".sh", ".yaml", ".html")
    )
    text = re.sub(r"(?m)^\s*//.*", "", text)
    return re.sub(r"\s+", " ", text.replace("\\\n", " ").replace('\\"', '"'))


def test_the_fixed_words_of_each_heading_stand_in_the_source():
    source = source_text()
    headings = re.findall(r"(?m)^### (.*)", (REPO / "docs/trouble.md").read_text())
    assert headings
    # A message is often put together from a subject and a reason, joined by a colon or "as".
    phrases = [
        (it, part.strip(" ,")) for it in headings for part in re.split(f"{VARIABLE}|: |, as ", it)
    ]
    assert [(heading, phrase) for heading, phrase in phrases if phrase not in source] == []
