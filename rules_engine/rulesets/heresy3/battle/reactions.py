"""Reaction points, who may spend them, and the reactions that are a move or a shot."""

from __future__ import annotations

from collections.abc import Iterator

from rules_engine.battle import state as keys
from rules_engine.battle.game import Game
from rules_engine.battle.prompts import Field, Prompt
from rules_engine.battle.queries import Within, named
from rules_engine.battle.rules import Action
from rules_engine.battle.run import Run
from rules_engine.rulesets.heresy3.battle import state, strides
from rules_engine.rulesets.heresy3.battle.gunfire import Fire, guns
from rules_engine.rulesets.heresy3.battle.troops import Troop, troops

_ALLOTMENTS = ((1500, 1), (3500, 2), (5000, 3))
_REPOSITION_RANGE = 12
_SENTRY = "Automated Fire Protocols"
_SENTRY_REACTIONS = ("Overwatch", "Intercept", "Automated Fire")


def refresh(run: Run) -> None:
    """As a turn starts. Points are never saved."""
    limit = run.setup.points_limit or max(army.points for army in run.setup.armies)
    points = next((points for most, points in _ALLOTMENTS if limit <= most), 4)
    for player in run.players:
        run.set(keys.RESOURCE, 0 if player == run.active else points, player)


def refusal(troop: Troop, reaction: str, enemy: Troop | None = None) -> str:
    game = troop.game
    dazed = next((s for s in ("Stunned", "Routed") if s in troop.statuses), "")
    great = ("paragon", "superheavy", "knight", "titan")
    reasons = {
        "It is your own turn.": troop.player == game.active,
        "It is not on the table.": not troop.on_table,
        "No reaction points are left.": reaction != "Automated Fire"
        and not game.get(keys.RESOURCE, troop.player),
        "It has reacted this turn.": game.get(state.REACTED, troop.id),
        f"It is {dazed}.": dazed,
        "It is locked in combat.": troop.locked and reaction != "Heroic Intervention",
        "Automata do not react.": troop.any_is("automata"),
        "A sentry gun only fires.": troop.any_has(_SENTRY) and reaction not in _SENTRY_REACTIONS,
        "A Super-heavy reacts only to Paragons and its own kind.": troop.any_is("superheavy")
        and not (enemy and enemy.any_is(*great)),
    }
    return next((reason for reason, holds in reasons.items() if holds), "")


def spend(run: Run, troop: Troop, reaction: str, cost: int = 1) -> None:
    run.set(keys.RESOURCE, max(run.get(keys.RESOURCE, troop.player) - cost, 0), troop.player)
    run.set(state.REACTED, True, troop.id)
    run.log(f"{troop.name} reacts: {reaction}.", "reaction", unit=troop.id, player=troop.player)


def fire(run: Run, shots: Fire, reaction: str, cost: int = 1) -> bool:
    """A reaction that shoots. It costs nothing if it turns out that no weapon can fire."""
    units, title = (shots.troop.id, shots.target.id), f"{reaction} at {shots.target.name}"
    prompt = Prompt("react", shots.troop.player, title, (), "", units, "Fire", preview=shots.plan)
    answers = run.survey(prompt, **shots.queries())
    if not shots.plan(answers).stages:
        run.log(f"{shots.troop.name} cannot reach or see {shots.target.name}, and does not react.")
        return False
    spend(run, shots.troop, reaction, cost)
    shots.roll(run, answers)
    return True


def intercept(run: Run, arrival: Troop) -> None:
    player = run.after(arrival.player)
    able = [
        troop.id
        for troop in troops(run, player)
        if not refusal(troop, "Intercept", arrival) and guns(troop, "intercept")
    ]
    choices = (("", "No reaction"), *named(run, able))
    field = Field("intercept", "Intercept with", "choice", "", choices, help=cost_note(run, player))
    if unit := run.pick(player, f"{arrival.name} arrives", field, arrival.id):
        fire(run, Fire(Troop(run, unit), arrival, "intercept"), "Intercept")


def cost_note(game: Game, player: int) -> str:
    return f"It costs 1 reaction point, and you have {game.get(keys.RESOURCE, player)} this turn."


def to_a_move(game: Game, player: int) -> Iterator[Action]:
    """They are on offer until the next enemy acts, so that moving needs no confirmation."""
    movers = [t for unit in game.get(state.JUST_MOVED) if (t := Troop(game, unit)).on_table]
    if not movers:
        return
    ids = tuple(mover.id for mover in movers)
    great = max(movers, key=lambda t: t.any_is("paragon", "superheavy", "knight", "titan"))
    for troop in troops(game, player):
        if troop.all_have(_SENTRY):
            for mover in (mover for mover in movers if not mover.locked):
                call, why = ("automated fire", troop.id, mover.id), refusal(troop, "Automated Fire")
                yield Action(call, "Automated Fire", troop.id, mover.id, why, "It costs nothing.")
            continue
        why = refusal(troop, "Reposition", great) or strides.rooted(troop)
        if not why and game.table.hint(game, _near_a_mover(troop, ids)) is False:
            why = 'No enemy ended a move within 12" and in sight.'
        inches = troop.slowest("I")
        why = why or "It has no Initiative to move by." * (not inches)
        note = f'If an enemy just ended its move within 12" and in sight, move up to {inches}".'
        yield Action(("reposition", troop.id), "Reposition", troop.id, refusal=why, help=note)


def _near_a_mover(troop: Troop, movers: tuple[str, ...]) -> Within:
    called = "an enemy that just moved" * (len(movers) > 2)
    return Within(troop.id, _REPOSITION_RANGE, movers, likely=True, called=called, seen=True)


def reposition(run: Run, unit: str) -> None:
    troop = Troop(run, unit)
    prompt = Prompt(
        "reposition", troop.player, "Reposition", text=cost_note(run, troop.player), units=(unit,)
    )
    if run.survey(prompt, near=_near_a_mover(troop, run.get(state.JUST_MOVED)))["near"]:
        spend(run, troop, "Reposition")
        strides.move(run, troop, troop.slowest("I"), "repositions")
        _answered(run)


def automated_fire(run: Run, unit: str, target: str) -> None:
    if fire(run, Fire(Troop(run, unit), Troop(run, target), "reaction"), "Automated Fire", 0):
        _answered(run)


def _answered(run: Run) -> None:
    """One move draws one reaction."""
    if len(run.get(state.JUST_MOVED)) == 1:
        run.set(state.JUST_MOVED, ())
