"""The Command phase, battle-shock, and the mission Battlefield Dominance."""

from __future__ import annotations

from rules_engine.battle.game import Game
from rules_engine.battle.queries import names
from rules_engine.battle.rules import Mission, Procedure
from rules_engine.battle.run import Run
from rules_engine.rulesets.eleventh.battle.stratagems import INSANE_BRAVERY
from rules_engine.rulesets.eleventh.combat import COMBAT
from rules_engine.rulesets.eleventh.combat.aftermath import BATTLE_SHOCKED
from rules_engine.rulesets.turns import scoring, state, stratagems, units

DOMINANCE = Mission(
    "battlefield-dominance",
    "Battlefield Dominance",
    "Hold more objectives in rounds 1 and 2; from round 2, score for each that you hold.",
)
OWN_MISSION = Mission(
    "by-hand", "Another primary mission", "You enter the primary points, within their caps."
)


def is_half_strength(game: Game, unit: str) -> bool:
    if (strength := units.starting_size(game, unit)) == 1:
        return 2 * sum(game.wounds(unit)) <= sum(game.full_wounds(unit))
    return 2 * units.size(game, unit) <= strength


def start(run: Run) -> None:
    for player in (run.active, run.after(run.active)):
        stratagems.gain(run, player)
    own = [*units.units(run, run.active)]
    own += [u for place in ("embarked", "reserve") for u in units.units(run, run.active, place)]
    shaken = [u for u in own if run.has(u, BATTLE_SHOCKED) or is_half_strength(run, u)]
    text = f"Battle-shock rolls are due for {names(run, shaken)}."
    if brave := stratagems.offer(run, INSANE_BRAVERY, shaken, text):
        stratagems.pay(run, INSANE_BRAVERY, brave)
    for unit in shaken:
        if unit != brave:
            run.then("battle-shock", unit)


def battle_shock(run: Run, unit: str) -> None:
    if not run.alive(unit := units.head(run, unit)):
        return
    plan = COMBAT.battle_shock(units.side(run, unit))
    if not plan.stages:
        run.log(f"Not applied: {run.name(unit)} has no Ld for a battle-shock roll.", unit=unit)
        return
    rolled = run.attack(plan, run.owner(unit), unit)
    run.set_condition(unit, BATTLE_SHOCKED, BATTLE_SHOCKED in plan.target.marks(rolled.state))


def is_scored(game: Game) -> bool:
    return game.setup.mission != OWN_MISSION.key


def end(run: Run) -> None:
    if is_scored(run) and 2 <= run.round < state.LAST_ROUND:
        _score_held(run)


def score_turn(run: Run) -> None:
    player = run.active
    if is_scored(run) and run.round <= 2:
        scoring.survey(run, player)
        if len(scoring.held(run, player)) > len(scoring.held(run, run.after(player))):
            scoring.score_primary(run, player, "more objectives", 2)
    elif is_scored(run) and run.round == state.LAST_ROUND:
        _score_held(run)


def _score_held(run: Run) -> None:
    player = run.active
    scoring.survey(run, player)
    held = scoring.held(run, player)
    at_home = player + 1 in held
    reason = f"{len(held)} held{', home among them' * at_home}"
    scoring.score_primary(run, player, reason, 3 * len(held) + 2 * (len(held) - 1) * at_home)


PROCEDURES: dict[str, Procedure] = {"battle-shock": battle_shock}
