"""The switches that an event can fix, by ruleset, and how they are laid over a roster."""

from collections.abc import Mapping
from dataclasses import asdict, replace

from rules_engine.roster.model import Roster
from rules_engine.rulesets.playtest6 import setup
from rules_engine.rulesets.playtest6.house_rules import SWITCHES, HouseRules, Switch


def switches(ruleset: str) -> tuple[Switch, ...]:
    return SWITCHES if ruleset == setup.KEY else ()


def defaults(ruleset: str) -> dict[str, bool]:
    return asdict(HouseRules()) if ruleset == setup.KEY else {}


def imposed(roster: Roster, ruleset: str, chosen: Mapping[str, bool]) -> Roster:
    """The roster with the event's switches in place of its own."""
    if ruleset != setup.KEY:
        return roster
    fixed = replace(setup.setup_of(roster), house_rules=HouseRules(**chosen))
    return setup.with_setup(roster, fixed)
