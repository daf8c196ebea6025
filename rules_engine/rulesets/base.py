"""What a ruleset can add to game data, and the report that comes of the two together."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, Literal

from rules_engine.battle.setup import Army, Piece
from rules_engine.catalogue.game_data import GameData
from rules_engine.catalogue.model import DataFile
from rules_engine.roster import associations, slots
from rules_engine.roster.evaluation import Evaluation
from rules_engine.roster.model import Roster
from rules_engine.roster.nodes import Node
from rules_engine.roster.problems import Problem
from rules_engine.roster.slots import Slot
from rules_engine.roster.units import Unit, units_of

if TYPE_CHECKING:
    from rules_engine.battle.rules import BattleRules
    from rules_engine.combat.rules import CombatRules
    from rules_engine.rulesets.reference import Reference

Fit = Literal["exact", "approximate"]

_SETTING_ROLES = ("configuration", "army configuration", "allegiance", "settings")


@dataclass(frozen=True)
class Fact:
    """Something that an edition's players watch, such as `Detachment points: 2 of 3`."""

    label: str
    value: str
    detail: str = ""
    alert: bool = False
    node_id: str = ""
    """Where it is changed."""


@dataclass(frozen=True)
class Section:
    """A table for a roster's summary, on screen and on paper."""

    title: str
    columns: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    note: str = ""


@dataclass(frozen=True)
class Attachment:
    """A choice of what a selection is attached to; `edits.associate` makes it."""

    association_id: str
    label: str
    candidates: tuple[Node, ...]
    chosen: tuple[Node, ...]
    maximum: int | None = 1
    note: str = ""


class Ruleset:
    """A game with no ruleset of its own: the data is the only judge. Rulesets override this."""

    key = ""
    name = "Game data only"

    @property
    def combat(self) -> CombatRules | None:
        """Its rules for attacks. Rulesets import theirs here, so that list checks load none."""
        return None

    @property
    def battle(self) -> BattleRules | None:
        """Its rules for a whole game, imported here likewise."""
        return None

    def army(self, report: Report, player: int, player_name: str) -> Army:
        """A roster as it takes the field. A ruleset adds attachments and facts of its own."""
        assert self.combat is not None
        ids = {unit.id: f"p{player}-{number}" for number, unit in enumerate(report.units, 1)}
        titles = [unit.title for unit in report.units]
        pieces = []
        for index, unit in enumerate(report.units):
            nth = (
                f" {titles[: index + 1].count(unit.title)}" if titles.count(unit.title) > 1 else ""
            )
            side = replace(self.combat.side(unit), name=unit.title + nth)
            bought_by = ids.get(unit.transport_for, "")
            piece = Piece(ids[unit.id], player, side, unit.role, bought_by, facts={"unit": unit.id})
            pieces += [piece] if side.count else []
        return Army(player_name, report.roster.name, report.evaluation.points, tuple(pieces))

    def reference(self, report: Report) -> Reference:
        """Its turn, charts and stratagems, for a player to look up."""
        from rules_engine.rulesets.reference import Reference

        return Reference()

    def fit(self, system: DataFile) -> Fit | None:
        """Whether it plays with this game system."""
        return None

    def start(self, roster: Roster, data: GameData) -> Roster:
        """A new roster, or one with a new limit, with the settings that follow from its limit."""
        return roster

    def problems(self, report: Report) -> list[Problem]:
        """The data's problems and the ruleset's, none of them twice."""
        return report.evaluation.problems

    def slots(self, report: Report, force: Node) -> list[Slot]:
        return slots.slots(force)

    def is_setting(self, top: Node) -> bool:
        """Whether a top-level selection, or the stand-in for one, is a setting and not a unit."""
        return top.role.casefold() in _SETTING_ROLES

    def optional_content(self, node: Node) -> str:
        """`Legends`, `Crusade` or the like for what stays hidden until asked for; else empty."""
        return ""

    def units(self, top: Node) -> list[Unit]:
        """The units in a top-level selection, or in the preview of one."""
        return [] if self.is_setting(top) else units_of(top)

    def facts(self, report: Report) -> list[Fact]:
        """What to keep in view beside the points."""
        return []

    def unit_facts(self, report: Report, unit: Unit) -> list[Fact]:
        """What to show on a unit's row and card."""
        return []

    def sections(self, report: Report) -> list[Section]:
        return []

    def attachments(self, report: Report, node: Node) -> list[Attachment]:
        """The ruleset's own attachments of a selection, such as a leader's to a unit."""
        return []


class Report:
    """A roster judged by its data and its ruleset. Each part is worked out when first read."""

    def __init__(self, evaluation: Evaluation, ruleset: Ruleset) -> None:
        self.evaluation = evaluation
        self.ruleset = ruleset
        self.roster = evaluation.roster

    @cached_property
    def problems(self) -> list[Problem]:
        order = ("error", "warning", "info")
        return sorted(self.ruleset.problems(self), key=lambda found: order.index(found.severity))

    @property
    def legal(self) -> bool:
        return all(problem.severity != "error" for problem in self.problems)

    @property
    def approximate(self) -> bool:
        """Whether the ruleset is another edition's than the data."""
        return self.ruleset.fit(self.evaluation.data.system) == "approximate"

    @cached_property
    def units(self) -> list[Unit]:
        return [unit for top in self.evaluation.selections for unit in self.units_in(top)]

    @cached_property
    def units_by_slot(self) -> list[Unit]:
        """As the builder and the printed roster list them, whenever each was added."""
        slots = (slot for force in self.evaluation.forces for slot in self.slots(force))
        tops = (top for slot in slots for top in slot.selections)
        places = {top: place for place, top in enumerate(tops)}
        return sorted(self.units, key=lambda unit: places.get(unit.node.top, len(places)))

    def units_in(self, top: Node) -> list[Unit]:
        if "units" not in top.cache:
            top.cache["units"] = self.ruleset.units(top)
        found: list[Unit] = top.cache["units"]
        return found

    @cached_property
    def settings(self) -> list[Node]:
        return [top for top in self.evaluation.selections if self.ruleset.is_setting(top)]

    @cached_property
    def facts(self) -> list[Fact]:
        return self.ruleset.facts(self)

    @cached_property
    def sections(self) -> list[Section]:
        return self.ruleset.sections(self)

    def slots(self, force: Node) -> list[Slot]:
        return self.ruleset.slots(self, force)

    def unit_facts(self, unit: Unit) -> list[Fact]:
        return self.ruleset.unit_facts(self, unit)

    def attachments(self, node: Node) -> list[Attachment]:
        """The data's associations of a selection, then the ruleset's."""
        return [*_data_attachments(node), *self.ruleset.attachments(self, node)]


def _data_attachments(node: Node) -> list[Attachment]:
    return [
        Attachment(
            kind.id,
            kind.name,
            tuple(associations.candidates(node, kind)),
            tuple(associations.targets(node, kind.id)),
            kind.maximum,
        )
        for kind in node.option.associations
    ]
