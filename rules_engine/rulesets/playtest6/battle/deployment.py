"""Deploying an army: who joins whom, who rides in what, and what is held in reserve."""

from __future__ import annotations

from collections.abc import Mapping

from rules_engine.battle import state
from rules_engine.battle.game import Game
from rules_engine.battle.prompts import Answers, Field, Prompt, RefusedCommand
from rules_engine.battle.queries import ChooseSizes, LeftOver, Move, SetUp, folded, named, names
from rules_engine.battle.run import Run
from rules_engine.rulesets.playtest6.battle import (
    combined,
    gaits,
    keys,
    reserves,
    transports,
    units,
)
from rules_engine.rulesets.playtest6.battle.procedures import procedure

_SCOUT_MOVE = 12
_FORCES = (("", "On its own"), *((letter, f"Strike force {letter}") for letter in "ABC"))


@procedure
def deploy(run: Run, player: int) -> None:
    run.set(state.ACTIVE, player)
    army = run.units(player)
    text = "Every model has the usual base or hull for its type. You can give any another."
    run.survey(Prompt("sizes", player, "Bases", text=text), sizes=ChooseSizes(tuple(army)))
    joins, rides, held = _arrange(run, player, army)
    for character, unit in joins.items():
        combined.join(run, character, unit)
    for unit in held:
        combined.put(run, unit, "reserve")
    for unit, transport in rides.items():
        combined.put(run, unit, "embarked", transport)
        run.log(f"{run.name(unit)} starts aboard {run.name(transport)}.", unit=unit)
    _organise_reserves(run, player)
    present = tuple(units.heads(run, player))
    scouts = [unit for unit in present if _is_scout(run, unit)]
    text = f'Once set up, Scouts may move {_SCOUT_MOVE}": {names(run, scouts)}.' * bool(scouts)
    moves = {u: Move(u, _SCOUT_MOVE, gaits.consolidating(units.squad(run, u))) for u in scouts}
    prompt = Prompt("deploy", player, "Deploy your army", text=text, button="Deployed")
    movable = tuple(unit for unit in present if _can_wait(run, unit))
    run.survey(prompt, army=SetUp(present, ("zone",), optional=movable), **moves)
    for unit in (unit for unit in movable if run.table.hint(run, LeftOver(unit))):
        combined.put(run, unit, "reserve")
        run.log(f"{run.name(unit)} finds no room in the zone, and waits in reserve.", unit=unit)
    run.log(f"{run.player_name(player)} deploys.")
    for unit in () if run.table.by_hand else army:
        if unknown := tuple(dict.fromkeys(units.fielded(run, unit).not_applied)):
            run.log(f"Not applied to {run.name(unit)}: {', '.join(unknown)}.", not_applied=unknown)


def _can_wait(game: Game, unit: str) -> bool:
    return all(group.type.move for group in units.fielded(game, unit).groups)


def _is_scout(game: Game, unit: str) -> bool:
    """Scouts give the rule to their dedicated transport (R190)."""
    owner = game.piece(unit).transport_for
    riders = [owner] if owner and game.get(state.ABOARD, owner) == unit else []
    scouting = any(units.squad(game, each).all_have("Scouts") for each in (unit, *riders))
    return scouting and not units.is_stuck(game, unit)


def _arrange(
    run: Run, player: int, army: list[str]
) -> tuple[dict[str, str], dict[str, str], list[str]]:
    characters = [unit for unit in army if combined.is_independent(run, unit)]
    fields = [*_join_fields(run, army, characters), *_ride_fields(run, army)]
    movable = [u for u in army if _can_wait(run, u)]
    if movable:
        text = "Joined characters, passengers and dedicated transports go with their unit."
        fields.append(
            Field("reserve", "Held in reserve", "several", (), named(run, movable), help=text)
        )

    def read(answers: Answers) -> tuple[dict[str, str], dict[str, str], list[str]]:
        joins = {unit: host for unit in characters if (host := answers.get(f"joins {unit}"))}
        riders = [(answers.get(f"carries {unit}", ""), unit) for unit in army]
        rides = {rider: transport for rider, transport in riders if rider}
        _check_loads(run, joins, [pair for pair in riders if pair[0]])
        held = _with_company(run, army, {**joins, **rides}, set(answers.get("reserve", ())))
        if fixed := [unit for unit in held if unit not in movable]:
            raise RefusedCommand(f"{run.name(fixed[0])} cannot be held in reserve.")
        return joins, rides, held

    def check(answers: Answers) -> None:
        read(answers)

    prompt = Prompt("arrange", player, "Arrange your army", tuple(fields), check=check)
    return read(run.ask(prompt) if fields else {})


def _join_fields(game: Game, army: list[str], characters: list[str]) -> list[Field]:
    fields = []
    for each in characters:
        hosts = [u for u in army if u not in characters and not combined.cannot_join(game, each, u)]
        if hosts:
            choices = (("", "Nobody"), *named(game, hosts))
            fields.append(Field(f"joins {each}", f"{game.name(each)} joins", "choice", "", choices))
    return fields


def _ride_fields(game: Game, army: list[str]) -> list[Field]:
    """A dedicated transport can start only with its own unit, and is taken to."""
    fields, taken = [], set[str]()
    for each in army:
        owner = game.piece(each).transport_for
        able = [u for u in army if owner in ("", u) and not transports.misfit(game, [u], each)]
        if able:
            likely = owner if owner not in taken else ""
            taken.add(owner)
            choices = (("", "Nobody"), *named(game, able))
            label = f"{game.name(each)} carries"
            fields.append(Field(f"carries {each}", label, "choice", likely, choices))
    return fields


def _check_loads(game: Game, joins: Mapping[str, str], loads: list[tuple[str, str]]) -> None:
    riders = [rider for rider, _ in loads]
    for rider, transport in loads:
        if rider in joins:
            raise RefusedCommand(f"{game.name(rider)} has joined a unit, and rides with that.")
        if riders.count(rider) > 1:
            raise RefusedCommand(f"{game.name(rider)} can start in only one transport.")
        party = [rider, *(character for character, host in joins.items() if host == rider)]
        if reason := transports.misfit(game, party, transport):
            raise RefusedCommand(f"{names(game, party)} in {game.name(transport)}: {reason}")


def _with_company(
    game: Game, army: list[str], ties: Mapping[str, str], held: set[str]
) -> list[str]:
    pairs = [*ties.items(), *((u, game.piece(u).transport_for) for u in army)]
    for _ in range(4):
        held = held | {unit for pair in pairs if held & set(pair) for unit in pair if unit}
    return [unit for unit in army if unit in held]


def _organise_reserves(run: Run, player: int) -> None:
    entries = reserves.entries(run, player)
    fields = []
    for first, *rest in entries:
        name, ways = names(run, (first, *rest)), reserves.ways_in(run, [first, *rest])
        if len(ways) > 1:
            choices = tuple((way, reserves.WAYS[way]) for way in ways)
            fields.append(Field(f"way {first}", f"{name} arrives", "choice", ways[0], choices))
        if len(entries) > 1:
            text = "A strike force rolls as one, at -1, and all arrives in the same way."
            fields.append(folded(Field(f"force {first}", name, "choice", "", _FORCES, help=text)))

    def way_of(answers: Answers, entry: list[str]) -> str:
        """A strike force with no way in common uses none (R183)."""
        force = answers.get(f"force {entry[0]}")
        allies = [e for e in entries if e is entry or (force and force == answers[f"force {e[0]}"])]
        ways = {answers.get(f"way {each[0]}", "edge") for each in allies}
        if len(ways) > 1 and ways <= {"deep strike", *reserves.AMBUSHES}:
            return "deep strike"
        return str(ways.pop()) if len(ways) == 1 else "edge"

    answers = run.ask(Prompt("reserves", player, "Your reserves", tuple(fields))) if fields else {}
    for entry in entries:
        way = way_of(answers, entry)
        for unit in entry:
            run.set(keys.FORCE, answers.get(f"force {entry[0]}", ""), unit)
            run.set(keys.ARRIVAL, way, unit)
        run.log(f"In reserve, to arrive {reserves.WAYS[way].lower()}: {names(run, entry)}.")
