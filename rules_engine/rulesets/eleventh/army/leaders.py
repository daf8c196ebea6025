"""Leader and Support units, and the bodyguard units that they are attached to."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from rules_engine.roster import associations, scopes
from rules_engine.roster.nodes import Node
from rules_engine.roster.problems import Problem, Severity, problem_at
from rules_engine.rulesets.base import Attachment, Report
from rules_engine.rulesets.eleventh.army import leader_text
from rules_engine.rulesets.eleventh.army.abilities import KINDS, abilities
from rules_engine.rulesets.eleventh.army.unit_names import answers_to, meaning
from rules_engine.rulesets.muster.lookup import fielded, keywords, listed

ATTACHED_TO = "attached-to"
"""The association by which a leader's top-level selection points at its bodyguard's."""


@dataclass(frozen=True)
class Leader:
    """What a unit's abilities say of it as a Leader or Support."""

    kind: str
    joins: tuple[str, ...]
    """The units it may join as the data writes them; none if its text cannot be read."""
    certain: bool
    """Whether every one of those is a unit that the data has, so that the list can be enforced."""


def bodyguard_of(top: Node) -> Node | None:
    """The unit that this one is attached to."""
    return next(iter(associations.targets(top, ATTACHED_TO)), None)


def attached_to(top: Node) -> list[Node]:
    """The Leader and Support units attached to this one, in roster order."""
    near = dict.fromkeys(scopes.attached(top))
    return sorted((other for other in near if bodyguard_of(other) is top), key=lambda n: n.order)


def attached_unit(top: Node) -> list[Node]:
    """All that fights as one unit with this one: the bodyguard first, then those who joined it."""
    bodyguard = bodyguard_of(top) or top
    return [bodyguard, *(other for other in attached_to(bodyguard) if other is not bodyguard)]


def as_leader(top: Node) -> Leader | None:
    """None for a unit that joins no other."""
    if "leader" not in top.cache:
        top.cache["leader"] = _read_leader(top)
    found: Leader | None = top.cache["leader"]
    return found


def _read_leader(top: Node) -> Leader | None:
    named = {name for name, _ in abilities(top) if name in KINDS}
    readings = [leader_text.read(text) for _, text in abilities(top)]
    replacing = [reading for reading in readings if reading.replaces]
    joins = tuple(dict.fromkeys(name for each in replacing or readings for name in each.joins))
    if not named and not joins:
        return None
    certain = bool(joins) and all(meaning(top.option.faction, name) for name in joins)
    return Leader("Support" if "support" in named else "Leader", joins, certain)


def may_join(top: Node, bodyguard: Node) -> bool:
    """Whether the text of either unit allows it."""
    leader, faction = as_leader(top), top.option.faction
    if leader is None or bodyguard is top or as_leader(bodyguard):
        return False
    if any(answers_to(bodyguard, name, faction) for name in leader.joins):
        return True
    own = {meaning(faction, name) for name in leader.joins} - {None}
    readings = [leader_text.read(text) for _, text in abilities(bodyguard)]
    return any(
        any(meaning(faction, name) in own for name in reading.stands_in_for)
        or any(answers_to(top, name, faction) for name in reading.welcomes)
        for reading in readings
    )


def candidates(report: Report, top: Node) -> list[Node]:
    """The units that it may join; any that is no Character if its text cannot be read."""
    leader = as_leader(top)
    if leader and not leader.joins:
        return [o for o in fielded(report) if o is not top and "character" not in keywords(o)]
    return [other for other in fielded(report) if may_join(top, other)]


def attachments(report: Report, node: Node) -> list[Attachment]:
    is_top = node.kind == "selection" and node.top is node
    leader = as_leader(node) if is_top and not report.ruleset.is_setting(node) else None
    if leader is None:
        return []
    chosen = associations.targets(node, ATTACHED_TO)
    offered = tuple(dict.fromkeys((*candidates(report, node), *chosen)))
    note = f"Can join {_choices(leader)}." if leader.joins else _unread(leader)
    label = "Supports" if leader.kind == "Support" else "Leads"
    return [Attachment(ATTACHED_TO, label, offered, tuple(chosen), 1, note)]


def _choices(leader: Leader) -> str:
    return listed((name.title() if name.isupper() else name for name in leader.joins), "or")


def _unread(leader: Leader) -> str:
    return f"Its {leader.kind} ability lists no units that Rollcall can read: check the datasheet."


def leaders_join_listed_units(report: Report) -> Iterator[Problem]:
    for top in fielded(report):
        chosen = associations.targets(top, ATTACHED_TO)
        if not chosen:
            continue
        leader = as_leader(top)
        if len(chosen) > 1:
            yield problem_at(top, f"{top.title} can join only one unit. Choose one.", ATTACHED_TO)
        elif leader is None:
            message = f"{top.title} has no Leader or Support ability. Detach it."
            yield problem_at(top, message, ATTACHED_TO, "warning")
        elif not leader.joins:
            yield problem_at(top, _unread(leader), ATTACHED_TO, "warning")
        elif not may_join(top, chosen[0]):
            message = f"{top.title} cannot join {chosen[0].title}. Attach it to {_choices(leader)}."
            sure = leader.certain and not report.approximate
            yield problem_at(top, message, ATTACHED_TO, "error" if sure else "warning")


def one_leader_and_one_support(report: Report) -> Iterator[Problem]:
    """Some abilities allow a second on terms that only their prose gives; that is just noted."""
    for bodyguard in fielded(report):
        joined = attached_to(bodyguard)
        for kind in ("Leader", "Support") if len(joined) > 1 else ():
            alike = [top for top in joined if (own := as_leader(top)) and own.kind == kind]
            if len(alike) < 2:
                continue
            start = f"{listed(top.title for top in alike)} are attached to {bodyguard.title}"
            if len(alike) - sum(map(_shares, (bodyguard, *alike))) < 2:
                message = f"{start}. An ability allows that on its own terms: check that they hold."
                yield problem_at(alike[-1], message, "one-leader", "info")
            else:
                message = f"{start}, which takes one {kind} unit. Detach one."
                severity: Severity = "warning" if report.approximate else "error"
                yield problem_at(alike[-1], message, "one-leader", severity)


def _shares(top: Node) -> bool:
    return any(leader_text.read(text).shares for _, text in abilities(top))


def support_is_attached(report: Report) -> Iterator[Problem]:
    for top in fielded(report):
        leader = as_leader(top)
        if leader and leader.kind == "Support" and bodyguard_of(top) is None:
            if not leader.joins or any(may_join(top, other) for other in fielded(report)):
                advice = "Choose the unit that it supports."
            else:
                advice = f"Add {_choices(leader)}, and attach it."
            message = f"{top.title} is a Support unit and must be attached. {advice}"
            yield problem_at(top, message, "support", "error" if leader.joins else "warning")
