"""The turn: its sub-phases in order, and what players may do in each."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from rules_engine.battle.game import Game
from rules_engine.battle.rules import Action
from rules_engine.battle.run import Run
from rules_engine.rulesets.heresy3.battle import (
    charges,
    company,
    mission,
    movement,
    psychic,
    reactions,
    reserves,
    shooting,
    state,
    support,
)


@dataclass(frozen=True)
class SubPhase:
    """One in which the active player acts. It is passed over if there is nothing to do."""

    name: str
    phase: str
    offers: tuple[Callable[[Game, int], Iterator[Action]], ...] = ()
    button: str = ""
    help: str = ""
    then: tuple[str, ...] = ()
    """The procedures that follow it: the sub-phases that play themselves."""


SUB_PHASES = (
    SubPhase("Effects", state.START, (support.vox_actions, psychic.actions), "On to Movement"),
    SubPhase("Reserves", state.MOVEMENT, (reserves.actions,), "Leave the rest in reserve"),
    SubPhase(
        "Move",
        state.MOVEMENT,
        (movement.actions, company.actions, support.repair_actions, psychic.actions),
        "End Movement",
        "Units that have not moved are stationary. Routed units fall back.",
        ("after moving", "rout"),
    ),
    SubPhase(
        "Attack",
        state.SHOOTING,
        (shooting.actions, psychic.actions),
        "End Shooting",
        "The units that were shot at then make their Checks.",
        ("morale",),
    ),
    SubPhase(
        "Charge",
        state.ASSAULT,
        (charges.actions, psychic.actions),
        "End charges",
        "Challenges and fights follow, and then the End phase.",
        ("combats",),
    ),
    SubPhase("Statuses", state.END, then=("recover", "victory")),
)
_BY_NAME = {sub_phase.name: sub_phase for sub_phase in SUB_PHASES}


def turn(run: Run, player: int, number: int) -> None:
    new_round = number != run.round
    run.begin(state.START, player, number if new_round else None)
    if new_round and number == state.BATTLE_TURNS:
        mission.counter_offensive(run)
    reactions.refresh(run)
    for unit in run.units(run.after(player), None):
        run.set(state.STILLED, False, unit)
    run.then("sub-phase", SUB_PHASES[0].name)


def enter(run: Run, name: str) -> None:
    if _BY_NAME[name].phase != run.phase:
        run.begin(_BY_NAME[name].phase)
    run.set(state.SUB_PHASE, name)
    move_on_if_idle(run)


def move_on_if_idle(run: Run) -> None:
    if all(action.refusal for action in _offered(run)):
        move_on(run)


def move_on(run: Run) -> None:
    current = _BY_NAME[run.get(state.SUB_PHASE)]
    for name in current.then:
        run.then(name)
    if current is SUB_PHASES[-1]:
        run.then("end turn")
    else:
        run.then("sub-phase", SUB_PHASES[SUB_PHASES.index(current) + 1].name)


def end_turn(run: Run) -> None:
    following = run.after(run.active)
    if following != run.get(state.FIRST_PLAYER):
        run.then("turn", following, run.round)
    elif not mission.sudden_death(run):
        last = run.round >= state.BATTLE_TURNS
        run.then(*(("finish",) if last else ("turn", following, run.round + 1)))


def _offered(game: Game) -> Iterator[Action]:
    for offer in _BY_NAME[game.get(state.SUB_PHASE)].offers:
        yield from offer(game, game.active)


def actions(game: Game, player: int) -> list[Action]:
    current = _BY_NAME[game.get(state.SUB_PHASE)]
    note = "For what a mission of your own awards."
    by_hand = Action(("score by hand", player), "Score other points", help=note)
    if player != game.active:
        return [*reactions.to_a_move(game, player), by_hand]
    onward = Action(("move on",), current.button, help=current.help, advances=True)
    return [*_offered(game), by_hand, onward]
