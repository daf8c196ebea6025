"""The rulesets, and the one call that judges a roster: `check`."""

from rules_engine.catalogue.game_data import GameData
from rules_engine.roster.evaluation import evaluate
from rules_engine.roster.model import Roster
from rules_engine.rulesets.base import Report, Ruleset
from rules_engine.rulesets.eleventh import Eleventh
from rules_engine.rulesets.heresy3 import Heresy3
from rules_engine.rulesets.ninth import Ninth
from rules_engine.rulesets.playtest6 import Playtest6

__all__ = ["RULESETS", "Report", "Ruleset", "check", "ruleset_for"]

RULESETS: dict[str, Ruleset] = {
    ruleset.key: ruleset for ruleset in (Playtest6(), Ninth(), Eleventh(), Heresy3())
}


def ruleset_for(data: GameData) -> Ruleset:
    """The ruleset that the data names, else one that recognises it, else the data alone."""
    system = data.system
    if system.ruleset in RULESETS:
        return RULESETS[system.ruleset]
    return next((ruleset for ruleset in RULESETS.values() if ruleset.fit(system)), Ruleset())


def check(roster: Roster, data: GameData) -> Report:
    return Report(evaluate(roster, data), ruleset_for(data))
