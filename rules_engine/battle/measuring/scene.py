"""The table as JSON, for a page to draw."""

from __future__ import annotations

from dataclasses import asdict
from typing import Any

from rules_engine.battle import state
from rules_engine.battle.game import Game
from rules_engine.battle.geometry.bases import Bases
from rules_engine.battle.measuring import keys, zones
from rules_engine.battle.measuring.board import Board, board_of


def scene(game: Game) -> dict[str, Any]:
    """Every piece is listed; a model that is dead or not set up has no pose."""
    board = board_of(game)
    width, depth = board.terrain.size.tolist()
    markers = keys.MARKERS.path()
    return {
        "width": width,
        "depth": depth,
        "terrain": [asdict(feature) for feature in board.terrain.features],
        "zones": [
            zones.rings_of(zones.zone_of(game, player)) if game.get(keys.ZONE, player) else []
            for player in game.players
        ],
        "objectives": game.get(keys.OBJECTIVES),
        "markers": [
            m for path, each in game.state.items() if path.startswith(markers) for m in each
        ],
        "pieces": [_piece(game, board, piece) for piece in game.setup.pieces],
    }


def _piece(game: Game, board: Board, piece: str) -> dict[str, Any]:
    poses, wounds = game.get(keys.AT, piece), game.wounds(piece)
    names = [group.name for group in game.piece(piece).side.models for _ in range(group.count)]
    return {
        "id": piece,
        "unit": game.get(state.JOINED, piece) or piece,
        "name": game.name(piece),
        "player": game.owner(piece),
        "place": game.get(state.PLACE, piece),
        "models": [
            {
                "name": names[at],
                "wounds": wounds[at],
                "pose": (poses[at] or None) if poses and wounds[at] else None,
                **asdict(figure),
            }
            for at, figure in enumerate(board.figures(piece))
        ],
    }


def outlook(game: Game, unit: str, models: Bases | None = None) -> list[dict[str, Any]]:
    """For each enemy: who would see whom, and in what cover, were the unit's models there.

    It gives no distances, which may not be measured before a target is declared.
    """
    board = board_of(game) if models is None else board_of(game).with_models(models)
    found = []
    for enemy in game.enemies(game.owner(unit)):
        if not game.get(state.JOINED, enemy) and len(board.standing(enemy)):
            found.append(
                {
                    "unit": enemy,
                    "sees": bool(board.sight(unit, enemy).visible.any()),
                    "seen": bool(board.sight(enemy, unit).visible.any()),
                    "cover": board.cover(board.leader(enemy), board.where(unit)),
                    "its_cover": board.cover(board.leader(unit), board.where(enemy)),
                }
            )
    return found
