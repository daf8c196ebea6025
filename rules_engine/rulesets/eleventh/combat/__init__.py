"""Attacks under 11th edition."""

from rules_engine.rulesets.eleventh.combat.planning import EleventhCombat

COMBAT = EleventhCombat()
