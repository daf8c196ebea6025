"""Reads a PDF back with poppler, and says what a roster's PDF lacks or lets overflow."""

import io
import re
import subprocess
import unicodedata
from html import unescape

from pypdf import PdfReader

from listbuilder.codices.files import starter_files
from listbuilder.rosters.exchange.files import read_roster_file
from rules_engine.formats.game_data import read_game_data
from rules_engine.rulesets import check
from tests.conftest import PROJECT

STARTER_ARMIES = sorted((PROJECT / "rules_engine" / "starters").rglob("*.ros"))
SMALL_ARMY = min(STARTER_ARMIES, key=lambda path: path.stat().st_size)
SIDE_MARGIN = 12 * 72 / 25.4
_PAGE = re.compile(r'<page width="([\d.]+)" height="([\d.]+)">(.*?)</page>', re.DOTALL)
_WORD = re.compile(r'<word xMin="(\S+)" yMin="(\S+)" xMax="(\S+)" yMax="(\S+)">(.*?)</word>')


def saved_report(folder):
    reading = read_roster_file(next(folder.glob("roster.*")), folder / "data.zip")
    return check(reading.roster, reading.data)


def starter_report(path):
    reading = read_roster_file(path, read_game_data(starter_files()))
    return check(reading.roster, reading.data)


def _poppler(pdf, mode):
    done = subprocess.run(["pdftotext", mode, "-", "-"], input=pdf, capture_output=True, check=True)
    return done.stdout.decode(errors="replace")


def pages_of(pdf):
    """Each page's text in lines, as it looks."""
    return _poppler(pdf, "-layout").split("\f")[:-1]


def text_of(pdf):
    """All the text on one line, in the order in which it was drawn."""
    return " ".join(_poppler(pdf, "-raw").split())


def squeezed(text):
    """Text that compares equal wherever its lines broke."""
    return "".join(unicodedata.normalize("NFKC", text).split()).casefold()


def sizes_of(pdf):
    pages = PdfReader(io.BytesIO(pdf)).pages
    return {(round(page.mediabox.width), round(page.mediabox.height)) for page in pages}


def bookmarks_of(pdf):
    """Each bookmark's depth, title and page number."""
    reader = PdfReader(io.BytesIO(pdf))

    def walk(items, depth):
        for item in items:
            if isinstance(item, list):
                yield from walk(item, depth + 1)
            else:
                yield depth, item.title, reader.get_destination_page_number(item) + 1

    return list(walk(reader.outline, 0))


def overflowing(pdf):
    """The words that reach into a side margin, or off the top or foot of their page."""
    return [
        unescape(word)
        for width, height, words in _PAGE.findall(_poppler(pdf, "-bbox"))
        for left, top, right, bottom, word in _WORD.findall(words)
        if float(left) < SIDE_MARGIN - 2
        or float(right) > float(width) - SIDE_MARGIN + 2
        or not 0 <= float(top) <= float(bottom) <= float(height)
    ]


def height_of(word, pdf):
    boxes = _WORD.findall(_poppler(pdf, "-bbox"))
    return next(float(bottom) - float(top) for _, top, _, bottom, text in boxes if text == word)


def missing(report, pdf, layout="full"):
    """The units, models, gear, weapon modes and rules that the layout lists and the text lacks."""
    if layout == "stratagems":
        decks = report.ruleset.reference(report).decks
        names = [ploy.name for deck in decks for ploy in deck.ploys]
    else:
        names = _names(report, rules=layout in ("full", "cards", "phases"))
        names += [top.title for top in report.evaluation.selections if layout != "cards"]
    text = squeezed(text_of(pdf))
    return [name for name in dict.fromkeys(names) if squeezed(name) not in text]


def _names(report, rules):
    names = []
    for unit in report.units:
        gear = [*unit.gear, *(item for group in unit.models for item in group.gear)]
        profiles = [profile for group in unit.models for profile in group.profiles]
        modes = [mode for item in gear for mode in item.weapons]
        named = (*gear, *profiles, *modes, *((*unit.abilities, *unit.rules) if rules else ()))
        names += [unit.title, *(each.name for each in named)]
    # Asked of the selections too, in case a weapon reached no unit.
    for node in report.evaluation.root.walk():
        names += [p.name for p in node.profiles if "weapon" in p.type_name.casefold()]
    return names


def faults(report, pdf, options):
    """All that is wrong with a PDF, in words."""
    pages = pages_of(pdf)
    found = [f"lacks {each!r}" for each in missing(report, pdf, options.layout)]
    found += [f"overflows at {each!r}" for each in overflowing(pdf)]
    if not report.legal and "This list is not legal" not in pages[0]:
        found.append("does not say on page 1 that it is illegal")
    if options.layout == "compact" and not options.large and len(pages) > 1:
        found.append("is longer than a page")
    return found
