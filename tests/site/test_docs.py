"""The manual holds together: its links lead somewhere, and nothing in it is out of reach."""

import re
from functools import cache
from pathlib import Path

from markdown_it import MarkdownIt

from tests.conftest import PROJECT

README = PROJECT / "README.md"
PAGES = [README, *sorted((PROJECT / "docs").glob("*.md"))]
PICTURES = sorted((PROJECT / "docs/images").iterdir())
MOST_PICTURE_BYTES = 150_000


@cache
def tokens(page):
    return MarkdownIt("commonmark").enable("table").parse(page.read_text(encoding="utf-8"))


def anchors(page):
    """As GitHub makes them from the headings."""
    found = tokens(page)
    headings = (found[at + 1] for at, token in enumerate(found) if token.type == "heading_open")
    return {re.sub(r"[^\w\- ]", "", each.content.lower()).replace(" ", "-") for each in headings}


def links(page):
    """The file and the anchor of each link and picture that stays in the project."""
    inline = (child for token in tokens(page) for child in token.children or ())
    for address in (child.attrs.get("href") or child.attrs.get("src") for child in inline):
        if address and not re.match(r"\w+:", address):
            path, _, anchor = address.partition("#")
            yield (page.parent / path).resolve() if path else page, anchor


def test_every_link_and_picture_resolves():
    broken = [
        f"{page.name} -> {Path(file).name}#{anchor}"
        for page in PAGES
        for file, anchor in links(page)
        if not file.exists() or (anchor and anchor not in anchors(file))
    ]
    assert not broken


def test_the_readme_lists_every_page():
    assert not set(PAGES[1:]) - {file for file, _ in links(README)}


def test_every_picture_is_shown_and_small():
    assert not set(PICTURES) - {file for page in PAGES for file, _ in links(page)}
    assert not [file.name for file in PICTURES if file.stat().st_size > MOST_PICTURE_BYTES]
