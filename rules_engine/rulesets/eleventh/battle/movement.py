"""The Movement phase: flying, desperate escapes, ingress, transports, and the enemy's answer."""

from __future__ import annotations

from rules_engine.battle.game import Game
from rules_engine.battle.prompts import Answers, Field, Prompt, RefusedCommand
from rules_engine.battle.queries import Area, Gait, named
from rules_engine.battle.rules import Action, Procedure
from rules_engine.battle.run import Run
from rules_engine.battle.state import ABOARD, RESOURCE, Key
from rules_engine.combat.rolls import at_least
from rules_engine.rulesets.eleventh.battle import shots
from rules_engine.rulesets.eleventh.battle.stratagems import FIRE_OVERWATCH, RAPID_INGRESS
from rules_engine.rulesets.eleventh.combat import COMBAT
from rules_engine.rulesets.eleventh.combat.aftermath import BATTLE_SHOCKED
from rules_engine.rulesets.turns import (
    casualties,
    moves,
    shooting,
    state,
    stratagems,
    transports,
    units,
)
from rules_engine.rulesets.turns.edition import edition
from rules_engine.rulesets.turns.queries import Place

_FLYING, _STRIDING = "Take to the air", "Cross dense terrain"
_WAY = Key("way", "", "phase")
"""The way in which a unit has chosen to make its next move or charge."""
_FLIGHT_COST = 2
_EDGES: tuple[Area, ...] = ("own edge", "side edge", "enemy edge")


def gait(game: Game, unit: str) -> tuple[Gait, int]:
    way, gap = game.get(_WAY, unit), edition(game).engagement_range
    if "fly" in units.keywords(game, unit) and units.has_ability(game, unit, "hover"):
        return Gait(flies=True, gap=gap), 0
    walker = units.has_ability(game, unit, "super heavy walker")
    return Gait(flies=bool(way) or walker, gap=gap), _FLIGHT_COST * (way == _FLYING)


def ways(game: Game, unit: str) -> list[Action]:
    """What a unit can declare before it moves or charges."""
    if game.get(_WAY, unit):
        return []
    if "fly" in units.keywords(game, unit) and not units.has_ability(game, unit, "hover"):
        note = f'Give up {_FLIGHT_COST}" to ignore height, models and terrain'
        return [Action(("way", unit, _FLYING), _FLYING, unit, help=note)]
    if units.has_ability(game, unit, "super heavy walker"):
        note = "After the move it is battle-shocked on a 1"
        return [Action(("way", unit, _STRIDING), _STRIDING, unit, help=note)]
    return []


def way(run: Run, unit: str, chosen: str) -> None:
    run.set(_WAY, chosen, unit)
    run.log(f"{run.name(unit)} will {chosen.lower()}.", unit=unit)


def after_move(run: Run, unit: str) -> None:
    if run.get(_WAY, unit) == _STRIDING:
        roll = at_least("Super-heavy Walker", 2, why=["A 1 leaves it battle-shocked"])
        if not run.roll(run.owner(unit), run.name(unit), roll)[0].result.passed:
            run.set_condition(unit, BATTLE_SHOCKED)


def actions(game: Game, player: int) -> list[Action]:
    if player != game.active:
        return []
    found, unmoved = [], []
    for unit in units.units(game, player):
        aircraft = "aircraft" in units.keywords(game, unit)
        why = "An Aircraft moves only by ingress." if aircraft else moves.refusal(game, unit)
        found += moves.actions(game, unit, why)
        if why:
            continue
        found += ways(game, unit)
        if not units.engaged(game, unit):
            unmoved.append(unit)
        elif not game.has(unit, BATTLE_SHOCKED):
            note = "Fall back through enemies: a hazard roll per model, then battle-shock"
            found.append(Action(("escape", unit), "Desperate escape", unit, help=note))
    found += [moves.arrival(game, unit) for unit in units.units(game, player, "reserve")]
    found += [_way_out(game, *pair) for pair in transports.aboard(game, player)]
    return [*found, *transports.embarkings(game, player), *moves.endings(unmoved, "end phase")]


def _hazards(run: Run, unit: str) -> None:
    casualties.strike(run, unit, lambda side: COMBAT.hazard_rolls(side, side.count))


def fall_back(run: Run, unit: str) -> None:
    if run.has(unit, BATTLE_SHOCKED):
        escape(run, unit)
    else:
        moves.make(run, unit, state.FELL_BACK)


def escape(run: Run, unit: str) -> None:
    run.log(f"{run.name(unit)} makes a desperate escape.", unit=unit)
    _hazards(run, unit)
    moves.make(run, unit, state.FELL_BACK, through=True)
    if not run.has(units.head(run, unit), BATTLE_SHOCKED):
        run.then("battle-shock", unit)


def _ingress(run: Run, unit: str) -> bool:
    gap = edition(run).reserve_gap
    if units.has_ability(run, unit, "deep strike"):
        return moves.arrive(run, Place((unit,), ("anywhere",), gap=gap, may_fail=True))
    zone = 0 if run.round < 3 else None
    return moves.arrive(run, Place((unit,), _EDGES, 6, gap, may_fail=True, from_enemy_zone=zone))


def arrive(run: Run, unit: str) -> None:
    _ingress(run, unit)


def _way_out(game: Game, unit: str, transport: str) -> Action:
    move, why = game.get(state.MOVE, transport), ""
    if game.get(state.BOARDED, unit):
        why = "It embarked this phase."
    elif move in (state.ADVANCED, state.FELL_BACK):
        why = f"{game.name(transport)} {move.lower()} this turn."
    moved = move not in ("", state.STAYED)
    note = "It then cannot move or charge" if moved else "It can then move or advance"
    return Action(("disembark", unit), "Disembark", unit, refusal=why, help=note)


def disembark(run: Run, unit: str) -> None:
    transport = run.get(ABOARD, unit)
    moved = run.get(state.MOVE, transport) not in ("", state.STAYED)
    if transports.get_out(run, unit, transport, transports.NEAR, may_fail=True):
        if moved:
            _ground(run, unit, "It left a transport that had moved.")
    elif not moved:
        bail_out(run, unit, transport)


def _ground(run: Run, unit: str, why: str) -> None:
    run.set(state.MOVE, run.get(state.MOVE, unit) or state.DISEMBARKED, unit)
    run.set(state.NO_CHARGE, why, unit)


def bail_out(run: Run, unit: str, transport: str) -> None:
    """A combat or emergency disembarkation."""
    transports.get_out(run, unit, transport, transports.FAR)
    _ground(run, unit, "It had to scramble out of its transport.")
    run.set_condition(unit, BATTLE_SHOCKED)
    _hazards(run, unit)


def wreck(run: Run, unit: str, blasts: tuple[tuple[str, int], ...], foes: state.Names) -> None:
    """Passengers leave before a Deadly Demise."""
    riders = [] if run.alive(unit) else transports.riders(run, unit)
    for rider in riders:
        run.then("bail out", rider, unit)
    for piece, group in blasts:
        run.then("explode", piece, group, (*foes, *riders))


def end(run: Run) -> None:
    """The other player's Rapid Ingress and Fire Overwatch, in one form."""
    player = run.after(run.active)
    waiting = units.units(run, player, "reserve") if run.round > 1 else []
    able = [unit for unit in waiting if "aircraft" not in units.keywords(run, unit)]
    watchers = [unit for unit in units.units(run, player) if shots.snap_targets(run, unit)]
    fields = (
        *stratagems.field(run, "ingress", RAPID_INGRESS, able),
        *stratagems.field(run, "overwatch", FIRE_OVERWATCH, watchers),
    )

    def check(answers: Answers) -> None:
        if sum(map(bool, answers.values())) > run.get(RESOURCE, player):
            raise RefusedCommand("You have the CP for only one of them.")

    if fields:
        title = f"{run.player_name(run.active)} has moved. Any answer?"
        answers = run.ask(Prompt("answer moves", player, title, fields, check=check))
        if (unit := answers.get("ingress")) and _ingress(run, unit):
            stratagems.pay(run, RAPID_INGRESS, unit)
        if unit := answers.get("overwatch"):
            run.then("overwatch", unit)


def overwatch(run: Run, unit: str) -> None:
    if targets := named(run, shots.snap_targets(run, unit)):
        field = Field("target", "Target", "choice", targets[0][0], targets)
        target = run.pick(run.owner(unit), f"{run.name(unit)} fires Overwatch", field, unit)
        shooting.shoot(run, unit, target, FIRE_OVERWATCH)


def recall_aircraft(run: Run) -> None:
    for unit in units.units(run, run.after(run.active)):
        if "aircraft" in units.keywords(run, unit):
            units.put(run, unit, "reserve")
            run.log(f"{run.name(unit)} returns to reserve.", unit=unit)


PROCEDURES: dict[str, Procedure] = {
    "way": way,
    "fall back": fall_back,
    "escape": escape,
    "arrive": arrive,
    "disembark": disembark,
    "bail out": bail_out,
    "wreck": wreck,
    "overwatch": overwatch,
}
