"""Rolls around an attack: stratagems that deal mortal wounds, hazards, demises, battle-shock."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import lru_cache

from rules_engine.combat.dice import Dice
from rules_engine.combat.plan import Aside, Branch, Pool, Stage, Volley, Wound, once
from rules_engine.combat.rolls import Faces, Result, Roll, Then, amount, at_least, roll
from rules_engine.rulesets.strikes import sequence, values
from rules_engine.rulesets.strikes.attack import LARGE
from rules_engine.rulesets.strikes.briefing import Briefing, Group
from rules_engine.rulesets.strikes.casualties import Casualties, State

BATTLE_SHOCKED = "Battle-shocked"
SELF_HARM = Aside("Mortal wounds to the attacker")
DEMISE = Aside('Deadly Demise: mortal wounds to each unit within 6"')

_ONE = Dice.fixed(1)
_MORTAL = sequence.mortal_wounds(_ONE)
_MOST_IMPACT = 6


def hazard_rolls(number: int, groups: Iterable[Group], harm: Then) -> list[Stage]:
    """`harm` is one mortal wound to those groups' unit."""
    if not number:
        return []
    wounds = 3 if all(group.keywords & LARGE for group in groups) else 1
    return [Volley((Pool("Hazard rolls", number, _ONE, (_hazard(harm, wounds),)),))]


@lru_cache(maxsize=8)
def _hazard(harm: Then, wounds: int) -> Roll:
    return at_least("Hazard", 3, (), harm * wounds, [f"A 1 or 2 is {wounds} mortal to its unit"])


def explosives(briefing: Briefing, groups: list[Group]) -> list[Stage]:
    scene = briefing.scene
    if scene.melee or not scene.ticked("explosives"):
        return []
    words = frozenset().union(*(group.keywords for group in groups))
    busy = any(map(scene.option, ("engaged", "target_engaged", "advanced", "overwatch")))
    unseen = scene.option("sight") in ("unseen", "spotted")
    if words and not words & {"explosive", "grenade"}:
        briefing.note("Explosives is not used: it needs an Explosives or Grenades unit.")
    elif busy or unseen or (scene.situation.distance or 0) > 8:
        briefing.note('Explosives is not used: it needs a seen, unengaged target within 8".')
    else:
        tree = (at_least("Explosives", 4, _MORTAL, why=["Each 4+ is a mortal wound"]),)
        return [Volley((Pool("Explosives", 1, Dice.fixed(6), tree),))]
    return []


def crushing_impact(briefing: Briefing, groups: list[Group]) -> list[Stage]:
    scene = briefing.scene
    if not scene.melee or not scene.ticked("crushing_impact"):
        return []
    large = [group for group in groups if group.keywords & LARGE]
    if not large or not scene.situation.charged:
        briefing.note("Crushing Impact is not used: it needs a Monster or Vehicle that charged.")
        return []
    dice = max(group.sheet.need("T", values.size) for group in large)
    return [once("Crushing Impact", *_impact(min(dice, 40), 0, 0))]


@lru_cache(maxsize=2048)
def _impact(dice: int, dealt: int, taken: int) -> Then:
    """Die by die, since neither unit takes more than six."""
    if not dice:
        return ()

    def judge(faces: Faces) -> Result:
        if faces[0] >= 5 and dealt < _MOST_IMPACT:
            return Result(_MORTAL + _impact(dice - 1, dealt + 1, taken), True)
        if faces[0] == 1 and taken < _MOST_IMPACT:
            return Result((SELF_HARM, *_impact(dice - 1, dealt, taken + 1)))
        return Result(_impact(dice - 1, dealt, taken))

    why = ["A die per point of Toughness: a 5+ wounds the enemy, a 1 the charger, 6 each at most"]
    return (roll("Crushing Impact", "5+", judge, why),)


def deadly_demise(target: Casualties) -> list[Stage]:
    if not any(model.demise for line in target.lines for model in line):
        return []

    def stages(dead: tuple[Dice, ...]) -> Iterator[Stage]:
        for wounds, count in Counter(dead).items():
            yield Volley((Pool("Deadly Demise", count, _ONE, (_demise(wounds),)),))

    return [Branch(lambda state: tuple(m.demise for m in target.dead(state) if m.demise), stages)]


@lru_cache(maxsize=64)
def _demise(wounds: Dice) -> Roll:
    harm = amount("Mortal wounds", wounds, lambda number: (DEMISE,) * number)
    return at_least("Deadly Demise", 6, (harm,), why=["Rolled for each model destroyed"])


def battle_shock(briefing: Briefing, target: Casualties, must_roll: bool) -> list[Stage]:
    """The roll in the target's next Command phase, if it is at or below half strength."""
    scene = briefing.scene
    if not scene.ticked("morale") or scene.ticked("insane_bravery"):
        return []
    if all(model.leadership is None for model in briefing.models):
        briefing.note("Battle-shock is left out: the target has no Ld.")
        return []
    strength = max(scene.number("starting_strength") or 0, target.models)

    def need(state: State) -> int | None:
        living = target.living(state)
        if strength == 1 and living:
            weak = 2 * (living[0].left - target.lost(state)) <= living[0].wounds
        else:
            weak = 2 * len(living) <= strength
        scores = [model.leadership for model in living if model.leadership is not None]
        return min(scores) if scores and (weak or must_roll) else None

    return [Branch(need, lambda score: () if score is None else (_shock_roll(score),))]


@lru_cache(maxsize=16)
def _shock_roll(leadership: int) -> Volley:
    def judge(faces: Faces) -> Result:
        passed = sum(faces) >= leadership
        return Result(() if passed else (Wound(BATTLE_SHOCKED),), passed)

    why = ["At or below half strength, or shocked already", f"Its best Ld is {leadership}+"]
    return once("Battle-shock", roll("Battle-shock", f"{leadership}+", judge, why, dice=2))
