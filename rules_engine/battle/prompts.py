"""What the engine asks a player: one small form, with every likely answer filled in."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from rules_engine.battle.state import frozen
from rules_engine.combat.plan import Plan
from rules_engine.combat.roller import Request
from rules_engine.combat.rolls import Faces, Result
from rules_engine.errors import RollcallError

Answers = Mapping[str, Any]


class RefusedCommand(RollcallError):
    """A command is not allowed now. The battle is as it was."""


@dataclass(frozen=True)
class Field:
    """`yes` gives a boolean, `number` an int, `choice` one value, `several` a tuple of values.

    A `custom` field is drawn by its table, and only the prompt's `check` judges it.
    """

    key: str
    label: str
    kind: Literal["yes", "number", "choice", "several", "custom"]
    default: Any
    choices: tuple[tuple[str, str], ...] = ()
    """Values and their labels."""
    least: int = 0
    most: int = 999
    """The range of a number, or of how many may be picked."""
    help: str = ""
    details: Mapping[str, Any] = field(default_factory=dict)

    def accept(self, value: Any) -> Any:
        value = frozen(value)
        known = [choice for choice, _ in self.choices]
        if self.kind == "yes":
            fits = isinstance(value, bool)
        elif self.kind == "number":
            fits = type(value) is int and self.least <= value <= self.most
        elif self.kind == "several":
            fits = isinstance(value, tuple) and all(each in known for each in value)
            fits = fits and self.least <= len(set(value)) == len(value) <= self.most
        else:
            fits = self.kind == "custom" or value in known
        if not fits:
            limited = self.kind in ("number", "several")
            span = f" from {self.least} to {self.most}" if limited else " of those on offer"
            raise RefusedCommand(f"{self.label}: give an answer{span}.")
        return value


@dataclass(frozen=True)
class Prompt:
    """Its defaults must always be a legal answer. With no fields it is just acknowledged."""

    key: str
    """Names the question, and not its wording, so that a stored answer can be matched to it."""
    player: int
    title: str
    fields: tuple[Field, ...] = ()
    text: str = ""
    units: tuple[str, ...] = ()
    """The units that it is about, the acting one first."""
    button: str = "Continue"
    check: Callable[[Answers], None] | None = None
    """Raises `RefusedCommand` if the answers do not go together."""
    preview: Callable[[Answers], Plan | None] | None = None
    """The attack that the answers would lead to, for showing its odds first."""
    sketch: Callable[[Answers], Mapping[str, Any]] | None = None
    """JSON of what the answers to its `custom` fields would do on the table, legal or not."""
    dice: Request | None = None
    """Set when real dice are wanted. The answer is then `faces`, or just the outcome: `passed`,
    or `counts` of each kind in `outcomes`."""

    @property
    def defaults(self) -> dict[str, Any]:
        return {each.key: each.default for each in self.fields}

    def accept(self, given: Answers) -> dict[str, Any]:
        """The whole answer, with defaults for what was left out."""
        if self.dice is not None:
            return {"faces": _faces(self.dice, given), "outcome_only": "faces" not in given}
        if unknown := given.keys() - self.defaults.keys():
            raise RefusedCommand(f"{self.title} does not ask for {min(unknown)}.")
        answers = {each.key: each.accept(given.get(each.key, each.default)) for each in self.fields}
        if self.check:
            self.check(answers)
        return answers


def _faces(request: Request, given: Answers) -> tuple[int, ...]:
    roll = request.roll
    if "faces" not in given and "counts" in given:
        return _counted(request, given["counts"])
    if "faces" not in given:
        return _standing_for(request, given.get("passed"))
    faces, wanted = given["faces"], request.throws * roll.dice
    if not isinstance(faces, list | tuple) or len(faces) != wanted:
        raise RefusedCommand(f"{roll.step}: enter {wanted} {'die' if wanted == 1 else 'dice'}.")
    if not all(type(face) is int and 1 <= face <= roll.sides for face in faces):
        raise RefusedCommand(f"{roll.step}: each die shows 1 to {roll.sides}.")
    return tuple(faces)


def takes_outcome(request: Request) -> bool:
    """Whether "how many passed" says all there is to say: no die can do anything special."""
    results = request.roll.results.values()
    numbers = any(result.amount is not None for result in results)
    kinds = {(r.passed, r.then, r.note, r.reroll and not request.reroll) for r in results}
    return not numbers and sorted(kind[0] for kind in kinds) == [False, True]


def _standing_for(request: Request, passed: object) -> tuple[int, ...]:
    """Faces with the same effect as the outcome that the players report."""
    if not takes_outcome(request):
        raise RefusedCommand(f"{request.roll.step}: the faces matter here, so enter each die.")
    if type(passed) is not int or not 0 <= passed <= request.throws:
        raise RefusedCommand(f"{request.roll.step}: from 0 to {request.throws} can pass.")
    example = {result.passed: faces for faces, result in request.roll.results.items()}
    return example[True] * passed + example[False] * (request.throws - passed)


def outcomes(request: Request) -> list[list[Faces]]:
    """The throws that come to the same thing, kind by kind, such as miss, hit and critical hit."""
    kinds: dict[Result, list[Faces]] = {}
    for faces, result in request.roll.results.items():
        alike = result._replace(reroll=result.reroll and not request.reroll)
        kinds.setdefault(alike, []).append(faces)
    return list(kinds.values())


def _counted(request: Request, counts: object) -> tuple[int, ...]:
    kinds = outcomes(request)
    given = counts if isinstance(counts, list | tuple) and len(counts) == len(kinds) else ()
    if not all(type(n) is int and n >= 0 for n in given) or sum(given) != request.throws:
        raise RefusedCommand(f"{request.roll.step}: that does not add up to {request.throws}.")
    return tuple(face for kind, n in zip(kinds, given, strict=True) for face in kind[0] * n)
