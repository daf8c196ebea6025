"""The Morale test of a unit that lost models, and the combat attrition that follows a failure."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache

from rules_engine.combat.dice import Dice
from rules_engine.combat.plan import Branch, Pool, Stage, Volley, Wound, once
from rules_engine.combat.rolls import Faces, Result, at_least, roll
from rules_engine.rulesets.strikes.briefing import Briefing
from rules_engine.rulesets.strikes.casualties import FLEES, Casualties, State

FAILS = "Fails its Morale test"


def stages(briefing: Briefing, target: Casualties) -> list[Stage]:
    scene = briefing.scene
    if not scene.ticked("morale") or scene.ticked("insane_bravery"):
        return []
    if all(model.leadership is None for model in briefing.models):
        briefing.note("Morale is left out: the target has no Ld.")
        return []
    earlier = scene.number("lost_this_turn") or 0
    strength = max(scene.number("starting_strength") or 0, target.models + earlier)

    def test(state: State) -> tuple[int, int] | None:
        living, lost = target.living(state), target.slain(state) + earlier
        scores = [model.leadership for model in living if model.leadership is not None]
        if not lost or not scores or any(model.steadfast for model in living):
            return None
        return lost, max(scores)

    def left(state: State) -> int:
        return target.models - target.slain(state) - 1 if FAILS in state[3] else 0

    def attrition(models: int) -> Iterator[Stage]:
        if models:
            weak = 2 * models < strength
            why = ["Each model flees on a 1", *(["-1: under half its starting strength"] * weak)]
            flees = at_least("Combat attrition", 2 + weak, (), (Wound(FLEES),), why)
            yield Volley((Pool("Combat attrition", models, Dice.fixed(1), (flees,)),))

    return [Branch(test, lambda key: (_test(*key),) if key else ()), Branch(left, attrition)]


@lru_cache(maxsize=512)
def _test(lost: int, leadership: int) -> Volley:
    most = max(1, min(6, leadership - lost))

    def judge(faces: Faces) -> Result:
        return Result((), True) if faces[0] <= most else Result((Wound(FAILS), Wound(FLEES)))

    why = [f"The die plus {lost} lost must not exceed Ld {leadership}; a natural 1 passes"]
    return once("Morale", roll("Morale test", f"{most} or less", judge, why))
