"""The playtest game on a table that measures: how big models are, and the kinds of terrain."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from rules_engine.battle.game import Game
from rules_engine.battle.geometry.figures import MM, Face, Figure, Mount
from rules_engine.battle.tabletop import Tabletop, TerrainKind
from rules_engine.rulesets.playtest6.battle import firers, mounts, units
from rules_engine.rulesets.playtest6.battle.scoring import HOLDING_DISTANCE
from rules_engine.rulesets.playtest6.combat import Group


def _based(length: int, height: float, width: int = 0) -> Figure:
    return Figure(length * MM, (width or length) * MM, height)


_TROOPER, _BULKY, _SWARM = _based(25, 1.3), _based(40, 1.8), _based(40, 0.6)
_BIKE, _JETBIKE = _based(60, 1.5, 35), _based(32, 2)
_BY_TYPE = {
    "Jump Infantry": _based(25, 1.5),
    "Jet Pack Infantry": _based(40, 2),
    "Flying Infantry": _based(32, 2),
    "Beasts and Cavalry": _based(40, 1.5),
    "Bikes": _BIKE,
    "Jetbikes": _JETBIKE,
    "Eldar Jetbikes": _JETBIKE,
    "Monstrous Creature": _based(60, 3.5),
    "Gargantuan Creature": _based(170, 7, 105),
    "Walker": _based(60, 3),
    "Artillery": _based(60, 1.5),
    "Skimmer": _based(120, 3, 92),
    "Fast Skimmer": _based(90, 2.5, 52),
    "Ground Vehicle": Figure(4.5, 3, 2, hull=True),
    "Fortification": Figure(6, 6, 5, hull=True),
}
_HEAVY_HULL, _SUPER_HEAVY_HULL = Figure(6, 4, 2.5, hull=True), Figure(9, 6, 4, hull=True)
_HEAVY_ARMOUR = 13
_USUAL_DOORS: tuple[Face, ...] = ("rear", "left", "right")


def _figure(group: Group, doors: Sequence[Face]) -> Figure:
    figure = _BY_TYPE.get(group.type.name)
    if figure is None:
        bulky = group.saves.armour == 2 or (group.wounds > 1 and not group.character)
        figure = _SWARM if "Swarm" in group.rules else _BULKY if bulky else _TROOPER
    elif "Super-heavy" in group.rules:
        figure = _SUPER_HEAVY_HULL if figure.hull else _BY_TYPE["Gargantuan Creature"]
    elif figure.hull and group.type.move and group.armour and group.armour.side >= _HEAVY_ARMOUR:
        figure = _HEAVY_HULL
    closed = group.vehicle and "Open-topped" not in group.rules
    return replace(
        figure,
        large="Massive" in group.rules,
        faced=group.vehicle,
        doors=tuple(doors or _USUAL_DOORS) if closed else (),
        cover=(4 if group.type.name == "Fortification" else 5) * group.vehicle,
    )


class Playtest6Tabletop(Tabletop):
    gap = 1
    level = 3
    stacked = 2
    blocked_within = 2
    large_hidden = 0.5
    unseen_cover = 4
    objective_reach = HOLDING_DISTANCE
    terrain = {
        "wood": TerrainKind("Wood", (10, 8), 5, ("difficult", "dense"), 5),
        "ruin": TerrainKind("Ruin", (9, 8), 5, ("difficult", "dense", "multi-level"), 5, 1),
        "building": TerrainKind("Building", (7, 5), 4, ("impassable", "roof"), 5),
        "rocks": TerrainKind("Rocks", (6, 4), 3, ("impassable",), 5),
        "crater": TerrainKind("Crater", (6, 6), 0.6, ("difficult",), 5),
        "wall": TerrainKind("Wall", (8, 0.8), 1, ("difficult",), 5),
        "barricade": TerrainKind("Barricade", (7, 1), 0.9, ("difficult",), 5),
        "hedge": TerrainKind("Hedge", (8, 1), 1, ("difficult",), 6),
        "grass": TerrainKind("Tall grass", (9, 7), 0.8, (), 6),
        "wire": TerrainKind("Razor wire", (7, 1), 0.7, ("difficult", "dangerous"), 6),
        "marsh": TerrainKind("Marsh", (9, 6), 0, ("difficult",), 0),
        "water": TerrainKind("Deep water", (9, 6), 0, ("impassable",), 0),
        "landing pad": TerrainKind("Landing pad", (12, 12), 0, ("multi-level",), 0, 1),
        "wreck": TerrainKind("Wreck", (4.5, 3), 2, ("difficult", "dangerous"), 5),
    }
    """Cover is as in R44."""

    def figures(self, game: Game, piece: str) -> tuple[Figure, ...]:
        doors = game.piece(piece).facts.get("doors", ())
        return tuple(_figure(group, doors) for group in units.fielded(game, piece).groups)

    def coherency(self, game: Game, unit: str) -> float:
        return 4 if units.fielded(game, unit).vehicle else 2

    def mounts(self, game: Game, piece: str) -> dict[str, dict[str, tuple[Mount, ...]]]:
        return {
            g.id: {
                arm.name: mounts.of(game, g, arm)
                for arm in g.arms
                if any(map(firers.is_gun, arm.modes))
            }
            for g in units.squad(game, piece).present
            if g.vehicle
        }

    def is_open(self, game: Game, transport: str) -> bool:
        return any("Open-topped" in group.rules for group in units.squad(game, transport).groups)

    def leader(self, game: Game, unit: str) -> str:
        return units.leader(game, unit).id
