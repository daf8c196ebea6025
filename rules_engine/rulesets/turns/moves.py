"""The Movement phase's kinds of move, and arriving from reserve."""

from __future__ import annotations

from dataclasses import replace

from rules_engine.battle.game import Game
from rules_engine.battle.prompts import Prompt
from rules_engine.battle.queries import Move, names
from rules_engine.battle.rules import Action, Procedure
from rules_engine.battle.run import Run
from rules_engine.combat.dice import Dice
from rules_engine.combat.rolls import amount
from rules_engine.rulesets.turns import state, stratagems, units
from rules_engine.rulesets.turns.edition import edition
from rules_engine.rulesets.turns.queries import Place

LAST_ARRIVAL = 3
_ADVANCE = amount("Advance", Dice(1, 6), lambda _: ())


def refusal(game: Game, unit: str) -> str:
    if move := game.get(state.MOVE, unit):
        return f"It has had its move: {move.lower()}."
    return "" if units.speed(game, unit) else "It cannot move."


def actions(game: Game, unit: str, why: str) -> list[Action]:
    if why:
        return [Action(("move", unit), "Move", unit, refusal=why)]
    inches = units.speed(game, unit) - edition(game).gait(game, unit)[1]
    stay = Action(("stay", unit), "Remain stationary", unit)
    if units.engaged(game, unit):
        return [
            Action(("fall back", unit), "Fall back", unit, help=f'Up to {inches}"'),
            stay,
            Action(("move", unit), "Move", unit, refusal="It is engaged: it can only fall back."),
        ]
    return [
        Action(("move", unit), "Move", unit, help=f'Up to {inches}"'),
        Action(("advance", unit), "Advance", unit, help=f'Up to {inches}" + D6; no charge'),
        stay,
    ]


def endings(unmoved: list[str], then: str) -> list[Action]:
    """Units that nobody has touched all move, or all stay, and the call `then` follows."""
    if not unmoved:
        return [Action((then,), "End Movement", advances=True)]
    moving = "Every unit that has had no order makes a normal move."
    return [
        Action(
            ("move all", tuple(unmoved), then), "End: the rest move", help=moving, advances=True
        ),
        Action((then,), "End: the rest stay", help="They remain stationary.", advances=True),
    ]


def _moving(run: Run, unit: str, extra: int = 0, through: bool = False) -> Move:
    gait, cost = edition(run).gait(run, unit)
    inches = max(0, units.speed(run, unit) + extra - cost)
    return Move(unit, inches, replace(gait, flies=True) if through else gait)


def make(run: Run, unit: str, kind: str, extra: int = 0, *, through: bool = False) -> None:
    """`through` lets it cross enemy models."""
    if not units.stands(run, unit := units.head(run, unit)):
        return
    query = _moving(run, unit, extra, through)
    run.survey(Prompt("move", run.owner(unit), run.name(unit), units=(unit,)), move=query)
    run.set(state.MOVE, kind, unit)
    units.engage(run, unit, ())
    verb = {state.NORMAL: "moves", state.ADVANCED: "advances", state.FELL_BACK: "falls back"}[kind]
    run.log(f'{run.name(unit)} {verb} up to {query.inches:g}".', unit=unit)
    edition(run).after_move(run, unit)


def move(run: Run, unit: str) -> None:
    make(run, unit, state.NORMAL)


def move_all(run: Run, unmoved: tuple[str, ...], then: str) -> None:
    queries = {unit: _moving(run, unit) for unit in unmoved}
    run.survey(Prompt("move", run.active, "Move", units=unmoved), **queries)
    for unit in unmoved:
        run.set(state.MOVE, state.NORMAL, unit)
    run.log(f"Normal moves: {names(run, unmoved)}.")
    for unit in unmoved:
        edition(run).after_move(run, unit)
    run.then(then)


def advance(run: Run, unit: str) -> None:
    with stratagems.rolling(run, unit):
        [throw] = run.roll(run.owner(unit), f"{run.name(unit)}: Advance", _ADVANCE)
    make(run, unit, state.ADVANCED, sum(throw.faces))


def stay(run: Run, unit: str) -> None:
    run.set(state.MOVE, state.STAYED, unit)
    run.log(f"{run.name(unit)} remains stationary.", unit=unit)


def arrival(game: Game, unit: str, why: str = "") -> Action:
    early = "Reserves arrive from round 2." if game.round < 2 else ""
    return Action(("arrive", unit), "Arrive", unit, refusal=early or why)


def arrive(run: Run, place: Place) -> bool:
    """Whether there was room."""
    [unit] = place.units
    prompt = Prompt("arrive", run.owner(unit), f"{run.name(unit)} arrives", units=(unit,))
    if not run.survey(prompt, room=place)["room"]:
        run.log(f"There is no room for {run.name(unit)}, which stays in reserve.", unit=unit)
        return False
    units.put(run, unit, "table")
    run.set(state.MOVE, state.ARRIVED, unit)
    run.set(state.SET_UP, True, unit)
    run.log(f"{run.name(unit)} arrives from reserve.", unit=unit)
    return True


def lose_reserves(run: Run) -> None:
    for unit in units.units(run, place="reserve"):
        if not run.get(state.FIELDED, unit):
            run.log(f"{run.name(unit)} has not arrived by the end of round {LAST_ARRIVAL}.")
            for piece in (*run.passengers(unit), *units.members(run, unit)):
                run.set_wounds(piece, [0] * len(run.wounds(piece)))


PROCEDURES: dict[str, Procedure] = {
    "move": move,
    "move all": move_all,
    "advance": advance,
    "stay": stay,
}
