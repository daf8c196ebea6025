"""Attacks, psychic powers and morale under 9th edition."""

from rules_engine.rulesets.ninth.combat.planning import NinthCombat

COMBAT = NinthCombat()
