"""What differs between two judged rosters: two versions of one, or one under two sets of data.

Selections are paired by id, which edits and a move to other data both keep.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal, Protocol

from rules_engine.roster.evaluation import Evaluation
from rules_engine.roster.nodes import Node
from rules_engine.roster.prices import tidy
from rules_engine.roster.problems import Problem

Loadout = tuple[str, int, frozenset[tuple["Loadout", int]]]
Kind = Literal["added", "removed", "lost", "changed"]


class Judged(Protocol):
    """A ruleset's `Report`."""

    @property
    def evaluation(self) -> Evaluation: ...

    @property
    def problems(self) -> Sequence[Problem]: ...


@dataclass(frozen=True)
class Change:
    """An amount before and after: a cost, a price, or how many of an option a unit has."""

    name: str
    before: float
    after: float

    @property
    def difference(self) -> float:
        return tidy(self.after - self.before)


@dataclass(frozen=True)
class UnitChange:
    """One top-level selection. It is `lost` if it is still in the roster but not in the data."""

    node_id: str
    kind: Kind
    points: Change
    former_name: str = ""
    options: tuple[Change, ...] = ()
    """Those that it has more or fewer of."""
    prices: tuple[Change, ...] = ()
    """Options whose own price moved."""
    lost: tuple[str, ...] = ()
    """Options that it still holds and the data no longer has."""
    profiles: tuple[str, ...] = ()
    """Such as `Boltgun: AP 0 → -1`."""

    @property
    def name(self) -> str:
        return self.points.name


@dataclass(frozen=True)
class Comparison:
    points: Change
    costs: tuple[Change, ...]
    """Each other cost whose total moved."""
    units: tuple[UnitChange, ...]
    new_problems: tuple[Problem, ...]
    solved_problems: tuple[Problem, ...]

    @property
    def is_same(self) -> bool:
        parts = (self.costs, self.units, self.new_problems, self.solved_problems)
        return not self.points.difference and not any(parts)


def compare(before: Judged, after: Judged) -> Comparison:
    old, new = before.evaluation, after.evaluation
    earlier = {top.id: top for top in old.selections}
    later = {top.id for top in new.selections}
    units = [_unit(earlier.get(top.id), top) for top in new.selections]
    units += [
        UnitChange(top.id, "removed", Change(top.title, top.points, 0))
        for top in old.selections
        if top.id not in later
    ]
    return Comparison(
        Change("Points", old.points, new.points),
        _changes(_other_costs(old), _other_costs(new)),
        tuple(unit for unit in units if unit),
        _only_in(after.problems, before.problems),
        _only_in(before.problems, after.problems),
    )


def loadout(node: Node) -> Loadout:
    """Equal for selections of the same things, whatever their ids and order."""
    return (node.option.key, node.number, frozenset(Counter(map(loadout, node.children)).items()))


def _unit(old: Node | None, new: Node) -> UnitChange | None:
    if old is None:
        return UnitChange(new.id, "added", Change(new.title, 0, new.points))
    points = Change(new.title, old.points, new.points)
    if new.missing and not old.missing:
        return UnitChange(new.id, "lost", points)
    earlier = {node.id: node for node in old.walk()}
    pairs = [(earlier[node.id], node) for node in new.walk() if node.id in earlier]
    renamed = {now.id: now.name for _, now in pairs}
    kept = [(was, now) for was, now in pairs if not was.missing and not now.missing]
    prices = (Change(now.name, _price(was), _price(now)) for was, now in kept if now is not new)
    change = UnitChange(
        new.id,
        "changed",
        points,
        old.title if old.title != new.title else "",
        _changes(_amounts(old, renamed), _amounts(new, renamed)),
        tuple(dict.fromkeys(price for price in prices if price.difference)),
        tuple(dict.fromkeys(now.name for was, now in pairs if _is_newly_lost(was, now))),
        tuple(dict.fromkeys(line for was, now in kept for line in _profile_changes(was, now))),
    )
    return change if points.difference or change != UnitChange(new.id, "changed", points) else None


def _is_newly_lost(was: Node, now: Node) -> bool:
    """What a lost option holds goes without saying."""
    return now.missing and not was.missing and not (now.parent and now.parent.missing)


def _price(node: Node) -> float:
    return tidy(node.costs.get(node.tree.points_id, 0) / node.copies)


def _amounts(top: Node, names: dict[str, str]) -> dict[str, float]:
    found: dict[str, float] = {}
    for node in top.walk():
        name = names.get(node.id, node.name)
        found[name] = found.get(name, 0) + node.number
    return found


def _other_costs(evaluation: Evaluation) -> dict[str, float]:
    points = evaluation.root.tree.points_id
    kinds = evaluation.cost_types
    return {kinds[k].name.strip(): spent for k, spent in evaluation.costs.items() if k != points}


def _changes(old: dict[str, float], new: dict[str, float]) -> tuple[Change, ...]:
    every = (Change(name, old.get(name, 0), new.get(name, 0)) for name in {**new, **old})
    return tuple(change for change in every if change.difference)


def _profile_changes(was: Node, now: Node) -> Iterable[str]:
    earlier = {profile.id: profile for profile in was.profiles}
    for profile in now.profiles:
        old = earlier.get(profile.id)
        for column in profile.characteristics if old else ():
            value = old.get(column.name) if old else None
            if value is not None and value.split() != column.value.split():
                is_prose = max(len(value), len(column.value)) > 40
                detail = "is reworded" if is_prose else f"{value} → {column.value}"
                yield f"{profile.name}: {column.name} {detail}"


def _only_in(these: Iterable[Problem], those: Iterable[Problem]) -> tuple[Problem, ...]:
    known = {(problem.node_id, problem.message) for problem in those}
    return tuple(each for each in these if (each.node_id, each.message) not in known)
