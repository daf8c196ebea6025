"""What a new selection or force starts with, and what follows by itself from an edit."""

from __future__ import annotations

from dataclasses import replace

from rules_engine.catalogue.options import Option
from rules_engine.roster import associations, bounds, fields, reach, slots
from rules_engine.roster.model import Selection
from rules_engine.roster.nodes import PREVIEW, Node
from rules_engine.roster.tree import Tree

_FEW = 3
_MOST = 100_000


def create(parent: Node, option: Option, amount: int = 1) -> Node:
    """One new selection of `amount` for each copy of `parent`, or a force, with its defaults."""
    node = parent.tree.add(parent, option, min(amount * parent.share(option), _MOST))
    fill(node)
    return node


def grow(parent: Node, option: Option, amount: int) -> None:
    """Add `amount` more: to a stack where they are alike, one by one where each may differ."""
    taken = parent.taken(option)
    if stands_alone(parent, option) and (option.type != "model" or amount <= _FEW):
        for _ in range(amount):
            create(parent, option)
    elif taken and not option.has_choices:
        parent.tree.renumber(taken[0], taken[0].number + amount * parent.share(option))
    else:
        create(parent, option, amount)


def stands_alone(parent: Node, option: Option) -> bool:
    """Whether another of an option is a selection of its own, not one more on a stack."""
    return parent.kind == "force" or option.has_choices


def shrink(parent: Node, option: Option, amount: int) -> None:
    """Take away `amount` of an option, or from a group, the latest first."""
    for node in parent.taken(option)[::-1]:
        if amount <= 0:
            return
        left = node.amount - amount
        amount -= node.amount
        if left > 0:
            parent.tree.renumber(node, left * parent.share(node.option))
        else:
            parent.tree.remove(node)


def preview(parent: Node, option: Option) -> Node:
    """One of an option with its defaults, as it would be in `parent`, which does not hold it."""
    tree = parent.tree
    node = Node(tree, "selection", option, parent, Selection("", option.entry_id))
    node.order = PREVIEW
    reach.categorise(node)
    fill(node)
    nodes = node.walk()
    for inner in nodes:
        tree.nodes.pop(inner.id, None)
    if len(nodes) > 1 or option.reaching:
        reach.settle(nodes)
    return node


def fill(node: Node) -> None:
    """Make a new node's compulsory and default choices. One may call for another, so go twice."""
    wanted = [option for option in node.option.contents.options if option.starts_filled]
    for option in wanted:
        _fill_option(node, option, first=True)
    if node.children:
        for option in wanted:
            if option.modifiers or option.is_group:
                _fill_option(node, option, first=False)
    if node.kind == "force":
        for option in node.option.children:
            carrier = node.carrier(option)
            if option.may_be_compulsory and not carrier.hidden:
                for _ in range(bounds.needed(carrier, local=False)):
                    create(node, option)


def _fill_option(parent: Node, option: Option, *, first: bool) -> None:
    at_top = parent.kind == "force"
    if parent.withholds(option) or (
        at_top and not slots.asks_for(parent, parent.carrier(option).primary)
    ):
        return
    if option.is_group:
        for member in sorted((m for m in option.children if m.starts_filled), key=_waits):
            _fill_option(parent, member, first=first)
        _take_suggested(parent, option)
        top_up(parent, option)
        return
    if (
        first
        and (option.default_amount or "defaultAmount" in option.modifiers)
        and not parent.taken(option)
    ):
        carrier = parent.stand_in(option)
        for amount in fields.text(carrier, "defaultAmount", option.default_amount).split(","):
            if (amount := amount.strip().removesuffix(".0")).isdecimal() and 0 < float(
                amount
            ) <= _MOST:
                create(parent, option, int(amount))
    if needed := bounds.needed(parent.carrier(option), local=not at_top):
        grow(parent, option, needed)


def _take_suggested(parent: Node, group: Option) -> None:
    """A group names one default at most, so authors give the rest a minimum, and always lift it."""
    for member in group.members:
        amount = 0 if member.is_group else _lifted_minimum(member)
        if amount and not parent.taken(member) and not parent.withholds(member):
            grow_by = min(amount, bounds.needed(parent.stand_in(group)))
            if grow_by:
                grow(parent, member, grow_by)


def _lifted_minimum(option: Option) -> int:
    for limit in option.constraints:
        if limit.type == "min" and limit.value > 0 and limit.query.scope == "parent":
            for change in option.modifiers.get(limit.id, ()):
                always = not any(gate.when or gate.repeats for gate in change.gates)
                if always and change.type == "set" and change.value in ("0", "0.0"):
                    return int(limit.value)
    return 0


def _waits(option: Option) -> bool:
    """A group whose minimum can move is filled last: a neighbour's default may lift it."""
    minimums = (limit for limit in option.constraints if limit.type == "min")
    return option.is_group and any(limit.id in option.modifiers for limit in minimums)


def top_up(parent: Node, group: Option, besides: Option | None = None) -> None:
    """Bring a group up to its minimum with its default choice, if it has one."""
    needed = bounds.needed(parent.stand_in(group))
    choice = default_choice(parent, group) if needed else None
    if choice is not None and choice is not besides:
        room = [b.gap for b in bounds.of(parent.carrier(choice), "max") if b.is_local]
        if (amount := min([needed, *room])) > 0:
            grow(parent, choice, amount)


def default_choice(parent: Node, group: Option) -> Option | None:
    """The named default, else the only choice. New Recruit's data leans on the first being it."""
    named = fields.text(parent.stand_in(group), "defaultSelectionEntryId", group.default_id)
    if named == "none":
        return None
    members = (o for o in group.members if named in o.ids and not parent.withholds(o))
    if found := next(members, None):
        return default_choice(parent, found) if found.is_group else found
    entries = (o for o in group.members if not o.is_group and not parent.withholds(o))
    first = next(entries, None)
    return first if group.faction.stepwise or next(entries, None) is None else None


Demands = dict[tuple[Node, Option], tuple[int, int | None, bool]]


def demands(tree: Tree, within: Node | None = None) -> Demands:
    """The least, the most and the visibility of each option for which an edit can move them."""
    found: Demands = {}
    for node in within.walk() if within else tree.nodes.values():
        for option in node.option.contents.shifting:
            carrier = node.carrier(option)
            if carrier.hidden:  # most are, and the limits of what is not on offer do not matter
                found[node, option] = (0, None, True)
            else:
                found[node, option] = (*bounds.local_range(bounds.of(carrier, local=True)), False)
    return found


def follow(tree: Tree, before: Demands, within: Node | None = None) -> None:
    """After an edit, add what it made compulsory, and take away compulsory gear that it withdrew.

    A limit that moves is only met for the player where the data marks it `automatic`. Given
    `within`, only that node's contents follow.
    """
    for _ in range(_FEW):
        tree.refresh()
        after = demands(tree, within)
        moved = [key for key, now in after.items() if before.get(key, now) != now]
        for parent, option in moved:
            if parent.id in tree.nodes:
                _meet(parent, option, before[parent, option], after[parent, option])
        if not moved:
            break
        before = after
    else:
        tree.refresh()
    _point_required(tree)


def _meet(
    parent: Node,
    option: Option,
    was: tuple[int, int | None, bool],
    now: tuple[int, int | None, bool],
) -> None:
    automatic = any(limit.automatic for limit in option.constraints)
    amount = sum(node.amount for node in parent.taken(option))
    _, most, hidden = now
    if hidden:
        if was[0] and not was[2] and parent.kind != "force":
            shrink(parent, option, amount)
    elif automatic and most is not None and amount > most:
        default = default_choice(parent, option) if option.is_group else None
        shrink(parent, default if default and parent.taken(default) else option, amount - most)
    elif automatic or was[2]:
        _fill_option(parent, option, first=was[2])


def _point_required(tree: Tree) -> None:
    for node in tree.nodes.values():
        for kind in node.option.associations:
            chosen = associations.targets(node, kind.id)
            if (
                kind.fills_itself
                and len(chosen) < kind.minimum
                and isinstance(node.source, Selection)
            ):
                free = [
                    other for other in associations.candidates(node, kind) if other not in chosen
                ]
                added = tuple((kind.id, other.id) for other in free[: kind.minimum - len(chosen)])
                node.source = replace(node.source, associations=node.source.associations + added)
