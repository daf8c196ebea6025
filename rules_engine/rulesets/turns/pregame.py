"""Before the first round: reserves and passengers, the roll-off, and deployment."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import chain

from rules_engine.battle.game import Game
from rules_engine.battle.prompts import Answers, Field, Prompt, RefusedCommand
from rules_engine.battle.queries import ChooseZone, SetUp, named, names
from rules_engine.battle.run import Run
from rules_engine.battle.table import Query
from rules_engine.combat.dice import Dice
from rules_engine.rulesets.turns import scoring, transports, units
from rules_engine.rulesets.turns.queries import LayOutObjectives, Place

_FROM_THE_MIDDLE = 12

Limits = Callable[[list[str], list[str]], None]
"""Given the units chosen for reserve, and those with all that they carry; raises if too many."""


def points(game: Game, listed: Sequence[str]) -> float:
    return sum(game.piece(p).side.points for unit in listed for p in units.family(game, unit))


def formations(
    run: Run, player: int, able: Sequence[str], note: str, limits: Limits
) -> tuple[list[str], list[str]]:
    """Ask which of `able` start in reserve, and who rides in what. Gives what `limits` is given."""
    own, fields = units.units(run, player), []
    if able:
        fields.append(Field("reserve", "In reserve", "several", (), named(run, able), help=note))
    carriers = []
    for transport in transports.carriers(run, player, None):
        if fit := named(run, (u for u in own if transports.can_carry(run, transport, u))):
            room = f"Room for {transports.hold(run, transport).room}."
            fields.append(
                Field(transport, f"In {run.name(transport)}", "several", (), fit, help=room)
            )
            carriers.append(transport)

    def reserved(answers: Answers) -> tuple[list[str], list[str]]:
        chosen = list(answers.get("reserve", ()))
        away = [*chosen, *units.units(run, player, "reserve")]
        return chosen, [*away, *chain(*(answers[t] for t in carriers if t in away))]

    def check(answers: Answers) -> None:
        _check_places(run, answers, carriers)
        if any(answers.values()):
            limits(*reserved(answers))

    title = "Reserves and transports"
    answers = (
        run.ask(Prompt("formations", player, title, (*fields,), check=check)) if fields else {}
    )
    found = reserved(answers)
    for transport in carriers:
        for unit in answers[transport]:
            units.put(run, unit, "embarked", transport)
            run.log(f"{run.name(unit)} starts in {run.name(transport)}.", unit=unit)
    for unit in found[0]:
        units.put(run, unit, "reserve")
    if found[1]:
        run.log(f"{run.player_name(player)} keeps in reserve: {names(run, found[1])}.")
    return found


def _check_places(run: Run, answers: Answers, carriers: list[str]) -> None:
    placed = list(chain(*answers.values()))
    if twice := next((unit for unit in placed if placed.count(unit) > 1), None):
        raise RefusedCommand(f"{run.name(twice)} can start in only one place.")
    for transport in carriers:
        pieces = [piece for unit in answers[transport] for piece in units.members(run, unit)]
        room, load = transports.hold(run, transport).room, transports.load(run, transport, pieces)
        if load > room:
            raise RefusedCommand(f"{run.name(transport)} has room for {room}, not {load}.")


def roll_off(run: Run, purpose: str) -> int:
    while True:
        first, second = (
            run.total(player, f"Roll-off for {run.player_name(player)}", Dice(1, 6), [purpose])
            for player in run.players
        )
        if first != second:
            return int(second > first)


def deploy(run: Run, infiltrates: Callable[[str], bool], gap: float) -> None:
    """`gap` is what infiltrators keep from the enemy and the enemy's zone."""
    queries: dict[str, Query] = {}
    for player in run.players:
        queries[f"zone{player}"] = _Zone(player, "long edge", _FROM_THE_MIDDLE)
    queries["objectives"] = LayOutObjectives(len(scoring.objectives(run)))
    for player in run.players:
        own = units.units(run, player)
        forward = tuple(filter(infiltrates, own))
        queries[f"army{player}"] = _Army(tuple(u for u in own if u not in forward), ("zone",))
        queries[f"forward{player}"] = Place(forward, ("anywhere",), gap=gap, from_enemy_zone=gap)
    text = "Take a deployment zone each, and set up your units there in turn."
    run.survey(Prompt("deploy", 0, "Deployment", text=text, button="All set up"), **queries)
    for unit in units.units(run):
        units.put(run, unit, "table")
    run.log("The armies are deployed.")


class _Zone(ChooseZone):
    """Players have their own map, so they are not told its shape."""

    def instruction(self, game: Game) -> str:
        return ""


class _Army(SetUp):
    """Players need no list of their whole army."""

    def instruction(self, game: Game) -> str:
        return ""
