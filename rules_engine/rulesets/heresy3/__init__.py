"""The Horus Heresy, 3rd edition."""

from __future__ import annotations

import re
from dataclasses import replace
from typing import TYPE_CHECKING

from rules_engine.battle.setup import Army
from rules_engine.catalogue.model import DataFile
from rules_engine.roster.nodes import Node
from rules_engine.roster.problems import Problem
from rules_engine.roster.slots import Slot
from rules_engine.roster.units import Unit
from rules_engine.rulesets.base import Fact, Fit, Report, Ruleset, Section
from rules_engine.rulesets.heresy3.army import chart, rules, summary
from rules_engine.rulesets.muster.lookup import has_columns

if TYPE_CHECKING:
    from rules_engine.battle.rules import BattleRules
    from rules_engine.combat.rules import CombatRules
    from rules_engine.rulesets.reference import Reference

_BOOKKEEPING = re.compile(r"(?i)^has |^\+\d|^eotl-| unlock$| only$| in unit$")
"""Categories that the community data uses only to count things."""
_MODEL_TYPE = re.compile(r"(?i)(?: model)? (?:sub-)?type$")


class Heresy3(Ruleset):
    key = "heresy3"
    name = "Horus Heresy 3rd edition"

    @property
    def combat(self) -> CombatRules:
        from rules_engine.rulesets.heresy3.combat import COMBAT

        return COMBAT

    @property
    def battle(self) -> BattleRules:
        from rules_engine.rulesets.heresy3.battle.rules import BATTLE

        return BATTLE

    def army(self, report: Report, player: int, player_name: str) -> Army:
        from rules_engine.rulesets.heresy3.battle.fielding import fielded

        return fielded(super().army(report, player, player_name))

    def reference(self, report: Report) -> Reference:
        from rules_engine.rulesets.heresy3.reference import REFERENCE

        return REFERENCE

    def fit(self, system: DataFile) -> Fit | None:
        """Cool, Willpower and Intelligence are this edition's alone."""
        if system.ruleset:
            return "exact" if system.ruleset == self.key else None
        return "exact" if has_columns(system, "LD", "CL", "WP", "IN") else None

    def is_setting(self, top: Node) -> bool:
        return super().is_setting(top) or top.role == "Open Beta Release"

    def units(self, top: Node) -> list[Unit]:
        return [replace(unit, keywords=_keywords(unit)) for unit in super().units(top)]

    def problems(self, report: Report) -> list[Problem]:
        return rules.problems(report)

    def slots(self, report: Report, force: Node) -> list[Slot]:
        return chart.role_slots(force)

    def facts(self, report: Report) -> list[Fact]:
        return summary.facts(report)

    def unit_facts(self, report: Report, unit: Unit) -> list[Fact]:
        return summary.unit_facts(unit.node)

    def sections(self, report: Report) -> list[Section]:
        return summary.sections(report)


def _keywords(unit: Unit) -> tuple[str, ...]:
    kept = (word for word in unit.keywords if not _BOOKKEEPING.search(word))
    return tuple(dict.fromkeys(_MODEL_TYPE.sub("", word) for word in kept))
