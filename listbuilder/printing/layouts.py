"""What can be printed, on which paper, and the markup of it that page and PDF share."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from listbuilder.printing import cards, summary, tables
from rules_engine.rulesets.base import Report

PAPERS = {"a4": "A4", "letter": "Letter"}

# Controls, surrogates and direction overrides, which Pango stops at or draws across other text.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
# Without places to break, a word takes WeasyPrint a time that grows with the square of its length.
_LETTER = r"(?:&#?\w+;|[^\s<>&])"
_ENDLESS_WORD = re.compile(f"{_LETTER}{{400,}}")
_PIECE = re.compile(f"{_LETTER}{{1,20}}")
_SEPARATORS = re.compile("[\u2028\u2029]")


@dataclass(frozen=True)
class Layout:
    key: str
    name: str
    context: Callable[[Report], Mapping[str, object]]
    """What its template, `printing/layouts/KEY.html`, needs beside `report` and `options`."""


@dataclass(frozen=True, kw_only=True)
class Options:
    layout: str = "full"
    paper: str = "a4"

    def __post_init__(self) -> None:
        for kind, key, known in (("layout", self.layout, LAYOUTS), ("paper", self.paper, PAPERS)):
            if key not in known:
                raise ValueError(f"There is no {kind} “{key}”. Choose from: {', '.join(known)}.")

    @property
    def stylesheets(self) -> tuple[str, ...]:
        """Static files, for both the print view and the PDF."""
        return ("printing/paper.css", f"printing/{self.paper}.css")


def _full(report: Report) -> Mapping[str, object]:
    units = cards.unit_cards(report)
    return {
        "factions": summary.factions(report),
        "totals": summary.totals(report),
        "forces": summary.forces(report),
        "sections": [tables.grid(section) for section in report.sections],
        "cards": units,
        "glossary": cards.glossary(report, units),
    }


LAYOUTS = {layout.key: layout for layout in (Layout("full", "Full roster", _full),)}


def markup(report: Report, options: Options) -> SafeString:
    """The roster as one `<article>`."""
    context = {"report": report, "options": options, **LAYOUTS[options.layout].context(report)}
    return printable(render_to_string(f"printing/layouts/{options.layout}.html", context))


def printable(html: str) -> SafeString:
    """Rendered markup without the characters and endless words that layout cannot take."""
    html = _SEPARATORS.sub(" ", _UNPRINTABLE.sub("", html))
    return SafeString(_ENDLESS_WORD.sub(lambda word: "\u200b".join(_PIECE.findall(word[0])), html))
