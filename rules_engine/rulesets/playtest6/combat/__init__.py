"""Attacks in the Sixth Edition playtest. Rulings are cited by number, as in (R17).

`read_squad` gives a unit in typed values, `COMBAT.plan` an attack, and `outcome` how it ended.
"""

from rules_engine.rulesets.playtest6.combat.clash import Outcome, outcome
from rules_engine.rulesets.playtest6.combat.reading import read_squad
from rules_engine.rulesets.playtest6.combat.rules import COMBAT
from rules_engine.rulesets.playtest6.combat.units import Group, Squad

__all__ = ["COMBAT", "Group", "Outcome", "Squad", "outcome", "read_squad"]
