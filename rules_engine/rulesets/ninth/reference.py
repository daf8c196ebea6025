"""9th edition's reference: its turn, its charts and its core stratagems."""

from rules_engine.rulesets import reference as words
from rules_engine.rulesets.ninth.battle import BATTLE
from rules_engine.rulesets.ninth.battle import stratagems as core
from rules_engine.rulesets.reference import Chart, Deck, Phase, Reference
from rules_engine.rulesets.turns.reference import ploy, wound_chart
from rules_engine.rulesets.turns.stratagems import COMMAND_REROLL

_TURN = (
    Phase("Command", "A Battle-forged army gains 1 CP.", "command points?|battle round"),
    Phase(
        "Movement",
        "Each unit stays, moves M, Advances M + D6 or Falls Back M. Reinforcements arrive last.",
        words.MOVING,
    ),
    Phase(
        "Psychic",
        "A power needs its warp charge on 2D6; a double 1 or 6 costs the psyker D3 mortal wounds. "
        "An enemy psyker within 24″ denies it with a higher roll.",
        "psychic|psyker|warp charge|deny the witch|smite",
    ),
    Phase("Shooting", "Each unit names its targets, then attacks.", words.SHOOTING, "ranged"),
    Phase(
        "Charge",
        "Name targets within 12″, then roll 2D6 to come within 1″ of them all. Afterwards enemy "
        "Characters within 3″ may intervene.",
        f"(?<!warp )(?:{words.CHARGING})",
    ),
    Phase(
        "Fight",
        "Chargers first, then alternate, starting with the player whose turn it is not. Pile in "
        "3″, attack, consolidate 3″.",
        words.FIGHTING,
        "melee",
    ),
    Phase(
        "Morale",
        "A unit fails if D6 + this turn's losses beats its Ld, though a 1 passes. One model flees, "
        "then each other on a 1, or on a 1 or 2 below half strength.",
        "morale|attrition|leadership",
    ),
)
_ATTACK = Chart(
    "An attack",
    ("Step", "Roll"),
    (
        ("Hit", "BS or WS on a D6."),
        ("Wound", "Strength against Toughness."),
        ("Allocate", "The defender picks a model, and keeps to one that is hurt or was picked."),
        ("Save", "Sv on a D6 with AP, or an invulnerable save without it. A 1 fails."),
        ("Damage", "What exceeds the model's wounds is lost. Mortal wounds carry over."),
    ),
    "To hit and to wound, modifiers total −1 to +1, a 6 succeeds and a 1 fails.",
)
_CORE = (
    ploy(
        COMMAND_REROLL,
        "After your roll to hit, wound, save, Advance, charge, manifest or deny, or for damage "
        "or attacks",
    ),
    ploy(core.CUT_THEM_DOWN, "An enemy is about to Fall Back from your units", "Movement"),
    ploy(core.DESPERATE_BREAKOUT, "Your engaged unit has yet to move", "Movement"),
    ploy(core.EMERGENCY_DISEMBARKATION, "Your transport is destroyed"),
    ploy(core.FIRE_OVERWATCH, "A charge is declared on your unengaged unit", "Charge"),
    ploy(core.COUNTER_OFFENSIVE, "An enemy has fought: pick your unit that can fight", "Fight"),
    ploy(core.INSANE_BRAVERY, "Your unit is about to take a Morale test", "Morale"),
)

REFERENCE = Reference(
    words.turn(BATTLE.phases, *_TURN),
    (wound_chart(), _ATTACK),
    (Deck("Core stratagems", _CORE, "Each can be used once in a phase."),),
)
