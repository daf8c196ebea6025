"""How a group makes way for a new choice, and fills the gap that one leaves."""

from __future__ import annotations

from rules_engine.catalogue.options import Option
from rules_engine.roster import bounds, defaults
from rules_engine.roster.nodes import Node


def rebalance(parent: Node, option: Option, change: int) -> None:
    """Keep the groups around `option` within their limits after its amount changed."""
    for group in option.groups:
        if change < 0:
            defaults.top_up(parent, group, besides=option)
            continue
        room = [b.gap for b in bounds.of(parent.stand_in(group), "max") if b.is_local]
        over = -min(room, default=0)
        while over > 0 and (giver := donor(parent, group, option)):
            spare = min(over, _spare(parent, giver))
            defaults.shrink(parent, giver, spare)
            over -= spare


def donor(parent: Node, group: Option, option: Option) -> Option | None:
    """What gives way to `option` in a full group, if the group is one where choices replace.

    That is a choice of one, a set number, or a group with a default; "up to two of these" is not.
    """
    key = ("donors", group)
    if key not in parent.cache:
        parent.cache[key] = _donors(parent, group)
    willing: list[Option] = parent.cache[key]
    return next((other for other in willing if other is not option), None)


def _donors(parent: Node, group: Option) -> list[Option]:
    spare = {node.option: _spare(parent, node.option) for node in parent.taken(group)}
    able = sorted((option for option in spare if spare[option] > 0), key=lambda o: -spare[o])
    least, most = group.plain_range or bounds.local_range(bounds.of(parent.stand_in(group)))
    if most == 1 or not able:
        return able
    default = defaults.default_choice(parent, group) if least or group.default_id else None
    first = [option for option in able if option is default]
    return first + able if least == most else first


def _spare(parent: Node, option: Option) -> int:
    least, _ = option.plain_range or bounds.local_range(bounds.of(parent.carrier(option), "min"))
    return sum(node.amount for node in parent.taken(option)) - least
