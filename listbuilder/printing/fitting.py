"""Guesses at how much paper things take, so that a browser and the PDF choose the same sizes."""

from collections.abc import Sequence
from dataclasses import replace
from math import ceil

from listbuilder.printing import tables
from listbuilder.printing.cards import UnitCard
from listbuilder.printing.listing import Band, Line, Listing
from listbuilder.printing.options import TYPE_SIZE, Options
from listbuilder.rosters.units.cards import Text

SIZES = (112, 100, 93, 86, 80, 74, 68, 62)
"""Percentages of the usual type size. Each has a class in layouts.css."""

_LETTERS = 148
"""Across the page at the usual size."""
_LEADING = 1.32 * TYPE_SIZE
_HEADING_LINES = 9
_CARDS_TO_A_PAGE = (4, 3, 2)
_MOST = 0.75


def size_for_one_page(forces: Listing, bands: Sequence[Band], more: int, options: Options) -> int:
    """The place in `SIZES` of the largest type that should fit, with `more` lines to spare."""
    for place, size in enumerate(SIZES):
        letters = _LETTERS * 100 / size
        lines = _HEADING_LINES + more + 2.6 * len(forces)
        lines += sum(_line_height(line, letters) for _, each in forces for line in each)
        for band in bands:
            lines += 0.6 + max(tables.height(table, letters / len(band)) for table in band)
        if lines * _LEADING * size / 100 <= options.page_height:
            return place
    return len(SIZES) - 1


def _line_height(line: Line, letters: float) -> float:
    card = line.card
    words = sum(len(who) + len(gear) + 4 for who, gear in card.loadouts) if card else 0
    words += sum(len(fact.label + fact.value) + 4 for fact in card.facts) if card else 0
    wraps = ceil((words or len(line.entry.detail)) / (0.62 * letters))
    wraps += line.copies * bool(card and card.wounds)
    return 0.4 + max(wraps, ceil(len(line.entry.title) / (0.18 * letters)), 1)


def deck(cards: Sequence[UnitCard], options: Options) -> tuple[int, list[UnitCard]]:
    """How many cards go on a page so that most fit, and the cards with the rules they can hold."""
    letters = _LETTERS / options.zoom
    page = options.page_height / _LEADING / options.zoom
    heights = [_card_height(card, letters) for card in cards]
    fitting = (
        n for n in _CARDS_TO_A_PAGE if sum(h <= page / n for h in heights) >= _MOST * len(cards)
    )
    count = next(fitting, _CARDS_TO_A_PAGE[-1])
    rooms = (page / count - height for height in heights)
    return count, [_filled(card, room, letters) for card, room in zip(cards, rooms, strict=True)]


def _filled(card: UnitCard, room: float, letters: float) -> UnitCard:
    spelled = []
    for text in sorted(dict.fromkeys(card.rules), key=lambda text: _text_height(text, letters)):
        room -= _text_height(text, letters) if text.parts else 0
        if text.parts and room >= 1:
            spelled.append(text)
    named = [text for text in card.rules if text not in spelled]
    return replace(card, abilities=[*card.abilities, *spelled], rules=named)


def _card_height(card: UnitCard, letters: float) -> float:
    width = letters * (0.625 if card.side_by_side else 1)
    arms = sum(tables.height(table, width) for table in card.tables)
    across = letters - width if card.side_by_side else letters
    gear = 0.4 + sum(ceil(len(who + gear) / across) for who, gear in card.loadouts)
    foot = (", ".join(card.rule_names), ", ".join(card.unit.keywords), " ".join(card.unit.guesses))
    return (
        3.8
        + sum(tables.height(table, letters) for table in card.stats)
        + (max(arms, gear) if card.side_by_side else arms + gear)
        + sum(_text_height(text, letters) for text in card.abilities)
        + sum(ceil(len(words) / letters) for words in foot)
        + sum(2 + note.count("\n") for _, note in card.notes)
        + 1.6 * len(card.copies) * bool(card.wounds)
    )


def _text_height(text: Text, letters: float) -> float:
    words = " ".join((text.name, text.kind, *(f"{p.name} {p.value}" for p in text.parts)))
    return 0.2 + sum(ceil(len(line) / letters) for line in words.splitlines())
