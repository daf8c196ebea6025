"""What the builder and the printed roster show of this ruleset."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from rules_engine.roster.arithmetic import figure
from rules_engine.roster.units import Unit
from rules_engine.rulesets.base import Fact, Report, Section
from rules_engine.rulesets.playtest6.army import chart, detachments, kill_points, plan, scoring
from rules_engine.rulesets.playtest6.house_rules import SWITCHES, HouseRules
from rules_engine.rulesets.playtest6.setup import Setup, setup_of
from rules_engine.rulesets.playtest6.stratagems import bastion, buying

_BANDS = "In the 40, 50 and 70 point bands, rolled on a D6 of 1–2, 3–4 or 5–6."


def facts(report: Report) -> list[Fact]:
    scorers = sum(map(scoring.is_scoring, report.units))
    return [
        Fact("Kill points", _by_band([unit.points for unit in report.units]), _BANDS),
        Fact("Scoring units", str(scorers)),
    ]


def unit_facts(unit: Unit) -> list[Fact]:
    found = [Fact("Kill points", _by_band([unit.points]), _BANDS)]
    if scoring.is_scoring(unit):
        found.append(Fact("Scoring", "", "An objective that it holds is worth 3 points, not 1."))
    if unit.unique:
        found.append(Fact("Special character", "", "An army may hold only one."))
    share = chart.fills(unit.node) if unit.node is unit.node.top else 1
    if share > 1:
        found.append(Fact("Fills two slots", ""))
    elif share < 1:
        found.append(Fact(f"{1 / share} share a slot" if share else "Fills no slot", ""))
    return found


def sections(report: Report) -> list[Section]:
    setup = setup_of(report.roster)
    return [
        *_team(report, setup),
        *_kill_points(report),
        *_plan(report, setup),
        *_bastions(setup),
        *_house_rules(setup.house_rules),
    ]


def _by_band(prices: Sequence[float]) -> str:
    return " / ".join(_worths(prices))


def _worths(prices: Sequence[float]) -> tuple[str, ...]:
    return tuple(map(str, kill_points.by_band(prices)))


def _team(report: Report, setup: Setup) -> Iterator[Section]:
    rows = tuple(
        (member, force.option.faction.name, force.title, figure(force.points))
        for member, forces in detachments.members(report.evaluation, setup).items()
        for force in forces
    )
    if rows:
        note = "Units cannot join or board another member's."
        yield Section("Team", ("Member", "Codex", "Detachment", "Points"), rows, note)


def _kill_points(report: Report) -> Iterator[Section]:
    units = report.units_by_slot
    if not units:
        return
    scorers = [scoring.is_scoring(unit) for unit in units]
    ids = (unit.id for unit in report.units)
    names = dict(zip(ids, plan.distinct_names(report.units), strict=True))  # As in a battle.
    rows = [
        (names[unit.id], "Yes" if scores else "", figure(unit.points), *_worths([unit.points]))
        for unit, scores in zip(units, scorers, strict=True)
    ]
    prices = [unit.points for unit in units]
    rows.append(("Total", str(sum(scorers)), figure(sum(prices)), *_worths(prices)))
    note = "The band is rolled after deployment: 40 on a D6 of 1–2, 50 on 3–4, 70 on 5–6."
    if unapplied := scoring.not_applied(units):
        note += f" Not applied, though it makes more units scoring: {', '.join(unapplied)}."
    columns = ("Unit", "Scoring", "Points", *(f"Band {band}" for band in kill_points.BANDS))
    yield Section("Kill points", columns, tuple(rows), note)


def _plan(report: Report, setup: Setup) -> Iterator[Section]:
    rows: list[tuple[str, ...]] = []
    for budget, basket in setup.plan.items():
        lines = buying.lines(basket, plan.terms_for(report, setup, budget))
        cells = [(line.name, str(line.cost), line.choices, line.summary) for line in lines]
        for place, row in enumerate(cells or [("Nothing yet", "0", "", "")]):
            rows.append(("" if place else str(budget), *row))
    if rows:
        columns = ("Budget", "Stratagem", "Cost", "Choices", "Effect")
        yield Section(
            "Stratagem plan", columns, tuple(rows), "In Strategy Points. Any unspent are lost."
        )


def _bastions(setup: Setup) -> Iterator[Section]:
    planned = {each.name: each for basket in setup.plan.values() for each in basket.bastions}
    if not planned:
        return
    shown = ("Type", "BS", "Front", "Side", "Rear")
    rows = tuple(
        (
            name,
            *(each.profile.get(column) or "" for column in shown),
            str(each.points(setup.prices)),
            _by_band([each.points(setup.prices)]),
        )
        for name, each in planned.items()
    )
    profile = bastion.Bastion().profile
    note = (
        f"{bastion.WEAPONS}. Holds {bastion.CAPACITY} of its own player's models. "
        f"Fire points: {profile.get('Fire Points')}. Access: {profile.get('Access Points')}. "
        "It is 6″ square, takes no slot and cannot be held in reserve."
    )
    yield Section("Planned bastions", ("Bastion", *shown, "Points", "Kill points"), rows, note)


def _house_rules(rules: HouseRules) -> Iterator[Section]:
    if rules != HouseRules():
        rows = tuple((s.name, "On" if getattr(rules, s.key) else "Off", s.effect) for s in SWITCHES)
        yield Section("House rules", ("Rule", "Setting", "When on"), rows)
