"""Attacks in the Horus Heresy, 3rd edition.

`read_squad` gives a unit in typed values and `COMBAT.plan` an attack, whose states are `Clash`es.
"""

from rules_engine.rulesets.heresy3.combat.aftermath import explosion, misfires, warp_rupture
from rules_engine.rulesets.heresy3.combat.fray import Clash
from rules_engine.rulesets.heresy3.combat.reading import read_squad
from rules_engine.rulesets.heresy3.combat.rules import COMBAT

__all__ = ["COMBAT", "Clash", "explosion", "misfires", "read_squad", "warp_rupture"]
