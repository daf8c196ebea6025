"""11th edition's reference: its turn, its charts and its core stratagems."""

from rules_engine.rulesets import reference as words
from rules_engine.rulesets.eleventh.battle import BATTLE
from rules_engine.rulesets.eleventh.battle import stratagems as core
from rules_engine.rulesets.reference import Chart, Deck, Phase, Reference
from rules_engine.rulesets.turns.reference import ploy, wound_chart
from rules_engine.rulesets.turns.stratagems import COMMAND_REROLL

_TURN = (
    Phase(
        "Command",
        "Both players gain 1 CP. Each of your units that is battle-shocked, or at or below half "
        "strength, needs its Ld on 2D6.",
        "battle-shock(?:ed)?|battle round",
    ),
    Phase(
        "Movement",
        "Each unit stays, moves M, advances M + D6 or falls back M. From round 2, reserves arrive "
        "within 6″ of an edge and over 8″ from enemies.",
        words.MOVING,
    ),
    Phase(
        "Shooting",
        "After an advance only Assault weapons fire. An engaged unit fires only Close-quarters "
        "weapons, though Monsters and Vehicles may fire others at −1 to hit.",
        words.SHOOTING,
        "ranged",
    ),
    Phase(
        "Charge",
        "With an enemy within 12″, roll 2D6, then pick targets no farther away than the roll. "
        "A charger has Fights First.",
        words.CHARGING,
    ),
    Phase(
        "Fight",
        "All pile in 3″. Fights First units alternate, starting with the player whose turn it is, "
        "then the rest. All consolidate 3″. Engagement range is 2″.",
        words.FIGHTING,
        "melee",
    ),
)
_ATTACK = Chart(
    "An attack",
    ("Step", "Roll"),
    (
        ("Hit", "BS or WS on a D6. A 6 is critical and a 1 fails."),
        ("Wound", "Strength against Toughness. A 6 is critical and a 1 fails."),
        ("Save", "Sv on a D6 with AP, or an invulnerable save without it. A 1 fails."),
        ("Damage", "What exceeds the model's wounds is lost."),
    ),
    "Modifiers to a hit or wound roll total −1 to +1. A change to BS or WS comes on top.",
)
_INTERVENES = (
    "End of the enemy's Charge phase: your unengaged unit, if it is a Character, a Walker or no "
    "Vehicle"
)
_CORE = (
    ploy(
        COMMAND_REROLL,
        "After your charge roll, or one die to advance, hit, wound or save, or for damage, hazard "
        "or attacks",
    ),
    ploy(core.INSANE_BRAVERY, "Your Command phase: your unit is to roll battle-shock", "Command"),
    ploy(
        core.RAPID_INGRESS,
        "End of the enemy's Movement phase, from round 2; not for Aircraft",
        "Movement",
    ),
    ploy(
        core.FIRE_OVERWATCH,
        "End of the enemy's Movement phase: your unengaged unit that is not Titanic",
        "Movement",
    ),
    ploy(
        core.EXPLOSIVES,
        "Your Shooting phase: your unengaged Explosives or Grenades unit that can shoot and did "
        "not advance, at a visible, unengaged enemy",
        "Shooting",
    ),
    ploy(core.SMOKESCREEN, "Start of the enemy's Shooting phase: your Smoke unit", "Shooting"),
    ploy(
        core.CRUSHING_IMPACT,
        "Your Monster or Vehicle ends a charge move; 6 mortal wounds a unit at most",
        "Charge",
    ),
    ploy(core.HEROIC_INTERVENTION, _INTERVENES, "Charge"),
    ploy(core.BOLD_INTERVENTION, _INTERVENES, "Charge"),
    ploy(core.EPIC_CHALLENGE, "Your Character's unit is picked to fight", "Fight"),
    ploy(
        core.COUNTEROFFENSIVE,
        "The enemy's Fight phase, after an enemy attacks: your unit that can fight",
        "Fight",
    ),
)

REFERENCE = Reference(
    words.turn(BATTLE.phases, *_TURN),
    (wound_chart(), _ATTACK),
    (Deck("Core stratagems", _CORE, "In a phase: each stratagem once, and one for each unit."),),
)
