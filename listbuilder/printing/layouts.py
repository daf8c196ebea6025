"""What each layout holds, and the markup of it that the page and the PDF share."""

import re
from collections.abc import Callable, Iterator
from typing import Any

import segno
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from listbuilder.printing import cards, fitting, listing, playing, summary, tables
from listbuilder.printing.options import LAYOUTS, PAPERS, Options
from rules_engine.rulesets.base import Report

__all__ = ["LAYOUTS", "PAPERS", "Options", "markup", "markups", "printable"]

Context = dict[str, Any]

# Controls, surrogates and direction overrides, which Pango stops at or draws across other text.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
# Without places to break, a word takes WeasyPrint a time that grows with the square of its length.
_LETTER = r"(?:&#?\w+;|[^\s<>&])"
_ENDLESS_WORD = re.compile(f"{_LETTER}{{400,}}")
_PIECE = re.compile(f"{_LETTER}{{1,20}}")
_SEPARATORS = re.compile("[\u2028\u2029]")
_FEW_PROBLEMS = 4


def _full(report: Report, options: Options) -> Context:
    units = cards.unit_cards(report, options)
    return {
        "problems": report.problems,
        "forces": summary.forces(report, cards.numbers(units)),
        "sections": [tables.grid(section, options.zoom) for section in report.sections],
        "cards": units,
        "glossary": cards.glossary(report, units),
    }


def _in_brief(report: Report, options: Options) -> tuple[listing.Listing, list[listing.Band]]:
    found = map(listing.in_brief, (*listing.profiles(report), *listing.weapons(report)))
    forces = listing.listing(report, cards.unit_cards(report, options))
    return forces, listing.bands(found, options.zoom)


def _is_shortened(bands: list[listing.Band]) -> bool:
    lines = (line for band in bands for table in band for line in table.lines)
    return any(line.name.endswith(listing.MORE) for line in lines)


def _compact(report: Report, options: Options) -> Context:
    forces, bands = _in_brief(report, options)
    more = min(len(report.problems), _FEW_PROBLEMS + 1) + 3 * bool(report.problems)
    place = fitting.size_for_one_page(forces, bands, more + 4 * bool(options.link), options)
    sizes = () if options.large else fitting.SIZES[place:]
    return {"forces": forces, "bands": bands, "shortened": _is_shortened(bands), "sizes": sizes}


def _tournament(report: Report, options: Options) -> Context:
    forces, bands = _in_brief(report, options)
    shortened = _is_shortened(bands)
    return {"problems": report.problems, "forces": forces, "bands": bands, "shortened": shortened}


def _cards(report: Report, options: Options) -> Context:
    to_a_page, units = fitting.deck(cards.unit_cards(report, options), options)
    return {"cards": units, "to_a_page": to_a_page, "glossary": cards.glossary(report, units)}


def _stratagems(report: Report, options: Options) -> Context:
    decks = playing.decks(report, report.ruleset.reference(report))
    return {"decks": decks, "rows": playing.card_rows(decks, 2 if options.large else 3)}


def _phases(report: Report, options: Options) -> Context:
    return {
        "steps": playing.steps(report, report.ruleset.reference(report), options.zoom),
        "forces": listing.listing(report, cards.unit_cards(report, options)),
        "bands": listing.bands(listing.profiles(report, charts=True), options.zoom),
    }


def _reference(report: Report, options: Options) -> Context:
    reference = report.ruleset.reference(report)
    found = (*listing.profiles(report, charts=True), *listing.weapons(report))
    return {
        "reference": reference,
        "chart_rows": list(playing.chart_rows(reference.charts)),
        "decks": [deck for deck in reference.decks if any(ploy.when for ploy in deck.ploys)],
        "forces": listing.listing(report, cards.unit_cards(report, options)),
        "bands": listing.bands(found, options.zoom),
    }


_CONTENT: dict[str, Callable[[Report, Options], Context]] = {
    "full": _full,
    "compact": _compact,
    "tournament": _tournament,
    "cards": _cards,
    "stratagems": _stratagems,
    "phases": _phases,
    "reference": _reference,
}


def markup(report: Report, options: Options) -> SafeString:
    """The roster as one `<article>`."""
    return next(markups(report, options))


def markups(report: Report, options: Options) -> Iterator[SafeString]:
    """The same, and then in ever smaller type if the layout has to fit one page."""
    context: Context = {
        "report": report,
        "options": options,
        "factions": summary.factions(report),
        "totals": summary.totals(report),
        "problems": report.problems[:_FEW_PROBLEMS],
        "qr": _qr_code(options.link) if options.link else "",
        **_CONTENT[options.layout](report, options),
    }
    template = f"printing/layouts/{options.layout}.html"
    for size in context.get("sizes") or (0,):
        yield printable(render_to_string(template, {**context, "size": size}))


def _qr_code(link: str) -> SafeString:
    code = segno.make_qr(link, error="m")
    return SafeString(code.svg_inline(border=2, omitsize=True, svgclass=None, lineclass=None))


def printable(html: str) -> SafeString:
    """Rendered markup without the characters and endless words that layout cannot take."""
    html = _SEPARATORS.sub(" ", _UNPRINTABLE.sub("", html))
    return SafeString(_ENDLESS_WORD.sub(lambda word: "\u200b".join(_PIECE.findall(word[0])), html))
