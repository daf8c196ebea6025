"""Sixth Edition playtest."""

from rules_engine.rulesets.base import Ruleset


class Playtest6(Ruleset):
    key = "playtest6"
    name = "Sixth Edition playtest"
