"""What follows any change: explosions, wrecked transports, joined characters and combats."""

from __future__ import annotations

from typing import Any

from rules_engine.battle import state as keys
from rules_engine.battle.game import Game
from rules_engine.battle.prompts import Prompt
from rules_engine.battle.queries import Facing, LeftOver, Near, SetUp
from rules_engine.battle.run import Run
from rules_engine.battle.state import Key
from rules_engine.combat.rolls import at_least
from rules_engine.rulesets.heresy3.battle import casualties, state
from rules_engine.rulesets.heresy3.battle.troops import Figure, Troop, figure, unit_of, units
from rules_engine.rulesets.heresy3.combat import aftermath

_BLAST_RADIUS = 6
_OF_A_UNIT: tuple[Key[Any], ...] = (
    keys.CONDITIONS,
    keys.ENGAGED,
    state.MOVED,
    state.NO_CHARGE,
    state.DISORDERED,
    state.INFILTRATED,
    state.SHOT_AT,
    state.CHECKS_DUE,
    state.REACTED,
    state.MANIFESTED,
    state.BOONS,
    state.STILLED,
    state.CHARGE,
    state.PURSUED,
    state.COMBAT,
    state.AFLAME,
)


def put(run: Run, unit: str, place: str, aboard: str = "") -> None:
    for piece in run.members(unit):
        run.set(keys.PLACE, place, piece)
        run.set(keys.ABOARD, aboard, piece)
        run.table.models_removed(run, piece)


def riders(game: Game, transport: str) -> list[str]:
    return [unit for unit in game.passengers(transport) if not game.get(keys.JOINED, unit)]


def detach(run: Run, piece: str) -> None:
    """A character stands alone, in the state that its unit was in."""
    unit = unit_of(run, piece)
    for key in _OF_A_UNIT:
        run.set(key, run.get(key, unit), piece)
    run.set(keys.JOINED, "", piece)
    for enemy in run.get(keys.ENGAGED, piece):
        run.set(keys.ENGAGED, (*run.get(keys.ENGAGED, enemy), piece), enemy)


def lock(run: Run, unit: str, enemy: str) -> None:
    for one, other in ((unit, enemy), (enemy, unit)):
        run.set(keys.ENGAGED, tuple(dict.fromkeys((*run.get(keys.ENGAGED, one), other))), one)


def unlock(run: Run, unit: str) -> None:
    for enemy in run.get(keys.ENGAGED, unit):
        run.set(keys.ENGAGED, tuple(u for u in run.get(keys.ENGAGED, enemy) if u != unit), enemy)
    run.set(keys.ENGAGED, (), unit)


def wreckage(run: Run) -> None:
    """Roll for each model that may explode, and get passengers out of destroyed transports."""
    while fuses := run.get(state.FUSES):
        run.set(state.FUSES, fuses[1:])
        model = figure(run, fuses[0])
        roll = at_least("Explodes", model.level("Explodes") or 6)
        if run.roll(run.owner(model.piece), f"{model.name}: Explodes", roll)[0].result.passed:
            explode(run, model)
    for unit in units(run, place="embarked"):
        if not run.alive(transport := run.get(keys.ABOARD, unit) or unit):
            _bail_out(run, Troop(run, unit), transport)


def explode(run: Run, model: Figure) -> None:
    owner, title = run.owner(model.piece), f"{model.name} explodes"
    around = Near(model.piece, _BLAST_RADIUS, tuple(units(run)))
    caught = run.survey(Prompt("explosion", owner, title, units=(model.piece,)), near=around)[
        "near"
    ]
    run.log(f"{title}.", unit=model.piece)
    for troop in (Troop(run, unit) for unit in caught):
        sides = {"facing": Facing(model.piece, troop.id)} if troop.vehicle else {}
        prompt = Prompt("blast", owner, f"The explosion hits {troop.name}", units=(troop.id,))
        facing = run.survey(prompt, **sides).get("facing", "Side")
        casualties.attack(run, aftermath.explosion(troop.side(), model.group.wounds, facing), troop)


def _bail_out(run: Run, troop: Troop, transport: str) -> None:
    put(run, troop.id, "table")
    run.set(state.DISORDERED, True, troop.id)
    run.log(f"{troop.name} makes an Emergency Disembarkation.", unit=troop.id)
    prompt = Prompt("bail out", troop.player, "Emergency Disembarkation", units=(troop.id,))
    exit_ = SetUp((troop.id,), ("exit",), transport=transport)
    lost = run.survey(prompt, exit=exit_, lost=LeftOver(troop.id))["lost"]
    casualties.remove(run, troop.figures[:lost])


def tidy(run: Run) -> None:
    """Make the state whole again, whatever was done to it. It asks nothing and rolls nothing."""
    for piece in run.setup.pieces:
        if run.get(keys.JOINED, piece):
            _keep_company(run, piece)
    for unit in units(run, place="embarked"):
        transport = run.get(keys.ABOARD, unit)
        if not transport or not run.alive(transport):
            put(run, unit, "table")
    for piece in run.setup.pieces:
        if enemies := run.get(keys.ENGAGED, piece):
            kept = [u for u in dict.fromkeys(enemies) if _present(run, u) and _present(run, piece)]
            run.set(keys.ENGAGED, tuple(kept), piece)


def _present(game: Game, unit: str) -> bool:
    return bool(game.alive(unit)) and game.get(keys.PLACE, unit) == "table"


def _keep_company(run: Run, piece: str) -> None:
    unit = unit_of(run, piece)
    if not run.alive(piece):
        run.set(keys.JOINED, "", piece)
    elif not run.alive(unit) or run.get(keys.PLACE, unit) != run.get(keys.PLACE, piece):
        others = [] if run.alive(unit) else [p for p in run.members(unit) if p != piece]
        detach(run, piece)
        for other in others:
            run.set(keys.JOINED, piece, other)
    elif own := run.get(keys.CONDITIONS, piece):
        run.set(keys.CONDITIONS, tuple(dict.fromkeys(run.get(keys.CONDITIONS, unit) + own)), unit)
        run.set(keys.CONDITIONS, (), piece)
