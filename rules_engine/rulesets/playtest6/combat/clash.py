"""The state of a plan: the target, the attackers if they can be struck back, and their checks.

`outcome` reads a final state back, for a battle to carry on from.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, NamedTuple

from rules_engine.combat.plan import Plan, Target, Wound
from rules_engine.combat.rolls import Then
from rules_engine.rulesets.playtest6.combat import trees
from rules_engine.rulesets.playtest6.combat.attack import ATTACKERS, TARGET, Blow
from rules_engine.rulesets.playtest6.combat.body import Body, UnitResult
from rules_engine.rulesets.playtest6.combat.saves import Shelter
from rules_engine.rulesets.playtest6.combat.trees import Aimed
from rules_engine.rulesets.playtest6.combat.troops import Troops
from rules_engine.rulesets.playtest6.combat.units import Squad
from rules_engine.rulesets.playtest6.combat.vehicles import Vehicles

_SIXES_TO_DIRECT = 3
_MOST_PINS = 3


class Event(NamedTuple):
    """Something that befalls one of the units, such as `Broken`."""

    unit: int
    name: str

    @property
    def leaf(self) -> Then:
        return (Wound(self),)


class Standing(NamedTuple):
    units: tuple[Any, ...]
    """The state of the target's body, then of the attackers' if they have one."""
    events: frozenset[Event] = frozenset()
    pins: int = 0
    """Unsaved wounds from Pinning weapons."""
    sixes: int = 0
    margin: int = 0
    """By how much the attackers won the combat; negative if they lost."""

    def with_events(self, *events: Event) -> Standing:
        return self._replace(events=self.events | set(events))

    def with_unit(self, unit: int, state: Any) -> Standing:
        units = (state, *self.units[1:]) if unit == TARGET else (self.units[0], state)
        return Standing(units, self.events, self.pins, self.sixes, self.margin)


class Clash(Target[Standing]):
    def __init__(self, *bodies: Body, morale: bool = False) -> None:
        self.bodies, self.morale = bodies, morale
        self.models = bodies[TARGET].models
        self.start = Standing(tuple(body.start for body in bodies))
        self.backfires: dict[str, tuple[int, int]] = {}
        """The unit and group that each aside takes a Wound from."""

    def facing(self, state: Standing, kind: Any) -> Hashable | None:
        if type(kind) is Blow:
            return self.bodies[kind.unit].facing(state.units[kind.unit], kind)
        if isinstance(kind, Aimed):
            blow = self._aimed(state, kind)
            facing = self.facing(state, blow)
            return None if facing is None else (facing, blow)
        return True

    def defence(self, facing: Any, kind: Any) -> Then:
        if type(kind) is Blow:
            return self.bodies[kind.unit].defence(facing, kind)
        if isinstance(kind, Aimed):
            victim, aimed = facing
            return trees.harming(kind.attack, aimed, lambda b: (b, *self.defence(victim, b)))
        return ()

    def apply(self, state: Standing, kind: Any, leaves: Mapping[Any, int]) -> Standing:
        if type(kind) is Blow:
            body = self.bodies[kind.unit]
            new = state.with_unit(kind.unit, body.apply(state.units[kind.unit], kind, leaves))
            if kind.pinning and leaves and self.morale:
                return new._replace(pins=min(_MOST_PINS, new.pins + 1))
            return new
        if isinstance(kind, Event):
            return state.with_events(kind)
        if isinstance(kind, Aimed):
            blow = next((leaf for leaf in leaves if type(leaf) is Blow), None)
            rest = {leaf: n for leaf, n in leaves.items() if not isinstance(leaf, Blow | Wound)}
            state = state._replace(sixes=0)
            return state if blow is None else self.apply(state, blow, rest)
        return state._replace(sixes=min(_SIXES_TO_DIRECT, state.sixes + 1))

    def _aimed(self, state: Standing, aimed: Aimed) -> Blow:
        return aimed.attack.blow._replace(directed=state.sixes == _SIXES_TO_DIRECT)

    def settle(self, state: Standing) -> Standing:
        units = tuple(body.settle(s) for body, s in zip(self.bodies, state.units, strict=True))
        return Standing(units, state.events, state.pins, 0, state.margin)

    def alive(self, state: Standing, unit: int = TARGET) -> tuple[int, ...]:
        return self.bodies[unit].alive(state.units[unit])

    def slain(self, state: Standing) -> int:
        return self.models - sum(self.alive(state))

    def lost(self, state: Standing) -> float:
        return self.bodies[TARGET].lost(state.units[TARGET])

    def marks(self, state: Standing) -> Iterable[str]:
        found = []
        for unit, body in enumerate(self.bodies):
            own = ["Wiped out"] if body.models and not any(self.alive(state, unit)) else []
            own += [*body.marks(state.units[unit])]
            own += sorted(event.name for event in state.events if event.unit == unit)
            found += own if unit == TARGET else [f"Attackers: {name}" for name in own]
        if len(self.bodies) == 1:
            found += [f"Attackers: {e.name}" for e in state.events if e.unit == ATTACKERS]
        return dict.fromkeys(found)

    def figures(self, state: Standing) -> Mapping[str, float]:
        if len(self.bodies) == 1:
            return {}
        body = self.bodies[ATTACKERS]
        return {
            "Attackers slain": body.models - sum(self.alive(state, ATTACKERS)),
            "Attackers' Wounds lost": body.lost(state.units[ATTACKERS]),
            "Margin of the combat": state.margin,
        }


@lru_cache(maxsize=256)
def body_of(squad: Squad, shelter: Shelter, scored: bool = False) -> Body:
    """A unit is attacked as vehicles or as troops. Artillery's gunners are its crew counters."""
    vehicles = sum(group.count for group in squad.groups if group.vehicle)
    others = sum(squad.counts) - vehicles
    crewed = "Crew" in squad.rules
    as_vehicles = bool(vehicles) and (crewed or vehicles >= others)
    if vehicles and others:
        squad = squad.with_counts(g.count * (g.vehicle == as_vehicles) for g in squad.groups)
    return (
        Vehicles(squad, shelter, others * crewed, scored) if as_vehicles else Troops(squad, shelter)
    )


@dataclass(frozen=True)
class Outcome:
    target: UnitResult
    attackers: UnitResult | None
    """Only a round of combat has them."""
    margin: int
    """By how much the attackers won the combat; negative if they lost."""
    backfires: Mapping[int, int]
    """Unsaved wounds from Gets Hot! and Perils of the Warp, by the attackers' group."""


def outcome(plan: Plan, state: Hashable, asides: Mapping[str, int] | None = None) -> Outcome:
    """What a final state comes to, from the solver's `states` or the roller's state and asides.

    Groups that took no part (all but one, if a model was singled out) have none alive or slain.
    """
    clash = plan.target
    assert isinstance(clash, Clash)
    assert isinstance(state, Standing)
    results = [
        replace(
            body.result(state.units[unit]),
            events=frozenset(event.name for event in state.events if event.unit == unit),
        )
        for unit, body in enumerate(clash.bodies)
    ]
    backfires: dict[int, int] = {}
    for name, number in (asides or {}).items():
        unit, group = clash.backfires[name]
        if unit == ATTACKERS:
            backfires[group] = backfires.get(group, 0) + number
    attackers = results[ATTACKERS] if len(results) > 1 else None
    return Outcome(results[TARGET], attackers, state.margin, backfires)
