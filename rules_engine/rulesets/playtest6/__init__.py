"""Sixth Edition playtest. Each hook is wired to the module that holds its rules."""

from __future__ import annotations

from typing import TYPE_CHECKING

from rules_engine.catalogue.model import DataFile
from rules_engine.roster.nodes import Node
from rules_engine.roster.problems import Problem
from rules_engine.roster.slots import Slot
from rules_engine.roster.units import Unit
from rules_engine.rulesets.base import Fact, Fit, Report, Ruleset, Section
from rules_engine.rulesets.playtest6 import recognition
from rules_engine.rulesets.playtest6.army import chart, checks, choices, summary

if TYPE_CHECKING:
    from rules_engine.battle.rules import BattleRules
    from rules_engine.battle.setup import Army
    from rules_engine.combat.rules import CombatRules
    from rules_engine.rulesets.reference import Reference


class Playtest6(Ruleset):
    key = "playtest6"
    name = "Sixth Edition playtest"

    @property
    def combat(self) -> CombatRules:
        from rules_engine.rulesets.playtest6.combat import COMBAT

        return COMBAT

    @property
    def battle(self) -> BattleRules:
        from rules_engine.rulesets.playtest6.battle.rules import BATTLE

        return BATTLE

    def army(self, report: Report, player: int, player_name: str) -> Army:
        from rules_engine.rulesets.playtest6.battle.muster import with_facts

        return with_facts(super().army(report, player, player_name), report, player)

    def reference(self, report: Report) -> Reference:
        from rules_engine.rulesets.playtest6.reference import reference

        return reference(report)

    def fit(self, system: DataFile) -> Fit | None:
        if system.ruleset:
            return "exact" if system.ruleset == self.key else None
        return "exact" if recognition.is_playable(system) else None

    def problems(self, report: Report) -> list[Problem]:
        return checks.problems(report)

    def slots(self, report: Report, force: Node) -> list[Slot]:
        own = recognition.has_own_detachments(report.evaluation.data.system)
        return chart.slots(force, own_detachments=own)

    def is_setting(self, top: Node) -> bool:
        return super().is_setting(top) or choices.is_army_wide(top)

    def facts(self, report: Report) -> list[Fact]:
        return summary.facts(report)

    def unit_facts(self, report: Report, unit: Unit) -> list[Fact]:
        return summary.unit_facts(unit)

    def sections(self, report: Report) -> list[Section]:
        return summary.sections(report)
