"""Breaks a legal army with the edits that a player can make, chosen at random."""

from __future__ import annotations

from collections.abc import Callable
from random import Random

from benchmarks.armies import leaves
from rules_engine.roster import edits
from rules_engine.roster.model import Roster
from rules_engine.roster.offers import force_offers, offers
from rules_engine.rulesets import Report, check


def _remove(report: Report, random: Random) -> Roster:
    evaluation = report.evaluation
    node = random.choice(random.choice(evaluation.selections).walk())
    return edits.remove(report.roster, evaluation.data, node.id)


def _remove_unit(report: Report, random: Random) -> Roster:
    top = random.choice(report.evaluation.selections)
    return edits.remove(report.roster, report.evaluation.data, top.id)


def _duplicate(report: Report, random: Random) -> Roster:
    top = random.choice(report.evaluation.selections)
    return edits.duplicate(report.roster, report.evaluation.data, top.id)[0]


def _add_unit(report: Report, random: Random) -> Roster:
    unit = random.choice([o for force in report.evaluation.forces for o in offers(force)])
    return edits.select(report.roster, report.evaluation.data, unit.parent.id, unit.key)[0]


def _set_amount(report: Report, random: Random) -> Roster:
    top = random.choice(report.evaluation.selections)
    able = [offer for node in top.walk() for offer in leaves(offers(node))]
    if not able:
        return report.roster
    offer = random.choice(able)
    amount = max(0, offer.amount + random.choice((-3, -1, 1, 1, 2, 6)))
    data = report.evaluation.data
    return edits.set_amount(report.roster, data, offer.parent.id, offer.key, amount)


def _add_force(report: Report, random: Random) -> Roster:
    main, data = report.evaluation.forces[0], report.evaluation.data
    parent, faction = main if main.forces else report.evaluation.root, main.option.faction.id
    kind = random.choice(force_offers(parent, faction)).option.entry_id
    return edits.add_force(report.roster, data, kind, faction, parent.id)[0]


def _lower_limit(report: Report, random: Random) -> Roster:
    evaluation = report.evaluation
    limit = (evaluation.points_limit or 0) - random.choice((15, 50, 250))
    return edits.set_limit(report.roster, evaluation.root.tree.points_id, limit)


EDITS: tuple[Callable[[Report, Random], Roster], ...] = (
    _remove,
    _remove,
    _remove_unit,
    _duplicate,
    _add_unit,
    _set_amount,
    _set_amount,
    _set_amount,
    _add_force,
    _lower_limit,
)


def broken(report: Report, random: Random) -> Report:
    """After one to three edits, and as many more as it takes to be illegal."""
    left = random.randint(1, 3)
    while left > 0 or report.legal:
        report = check(random.choice(EDITS)(report, random), report.evaluation.data)
        left -= 1
    return report
