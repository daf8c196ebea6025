"""One unit under attack: who takes each wound, and what it leaves behind."""

from __future__ import annotations

from collections.abc import Hashable, Mapping
from typing import Any, NamedTuple

from rules_engine.combat.rolls import Then
from rules_engine.rulesets.heresy3.combat import defence
from rules_engine.rulesets.heresy3.combat.harm import Blow, Glance, Tag
from rules_engine.rulesets.heresy3.combat.units import DUELLISTS, Squad
from rules_engine.rulesets.heresy3.combat.vocabulary import NEVER, Named


class Standing(NamedTuple):
    lost: tuple[int, ...]
    """Wounds or Hull Points gone from each group. Within one, models die one at a time."""
    statuses: frozenset[str] = frozenset()
    tags: frozenset[Named] = frozenset()
    """Checks that are due, statuses that come when the attack ends, and Phage."""
    shields: int = 0
    sparks: int = 0
    """Unsaved wounds that are yet to deflagrate."""
    treated: int = -1
    """The group whose hurt model has had its Recovery Test."""


class Body:
    def __init__(self, squad: Squad, setting: defence.Setting) -> None:
        groups = squad.groups
        self.squad, self.setting = squad, setting
        self.wounds = [group.wounds for group in groups]
        self.full = tuple(group.wounds * group.count for group in groups)
        self.guards = [defence.guard_of(group, setting) for group in groups]
        places = range(len(groups))
        self.must_finish = [
            i for i in places if self.wounds[i] > 1 and not groups[i].types & {"command", "paragon"}
        ]
        self.leaders = sorted(
            (i for i in places if groups[i].types & (DUELLISTS | {"sergeant"})),
            key=lambda i: -self.wounds[i],
        )
        shields = squad.rules.level("Void Shields") if setting.attack != "melee" else 0
        up = shields if squad.vehicle and "Shields down" not in squad.conditions else 0
        self.start = Standing(tuple(group.hurt for group in groups), squad.statuses, shields=up)
        self.gone = Standing(self.full)
        self._next: dict[tuple[int, ...], int | None] = {}

    def counts(self, standing: Standing) -> tuple[int, ...]:
        """The models left in each group."""
        rows = zip(self.squad.counts, standing.lost, self.wounds, strict=True)
        return tuple([count - lost // wounds for count, lost, wounds in rows])

    def slain(self, standing: Standing) -> int:
        return sum([lost // each for lost, each in zip(standing.lost, self.wounds, strict=True)])

    def lost(self, standing: Standing) -> int:
        return sum(standing.lost) - sum(self.start.lost)

    def wiped(self, standing: Standing) -> bool:
        return standing.lost == self.full

    def victim(self, lost: tuple[int, ...], precise: bool = False) -> int | None:
        """A hurt model must be taken, unless it is Command or a Paragon; else the first listed."""
        for place in self.leaders if precise and "paragon" not in self.squad.types else ():
            if lost[place] < self.full[place]:
                return place
        if lost not in self._next:
            hurt = [i for i in self.must_finish if lost[i] % self.wounds[i]]
            living = hurt or [i for i, full in enumerate(self.full) if lost[i] < full]
            self._next[lost] = living[0] if living else None
        return self._next[lost]

    def facing(self, standing: Standing, kind: Blow | Glance | Tag) -> Hashable | None:
        if isinstance(kind, Tag) and ("Explodes", 0) in kind.tags:
            return True
        place = self.victim(standing.lost, isinstance(kind, Blow) and kind.precise)
        if place is None or not isinstance(kind, Blow):
            return place
        if standing.shields:
            return defence.SHIELDED
        medic = self.setting.medic
        if medic < NEVER and (
            standing.treated == place or self.squad.groups[place].rules.has("Medic")
        ):
            medic = NEVER
        return self.guards[place], medic

    def defence(self, facing: Any, kind: Blow | Glance | Tag) -> Then:
        if isinstance(kind, Tag):
            return ()
        if isinstance(kind, Glance):
            tough = self.squad.types & {"superheavy", "flyer", "ordinatus"}
            return defence.GLANCING_HULL if tough else defence.GLANCING
        if facing == defence.SHIELDED:
            return defence.VOID_SHIELD
        return defence.against(facing[0], kind, facing[1])

    def apply(
        self, standing: Standing, kind: Blow | Glance | Tag, leaves: Mapping[Any, int]
    ) -> Standing:
        if isinstance(kind, Tag):
            return standing._replace(tags=standing.tags | kind.tags)
        if isinstance(kind, Glance):
            (result,) = leaves
            if isinstance(result, str) and result not in standing.statuses:
                return standing._replace(statuses=standing.statuses | {result})
            return self._damaged(standing, 0, 1)
        if kind.on_wound:
            standing = standing._replace(tags=standing.tags | kind.on_wound)
        if not leaves:
            return standing
        if defence.SHIELDED in leaves:
            return standing._replace(shields=standing.shields - 1)
        place = self.victim(standing.lost, kind.precise) or 0
        damage = next(leaf for leaf in leaves if isinstance(leaf, int))
        if defence.TREATED in leaves:
            standing = standing._replace(treated=place)
        if kind.deflagrates or kind.on_unsaved:
            sparks = min(standing.sparks + kind.deflagrates, 2 * sum(self.full))
            standing = standing._replace(sparks=sparks, tags=standing.tags | kind.on_unsaved)
        return self._damaged(standing, place, damage)

    def _damaged(self, standing: Standing, place: int, damage: int) -> Standing:
        """Excess damage is wasted."""
        lost, statuses, tags, shields, sparks, treated = standing
        left = self.wounds[place] - lost[place] % self.wounds[place]
        lost = (*lost[:place], lost[place] + min(damage, left), *lost[place + 1 :])
        if lost == self.full:
            return self.gone
        return Standing(lost, statuses, tags, shields, sparks, -1 if damage >= left else treated)


def settled(standing: Standing) -> Standing:
    """With the statuses that were to come. Routed replaces the others."""
    gained = {str(x) for name, x in standing.tags if name == "Gains"}
    statuses = standing.statuses | gained
    return standing._replace(
        statuses=frozenset({"Routed"}) if "Routed" in statuses else statuses,
        tags=frozenset(tag for tag in standing.tags if tag[0] in ("Phage", "Explodes")),
        treated=-1,
    )
