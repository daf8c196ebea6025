"""The core stratagems, apart from Command Re-roll."""

from rules_engine.rulesets.turns.edition import Stratagem

CUT_THEM_DOWN = Stratagem("Cut Them Down", 1, "A die per engaged model: each 6 is a mortal wound.")
DESPERATE_BREAKOUT = Stratagem(
    "Desperate Breakout", 2, "Fall back through enemies: a model dies per 1; it does nothing more."
)
EMERGENCY_DISEMBARKATION = Stratagem(
    "Emergency Disembarkation", 1, 'Passengers are set up within 6", but die on a 1 or 2.'
)
FIRE_OVERWATCH = Stratagem("Fire Overwatch", 1, "It shoots at the charger, hitting on 6s.")
COUNTER_OFFENSIVE = Stratagem("Counter-offensive", 2, "It fights next.")
INSANE_BRAVERY = Stratagem("Insane Bravery", 2, "It passes. Once in a battle.", once=True)
