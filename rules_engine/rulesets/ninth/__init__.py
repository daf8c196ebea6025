"""9th edition, and 8th as an approximation."""

from __future__ import annotations

from typing import TYPE_CHECKING

from rules_engine.catalogue.game_data import GameData
from rules_engine.catalogue.model import DataFile
from rules_engine.roster.model import Roster
from rules_engine.roster.nodes import Node
from rules_engine.roster.problems import Problem
from rules_engine.roster.units import Unit
from rules_engine.rulesets.base import Fact, Fit, Report, Ruleset, Section
from rules_engine.rulesets.muster import optional
from rules_engine.rulesets.ninth.army import rules, settings, summary

if TYPE_CHECKING:
    from rules_engine.battle.rules import BattleRules
    from rules_engine.battle.setup import Army
    from rules_engine.combat.rules import CombatRules
    from rules_engine.rulesets.reference import Reference


class Ninth(Ruleset):
    key = "ninth"
    name = "9th edition"

    @property
    def combat(self) -> CombatRules:
        from rules_engine.rulesets.ninth.combat import COMBAT

        return COMBAT

    @property
    def battle(self) -> BattleRules:
        from rules_engine.rulesets.ninth.battle import BATTLE

        return BATTLE

    def army(self, report: Report, player: int, player_name: str) -> Army:
        from rules_engine.rulesets.ninth.battle import mustering

        return mustering.army(report, super().army(report, player, player_name))

    def reference(self, report: Report) -> Reference:
        from rules_engine.rulesets.ninth.reference import REFERENCE

        return REFERENCE

    def fit(self, system: DataFile) -> Fit | None:
        if system.ruleset:
            return "exact" if system.ruleset == self.key else None
        return settings.recognise(system)

    def start(self, roster: Roster, data: GameData) -> Roster:
        return settings.start(roster, data)

    def is_setting(self, top: Node) -> bool:
        return super().is_setting(top) or settings.is_unslotted_setting(top)

    def optional_content(self, node: Node) -> str:
        return optional.optional_content(node)

    def problems(self, report: Report) -> list[Problem]:
        return rules.problems(report)

    def facts(self, report: Report) -> list[Fact]:
        return summary.facts(report)

    def unit_facts(self, report: Report, unit: Unit) -> list[Fact]:
        return summary.unit_facts(report, unit.node)

    def sections(self, report: Report) -> list[Section]:
        return summary.sections(report)
