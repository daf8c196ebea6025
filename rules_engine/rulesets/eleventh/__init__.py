"""11th edition, and 10th as an approximation."""

from __future__ import annotations

from typing import TYPE_CHECKING

from rules_engine.catalogue.game_data import GameData
from rules_engine.catalogue.model import DataFile
from rules_engine.roster.model import Roster
from rules_engine.roster.nodes import Node
from rules_engine.roster.problems import Problem
from rules_engine.roster.units import Unit
from rules_engine.rulesets.base import Attachment, Fact, Fit, Report, Ruleset, Section
from rules_engine.rulesets.eleventh.army import leaders, rules, settings, summary
from rules_engine.rulesets.muster import optional

if TYPE_CHECKING:
    from rules_engine.battle.rules import BattleRules
    from rules_engine.battle.setup import Army
    from rules_engine.combat.rules import CombatRules
    from rules_engine.rulesets.reference import Reference


class Eleventh(Ruleset):
    key = "eleventh"
    name = "11th edition"

    @property
    def combat(self) -> CombatRules:
        from rules_engine.rulesets.eleventh.combat import COMBAT

        return COMBAT

    @property
    def battle(self) -> BattleRules:
        from rules_engine.rulesets.eleventh.battle import BATTLE

        return BATTLE

    def army(self, report: Report, player: int, player_name: str) -> Army:
        from rules_engine.rulesets.eleventh.battle import mustering

        return mustering.army(report, super().army(report, player, player_name))

    def reference(self, report: Report) -> Reference:
        from rules_engine.rulesets.eleventh.reference import REFERENCE

        return REFERENCE

    def fit(self, system: DataFile) -> Fit | None:
        if system.ruleset:
            return "exact" if system.ruleset == self.key else None
        return settings.recognise(system)

    def start(self, roster: Roster, data: GameData) -> Roster:
        return settings.start(roster, data)

    def is_setting(self, top: Node) -> bool:
        return super().is_setting(top) or top.role == "Order of Battle"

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

    def attachments(self, report: Report, node: Node) -> list[Attachment]:
        return leaders.attachments(report, node)
