"""The Battle Size setting of 9th- to 11th-edition data, whose options name their points."""

from __future__ import annotations

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass

from rules_engine.catalogue.game_data import GameData
from rules_engine.catalogue.options import Option
from rules_engine.roster import edits
from rules_engine.roster.arithmetic import figure
from rules_engine.roster.evaluation import evaluate
from rules_engine.roster.model import Roster
from rules_engine.roster.nodes import Node
from rules_engine.roster.problems import Problem, problem_at
from rules_engine.rulesets.base import Fact, Report
from rules_engine.rulesets.muster.lookup import is_codex, plain, setting

BATTLE_SIZE = "battle size"
USUAL_POINTS = 2000
_POINTS = re.compile(r"(\d+)(\+?) points?\b", re.IGNORECASE)
_NAME = re.compile(r"[\d. ]*([^(]*)")


@dataclass(frozen=True)
class Size:
    name: str
    points: float
    """The most that a side may spend; infinite for an open-ended size."""


def size_of(option: Option) -> Size | None:
    """`2. Strike Force (2000 Point limit)` is a size; the setting's other options are not."""
    points, name = _POINTS.search(option.name), _NAME.match(option.name)
    if not points or not name:
        return None
    return Size(name[1].strip(), math.inf if points[2] else int(points[1]))


def holder(report: Report) -> Node | None:
    return setting(report.settings, BATTLE_SIZE)


def chosen(report: Report, standard: tuple[Size, ...] = ()) -> Size | None:
    """The size picked. A codex has no such setting, so there the limit picks a `standard` one."""
    limit = report.evaluation.points_limit
    if is_codex(report) and limit is not None:
        return next((size for size in standard if limit <= size.points), None)
    top = holder(report)
    return (
        next(filter(None, (size_of(node.option) for node in top.children)), None) if top else None
    )


def ensure(roster: Roster, data: GameData, *names: str) -> tuple[Roster, Node | None]:
    """The roster with a setting, added to the first force that offers it if none holds it."""
    evaluation = evaluate(roster, data)
    if top := setting(evaluation.selections, *names):
        return roster, top
    for force in evaluation.forces:
        for option in force.option.contents.entries:
            if plain(option.name) in names and not force.stand_in(option).hidden:
                roster, top_id = edits.select(roster, data, force.id, option.key)
                return roster, evaluate(roster, data).node(top_id)
    return roster, None


def fit_to_limit(roster: Roster, data: GameData) -> Roster:
    """Pick the smallest size on offer that holds the points limit, else the largest."""
    roster, top = ensure(roster, data, BATTLE_SIZE)
    if top is None:
        return roster
    entries = top.option.contents.entries
    offered = [
        (s.points, o.key) for o in entries if (s := size_of(o)) and not top.carrier(o).hidden
    ]
    limit = roster.limits.get(top.tree.points_id, -1)
    under_way = top.tree.root.points > 0 and any(size_of(node.option) for node in top.children)
    if not offered or (limit <= 0 and under_way):
        return roster
    wanted = limit if limit > 0 else USUAL_POINTS
    _, key = min((pair for pair in offered if pair[0] >= wanted), default=max(offered))
    return edits.set_amount(roster, data, top.id, key, 1)


def points_fit_the_size(report: Report) -> Iterator[Problem]:
    """A warning only: the data lets players agree on another limit, or count Power Level."""
    size, top, points = chosen(report), holder(report), report.evaluation.points
    limit = report.evaluation.points_limit
    already_over = size and limit is not None and limit <= size.points
    if size and top and points > size.points and not already_over:
        message = (
            f"{figure(points)} points is more than the {figure(size.points)} of {size.name}. "
            "Choose a larger battle size, or drop something."
        )
        yield problem_at(top, message, "battle-size", "warning")


def size_facts(report: Report, size: Size | None) -> list[Fact]:
    top = holder(report)
    if size is None and top is None:
        return []
    unchosen = size is None and top is not None and not top.children
    name = size.name if size else top.children[0].name if top and top.children else "Not chosen"
    return [Fact("Battle size", name, alert=unchosen, node_id=top.id if top else "")]
