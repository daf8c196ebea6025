"""The Horus Heresy, 3rd edition."""

from rules_engine.catalogue.model import DataFile
from rules_engine.roster.nodes import Node
from rules_engine.roster.problems import Problem
from rules_engine.roster.slots import Slot
from rules_engine.roster.units import Unit
from rules_engine.rulesets.base import Fact, Fit, Report, Ruleset, Section
from rules_engine.rulesets.heresy3.army import chart, rules, summary
from rules_engine.rulesets.muster.lookup import has_columns


class Heresy3(Ruleset):
    key = "heresy3"
    name = "Horus Heresy 3rd edition"

    def fit(self, system: DataFile) -> Fit | None:
        """Cool, Willpower and Intelligence are this edition's alone."""
        if system.ruleset:
            return "exact" if system.ruleset == self.key else None
        return "exact" if has_columns(system, "LD", "CL", "WP", "IN") else None

    def is_setting(self, top: Node) -> bool:
        return super().is_setting(top) or top.role == "Open Beta Release"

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
