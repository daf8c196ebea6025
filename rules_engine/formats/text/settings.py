"""What a text list leaves unsaid about the army as a whole: its limit and compulsory settings."""

from __future__ import annotations

import re
from dataclasses import replace

from rules_engine.catalogue.game_data import GameData
from rules_engine.catalogue.options import Option
from rules_engine.formats.text import names
from rules_engine.roster import bounds, defaults, slots
from rules_engine.roster.model import Roster
from rules_engine.roster.nodes import Node
from rules_engine.roster.tree import Tree
from rules_engine.rulesets import Ruleset

_SIZE = re.compile(r"(\d[\d,]{2,5}) points?(?: limit)?\)", re.IGNORECASE)
_LIMIT = re.compile(r"(\d{1,9}(?:\.\d{1,6})?) ([^,]+)")
_MOST_REVEALED = 16


def with_stated_limits(roster: Roster, data: GameData, text: str) -> Roster:
    """From a line such as `2000 pts, 100 PL`."""
    kinds = {names.form(kind.name): kind.id for kind in data.system.cost_types}
    stated = ((names.form(name), float(value)) for value, name in _LIMIT.findall(text))
    return replace(roster, limits={kinds[name]: value for name, value in stated if name in kinds})


def settle(
    roster: Roster, data: GameData, ruleset: Ruleset, limit: float | None, *, fill: bool
) -> tuple[Roster, list[str]]:
    """Take the limit from the battle size. With `fill`, add the settings that the army needs."""
    tree = Tree(roster, data)
    notes = []
    forces = [node for node in tree.root.walk() if node.kind == "force"]
    if fill:
        for force in forces:
            _add_compulsory(force, ruleset)
    settings = [top for force in forces for top in force.children if ruleset.is_setting(top)]
    sizes = [size for top in settings for node in top.children if (size := _size(node.option))]
    if fill and not sizes and (chosen := _choose_size(settings, limit or tree.root.points)):
        sizes = [_size(chosen)]
        notes += [] if limit else [f"The list gives no battle size, so {chosen.name} is assumed."]
    if fill:
        notes += _reveal(tree, forces, ruleset)
    defaults.follow(tree, defaults.demands(tree))
    for force in forces:
        force.children.sort(key=lambda top: not ruleset.is_setting(top))
    roster = tree.freeze()
    limit = limit or next(iter(sizes), None)
    if limit and data.points_type:
        roster = replace(roster, limits={**roster.limits, data.points_type.id: limit})
    return roster, notes


def _size(option: Option) -> float:
    found = _SIZE.search(option.name)
    return names.figure(found[1]) if found else 0


def _add_compulsory(force: Node, ruleset: Ruleset) -> None:
    """Each comes empty where it takes a choice, since only the player can make that."""
    for option in force.option.contents.watched:
        carrier = force.carrier(option)
        if option.is_group or force.taken(option) or not ruleset.is_setting(carrier):
            continue
        offered = not carrier.hidden and slots.has_room_for(force, carrier.primary)
        if offered and bounds.needed(carrier, local=False):
            node = defaults.create(force, option)
            for child in list(node.children):
                if any(group.may_be_compulsory for group in child.option.groups):
                    force.tree.remove(child)


def _choose_size(settings: list[Node], points: float) -> Option | None:
    """The smallest battle that has room for the army."""
    offered = [
        (top, option)
        for top in settings
        for option in top.option.contents.entries
        if _size(option) and not top.stand_in(option).hidden
    ]
    if not offered:
        return None
    top, option = min(offered, key=lambda o: (_size(o[1]) < points, abs(_size(o[1]) - points)))
    defaults.create(top, option)
    return option


def _reveal(tree: Tree, forces: list[Node], ruleset: Ruleset) -> list[str]:
    """Tick `Show Legends` or the like where the list holds a unit that it hides."""

    def hidden() -> int:
        tree.refresh()
        return sum(top.hidden for force in forces for top in force.children)

    notes, before, force = [], hidden(), forces[0]
    switches = [
        (setting, option)
        for setting in (force.option.contents.entries if before else ())
        if ruleset.is_setting(force.carrier(setting))
        for option in setting.contents.entries
        if option.name.casefold().startswith("show ")
    ]
    for setting, option in switches[:_MOST_REVEALED]:
        holder = next(iter(force.taken(setting)), None)
        if not before or (holder and holder.taken(option)):
            continue
        top = holder or tree.add(force, setting)
        node = tree.add(top, option)
        if (after := hidden()) < before:
            notes.append(f"“{option.name}” is ticked, because the list holds such a unit.")
            before = after
        else:
            tree.remove(node if holder else top)
    return notes
