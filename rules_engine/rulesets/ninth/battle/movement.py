"""The Movement phase: falling back, transports, and then Reinforcements."""

from __future__ import annotations

from rules_engine.battle.game import Game
from rules_engine.battle.prompts import Field, Prompt
from rules_engine.battle.queries import LeftOver, names
from rules_engine.battle.rules import Action, Procedure
from rules_engine.battle.run import Run
from rules_engine.battle.state import ABOARD, Key
from rules_engine.combat.rolls import at_least
from rules_engine.rulesets.ninth.battle.mustering import has_own_way_in
from rules_engine.rulesets.ninth.battle.stratagems import (
    CUT_THEM_DOWN,
    DESPERATE_BREAKOUT,
    EMERGENCY_DISEMBARKATION,
)
from rules_engine.rulesets.turns import casualties, moves, state, stratagems, transports, units
from rules_engine.rulesets.turns.edition import Stratagem, edition
from rules_engine.rulesets.turns.queries import ModelsFighting, Place

_REINFORCING = Key("reinforcing", False, "phase")


def actions(game: Game, player: int) -> list[Action]:
    if player != game.active:
        return []
    waiting = units.units(game, player, "reserve")
    if game.get(_REINFORCING):
        onward = Action(("end phase",), "End Reinforcements", advances=True)
        return [*(moves.arrival(game, unit) for unit in waiting), onward]
    found, unmoved = [], []
    for unit in units.units(game, player):
        why = moves.refusal(game, unit)
        found += moves.actions(game, unit, why)
        if not why and not units.engaged(game, unit):
            unmoved.append(unit)
        elif not why and stratagems.can_use(game, DESPERATE_BREAKOUT, unit):
            label, note = DESPERATE_BREAKOUT.label, DESPERATE_BREAKOUT.effect
            found.append(Action(("breakout", unit), label, unit, help=note))
    later = "Reinforcements arrive once the moves are over."
    found += [moves.arrival(game, unit, later) for unit in waiting]
    found += [_way_out(game, *pair) for pair in transports.aboard(game, player)]
    return [*found, *transports.embarkings(game, player), *moves.endings(unmoved, "reinforce")]


def reinforce(run: Run) -> None:
    if run.round > 1 and units.units(run, run.active, "reserve"):
        run.set(_REINFORCING, True)
        run.log("Reinforcements may arrive.")
    else:
        run.then("end phase")


def arrive(run: Run, unit: str) -> None:
    gap, zone = edition(run).reserve_gap, 0 if run.round == 2 else None
    if has_own_way_in(run, unit):
        place = Place((unit,), ("anywhere",), gap=gap, may_fail=True)
    else:
        place = Place((unit,), ("own edge", "side edge"), 6, gap, "", True, zone)
    if moves.arrive(run, place) and run.piece(unit).facts.get("unloads"):
        for rider in transports.riders(run, unit):
            transports.get_out(run, rider, unit, transports.NEAR, gap=gap)
            run.set(state.MOVE, state.ARRIVED, rider)


def fall_back(run: Run, unit: str) -> None:
    _cut_down(run, unit)
    moves.make(run, unit, state.FELL_BACK)


def _wants(run: Run, stratagem: Stratagem, unit: str, text: str) -> bool:
    if not stratagems.can_use(run, stratagem, unit):
        return False
    use = Field("use", stratagem.label, "yes", False, help=stratagem.effect)
    prompt = Prompt(stratagem.name, run.owner(unit), f"{stratagem.name}?", (use,), text, (unit,))
    if wanted := bool(run.ask(prompt)["use"]):
        stratagems.pay(run, stratagem, unit)
    return wanted


def _cut_down(run: Run, unit: str) -> None:
    foes = units.engaged(run, unit)
    if not foes or not _wants(run, CUT_THEM_DOWN, foes[0], f"{run.name(unit)} is falling back."):
        return
    player, reach = run.owner(foes[0]), edition(run).engagement_range
    models = 0
    for foe in foes:
        title = f'{run.name(foe)}: models within {reach:g}"'
        near = ModelsFighting(foe, unit, reach, units.size(run, foe))
        models += run.survey(Prompt("cut down", player, title, units=(foe,)), near=near)["near"]
    roll = at_least(CUT_THEM_DOWN.name, 6, why=["Each 6 is a mortal wound"])
    sixes = sum(throw.result.passed for throw in run.roll(player, names(run, foes), roll, models))
    casualties.mortal_wounds(run, unit, sixes, CUT_THEM_DOWN.name, foes[0])


def _lose_models(run: Run, unit: str, name: str, need: int) -> None:
    roll = at_least(name, need, why=["A die per model: each failure destroys one"])
    throws = run.roll(run.owner(unit), run.name(unit), roll, units.size(run, unit))
    casualties.slay(run, unit, sum(not throw.result.passed for throw in throws))


def breakout(run: Run, unit: str) -> None:
    stratagems.pay(run, DESPERATE_BREAKOUT, unit)
    _lose_models(run, unit, DESPERATE_BREAKOUT.name, 2)
    _cut_down(run, unit)
    moves.make(run, unit, state.FELL_BACK, through=True)
    run.set(state.DONE, "It made a Desperate Breakout.", unit)
    if units.stands(run, unit):
        text = "Models that cannot end outside Engagement Range are destroyed."
        prompt = Prompt("breakout", run.owner(unit), DESPERATE_BREAKOUT.name, (), text, (unit,))
        casualties.slay(run, unit, run.survey(prompt, trapped=LeftOver(unit))["trapped"])


def _way_out(game: Game, unit: str, transport: str) -> Action:
    why = ""
    if game.get(state.BOARDED, unit):
        why = "It embarked this phase."
    elif game.get(state.MOVE, transport) not in ("", state.STAYED):
        why = f"{game.name(transport)} has moved."
    return Action(("disembark", unit), "Disembark", unit, refusal=why, help="It can then move")


def disembark(run: Run, unit: str) -> None:
    transports.get_out(run, unit, run.get(ABOARD, unit), transports.NEAR, may_fail=True)


def wreck(run: Run, unit: str, blasts: tuple[tuple[str, int], ...], foes: state.Names) -> None:
    """A transport explodes before its passengers get out."""
    for piece, group in blasts:
        run.then("explode", piece, group, foes)
    if not run.alive(unit) and transports.riders(run, unit):
        run.then("bail out", unit)


def bail_out(run: Run, transport: str) -> None:
    riders = transports.riders(run, transport)
    text = f"{run.name(transport)} is destroyed, with {names(run, riders)} inside."
    far = bool(riders) and _wants(run, EMERGENCY_DISEMBARKATION, transport, text)
    for unit in riders:
        transports.get_out(run, unit, transport, transports.FAR if far else transports.NEAR)
        run.set(state.NO_CHARGE, "Its transport was destroyed this turn.", unit)
        _lose_models(run, unit, "Escaping the wreck", 3 if far else 2)


PROCEDURES: dict[str, Procedure] = {
    "reinforce": reinforce,
    "arrive": arrive,
    "fall back": fall_back,
    "breakout": breakout,
    "disembark": disembark,
    "wreck": wreck,
    "bail out": bail_out,
}
