"""Puts the units of one top-level selection together."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, replace
from typing import TypeVar

from rules_engine.catalogue.model import Profile, Rule
from rules_engine.roster import prices
from rules_engine.roster.nodes import Node
from rules_engine.roster.units import arming, corrections, parts, splitting, traits
from rules_engine.roster.units.lookup import offered
from rules_engine.roster.units.model import Gear, ModelGroup, Unit
from rules_engine.roster.units.muster import Muster
from rules_engine.roster.units.parts import Part

DEDICATED_TRANSPORT = "Dedicated Transport"
_MOST_COPIES = 20
"""A larger stack of one squad stays one unit."""

Text = TypeVar("Text", Profile, Rule)


@dataclass(frozen=True)
class _Place:
    """What a unit takes from the selections around it."""

    role: str
    container: str = ""
    transport_for: str = ""
    abilities: tuple[Profile, ...] = ()
    rules: tuple[Rule, ...] = ()


def units_of(top: Node) -> list[Unit]:
    """The units in one top-level selection, or in the preview of one; none if it has no models."""
    return units_in(parts.read(top))


def units_in(top: Part) -> list[Unit]:
    if not top.has_models and not _stands_for_a_model(top):
        return []
    return _units(top, _Place(top.node.role), 1, "")


def _stands_for_a_model(top: Part) -> bool:
    """Whether a selection that shows no model is a unit all the same."""
    node = top.node
    if node.missing:
        return True
    armed = any(part.weapons for part in top.walk())
    if any(kind == "model" or lines for _, kind, lines in offered(node.option)):
        return bool(node.points) or armed
    if traits.type_among(node.category_names):
        return True
    return node.option.type != "upgrade" and (
        armed or (node.option.type == "model" and node.points > 0)
    )


def _units(root: Part, place: _Place, share: int, suffix: str) -> list[Unit]:
    """`root` holds `share` identical copies, and these are the units in one of them."""
    apart = _apart(root)
    muster = Muster(root, apart, share)
    if not muster.stacks and not apart:
        muster.stand_in()
    points = (root.node.points - sum(part.node.points for part in apart)) / share
    found = [_unit(muster, place, points, suffix)] if muster.stacks else []
    within = _Place(place.role, place.container or root.name)
    if not found:
        within = replace(
            within,
            abilities=(*place.abilities, *(a for part in muster.parts for a in part.abilities)),
            rules=(*place.rules, *(rule for part in muster.parts for rule in part.rules)),
        )
    for part, reason in sorted(apart.items(), key=lambda pair: pair[1] == "transport"):
        here = within
        if reason == "transport":
            here = _Place(DEDICATED_TRANSPORT, place.container, found[0].id if found else "")
        copies = muster.number(part) if reason != "player" or part.is_armoured else 1
        copies = copies if copies <= _MOST_COPIES else 1
        for copy in range(copies):
            found += _units(
                part, here, share * copies, f"{suffix}-{copy + 1}" if copy or suffix else ""
            )
    if not muster.stacks:
        found[0] = _with_leftovers(found[0], muster, points)
    return found


def _apart(root: Part) -> dict[Part, splitting.Reason]:
    found = splitting.apart(root)
    for child in root.bearers:
        if child not in found:
            found |= _apart(child)
    return found


def _with_leftovers(unit: Unit, container: Muster, points: float) -> Unit:
    """What a platoon or formation buys for itself goes with its first unit."""
    loose = [g for part in container.parts for g in arming.weapons_of(part.weapons, part)]
    upgrades = arming.arm_unit(container)
    loose += [item for item in upgrades if item.weapons]
    first, *others = unit.models
    models = (replace(first, gear=(*first.gear, *loose)), *others)
    gear = (*unit.gear, *(item for item in upgrades if not item.weapons))
    return replace(unit, points=prices.tidy(unit.points + points), models=models, gear=gear)


def _unit(muster: Muster, place: _Place, points: float, suffix: str) -> Unit:
    root = muster.root
    node, mine, known = root.node, root.correction, corrections.known(root.node)
    upgrades = _equip(muster)
    models = _groups(muster)
    unique = mine.unique if mine.unique is not None else known.unique
    if unique is None:
        unique = traits.is_unique(muster)
    types: Counter[str] = Counter()
    for group in models:
        types[group.unit_type] += group.count
    keywords = (
        name for p in muster.parts if p is root or p.has_models for name in p.node.category_names
    )
    return Unit(
        id=node.id + suffix,
        name=root.name,
        node=node,
        role=place.role,
        points=prices.tidy(points),
        models=models,
        gear=tuple(upgrades),
        abilities=_once([*(a for part in muster.parts for a in part.abilities), *place.abilities]),
        rules=_once([*(rule for part in muster.parts for rule in part.rules), *place.rules]),
        keywords=tuple(dict.fromkeys(keywords)),
        unit_type=types.most_common(1)[0][0],
        custom_name=node.source.custom_name,
        notes=node.source.notes,
        transport_for=place.transport_for,
        container=place.container,
        guesses=tuple(dict.fromkeys(text for texts in muster.guesses.values() for text in texts)),
        unique=unique,
        corrected=any(part.correction != corrections.NONE for part in muster.parts),
    )


def _equip(muster: Muster) -> list[Gear]:
    """Counts are corrected before the unit's gear is handed out, so that new models get theirs."""
    mine = muster.root.correction
    arming.arm_models(muster)
    holders = [part for part in muster.parts if part.has_models or part is muster.root]
    for part in reversed(holders):
        for kind, change in part.correction.extra_models.items():
            muster.resize(kind, change)
            muster.guesses.pop("models", None)
    arming.issue_weapons(muster)
    for part in holders:
        arming.reassign(muster, [], corrections.known(part.node).carriers)
    upgrades = arming.arm_unit(muster)
    arming.reassign(muster, upgrades, mine.carriers)
    return upgrades


def _groups(muster: Muster) -> tuple[ModelGroup, ...]:
    """The stacks, with those that turned out alike joined."""
    mine = muster.root.correction
    groups: list[ModelGroup] = []
    places: dict[object, int] = {}
    kinds = {kind: i for i, kind in enumerate(dict.fromkeys(s.kind for s in muster.stacks))}
    for stack in sorted((s for s in muster.stacks if s.count), key=lambda s: kinds[s.kind]):
        gear = frozenset((g.name, g.count, _figures(g.weapons)) for g in stack.gear)
        index = places.setdefault(
            (stack.kind, stack.name, _figures(stack.profiles), gear), len(groups)
        )
        if index < len(groups):
            groups[index] = replace(groups[index], count=groups[index].count + stack.count)
            continue
        unit_type = mine.model_types.get(stack.kind) or traits.model_type(muster, stack)
        groups.append(
            ModelGroup(
                stack.name,
                stack.count,
                stack.profiles,
                tuple(stack.gear),
                unit_type,
                stack.part.node.id,
                stack.kind,
            )
        )
    return tuple(groups)


def _figures(profiles: tuple[Profile, ...]) -> tuple[str, ...]:
    return tuple([column.value for profile in profiles for column in profile.characteristics])


def _once(items: list[Text]) -> tuple[Text, ...]:
    found: dict[object, Text] = {}
    for item in items:
        body = item.description if isinstance(item, Rule) else _figures((item,))
        found.setdefault((item.name, item.annotation, body), item)
    return tuple(found.values())
