"""A whole game of 11th edition."""

from rules_engine.rulesets.eleventh.battle.rules import BATTLE

__all__ = ["BATTLE"]
