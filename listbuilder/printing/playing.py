"""Aids to play: stratagem cards, abilities sorted by phase, and the ruleset's charts."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from listbuilder.printing import listing
from listbuilder.printing.cards import army_texts, wording_of
from listbuilder.printing.summary import units_by_slot
from listbuilder.rosters.units.cards import Text, card_of
from rules_engine.rulesets.base import Report
from rules_engine.rulesets.reference import Chart, Deck, Phase, Ploy, Reference

_PLOY = re.compile(r"(?i)\b(?:stratagems?|reactions?)\b")
_PLOY_NAME = re.compile(r"(?i)^\W*(?:stratagem|(?:advanced )?reaction)\b|\(stratagem\)")
_PRICE = re.compile(r"(?i)\b\d(?:/\d)? ?CP\b")
_PHASE_NAME = re.compile(r"\b(?!The|This|That|Each|Any|Your)([A-Z][a-z]+) [Pp]hase\b")
_BEFORE = Phase(
    "Before the battle",
    cues="before the (?:battle|game)|deployment|deploying|mustering|battle formations|"
    "start of the (?:first )?battle(?! round)|can be attached",
)
_ANY_TIME = Phase("At any time")
_SHORT_CARD = 420
"""Letters that a small card holds."""
_REPEATED = 350
"""A longer text is written out only in its first phase."""


@dataclass(frozen=True)
class Reminder:
    text: Text
    holders: str
    written_in: str = ""
    """The earlier phase that has its text."""


@dataclass
class Step:
    title: str
    summary: str
    weapons: list[listing.Band]
    ploys: list[Ploy]
    reminders: list[Reminder] = field(default_factory=list)


def decks(report: Report, reference: Reference) -> list[Deck]:
    """The ruleset's, then any that came with the roster's own selections."""
    held = [
        _ploy(text, holders)
        for text, holders in _texts(report)
        if _PLOY.search(text.kind) or _PLOY_NAME.search(text.name)
    ]
    return [*reference.decks, *([Deck("From this roster", tuple(held))] if held else [])]


def card_rows(found: Iterable[Deck], across: int) -> list[list[tuple[str, Ploy] | None]]:
    """Rows of `across` places for cards with their deck's name; a long card has a row to itself."""
    cards = [(deck.title, ploy) for deck in found for ploy in deck.ploys]
    small: list[tuple[str, Ploy] | None] = [c for c in cards if len(c[1].effect) <= _SHORT_CARD]
    small += [None] * (-len(small) % across)
    rows = [small[start : start + across] for start in range(0, len(small), across)]
    rows += [[card] for card in cards if len(card[1].effect) > _SHORT_CARD]
    return rows


def _ploy(text: Text, holders: str) -> Ploy:
    words = "\n\n".join(f"**{p.name}:** {p.value}" if p.name else p.value for p in text.parts)
    price = _PRICE.search(text.name)
    return Ploy(text.name, price[0] if price else "", words, detail=holders)


def steps(report: Report, reference: Reference, zoom: float) -> list[Step]:
    texts = _texts(report)
    turn = reference.phases or _phases_named_in(text for text, _ in texts)
    ploys = [ploy for deck in reference.decks for ploy in deck.ploys if ploy.when]
    found = {_BEFORE: Step(_BEFORE.name, "", [], [])}
    for phase in turn:
        arms = listing.weapons(report, phase.weapons) if phase.weapons else []
        usable = [ploy for ploy in ploys if phase.name in ploy.phases]
        found[phase] = Step(f"{phase.name} phase", phase.summary, listing.bands(arms, zoom), usable)
    arms = [] if reference.phases else listing.weapons(report)
    loose = [ploy for ploy in ploys if not ploy.phases]
    found[_ANY_TIME] = Step(_ANY_TIME.name, "", listing.bands(arms, zoom), loose)
    for text, holders in texts:
        first, *later = _phases_of(text, turn)
        found[first].reminders.append(Reminder(text, holders))
        earlier = found[first].title if len(_words(text)) > _REPEATED else ""
        for phase in later:
            found[phase].reminders.append(Reminder(text, holders, earlier))
    return [s for s in found.values() if s.summary or s.weapons or s.ploys or s.reminders]


def _phases_of(text: Text, turn: Sequence[Phase]) -> list[Phase]:
    """Those that it names; failing that, those that its words suggest."""
    words = f"{text.kind} {_words(text)}"
    named = [phase for phase in turn if phase.is_named_in(words)]
    before = [_BEFORE] if _BEFORE.is_hinted_in(words) else []
    hinted = (phase for phase in turn if phase.is_hinted_in(words))
    return [*before, *named] or list(hinted) or [_ANY_TIME]


def _phases_named_in(texts: Iterable[Text]) -> tuple[Phase, ...]:
    """For a game with no ruleset."""
    names = (name for text in texts for name in _PHASE_NAME.findall(_words(text)))
    return tuple(map(Phase, dict.fromkeys(names)))


def _words(text: Text) -> str:
    return " ".join(part.value for part in text.parts)


def _texts(report: Report) -> list[tuple[Text, str]]:
    """Each rule and ability once, in alphabetical order, with who has it."""
    units = units_by_slot(report)
    everybody = {unit.title for unit in units}
    held: dict[tuple[str, ...], tuple[Text, dict[str, None]]] = {}
    for unit in units:
        card = card_of(unit)
        for text in (*card.abilities, *card.rules):
            held.setdefault(wording_of(text), (text, {}))[1][unit.title] = None
    for text in army_texts(report):
        held.setdefault(wording_of(text), (text, {}))

    def who(titles: dict[str, None]) -> str:
        return (
            "Every unit" if len(titles) == len(everybody) > 2 else ", ".join(titles) or "The army"
        )

    found = [(text, who(titles)) for text, titles in held.values()]
    return sorted(found, key=lambda pair: pair[0].name.casefold())


def chart_rows(charts: Sequence[Chart]) -> Iterator[Sequence[Chart]]:
    for start in range(0, len(charts), 2):
        yield charts[start : start + 2]
