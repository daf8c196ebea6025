"""The army-building rules of 9th edition that its data leaves out."""

from __future__ import annotations

from collections.abc import Iterator

from rules_engine.roster import slots
from rules_engine.roster.arithmetic import figure
from rules_engine.roster.nodes import Node
from rules_engine.roster.problems import Problem, Severity, problem_at
from rules_engine.rulesets.base import Report
from rules_engine.rulesets.muster import copies, sizes, warlord
from rules_engine.rulesets.muster.judging import ArmyRule, Rewording, judge, reworded
from rules_engine.rulesets.muster.lookup import keywords, plain, role
from rules_engine.rulesets.ninth.army import settings
from rules_engine.rulesets.ninth.army.detachments import (
    command_points,
    detachments,
    kind,
    title,
    unbound,
    units_in,
)

_OUTSIDERS = frozenset(
    (
        "faction unaligned",
        "agent of the imperium",
        "faction agents of the imperium",
        "agent of chaos",
    )
)
_TRANSPORT = "dedicated transport"


def problems(report: Report) -> list[Problem]:
    """8th-edition rosters are judged by their data alone."""
    rules = () if report.approximate else RULES
    return judge(report, REWORDINGS, rules)


def transports_need_infantry(report: Report, problem: Problem) -> Problem:
    """The data says only that the slot allows none."""
    bound = problem.bound
    slot = slots.chart(bound.carrier.force).get(problem.category_id) if bound else None
    if report.approximate or not bound or not slot or bound.is_minimum:
        return problem
    if plain(slot.name) != _TRANSPORT:
        return problem
    return reworded(problem, _transport_message(bound.actual, bound.limit))


def _transport_message(count: float, most: float) -> str:
    return (
        f"Dedicated Transports: {figure(count)} of at most {figure(most)}, one for each Infantry "
        "unit. Add Infantry to this detachment, or remove a transport."
    )


def one_transport_for_each_infantry_unit(report: Report) -> Iterator[Problem]:
    for force in detachments(report):
        for slot in slots.chart(force).values():
            if slot.selections and not slot.bounds and plain(slot.name) == _TRANSPORT:
                infantry = sum("infantry" in keywords(top) for top in units_in(report, force))
                if len(slot.selections) > infantry:
                    message = _transport_message(len(slot.selections), infantry)
                    yield problem_at(force, message, "dedicated-transports")


def detachments_fit_the_size(report: Report) -> Iterator[Problem]:
    size, allowed = settings.battle_size(report), settings.allowance(report)
    forces = detachments(report)
    if size and allowed and len(forces) > allowed.detachments:
        message = (
            f"Detachments: {len(forces)} of at most {allowed.detachments} at {size.name}. "
            "Remove one, or choose a larger battle size."
        )
        severity: Severity = "error" if allowed.detachments_confirmed else "warning"
        yield problem_at(forces[-1], message, "detachment-limit", severity)


def combat_patrol_is_one_patrol(report: Report) -> Iterator[Problem]:
    severity, forces = settings.matched_play_severity(report), detachments(report)
    if severity and len(forces) == 1 and settings.battle_size(report) == settings.COMBAT_PATROL:
        units = units_in(report, forces[0])
        knights = all("knight" in " ".join(keywords(top)) for top in units)
        name = kind(forces[0])
        if not name.endswith("patrol") and not (knights and name == "super heavy"):
            message = (
                "A matched-play Combat Patrol is one Patrol Detachment. "
                "Use a Patrol, or choose a larger battle size."
            )
            yield problem_at(forces[0], message, "combat-patrol", severity)


def command_points_are_not_overspent(report: Report) -> Iterator[Problem]:
    left = command_points(report)
    if left is not None and left < 0 and settings.allowance(report) and not unbound(report):
        message = (
            f"Command points: {figure(-left)} more spent than the army starts with. "
            "Drop a stratagem, a relic or a detachment."
        )
        yield problem_at(report.evaluation.root, message, "command-points")


def matched_play_is_battle_forged(report: Report) -> Iterator[Problem]:
    if settings.matched_play_severity(report) == "error":
        for force in unbound(report):
            message = "Matched play takes no Unbound army. Use detachments, or another game type."
            yield problem_at(force, message, "battle-forged")


def _faction_keywords(report: Report, force: Node) -> list[frozenset[str]]:
    """Each unit's. Those that may join anyone, or that the data gives none, are left out."""
    held = (keywords(top) for top in units_in(report, force))
    found = (
        frozenset(word.removeprefix("faction ") for word in words if word.startswith("faction "))
        for words in held
        if words.isdisjoint(_OUTSIDERS)
    )
    return [words for words in found if words]


def detachments_share_a_faction(report: Report) -> Iterator[Problem]:
    """Data omits keywords here and there, so a detachment has any that one of its units has."""
    shared: frozenset[str] | None = None
    for force in detachments(report):
        if words := frozenset[str]().union(*_faction_keywords(report, force)):
            if shared is not None and shared.isdisjoint(words):
                message = (
                    f"{title(force)} shares no Faction keyword with the rest of the army, so the "
                    "army is not Battle-forged. Replace it with allies that do."
                )
                severity = settings.matched_play_severity(report) or "warning"
                yield problem_at(force, message, "shared-faction", severity)
            else:
                shared = words if shared is None else shared & words


def warlord_is_a_character(report: Report) -> Iterator[Problem]:
    able = warlord.characters(report)
    for top in warlord.warlords(report):
        if role(top) == "fortification" or kind(top.force) == "fortification network":
            yield problem_at(top, "A Fortification cannot be Warlord. Choose another.", "warlord")
        elif able and top not in able:
            message = f"The Warlord must be a Character. Choose one, such as {able[0].title}."
            yield problem_at(top, message, "warlord")


def copy_limit(report: Report) -> Iterator[Problem]:
    """Three of a datasheet in matched play, or two in a late Incursion."""
    if severity := settings.matched_play_severity(report):
        small = settings.is_late(report) and settings.battle_size(report) == settings.INCURSION
        units = (top for force in detachments(report) for top in units_in(report, force))
        limited = (top for top in units if role(top) not in ("troops", _TRANSPORT))
        yield from copies.too_many_copies(
            report, limited, lambda _: 2 if small else 3, severity, _datasheet
        )


def _datasheet(top: Node) -> str:
    return "Daemon Prince" if "daemon prince" in keywords(top) else top.option.name


REWORDINGS: tuple[Rewording, ...] = (warlord.say_how_to_name_one, transports_need_infantry)
RULES: tuple[ArmyRule, ...] = (
    sizes.points_fit_the_size,
    detachments_fit_the_size,
    combat_patrol_is_one_patrol,
    command_points_are_not_overspent,
    matched_play_is_battle_forged,
    detachments_share_a_faction,
    one_transport_for_each_infantry_unit,
    warlord_is_a_character,
    copy_limit,
)
