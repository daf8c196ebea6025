"""Saving throws: the best one of armour, invulnerable and cover, and then a rigid save (R16)."""

from __future__ import annotations

from functools import lru_cache
from typing import NamedTuple

from rules_engine.combat.rolls import Then, at_least
from rules_engine.rulesets.playtest6.combat.attack import Blow
from rules_engine.rulesets.playtest6.combat.units import Group, Saves

_PARRY = 5


class Shelter(NamedTuple):
    """What protects a unit beside its own saves."""

    terrain: int = 0
    """The cover save of where it stands; 0 for none."""
    smoke: bool = False
    gone_to_ground: bool = False
    analysed: bool = False
    """Whether the enemy has Battlefield analysis."""
    parrying: frozenset[int] = frozenset()
    """The groups whose primary weapon has Parry."""
    within: int | None = None
    """The save of the terrain that it stands in, if known: Indirect fire leaves it no other."""


def saves_of(group: Group, index: int, shelter: Shelter) -> Saves:
    return group.saves._replace(parry=_PARRY) if index in shelter.parrying else group.saves


def cover_for(group: Group, blow: Blow, shelter: Shelter) -> tuple[int, tuple[str, ...]]:
    """The cover save against a blow, and how it came about."""
    if blow.strike or blow.ignores_cover:
        return 0, ()
    terrain = shelter.terrain
    if blow.indirect:
        within = terrain if shelter.within is None else shelter.within
        terrain = 0 if "Massive" in group.rules else within
    cover = min(filter(None, (terrain, group.saves.cover, 5 * shelter.smoke)), default=0)
    why = [f"Cover {cover}+"] if cover else []
    if shelter.gone_to_ground:
        cover = (cover or 7) - 1
        why.append("Gone to ground: cover is 1 better, or 6+ in the open")
    if why and (stealth := group.rules.level("Stealth")) and why[0].startswith("Cover"):
        cover -= stealth
        why.append(f"Stealth: {stealth} better")
    if why and shelter.analysed and cover < 5:
        cover = 5
        why.append("Battlefield analysis: 5+ at best")
    return (max(2, cover), tuple(why)) if why else (0, ())


@lru_cache(maxsize=8192)
def saving(
    saves: Saves,
    unsaved: Then,
    ap: int = 0,
    cover: tuple[int, tuple[str, ...]] = (0, ()),
    *,
    critical: bool = False,
    strike: bool = False,
    instant_death: bool = False,
) -> Then:
    """The rolls that stand between a blow and `unsaved`."""
    pierced = 0 < ap <= saves.armour
    choices = [
        (0 if critical or pierced else saves.armour, ("Armour save",)),
        (saves.invulnerable, ("Invulnerable save",)),
        (saves.parry if strike else 0, ("Parry: an invulnerable save in close combat",)),
        (0 if critical else cover[0], cover[1]),
    ]
    then = unsaved
    if saves.rigid and not (critical or instant_death or 0 < ap <= 3):
        then = (at_least("Rigid save", saves.rigid, failure=then, why=["Taken after any other"]),)
    score, why = min((c for c in choices if c[0]), key=lambda c: c[0], default=(0, ()))
    if not score:
        return then
    if pierced and not critical:
        why += (f"AP {ap} beats its {saves.armour}+ armour",)
    if saves.reroll or (saves.deflects and score == saves.invulnerable):
        return (at_least("Save", score, (), then, (*why, "Effect: re-roll failures"), "failures"),)
    return (at_least("Save", score, failure=then, why=why),)
