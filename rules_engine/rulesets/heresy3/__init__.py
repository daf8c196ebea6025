"""Horus Heresy 3rd edition."""

from rules_engine.rulesets.base import Ruleset


class Heresy3(Ruleset):
    key = "heresy3"
    name = "Horus Heresy 3rd edition"
