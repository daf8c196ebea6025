"""What a player says on the table, as the answer to a `custom` field.

| Order | Means |
| --- | --- |
| `[]` | stay, or take what the table proposes |
| `["to", x, y]`, with a facing and a height if wanted | as near to there as is legal |
| `["at", [x, y, facing, z], ...]` | exactly there: a pose for each of the field's `models` |
| `["leave"]` | off the table, where that is allowed |

`to` and the empty order are always legal. A field's `details` say what it is for, and the prompt's
`sketch` shows what any answer would come to, without giving it.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from rules_engine.battle.geometry.bases import NOBODY, Bases, Floats
from rules_engine.battle.measuring.board import Board
from rules_engine.battle.prompts import Answers, Field, Prompt, RefusedCommand
from rules_engine.battle.run import Run

_FARTHEST = 1_000
_UNREADABLE = "That is not an order that the table understands."


@dataclass(frozen=True)
class Order:
    kind: str = ""
    values: tuple[Any, ...] = ()

    @classmethod
    def read(cls, value: Any) -> Order:
        if not isinstance(value, list | tuple):
            raise RefusedCommand(_UNREADABLE)
        kind, *rest = value or ("",)
        if kind in ("", "leave") and not rest:
            return cls(kind)
        if kind == "to" and 2 <= len(rest) <= 4:
            return cls(kind, _numbers(rest))
        if kind == "at" and all(isinstance(p, list | tuple) and len(p) == 4 for p in rest):
            return cls(kind, tuple(map(_numbers, rest)))
        raise RefusedCommand(_UNREADABLE)

    def point(self, board: Board, otherwise: Floats) -> Floats:
        """Where it points, on the table."""
        if self.kind == "to":
            otherwise = np.array(self.values[:2])
        elif self.values:
            otherwise = np.array(self.values)[:, :2].mean(axis=0)
        return np.asarray(otherwise.clip(0, board.terrain.size))

    @property
    def facing(self) -> float | None:
        return self.values[2] if self.kind == "to" and len(self.values) > 2 else None

    @property
    def z(self) -> float:
        return self.values[3] if self.kind == "to" and len(self.values) > 3 else 0.0

    def poses_for(self, models: Bases) -> Bases:
        if len(self.values) != len(models):
            raise RefusedCommand(f"Give a place for each of the unit's {len(models)} models.")
        poses = np.array(self.values, dtype=float)
        return models.at(poses[:, :2], poses[:, 2], poses[:, 3])


def _numbers(values: Sequence[Any]) -> tuple[float, ...]:
    if not all(type(each) in (int, float) and abs(each) <= _FARTHEST for each in values):
        raise RefusedCommand(_UNREADABLE)
    return tuple(round(float(each), 2) for each in values)


@dataclass(frozen=True)
class Outcome:
    """What an order comes to."""

    models: Bases = NOBODY
    faults: Sequence[str] = ()
    """For each model, if there are any."""
    leaves: bool = False
    refusal: str = ""
    """Why it cannot be carried out, if that is no one model's fault."""
    more: Mapping[str, Any] = field(default_factory=dict)
    """JSON of its own kind."""

    def fault(self, board: Board) -> str:
        for number, fault in zip(self.models.ids, self.faults, strict=False):
            if fault:
                return f"A model of {board.game.name(board.model(number)[0])} {fault}."
        return self.refusal

    def shown(self, board: Board) -> dict[str, Any]:
        return {
            "models": [board.model(number) for number in self.models.ids],
            "poses": self.models.poses,
            "faults": list(self.faults) or [""] * len(self.models),
            "fault": self.fault(board),
            "leaves": self.leaves,
            **self.more,
        }


Judge = Callable[[Mapping[str, Order]], Mapping[str, Outcome]]


def order_field(board: Board, key: str, label: str, order: str, **details: Any) -> Field:
    size = tuple(board.terrain.size.tolist())
    return Field(key, label, "custom", (), details={"order": order, "table": size, **details})


def ask_orders(
    run: Run, board: Board, prompt: Prompt, fields: Sequence[Field], judge: Judge,
    describe: Callable[[str, Outcome], Mapping[str, Any]] = lambda key, outcome: {},
) -> Mapping[str, Outcome]:  # fmt: skip
    """`describe` adds to a sketch what the order itself does not need worked out."""

    def outcomes(answers: Answers) -> Mapping[str, Outcome]:
        return judge({each.key: Order.read(answers.get(each.key, ())) for each in fields})

    def check(answers: Answers) -> None:
        for outcome in outcomes(answers).values():
            if fault := outcome.fault(board):
                raise RefusedCommand(fault)

    def sketch(answers: Answers) -> dict[str, Any]:
        found = outcomes(answers).items()
        return {key: {**each.shown(board), **describe(key, each)} for key, each in found}

    asked = replace(
        prompt, key=f"{prompt.key}: {fields[0].details['order']}", fields=tuple(fields),
        check=check, preview=None, sketch=sketch,
    )  # fmt: skip
    return outcomes(run.ask(asked))


def finite(inches: float) -> float | None:
    return round(inches, 2) if math.isfinite(inches) else None
