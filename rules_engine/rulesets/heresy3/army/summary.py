"""What a Heresy player watches: detachment slots, prime slots, unlocks and the points shares."""

from __future__ import annotations

from bisect import bisect_left

from rules_engine.roster.arithmetic import figure
from rules_engine.roster.nodes import Node
from rules_engine.roster.slots import Slot
from rules_engine.rulesets.base import Fact, Report, Section
from rules_engine.rulesets.heresy3.army import chart, shares
from rules_engine.rulesets.muster.lookup import listed, setting

_REACTION_STEPS = (1500, 3500, 5000)
_UNLOCKED_BY = {"Auxiliary": "Command and High Command", "Apex": "High Command"}


def reaction_points(points_limit: float) -> int:
    """What an army has to spend in each enemy turn."""
    return 1 + bisect_left(_REACTION_STEPS, points_limit)


def facts(report: Report) -> list[Fact]:
    found = []
    if top := setting(report.settings, "allegiance"):
        side = listed(node.name for node in top.children)
        found.append(Fact("Allegiance", side or "Not chosen", alert=not side, node_id=top.id))
    found += _unlock_facts(report) + _prime_facts(report)
    for share in (shares.lords(report), shares.allies(report)):
        if share.holders:
            value = f"{figure(share.used)} of {share.most}"
            found.append(Fact(share.label, value, f"{share.percent}% of the limit", share.over))
    return [*found, Fact("Reaction points", str(reaction_points(shares.army_size(report))))]


def _unlock_facts(report: Report) -> list[Fact]:
    found = []
    for each in chart.unlocks(report):
        allied = chart.kind(each.force) == "allied"
        if each.used or each.available or (each.kind in _UNLOCKED_BY and not allied):
            label = f"{'Allied ' * allied}{each.kind} detachments"
            value = f"{figure(each.used)} of {figure(each.available)}"
            detail = f"Unlocked by {_UNLOCKED_BY.get(each.kind, 'High Command')} units"
            found.append(Fact(label, value, detail, each.used > each.available, each.force.id))
    return found


def _prime_facts(report: Report) -> list[Fact]:
    primes = [slot for force in chart.detachments(report) for slot in chart.prime_slots(force)]
    if not primes:
        return []
    used, most = sum(s.count for s in primes), sum(s.maximum or 0 for s in primes)
    free = dict.fromkeys(_role_of(s) for s in primes if s.count < (s.maximum or 0))
    over = any(s.maximum is not None and s.count > s.maximum for s in primes)
    detail = f"Free: {listed(free)}" if free else ""
    return [Fact("Prime slots", f"{figure(used)} of {most}", detail, over)]


def unit_facts(node: Node) -> list[Fact]:
    prime = chart.prime_choice(node)
    if prime is None:
        return []
    advantage = listed(inner.name for inner in prime.children) or "No advantage chosen"
    return [Fact("Prime", advantage, node_id=node.id)]


def sections(report: Report) -> list[Section]:
    rows = tuple(
        (
            force.title,
            ", ".join(_filled(s.name, s) for s in chart.role_slots(force) if s.maximum),
            ", ".join(_filled(_role_of(slot), slot) for slot in chart.prime_slots(force)),
            figure(force.points),
        )
        for force in chart.detachments(report)
    )
    columns = ("Detachment", "Slots", "Prime slots", "Points")
    return [Section("Detachments", columns, rows)] if rows else []


def _role_of(prime: Slot) -> str:
    return prime.name.removeprefix("Prime ")


def _filled(name: str, slot: Slot) -> str:
    return f"{name} {figure(slot.count)}/{slot.maximum or 0}"
