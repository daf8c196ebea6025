"""Where a vehicle's weapons and doors are, as far as its data says (R143, R170)."""

from __future__ import annotations

import re
from collections.abc import Iterator

from rules_engine.battle.game import Game
from rules_engine.battle.geometry.figures import ALL_ROUND, Face, Mount
from rules_engine.roster.nodes import Node
from rules_engine.roster.units import Unit
from rules_engine.rulesets.playtest6.battle import units
from rules_engine.rulesets.playtest6.combat import Group
from rules_engine.rulesets.playtest6.combat.units import Arm

HULL = Mount(0, 45, 1, 0.65)
WALLS: dict[Face, Mount] = {
    "left": Mount(270, 180, 1, 0.65),
    "right": Mount(90, 180, 1, 0.65),
    "front": Mount(0, 180, 1, 0.65),
    "rear": Mount(180, 180, 1, 0.65),
}
"""A sponson, or a fortification's gun or fire point, covers all on its side."""
_MOUNT = re.compile(r"(?i)\b(sponson|hull|turret|pintle)")
_FACES: dict[Face, str] = {
    "rear": "rear|back",
    "front": "front|forward",
    "left": "left|(?<!right )side",
    "right": "right|(?<!left )side",
}


def doors_in(printed: str) -> list[Face]:
    return [face for face, words in _FACES.items() if re.search(rf"(?i)\b({words})", printed)]


def named_mounts(unit: Unit) -> dict[str, list[str]]:
    """By `count name` of a weapon: the mounts that the entries and groups which hold it name."""
    nodes, found = {node.id: node for node in unit.node.walk()}, {}
    for group in unit.models:
        own = nodes.get(group.node_id, unit.node).walk()
        for gear in (gear for gear in group.gear if gear.weapons):
            names = {profile.name for profile in gear.weapons}
            alike = (node for node in own if any(line.name in names for line in node.profiles))
            holders = dict.fromkeys((nodes.get(gear.node_id, unit.node), *alike))
            if words := [word for node in holders if (word := next(_words(node, unit.node), ""))]:
                found[f"{gear.count} {gear.name}"] = words
    return found


def _words(node: Node, top: Node) -> Iterator[str]:
    for each in (node, *node.ancestors()):
        if each is top or each.kind != "selection":
            return
        for label in (each.name, *(group.name for group in each.option.groups)):
            yield from (word.casefold() for word in _MOUNT.findall(label))


def of(game: Game, group: Group, arm: Arm) -> tuple[Mount, ...]:
    """One for each copy. With no word on it, a tank's pair is in sponsons and the rest turrets."""
    if not group.vehicle or "Psychic Shooting Attack" in arm.modes[0].rules:
        return (ALL_ROUND,) * arm.count
    if not group.type.move and arm.count == len(WALLS):
        return tuple(WALLS.values())
    named = game.piece(units.member_of(group)).facts.get("mounts", {})
    words = named.get(f"{arm.count} {arm.name}") or _MOUNT.findall(arm.name.casefold())
    paired = "Tank" in group.rules and arm.count == 2 and "Gun Battery" not in arm.modes[0].rules
    others = [word for word in words if word != "sponson"]
    pairs = 0
    if len(others) < len(words) or (paired and not words):
        pairs = max(arm.count - len(others), min(2, arm.count)) // 2
    rest = [HULL if word == "hull" else ALL_ROUND for word in others] or [ALL_ROUND]
    return (*(WALLS["left"], WALLS["right"]) * pairs, *rest, *rest[-1:] * arm.count)[: arm.count]
