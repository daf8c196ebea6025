"""What a player looks up at the table: the turn, the charts, and stratagems or reactions."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal

from rules_engine.battle.reminders import mentioning
from rules_engine.combat.sides import Ability, Side

# Words that place an ability which names no phase.
MOVING = r"advances?|falls? back|(?:normal|each|a) move|terrain|disembarks?|embarks?|reserves?"
SHOOTING = r"ranged (?:attack|weapon)s?|shoots?|shooting|fir(?:es?|ed|ing)|half range|cover"
CHARGING = r"charg(?:es?|ed|ing)|overwatch|heroic interventions?"
FIGHTING = r"melee|fights?|close combat|weapon skill|piles? in"


@dataclass(frozen=True)
class Phase:
    name: str
    summary: str = ""
    cues: str = ""
    """A pattern of words that belong to it."""
    weapons: Literal["", "ranged", "melee"] = ""

    def is_named_in(self, text: str) -> bool:
        return bool(mentioning(Side("", (), rules=(Ability("", text),)), self.name))

    def is_hinted_in(self, text: str) -> bool:
        return bool(self.cues and re.search(rf"(?i)\b(?:{self.cues})\b", text))


@dataclass(frozen=True)
class Chart:
    title: str
    columns: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    note: str = ""
    across: str = ""
    """What the columns count, in a chart whose cells are all scores."""


@dataclass(frozen=True)
class Ploy:
    """A stratagem or a reaction."""

    name: str
    cost: str
    effect: str
    when: str = ""
    phases: tuple[str, ...] = ()
    detail: str = ""


@dataclass(frozen=True)
class Deck:
    title: str
    ploys: tuple[Ploy, ...]
    note: str = ""


@dataclass(frozen=True)
class Reference:
    phases: tuple[Phase, ...] = ()
    charts: tuple[Chart, ...] = ()
    decks: tuple[Deck, ...] = ()
    """The roster's own come first."""


def scores(
    title: str,
    down: tuple[str, Sequence[int]],
    across: tuple[str, Sequence[int]],
    needed: Callable[[int, int], int | None],
    note: str = "",
) -> Chart:
    """The die that `needed(row, column)` asks for, with a name and values for each axis."""
    rows = tuple((str(row), *(score(needed(row, each)) for each in across[1])) for row in down[1])
    return Chart(title, (down[0], *map(str, across[1])), rows, note, across[0])


def score(needed: int | None) -> str:
    """`A` needs no roll, and a dash cannot be rolled."""
    if needed is None or needed > 6:
        return "–"
    return f"{needed}+" if needed > 1 else "A"


def turn(names: Sequence[str], *described: Phase) -> tuple[Phase, ...]:
    """The battle's own phases, in its order, with what is said of each."""
    known = {phase.name: phase for phase in described}
    return tuple(known.get(name, Phase(name)) for name in names)
