"""All that the play screen shows to one visitor."""

from typing import Any

from listbuilder.battles.access import Visit
from listbuilder.battles.position import Position
from listbuilder.battles.screen import cards, forces, orders, questions, story, table
from listbuilder.battles.services import playing
from rules_engine.battle import state as keys

STEPS_IN_LOG = 16


def scoreboard(position: Position, *, notes: bool = True) -> dict[str, Any]:
    game = position.game
    sides = forces.forces(game, notes=notes)
    return {
        "game": game,
        "rules": game.rules,
        "forces": sides,
        "active": sides[game.active],
        "ending": game.get(keys.ENDING),
        "winners": [side.name for side in sides if side.has_won],
    }


def screen(visit: Visit, position: Position, seen: int = 0) -> dict[str, Any]:
    battle, game, prompt = visit.battle, position.game, position.prompt
    context = scoreboard(position)
    sides: list[forces.Force] = context["forces"]
    rows = {row.id: row for side in sides for row in side.units}
    mine = sorted(visit.mine, key=lambda player: player != position.awaited)
    every = [orders.orders(position, player, rows) for player in mine]
    log = story.passages(battle, battle.last_step + 1, STEPS_IN_LOG)
    latest = story.latest(log)
    reminders = [] if game.over else cards.phase_reminders(battle, game)
    clocks = [forces.clock_of(battle, player) for player in game.players]
    first = mine[0] if len(mine) == 1 else 0
    return context | {
        "clocked": list(zip(sides, clocks, strict=True)),
        "armies": sorted(sides, key=lambda side: side.player != first),
        "awaited": sides[position.awaited],
        "my_move": position.awaited in mine and not game.over,
        "prompt": prompt,
        "question": questions.question(position, prompt)
        if prompt and prompt.player in mine
        else None,
        "involved": [rows[unit] for unit in prompt.units if unit in rows] if prompt else [],
        "orders": every,
        "log": log,
        "latest": latest,
        "gist": story.gist(latest),
        "reminders": sorted(reminders, key=lambda each: each[0] != (mine or [game.active])[0]),
        **_undoing(visit, sides, whole=not game.table.by_hand),
        "scene": None if game.table.by_hand else _scene(visit, position, sides, seen),
    }


def _scene(
    visit: Visit, position: Position, sides: list[forces.Force], seen: int
) -> dict[str, Any]:
    shown = table.picture(position, sides, table.steps_since(visit.battle, seen))
    return shown | table.controls(position, visit.mine) | {"mine": visit.mine}


def _undoing(visit: Visit, sides: list[forces.Force], *, whole: bool) -> dict[str, Any]:
    """With `whole`, one tap takes back a whole action, where that needs nobody's consent."""
    battle, asker = visit.battle, visit.battle.undo_asker
    undos = playing.undos(battle) if visit.mine else []
    asked = next((undo for undo in undos if undo.first.number == battle.undo_from), None)
    if asked and asker is not None:
        waiting = [sides[player] for player in playing.yet_to_agree(battle)]
        return {
            "undo_asked": asked,
            "asker": sides[asker],
            "consenters": [side for side in waiting if side.player in visit.mine],
            "undecided": [side.name for side in waiting],
        }
    if not undos:
        return {}
    player = undoer(visit, undos[0])
    if whole and not undos[-1].needs_consent(player):
        undos = undos[-1:]
    is_free = len(undos) == 1 and not undos[0].needs_consent(player)
    return {"undo": undos[0], "undoer": player, "undo_is_free": is_free}


def undoer(visit: Visit, undo: playing.Undo) -> int:
    """On a shared device, it is whoever made the step that wants it back."""
    return next((player for player in visit.mine if player == undo.first.player), visit.mine[0])
