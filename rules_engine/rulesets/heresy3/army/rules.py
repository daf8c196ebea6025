"""The army-building rules of the Crusade chart that its data leaves out or words obscurely."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from rules_engine.roster import slots
from rules_engine.roster.arithmetic import TOLERANCE, figure
from rules_engine.roster.nodes import Node
from rules_engine.roster.problems import Problem, problem_at
from rules_engine.rulesets.base import Report
from rules_engine.rulesets.heresy3.army import chart, shares
from rules_engine.rulesets.muster import copies
from rules_engine.rulesets.muster.judging import (
    ArmyRule,
    Rewording,
    capped_cost,
    data_says_too_many,
    judge,
    reworded,
)
from rules_engine.rulesets.muster.lookup import contents, fielded, is_codex, keywords, plain, role

_WARLORD_POINTS = 3000
_HOW_TO_UNLOCK = {
    "Auxiliary": "Fill another Command slot, or have High Command unlock an Auxiliary",
    "Apex": "Fill a High Command slot and have it unlock an Apex",
    "Tank": "Have a High Command unit unlock Tank detachments",
}
_ONCE_A_DETACHMENT = ("master sergeant", "logistical benefit")


def problems(report: Report) -> list[Problem]:
    return judge(report, REWORDINGS, RULES)


def leave_unlocks_to_the_rule(report: Report, problem: Problem) -> Problem | None:
    """The data speaks of spending `Auxiliary Detachment(s)`."""
    force = problem.bound.carrier if problem.bound else None
    counted = force is not None and force.parent is report.evaluation.root and force.option.children
    return None if counted and capped_cost(problem) in chart.UNLOCKED else problem


def detachments_are_unlocked(report: Report) -> Iterator[Problem]:
    for each in chart.unlocks(report):
        if each.used > each.available + TOLERANCE:
            message = (
                f"{each.kind} detachments: {figure(each.used)} taken, {figure(each.available)} "
                f"unlocked. {_HOW_TO_UNLOCK[each.kind]}; or remove a detachment."
            )
            yield problem_at(each.force, message, "unlocks")


def full_slots(report: Report, problem: Problem) -> Problem:
    """The data says `not allowed with your other choices` of a slot that a detachment lacks."""
    bound = problem.bound
    if bound is None or bound.is_minimum or not bound.is_local:
        return problem
    force = bound.carrier.force
    slot = slots.chart(force).get(problem.category_id)
    if slot is None:
        return problem
    start = (
        f"{slot.name} in {force.title}: {figure(bound.actual)} of at most {figure(bound.limit)}."
    )
    if bound.limit == 0:
        start = f"{force.title} has no {slot.name} slot."
    if chart.is_prime(slot):
        return reworded(problem, f"{start} Untick Prime Unit on a unit.")
    return reworded(problem, f"{start} Move a unit to a detachment with a free slot for it.")


def no_slot_is_said_once(report: Report, problem: Problem) -> Problem | None:
    """A closed slot is both over its maximum of 0 and hidden; the unit's own problem says it."""
    bound = problem.bound
    slot = slots.chart(bound.carrier.force).get(problem.category_id) if bound else None
    return None if slot and slot.hidden and slot.selections else problem


def locked_detachments(report: Report, problem: Problem) -> Problem | None:
    bound = problem.bound
    force = bound.carrier if bound else report.evaluation.find(problem.node_id)
    if force is None or force.kind != "force":
        return problem
    if chart.kind(force) == "warlord" and shares.army_size(report) < _WARLORD_POINTS:
        about_size = bound is not None or str(_WARLORD_POINTS) in problem.message
        return None if about_size else problem
    if (
        bound
        and not bound.is_minimum
        and not bound.limit
        and bound.constraint.query.field == "forces"
    ):
        message = f"Nothing in the army unlocks {force.name}. Add the unit that does, or remove it."
        return reworded(problem, message)
    holder = force.parent if force.parent and force.parent.kind == "force" else force
    if problem.rule == "hidden" and force.option.faction is not holder.option.faction:
        message = f"{force.title} must use the {holder.option.faction.name} army list. Replace it."
        return replace(problem, severity="error", message=message)
    return problem


def warlords_need_a_large_game(report: Report) -> Iterator[Problem]:
    if shares.army_size(report) < _WARLORD_POINTS:
        units = [top for top in fielded(report) if role(top) == "warlord"]
        for node in chart.detachments(report, "warlord") or units:
            message = (
                f"{node.title} needs a game of {_WARLORD_POINTS} points or more. "
                "Raise the limit, or remove it."
            )
            limited = report.evaluation.points_limit is not None
            yield problem_at(node, message, "warlord-size", "error" if limited else "warning")


def warlord_detachment_holds_a_paragon(report: Report) -> Iterator[Problem]:
    for force in chart.detachments(report, "warlord"):
        units = chart.units_in(report, force)
        led = any(role(top) == "warlord" or _has_word(top, "paragon") for top in units)
        if units and not led and not _data_asks_for_more(report, force):
            yield problem_at(force, f"{force.title} must hold a Paragon. Add one.", "paragon")


def no_empty_detachment(report: Report) -> Iterator[Problem]:
    for force in chart.detachments(report):
        empty = all(report.ruleset.is_setting(top) for top in force.children)
        if empty and chart.kind(force) and not _data_asks_for_more(report, force):
            advice = "Add a unit" if chart.kind(force) == "primary" else "Add a unit, or remove it"
            yield problem_at(force, f"{force.title} is empty. {advice}.", "empty-detachment")


def _data_asks_for_more(report: Report, force: Node) -> bool:
    return any(
        problem.node_id == force.id and problem.category_id and problem.bound.is_minimum
        for problem in report.evaluation.problems
        if problem.bound
    )


def one_primary_detachment(report: Report) -> Iterator[Problem]:
    """Special charts have detachments of other kinds, and see to their own."""
    kinds = {chart.kind(force) for force in chart.detachments(report)}
    short = (p.bound for p in report.evaluation.problems if p.bound and p.bound.is_minimum)
    asked = any(bound.carrier.kind == "force" for bound in short)
    if report.evaluation.forces and kinds.isdisjoint(("", "primary")) and not asked:
        message = "The army has no Primary Detachment. Add one, of a faction that can field it."
        yield problem_at(report.evaluation.root, message, "primary")


def single_detachments(report: Report) -> Iterator[Problem]:
    """Community data has these limits; a codex has only the slots."""
    for kind in ("primary", "warlord", "lord of war") if is_codex(report) else ():
        for force in chart.detachments(report, kind)[1:]:
            yield problem_at(force, f"An army takes one {force.name}. Remove this one.", kind)


def factions_of_detachments(report: Report) -> Iterator[Problem]:
    primary = next(iter(chart.detachments(report, "primary")), None)
    if primary is None:
        return
    own = primary.option.faction
    allied = chart.detachments(report, "allied")
    for force in allied:
        if force.option.faction is own:
            message = f"Allies must be of another faction than {own.name}. Replace this detachment."
            yield problem_at(force, message, "allied-faction")
    parents = {own, *(force.option.faction for force in allied)}
    for force in report.evaluation.root.forces:
        kind, faction = chart.kind(force), force.option.faction
        stray = kind in ("auxiliary", "apex") and faction not in parents
        if stray or (kind == "warlord" and faction is not own):
            message = f"{force.title} must use the army list of {own.name}. Replace it."
            yield problem_at(force, message, "detachment-faction")


def unique_models_appear_once(report: Report) -> Iterator[Problem]:
    units = (top for top in fielded(report) if _has_word(top, "unique"))
    yield from copies.too_many_copies(report, units, lambda _: 1)


def _has_word(top: Node, word: str) -> bool:
    return any(name == word or name.startswith(f"{word} model") for name in keywords(top))


def advantages_once_a_detachment(report: Report) -> Iterator[Problem]:
    taken: dict[tuple[Node, str], list[Node]] = {}
    for top in fielded(report):
        prime = chart.prime_choice(top)
        for node in contents(prime) if prime else ():
            if (name := plain(node.option.name)) in _ONCE_A_DETACHMENT:
                taken.setdefault((top.force, name), []).append(node)
    for nodes in taken.values():
        if len(nodes) > 1 and not data_says_too_many(report, nodes):
            message = f"A detachment takes {nodes[0].name} once. Choose another advantage here."
            yield problem_at(nodes[-1], message, "prime-advantage")


REWORDINGS: tuple[Rewording, ...] = (
    leave_unlocks_to_the_rule,
    shares.leave_shares_to_the_rules,
    no_slot_is_said_once,
    full_slots,
    locked_detachments,
)
RULES: tuple[ArmyRule, ...] = (
    one_primary_detachment,
    single_detachments,
    no_empty_detachment,
    detachments_are_unlocked,
    factions_of_detachments,
    warlords_need_a_large_game,
    warlord_detachment_holds_a_paragon,
    shares.lords_take_a_quarter,
    shares.allies_take_a_half,
    unique_models_appear_once,
    advantages_once_a_detachment,
)
