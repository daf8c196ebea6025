"""Filters for paper."""

import unicodedata

from django import template

from listbuilder.rosters.units.text import rules_inline

register = template.Library()
register.filter("prose", rules_inline)


@register.filter
def shorten(text: str, width: int) -> str:
    """One line for a running head or a bookmark. A wide character counts as two."""
    line = " ".join("".join(c if c.isprintable() or c == "\u200d" else " " for c in text).split())
    used = 0
    for place, character in enumerate(line):
        used += 2 if unicodedata.east_asian_width(character) in "WF" else 1
        if used > width:
            return line[:place].rstrip() + "…"
    return line


@register.filter
def direction(text: str) -> str:
    """The class `rtl` for text that starts right to left: WeasyPrint has no `dir="auto"`."""
    kinds = map(unicodedata.bidirectional, text)
    return "rtl" if next((k for k in kinds if k in ("L", "R", "AL")), "L") != "L" else ""
