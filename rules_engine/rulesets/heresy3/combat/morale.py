"""What follows an attack: Checks, the statuses that they bring, and a vehicle exploding."""

from __future__ import annotations

from collections.abc import Callable, Iterator

from rules_engine.combat.plan import Branch, Stage, Update, Wound, once
from rules_engine.combat.rolls import Roll, Then, at_least
from rules_engine.rulesets.heresy3.combat import charts
from rules_engine.rulesets.heresy3.combat.body import Body, settled
from rules_engine.rulesets.heresy3.combat.fray import Clash
from rules_engine.rulesets.heresy3.combat.harm import TARGET, Tag
from rules_engine.rulesets.heresy3.combat.planning import Draft
from rules_engine.rulesets.heresy3.combat.vocabulary import NEVER, Rules

Due = tuple[str, int, tuple[str, ...]]
"""A status, the value to check against, and the reasons."""

_CAUSES = {"Panic": "Routed", "Pinning": "Pinned", "Suppressive": "Suppressed", "Stun": "Stunned"}
SETTLE = Update(lambda state: Clash(settled(state.target), settled(state.attacker), state.score))


def gains(side: int, status: str) -> Then:
    return (Wound(Tag(side, frozenset({("Gains", status)}))),)


def can_check(draft: Draft, body: Body, *stats: str) -> bool:
    """Whether Checks are wanted, and this unit makes them."""
    squad = body.squad
    if not draft.on("morale") or squad.vehicle:
        return False
    if "malefic" in squad.types:
        draft.unknown.append("Malefic (wounds in place of statuses)")
    if not squad.takes_statuses:
        return False
    if all(stat in group.stats for group in squad.groups for stat in stats):
        return True
    draft.notes.append(f"{squad.name} makes no Checks without its {' and '.join(stats)}.")
    return False


def morale_sub_phase(body: Body) -> Branch:
    """One Check for each status, Routed first."""
    squad = body.squad
    medic = squad.rules.score("Medic") if squad.rules.has("Surgical Suite") else NEVER

    def stages(due: tuple[Due, ...]) -> Iterator[Stage]:
        for place, (status, value, why) in enumerate(due):
            check = _check(status, value, why)
            if place == 0 and medic < NEVER:
                eased = _check(status, value + 2, (*why, "Surgical Suite: 2 off the roll"))
                check = at_least("Recovery", medic, (eased,), (check,), ["Surgical Suite"])
            yield Branch(_routed, _unless_routed(once("Morale", check)))

    return Branch(lambda state: tuple(_due(body, state)), stages)


def _routed(state: Clash) -> bool:
    return ("Gains", "Routed") in state.target.tags


def _unless_routed(stage: Stage) -> Callable[[bool], list[Stage]]:
    return lambda routed: [] if routed else [stage]


def _check(status: str, value: int, why: tuple[str, ...]) -> Roll:
    step = "Leadership Check" if status == "Routed" else f"Cool Check ({status})"
    return charts.check(step, value, (), gains(TARGET, status), list(why))


def _due(body: Body, state: Clash) -> Iterator[Due]:
    squad, standing = body.squad, state.target
    if body.wiped(standing) or "Routed" in standing.statuses:
        return
    counts, caused = body.counts(standing), Rules(standing.tags)
    share = 2 if squad.rules.has("Auxilia Vexilla") else 4
    mauled = body.slain(standing) * share >= sum(squad.counts)
    heavy = all("heavy" in group.types for group, _ in squad.living(counts))
    for rule, status in _CAUSES.items():
        why = [f"{rule} ({caused.level(rule)})"] * caused.has(rule)
        if status == "Routed":
            why += [f"It lost {100 // share}% of its models or more"] * mauled
            name, value = "Leadership", squad.for_check("Ld", counts)
        else:
            why += ["Heavy: +1 Cool"] * (heavy and bool(why))
            name, value = "Cool", squad.for_check("CL", counts)
        if why and status not in standing.statuses:
            bonus = heavy and status != "Routed"
            yield status, value + bonus - caused.level(rule), (f"{name} {value}", *why)


def explosions(body: Body) -> Iterator[Stage]:
    """For a lone model with Explodes (X). `aftermath.explosion` plans the blast."""
    score = body.squad.rules.score("Explodes")
    if score == NEVER or body.squad.counts != (1,):
        return
    tag = Wound(Tag(TARGET, frozenset({("Explodes", 0)})))
    die = once("Explodes", at_least("Explodes", score, (tag,), (), [f"Explodes ({score}+)"]))
    yield Branch(lambda state: body.wiped(state.target), lambda gone: [die] if gone else [])
