"""Answers to the queries about blasts, templates and lines."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

import numpy as np
import shapely

from rules_engine.battle import queries as q
from rules_engine.battle import state
from rules_engine.battle.game import Game
from rules_engine.battle.geometry import markers
from rules_engine.battle.geometry.bases import (
    FACING,
    Bases,
    Floats,
    R,
    close_to,
    direction,
    heading,
    point_gaps,
)
from rules_engine.battle.geometry.figures import ALL_ROUND, Mount
from rules_engine.battle.geometry.markers import Marker
from rules_engine.battle.measuring import firing, keys, zones
from rules_engine.battle.measuring.answering import does, looks
from rules_engine.battle.measuring.board import board_of
from rules_engine.battle.measuring.looking import side_towards
from rules_engine.battle.measuring.placing import clock
from rules_engine.battle.prompts import Prompt
from rules_engine.battle.run import Run

_BATCHES = (slice(0, 4), slice(4, None))
_CLOVER_TURNS = (0, 22.5, 45, 67.5)


def _as_aimed(game: Game, name: str, unit: str) -> Bases:
    """A unit's shots land together, so those that have fallen to its other weapons still count."""
    board, own = board_of(game), dict(game.get(keys.ALREADY_FALLEN, name))
    fallen = (board.casualties(piece, first) for piece, first in own.items() if unit in own)
    return Bases.joined((board.standing(unit), *fallen))


class _Laying:
    def __init__(self, game: Game, query: q.UnderMarker) -> None:
        self.game, self.query, self.board = game, query, board_of(game)
        self.targets = _as_aimed(game, query.name, query.target)
        board, everyone = self.board, self.board.everyone
        self.friendly = board.owners(everyone) == game.owner(query.unit)
        locked = (u for u in board.pieces if u != query.target and game.get(state.ENGAGED, u))
        spared = self.friendly | board.among(everyone, *locked)
        self.spared = everyone[spared & ~(board.among(everyone, query.unit) & query.dropped)]

    def firers(self) -> Iterator[tuple[Bases, Mount, Bases]]:
        """Each model and mount that has something to aim at, and what; the nearest first."""
        board, query, found = self.board, self.query, []
        models = board.where(query.unit)
        away = board.distances(models, self.targets)
        most = query.reach if query.shape in ("circle", "clover") else np.inf
        for group, mount in query.guns:
            able = firing.aims(board, models, self.targets, mount, query.blind)
            for row in firing.rows_of(board, query.unit, group):
                nearest = away[row, able[row]].min(initial=np.inf)
                if able[row].any() and nearest <= most + 1e-4:
                    found.append((nearest, row, mount, able[row]))
        for _, row, mount, able in sorted(found, key=lambda each: each[:2]):
            yield models[row], mount, self.targets[able]

    def aim(self) -> list[Marker]:
        query = self.query
        if query.dropped:
            return self.drop()
        if query.shape in ("template", "line"):
            laid = [m for firer, _, aims in self.firers() for m in self.ray(firer, aims)[:1]]
            return sorted(laid, key=lambda m: -markers.touched([m], self.targets).sum())
        for _, _, aims in self.firers():
            if query.shape == "clover":
                return self.clover(aims)
            over = markers.centred(aims, query.size) * self.board.figure(aims.ids[0]).faced
            first = markers.ranked(over, self.targets, self.spared)[:1]
            return self.salvo(first or self.best_seen(markers.circles(aims, query.size)))
        return []

    def ray(self, firer: Bases, aims: Bases) -> list[Marker]:
        query = self.query
        if query.shape == "line":
            candidates = markers.lines(firer, aims, query.size)
        else:
            candidates = markers.templates(firer, aims, query.size, query.width, query.reach)
        return markers.ranked(candidates, self.targets, self.spared)

    def best_seen(self, circles: Sequence[Marker]) -> list[Marker]:
        """A centre is in sight if one of the target's models would be, were it standing there."""
        found = markers.ranked(circles, self.targets, self.spared)
        firer, mount, _ = next(self.firers(), (self.targets[:0], ALL_ROUND, None))
        for batch in (found[each] for each in _BATCHES if found[each]):
            spots = np.array([(m.x, m.y, m.z) for m in batch])
            stand_ins = self.targets[0].at(spots[:, :2], z=spots[:, 2])
            able = firing.aims(self.board, firer, stand_ins, mount, self.query.blind).any(axis=0)
            able &= shapely.contains_xy(self.board.terrain.table, spots[:, :2])
            if able.any():
                return [batch[int(able.argmax())]]
        return []

    def salvo(self, first: list[Marker]) -> list[Marker]:
        """Once a marker has no legal place, it and the rest are lost."""
        found, last = list(first), first
        while last and len(found) < self.query.markers:
            last = self.best_seen(markers.touching(last[0]))
            found += last
        return found

    def clover(self, aims: Bases) -> list[Marker]:
        best: tuple[int, list[Marker]] = (0, [])
        for middle in markers.centred(aims, self.query.size):
            for turn in _CLOVER_TURNS:
                five = [middle, *markers.touching(middle, 4, turn)]
                if not markers.touched(five, self.spared).any():
                    count = int(markers.touched([middle, *five], self.targets).sum())
                    best = max(best, (count, five), key=lambda each: each[0])
        return best[1]

    def drop(self) -> list[Marker]:
        query, targets = self.query, self.targets
        path = zones.flight_path(self.game, query.unit)
        passed = targets[close_to(path, targets.cores(), targets.rows[:, R])]
        if query.shape != "template":
            return markers.ranked(markers.centred(passed, query.size), targets, self.spared)[:1]
        way = self.flight()
        first = passed[(passed.xy @ way).argsort(kind="stable")[:1]]
        return [
            Marker.of("template", tip, tip + way * query.size, query.size, z, query.width)
            for tip, z in zip(first.xy, first.z.tolist(), strict=True)
        ]

    def flight(self) -> Floats:
        bomber = self.board.where(self.query.unit)[0]
        piece, at = self.board.model(bomber.ids[0])
        starts = self.game.get(keys.CAME_FROM, piece)
        step = bomber.xy[0] - (starts[at][:2] if starts and starts[at] else bomber.xy[0])
        return direction(heading(step) if step.any() else bomber.rows[0, FACING])

    def scattered(self, aimed: list[Marker]) -> list[Marker]:
        query, first = self.query, aimed[0]
        slides = query.dropped and query.shape == "template"
        shift = (self.flight() if slides else clock(query.direction)) * query.scatter
        if query.shape == "line":
            firers = self.board.where(query.unit)
            firer = firers[int(point_gaps(first.start, firers).argmin())]
            end = first.end + shift
            return self.on_best_level([first.between(markers.rim_towards(firer, end)[0], end)])
        moved = [each.between(each.start + shift, each.end + shift) for each in aimed]
        if not (slides or shapely.contains_xy(self.board.terrain.table, *moved[0].start)):
            return []
        if query.shape == "circle":
            return self.salvo(self.on_best_level(moved[:1]))
        return self.on_best_level(moved)

    def on_best_level(self, laid: list[Marker]) -> list[Marker]:
        """The firer's choice: most enemies and fewest friends, and else the ground."""
        others = ~self.board.among(self.board.everyone, self.query.target)
        models = Bases.joined((self.targets, self.board.everyone[others]))
        worth = np.append(np.ones(len(self.targets)), np.where(self.friendly[others], -1, 1))
        levels = [[each._replace(z=z) for each in laid] for z in sorted({0.0, *models.z.tolist()})]
        return max(levels, key=lambda each: float((markers.touched(each, models) @ worth).sum()))


@does(q.UnderMarker)
def under_marker(run: Run, prompt: Prompt, query: q.UnderMarker) -> int:
    name = query.name
    if query.aimed is None:
        pieces = dict.fromkeys((query.target, *run.members(query.target)))
        run.set(keys.ALREADY_FALLEN, tuple((p, len(run.get(keys.FALLEN, p))) for p in pieces), name)
        key = (query, run.get(keys.CAME_FROM, query.unit))
        laid = board_of(run).once(key, lambda: _Laying(run, query).aim())
        run.set(keys.AIMED, tuple(map(tuple, laid)), name)
    laid = [Marker(*fields) for fields in run.get(keys.AIMED, name)]
    if query.aimed is not None and query.shape != "clover":
        laid = [laid[at] for at in query.aimed if at < len(laid)]
    if laid and query.scatter:
        laid = _Laying(run, query).scattered(laid)
    if laid and query.shape == "clover":
        laid = [laid[petal] for petal in query.petals]
    run.set(keys.MARKERS, tuple(map(tuple, laid)), name)
    return models_under(run, q.ModelsUnder(name, query.target))


def lying(game: Game, name: str) -> list[Marker]:
    return [Marker(*fields) for fields in game.get(keys.MARKERS, name)]


@looks(q.ModelsUnder)
def models_under(game: Game, query: q.ModelsUnder) -> int:
    models = _as_aimed(game, query.name, query.unit)
    return int(markers.touched(lying(game, query.name), models).sum())


@looks(q.AlsoUnder)
def also_under(game: Game, query: q.AlsoUnder) -> tuple[str, ...]:
    board = board_of(game)
    under = board.everyone[markers.touched(lying(game, query.name), board.everyone).any(axis=0)]
    pieces = {board.model(number)[0] for number in under.ids}
    return tuple(unit for unit in query.candidates if pieces.intersection(game.members(unit)))


@looks(q.Impacts)
def impacts(game: Game, query: q.Impacts) -> tuple[q.Impact, ...]:
    laid, models, found = lying(game, query.name), _as_aimed(game, query.name, query.unit), []
    for marker, row in zip(laid, markers.touched(laid, models), strict=True):
        under, side = models[row], ""
        if len(under) and marker.shape == "circle" and board_of(game).figure(under.ids[0]).faced:
            away = point_gaps(marker.start, under)[0]
            side = side_towards(marker.start, under[int(away.argmin())]) * bool(away.min() > 0)
        found.append(q.Impact(len(under), side))
    return tuple(found)


@looks(q.OverHull)
def over_hull(game: Game, query: q.OverHull) -> bool:
    return any(
        each.models and not each.side for each in impacts(game, q.Impacts(query.name, query.unit))
    )
