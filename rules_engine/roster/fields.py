"""A node's fields after the modifiers that apply to them."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from rules_engine.catalogue.logic import Modifier
from rules_engine.catalogue.options import MODIFIER_STEP
from rules_engine.roster import arithmetic
from rules_engine.roster.conditions import times

if TYPE_CHECKING:
    from rules_engine.roster.nodes import Node

Active = list[tuple[Modifier, int]]
"""Modifiers whose conditions hold, in the order they apply, each with how often."""


def active(node: Node, field: str) -> Active:
    """The node's own modifiers of a field, and those that reach it from elsewhere."""
    own = node.option.modifiers.get(field, ())
    if not own and not node.incoming:
        return []
    return passing(own, node, [pair for pair in node.incoming if _changes(pair[0], field)])


def _changes(modifier: Modifier, field: str) -> bool:
    affects = modifier.affects
    return modifier.field == field and not (affects and (affects.profile_type or affects.rules))


def passing(
    own: Iterable[Modifier], node: Node, incoming: Sequence[tuple[Modifier, Node]] = ()
) -> Active:
    found = [(modifier, count) for modifier in own if (count := times(modifier, node))]
    if incoming:
        found += [(mod, count) for mod, carrier in incoming if (count := times(mod, carrier))]
    if len(found) > 1 and node.option.faction.stepwise:
        found.sort(key=lambda pair: MODIFIER_STEP[pair[0].type])
    return found


def as_text(value: str, modifiers: Active) -> str:
    for modifier, count in modifiers:
        value = arithmetic.on_text(value, modifier, count)
    return value


def as_number(value: float, modifiers: Active) -> float:
    for modifier, count in modifiers:
        value = arithmetic.on_number(value, modifier, count)
    return value


def as_flag(value: bool, modifiers: Active) -> bool:
    for modifier, _ in modifiers:
        if modifier.type == "set":
            value = modifier.value.lower() == "true"
    return value


def text(node: Node, field: str, value: str) -> str:
    if field not in node.option.modifiers and not node.incoming:
        return value
    return as_text(value, active(node, field)).strip()


def hidden(node: Node) -> bool:
    if not node.option.may_hide and not node.incoming:
        return False
    known: bool | None = node.cache.get("hidden")
    if known is None:
        option = node.option
        if option.group and node.parent and hidden(node.parent.stand_in(option.group)):
            known = True
        elif "hidden" in option.modifiers or node.incoming:
            known = as_flag(option.hidden, active(node, "hidden"))
        else:
            known = option.hidden
        node.cache["hidden"] = known
    return known


def set_categories(node: Node, modifiers: Active) -> bool:
    """Give the node its entry's categories as these modifiers change them. True if they moved."""
    categories, primary = dict.fromkeys(node.option.categories), node.option.primary
    for modifier, _ in modifiers:
        category = modifier.value
        if modifier.type in ("add", "set-primary"):
            categories[category] = None
        elif modifier.type == "remove":
            categories.pop(category, None)
        if modifier.type == "set-primary":
            primary = category
        elif modifier.type in ("remove", "unset-primary") and primary == category:
            primary = None
    if (tuple(categories), primary) == (node.categories, node.primary):
        return False
    node.categories, node.primary = tuple(categories), primary
    node.keys = node.option.kind_keys.union(categories)
    return True
