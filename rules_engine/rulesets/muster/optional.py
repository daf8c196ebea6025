"""Legends and Crusade content of 40,000 data, which most players never want to see."""

from __future__ import annotations

import re

from rules_engine.roster.nodes import Node
from rules_engine.rulesets.muster.lookup import plain

_LEGENDS = re.compile(r"[\[(]legends?[\])]|^(show|hide) legends", re.IGNORECASE)
_CRUSADE = re.compile(
    r"crusade( force| army| relics| tally| options)?|order of battle|experience points"
    r"|(has )?battle (honours|scars|tallies).*|weapon modifications"
)
_CRUSADE_SWITCHES = ("crusade force", "order of battle", "narrative crusade")


def optional_content(node: Node) -> str:
    """A roster that the data's own switch has made a Crusade has asked for Crusade options."""
    name = node.option.name
    if _LEGENDS.search(name):
        return "Legends"
    if _CRUSADE.fullmatch(plain(name)) and not is_crusade(node.tree.root):
        return "Crusade"
    return ""


def is_crusade(root: Node) -> bool:
    if "crusade" not in root.cache:
        choices = (node for force in root.forces for top in force.children for node in top.children)
        names = (plain(node.option.name) for node in (*root.forces, *choices))
        root.cache["crusade"] = any(name in _CRUSADE_SWITCHES for name in names)
    return bool(root.cache["crusade"])
