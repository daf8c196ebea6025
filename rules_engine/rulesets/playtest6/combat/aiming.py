"""A unit as the target of shooting: its Evasion, its cover, and being seen at night."""

from __future__ import annotations

from functools import lru_cache

from rules_engine.combat.plan import Branch, Stage, once
from rules_engine.combat.rolls import Faces, Result, roll
from rules_engine.errors import UnreadableInput
from rules_engine.rulesets.playtest6.combat import settings
from rules_engine.rulesets.playtest6.combat.attack import ATTACKERS, TARGET, Mark
from rules_engine.rulesets.playtest6.combat.body import Body
from rules_engine.rulesets.playtest6.combat.clash import Event
from rules_engine.rulesets.playtest6.combat.planning import Draft
from rules_engine.rulesets.playtest6.combat.saves import Shelter
from rules_engine.rulesets.playtest6.combat.units import Armour, Squad, majority

POINT_BLANK = 12
UNSEEN = Event(ATTACKERS, "Cannot spot the target")
_ORDINARY_COVER = 5
_SPOTTING = {1: 3, 2: 2, 3: 1.5}
_ASSUMED_DISTANCE = 18


def is_flying(squad: Squad) -> bool:
    had = squad.conditions
    return "Flying" in had or (squad.all_have("Flyer") and "Hovering" not in had)


def is_stationary(squad: Squad, moved: bool) -> bool:
    """Stunned and immobile units always are (R30, R31)."""
    stuck = "Stunned" in squad.conditions or "Immobilised" in squad.conditions
    return not moved or stuck or squad.any_has("Immobile")


def evasion(squad: Squad, moved: bool, point_blank: bool) -> tuple[int, tuple[str, ...]]:
    """The unit's Evasion, and what made it differ from 3 (R73, R74)."""
    if is_flying(squad):
        return 6, ("A flyer's Evasion is 6",)
    stationary = is_stationary(squad, moved)
    modifiers = {
        "Massive": -squad.any_has("Massive"),
        "Stationary": -stationary,
        "Swarm": int(squad.all_have("Swarm")),
        "Jink": int("Jink" in squad.rules and not stationary),
        "Effect": squad.present[0].rules.level("evasion"),
    }
    value = max(0, 3 + sum(modifiers.values()))
    why = tuple(f"{name}: {change:+} Evasion" for name, change in modifiers.items() if change)
    if point_blank and value > 3:
        return 3, (*why, "Point blank: Evasion 3 at most")
    return value, why


def armour_facing(squad: Squad, facing: str) -> int:
    """0 for a unit that is no vehicle."""
    if facing not in Armour._fields:
        raise UnreadableInput(f"facing: “{facing[:40]}” is not front, side or rear.")
    return majority([(getattr(g.armour, facing), g.count) for g in squad.groups if g.armour])


def traits(squad: Squad) -> frozenset[str]:
    names = ("Tank", "Massive", "Shielded", "reroll_enemy_hits")
    return frozenset(name for name in names if squad.any_has(name))


@lru_cache(maxsize=1024)
def mark_of(
    body: Body, moved: bool, distance: float | None, facing: str, leader_far: bool = False
) -> Mark:
    squad = body.squad
    close = not leader_far and distance is not None and distance <= POINT_BLANK
    value, why = evasion(squad, moved, close)
    rules = traits(squad) | ({"Flyer"} if is_flying(squad) else set())
    armour = armour_facing(squad, facing)
    if armour and body.start.fields and (distance is None or distance >= POINT_BLANK):
        armour, rules = 12, rules - {"Tank"} | {"Fields"}
    toughness = squad.majority("shot_toughness")
    return Mark(TARGET, value, why, toughness, armour, evasion(squad, False, close)[0], rules)


def shelter_of(draft: Draft, squad: Squad) -> Shelter:
    cover = draft.situation.cover
    if not isinstance(cover, bool) and cover and not 2 <= cover <= 6:
        raise UnreadableInput(f"cover: {cover} is not a save from 2 to 6.")
    can_duck = not squad.vehicle or all(group.type.name == "Walker" for group in squad.present)
    return Shelter(
        _ORDINARY_COVER if cover is True else int(cover),
        "Smoke" in squad.conditions,
        "Gone to ground" in squad.conditions and can_duck,
        draft.on("battlefield_analysis"),
        within=settings.count_in(draft.situation.options, "cover_within"),
    )


def spotted(draft: Draft, firers: Squad, target: Squad, stages: list[Stage]) -> list[Stage]:
    """`stages` happen only if the firers see a Veiled target (R82)."""
    night = draft.on("night") or draft.on("night_raid")
    level = min(3, max(target.rules.level("Veiled"), night))
    if not level:
        return stages
    distance = draft.situation.distance
    if distance is None:
        distance = _ASSUMED_DISTANCE
        draft.note(f'With no distance given, the target must be spotted at {distance}".')
    times, keen = _SPOTTING[level], firers.rules.level("Night Vision") >= level

    def judge(faces: Faces) -> Result:
        seen = sum(faces) * times >= distance
        return Result(() if seen else UNSEEN.leaf, seen, keen and not seen)

    why = [f'Veiled ({level}): 2D6 × {times}" must reach {distance:g}"']
    why += ["Night Vision: re-roll a failure"] * keen
    spot = roll("Spot", f"{max(2, -int(-distance // times))}+", judge, why, dice=2)
    unseen = Branch(lambda state: UNSEEN in state.events, lambda lost: () if lost else stages)
    return [once("Spotting", spot), unseen]
