"""Writes a move into the state: where the models are, where they came from and what they met."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from rules_engine.battle.geometry.bases import Bases, Flags, Floats
from rules_engine.battle.measuring import keys
from rules_engine.battle.measuring.board import board_of, put
from rules_engine.battle.run import Run


def record(run: Run, ends: Bases, routes: Sequence[Floats] = (), met: Flags | None = None) -> None:
    """With no `routes`, the models are set down where they end.

    The event has no text. Its `routes` let a page walk each model round what was in its way.
    """
    board = board_of(run)
    met = board.terrain.touched(ends) if met is None else met
    models = [board.model(number) for number in ends.ids]
    for piece in dict.fromkeys(piece for piece, _ in models):
        features: list[tuple[int, ...]] = [()] * len(board.figures(piece))
        for row, (whose, at) in enumerate(models):
            if whose == piece:
                features[at] = tuple(np.flatnonzero(met[row]).tolist())
        run.set(keys.MET, tuple(features) if any(features) else (), piece)
        run.set(keys.CAME_FROM, run.get(keys.AT, piece), piece)
    put(run, ends)
    bent = [
        (*model, tuple(map(tuple, route.round(2).tolist())))
        for model, route in zip(models, routes, strict=False)
        if len(route) > 2
    ]
    run.log("", "table", routes=tuple(bent))
