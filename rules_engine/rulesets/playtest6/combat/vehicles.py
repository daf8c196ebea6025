"""Vehicles under attack: the damage table, Hull Breach, squadrons, crew and super-heavies."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from rules_engine.combat.rolls import Faces, Result, Then, at_least, roll
from rules_engine.rulesets.playtest6.combat.attack import Blow
from rules_engine.rulesets.playtest6.combat.body import Body, GroupResult, Turn, UnitResult
from rules_engine.rulesets.playtest6.combat.charts import (
    EXPLODES,
    IMMOBILISED,
    RESULTS,
    SHAKEN,
    STUNNED,
    WEAPONS,
    WRECKED,
)
from rules_engine.rulesets.playtest6.combat.saves import Shelter, cover_for, saving
from rules_engine.rulesets.playtest6.combat.units import Group, Squad

_SQUADRON_WIDE = (SHAKEN, STUNNED, IMMOBILISED)
_MOST_COUNTED = 20
"""Hits counted towards a combat's result. A margin this large fails any check."""


class Hull(NamedTuple):
    weapons: int = 0
    """Damaged - Weapons results taken."""
    structure: int = 0
    """Structure Points left."""
    gone: bool = False
    disarmed: bool = False
    """Whether its Weapons row was breached before this volley."""


class Damage(NamedTuple):
    hulls: tuple[Hull, ...]
    results: frozenset[int]
    """Shaken, Stunned and Immobilised, which a whole squadron shares (R151)."""
    breaches: frozenset[int]
    """Which of those rows were breached before this volley (R147)."""
    turn: Turn
    fields: int
    crew: int
    hits: int = 0
    exploded: int = 0


class Struck(NamedTuple):
    """All that the rolls after a hit depend on."""

    group: int
    structure: bool
    breaches: frozenset[int]
    squadron: int


class Hit(NamedTuple):
    row: int = 0
    """Of the damage table; 0 for no result."""
    structure: int = 0
    """Structure Points lost on top of it."""


class Vehicles(Body):
    start: Damage

    def __init__(self, squad: Squad, shelter: Shelter, crew: int = 0, scored: bool = False) -> None:
        """`crew` are further counters. Hits are counted only if they are `scored` in a combat."""
        super().__init__(squad, shelter)
        self._scored = scored
        self._owners = [i for i, group in enumerate(squad.groups) for _ in range(group.count)]
        self._crewed = "Crew" in squad.rules
        self._after: dict[tuple[Damage, bool, Hit | None], Damage] = {}
        self._victims: dict[tuple[Damage, bool], int | None] = {}
        had = squad.conditions
        hulls = tuple(hull for group in squad.groups for hull in _hulls(group, squad))
        results = frozenset(row for row in _SQUADRON_WIDE if RESULTS[row] in had)
        self._fields = max(
            g.rules.level("Power Fields") + g.rules.level("Void Shields") for g in squad.present
        )
        self._crew = squad.rules.level("Crew") + crew
        fields = max(0, self._fields - had.level("Fields down"))
        crew = max(0, self._crew - had.level("Crew lost"))
        self.start = self.settle(Damage(hulls, results, frozenset(), Turn(), fields, crew))

    def _victim(self, state: Damage, directed: bool) -> int | None:
        if (state, directed) not in self._victims:
            group = self.victim(state.turn, self.alive(state), directed)
            standing = (i for i, hull in enumerate(state.hulls) if not hull.gone)
            found = next((i for i in standing if self._owners[i] == group), None)
            self._victims[state, directed] = found
        return self._victims[state, directed]

    def facing(self, state: Damage, blow: Blow) -> Struck | str | None:
        standing = sum([not hull.gone for hull in state.hulls])
        if not standing or (blow.kind == "field" and not state.fields):
            return None
        index = self._victim(state, blow.directed)
        if index is None or blow.kind in ("field", "jolt"):
            return "no rolls"
        hull = state.hulls[index]
        breaches = state.breaches | {STUNNED, WEAPONS} if hull.disarmed else state.breaches
        return Struck(self._owners[index], hull.structure > 0, breaches, standing)

    def defence(self, facing: Struck | str, blow: Blow) -> Then:
        if not isinstance(facing, Struck):
            return {"field": (Hit(WEAPONS),), "jolt": (Hit(SHAKEN),)}.get(blow.kind, ())
        group = self.squad.groups[facing.group]
        damage = (Hit(WRECKED),) if self._crewed else _damage_roll(group, facing, blow)
        cover = cover_for(group, blow, self.shelter)
        critical = blow.kind == "critical"
        saves = self.saves[facing.group]
        return saving(saves, damage, blow.ap, cover, critical=critical, strike=blow.strike)

    def apply(self, state: Damage, blow: Blow, leaves: Mapping[Any, int]) -> Damage:
        if blow.kind == "field":
            return state._replace(fields=state.fields - 1)
        if blow.kind == "jolt":
            return state._replace(results=state.results | {SHAKEN})
        key = (state, blow.directed, next(iter(leaves), None))
        if key not in self._after:
            self._after[key] = self._suffer(*key)
        return self._after[key]

    def _suffer(self, state: Damage, directed: bool, hit: Hit | None) -> Damage:
        index = self._victim(state, directed)
        state = state._replace(turn=state.turn.next())
        if hit is None or index is None:
            return state
        state = state._replace(hits=min(state.hits + self._scored, _MOST_COUNTED))
        if state.crew:
            return state._replace(crew=state.crew - 1)
        hull = _damaged(state.hulls[index], hit, self.squad.groups[self._owners[index]])
        hulls = (*state.hulls[:index], hull, *state.hulls[index + 1 :])
        exploded = state.exploded + (hull.gone and hit.row == EXPLODES)
        if all(each.gone for each in hulls):
            return Damage(hulls, frozenset(), frozenset(), Turn(), 0, 0, state.hits, exploded)
        shared = {hit.row} if hit.row in _SQUADRON_WIDE else set()
        return state._replace(hulls=hulls, results=state.results | shared, exploded=exploded)

    def harm(self, leaf: Hit) -> float:
        return leaf.structure + (0, 0.02, 0.05, 0.15, 0.15, 1, 1)[leaf.row]

    def settle(self, state: Damage) -> Damage:
        hulls = tuple(
            hull._replace(disarmed=hull.weapons > self.squad.groups[owner].multi_targeting)
            for hull, owner in zip(state.hulls, self._owners, strict=True)
        )
        turn = self.fresh_turn(self.alive(state))
        return state._replace(hulls=hulls, breaches=state.results - {SHAKEN}, turn=turn)

    def destroy(self, state: Damage) -> Damage:
        return state._replace(hulls=tuple(Hull(gone=True) for _ in state.hulls))

    def alive(self, state: Damage) -> tuple[int, ...]:
        counts = [0] * len(self.squad.groups)
        for hull, owner in zip(state.hulls, self._owners, strict=True):
            counts[owner] += not hull.gone
        return tuple(counts)

    def lost(self, state: Damage) -> int:
        """Vehicles destroyed and Structure Points lost."""
        pairs = zip(self.start.hulls, state.hulls, strict=True)
        return sum(old.structure - new.structure + new.gone for old, new in pairs)

    def score(self, state: Damage) -> int:
        return state.hits

    def marks(self, state: Damage) -> Iterable[str]:
        found = [RESULTS[row] for row in sorted(state.results - self.start.results)]
        found += ["Wrecked"] * (sum(hull.gone for hull in state.hulls) > state.exploded)
        found += ["Explodes"] * bool(state.exploded)
        for old, new, owner in zip(self.start.hulls, state.hulls, self._owners, strict=True):
            if new.weapons > old.weapons:
                found.append("Weapons damaged")
                if new.weapons > self.squad.groups[owner].multi_targeting:
                    found.append("Cannot shoot")
        if state.fields < self.start.fields and not all(hull.gone for hull in state.hulls):
            found.append("Fields down")
        return dict.fromkeys(found)

    def result(self, state: Damage) -> UnitResult:
        groups = []
        for index, group in enumerate(self.squad.groups):
            own = [h for h, owner in zip(state.hulls, self._owners, strict=True) if owner == index]
            left = [hull for hull in own if not hull.gone]
            hurt = tuple(hull.weapons for hull in left if hull.weapons)
            slain = len(own) - len(left)
            groups.append(GroupResult(group.id, group.name, len(left), slain, hurt))
        points = [
            self.squad.groups[owner].rules.level("Structure Points") - hull.structure
            for hull, owner in zip(state.hulls, self._owners, strict=True)
            if not hull.gone
        ]
        counted = {
            "Structure Points lost": max(points, default=0),
            "Fields down": self._fields - state.fields,
            "Crew lost": self._crew - state.crew,
        }
        conditions = {RESULTS[row] for row in state.results}
        conditions |= {f"{name} {number}" for name, number in counted.items() if number and points}
        return UnitResult(tuple(groups), frozenset(conditions), exploded=state.exploded)


def weapons_results(group: Group, squad: Squad) -> list[int]:
    """The Damaged - Weapons results that each vehicle of a group already has (R146)."""
    most = group.multi_targeting + 1
    least = (
        most if "Cannot shoot" in squad.conditions else squad.conditions.level("Weapons damaged")
    )
    each = [*group.hurt, *[0] * (group.count - len(group.hurt))]
    return [min(most, max(least, results)) for results in each]


def _hulls(group: Group, squad: Squad) -> list[Hull]:
    points = group.rules.level("Structure Points") - squad.conditions.level("Structure Points lost")
    return [Hull(results, max(0, points)) for results in weapons_results(group, squad)]


def _damaged(hull: Hull, hit: Hit, group: Group) -> Hull:
    """While a Structure Point remains, a Destroyed result costs one instead (R152)."""
    destroyed = hit.row >= WRECKED
    if destroyed and not hull.structure:
        return Hull(gone=True)
    weapons = min(hull.weapons + (hit.row == WEAPONS), group.multi_targeting + 1)
    structure = max(0, hull.structure - destroyed - hit.structure)
    return hull._replace(weapons=weapons, structure=structure)


def _modifiers(group: Group, structure: bool, blow: Blow) -> dict[str, int]:
    """R144."""
    rules = group.rules
    closed = "Open-topped" not in rules
    modifiers = {
        "Glancing hit": blow.kind == "glancing",
        "Off the blast's centre": blow.off_centre,
        "Tank": "Tank" in rules and closed and blow.ap != 1 and not structure,
        "Super-heavy": 3 * structure,
        "Gracing Hit": blow.gracing and closed,
        "Effect": rules.level("reduce"),
    }
    return {name: -value for name, value in modifiers.items() if value}


def _final_row(row: int, group: Group, breaches: frozenset[int]) -> tuple[int, str]:
    """Protective gear works on a whole row (R148); a breached one moves the result up (R147)."""
    if row in breaches:
        while row in breaches:
            row += 1
        return row, f"{RESULTS[row]} (Hull Breach)"
    if row == group.rules.level("ignore_result"):
        return 0, "ignored"
    if row == STUNNED and "Extra Armour" in group.rules:
        return SHAKEN, "Shaken (extra armour)"
    return row, RESULTS[row]


@lru_cache(maxsize=4096)
def _damage_roll(group: Group, struck: Struck, blow: Blow) -> Then:
    modifiers = _modifiers(group, struck.structure, blow)
    total = sum(modifiers.values())

    def judge(faces: Faces) -> Result:
        row, note = _final_row(max(1, min(6, faces[0] + total)), group, struck.breaches)
        chain = faces[0] == 6 and blow.kind != "glancing"
        points = chain + blow.destroyer if struck.structure else 0
        then: Then = (Hit(row, points),)
        if row in _SQUADRON_WIDE and struck.squadron > 1:
            then = _discipline(struck.squadron, Hit(row, points))
        return Result(then, row >= WRECKED, note=note + ", Structure Point lost" * bool(points))

    why = ["5 wrecks it and 6 blows it up", *(f"{name}: {n:+}" for name, n in modifiers.items())]
    if struck.breaches:
        why.append("Hull Breach: " + ", ".join(RESULTS[row] for row in sorted(struck.breaches)))
    return (roll("Damage", f"D6{total:+}" if total else "D6", judge, why),)


@lru_cache(maxsize=256)
def _discipline(vehicles: int, hit: Hit) -> Then:
    why = [f"A squadron of {vehicles} may shrug off a result that would hit them all"]
    ignored = (Hit(0, hit.structure),)
    return (at_least("Squadron Discipline", max(2, 6 - vehicles), ignored, (hit,), why),)
