"""Legends and Crusade content of 40,000 data, which most players never want to see."""

from __future__ import annotations

import re

from rules_engine.roster.nodes import Node
from rules_engine.rulesets.muster.lookup import plain

_LEGENDS = re.compile(r"[\[(]legends?[\])]", re.IGNORECASE)
_CRUSADE = re.compile(
    r"crusade( force| army| relics| tally| options)?|order of battle|experience points"
    r"|(has )?battle (honours|scars|tallies).*|weapon modifications"
)
_CRUSADE_SWITCHES = ("crusade force", "order of battle", "narrative crusade")


def optional_content(node: Node) -> str:
    """Where the data has a switch of its own, turning that on is asking for it."""
    name, root = node.option.name, node.tree.root
    if _LEGENDS.search(name) and "show legends" not in _switched_on(root):
        return "Legends"
    if _CRUSADE.fullmatch(plain(name)) and not is_crusade(root):
        return "Crusade"
    return ""


def is_crusade(root: Node) -> bool:
    return not _switched_on(root).isdisjoint(_CRUSADE_SWITCHES)


def _switched_on(root: Node) -> frozenset[str]:
    """The plain names of the roster's forces, and of the choices in its settings and units."""
    if "switched on" not in root.cache:
        choices = (node for force in root.forces for top in force.children for node in top.children)
        root.cache["switched on"] = frozenset(
            plain(n.option.name) for n in (*root.forces, *choices)
        )
    found: frozenset[str] = root.cache["switched on"]
    return found
