"""The units that a roster's selections amount to."""

from rules_engine.roster.nodes import Node
from rules_engine.roster.units.model import Gear, ModelGroup, Unit

__all__ = ["Gear", "ModelGroup", "Unit", "units_of"]


def units_of(top: Node) -> list[Unit]:
    """The units in one top-level selection, or in the preview of one."""
    nodes = top.walk()
    gear = tuple(
        Gear(node.name, node.number, weapons, node_id=node.id)
        for node in nodes
        if (weapons := tuple(p for p in node.profiles if "weapon" in p.type_name.casefold()))
    )
    models = tuple(
        ModelGroup(profile.name, node.number, (profile,), node_id=node.id)
        for node in nodes
        for profile in node.profiles
        if profile.get("T", "Front", "Front Armour")
    )
    abilities = tuple(p for node in nodes for p in node.profiles if len(p.characteristics) == 1)
    rules = tuple({rule.name: rule for node in nodes for rule in node.rules}.values())
    words = tuple(top.category_names)
    return [
        Unit(top.id, top.name, top, top.role, top.points, models, gear, abilities, rules, words)
    ]
