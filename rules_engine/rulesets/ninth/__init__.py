"""9th edition."""

from rules_engine.rulesets.base import Ruleset


class Ninth(Ruleset):
    key = "ninth"
    name = "9th edition"
