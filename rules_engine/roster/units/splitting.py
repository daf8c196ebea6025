"""Where one selection is several units: platoons, formations, retinues and transports."""

from __future__ import annotations

from typing import Literal

from rules_engine.roster.units import corrections, names
from rules_engine.roster.units.lookup import lookup
from rules_engine.roster.units.parts import Part

Reason = Literal["transport", "squad", "player"]

_SQUADS = frozenset({"squad", "squadron", "mob", "platoon", "battery", "brood"})
_FORMATIONS = frozenset({"formation", "core", "auxiliary", "command", "detachment"})
_TRANSPORT = frozenset({"transport"})


def apart(holder: Part) -> dict[Part, Reason]:
    """Those of its children that are units of their own, and why."""
    found = inferred(holder)
    for child in holder.bearers:
        if child.correction.apart:
            found.setdefault(child, "player")
        elif child.correction.apart is False:
            found.pop(child, None)
    return {child: found[child] for child in holder.children if child in found}


def inferred(holder: Part) -> dict[Part, Reason]:
    bearers = holder.bearers
    found: dict[Part, Reason] = {c: "transport" for c in bearers if _is_transport(c, holder)}
    others = [child for child in bearers if child not in found]
    squads = [child for child in others if _is_squad(child, holder)]
    if squads and not holder.stats:
        no_models_of_its_own = all(c in squads or c.node.option.type != "model" for c in others)
        if no_models_of_its_own or _is_formation(holder):
            squads = others
    for child in others:
        known = corrections.known(child.node).apart
        if known or (known is None and child in squads):
            found[child] = "squad"
    return found


def _is_transport(part: Part, holder: Part) -> bool:
    if not holder.stats and len(holder.bearers) == 1 and not holder.group_stats:
        return False
    option = part.node.option
    if any(names.words(name) == ("dedicated", "transport") for name in part.node.category_names):
        return not _is_formation(holder)
    if any(names.has_any(group.name, _TRANSPORT) for group in option.groups):
        return True
    if not part.is_armoured or _is_formation(holder):
        return False
    on_foot = (holder.stats and not holder.is_armoured) or any(
        not other.is_armoured and not other.bearers for other in holder.bearers
    )
    return bool(on_foot) and _has_room(part)


def _has_room(part: Part) -> bool:
    for inner in part.walk():
        if any(names.has_any(name, _TRANSPORT) for name in inner.node.category_names):
            return True
        for line in (*inner.stats, *inner.abilities):
            room = line.get("Transport Capacity", "Capacity") or ""
            if any(digit in room for digit in "123456789"):
                return True
            if names.has_any(line.get("Type") or "", _TRANSPORT):
                return True
    return False


def _is_squad(part: Part, holder: Part) -> bool:
    option = part.node.option
    if names.stem(part.name) == names.stem(holder.name) and not _is_formation(holder):
        return False
    if names.has_any(part.name, _SQUADS) and (part.bearers or option.type == "unit"):
        return True
    if _is_formation(holder):
        index = lookup(option.faction)
        sold_alone = option.target_id in index.root_ids or (
            names.stem(part.name) in index.root_stems
            and names.stem(part.name) != names.stem(holder.name)
        )
        if sold_alone and (part.node.amount == 1 or part.is_armoured):
            return True
    elif names.has_any(holder.name, _SQUADS) or _is_squadron(holder):
        return False
    return option.type == "unit" and bool(part.bearers) and not part.stats


def _is_squadron(holder: Part) -> bool:
    """Several of one thing, such as guns that each come with a crew."""
    return not holder.stats and len({child.node.option.target_id for child in holder.bearers}) == 1


def _is_formation(part: Part) -> bool:
    if part.stats:
        return False
    if part.parent is None and names.has_any(part.node.role, _FORMATIONS):
        return True
    return "formation" in names.words(part.name) or any(
        child.node.option.type == "unit" and names.has_any(child.name, _SQUADS)
        for child in part.bearers
    )
