"""Before the game: zones, objectives and the Tactical Gambit (R173)."""

from __future__ import annotations

from dataclasses import fields
from math import ceil

from rules_engine.battle import state
from rules_engine.battle.geometry.figures import MM
from rules_engine.battle.prompts import Field, Prompt
from rules_engine.battle.queries import ChooseZone, HasTerrain, LongEdge, PlaceObjectives
from rules_engine.battle.run import Run
from rules_engine.battle.table import Query
from rules_engine.combat.dice import Dice
from rules_engine.rulesets.playtest6.army import kill_points
from rules_engine.rulesets.playtest6.battle import keys, purchases, units
from rules_engine.rulesets.playtest6.battle.procedures import procedure
from rules_engine.rulesets.playtest6.house_rules import HouseRules
from rules_engine.rulesets.playtest6.pregame.gambit import Gambit, Player, Stage
from rules_engine.rulesets.playtest6.pregame.roll_off import roll_off
from rules_engine.rulesets.playtest6.stratagems.bastion import Prices
from rules_engine.rulesets.playtest6.stratagems.buying import MOST_POINTS, Candidate
from rules_engine.rulesets.playtest6.stratagems.catalogue import STANDARD_LONG_EDGE

_RAISES_OFFERED = 16


@procedure
def begin(run: Run) -> None:
    for piece in run.setup.pieces.values():
        if piece.facts.get("bastion"):
            run.set(state.PLACE, "absent", piece.id)
    run.begin("Before the game")
    opener = _roll_off(run)
    order = tuple((opener + step) % len(run.players) for step in run.players)
    run.set(keys.ZONE_ORDER, order)
    run.set(state.ACTIVE, opener)
    run.log(f"{run.player_name(opener)} wins the roll-off, and chooses a zone first.")
    _lay_out(run, order)
    run.then("gambit")


def _roll_off(run: Run) -> int:
    rolling, totals = list(run.players), dict.fromkeys(run.players, 0)

    def d6() -> int:
        if not rolling:
            rolling.extend(p for p in totals if totals[p] == max(totals.values()))
        player = rolling.pop(0)
        face = run.total(player, f"{run.player_name(player)}: roll-off", Dice(1))
        totals[player] += face
        return face

    return roll_off(len(run.players), d6).winner


def _lay_out(run: Run, order: tuple[int, ...]) -> None:
    queries: dict[str, Query] = {}
    if run.setup.mission == "eye-of-the-storm":
        queries |= {f"zone {p}": ChooseZone(p, "entry point", 18, 6, marker=40 * MM) for p in order}
        objectives = PlaceObjectives(order, 3, from_centre=12)
    else:
        queries |= {f"zone {p}": ChooseZone(p, "long edge", 12) for p in order}
        number = 1 + 2 * max(1, ceil(game_size(run) / 1000))
        objectives = PlaceObjectives(tuple(order[n % len(order)] for n in range(number)), 12, 12)
    run.set(keys.OBJECTIVES, len(objectives.players))
    prompt = Prompt("table", order[0], "Zones and objectives", text="Set up the terrain first.")
    found = run.survey(prompt, **queries, objectives=objectives, danger=HasTerrain("dangerous"))
    run.set(keys.DANGER, bool(found["danger"]))


def game_size(run: Run) -> float:
    return run.setup.points_limit or max(army.points for army in run.setup.armies)


def _new_gambit(run: Run) -> Gambit:
    players = tuple(
        Player(
            run.player_name(player),
            tuple(
                Candidate(unit, run.name(unit), units.fielded(run, unit).vehicle)
                for unit in run.units(player, None)
            ),
        )
        for player in run.players
    )
    rules = HouseRules(
        **{each.name: units.house_rule(run, each.name) for each in fields(HouseRules)}
    )
    facts = run.setup.armies[0].facts
    edge = int(run.table.hint(run, LongEdge()) or facts.get("long_edge", STANDARD_LONG_EDGE))
    prices = Prices(**facts.get("prices", {}))
    return Gambit(players, game_size(run), rules, edge, prices, run.get(keys.ZONE_ORDER)[0])


@procedure
def gambit(run: Run) -> None:
    now = _new_gambit(run)
    while now.stage != Stage.DEPLOYING:
        player = now.to_act
        assert player is not None
        if now.stage == Stage.BIDDING:
            now = _bid(run, now, player)
        elif now.stage == Stage.FIRST_TURN:
            choices = tuple((str(each), run.player_name(each)) for each in run.players)
            field = Field("first", "First turn", "choice", str(player), choices)
            now = now.give_first_turn(int(run.pick(player, "You win the Tactical Gambit", field)))
        elif now.stage == Stage.SEIZING:
            now = now.seize(run.total(player, "Seize the Initiative", Dice(1), ["It takes a 6"]))
        else:
            now = now.buy(player, purchases.buy(run, player, now.terms(player)))
    run.set(keys.TURN_ORDER, now.turn_order)
    run.log(f"{run.player_name(now.turn_order[0])} will take the first turn.")
    for player in run.get(keys.ZONE_ORDER):
        run.then("shape_ground", player, now.points_limit, now.long_edge)
    for player in now.deployment_order:
        run.then("deploy", player)
    for player in run.get(keys.ZONE_ORDER):
        run.then("lay_mines", player, now.points_limit, now.long_edge)
    run.then("roll_band")


def _bid(run: Run, now: Gambit, player: int) -> Gambit:
    lowest, name = now.lowest_raise, run.player_name(player)
    raises = range(lowest, min(lowest + _RAISES_OFFERED, MOST_POINTS + 1))
    choices = [(str(points), f"Bid {points} SP") for points in raises]
    if now.calls:
        leading = next(bidder for bidder, points in reversed(now.calls) if points is not None)
        share = now.share(player, leading)
        choices.insert(0, ("bail", "Bail out" + f", for {share} SP" * (len(run.players) == 2)))
    text = "The highest bid wins the first turn, and is what the enemy spends on stratagems."
    field = Field("bid", "Your bid", "choice", choices[0][0], tuple(choices), help=text)
    choice = run.pick(player, "Tactical Gambit", field)
    run.log(f"{name} bails out." if choice == "bail" else f"{name} bids {choice} SP.")
    return now.bail(player) if choice == "bail" else now.bid(player, int(choice))


@procedure
def roll_band(run: Run) -> None:
    first = run.get(keys.TURN_ORDER)[0]
    run.set(keys.BAND, kill_points.band_for(run.total(first, "Kill-point band", Dice(1))))
    run.log(f"A unit is worth one kill point for every {run.get(keys.BAND)} points, or part.")
    run.then("start_turn", first, 1)
