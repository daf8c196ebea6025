"""A roster's costs and problems, always worked out afresh from its selections and the data."""

from __future__ import annotations

from functools import cached_property

from rules_engine.catalogue.game_data import GameData
from rules_engine.catalogue.model import CostType
from rules_engine.roster import prices
from rules_engine.roster.checks import check
from rules_engine.roster.model import Roster
from rules_engine.roster.nodes import Node
from rules_engine.roster.problems import Problem
from rules_engine.roster.tree import Tree


class Evaluation:
    """What the game data alone makes of a roster. `rulesets.check` adds the ruleset's own rules.

    It fills caches as it is read, so it belongs to one request or thread.
    """

    def __init__(self, roster: Roster, data: GameData) -> None:
        self.roster = roster
        self.data = data
        self._tree = Tree(roster, data)
        self.root = self._tree.root

    def node(self, node_id: str) -> Node:
        """A selection or a force; raises `RefusedEdit` if there is none."""
        return self._tree.node(node_id)

    def find(self, node_id: str) -> Node | None:
        return self._tree.nodes.get(node_id)

    @cached_property
    def forces(self) -> list[Node]:
        """Every force, each followed by those inside it."""
        return [node for node in self.root.walk() if node.kind == "force"]

    @cached_property
    def selections(self) -> list[Node]:
        """The top-level selections of every force, in order."""
        return [child for force in self.forces for child in force.children]

    @cached_property
    def cost_types(self) -> dict[str, CostType]:
        nodes = (self.root, *self.forces)
        return {k: kind for node in nodes for k, kind in node.option.faction.cost_types.items()}

    @cached_property
    def costs(self) -> dict[str, float]:
        """The total of each cost type, by id."""
        spent = self.root.total_costs
        return {kind: prices.tidy(spent.get(kind, 0)) for kind in self.cost_types}

    @property
    def points(self) -> float:
        return self.root.points

    @property
    def points_limit(self) -> float | None:
        limit = self.roster.limits.get(self._tree.points_id, -1)
        return prices.tidy(limit) if limit >= 0 else None

    @cached_property
    def problems(self) -> list[Problem]:
        return check(self._tree)


def evaluate(roster: Roster, data: GameData) -> Evaluation:
    return Evaluation(roster, data)
