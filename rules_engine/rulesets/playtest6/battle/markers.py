"""Blasts, templates and lines: what they touch, where they scatter, and whom else they hit."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from rules_engine.battle import state
from rules_engine.battle.game import Game
from rules_engine.battle.prompts import Prompt
from rules_engine.battle.queries import (
    AlsoUnder,
    Cover,
    Facing,
    ModelsUnder,
    OverHull,
    Rarely,
    UnderMarker,
    models_in,
)
from rules_engine.battle.run import Run
from rules_engine.battle.table import Query
from rules_engine.combat.dice import Dice
from rules_engine.combat.plan import Pool
from rules_engine.combat.roller import Handful
from rules_engine.rulesets.playtest6.battle import harm, terrain, units
from rules_engine.rulesets.playtest6.combat import Group, aiming, planning, trees
from rules_engine.rulesets.playtest6.combat.attack import attack_with
from rules_engine.rulesets.playtest6.combat.clash import Clash, Standing, body_of
from rules_engine.rulesets.playtest6.combat.saves import Shelter
from rules_engine.rulesets.playtest6.combat.weapons import Mode

COVER_SAVES = (6, 5, 4, 3)
_TEMPLATE = 8.25


def placed(game: Game, unit: str, target: str, mode: Mode) -> UnderMarker:
    vehicle = units.squad(game, target).vehicle
    if mode.area == "Rail":
        return UnderMarker(
            unit, target, mode.name, "line", min(mode.reach, 120), likely=2 - vehicle
        )
    if mode.area == "Blast":
        size = mode.rules["Blast"]
        likely = 1 if vehicle else min(6, size - 1)
        return UnderMarker(unit, target, mode.name, "circle", size, likely=likely)
    length = _TEMPLATE * max(1, mode.rules.level("Template"))
    return UnderMarker(unit, target, mode.name, "template", length, likely=1 if vehicle else 4)


def bystanders(game: Game, target: str, mode: Mode, *, friends_of: str = "") -> Rarely:
    """Only a marker that has scattered can be over friends (R102)."""
    others = units.enemies(game, friends_of) if friends_of else units.heads(game)
    return Rarely(AlsoUnder(mode.name, tuple(unit for unit in others if unit != target)))


def throws_of(handfuls: Iterable[Handful], name: str) -> tuple[int, list[int]]:
    """How many of a weapon's rolls hit, and the faces of those that finally missed."""
    own = [each for each in handfuls if each.pool == name]
    first = [t for each in own if each.step == "Hit" for t in each.throws]
    second = [t for each in own if each.step.startswith("Master-crafted") for t in each.throws]
    hits = sum(throw.result.passed for throw in (*first, *second))
    return hits, [t.faces[0] for t in second or first if t.faces and not t.result.passed]


def scatter(
    run: Run, unit: str, group: Group, mode: Mode, marker: UnderMarker, cover: int, facing: str
) -> int:
    """A miss moves the marker (R103). Gives the pinning wounds on its first target."""
    player, target = run.owner(unit), marker.target
    marker = replace(marker, direction=terrain.direction(run, player))
    marker = replace(marker, likely=int(marker.scatter < marker.size))
    queries: dict[str, Query] = {"models": marker, "others": bystanders(run, target, mode)}
    if mode.area == "Blast" and units.squad(run, target).vehicle:
        queries["centred"] = OverHull(mode.name, target)
    title = f"{mode.name} scatters" if mode.area == "Blast" else f"{mode.name} goes wide"
    found = run.survey(Prompt("scatter", player, title, units=(unit, target)), **queries)
    wide = not found.get("centred", True)
    pins = hits(run, unit, group, mode, target, found["models"], cover, facing, wide=wide)
    spill(run, unit, group, mode, found["others"])
    return pins


def spill(run: Run, unit: str, group: Group, mode: Mode, others: Iterable[str]) -> None:
    """Hits on units that it was not aimed at."""
    for other in others:
        queries: dict[str, Query] = {"cover": Cover(unit, other, COVER_SAVES)}
        if models_in(run, other) > 1:
            queries["models"] = ModelsUnder(mode.name, other)
        if vehicle := units.squad(run, other).vehicle:
            queries["facing"] = Facing(unit, other)
        title = f"{mode.name} catches {run.name(other)}"
        found: Mapping[str, Any] = run.survey(Prompt("spill", run.owner(unit), title), **queries)
        number, facing = found.get("models", 1), found.get("facing", "Front")
        hits(
            run,
            unit,
            group,
            mode,
            other,
            number,
            found["cover"],
            facing,
            wide=vehicle and mode.area == "Blast",
        )


def hits(
    run: Run, unit: str, group: Group, mode: Mode, target: str, number: int, cover: int,
    facing: str, *, wide: bool = False,
) -> int:  # fmt: skip
    """Hits that need no roll; a locked unit takes one in all (R102). Gives the pinning wounds."""
    if not number or not units.in_play(run, target):
        return 0
    squad, player = units.squad(run, target, "shooting"), run.owner(unit)
    analysed = bool(units.bought(run, player, "battlefield-analysis"))
    shelter = Shelter(
        cover, run.has(target, "Smoke"), analysed=analysed and run.owner(target) != player
    )
    mark = aiming.mark_of(body_of(squad, shelter), True, None, facing.lower())
    rules = planning.carried(group.rules, "Ordnance" * (mode.kind == "Ordnance"))
    attack = attack_with(mode, group.bs, group.strength, rules, mark)
    number = 1 if run.get(state.ENGAGED, target) else number
    plan = harm.volley(
        squad, [Pool(mode.name, number, Dice.fixed(1), trees.harm(attack, wide))], shelter
    )
    assert isinstance(plan.target, Clash)
    plan.target.morale = True
    final = harm.resolve(run, plan, player, target, unit).state
    assert isinstance(final, Standing)
    if "Entangling" in mode.rules and run.members(target):
        run.set_condition(target, "Entangled")
    return final.pins
