"""Finds an edition's ideas in game data. Their ids differ between files, so this goes by name."""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import lru_cache

from rules_engine.catalogue.model import DataFile
from rules_engine.roster.nodes import Node
from rules_engine.rulesets.base import Report

_TAG = re.compile(r"\[[^\]]*\]")
_NOT_UNITS = ("stratagems", "reinforcement points", "reference")


@lru_cache(maxsize=8192)
def plain(name: str) -> str:
    """A name as it is compared: in lower case, without punctuation or a tag like `[Legends]`."""
    return " ".join(re.findall(r"\w+", re.sub("['’]", "", _TAG.sub(" ", name)).casefold()))


def has_columns(system: DataFile, *names: str) -> bool:
    """Whether one of the game's profile types has all these characteristics."""
    return any(
        {column.strip().upper() for _, column in kind.characteristics}.issuperset(names)
        for kind in system.profile_types
        if len(kind.characteristics) >= len(names)
    )


def cost_id(system: DataFile, name: str) -> str:
    """The id of the cost type with this plain name, or nothing."""
    return next((kind.id for kind in system.cost_types if plain(kind.name) == name), "")


def spent(report: Report, name: str) -> float:
    """The roster's total of the cost type with this plain name."""
    return report.evaluation.costs.get(cost_id(report.evaluation.data.system, name), 0)


def is_codex(report: Report) -> bool:
    """Whether the data is our own codex YAML, which has slots but no settings or Warlord."""
    return bool(report.evaluation.data.system.ruleset)


def role(node: Node) -> str:
    return plain(node.role)


def contents(top: Node) -> list[Node]:
    """`top.walk()`, shared by all the rules that look inside a unit."""
    if "contents" not in top.cache:
        top.cache["contents"] = top.walk()
    found: list[Node] = top.cache["contents"]
    return found


def keywords(top: Node) -> frozenset[str]:
    """The plain names of the categories of a selection and of all that it holds."""
    if "keywords" not in top.cache:
        known = top.option.faction.categories
        held = {category for node in contents(top) for category in node.categories}
        top.cache["keywords"] = frozenset(plain(known[c].name) for c in held if c in known)
    found: frozenset[str] = top.cache["keywords"]
    return found


def fielded(report: Report) -> list[Node]:
    """The top-level selections that are units: no settings, stratagems or lost entries."""
    cache = report.evaluation.root.cache
    if "fielded" not in cache:
        tops = report.evaluation.selections
        cache["fielded"] = [t for t in tops if not report.ruleset.is_setting(t) and _is_unit(t)]
    found: list[Node] = cache["fielded"]
    return found


def _is_unit(top: Node) -> bool:
    if top.missing or role(top) in _NOT_UNITS:
        return False
    return top.option.type != "upgrade" or top.points > 0


def setting(tops: Iterable[Node], *names: str) -> Node | None:
    """The first of these top-level selections that has one of the plain names."""
    return next((top for top in tops if plain(top.option.name) in names), None)


def listed(names: Iterable[str], word: str = "and") -> str:
    """`A, B and C`."""
    items = list(names)
    return f"{', '.join(items[:-1])} {word} {items[-1]}" if len(items) > 1 else "".join(items)
