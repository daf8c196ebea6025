"""Which unit each leader of a text list is attached to."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace

from rules_engine.catalogue.game_data import GameData
from rules_engine.formats.text import names
from rules_engine.roster.model import Force, Roster
from rules_engine.roster.nodes import Node
from rules_engine.rulesets import Report, check

_WHICH = re.compile(r" ?(?:#|\[)(\d{1,4})\]?$")


@dataclass(frozen=True)
class Claim:
    """A unit's line `Leading Boyz`, `Attached to Warboss` or `Attached as: Leader`."""

    node_id: str
    line: int
    verb: str
    text: str
    group: int = 0
    """Which of the official app's attached units it stands in."""


def attach(roster: Roster, data: GameData, claims: list[Claim]) -> tuple[Roster, list[str]]:
    """The roster with its leaders attached, and a note on each that could not be."""
    if not claims:
        return roster, []
    report = check(roster, data)
    links: dict[str, list[tuple[str, str]]] = defaultdict(list)
    notes = []
    for claim, leader, unit in _pairs(report, claims):
        kind = _association(report, leader, unit) if unit else None
        if unit and kind is None and claim.verb == "attached to":
            leader, unit = unit, leader
            kind = _association(report, leader, unit)
        if unit is None or kind is None:
            target = unit.name if unit else claim.text
            notes.append(f"Line {claim.line}: {leader.name} could not be attached to {target}.")
        elif (kind, unit.id) not in links[leader.id]:
            links[leader.id].append((kind, unit.id))
    return replace(roster, forces=tuple(_linked(force, links) for force in roster.forces)), notes


def _pairs(report: Report, claims: list[Claim]) -> Iterator[tuple[Claim, Node, Node | None]]:
    node = report.evaluation.node
    named: dict[str, list[Node]] = defaultdict(list)
    for top in report.evaluation.selections:
        for form in {
            names.form(top.name),
            names.form(names.bare(top.option.name)),
            names.form(top.option.name),
        }:
            named[form].append(top)
    guards = {c.group: c for c in claims if c.verb == "attached as" and _is_bodyguard(c)}
    answers = {
        (c.node_id, names.form(_WHICH.sub("", c.text))) for c in claims if c.verb == "attached to"
    }
    joined: set[tuple[str, str]] = set()
    paired: set[str] = set()
    for claim in sorted(claims, key=lambda each: each.verb == "attached to"):
        own = node(claim.node_id)
        if claim.verb == "attached as":
            if not _is_bodyguard(claim):
                guard = guards.get(claim.group)
                yield claim, own, node(guard.node_id) if guard else None
        elif claim.verb != "attached to" or own.id not in paired:
            which = _WHICH.search(claim.text)
            found = named.get(names.form(_WHICH.sub("", claim.text)), [])
            found = found[int(which[1]) - 1 :][:1] if which else found
            other = min(
                (top for top in found if top is not own),
                key=lambda top: (
                    (top.id, names.form(own.name)) not in answers,
                    (claim.verb, top.id) in joined,
                ),
                default=None,
            )
            if other:
                joined.add((claim.verb, other.id))
                paired.add(other.id)
            yield claim, own, other


def _is_bodyguard(claim: Claim) -> bool:
    return claim.text.casefold().startswith("bodyguard")


def _association(report: Report, leader: Node, unit: Node) -> str | None:
    """The kind of attachment that offers the unit; else the ruleset's, which will then object."""
    offered = (each for each in report.attachments(leader) if unit in each.candidates)
    found = next(offered, None) or next(iter(report.ruleset.attachments(report, leader)), None)
    return found.association_id if found else None


def _linked(force: Force, links: dict[str, list[tuple[str, str]]]) -> Force:
    selections = tuple(
        replace(top, associations=tuple(dict.fromkeys((*top.associations, *links[top.id]))))
        for top in force.selections
    )
    forces = tuple(_linked(child, links) for child in force.forces)
    return replace(force, selections=selections, forces=forces)
