"""11th edition."""

from rules_engine.rulesets.base import Ruleset


class Eleventh(Ruleset):
    key = "eleventh"
    name = "11th edition"
