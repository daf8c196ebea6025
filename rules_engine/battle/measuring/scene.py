"""The table as JSON, for a page to draw: how it stands, what happened on it, and who sees whom."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict
from typing import Any

import numpy as np

from rules_engine.battle import state
from rules_engine.battle.game import Game
from rules_engine.battle.geometry.bases import Bases
from rules_engine.battle.geometry.figures import ALL_ROUND, Mount
from rules_engine.battle.geometry.markers import Marker
from rules_engine.battle.measuring import keys, zones
from rules_engine.battle.measuring.board import Board, board_of


def scene(game: Game, since: state.State | None = None) -> dict[str, Any]:
    """Every piece is listed; a model that is dead or not set up has no pose.

    Of the blasts and templates, only those are shown that were laid after the state `since`.
    """
    board = board_of(game)
    terrain = board.terrain
    width, depth = terrain.size.tolist()
    laid = state.difference(game.state if since is None else since, game.state)
    return {
        "width": width,
        "depth": depth,
        "terrain": [
            {**vars(feature), "floors": terrain.floors(number, flies=True)}
            for number, feature in enumerate(terrain.features)
        ],
        "zones": [
            zones.rings_of(zones.zone_of(game, player)) if game.get(keys.ZONE, player) else []
            for player in game.players
        ],
        "objectives": game.get(keys.OBJECTIVES),
        "objective_reach": board.rules.objective_reach,
        "markers": _markers(laid),
        "pieces": [_piece(game, board, piece) for piece in game.setup.pieces],
    }


def _piece(game: Game, board: Board, piece: str) -> dict[str, Any]:
    poses, wounds, figures = game.get(keys.AT, piece), game.wounds(piece), board.figures(piece)
    mounts, kinds = board.rules.mounts(game, piece), list[dict[str, Any]]()
    for index, group in enumerate(game.piece(piece).side.models):
        kinds += [
            {"name": group.name, "arcs": _arcs(mounts.get(f"{piece}/{index}", {}))}
        ] * group.count
    shapes = {figure: asdict(figure) for figure in set(figures)}
    return {
        "id": piece,
        "unit": game.get(state.JOINED, piece) or piece,
        "name": game.name(piece),
        "player": game.owner(piece),
        "place": game.get(state.PLACE, piece),
        "aboard": game.get(state.ABOARD, piece),
        "states": game.get(state.CONDITIONS, piece),
        "engaged": game.get(state.ENGAGED, piece),
        "models": [
            {
                **kinds[at],
                "wounds": wounds[at],
                "full": full,
                "pose": (poses[at] or None) if poses and wounds[at] else None,
                **shapes[figures[at]],
            }
            for at, full in enumerate(game.full_wounds(piece))
        ],
    }


def _arcs(weapons: Mapping[str, Iterable[Mount]]) -> list[dict[str, Any]]:
    """Of the weapons that cannot turn all the way round, with those that share an arc together."""
    found: dict[tuple[float, float, float], dict[str, None]] = {}
    for name, mounts in weapons.items():
        for mount in (each for each in mounts if each.arc < ALL_ROUND.arc):
            found.setdefault((mount.heading, mount.arc, mount.out), {})[name] = None
    return [
        {"heading": heading, "arc": arc, "out": out, "weapons": list(names)}
        for (heading, arc, out), names in found.items()
    ]


def _under(key: state.Key[Any], changes: Mapping[str, Any]) -> dict[str, Any]:
    """The changes to one key, by owner."""
    found = ((path.removeprefix(key.prefix), path) for path in changes)
    return {owner: changes[path] for owner, path in found if owner != path}


def _markers(changes: Mapping[str, Any]) -> list[Any]:
    return outlines(each for laid in _under(keys.MARKERS, changes).values() for each in laid or ())


def outlines(markers: Iterable[Sequence[Any]]) -> list[Any]:
    """The points round each blast or template, or along each line."""
    shapes = (Marker(*fields).outline for fields in markers)
    return [np.round(getattr(each, "exterior", each).coords, 2).tolist() for each in shapes]


def beats(events: Iterable[state.Event]) -> list[dict[str, Any]]:
    """The events that concern a unit or show on the table, with the poses and wounds they set."""
    found = []
    for event in events:
        details = event.details
        seen = {
            "poses": _under(keys.AT, event.changes),
            "wounds": _under(state.WOUNDS, event.changes),
            "markers": _markers(event.changes),
            **{name: details.get(name) for name in ("routes", "attacker", "target", "unit")},
        }
        if event.kind in ("phase", "score") or any(seen.values()):
            seen |= {name: details.get(name) for name in ("lost", "slain")}
            found.append(
                {"kind": event.kind, "text": event.text} | {k: v for k, v in seen.items() if v}
            )
    return found


def models_at(game: Game, unit: str, poses: Sequence[Sequence[float]]) -> Bases | None:
    """A unit's living models in these poses; None unless there is one for each."""
    board = board_of(game)
    for models in (board.standing(unit), board.party(unit)):
        if len(models) == len(poses) > 0:
            rows = np.array(poses, dtype=float)
            return models.at(rows[:, :2], rows[:, 2], rows[:, 3])
    return None


def outlook(game: Game, unit: str, models: Bases | None = None) -> list[dict[str, Any]]:
    """For each enemy: who would see whom, and in what cover, were the unit's models there.

    It gives no distances, which may not be measured before a target is declared.
    """
    board = board_of(game) if models is None else board_of(game).with_models(models)
    found = []
    for enemy in game.enemies(game.owner(unit)) if len(board.where(unit)) else ():
        if not game.get(state.JOINED, enemy) and len(board.standing(enemy)):
            sees = bool(board.sight(unit, enemy).visible.any())
            seen = bool(board.sight(enemy, unit).visible.any())
            found.append(
                {
                    "unit": enemy,
                    "sees": sees,
                    "seen": seen,
                    "cover": board.cover(board.leader(enemy), board.where(unit)) if seen else 0,
                    "its_cover": board.cover(board.leader(unit), board.where(enemy)) if sees else 0,
                }
            )
    return found
