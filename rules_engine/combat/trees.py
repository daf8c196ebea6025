"""What a tree of rolls comes to: the chance of each combination of leaves."""

from __future__ import annotations

from collections.abc import Hashable, Mapping
from functools import lru_cache
from typing import Any

from rules_engine.combat.plan import Pool, Target, Volley, Wound
from rules_engine.combat.rolls import Roll, Then
from rules_engine.errors import LimitExceeded

Packed = dict[int, float]
"""Chances by leaf counts packed into one integer, so that combining outcomes is addition."""

_BITS = 24
_MOST_COMBINATIONS = 2_000_000


def leaves(tree: Then) -> list[Hashable]:
    """Each distinct leaf, as first met."""
    found: dict[Hashable, None] = {}
    seen: set[int] = set()

    def visit(then: Then) -> None:
        if id(then) not in seen:
            seen.add(id(then))
            for item in then:
                if not isinstance(item, Roll):
                    found[item] = None
                elif id(item) not in seen:
                    seen.add(id(item))
                    for result in item.results.values():
                        visit(result.then)

    visit(tree)
    return list(found)


def wounds_in_order(volley: Volley) -> tuple[list[Wound], list[list[Wound]]]:
    """The order in which a volley's wounds are resolved, and the wounds of each of its pools."""
    by_pool = [[x for x in leaves(pool.tree) if isinstance(x, Wound)] for pool in volley.pools]
    every = dict.fromkeys(wound for wounds in by_pool for wound in wounds)
    return sorted(every, key=lambda wound: wound.order), by_pool


def outcomes(
    tree: Then, places: Mapping[Any, int], width: int
) -> list[tuple[tuple[int, ...], float]]:
    """The chance of each row of `width` counts. A leaf counts in its place, or not at all."""
    packed = _combine(tree, places, {})
    mask = (1 << _BITS) - 1
    shifts = range(0, width * _BITS, _BITS)
    return [(tuple([key >> shift & mask for shift in shifts]), p) for key, p in packed.items() if p]


def _combine(then: Then, places: Mapping[Any, int], known: dict[int, Packed]) -> Packed:
    if id(then) in known:
        return known[id(then)]
    total: Packed = {0: 1.0}
    for item in then:
        if isinstance(item, Roll):
            part = _roll(item, places, known)
        elif (place := places.get(item)) is not None:
            part = {1 << place * _BITS: 1.0}
        else:
            continue
        if len(total) * len(part) > _MOST_COMBINATIONS:
            raise LimitExceeded("One attack has too many results to work out.")
        joined: Packed = {}
        for left, p in total.items():
            for right, q in part.items():
                joined[left + right] = joined.get(left + right, 0.0) + p * q
        total = joined
    known[id(then)] = total
    return total


def _roll(roll: Roll, places: Mapping[Any, int], known: dict[int, Packed]) -> Packed:
    if id(roll) not in known:
        mixed: Packed = {}
        for result, chance in roll.chances():
            for key, p in _combine(result.then, places, known).items():
                mixed[key] = mixed.get(key, 0.0) + chance * p
        known[id(roll)] = mixed
    return known[id(roll)]


def attacks_of_one(pool: Pool) -> dict[int, float]:
    """The chance of each number of attacks from one of a pool's weapons."""
    chances: dict[int, float] = {}
    for total, chance in pool.attacks.chances().items():
        number = max(total, pool.minimum, 0)
        chances[number] = chances.get(number, 0.0) + chance
    return chances


@lru_cache(maxsize=1024)
def _ends(tree: Then, _types: tuple[type, ...]) -> list[tuple[dict[Hashable, int], float]]:
    """Kept between plans, which share trees. `_types` tells equal leaves of two rulesets apart."""
    names = leaves(tree)
    rows = outcomes(tree, {leaf: place for place, leaf in enumerate(names)}, len(names))
    return [
        ({leaf: n for leaf, n in zip(names, counts, strict=True) if n}, chance)
        for counts, chance in rows
    ]


class Defences:
    """A target's answers to wounds, each worked out once."""

    def __init__(self, target: Target[Any]) -> None:
        self.target = target
        self._trees: dict[tuple[Hashable, Hashable], Then] = {}
        self._outcomes: dict[int, list[tuple[dict[Hashable, int], float]]] = {}

    def tree(self, facing: Hashable, kind: Hashable) -> Then:
        tree = self._trees.get((facing, kind))
        if tree is None:
            tree = self._trees[facing, kind] = self.target.defence(facing, kind)
        return tree

    def after(self, state: Hashable, kind: Hashable) -> dict[Hashable, float]:
        """The chance of each state that one wound can lead to."""
        facing = self.target.facing(state, kind)
        if facing is None:
            return {state: 1.0}
        tree = self.tree(facing, kind)
        possible = self._outcomes.get(id(tree))
        if possible is None:
            possible = self._outcomes[id(tree)] = _ends(tree, tuple(map(type, tree)))
        reached: dict[Hashable, float] = {}
        apply = self.target.apply
        for counts, chance in possible:
            new = apply(state, kind, counts)
            reached[new] = reached.get(new, 0.0) + chance
        return reached
