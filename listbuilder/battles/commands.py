"""Posted forms read as the engine's commands. The engine judges them."""

import json
from collections.abc import Callable
from typing import Any

from django.http import QueryDict

from listbuilder.battles.access import Visit, whole_number
from listbuilder.battles.position import Position
from listbuilder.battles.screen import forces, questions
from listbuilder.battles.services import record
from rules_engine.battle.commands import (
    Act,
    Answer,
    Command,
    Concede,
    EndOnTime,
    OverridePoints,
    OverrideUnit,
)
from rules_engine.battle.game import Game
from rules_engine.battle.prompts import Field, Prompt, RefusedCommand, outcomes
from rules_engine.battle.state import frozen
from rules_engine.combat.roller import Request


def read(visit: Visit, position: Position) -> Command:
    reader = _READERS.get(visit.request.POST.get("do", ""))
    if reader is None:
        raise RefusedCommand("That is not a command.")
    return reader(visit.player(), visit.request.POST, position)


def _number(text: str | None, label: str) -> int:
    text = (text or "").strip()
    if (number := whole_number(text.removeprefix("-"), -1)) < 0:
        raise RefusedCommand(f"{label}: give a whole number.")
    return -number if text.startswith("-") else number


def _act(player: int, form: QueryDict, position: Position) -> Command:
    calls = {call_text(action.call): action.call for action in position.actions(player)}
    return Act(player, frozen(calls.get(form.get("call", ""), ())))


def call_text(call: tuple[Any, ...]) -> str:
    """How a button names its action."""
    return json.dumps(call, separators=(",", ":"))


def _answer(player: int, form: QueryDict, position: Position) -> Command:
    prompt = position.prompt
    if prompt is None or prompt.player != player:
        return Answer(player)
    return Answer(player, _dice(prompt.dice, form) if prompt.dice else answers(prompt, form))


def answers(prompt: Prompt, form: QueryDict) -> dict[str, Any]:
    """A field that the form does not hold is left to its default."""
    given = [field for field in prompt.fields if questions.name_of(field) in form]
    return {field.key: _value(field, form.getlist(questions.name_of(field))) for field in given}


def _value(field: Field, texts: list[str]) -> Any:
    """Tick boxes are posted after an empty value, so that none ticked is an answer too."""
    values = {str(value): value for value, _ in field.choices}
    if field.kind == "yes":
        return any(texts)
    if field.kind == "number":
        return _number(texts[-1], field.label)
    if field.kind == "several":
        return tuple(values.get(text, text) for text in texts if text)
    return values.get(texts[-1], texts[-1]) if field.kind == "choice" else order(texts[-1])


def order(text: str) -> Any:
    """An order on the table: a list of words, numbers and poses. Blank leaves it to the table."""
    try:
        value = json.loads(text or "[]")
    except (ValueError, RecursionError):
        value = None
    is_list = isinstance(value, list)
    parts = (
        [n for each in value for n in (each if isinstance(each, list) else [each])]
        if is_list
        else []
    )
    if not is_list or any(isinstance(part, list | dict) for part in parts):
        raise RefusedCommand("That is not an order that the table understands.")
    return frozen(value)


def _dice(request: Request, form: QueryDict) -> dict[str, Any]:
    if "roll" in form:
        return {"faces": list(record.fresh_dice().throw(request))}
    if "passed" in form:
        return {"passed": _number(form.get("passed"), "Passed")}
    if "faces" in form:
        text = form.get("faces", "").replace(",", " ")
        faces = "".join(text.split()) if request.roll.sides < 10 else text.split()
        return {"faces": [whole_number(face) for face in faces]}
    others = range(1, len(outcomes(request)))
    counts = [_number(form.get(f"field-{kind}"), "How many") for kind in others]
    return {"counts": [request.throws - sum(counts), *counts]}


def _changed(form: QueryDict, name: str) -> bool:
    """An override sets only what its author touched, since the game may have moved on meanwhile."""
    now = sorted(filter(None, form.getlist(name)))
    return name in form and now != sorted(filter(None, form.getlist(f"was-{name}")))


def _unit(player: int, form: QueryDict, position: Position) -> Command:
    unit, game = form.get("unit", ""), position.game
    if not forces.takes_part(game, unit):
        raise RefusedCommand("There is no such unit in this battle.")
    ticked = tuple(filter(None, form.getlist("conditions")))
    return OverrideUnit(
        player,
        unit,
        _wounds(game, unit, form),
        ticked if _changed(form, "conditions") else None,
        form.get("place") if _changed(form, "place") else None,
    )


def _wounds(game: Game, unit: str, form: QueryDict) -> tuple[int, ...]:
    """Models of one wound are counted by the group, and others are set one by one."""
    wounds = list(game.wounds(unit))
    for index, group in enumerate(game.piece(unit).side.models):
        places = game.group_places(f"{unit}/{index}")[1]
        if _changed(form, f"models-{index}"):
            wanted = _number(form.get(f"models-{index}"), group.name)
            if not 0 <= wanted <= group.count:
                raise RefusedCommand(f"{group.name}: from 0 to {group.count} can be left.")
            for rank, place in enumerate(sorted(places, key=lambda place: not wounds[place])):
                wounds[place] = (wounds[place] or 1) if rank < wanted else 0
        for place in places:
            if _changed(form, f"wounds-{place}"):
                wounds[place] = _number(form.get(f"wounds-{place}"), group.name)
    return tuple(wounds)


def _points(player: int, form: QueryDict, position: Position) -> Command:
    totals = [
        _number(form.get(name), "Points") if _changed(form, name) else None
        for name in ("victory_points", "resource")
    ]
    return OverridePoints(player, _number(form.get("whose"), "Player"), *totals)


_READERS: dict[str, Callable[[int, QueryDict, Position], Command]] = {
    "act": _act,
    "answer": _answer,
    "unit": _unit,
    "points": _points,
    "concede": lambda player, *_: Concede(player),
    "time": lambda player, *_: EndOnTime(player),
}
