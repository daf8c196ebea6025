"""The `Table` that measures."""

from __future__ import annotations

import math
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from rules_engine.battle import queries as q
from rules_engine.battle.game import Game
from rules_engine.battle.measuring import (  # noqa: F401 (they register their answers)
    blasts,
    casualties,
    firing,
    ground,
    looking,
    moving,
    placing,
    straight,
    tracks,
)
from rules_engine.battle.measuring.answering import DEEDS, LOOKS
from rules_engine.battle.prompts import Answers, Prompt
from rules_engine.battle.run import Run
from rules_engine.battle.table import Query, Table


def _plain(query: Query) -> Query:
    return _plain(query.query) if isinstance(query, q.Rarely) else query


class MeasuringTable(Table):
    by_hand = False
    measures = True

    def survey(self, run: Run, prompt: Prompt, queries: Mapping[str, Query]) -> Answers:
        """A query that leaves a choice asks for it. Then the prompt's own fields are asked."""
        found: dict[str, Any] = {}
        facts = []
        for key, wrapped in queries.items():
            query = _plain(wrapped)
            if deed := DEEDS.get(type(query)):
                found[key] = deed(run, prompt, query)
            else:
                found[key] = LOOKS[type(query)](run, query)
            run.revealed |= isinstance(query, q.Distance)
            facts.append(_told(run, query, found[key]))
        if not (prompt.fields or prompt.preview):
            return found
        check, preview = prompt.check, prompt.preview
        asked = replace(
            prompt,
            text=" ".join(filter(None, facts)),
            check=(lambda answers: check({**found, **answers})) if check else None,
            preview=(lambda answers: preview({**found, **answers})) if preview else None,
        )
        return {**found, **run.ask(asked)}

    def hint(self, game: Game, query: Query) -> Any:
        look = LOOKS.get(type(query := _plain(query)))
        return look(game, query) if look else None

    def models_removed(self, run: Run, unit: str) -> None:
        casualties.follow(run, unit)


def _told(game: Game, query: Query, result: Any) -> str:
    """What was measured, for the player who is then asked to go on."""
    if isinstance(query, q.Distance) and math.isfinite(result):
        beyond = bool(query.marks) and result > max(query.marks)
        return f'The range is {result:g}".' + " That is out of range." * beyond
    if isinstance(query, q.Cover):
        save = f"{result}+ " * bool(query.saves)
        return f"The target has {save}cover." if result else "The target has no cover."
    if isinstance(query, q.Facing):
        return f"It is hit in the {result.lower()}."
    if isinstance(query, q.UnderMarker):
        if not result:
            return f"{query.name} cannot be laid on the target."
        return f"{query.name} would touch {result} {'model' if result == 1 else 'models'}."
    if isinstance(query, q.Fighting):
        return f"{game.name(query.unit)}: {result} engaged."
    return ""
