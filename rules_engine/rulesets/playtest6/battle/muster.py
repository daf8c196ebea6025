"""What a battle needs from a roster beside its units' profiles."""

from __future__ import annotations

import re
from dataclasses import asdict, replace
from typing import Any

from rules_engine.battle.setup import Army, Piece
from rules_engine.combat.from_units import ability_of, stats_of
from rules_engine.combat.sides import Models, Side, Weapon
from rules_engine.roster.units import Unit
from rules_engine.rulesets.base import Report
from rules_engine.rulesets.playtest6.army import scoring, transports
from rules_engine.rulesets.playtest6.battle import mounts
from rules_engine.rulesets.playtest6.setup import Setup, setup_of
from rules_engine.rulesets.playtest6.stratagems.basket import Basket
from rules_engine.rulesets.playtest6.stratagems.bastion import CAPACITY, Bastion

_SPARE_BASTIONS = 3
_SLITS = {"front": 4, "left": 1, "right": 1, "rear": 1}
"""A bastion's fire points (R170)."""
_NO_FIRE_POINTS = re.compile(r"(?i)(-|none|n/a|)\W*")


def with_facts(army: Army, report: Report, player: int) -> Army:
    units = {unit.id: unit for unit in report.units}
    pieces = [
        replace(piece, facts={**piece.facts, **_facts(units[piece.facts["unit"]])})
        for piece in army.pieces
    ]
    setup = setup_of(report.roster)
    ids = {piece.facts["unit"]: piece.id for piece in pieces}
    facts = {
        "plan": {str(budget): _for_pieces(kept, ids) for budget, kept in setup.plan.items()},
        "house_rules": asdict(setup.house_rules),
        "prices": asdict(setup.prices),
        "long_edge": setup.long_edge,
    }
    return replace(army, pieces=(*pieces, *bastions(player, setup)), facts=facts)


def _for_pieces(basket: Basket, ids: dict[str, str]) -> dict[str, Any]:
    purchases = tuple(
        replace(each, units=tuple(ids[unit] for unit in each.units if unit in ids))
        for each in basket.purchases
    )
    return replace(basket, purchases=purchases).to_document()


def _facts(unit: Unit) -> dict[str, Any]:
    gear = [*unit.gear, *(each for group in unit.models for each in group.gear)]
    profiles = [*unit.abilities, *(p for each in gear for p in each.abilities)]
    powers = {p.name: ability_of(p).text for p in profiles if "power" in p.type_name.casefold()}
    facts: dict[str, Any] = {
        "entry": unit.name,
        "scoring": scoring.is_scoring(unit),
        "room": transports.room_needed(unit),
        "powers": powers,
    }
    if transports.is_vehicle(unit):
        facts["mounts"] = mounts.named_mounts(unit)
    if capacity := transports.capacity(unit):
        lines = [*(line for group in unit.models for line in group.profiles), *unit.abilities]
        printed = next(filter(None, (line.get("Fire Points") for line in lines)), "").strip()
        facts |= {"capacity": capacity, "fire_points": _fire_points(printed, capacity)}
        doors = next(filter(None, (line.get("Access Points") for line in lines)), "")
        facts["doors"] = mounts.doors_in(doors)
        facts["carries_any"] = not transports.carries_only_infantry(unit)
    return facts


def _fire_points(printed: str, capacity: int) -> int:
    """Words with no number, such as `Open-topped` or `as per model`, set no limit."""
    if _NO_FIRE_POINTS.fullmatch(printed):
        return 0
    number = re.search(r"\d{1,3}", printed)
    return int(number[0]) if number else capacity


def bastions(player: int, setup: Setup) -> list[Piece]:
    """They stay absent unless the Weathered Bastion stratagem pays for them."""
    number = max([_SPARE_BASTIONS, *(len(basket.bastions) for basket in setup.plan.values())])
    bastion = Bastion()
    flamers = Weapon("Flamer", {}, count=4, item="Flamer")
    models = (Models(bastion.name, 1, stats_of(bastion.profile), (flamers,)),)
    facts = {
        "bastion": True,
        "capacity": CAPACITY,
        "fire_points": sum(_SLITS.values()),
        "slits": _SLITS,
        "doors": ["front", "rear"],
    }
    return [
        Piece(
            f"p{player}-bastion-{nth}",
            player,
            Side(bastion.name + f" {nth}" * (nth > 1), models, bastion.points(setup.prices)),
            "Fortification",
            facts=facts,
        )
        for nth in range(1, number + 1)
    ]
