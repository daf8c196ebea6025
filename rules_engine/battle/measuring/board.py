"""The table as it stands in one state of a battle."""

from __future__ import annotations

import math
from collections.abc import Callable, Hashable, Iterable
from dataclasses import astuple
from functools import cached_property
from typing import Any, TypeVar, cast

import numpy as np

from rules_engine.battle import state
from rules_engine.battle.game import Game
from rules_engine.battle.geometry import sight
from rules_engine.battle.geometry.bases import HULL, ID, NOBODY, Bases, Floats, distances
from rules_engine.battle.geometry.figures import ALL_ROUND, Figure, Mount, Pose
from rules_engine.battle.geometry.maps import Feature, Map, load_map
from rules_engine.battle.geometry.room import Room, Spacing
from rules_engine.battle.geometry.terrain import Terrain
from rules_engine.battle.measuring import keys, sizes
from rules_engine.battle.queries import Gait
from rules_engine.battle.run import Run
from rules_engine.battle.tabletop import Tabletop

T = TypeVar("T")

_SHAPES_IT: tuple[state.Key[Any], ...] = (
    keys.AT, keys.SIZES, state.WOUNDS, state.JOINED, state.ABOARD, state.ENGAGED,
)  # fmt: skip
_MOST_MODELS = 10_000
_BOARDS_KEPT, _SIGHTS_KEPT = 8, 1_000
_NOWHERE: Pose = (0, 0, 0, 0)


def _kept(game: Game, key: Hashable, make: Callable[[], T]) -> T:
    readings = game.setup.readings
    if (found := readings.get(key)) is None:
        found = readings[key] = make()
    return cast(T, found)


def map_of(game: Game) -> Map:
    document = game.setup.layout.get("map")
    return _kept(game, "map", lambda: load_map(document) if document else Map())


def features_of(game: Game) -> list[Feature]:
    changed = {number: Feature(*fields) for number, fields in game.get(keys.TERRAIN)}
    return list((dict(enumerate(map_of(game).features)) | changed).values())


def set_feature(run: Run, feature: Feature, number: int | None = None) -> None:
    number = len(features_of(run)) if number is None else number
    changed = dict(run.get(keys.TERRAIN)) | {number: astuple(feature)}
    run.set(keys.TERRAIN, tuple(sorted(changed.items())))


def board_of(game: Game) -> Board:
    """Boards are shared between equal states, so that a procedure run again measures nothing."""
    paths: list[str] = _kept(
        game,
        "board paths",
        lambda: [keys.TERRAIN.path(), *(k.path(p) for p in game.setup.pieces for k in _SHAPES_IT)],
    )
    boards: dict[Hashable, Board] = _kept(game, "boards", dict)
    key = tuple(map(game.state.get, paths))
    if (board := boards.get(key)) is None:
        for old in list(boards)[: 1 - _BOARDS_KEPT]:
            boards.pop(old, None)
        board = boards[key] = Board(Game(game.setup, game.rules, game.table, dict(game.state)))
    return board


class Board:
    """A model's number, in `Bases`, tells its piece and its place in that piece's wounds.

    `game` is only good for who stands where: other parts of the state may have moved on.
    """

    def __init__(self, game: Game) -> None:
        assert game.rules.tabletop is not None
        self.game = game
        self.rules: Tabletop = game.rules.tabletop
        self.pieces = list(game.setup.pieces)
        self._known: dict[Hashable, Any] = {}

    def once(self, key: Hashable, work: Callable[[], T]) -> T:
        """Keep what follows from the board and the key alone."""
        if key not in self._known:
            self._known[key] = work()
        return cast(T, self._known[key])

    @cached_property
    def terrain(self) -> Terrain:
        game, layout = self.game, map_of(self.game)
        key = ("terrain", game.get(keys.TERRAIN))
        return _kept(
            game,
            key,
            lambda: Terrain(layout.width, layout.depth, features_of(game), self.rules.level),
        )

    def model(self, number: int) -> tuple[str, int]:
        return self.pieces[number // _MOST_MODELS], number % _MOST_MODELS

    def figures(self, piece: str) -> list[Figure]:
        """One for each model."""
        game, chosen = self.game, self.game.get(keys.SIZES, piece)

        def read() -> list[Figure]:
            usual, groups = self.rules.figures(game, piece), game.piece(piece).side.models
            each = [sizes.resized(f, chosen[n] if chosen else "") for n, f in enumerate(usual)]
            return [f for f, group in zip(each, groups, strict=True) for _ in range(group.count)]

        return _kept(game, ("figures", piece, chosen), read)

    def _bases(self, piece: str, places: Iterable[int]) -> Bases:
        poses, figures = self.game.get(keys.AT, piece), self.figures(piece)
        first = self.pieces.index(piece) * _MOST_MODELS
        return Bases.of(
            (figures[at], cast(Pose, (poses and poses[at]) or _NOWHERE), first + at)
            for at in places
        )

    def living(self, piece: str) -> list[int]:
        return [at for at, left in enumerate(self.game.wounds(piece)) if left]

    def of_piece(self, piece: str) -> Bases:
        """Those of its living models that are on the table."""
        game = self.game
        if not (poses := game.get(keys.AT, piece)):
            return NOBODY
        key = (poses, game.get(state.WOUNDS, piece), game.get(keys.SIZES, piece))
        latest: dict[str, tuple[Any, Bases]] = _kept(game, "bases", dict)
        found = latest.get(piece)
        if found is None or found[0] != key:
            found = key, self._bases(piece, (at for at in self.living(piece) if poses[at]))
            latest[piece] = found
        return found[1]

    def standing(self, *units: str) -> Bases:
        """The models of some units, and of the characters that have joined them, on the table."""
        if len(units) != 1:
            return Bases.joined(map(self.standing, units))
        members = self.game.members
        return self.once(units, lambda: Bases.joined(map(self.of_piece, members(units[0]))))

    def party(self, unit: str) -> Bases:
        """All of a unit's living models, whether or not they are set up."""
        return Bases.joined(self._bases(m, self.living(m)) for m in self.game.members(unit))

    def fallen(self, piece: str, models: int = 1) -> Bases:
        """Where its latest casualties stood."""
        return self.casualties(piece, -models)

    def casualties(self, piece: str, first: int, last: int | None = None) -> Bases:
        """Where some of its models fell; they are counted in that order."""
        poses, some = self.game.get(keys.AT, piece), self.game.get(keys.FALLEN, piece)[first:last]
        return self._bases(piece, (at for at in some if poses and poses[at]))

    def where(self, unit: str) -> Bases:
        """What is measured from: its models, else its transport, else where it fell."""
        if len(found := self.standing(unit)):
            return found
        transport = self.game.get(state.ABOARD, unit)
        return self.where(transport) if transport else self.fallen(unit)

    def in_group(self, models: Bases, group: str) -> list[int]:
        """Which rows are the models of a group, by its id in `Game.side`."""
        piece, places = self.game.group_places(group)
        first = self.pieces.index(piece) * _MOST_MODELS
        return [row for row, number in enumerate(models.ids) if number - first in places]

    def groups(self, unit: str) -> list[str]:
        pieces = map(self.game.piece, self.game.members(unit))
        return [f"{each.id}/{index}" for each in pieces for index in range(len(each.side.models))]

    def leader(self, unit: str) -> Bases:
        def find() -> Bases:
            if len(models := self.where(unit)) > 1 and len(self.standing(unit)):
                return models[self.in_group(models, self.rules.leader(self.game, unit))[:1] or 0]
            return models[:1]

        return self.once(("leader", unit), find)

    @cached_property
    def everyone(self) -> Bases:
        return Bases.joined(map(self.of_piece, self.pieces))

    def owners(self, models: Bases) -> Any:
        players = np.array([piece.player for piece in self.game.setup.pieces.values()])
        return players[(models.rows[:, ID] // _MOST_MODELS).astype(int)]

    def among(self, models: Bases, *units: str) -> Any:
        """Which of the models belong to these units."""
        wanted = np.zeros(len(self.pieces), dtype=bool)
        wanted[[self.pieces.index(m) for unit in units for m in self.game.members(unit)]] = True
        return wanted[(models.rows[:, ID] // _MOST_MODELS).astype(int)]

    def spacing(self, unit: str) -> Spacing:
        return Spacing(self.rules.coherency(self.game, unit), self.rules.stacked, self.rules.level)

    def room(self, unit: str, gait: Gait | None = None, touching: Iterable[str] = ()) -> Room:
        """It keeps the gait's gap from all enemies but those that it may be `touching`."""
        gait = gait or Gait(gap=self.rules.gap)
        others = self.everyone[~self.among(self.everyone, unit)]
        hostile = self.owners(others) != self.game.owner(unit)
        keep = gait.gap * (hostile & ~self.among(others, *touching)).astype(float)
        return Room(self.terrain, self.spacing(unit), others, keep, gait.flies, gait.barred)

    def distances(self, these: Bases, those: Bases) -> Floats:
        return distances(these, those, self.rules.stacked, self.rules.level)

    def distance(self, unit: str, other: str) -> float:
        """Between the nearest models of two units; infinite if either is nowhere."""
        return self.once(
            ("distance", *sorted((unit, other))),
            lambda: float(self.distances(self.where(unit), self.where(other)).min(initial=np.inf)),
        )

    def figure(self, number: int) -> Figure:
        piece, at = self.model(number)
        return self.figures(piece)[at]

    @cached_property
    def solids(self) -> sight.Solids:
        hulls = self.everyone[self.everyone.rows[:, HULL] > 0]
        covers = np.array([self.figure(number).cover for number in hulls.ids], dtype=int)
        return sight.Solids(self.terrain, hulls, covers, self.rules.large_hidden)

    def look(self, viewers: Bases, targets: Bases, mount: Mount = ALL_ROUND) -> sight.Sight:
        """Kept from board to board, since most of what happens changes few sight lines."""
        known: dict[Hashable, sight.Sight] = _kept(self.game, "sights", dict)
        key = (
            self.terrain,
            mount,
            *(b.rows.tobytes() for b in (viewers, targets, self.solids.hulls)),
        )
        if (found := known.get(key)) is None:
            if len(known) > _SIGHTS_KEPT:
                known.clear()
            found = known[key] = self.solids.look(viewers, targets, mount)
        return found

    def sight(self, unit: str, target: str) -> sight.Sight:
        return self.look(self.where(unit), self.where(target))

    def cover(self, viewer: Bases, targets: Bases) -> int:
        """The best save that at least half of the targets have from one viewer; 0 for none."""
        seen = self.look(viewer, targets)
        return majority_save(np.where(seen.visible, seen.cover, self.rules.unseen_cover))

    def with_models(self, models: Bases) -> Board:
        """The board as it would be with some models elsewhere."""
        game = self.game
        changes = {keys.AT.path(piece): poses for piece, poses in self.poses_with(models).items()}
        return Board(Game(game.setup, game.rules, game.table, {**game.state, **changes}))

    def poses_with(self, models: Bases) -> dict[str, tuple[tuple[float, ...], ...]]:
        found: dict[str, list[tuple[float, ...]]] = {}
        for number, pose in zip(models.ids, models.poses, strict=True):
            piece, at = self.model(number)
            if piece not in found:
                found[piece] = list(
                    self.game.get(keys.AT, piece) or [()] * len(self.figures(piece))
                )
            found[piece][at] = pose
        return {piece: tuple(poses) for piece, poses in found.items()}


def majority_save(saves: Any) -> int:
    ranked = sorted(saves.ravel().tolist(), key=lambda save: save or math.inf)
    return int(ranked[(len(ranked) - 1) // 2]) if ranked else 0


def put(run: Run, models: Bases) -> None:
    for piece, poses in board_of(run).poses_with(models).items():
        run.set(keys.AT, poses, piece)
