"""Everything that depends on position. Rules put queries to a `Table` and never know which it is.

A query is a small value that says what is wanted in the table's own terms: units and inches. It
also knows how to put itself to the players, which is all that the `AskingTable` needs.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from rules_engine.battle.prompts import Answers, Field, Prompt

if TYPE_CHECKING:
    from rules_engine.battle.game import Game
    from rules_engine.battle.run import Run


class Query(ABC):
    """Something to measure, or something to do with the models whose result rules need."""

    @abstractmethod
    def field(self, game: Game, key: str) -> Field | None:
        """How to ask the players, with the likely answer. None if there is nothing to ask."""

    def instruction(self, game: Game) -> str:
        """What the players should do on the table first, such as move the unit."""
        return ""

    def result(self, answer: Any) -> Any:
        """What rules get, from what was entered (None if nothing was asked)."""
        return answer


class Finer(Query):
    """Too much to ask of players, so it is None unless the table `measures`."""

    def field(self, game: Game, key: str) -> None:
        return None


class Table(ABC):
    by_hand = True
    """Whether players may set wounds, states and points by hand."""
    measures = False
    """Whether it knows where every model stands, so that `hint` answers all that only looks."""

    @abstractmethod
    def survey(self, run: Run, prompt: Prompt, queries: Mapping[str, Query]) -> Answers:
        """The results of the queries and the answers to the prompt's own fields, by key.

        The prompt's `check` and `preview` are given both.
        """

    def hint(self, game: Game, query: Query) -> Any:
        """A query's result if it can be had without asking anybody, else None.

        Rules may use it to refuse an action early, or to go model by model where players would
        answer for the whole unit. They must work without it.
        """
        return None

    def models_removed(self, run: Run, unit: str) -> None:  # noqa: B027
        """Told after a unit's wounds or place have changed."""


class AskingTable(Table):
    """Real miniatures: the players measure, and answer all of a survey in one form."""

    def survey(self, run: Run, prompt: Prompt, queries: Mapping[str, Query]) -> Answers:
        fields = [field for key, query in queries.items() if (field := query.field(run, key))]
        steps = [step for query in queries.values() if (step := query.instruction(run))]

        def read(answers: Answers) -> Answers:
            return {**answers, **{key: q.result(answers.get(key)) for key, q in queries.items()}}

        if not (fields or steps or prompt.fields or prompt.preview):
            return read({})
        check, preview = prompt.check, prompt.preview
        whole = replace(
            prompt,
            fields=(*fields, *prompt.fields),
            text=" ".join(filter(None, (prompt.text, *steps))),
            check=(lambda answers: check(read(answers))) if check else None,
            preview=(lambda answers: preview(read(answers))) if preview else None,
        )
        return read(run.ask(whole))
