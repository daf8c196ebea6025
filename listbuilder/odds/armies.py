"""A roster's units as they fight: each with the leaders that are attached to it."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property

from rules_engine.combat.sides import Side
from rules_engine.errors import UnreadableInput
from rules_engine.roster.units import Unit
from rules_engine.rulesets import Report


@dataclass(frozen=True)
class Fighters:
    members: tuple[Unit, ...]
    """The unit, and then those attached to it."""
    label: str
    is_fielded: bool
    """False for one part of an attached unit, taken alone."""

    @property
    def id(self) -> str:
        return "+".join(unit.id for unit in self.members)


class Army:
    def __init__(self, report: Report) -> None:
        self.report = report

    @cached_property
    def units(self) -> dict[str, Fighters]:
        """By id: the army as it is fielded, then the parts of its attached units."""
        units = [unit for unit in self.report.units_by_slot if unit.models]
        leaders = self._leaders()
        attached = {unit.id for own in leaders.values() for unit in own}
        whole = [(unit, *leaders.get(unit.id, ())) for unit in units if unit.id not in attached]
        parts = [(unit,) for unit in units if unit.id in attached or unit.id in leaders]
        names = [" + ".join(unit.title for unit in members) for members in whole]
        found = [Fighters(*pair, True) for pair in zip(whole, _numbered(names), strict=True)]
        found += [Fighters(members, f"{members[0].title} alone", False) for members in parts]
        return {each.id: each for each in found}

    @property
    def fielded(self) -> list[Fighters]:
        return [each for each in self.units.values() if each.is_fielded]

    def members(self, unit_id: str, joined_by: str = "") -> tuple[Unit, ...]:
        joins = joined_by and joined_by in dict(self.companions(unit_id))
        return self.units[unit_id].members + (self.units[joined_by].members if joins else ())

    def companions(self, unit_id: str) -> list[tuple[str, str]]:
        """Lone models that a player might put with a unit on the table."""
        own = self.units[unit_id].members
        if own[0].model_count < 2:
            return []
        return [
            (each.id, each.label)
            for each in self.fielded
            if sum(unit.model_count for unit in each.members) == 1
            and self._may_join(each.members[0], own)
        ]

    def _may_join(self, lone: Unit, members: tuple[Unit, ...]) -> bool:
        """By the rules of the table, or as a leader that the roster could attach to it."""
        combat, top = self.report.ruleset.combat, members[0].node.top
        assert combat is not None
        if any(top in each.candidates for each in self.report.attachments(lone.node.top)):
            return True
        try:
            return combat.may_join(lone, self.side(members))
        except UnreadableInput:
            return False

    def side(self, members: tuple[Unit, ...]) -> Side:
        combat = self.report.ruleset.combat
        assert combat is not None
        return combat.side(members[0], members[1:])

    def _leaders(self) -> dict[str, list[Unit]]:
        """Those attached to each unit, by its id."""
        report, found = self.report, dict[str, list[Unit]]()
        for top in report.evaluation.selections:
            if not getattr(top.source, "associations", ()):
                continue
            chosen = (other.top for each in report.attachments(top) for other in each.chosen)
            hosts = [
                unit for other in chosen if other is not top for unit in report.units_in(other)
            ]
            own = [unit for unit in report.units_in(top)[:1] if unit.models]
            if hosts and hosts[0].models and own and own[0].id not in found:
                found.setdefault(hosts[0].id, []).extend(own)
        return found


def _numbered(names: list[str]) -> list[str]:
    totals, seen = Counter(names), Counter[str]()
    labels = []
    for name in names:
        seen[name] += 1
        labels.append(f"{name} {seen[name]}" if totals[name] > 1 else name)
    return labels
