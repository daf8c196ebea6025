"""Whole games between computers, and what many of them add up to."""

from __future__ import annotations

import math
import random
from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, replace
from statistics import fmean

from rules_engine.battle import state as keys
from rules_engine.battle.computer.appraisal import MATCHUPS
from rules_engine.battle.computer.player import next_command
from rules_engine.battle.engine import Engine, Step
from rules_engine.battle.geometry.layouts import random_map
from rules_engine.battle.geometry.maps import dump_map
from rules_engine.battle.report import report
from rules_engine.battle.rules import BattleRules
from rules_engine.battle.setup import Setup
from rules_engine.battle.state import Event
from rules_engine.battle.tables import MEASURING, table_named
from rules_engine.combat.roller import RandomDice
from rules_engine.errors import RollcallError

_MOST_COMMANDS = 500
"""For each piece. A real game takes about a tenth of that."""
_Z = 1.96


class Stalled(RollcallError):
    """A game between computers does not come to an end."""


@dataclass(frozen=True)
class Earnings:
    """What one unit did in a game, or on average in many."""

    unit: str
    player: int
    name: str
    cost: float
    destroyed: float
    """Each enemy's cost, shared by the wounds that were taken from it."""
    held: float
    """The victory points that it scored by holding ground."""
    survived: float
    """1 or 0; over many games, the share that it lived through."""

    @property
    def ratio(self) -> float | None:
        """Points destroyed for each point that it cost; None if it was free."""
        return self.destroyed / self.cost if self.cost else None


@dataclass(frozen=True)
class GameResult:
    victory_points: tuple[int, ...]
    winners: tuple[int, ...]
    """Empty for a draw."""
    units: tuple[Earnings, ...]
    not_applied: tuple[str, ...] = ()
    """The rules that came up and that the engine does not know."""


@dataclass(frozen=True)
class Summary:
    """Many games, as one player sees them."""

    games: int
    wins: int
    draws: int
    losses: int
    win_rate: float
    """A draw counts as half a win."""
    low: float
    high: float
    """Wilson's interval, in which the true rate lies 95 times in 100."""
    victory_points: tuple[float, ...]
    """Each player's mean."""
    units: tuple[Earnings, ...]
    """The player's own."""
    not_applied: tuple[str, ...] = ()

    @property
    def margin(self) -> float:
        """The larger of the two distances from the rate to its interval's ends."""
        return max(self.win_rate - self.low, self.high - self.win_rate)


def engine_for(setup: Setup, rules: BattleRules, seed: int | str) -> Engine:
    """On the table that measures, with a map from the seed if the setup has none."""
    assert rules.tabletop is not None
    layout = dict(setup.layout)
    if not layout.get("map"):
        layout["map"] = dump_map(random_map(rules.tabletop, random.Random(f"{seed} map")))
    mission = setup.mission or rules.missions[0].key
    laid_out = replace(setup, table=MEASURING, layout=layout, mission=mission)
    laid_out.readings[MATCHUPS] = setup.readings.setdefault(MATCHUPS, {})
    return Engine(laid_out, rules, table_named(MEASURING), luck=False)


def steps(engine: Engine, levels: Sequence[str], seed: int | str) -> Iterator[Step]:
    """A whole game, command by command."""
    dice = RandomDice(random.Random(f"{seed} dice"))
    step, tried = engine.start(dice), set[Hashable]()
    for _ in range(_MOST_COMMANDS * len(engine.setup.pieces)):
        yield step
        if engine.game(step.battle).over:
            return
        player = step.prompt.player if step.prompt else engine.game(step.battle).active
        command = next_command(engine, step.battle, player, levels[player], f"{seed} minds", tried)
        if command is None:
            break
        step = engine.execute(step.battle, command, dice)
    game = engine.game(step.battle)
    raise Stalled(f"The game with seed {seed} stalled in round {game.round}: {game.phase}.")


def play_game(
    setup: Setup, rules: BattleRules, levels: Sequence[str], seed: int | str
) -> GameResult:
    """The same arguments give the same game, in any process."""
    engine = engine_for(setup, rules, seed)
    return result_of(engine, [e for step in steps(engine, levels, seed) for e in step.events])


def result_of(engine: Engine, events: Sequence[Event]) -> GameResult:
    found = report(engine.setup, engine.rules, events)
    game, held = found.game, Counter[str]()
    for event in (event for event in events if event.kind == "score"):
        held[event.details.get("held_by", "")] += event.details.get("points", 0)
    units = tuple(
        Earnings(
            unit, game.owner(unit), deeds.name, deeds.points, deeds.points_dealt, held[unit],
            float(game.alive(unit) > 0),
        )
        for unit, deeds in found.deeds.items()
        if game.get(keys.PLACE, unit) != "absent"
    )  # fmt: skip
    points = tuple(map(game.victory_points, game.players))
    return GameResult(points, game.get(keys.WINNERS), units, tuple(sorted(found.not_applied)))


def summarise(results: Sequence[GameResult], player: int = 0) -> Summary:
    """A unit that was not in every game, such as one that a stratagem buys, is left out."""
    games = len(results)
    wins = sum(player in each.winners for each in results)
    draws = sum(not each.winners for each in results)
    rate = (wins + draws / 2) / games if games else 0.0
    by_unit: dict[str, list[Earnings]] = {}
    for earned in (unit for each in results for unit in each.units if unit.player == player):
        by_unit.setdefault(earned.unit, []).append(earned)
    return Summary(
        games, wins, draws, games - wins - draws, rate, *_interval(rate, games),
        tuple(map(fmean, zip(*(each.victory_points for each in results), strict=True))),
        tuple(_mean(earned) for earned in by_unit.values() if len(earned) == games),
        tuple(sorted({rule for each in results for rule in each.not_applied})),
    )  # fmt: skip


def _mean(earned: Sequence[Earnings]) -> Earnings:
    return replace(
        earned[0],
        destroyed=fmean(each.destroyed for each in earned),
        held=fmean(each.held for each in earned),
        survived=fmean(each.survived for each in earned),
    )


def _interval(rate: float, games: int) -> tuple[float, float]:
    if not games:
        return 0.0, 1.0
    weight = _Z * _Z / games
    middle = (rate + weight / 2) / (1 + weight)
    half = math.sqrt(weight * (rate * (1 - rate) + weight / 4)) / (1 + weight)
    return max(0.0, middle - half), min(1.0, middle + half)
