"""The third pane: the open unit or force, a unit on offer, the kinds of force, or the roster."""

from typing import Any

from listbuilder.rosters.builder import wording
from listbuilder.rosters.builder.attachments import distinct_titles
from listbuilder.rosters.builder.extras import ContentFilter
from listbuilder.rosters.builder.focus import Focus, anchor, command, link
from listbuilder.rosters.builder.fragments import notes
from listbuilder.rosters.builder.mending import LIMIT
from listbuilder.rosters.builder.options import OptionRows, naming_row
from listbuilder.rosters.builder.rows import Row, draw
from rules_engine.assist.locks import is_locked
from rules_engine.roster.nodes import Node
from rules_engine.roster.offers import Offer, force_offers
from rules_engine.rulesets import Report

Context = dict[str, Any]


def detail(report: Report, focus: Focus, subject: Node | None, force: Node | None) -> Context:
    """The pane's context. `template` names the template that draws it."""
    if focus.faction in report.evaluation.data.headers:
        return _kinds_of_force(report, focus.faction)
    option = force.option.contents.get(focus.preview) if force else None
    if force and option and not option.is_group:
        return _preview(report, Offer(force, option))
    if subject is None:
        return _overview(report)
    options = OptionRows(report, focus, subject)
    shared = {
        "key": anchor(subject.id, "pane"),
        "node_id": subject.id,
        "title": wording.plain(subject.title),
        "points": wording.figure(subject.points),
        "other_costs": wording.other_costs(subject, subject.total_costs),
        "options": draw(options.rows()),
        "switches": options.content.switches("detail"),
        "naming": draw([naming_row(subject)]),
        "duplicate": command("duplicate", node=subject.id),
        "remove": command("remove", node=subject.id),
        **_moves(report, subject),
    }
    return shared | (_force(report, subject) if subject.kind == "force" else _unit(report, subject))


def _unit(report: Report, top: Node) -> Context:
    units = [] if top.missing else report.units_in(top)
    forces = distinct_titles(report.evaluation.forces)
    how_many = Row("count", anchor(top.id), "How many", command("count", node=top.id), top.amount)
    return {
        "template": "rosters/builder/_unit.html",
        "subtitle": wording.plain(top.name if top.source.custom_name else top.role),
        "notes": notes(p for p in report.problems if p.node_id == top.id and not p.option_key),
        "how_many": draw([how_many]) if top.amount > 1 else "",
        "is_locked": is_locked(top),
        "lock": command("lock", node=top.id, value=str(int(not is_locked(top)))),
        "is_missing": top.missing,
        "cards": [(unit, report.unit_facts(unit)) for unit in units],
        "about": "" if units else wording.hint(top),
        "transfers": [
            (title, command("transfer", node=top.id, to=force.id))
            for force, title in forces.items()
            if force is not top.force and force.option.faction is top.option.faction
        ],
    }


def _force(report: Report, force: Node) -> Context:
    return {
        "template": "rosters/builder/_force.html",
        "subtitle": force.option.faction.name,
        "notes": notes(
            p
            for p in report.problems
            if p.node_id == force.id and not p.option_key and not p.category_id
        ),
        "add_units": link(pane="add"),
        "add_force": link(pane="unit", faction=force.option.faction.id),
        "holds_forces": bool(force.forces),
    }


def _moves(report: Report, node: Node) -> Context:
    return {
        name: command("nudge", node=node.id, value=str(by)) if neighbour(report, node, by) else ""
        for name, by in (("move_up", -1), ("move_down", 1))
    }


def neighbour(report: Report, node: Node, by: int) -> Node | None:
    """What is listed just above or below a force, or a unit in its slot."""
    assert node.parent is not None
    if node.kind == "force":
        peers = node.parent.forces
    else:
        slots = (slot.selections for slot in report.slots(node.force) if node in slot.selections)
        peers = list(next(slots, (node,)))
    place = peers.index(node) + by
    return peers[place] if 0 <= place < len(peers) else None


def _preview(report: Report, offer: Offer) -> Context:
    units = report.units_in(offer.preview)
    return {
        "template": "rosters/builder/_preview.html",
        "key": anchor("preview", offer.key),
        "title": wording.plain(offer.name),
        "subtitle": wording.plain(offer.carrier.role),
        "points": wording.figure(offer.points),
        "other_costs": wording.other_costs(offer.parent, offer.costs),
        "why": wording.plain(offer.blocked),
        "comes_with": wording.gear(offer.preview),
        "cards": [(unit, []) for unit in units],
        "about": "" if units else wording.hint(offer.preview),
        "add": command("add", node=offer.parent.id, key=offer.key),
    }


def _kinds_of_force(report: Report, catalogue_id: str) -> Context:
    evaluation, content = report.evaluation, ContentFilter(report)
    places = {force: f"In {title}" for force, title in distinct_titles(evaluation.forces).items()}
    places[evaluation.root] = "As a force of its own"
    # A roster that nests its forces goes on doing so; any other adds them side by side.
    places = dict(sorted(places.items(), key=lambda place: not place[0].forces))
    lists = [
        (heading, sorted(kinds, key=lambda kind: bool(kind["why"])))
        for parent, heading in places.items()
        if (kinds := [_kind(o) for o in force_offers(parent, catalogue_id) if content.shows(o)])
    ]
    return {
        "template": "rosters/builder/_kinds_of_force.html",
        "key": "kinds-of-force",
        "title": "Add a force",
        "factions": evaluation.data.factions,
        "faction_id": catalogue_id,
        "lists": lists,
        "switches": content.switches("detail"),
    }


def _kind(offer: Offer) -> Context:
    parent, option = offer.parent, offer.option
    return {
        "id": anchor(parent.id, option.key),
        "name": wording.plain(offer.name),
        "why": wording.plain(offer.blocked),
        "add": command("add-force", node=parent.id, key=option.entry_id, to=option.faction.id),
    }


def _overview(report: Report) -> Context:
    evaluation = report.evaluation
    points_id = evaluation.root.tree.points_id
    limits = [
        {
            "id": anchor("", LIMIT if kind.id == points_id else kind.id),
            "label": "Points limit" if kind.id == points_id else f"{kind.name.strip()} limit",
            "value": _limit(report.roster.limits.get(kind.id, -1)),
            "edit": command("limit", key=kind.id),
        }
        for kind in sorted(evaluation.cost_types.values(), key=lambda kind: kind.id != points_id)
        if kind.id == points_id or not kind.hidden or kind.id in report.roster.limits
    ]
    return {
        "template": "rosters/builder/_overview.html",
        "key": "overview",
        "title": "This roster",
        "subtitle": evaluation.data.name,
        "limits": limits,
    }


def _limit(value: float) -> str:
    return wording.figure(value).replace(",", "") if value >= 0 else ""
