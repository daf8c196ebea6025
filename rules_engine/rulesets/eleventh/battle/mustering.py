"""From a roster to the first turn: attached units, reserves, Infiltrators and Scouts."""

from __future__ import annotations

from dataclasses import replace

from rules_engine.battle.prompts import Field, Prompt, RefusedCommand
from rules_engine.battle.queries import Gait, Move, SetUp, named
from rules_engine.battle.rules import Procedure
from rules_engine.battle.run import Run
from rules_engine.battle.setup import Army
from rules_engine.rulesets.base import Report
from rules_engine.rulesets.eleventh.army import leaders
from rules_engine.rulesets.turns import pregame, sequence, transports, units
from rules_engine.rulesets.turns.edition import edition

_SCOUTS = r'scouts \d+"?'


def army(report: Report, plain: Army) -> Army:
    by_id = {unit.id: unit for unit in report.units}
    fielded = {by_id[piece.facts["unit"]].node.top.id: piece.id for piece in plain.pieces[::-1]}
    pieces = []
    for piece in plain.pieces:
        unit = by_id[piece.facts["unit"]]
        bodyguard = leaders.bodyguard_of(unit.node.top)
        joins = (
            fielded.get(bodyguard.id, "")
            if bodyguard and not leaders.bodyguard_of(bodyguard)
            else ""
        )
        facts = {**piece.facts, "hold": transports.hold_text(unit)}
        pieces.append(replace(piece, attached_to=joins, facts=facts))
    return replace(plain, pieces=tuple(pieces))


def begin(run: Run) -> None:
    units.regroup(run)
    run.begin(sequence.BEFORE)
    for player in run.players:
        run.then("formations", player)
    run.then("deploy")


def formations(run: Run, player: int) -> None:
    most = (run.setup.points_limit or run.setup.armies[player].points) / 2

    def limits(chosen: list[str], whole: list[str]) -> None:
        total = pregame.points(run, whole)
        if total > most and whole != units.units(run, player, "reserve"):
            raise RefusedCommand(f"Reserves come to {total:g} points; {most:g} is the most.")

    for unit in units.units(run, player):
        if "aircraft" in units.keywords(run, unit):
            units.put(run, unit, "reserve")
    able = [u for u in units.units(run, player) if "fortification" not in units.keywords(run, u)]
    note = f"At most {most:g} points, with passengers and Aircraft."
    pregame.formations(run, player, able, note, limits)


def deploy(run: Run) -> None:
    gap = edition(run).reserve_gap
    pregame.deploy(run, lambda unit: units.has_ability(run, unit, "infiltrators"), gap)
    first = pregame.roll_off(run, "The winner takes the first turn")
    sequence.first_turn(run, first)
    run.then("scouts", first)
    run.then("scouts", run.after(first))
    run.then("turn", first, 1)


def scouts(run: Run, player: int) -> None:
    gait = Gait(gap=edition(run).reserve_gap)
    inches = {unit: units.ability(run, unit, _SCOUTS) for unit in units.units(run, player)}
    moves = {unit: Move(unit, most, gait) for unit, most in inches.items() if most}
    held = [u for u in units.units(run, player, "reserve") if units.has_ability(run, u, _SCOUTS)]
    if not moves and not held:
        return
    listed = ", ".join(f'{run.name(unit)} {move.inches:g}"' for unit, move in moves.items())
    text = f'From your zone, ending over {gait.gap:g}" from enemies: {listed}.' if moves else ""
    early = Field("early", "Leave reserve, into your zone", "several", (), named(run, held))
    prompt = Prompt("scouts", player, "Scouts may move", (early,) if held else (), text)
    chosen = run.survey(prompt, **moves).get("early", ())
    if moves:
        run.log(f"Scouts of {run.player_name(player)} may move. {text}", player=player)
    if chosen:
        run.survey(Prompt("set up", player, "Scouts"), place=SetUp(chosen, ("zone",)))
    for unit in chosen:
        units.put(run, unit, "table")
        run.log(f"{run.name(unit)} leaves reserve.", unit=unit)


PROCEDURES: dict[str, Procedure] = {
    "begin": begin,
    "formations": formations,
    "deploy": deploy,
    "scouts": scouts,
}
