"""A unit's type, and whether it is a special character."""

from __future__ import annotations

from collections.abc import Iterable

from rules_engine.catalogue.model import Profile
from rules_engine.roster.nodes import Node
from rules_engine.roster.units import names
from rules_engine.roster.units.kinds import kind_of
from rules_engine.roster.units.lookup import Lookup, lookup
from rules_engine.roster.units.muster import Muster, Stack

TYPES = (
    *("Jump Infantry", "Jet Pack Infantry", "Jetbike", "Bike", "Biker", "Beasts and Cavalry"),
    *("Flying Monstrous Creature", "Monstrous Creature", "Gargantuan Creature", "Monster"),
    *("Vehicle", "Cavalry", "Mounted", "Beast", "Artillery", "Swarm", "Infantry", "Walker"),
    "Building",
    "Aircraft",
    "Battlesuit",
    "Chariot",
    "Drone",
)
"""Where a unit has several of these categories, the earliest is its type."""
COMMON_TYPES = (
    *("Infantry", "Jump Infantry", "Jet Pack Infantry", "Bike", "Jetbike", "Beast", "Cavalry"),
    *("Monstrous Creature", "Artillery", "Walker", "Vehicle", "Vehicle (Tank)"),
    *("Vehicle (Tank, Transport)", "Vehicle (Fast, Skimmer)", "Vehicle (Flyer)"),
)
"""What a player is offered when correcting one."""
_BY_WORDS = {names.words(name): rank for rank, name in enumerate(TYPES)}
_VEHICLE_WORDS = {
    names.words(name)
    for name in ("Tank", "Skimmer", "Fast", "Open-Topped", "Transport", "Flyer", "Super-heavy")
}
_MOUNTS = {("jump", "pack"): "Jump Infantry", ("jetbike",): "Jetbike", ("bike",): "Bike"}
_HULLS = frozenset({"vehicle", "walker", "building", "fortification"})
_RANKS = frozenset({"master", "champion", "ancient", "commander", "captain", "exarch", "lord"})
_COMMANDERS = frozenset({"hq", "character"})


def type_among(categories: Iterable[str]) -> str:
    found = [
        (_BY_WORDS[key], name) for name in categories if (key := names.words(name)) in _BY_WORDS
    ]
    return min(found)[1] if found else ""


def model_type(muster: Muster, stack: Stack) -> str:
    """From its own categories, its stat line's type, its unit's categories, or its kind."""
    line = stack.profiles[0] if stack.profiles else None
    parts = list(stack.part.lineage())
    inside = parts[: parts.index(muster.root) + 1]
    printed = next(filter(None, map(_printed_type, stack.profiles)), "")
    if line and kind_of(line) == "vehicle":
        categories = [name for part in inside for name in part.node.category_names]
        return _vehicle_type(line, categories, printed)
    own = type_among(stack.part.node.category_names)
    found = own or printed
    for part in parts:
        found = found or type_among(part.node.category_names)
    if not found and line and line.get("M") is None:
        found = "Infantry"
        muster.guess("type", "The data gives no unit type, so it counts as Infantry.")
    return _mounted(muster, stack) or found if found == "Infantry" else found


def _printed_type(line: Profile) -> str:
    return (line.get("Unit Type", "Type", "Building Type") or "").strip("- ")


def _vehicle_type(line: Profile, categories: list[str], printed: str) -> str:
    words = [name for name in dict.fromkeys(categories) if names.words(name) in _VEHICLE_WORDS]
    stated = type_among(categories)
    if not stated and names.has_any(printed, _HULLS):
        return printed
    if stated in ("Artillery", "Building"):
        return stated
    if not line.get("BS") and "building" in names.words(line.type_name):
        return printed or "Building"
    kind = "Walker" if stated == "Walker" or line.get("WS") else "Vehicle"
    if names.has_any(printed, _HULLS) and not words:
        return printed
    detail = ", ".join(words) if stated or not printed else printed
    return f"{kind} ({detail})" if detail else kind


def _mounted(muster: Muster, stack: Stack) -> str:
    """Editions with no Movement column sell a new unit type as wargear."""
    if not stack.profiles or stack.profiles[0].get("M") is not None:
        return ""
    unit_wide = [part.name for part in muster.children(muster.root) if not part.has_models]
    for name in (*(item.name for item in stack.gear), *unit_wide):
        for ending, unit_type in _MOUNTS.items():
            if names.words(name)[-len(ending) :] == ending:
                muster.guess("type", f"It counts as {unit_type} because of its wargear.")
                return unit_type
    return ""


def is_unique(muster: Muster) -> bool:
    node = muster.root.node
    marks = [name for part in muster.parts if part.has_models for name in part.node.category_names]
    if any(map(names.marks_as_unique, (*node.category_names, *marks))):
        return True
    lines = [line for stack in muster.stacks for line in stack.profiles]
    if any("unique" in names.words(_printed_type(line)) for line in lines):
        return True
    index = lookup(node.option.faction)
    if sum(stack.count for stack in muster.stacks) > 3 or not lines or node.missing:
        return False
    if index.marks_special_characters:
        return False
    texts = (*node.category_names, *marks, *map(_printed_type, lines))
    if not any(names.has_any(text, _COMMANDERS) for text in texts):
        return False
    return _is_personal(muster, index)


def _is_personal(muster: Muster, index: Lookup) -> bool:
    """A rank is shared by many entries and categories; a person's name by next to none."""
    node = muster.root.node
    if _RANKS.intersection(names.stem(node.option.name)[-1:]):
        return False
    uses = [index.word_counts[word] for word in set(names.stem(node.option.name))]
    is_keyword = names.words(node.option.name) in index.category_words
    if _one_to_an_army(node) and (is_keyword or min(uses, default=0) <= 2):
        muster.guess("unique", "The data allows only one, so it counts as a special character.")
        return True
    leads = any(names.has_any(name, _COMMANDERS) for name in node.category_names)
    if leads and sum(count <= 1 for count in uses) >= (3 if node.option.has_choices else 2):
        muster.guess("unique", "It has a personal name, so it counts as a special character.")
        return True
    return False


def _one_to_an_army(node: Node) -> bool:
    """A limit that modifiers change is a rule of some detachment, and says nothing of a person."""
    return any(
        limit.type == "max" and limit.value == 1 and limit.query.field == "selections"
        for limit in node.option.constraints
        if limit.id not in node.option.modifiers
        and (limit.query.scope in ("roster", "force") or node.top is node)
    )
