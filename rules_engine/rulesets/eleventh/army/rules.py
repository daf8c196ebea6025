"""The army-building rules of 11th edition that its data leaves out or words obscurely."""

from __future__ import annotations

import re
from collections.abc import Iterator

from rules_engine.roster.arithmetic import figure
from rules_engine.roster.nodes import Node
from rules_engine.roster.problems import Problem, Severity, problem_at
from rules_engine.rulesets.base import Report
from rules_engine.rulesets.eleventh.army import enhancements, leaders, settings
from rules_engine.rulesets.eleventh.army.abilities import abilities
from rules_engine.rulesets.muster import copies, optional, sizes, warlord
from rules_engine.rulesets.muster.judging import (
    ArmyRule,
    Rewording,
    capped_cost,
    caps_points,
    judge,
    over_limit,
    reworded,
)
from rules_engine.rulesets.muster.lookup import fielded, keywords, listed, plain, role, setting

_MUST_LEAD = re.compile(r"is in your army, [^.]{0,80}must be your\W+warlord", re.IGNORECASE)
_CANNOT_LEAD = re.compile(
    r"this (?:model|unit) cannot be (?:selected (?:to be|as) )?your\W+warlord", re.IGNORECASE
)


def problems(report: Report) -> list[Problem]:
    return judge(report, REWORDINGS, TENTH_RULES if report.approximate else RULES)


def points_cap(report: Report, problem: Problem) -> Problem | None:
    """The data caps each force by the battle size, and at 0 where it finds none."""
    if not problem.bound or not caps_points(problem) or optional.is_crusade(report.evaluation.root):
        return problem
    size, top = settings.battle_size(report), sizes.holder(report)
    if size is None or top is None or over_limit(report):
        return None
    if top.force is not problem.bound.carrier:
        return None
    over, cap = problem.bound.actual - problem.bound.limit, problem.bound.limit
    message = (
        f"{figure(over)} points over the {figure(cap)} that the battle size allows. "
        "Drop something, or change the battle size."
    )
    return reworded(problem, message, top)


def points_of_all_forces(report: Report) -> Iterator[Problem]:
    """Allies in a force of their own escape the data's cap."""
    top = sizes.holder(report)
    if top is None or len(report.evaluation.forces) < 2 or len(top.children) > 1:
        return
    if not any(caps_points(p) and p.node_id == top.force.id for p in report.evaluation.problems):
        yield from sizes.points_fit_the_size(report)


def detachment_points(report: Report, problem: Problem) -> Problem | None:
    if not problem.bound or capped_cost(problem) != settings.DETACHMENT_POINTS:
        return problem
    size, budget = settings.battle_size(report), settings.detachment_budget(report)
    if size is None or budget is None or problem.bound.actual <= budget:
        return None
    names = listed(node.name for node in settings.detachments(report))
    message = (
        f"{names} cost {figure(problem.bound.actual)} detachment points, and {size.name} gives "
        f"{budget}. Drop a detachment, or choose cheaper ones."
    )
    return reworded(problem, message, settings.detachment_setting(report))


def fourth_detachment_point(report: Report) -> Iterator[Problem]:
    top = settings.detachment_setting(report)
    onslaught = settings.battle_size(report) == settings.ONSLAUGHT
    if top and onslaught and settings.detachment_points(top) == 4:
        message = "The data gives Onslaught 4 detachment points, the rules 3. Agree on which."
        yield problem_at(top, message, "detachment-points", "warning")


def enhancement_cap(report: Report, problem: Problem) -> Problem:
    bound = problem.bound
    if not bound or capped_cost(problem) != enhancements.ENHANCEMENTS:
        return problem
    count, most = figure(round(bound.actual, 2)), figure(bound.limit)
    return reworded(problem, f"Enhancements: {count} of at most {most}. Remove one.")


def disposition_follows_detachments(report: Report, problem: Problem) -> Problem | None:
    node = report.evaluation.find(problem.node_id)
    if node is None or plain(node.top.option.name) != settings.DISPOSITION:
        return problem
    if settings.detachment_setting(report) and not settings.detachments(report):
        return None
    if problem.rule == "hidden" and node is not node.top:
        message = f"Your detachments do not give {node.name}. Choose another force disposition."
        return reworded(problem, message)
    if problem.bound and problem.bound.is_minimum:
        return reworded(problem, "Choose one of the force dispositions that your detachments give.")
    return problem


def copy_limit(report: Report) -> Iterator[Problem]:
    """Doubled for Battleline and Dedicated Transports; always one of an Epic Hero."""
    allowed = settings.allowance(report)
    if allowed is None or optional.is_crusade(report.evaluation.root):
        return

    def most(top: Node) -> int:
        if "epic hero" in keywords(top):
            return 1
        doubled = not keywords(top).isdisjoint(("battleline", "dedicated transport"))
        return allowed.copies * (2 if doubled else 1)

    heroes = [top for top in fielded(report) if "epic hero" in keywords(top)]
    others = [top for top in fielded(report) if "epic hero" not in keywords(top)]
    severity: Severity = "error" if allowed.confirmed else "warning"
    yield from copies.too_many_copies(report, heroes, most)
    yield from copies.too_many_copies(report, others, most, severity)


def warlord_is_of_the_army(report: Report) -> Iterator[Problem]:
    """The army's faction is that of the force that bought the detachments."""
    home = settings.detachment_setting(report) or setting(report.settings, sizes.BATTLE_SIZE)
    for top in warlord.warlords(report):
        if _is_ally(top, home):
            message = f"{top.title} is an ally, and the Warlord must be of the army's own faction."
        elif "character" not in keywords(top):
            message = f"{top.title} is no Character, and the Warlord must be one."
        else:
            continue
        yield problem_at(top, f"{message} Choose another.", "warlord")


def _is_ally(top: Node, home: Node | None) -> bool:
    foreign = home is not None and top.option.faction is not home.option.faction
    return foreign or role(top).startswith("allie")


def supreme_commander_leads(report: Report) -> Iterator[Problem]:
    """An ability can demand it, unless another forbids it or the unit is an ally."""
    named, home = warlord.warlords(report), settings.detachment_setting(report)
    due = [
        top
        for top in warlord.characters(report)
        if _says(top, _MUST_LEAD) and not _says(top, _CANNOT_LEAD) and not _is_ally(top, home)
    ]
    if named and due and not set(due) & set(named):
        reported = (p.bound.carrier for p in report.evaluation.problems if p.bound)
        if not any(plain(carrier.option.name) == warlord.WARLORD for carrier in reported):
            message = f"{due[0].title} must be the Warlord. Tick it there, and untick the other."
            yield problem_at(due[0], message, "warlord")


def _says(top: Node, phrase: re.Pattern[str]) -> bool:
    return any(phrase.search(" ".join(text.split())) for _, text in abilities(top))


REWORDINGS: tuple[Rewording, ...] = (
    points_cap,
    detachment_points,
    enhancement_cap,
    disposition_follows_detachments,
    warlord.say_how_to_name_one,
)
RULES: tuple[ArmyRule, ...] = (
    points_of_all_forces,
    fourth_detachment_point,
    copy_limit,
    warlord_is_of_the_army,
    supreme_commander_leads,
    enhancements.bearers_are_eligible,
    enhancements.one_for_each_unit,
    enhancements.no_repeats,
    leaders.leaders_join_listed_units,
    leaders.one_leader_and_one_support,
    leaders.support_is_attached,
)
TENTH_RULES: tuple[ArmyRule, ...] = (
    sizes.points_fit_the_size,
    leaders.leaders_join_listed_units,
    leaders.one_leader_and_one_support,
)
"""Only warnings, and only about what the roster's own data says."""
