"""What the map of a battle on screen shows, and what an order would do on it.

`scene` is imported where it is used: it brings Shapely, which most web processes never need.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from listbuilder.battles import commands
from listbuilder.battles.models import Battle, Step
from listbuilder.battles.position import Position
from listbuilder.battles.screen import questions, story
from listbuilder.battles.screen.forces import Force
from rules_engine.battle.commands import Act
from rules_engine.battle.prompts import Answers, Prompt, RefusedCommand

MOST_STEPS_SHOWN = 150
"""A screen that has missed more steps than this shows only the last of them happening."""
NOTHING_TO_TRY = "There is nothing to try out on the table."


def picture(position: Position, sides: list[Force], steps: Iterable[Step]) -> dict[str, Any]:
    """The table, and what these steps did on it. Every player and watcher may know all of it."""
    from rules_engine.battle.measuring import scene

    pending, game = position.snapshot.pending, position.game
    return {
        **scene.scene(game, pending.start if pending else None),
        "begun": bool(game.round),
        "active": game.active,
        "players": [side.name for side in sides],
        "strengths": {row.id: row.strength for side in sides for row in side.units},
        "beats": [
            {**beat, "step": step.number}
            for step in steps
            for beat in scene.beats(story.events_of(step))
        ],
    }


def steps_since(battle: Battle, seen: int) -> list[Step]:
    """After an undo, the table is simply put as it now stands."""
    if not 0 < seen < battle.last_step:
        return []
    first = max(seen, battle.last_step - MOST_STEPS_SHOWN)
    steps = battle.steps.filter(number__gt=first, number__lte=battle.last_step)
    found = list(steps.only("battle", "number", "kind", "undone", "player", "events"))
    return found if all(step.stands for step in found) else []


def controls(position: Position, mine: Sequence[int]) -> dict[str, Any]:
    """What the visitor can drag: the open question's orders, or else moves not yet declared."""
    prompt = position.prompt
    if prompt is not None:
        choices = (field for field in prompt.fields if field.kind != "custom")
        areas = {questions.name_of(field): field.details.get("areas", {}) for field in choices}
        asked = {"player": prompt.player, "fields": _orders(prompt), "areas": areas}
        return {
            "about": prompt.units,
            "asked": asked if prompt.player in mine else None,
            "moves": [],
        }
    moves = [
        {
            "player": player,
            "call": commands.call_text(action.call),
            "label": action.label,
            "unit": action.unit,
            "fields": _orders(trial.prompt),
        }
        for player in mine
        for action in position.actions(player)
        if action.unit and not (action.refusal or action.target or action.advances)
        if (trial := rehearse(position, Act(player, action.call))) and trial.prompt
    ]
    return {"about": (), "asked": None, "moves": moves, "refused": _refused(position, mine)}


def _refused(position: Position, mine: Iterable[int]) -> dict[str, dict[str, str]]:
    """By unit and then by target, why it cannot be done."""
    found: dict[str, dict[str, str]] = {}
    for action in (each for player in mine for each in position.actions(player)):
        if action.refusal and action.target:
            found.setdefault(action.unit, {}).setdefault(action.target, action.refusal)
    return found


def _orders(prompt: Prompt) -> list[dict[str, Any]]:
    return [
        {**field.details, "key": field.key, "name": questions.name_of(field), "label": field.label}
        for field in prompt.fields
        if "order" in field.details
    ]


def rehearse(position: Position, act: Act) -> Position | None:
    """Where an action would lead, if that is straight to an order to move, with nothing learnt."""
    step = position.engine.execute(position.snapshot, act, None)
    prompt = step.prompt
    if step.rolled or prompt is None or prompt.player != act.player or prompt.sketch is None:
        return None
    orders = [field.details.get("order") for field in prompt.fields]
    is_same = step.battle.pending is not None and step.battle.pending.call == act.call
    return Position(position.engine, step.battle) if is_same and orders == ["move"] else None


def sketch(position: Position, answers: Answers, held: str, otherwise: Any) -> dict[str, Any]:
    """What the answers come to. If that is illegal, also what they would with `otherwise` as the
    order for the field that is `held`."""
    from rules_engine.battle.measuring import scene

    prompt = position.prompt
    if prompt is None or prompt.sketch is None:
        raise RefusedCommand(NOTHING_TO_TRY)
    fields = _drawn(prompt.sketch(answers))
    fault = next((each["fault"] for each in fields.values() if each["fault"]), "")
    found: dict[str, Any] = {"fields": fields, "fault": fault, "nearest": None, "outlook": None}
    if held not in fields:
        return found
    if fault and otherwise:
        found["nearest"] = _drawn(prompt.sketch({**answers, held: otherwise}))[held]
    details = next(field.details for field in prompt.fields if field.key == held)
    unit = details.get("unit") if "models" in details else None
    poses = (found["nearest"] or fields[held])["poses"]
    if unit and (models := scene.models_at(position.game, unit, poses)) is not None:
        found["outlook"] = scene.outlook(position.game, unit, models)
    return found


def outlook(position: Position, unit: str) -> dict[str, Any]:
    from rules_engine.battle.measuring import scene

    return {"outlook": scene.outlook(position.game, unit)}


def _drawn(fields: Mapping[str, Any]) -> dict[str, Any]:
    from rules_engine.battle.measuring import scene

    return {
        key: {**each, "markers": scene.outlines(each.get("markers", ()))}
        for key, each in fields.items()
    }
