"""The core stratagems (section 15), apart from Command Re-roll."""

from rules_engine.rulesets.turns.edition import Stratagem

EPIC_CHALLENGE = Stratagem("Epic Challenge", 1, "One Character's blows have Precision.")
INSANE_BRAVERY = Stratagem("Insane Bravery", 1, "It passes. Once in a battle.", once=True)
EXPLOSIVES = Stratagem("Explosives", 1, 'Six dice at an enemy within 8": a mortal wound per 4+.')
CRUSHING_IMPACT = Stratagem(
    "Crushing Impact", 1, "A die per point of Toughness: each 5+ wounds the enemy, each 1 itself."
)
RAPID_INGRESS = Stratagem("Rapid Ingress", 1, "A unit arrives from reserve now.")
FIRE_OVERWATCH = Stratagem("Fire Overwatch", 1, 'It shoots at a unit within 24", hitting on 6s.')
SMOKESCREEN = Stratagem("Smokescreen", 1, "It has cover this phase, as have those that it screens.")
HEROIC_INTERVENTION = Stratagem(
    "Heroic Intervention", 1, "It charges a unit that has just charged."
)
BOLD_INTERVENTION = Stratagem(
    HEROIC_INTERVENTION.name, 2, 'It charges any enemy within 6", and its roll counts as 6 at most.'
)
COUNTEROFFENSIVE = Stratagem("Counteroffensive", 2, "It fights next.")
