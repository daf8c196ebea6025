"""Queries that put things on the table: zones, objectives, terrain and units."""

from __future__ import annotations

from dataclasses import KW_ONLY, dataclass
from typing import Any, Literal

from rules_engine.battle.game import Game
from rules_engine.battle.prompts import Field
from rules_engine.battle.queries.asking import models_in, names
from rules_engine.battle.table import Query

Area = Literal[
    "zone", "own edge", "side edge", "enemy edge", "entry point", "anywhere", "path", "exit", "mark"
]

_AREAS = {
    "zone": "in your deployment zone",
    "own edge": "within {} of your table edge",
    "side edge": "within {} of a short table edge",
    "enemy edge": "within {} of the enemy's table edge",
    "entry point": "within {} of your entry point",
    "anywhere": "anywhere",
    "path": "at a point that its transport passed over",
    "mark": "at the point that you marked",
    "exit": "at an unblocked exit of its transport, or else where that stood",
}


class _Chore(Query):
    """Something that players are told to do, with no result."""

    def field(self, game: Game, key: str) -> None:
        return None


@dataclass(frozen=True)
class ChooseZone(_Chore):
    """A player takes a deployment zone, and with it a table edge."""

    player: int
    shape: Literal["long edge", "entry point"]
    inches: float
    """For a long edge, how far the zone stays from the middle line. Entry points are evenly
    spaced this far from the centre, each with a zone of `radius` round it."""
    radius: float = 0
    _: KW_ONLY
    marker: float = 0
    """The width of an entry point, which no model can stand on."""

    def instruction(self, game: Game) -> str:
        name = game.player_name(self.player)
        if self.shape == "entry point":
            return (
                f'{name} takes an entry point {self.inches:g}" from the centre, evenly spaced '
                f'from the others, and deploys within {self.radius:g}" of it.'
            )
        return f'{name} takes a long edge, and deploys over {self.inches:g}" from the middle line.'


@dataclass(frozen=True)
class ChooseSizes(_Chore):
    """A player says how big the models of some pieces are, where they are not real."""

    pieces: tuple[str, ...]


@dataclass(frozen=True)
class PlaceObjectives(_Chore):
    """Each of `players` in order places one. They are numbered from 1 as they go down."""

    players: tuple[int, ...]
    apart: float
    """From each other. If there is no room, this and `from_edges` are halved, then dropped."""
    from_edges: float = 0
    from_centre: float | None = None
    """The farthest that one may be from the table's centre."""

    def instruction(self, game: Game) -> str:
        edges = f' and {self.from_edges:g}" from the edges' if self.from_edges else ""
        centre = f', within {self.from_centre:g}" of the centre' if self.from_centre else ""
        return (
            f"Take turns to place {len(self.players)} numbered objectives, "
            f'{game.player_name(self.players[0])} first: {self.apart:g}" apart{edges}{centre}.'
        )


@dataclass(frozen=True)
class Aim(_Chore):
    """A player marks a point anywhere, for the area `mark`, before dice say where a shot lands."""

    player: int

    def instruction(self, game: Game) -> str:
        return "Mark a point anywhere on the table."


@dataclass(frozen=True)
class Wreck(_Chore):
    """The models that a unit has just lost stay, as difficult and dangerous terrain with cover."""

    unit: str
    models: int
    casualty: int | None = None
    """The first of them, as for `Near`, if they may not be the latest."""


@dataclass(frozen=True)
class PlaceTerrain(_Chore):
    """A player adds pieces of at most this size, clear of other terrain and of objectives."""

    player: int
    name: str
    count: int
    size: tuple[float, float]
    traits: tuple[str, ...]
    """Of `difficult`, `dangerous`, `dense`, `multi-level` and `entry point` (for that player)."""
    cover: int = 0
    area: Area = "anywhere"
    scatter: float = 0
    direction: int = 0
    """On a clock face, as for `UnderMarker`."""
    replaces: bool = False
    """If its centre comes down on a piece, it takes the place of that one."""

    def instruction(self, game: Game) -> str:
        what = f"{self.count} {self.name}s" if self.count > 1 else f"a {self.name}"
        traits = ", ".join((*self.traits, *[f"{self.cover}+ cover"] * bool(self.cover)))
        text = f'Place {what} {_AREAS[self.area]}, up to {self.size[0]:g}" × {self.size[1]:g}"'
        text += f" ({traits})."
        if self.scatter:
            text += f" It scatters {self.scatter:g}\" towards {self.direction} o'clock."
        return text + " It replaces any terrain under its centre." * self.replaces


@dataclass(frozen=True)
class AlterTerrain(_Chore):
    """A player gives a trait, such as `mined`, to some pieces of rough terrain."""

    player: int
    count: int
    trait: str
    also: tuple[str, ...] = ()
    """Traits that come with it."""

    def instruction(self, game: Game) -> str:
        pieces = f"{self.count} pieces" if self.count > 1 else "one piece"
        return f"Mark {pieces} of rough terrain as {self.trait}."


@dataclass(frozen=True)
class SetUp(Query):
    """Its owner puts units on the table. The result is whether there was room for them."""

    units: tuple[str, ...]
    areas: tuple[Area, ...]
    """Any one of these."""
    inches: float = 0
    """The depth of an area at an edge or an entry point."""
    gap: float = 1
    """From enemy models."""
    transport: str = ""
    """For the areas `path` and `exit`."""
    may_fail: bool = False
    """Whether lack of room keeps them off the table; else see `LeftOver`."""
    _: KW_ONLY
    optional: tuple[str, ...] = ()
    """Those of the units that are left off, whole, if there is no room for them."""
    sector: tuple[int, int] = (1, 1)
    """Which of how many strips they must be in, as for `InSector`."""

    def instruction(self, game: Game) -> str:
        where = ", or ".join(_AREAS[area].format(f'{self.inches:g}"') for area in self.areas)
        return f"Set up {names(game, self.units)} {where}." if self.units else ""

    def field(self, game: Game, key: str) -> Field | None:
        return Field(key, "There is room", "yes", True) if self.may_fail else None

    def result(self, answer: Any) -> bool:
        return answer is not False


@dataclass(frozen=True)
class Scatter(Query):
    """Shift one model of a unit just set up, and ring the rest round it.

    The result is whether that was cut short, by a table edge, impassable terrain or models.
    """

    unit: str
    inches: float
    direction: int
    """On a clock face, as for `UnderMarker`."""

    def instruction(self, game: Game) -> str:
        moved = f" scatters {self.inches:g}\" towards {self.direction} o'clock"
        lands = moved if self.inches else " lands on target"
        return f"{game.name(self.unit)}{lands}. Ring its models round the first."

    def field(self, game: Game, key: str) -> Field | None:
        label = "An edge, impassable terrain or a model cuts that short"
        return Field(key, label, "yes", False) if self.inches else None

    def result(self, answer: Any) -> bool:
        return bool(answer)


@dataclass(frozen=True)
class LeftOver(Query):
    """How many models of a unit just set up or scattered found no room."""

    unit: str

    def field(self, game: Game, key: str) -> Field:
        label = f"{game.name(self.unit)}: models that do not fit"
        return Field(key, label, "number", 0, most=models_in(game, self.unit))
