"""Psychic powers and advanced reactions, as far as they can be told from a unit's abilities."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace

from rules_engine.combat.sides import Ability
from rules_engine.rulesets.heresy3.battle.state import ASSAULT, MOVEMENT, SHOOTING, START
from rules_engine.rulesets.heresy3.combat.vocabulary import key_of

SHOT, CHARGED = "shot", "charged"


@dataclass(frozen=True)
class Power:
    name: str
    when: tuple[str, ...]
    """The phases of its owner's turn; for a reaction, `SHOT` or `CHARGED`."""
    psychic: bool = True
    curse: bool = False
    reach: int = 18
    rules: tuple[str, ...] = ()
    """What its target gains for the phase."""
    changes: tuple[tuple[str, int], ...] = ()
    applied: bool = True
    """If not, its cost and its Check are played, and the players apply its effect."""


RAGE = Power("Biomantic Rage", (ASSAULT,), changes=(("S", 2), ("T", 2)))
MIND_BURST = Power("Mind-burst", (MOVEMENT,), curse=True)
TRANQUILLITY = Power("Tranquillity", (START,), curse=True)
RESURRECTION = Power("Resurrection", (SHOT,))
SMOKESCREEN = Power("Smokescreen", (SHOT,), psychic=False, rules=("Shrouded (5+)",))
MEDIC = Power("Medic!", (SHOT,), psychic=False)

KNOWN = {
    key_of(power.name): power
    for power in (
        RAGE,
        Power("Foresight's Blessing", (SHOOTING,), rules=("Precision (5+)",)),
        MIND_BURST,
        TRANQUILLITY,
        Power("Force Barrier", (SHOT, CHARGED), rules=("Shrouded (3+)",)),
        RESURRECTION,
        SMOKESCREEN,
        MEDIC,
    )
} | {"tranquility": TRANQUILLITY}

_PHASE_WORDS = {
    START: "Start Phase",
    MOVEMENT: "Movement Phase",
    SHOOTING: "Shooting Phase",
    ASSAULT: "Assault Phase|Charge Sub-Phase",
}
_TRIGGER = re.compile(r"(?i)\b(re)?active player may (?:choose to )?(?:declare|manifest)[^.]*")


def power_of(ability: Ability) -> Power | None:
    if known := KNOWN.get(key_of(ability.name)):
        return known
    trigger = _TRIGGER.search(ability.text)
    if trigger is None:
        return None
    words = {SHOT: "Shooting Attack", CHARGED: "Charge"} if trigger[1] else _PHASE_WORDS
    when = tuple(moment for moment, word in words.items() if re.search(word, trigger[0], re.I))
    curse = "Resistance Check" in ability.text
    psychic = curse or "Manifestation Check" in ability.text
    if not when or not (psychic or trigger[1]):
        return None
    power = Power(ability.name.strip(), when, psychic, curse, applied=False)
    reach = re.search(r'within (\d{1,3})"', ability.text)
    return replace(power, reach=int(reach[1])) if reach else power
