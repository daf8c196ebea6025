"""From a roster to the first turn: command points, psychic powers, reserves and the roll-off."""

from __future__ import annotations

import re
from dataclasses import replace
from typing import Any

from rules_engine.battle.game import Game
from rules_engine.battle.prompts import Field, RefusedCommand
from rules_engine.battle.rules import Procedure
from rules_engine.battle.run import Run
from rules_engine.battle.setup import Army
from rules_engine.battle.state import RESOURCE
from rules_engine.combat.rules import Setting
from rules_engine.roster.units import Unit
from rules_engine.rulesets.base import Report
from rules_engine.rulesets.muster.lookup import cost_id, is_codex
from rules_engine.rulesets.ninth.army import detachments, settings
from rules_engine.rulesets.turns import pregame, sequence, stratagems, transports, units
from rules_engine.rulesets.turns.datasheets import number_in
from rules_engine.rulesets.turns.edition import edition

PACK = Setting(
    "pack",
    "Matched play rules",
    "choice",
    (("", "As the rosters' game type says"), ("core", "Core Book"), ("late", "The last packs")),
    help="In the last packs both players gain CP each turn, and primary objectives give 4.",
)
_POINTS_PER_POWER = 20
_ARRIVES = re.compile(
    r"instead of (?:setting|placing|deploying) (?:it|them|this \w+)\b|^(?:teleport strike"
    r"|death from above|deep strike)\n",
    re.I,
)
_INFILTRATES = re.compile(r"more than 9.{1,12}from the enemy deployment zone|^concealed pos", re.I)
_SECURES = re.compile(
    r"^objective secured\n|even if there are more enemy models within range", re.I
)


def army(report: Report, plain: Army) -> Army:
    by_id = {unit.id: unit for unit in report.units}
    pieces = tuple(
        replace(piece, facts={**piece.facts, **_facts(report, by_id[piece.facts["unit"]])})
        for piece in plain.pieces
    )
    forged = not detachments.unbound(report)
    points = max(0, int(detachments.command_points(report) or 0)) if forged else 0
    facts = {"cp": points, "forged": forged, "late": settings.is_late(report)}
    return replace(plain, pieces=pieces, facts=facts)


def _facts(report: Report, unit: Unit) -> dict[str, Any]:
    texts = [f"{rule.name}\n{rule.description}" for rule in unit.rules]
    texts += ["\n".join((p.name, *(c.value for c in p.characteristics))) for p in unit.abilities]
    power = unit.node.total_costs.get(cost_id(unit.node.tree.data.system, "pl"), 0)
    # Game data leaves out that the Troops of a Battle-forged army have Objective Secured.
    secures = (unit.role == "Troops" and not is_codex(report)) or any(map(_SECURES.search, texts))
    return {
        "hold": transports.hold_text(unit),
        "power": power or round(unit.points / _POINTS_PER_POWER),
        "arrives": any(map(_ARRIVES.search, texts)),
        "infiltrates": any(map(_INFILTRATES.search, texts)),
        "unloads": any("immediately disembark" in text for text in texts),
        "secures": secures,
        **_psychic_facts(unit),
    }


def _psychic_facts(unit: Unit) -> dict[str, Any]:
    facts: dict[str, Any] = {"powers": []}
    for profile in unit.abilities:
        columns = {column.name.casefold(): column.value for column in profile.characteristics}
        if profile.type_name == "Psyker":
            facts["casts"] = number_in(columns.get("cast", "")[:2], 1)
            facts["denies"] = number_in(columns.get("deny", "")[:2], 1)
        elif "warp charge" in columns and profile.name.casefold() != "smite":
            charge = min(20, number_in(columns["warp charge"][:2], 5))
            facts["powers"].append([profile.name, max(1, charge), columns.get("details", "")])
    return facts


def is_late(game: Game) -> bool:
    chosen = game.setup.options.get(PACK.key, "")
    return chosen == "late" if chosen else any(a.facts.get("late") for a in game.setup.armies)


def is_forged(game: Game, player: int) -> bool:
    return bool(game.setup.armies[player].facts.get("forged", True))


def has_own_way_in(game: Game, unit: str) -> bool:
    return bool(game.piece(unit).facts.get("arrives"))


def begin(run: Run) -> None:
    run.begin(sequence.BEFORE)
    for player in run.players:
        points = run.setup.armies[player].facts.get("cp", 0)
        run.set(RESOURCE, points, player)
        run.log(f"{run.player_name(player)} starts with {points} CP.", player=player)
        run.then("formations", player)
    run.then("deploy")


def _reserve_cost(game: Game, chosen: list[str], whole: list[str]) -> int:
    """Units with an ability of their own for it, and their passengers, wait for nothing."""
    paying = [unit for unit in chosen if not has_own_way_in(game, unit)]
    if not paying or is_late(game):
        return 0
    if any(transports.hold(game, unit).room for unit in paying):
        paying += [unit for unit in whole if unit not in chosen]
    return 1 + int(sum(game.piece(unit).facts.get("power", 0) for unit in paying) // 10)


def formations(run: Run, player: int) -> None:
    own = units.units(run, player)

    def limits(chosen: list[str], whole: list[str]) -> None:
        if 2 * len(whole) > len(own):
            raise RefusedCommand(f"At most {len(own) // 2} units can start in reserve.")
        if whole and 2 * pregame.points(run, whole) >= pregame.points(run, own):
            raise RefusedCommand("Reserves must come to less than half the army's points.")
        if (cost := _reserve_cost(run, chosen, whole)) > run.get(RESOURCE, player):
            raise RefusedCommand(f"These Strategic Reserves cost {cost} CP: more than you have.")

    able = [
        unit
        for unit in own
        if has_own_way_in(run, unit) or is_forged(run, player)
        if "fortification" not in units.keywords(run, unit)
    ]
    note = "At most half the units, and under half the points."
    if not is_late(run):
        note += " Those with no ability for it cost 1 CP, and 1 more per 10 Power."
    if cost := _reserve_cost(run, *pregame.formations(run, player, able, note, limits)):
        stratagems.spend(run, player, "Strategic Reserves", cost)


def deploy(run: Run) -> None:
    gap = edition(run).reserve_gap
    pregame.deploy(run, lambda unit: bool(run.piece(unit).facts.get("infiltrates")), gap)
    first = pregame.roll_off(run, "The winner settles who starts")
    if not is_late(run):
        choices = tuple((str(player), run.player_name(player)) for player in run.players)
        field = Field("first", "The first turn goes to", "choice", str(first), choices)
        first = int(run.pick(first, f"{run.player_name(first)} wins the roll-off", field))
    sequence.first_turn(run, first)
    run.then("turn", first, 1)


PROCEDURES: dict[str, Procedure] = {"begin": begin, "formations": formations, "deploy": deploy}
