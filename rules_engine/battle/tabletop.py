"""What a ruleset supplies so that its games can be played on a table that measures."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING

from rules_engine.battle.geometry.figures import Figure, Mount, Point
from rules_engine.battle.geometry.maps import Feature, Trait

if TYPE_CHECKING:
    from rules_engine.battle.game import Game


@dataclass(frozen=True)
class TerrainKind:
    """A kind of terrain with its usual values, which a map may change for any one piece."""

    name: str
    size: tuple[float, float]
    height: float
    traits: tuple[Trait, ...]
    cover: int
    levels: int = 0


class Tabletop(ABC):
    gap: float
    """How far a model keeps from enemies where a query does not say."""
    level: float
    """From one floor to the next."""
    stacked: float
    """Between two models of which one stands over the other, a level up."""
    blocked_within: float
    """An enemy that is this near to a transport's door, and is not locked, blocks it."""
    large_hidden: float
    """The share of a large model that must be obscured for it to have cover."""
    unseen_cover: int
    """What a model that cannot be seen counts as having."""
    objective_reach: float = 0
    """How near to an objective a unit holds it, for pages to draw."""
    terrain: Mapping[str, TerrainKind]
    """By key. It has a `wreck`, and every name that the rules give to `PlaceTerrain`. Ready-made
    and random maps need the kinds that `geometry.layouts` names."""

    @abstractmethod
    def figures(self, game: Game, piece: str) -> tuple[Figure, ...]:
        """The usual size of each of a piece's groups of models."""

    @abstractmethod
    def leader(self, game: Game, unit: str) -> str:
        """The id of the group, as in `Game.side`, whose first living model leads the unit."""

    @abstractmethod
    def coherency(self, game: Game, unit: str) -> float:
        """The widest gap in the chain that a unit's models form."""

    def mounts(self, game: Game, piece: str) -> Mapping[str, Mapping[str, tuple[Mount, ...]]]:
        """By group id and weapon, a mount for each copy. What is left out fires all round."""
        return {}

    def is_open(self, game: Game, transport: str) -> bool:
        """Whether passengers get in and out anywhere round it, whatever its figure."""
        return False

    def feature(self, kind: str, outline: tuple[Point, ...]) -> Feature:
        usual = self.terrain[kind]
        return Feature(
            usual.name, outline, usual.height, usual.traits, usual.cover, usual.levels, kind
        )
