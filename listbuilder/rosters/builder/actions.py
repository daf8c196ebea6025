"""What each control of the builder does to a roster.

A step is sent as a change (`by`) and not as a total, so that quick clicks add up.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace

from django.http import QueryDict

from listbuilder.rosters.assist import proposals
from listbuilder.rosters.builder import extras, wording
from listbuilder.rosters.builder.detail import neighbour
from listbuilder.rosters.models import NAME_LENGTH
from rules_engine.assist import locks
from rules_engine.errors import RefusedEdit
from rules_engine.roster import edits
from rules_engine.roster.model import Roster
from rules_engine.roster.nodes import Node
from rules_engine.roster.offers import Offer
from rules_engine.rulesets import Report

NOTES_LENGTH = 10_000
HIGHEST_LIMIT = 1_000_000


@dataclass(frozen=True)
class Outcome:
    roster: Roster
    label: str
    """What undo would take back."""
    made: str = ""
    """The selection or force to open next."""


class Order:
    """One posted command, and the roster that it is for."""

    def __init__(self, report: Report, form: QueryDict) -> None:
        self.report, self.roster, self.data = report, report.roster, report.evaluation.data
        self.node_id, self.key = form.get("node", ""), form.get("key", "")
        self.to, self.by = form.get("to", ""), form.get("by", "")
        self.value = form.get("value", "").replace("\0", "").strip()

    @property
    def node(self) -> Node:
        return self.report.evaluation.node(self.node_id)

    @property
    def title(self) -> str:
        return wording.plain(self.node.title)

    def text(self, longest: int) -> str:
        if len(self.value) > longest:
            raise RefusedEdit(f"That is too long: the limit is {longest:,} characters.")
        return self.value

    def amount(self, offer: Offer, now: int) -> int:
        """A typed amount may break a limit; a step stops at one, and says which."""
        if not self.by:
            return _whole(self.value)
        step = max(1, offer.option.step)
        if _whole(self.by) < 0:
            return max(0, now - min(step, max(0, offer.amount - offer.minimum)))
        if offer.blocked:
            raise RefusedEdit(wording.plain(offer.blocked))
        return now + step


def _whole(text: str) -> int:
    try:
        return int(text or "0")
    except ValueError:
        raise RefusedEdit("An amount is a whole number, such as 5.") from None


def _add(order: Order) -> Outcome:
    if order.node.kind != "force":
        raise RefusedEdit("Units are added to a force.")
    roster, made = edits.select(order.roster, order.data, order.node_id, order.key)
    name = next((s.name for s in roster.all_selections() if s.id == made), "a unit")
    return Outcome(roster, f"Add {wording.plain(name)}", made)


def _amount(order: Order) -> Outcome:
    option = order.node.option.contents.get(order.key)
    if option is None:
        raise RefusedEdit(f"{order.title} has no such option.")
    offer = Offer(order.node, option)
    amount = order.amount(offer, offer.amount)
    roster = edits.set_amount(order.roster, order.data, order.node_id, order.key, amount)
    verb = "Add" if amount > offer.amount else "Remove"
    return Outcome(roster, f"{verb} {wording.plain(offer.name)}")


def _count(order: Order) -> Outcome:
    node = order.node
    assert node.parent is not None
    amount = order.amount(Offer(node.parent, node.option), node.amount)
    roster = edits.set_count(order.roster, order.data, node.id, amount, swap=True)
    return Outcome(roster, f"{'Add' if amount > node.amount else 'Remove'} {order.title}")


def _split(order: Order) -> Outcome:
    roster, made = edits.split(order.roster, order.data, order.node_id)
    return Outcome(roster, f"Set one {order.title} apart", made)


def _duplicate(order: Order) -> Outcome:
    roster, made = edits.duplicate(order.roster, order.data, order.node_id)
    return Outcome(roster, f"Duplicate {order.title}", made)


def _remove(order: Order) -> Outcome:
    return Outcome(edits.remove(order.roster, order.data, order.node_id), f"Remove {order.title}")


def _nudge(order: Order) -> Outcome:
    node, roster, by = order.node, order.roster, 1 if _whole(order.value) > 0 else -1
    if other := neighbour(order.report, node, by):
        first, second = (other, node) if by > 0 else (node, other)
        roster = edits.move(roster, order.data, first.id, second.id)
    return Outcome(roster, f"Move {order.title}")


def _move(order: Order) -> Outcome:
    roster = edits.move(order.roster, order.data, order.node_id, order.to)
    return Outcome(roster, f"Move {order.title}")


def _transfer(order: Order) -> Outcome:
    roster = edits.transfer(order.roster, order.data, order.node_id, order.to)
    return Outcome(roster, f"Move {order.title}")


def _describe(order: Order) -> Outcome:
    """The name, or with the key `notes` the notes, of a node or (with none) of the roster."""
    roster, data, node_id = order.roster, order.data, order.node_id
    if order.key == "notes":
        notes = order.text(NOTES_LENGTH)
        if node_id:
            return Outcome(edits.customise(roster, data, node_id, notes=notes), "Edit notes")
        return Outcome(replace(roster, notes=notes), "Edit notes")
    name = order.text(NAME_LENGTH)
    if node_id:
        return Outcome(edits.customise(roster, data, node_id, name=name), f"Rename {order.title}")
    if not name:
        raise RefusedEdit("A roster needs a name.")
    return Outcome(replace(roster, name=name), "Rename the roster")


def _attach(order: Order) -> Outcome:
    kinds = (a for a in order.report.attachments(order.node) if a.association_id == order.key)
    kind = next(kinds, None)
    if kind is None:
        raise RefusedEdit(f"{order.title} cannot be attached in that way.")
    adding = order.value != "0"
    targets = [other.id for other in kind.chosen if other.id != order.to]
    if adding:
        targets = [*([] if kind.maximum == 1 else targets), *filter(None, [order.to])]
    roster = edits.associate(order.roster, order.data, order.node_id, order.key, targets)
    return Outcome(roster, f"{'Attach' if adding and order.to else 'Detach'} {order.title}")


def _add_force(order: Order) -> Outcome:
    roster, made = edits.add_force(order.roster, order.data, order.key, order.to, order.node_id)
    name = next(force.name for force in roster.all_forces() if force.id == made)
    return Outcome(roster, f"Add {wording.plain(name)}", made)


def _limit(order: Order) -> Outcome:
    if order.key not in order.report.evaluation.cost_types:
        raise RefusedEdit("This game has no such cost.")
    try:
        limit = float(order.value) if order.value else None
    except ValueError:
        limit = math.nan
    if limit is not None and not 0 <= limit <= HIGHEST_LIMIT:
        raise RefusedEdit(f"A limit is a number from 0 to {HIGHEST_LIMIT:,}, or empty for none.")
    roster = edits.set_limit(order.roster, order.key, limit)
    return Outcome(order.report.ruleset.start(roster, order.data), "Change the limit")


def _show(order: Order) -> Outcome:
    label, showing = order.key[:NAME_LENGTH], order.value != "0"
    labels = set(extras.asked_for(order.roster)) - {label} | ({label} if showing else set())
    roster = edits.set_extra(order.roster, order.data, "", extras.KEY, sorted(labels) or None)
    return Outcome(roster, f"{'Show' if showing else 'Hide'} {label}")


def _lock(order: Order) -> Outcome:
    locking = order.value != "0"
    roster = locks.set_lock(order.roster, order.data, order.node.top.id, locking)
    return Outcome(roster, f"{'Lock' if locking else 'Unlock'} {order.title}")


def _accept(order: Order) -> Outcome:
    return Outcome(*proposals.unseal(order.value, order.roster))


ACTIONS: dict[str, Callable[[Order], Outcome]] = {
    "add": _add,
    "amount": _amount,
    "count": _count,
    "split": _split,
    "duplicate": _duplicate,
    "remove": _remove,
    "nudge": _nudge,
    "move": _move,
    "transfer": _transfer,
    "describe": _describe,
    "attach": _attach,
    "add-force": _add_force,
    "limit": _limit,
    "show": _show,
    "lock": _lock,
    "accept": _accept,
}


def carry_out(report: Report, form: QueryDict) -> Outcome:
    action = ACTIONS.get(form.get("action", ""))
    if action is None:
        raise RefusedEdit("The builder has no such action. Reload the page.")
    return action(Order(report, form))
