"""Game cycles and turns: Movement, Assault, Shooting and Consolidation, in that order."""

from __future__ import annotations

from dataclasses import replace

from rules_engine.battle import state
from rules_engine.battle.game import Game
from rules_engine.battle.prompts import Field, Prompt
from rules_engine.battle.queries import InSector, Reform, Sectors, Within, names
from rules_engine.battle.rules import Action
from rules_engine.battle.run import Run
from rules_engine.combat.dice import Dice
from rules_engine.combat.rolls import at_least
from rules_engine.rulesets.playtest6.battle import (
    aftermath,
    combined,
    consolidation,
    defence,
    fight,
    flyers,
    harm,
    keys,
    morale,
    movement,
    psychic,
    reactions,
    repairs,
    reserves,
    scoring,
    stances,
    targets,
    terrain,
    units,
)
from rules_engine.rulesets.playtest6.battle.procedures import procedure

PHASES = ("Movement", "Assault", "Shooting", "Consolidation")
_CYCLES, _SECTORS = 6, reserves.SECTORS
_PLAYS_ON = {5: 3, 6: 4}


def _in_sectors(game: Game) -> bool:
    return game.setup.mission == "massive-attack"


def actions(game: Game, player: int) -> list[Action]:
    found = repairs.damage_control_actions(game, player)
    if game.phase in ("Movement", "Assault"):
        found += stances.actions(game, player)
    if player != game.active:
        return found + defence.order_actions(game, player)
    return [*_unit_actions(game), *found, *_onward(game)]


def _unit_actions(game: Game) -> list[Action]:
    enemies = tuple(unit for unit in units.heads(game) if game.owner(unit) != game.active)
    found = []
    for unit in units.acting(game):
        if game.phase == "Movement":
            found += movement.actions(game, unit, enemies)
            found += flyers.movement_actions(game, unit, enemies)
        elif game.phase == "Shooting":
            found += targets.actions(game, unit, enemies)
            found += repairs.repair_actions(game, unit)
            found += flyers.warning_actions(game, unit, enemies)
        elif game.phase == "Consolidation":
            found += consolidation.actions(game, unit)
        found += psychic.actions(game, unit)
    for first, *others in fight.combats(game) if game.phase == "Assault" else ():
        found.append(Action(("fight", first), "Fight", first, help=f"With {names(game, others)}."))
    return found


def _onward(game: Game) -> list[Action]:
    if game.phase == "Movement":
        text = "Every unit that has not moved, and is not embarked, makes a Combat move."
        rest = [Action(("move_the_rest",), "Move all the rest", help=text)] * bool(
            movement.unmoved(game)
        )
        text = "Units that have not moved stay where they are."
        return [*rest, Action(("end_movement",), "End Movement", help=text, advances=True)]
    if game.phase == "Assault" and (waiting := fight.combats(game)):
        return [
            Action(
                (
                    "fight",
                    waiting[0][0],
                ),
                "Fight the next combat",
                advances=True,
            )
        ]
    if game.phase == "Consolidation":
        return [Action(("end_turn",), "End turn", advances=True)]
    following = PHASES[PHASES.index(game.phase) + 1]
    return [Action(("start_phase", following), f"End {game.phase}", advances=True)]


@procedure
def start_turn(run: Run, player: int, cycle: int | None) -> None:
    """Objectives, reserves, then what is due at the start (R47). A `cycle` begins a new one."""
    run.begin("Movement", player, cycle)
    run.set(keys.TURN, run.get(keys.TURN) + 1)
    run.set(keys.HAS_PLAYED, True, player)
    for unit in units.heads(run):
        run.set(keys.WAS_LOCKED, bool(run.get(state.ENGAGED, unit)), unit)
    first = not run.get(keys.SECTORS, player)
    last = not _in_sectors(run) or _choose_sector(run, player)
    if run.round > 1:
        scoring.seize_ground(
            run, player, [u for u in units.heads(run, player) if units.acts(run, u)]
        )
    for unit in units.acting(run):
        _refresh(run, unit)
    if first:
        reserves.roll_for(run, player)
    reserves.call_in(run, player, may_wait=not last)
    run.then("initial_actions")


def _choose_sector(run: Run, player: int) -> bool:
    """Whether it is the player's last of the cycle, in which all who are left act (R193)."""
    taken = run.get(keys.SECTORS, player)
    choices = tuple((str(n), f"Sector {n}") for n in range(1, _SECTORS + 1) if n not in taken)
    left = "the left of the map" if run.table.measures else "the first player's left"
    text = f"Quarters of the table, counted from {left}."
    field = Field("sector", "Act in", "choice", choices[0][0], choices, help=text)
    if areas := run.table.hint(run, Sectors(_SECTORS)):
        field = replace(field, details={"areas": {value: areas[value] for value, _ in choices}})
    sector = int(run.pick(player, "Choose a sector", field))
    run.set(keys.SECTORS, (*taken, sector), player)
    run.log(f"{run.player_name(player)} acts in sector {sector}.")
    waiting = tuple(unit for unit in units.heads(run, player) if not run.get(keys.ACTED, unit))
    if len(choices) > 1:
        prompt = Prompt("in sector", player, f"Sector {sector}")
        waiting = run.survey(prompt, units=InSector(sector, _SECTORS, waiting))["units"]
    for unit in waiting:
        for each in (unit, *run.passengers(unit)):
            run.set(keys.ACTED, run.get(keys.ACTED, each) or run.get(keys.TURN), each)
    return len(choices) == 1


def _refresh(run: Run, unit: str) -> None:
    """What lasted until its next turn ends."""
    if run.get(state.PLACE, run.get(state.ABOARD, unit) or unit) == "table":
        run.set(keys.MOVED, False, unit)
    for name in ("Smoke", "Flying"):
        run.set_condition(unit, name, False)
    for piece in run.members(unit):
        run.set(keys.POWERS, (), piece)


@procedure
def initial_actions(run: Run) -> None:
    _surrounded(run)
    present = tuple(unit for unit in units.heads(run, run.active) if units.acts(run, unit))
    free = tuple(unit for unit in present if not run.get(state.ENGAGED, unit))
    run.survey(
        Prompt("reform", run.active, "Restore formation"),
        reform=Reform(free, consolidation.COHERENCY),
    )
    for unit in free:
        squad = units.squad(run, unit)
        if squad.any_has("Random Movement"):
            run.set(
                keys.SPEED,
                run.total(run.active, f"{run.name(unit)}: Random Movement", Dice(2)),
                unit,
            )
        if squad.any_has("Draw Back") and not squad.all_have("Draw Back"):
            run.set(keys.MAY_DRAW_BACK, morale.passes(run, unit, "ability"), unit)
    reactions.post_sentries(run)


def _surrounded(run: Run) -> None:
    """R32."""
    queries = {}
    for unit in units.heads(run, run.active):
        if run.has(unit, "Broken") and units.acts(run, unit) and not run.get(state.ENGAGED, unit):
            free = tuple(e for e in units.enemies(run, unit) if not run.get(state.ENGAGED, e))
            queries[unit] = Within(unit, morale.RALLYING_DISTANCE, free, called="an unlocked enemy")
    found = run.survey(Prompt("surrounded", run.active, "Are they surrounded?"), **queries)
    for unit in (unit for unit in queries if found[unit]):
        run.log(f"{run.name(unit)} is surrounded.", unit=unit)
        harm.remove(run, unit)
    combined.tidy(run)


@procedure
def end_movement(run: Run) -> None:
    for unit in units.acting(run):
        if movement.rages(run, unit):
            run.then("rage", unit)
        must_fly = units.squad(run, unit).any_has("Fighter Aircraft")
        if must_fly and not movement.refusal(run, unit, "supersonic"):
            run.then("fly", unit, False)
    run.then("test_terrain")
    run.then("start_phase", "Assault")


@procedure
def test_terrain(run: Run) -> None:
    terrain.after_moving(run)
    for unit in units.acting(run):
        run.set_condition(unit, "Entangled", False)
    run.then("tidy")


@procedure
def start_phase(run: Run, phase: str) -> None:
    """A phase with nothing to decide is passed over."""
    before = run.phase
    run.set(state.PHASE, phase)
    choices = [action for action in _unit_actions(run) if not action.refusal]
    run.set(state.PHASE, before)
    if not choices and phase != "Consolidation":
        run.then("start_phase", PHASES[PHASES.index(phase) + 1])
        return
    run.begin(phase)
    if not choices:
        run.then("end_turn")
    elif phase == "Assault":
        run.then("next_combat")


@procedure
def next_combat(run: Run) -> None:
    waiting = fight.combats(run)
    others = [a for a in _unit_actions(run) if not a.refusal and a.call[0] != "fight"]
    colossal = any(
        a.call[0] == "stride_on" and not a.refusal
        for p in run.players
        for a in stances.actions(run, p)
    )
    if not waiting and not others:
        run.then("start_phase", "Shooting")
    elif len(waiting) == 1 and not others and not colossal:
        run.then("fight", waiting[0][0])


@procedure
def tidy(run: Run) -> None:
    """Units whose enemies died, or lost contact, outside their combat are free to consolidate."""
    locked = [unit for unit in units.heads(run) if run.get(state.ENGAGED, unit)]
    combined.tidy(run)
    aftermath.lose_contact(run)
    aftermath.consolidate(run, [unit for unit in locked if not run.get(state.ENGAGED, unit)])


@procedure
def end_turn(run: Run) -> None:
    for unit in units.acting(run):
        if run.get(state.CONDITIONS, unit) or any(
            run.get(state.WOUNDS, m) for m in run.members(unit)
        ):
            run.then("recover", unit)
    run.then("next_turn")


@procedure
def next_turn(run: Run) -> None:
    order = run.get(keys.TURN_ORDER)
    more_sectors = _in_sectors(run) and len(run.get(keys.SECTORS, order[-1])) < _SECTORS
    if run.active != order[-1] or more_sectors:
        run.then("start_turn", run.after(run.active), None)
    elif _plays_on(run):
        run.then("start_turn", order[0], run.round + 1)
    else:
        run.then("finish")


def _plays_on(run: Run) -> bool:
    if run.setup.options.get("random_length") != "on" and run.setup.mission != "eye-of-the-storm":
        return run.round < int(run.setup.options.get("cycles", _CYCLES))
    if run.round not in _PLAYS_ON:
        return run.round < min(_PLAYS_ON)
    test = at_least("Another cycle", _PLAYS_ON[run.round])
    return run.roll(run.active, "Random Game Length", test)[0].result.passed
