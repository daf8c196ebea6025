"""A whole game of 9th edition."""

from rules_engine.rulesets.ninth.battle.rules import BATTLE

__all__ = ["BATTLE"]
