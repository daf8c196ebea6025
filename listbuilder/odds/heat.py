"""Units against units: one cell for each attack, and what a whole grid of them shows."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from urllib.parse import urlencode

from django.urls import reverse

from listbuilder.odds import measures
from listbuilder.odds.sources import ArmySource
from listbuilder.odds.wording import mean, percent
from rules_engine.combat.rules import CombatRules
from rules_engine.combat.sides import Side, Situation
from rules_engine.combat.solver import solve
from rules_engine.errors import RollcallError

PHASES = ("shooting", "melee")
MOST_UNITS = 40
BARELY = 0.1
"""The share of a unit under which an attack hardly matters to it."""
_LEVELS = (0.0, BARELY, 0.25, 0.5, 0.75)


@dataclass(frozen=True)
class Entry:
    """A unit, standing for all in its army that are just like it."""

    source: str
    id: str
    side: Side
    label: str
    copies: int = 1


@dataclass(frozen=True)
class Cell:
    attacker: Entry
    target: Entry
    phase: str
    url: str
    share: float = 0
    slain: float = 0
    lost: float = 0
    attacks: bool = False
    error: float = 0
    is_partial: bool = False
    """Whether a value is missing or nonsense, so that some of the attack is left out."""
    not_applied: tuple[str, ...] = ()

    @property
    def level(self) -> int:
        return sum(self.share > floor for floor in _LEVELS)

    @property
    def text(self) -> str:
        return self._marked(percent(self.share, 0).removesuffix("%"))

    @property
    def summary(self) -> str:
        side = self.target.side
        if side.count > 1:
            return self._marked(f"{self.slain:.1f} slain")
        if measures.has_wounds(side):
            return self._marked(f"{self.lost:.1f} wounds")
        return self._marked(f"{percent(self.slain, 0)} to kill")

    @property
    def title(self) -> str:
        verb = "shooting" if self.phase == "shooting" else "fighting"
        result = f"{mean(self.slain)} slain, {mean(self.lost)} wounds lost"
        return f"{self.attacker.label} {verb} {self.target.label}: {result}"

    def _marked(self, text: str) -> str:
        if not self.attacks:
            return "?" if self.is_partial else "–"
        return f"{'≈' if self.error else ''}{text}{'?' if self.is_partial else ''}"


def entries(source: ArmySource) -> list[Entry]:
    found: list[Entry] = []
    shapes: list[Side] = []
    for each in source.army.fielded:
        side = source.army.side(each.members)
        shape = replace(side, models=tuple(replace(group, id="") for group in side.models))
        if shape in shapes:
            place = shapes.index(shape)
            found[place] = replace(found[place], copies=found[place].copies + 1)
        else:
            shapes.append(shape)
            found.append(Entry(source.key, each.id, side, each.label))
    names = [entry.side.name for entry in found]
    return [replace(e, label=e.side.name) if names.count(e.side.name) == 1 else e for e in found]


class Grid:
    """`query` is what the links to the odds page carry: the ruleset and the situation."""

    def __init__(
        self,
        combat: CombatRules,
        attackers: Sequence[Entry],
        targets: Sequence[Entry],
        situations: Iterable[Situation],
        query: Mapping[str, str],
    ) -> None:
        self.combat, self._address = combat, f"{reverse('odds:index')}?{urlencode(query)}"
        self.attackers, self.targets = attackers[:MOST_UNITS], targets[:MOST_UNITS]
        self.left_out = [*attackers[MOST_UNITS:], *targets[MOST_UNITS:]]
        self.phases = {
            situation.phase: [
                [self._cell(attacker, target, situation) for target in self.targets]
                for attacker in self.attackers
            ]
            for situation in situations
        }

    @cached_property
    def best(self) -> list[list[Cell]]:
        """For each pair, the phase that does more."""
        return [
            [max(cells, key=lambda c: (c.share, c.attacks)) for cells in zip(*rows, strict=True)]
            for rows in zip(*self.phases.values(), strict=True)
        ]

    @property
    def tables(self) -> list[tuple[str, list[list[Cell]]]]:
        return [("best", self.best), *self.phases.items()]

    @cached_property
    def answers(self) -> list[Cell]:
        """The best attack on each target, the weakest first."""
        columns = zip(*self.best, strict=True)
        return sorted((max(c, key=lambda cell: cell.share) for c in columns), key=lambda c: c.share)

    @property
    def gaps(self) -> list[Cell]:
        return [cell for cell in self.answers if cell.share < BARELY]

    @property
    def out_of_gunshot(self) -> list[Entry]:
        """Targets that only close combat can do much to."""
        gaps = [cell.target.id for cell in self.gaps]
        columns = zip(*self.phases["shooting"], strict=True)
        weak = (c[0].target for c in columns if max(cell.share for cell in c) < BARELY)
        return [target for target in weak if target.id not in gaps]

    @cached_property
    def cells(self) -> list[Cell]:
        return [cell for rows in self.phases.values() for row in rows for cell in row]

    @property
    def error(self) -> float:
        return max((cell.error for cell in self.cells), default=0)

    @property
    def is_partial(self) -> bool:
        return any(cell.is_partial for cell in self.cells)

    @cached_property
    def not_applied(self) -> list[str]:
        return sorted({name for cell in self.cells for name in cell.not_applied})

    def _cell(self, attacker: Entry, target: Entry, situation: Situation) -> Cell:
        query = {"a-from": attacker.source, "a-unit": attacker.id, "phase": situation.phase}
        query |= {"t-from": target.source, "t-unit": target.id}
        place = (attacker, target, situation.phase, f"{self._address}&{urlencode(query)}")
        try:
            plan = self.combat.plan(attacker.side, target.side, situation)
            odds = solve(plan, work=measures.CELL_WORK, trials=measures.CELL_TRIALS)
        except RollcallError:
            return Cell(*place, is_partial=True)
        return Cell(
            *place,
            measures.share_destroyed(odds, target.side),
            odds.mean_slain,
            odds.mean_lost,
            odds.has_attacks,
            odds.error,
            bool(plan.questions),
            plan.not_applied,
        )
