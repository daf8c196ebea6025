"""Keeps an army to the models that a player owns."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping

from rules_engine.roster.compare import Loadout, loadout
from rules_engine.roster.nodes import Node
from rules_engine.roster.problems import Problem
from rules_engine.roster.units import Unit
from rules_engine.rulesets import Report, Ruleset

Needs = Callable[[Iterable[Unit]], Mapping[str, int]]
"""The models that some units take, keyed as the collection is."""


def by_model_name(units: Iterable[Unit]) -> Counter[str]:
    needed: Counter[str] = Counter()
    for unit in units:
        for group in unit.models:
            needed[group.name] += group.count
    return needed


class Owned:
    def __init__(self, counts: Mapping[str, int], needs: Needs = by_model_name) -> None:
        self._counts = Counter(counts)
        self._needs = needs
        self._known: dict[Loadout, Counter[str]] = {}

    def _in(self, ruleset: Ruleset, top: Node) -> Counter[str]:
        key = loadout(top)
        if key not in self._known:
            self._known[key] = Counter(self._needs(ruleset.units(top)))
        return self._known[key]

    def _used(self, report: Report) -> Counter[str]:
        return sum((self._in(report.ruleset, t) for t in report.evaluation.selections), Counter())

    def has_room_for(self, report: Report, preview: Node) -> bool:
        return self._in(report.ruleset, preview) <= self._counts - self._used(report)

    def problems(self, report: Report) -> Iterator[Problem]:
        for name, short in (self._used(report) - self._counts).items():
            owned = self._counts[name]
            message = f"It takes {owned + short} and you own {owned}: {name}."
            yield Problem("error", name, message, rule=f"owned {name}")
