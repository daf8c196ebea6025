"""A roster's unit cards, and the texts that are printed once for all of them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from listbuilder.printing.options import Options
from listbuilder.printing.summary import units_by_slot
from listbuilder.printing.tables import StatTable, narrowed, stat_tables
from listbuilder.printing.wounds import Track, tracks
from listbuilder.rosters.units.cards import Card, Text, card_of
from rules_engine.catalogue.model import Characteristic
from rules_engine.roster.nodes import Node
from rules_engine.roster.units import Unit
from rules_engine.rulesets.base import Fact, Report

_COMMON = 3
"""A long ability on this many cards is named on each, and written out once among the rules."""
_SIDE_LETTERS = 600
_LINE_LETTERS = 115
_QUOTES = str.maketrans("‘’“”", "''\"\"")


@dataclass(frozen=True)
class UnitCard:
    number: int
    unit: Unit
    about: list[str]
    facts: list[Fact]
    stats: list[StatTable]
    loadouts: list[tuple[str, str]]
    """Who carries what."""
    tables: list[StatTable]
    side_by_side: bool
    """Whether the loadouts stand beside the tables, and not above them."""
    abilities: list[Text]
    rules: list[Text]
    notes: list[tuple[str, str]]
    """What each is about, if not the whole unit, and the player's words."""
    copies: tuple[Unit, ...] = ()
    """Every unit that it stands for, its own first."""
    wounds: tuple[Track, ...] = ()

    @property
    def rule_names(self) -> list[str]:
        return list(dict.fromkeys(text.name for text in self.rules))

    @property
    def brief(self) -> bool:
        """Whether its rules and keywords fit on one line together."""
        return len(", ".join((*self.rule_names, *self.unit.keywords))) <= _LINE_LETTERS


def unit_cards(report: Report, options: Options) -> list[UnitCard]:
    alike: dict[object, tuple[Card, list[Unit]]] = {}
    for unit in units_by_slot(report):
        card = card_of(unit)
        key = _likeness(report, unit, card) if options.merge else id(unit)
        alike.setdefault(key, (card, []))[1].append(unit)
    uses = Counter(ability for card, _ in alike.values() for ability in card.abilities)
    named = {text for text, count in uses.items() if _is_only_named(text, count)}
    return [
        replace(
            _card(report, number, units[0], card, named, options.zoom),
            copies=tuple(units),
            wounds=tracks(units[0]) if options.wounds else (),
        )
        for number, (card, units) in enumerate(alike.values(), start=1)
    ]


def numbers(cards: Sequence[UnitCard]) -> dict[int, int]:
    """The number of each unit's card, by the unit's `id()`."""
    return {id(unit): card.number for card in cards for unit in card.copies}


def _likeness(report: Report, unit: Unit, card: Card) -> str:
    """All that its card would show."""
    facts = [(fact.label, fact.value) for fact in report.unit_facts(unit)]
    shown = (unit.title, unit.points, unit.keywords, unit.guesses, card, facts)
    return repr((*shown, _about(report, unit), _notes(report, unit)))


def glossary(report: Report, cards: Sequence[UnitCard]) -> list[Text]:
    """Every text that no card spells out, in alphabetical order, and each once."""
    spelled = {wording_of(text) for card in cards for text in card.abilities}
    named = [text for card in cards for text in card.rules]
    alike: dict[tuple[str, ...], dict[str, Text]] = {}
    for text in (*named, *(t for t in army_texts(report) if wording_of(t) not in spelled)):
        if text.parts:
            name, *wording = wording_of(text)
            alike.setdefault((name.partition("(")[0], *wording), {}).setdefault(name, text)
    return sorted(map(_merged, alike.values()), key=lambda text: text.name.casefold())


def _merged(by_name: dict[str, Text]) -> Text:
    """One entry for a rule that comes in several strengths, such as `Bulky (2), Bulky (3)`."""
    texts = [by_name[name] for name in sorted(by_name)]
    return replace(texts[0], name=", ".join(text.name for text in texts))


def _card(
    report: Report, number: int, unit: Unit, card: Card, named: set[Text], zoom: float
) -> UnitCard:
    loadouts = _loadouts(unit, card)
    tables = stat_tables((*card.weapons, *card.charts), zoom)
    narrow = [each for table in tables if (each := narrowed(table))]
    letters = sum(len(who) + len(gear) for who, gear in loadouts)
    side_by_side = zoom == 1 and 0 < len(narrow) == len(tables) and 0 < letters <= _SIDE_LETTERS
    return UnitCard(
        number=number,
        unit=unit,
        about=_about(report, unit),
        facts=report.unit_facts(unit),
        stats=stat_tables(card.stats, zoom),
        loadouts=loadouts,
        tables=narrow if side_by_side else tables,
        side_by_side=side_by_side,
        abilities=[text for text in card.abilities if text not in named],
        rules=[*card.rules, *(text for text in card.abilities if text in named)],
        notes=_notes(report, unit),
    )


def _is_only_named(ability: Text, cards: int) -> bool:
    letters = sum(len(part.value) for part in ability.parts)
    return not letters or (cards >= _COMMON and letters > _LINE_LETTERS)


def _loadouts(unit: Unit, card: Card) -> list[tuple[str, str]]:
    if unit.model_count == 1:
        gear = ", ".join(filter(None, (card.loadouts[0][2], card.upgrades)))
        return [("Wargear", gear)] if gear else []
    lines = [(f"{count}× {name}", gear) for count, name, gear in card.loadouts]
    return [*lines, ("The unit", card.upgrades)] if card.upgrades else lines


def _about(report: Report, unit: Unit) -> list[str]:
    """The line under a card's title: what the unit is, and where it belongs."""
    owner = next((u for u in report.units_in(unit.node.top) if u.id == unit.transport_for), None)
    words = [
        unit.name if unit.title != unit.name else "",
        unit.role,
        unit.unit_type,
        f"{unit.model_count} models" if unit.model_count > 1 else "",
        f"Transport for {owner.title}" if owner else "",
        f"Part of {unit.container}" if unit.container else "",
    ]
    return list(dict.fromkeys(filter(None, words)))


def _notes(report: Report, unit: Unit) -> list[tuple[str, str]]:
    gear = [*unit.gear, *(item for group in unit.models for item in group.gear)]
    ids = [*(group.node_id for group in unit.models), *(item.node_id for item in gear)]
    nodes = [report.evaluation.find(node_id) for node_id in dict.fromkeys(ids)]
    inner = [
        (node.title, node.source.notes)
        for node in nodes
        if node and node is not unit.node and node.source.notes
    ]
    own = unit.notes or unit.node.source.notes
    return [("", own), *inner] if own else inner


def army_texts(report: Report) -> Iterator[Text]:
    """The rules and profiles of forces, settings, platoons and all else that has no card."""
    evaluation = report.evaluation
    nodes = [evaluation.root, *evaluation.forces]
    for top in evaluation.selections:
        nodes += _outside(top, {unit.node for unit in report.units_in(top)})
    for node in nodes:
        holder = Unit("", "", node, abilities=tuple(node.profiles), rules=tuple(node.rules))
        card = card_of(holder)
        yield from (*card.rules, *card.abilities)
        for table in card.charts:
            for row in table.rows:
                parts = map(Characteristic, table.columns, row.cells)
                yield Text(row.name, table.title, tuple(parts))


def _outside(node: Node, units: set[Node]) -> list[Node]:
    if node in units:
        return []
    return [node, *(inner for child in node.children for inner in _outside(child, units))]


def wording_of(text: Text) -> tuple[str, ...]:
    """Data repeats a rule with other spacing, quotation marks and capitals."""
    wording = (text.name, *(part.value for part in text.parts))
    return tuple("".join(words.casefold().translate(_QUOTES).split()) for words in wording)
