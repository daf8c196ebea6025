"""What differs between two judged rosters: two versions of one, or one under two sets of data.

Selections are paired by id, which edits and a move to other data both keep; or by likeness,
where two rosters were built apart and their ids mean nothing to each other.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from operator import attrgetter
from typing import Literal, Protocol

from rules_engine.roster.evaluation import Evaluation
from rules_engine.roster.nodes import Node
from rules_engine.roster.prices import tidy
from rules_engine.roster.problems import Problem

Loadout = tuple[str, int, frozenset[tuple["Loadout", int]]]
Kind = Literal["added", "removed", "lost", "changed"]
Pairs = dict[Node, Node]
"""For a later selection, the earlier one that it stands for."""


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


def compare(before: Judged, after: Judged, *, by_likeness: bool = False) -> Comparison:
    old, new = before.evaluation, after.evaluation
    earlier = (_pair_alike if by_likeness else _pair_by_id)(old.selections, new.selections)
    paired = set(earlier.values())
    units = [_unit(earlier, top) for top in new.selections]
    units += [
        UnitChange(top.id, "removed", Change(top.title, top.points, 0))
        for top in old.selections
        if top not in paired
    ]
    return Comparison(
        Change("Points", old.points, new.points),
        _changes(_other_costs(old), _other_costs(new)),
        tuple(unit for unit in units if unit),
        _only_in(after.problems, before.problems, by_likeness),
        _only_in(before.problems, after.problems, by_likeness),
    )


def loadout(node: Node) -> Loadout:
    """Equal for selections of the same things, whatever their ids and order."""
    return (node.option.key, node.number, frozenset(Counter(map(loadout, node.children)).items()))


def _pair_by_id(old: Sequence[Node], new: Sequence[Node]) -> Pairs:
    tops = {top.id: top for top in old}
    pairs: Pairs = {}
    for top in new:
        earlier = {node.id: node for node in tops[top.id].walk()} if top.id in tops else {}
        pairs |= {node: earlier[node.id] for node in top.walk() if node.id in earlier}
    return pairs


_LIKENESSES: tuple[Callable[[Node], Hashable], ...] = (
    lambda node: (node.title, loadout(node)),
    lambda node: (node.id, node.name),
    lambda node: node.option.key,
    lambda node: node.name.casefold(),
)


def _pair_alike(old: Sequence[Node], new: Sequence[Node]) -> Pairs:
    """The most alike first, and then what each pair holds."""
    pairs: Pairs = {}
    for likeness in _LIKENESSES:
        taken = set(pairs.values())
        free: dict[Hashable, list[Node]] = {}
        for node in reversed(old):
            if node not in taken:
                free.setdefault(likeness(node), []).append(node)
        for node in new:
            if node not in pairs and (alike := free.get(likeness(node))):
                pairs[node] = alike.pop()
    for now, was in list(pairs.items()):
        pairs |= _pair_alike(was.children, now.children)
    return pairs


def _unit(earlier: Pairs, new: Node) -> UnitChange | None:
    old = earlier.get(new)
    if old is None:
        return UnitChange(new.id, "added", Change(new.title, 0, new.points))
    points = Change(new.title, old.points, new.points)
    if new.missing and not old.missing:
        return UnitChange(new.id, "lost", points)
    pairs = [(earlier[node], node) for node in new.walk() if node in earlier]
    renamed = {was.id: now.name for was, now in pairs}
    kept = [(was, now) for was, now in pairs if not was.missing and not now.missing]
    prices = (Change(now.name, _price(was), _price(now)) for was, now in kept if now is not new)
    change = UnitChange(
        new.id,
        "changed",
        points,
        old.title if old.title != new.title else "",
        _changes(_amounts(old, renamed), _amounts(new, {})),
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


def _only_in(
    these: Iterable[Problem], those: Iterable[Problem], by_name: bool
) -> tuple[Problem, ...]:
    key = attrgetter("where" if by_name else "node_id", "message")
    known = set(map(key, those))
    return tuple(each for each in these if key(each) not in known)
