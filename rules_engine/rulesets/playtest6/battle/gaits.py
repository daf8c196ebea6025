"""How far a unit moves, and how it meets terrain."""

from __future__ import annotations

from rules_engine.battle.game import Game
from rules_engine.battle.queries import Gait
from rules_engine.rulesets.playtest6.battle import keys, units
from rules_engine.rulesets.playtest6.combat import Group, Squad
from rules_engine.rulesets.playtest6.combat.unit_types import UNIT_TYPES

_AGILE = 15
_CLIMB = 3
_MOVES_AS = {
    "Moves as Cavalry": (UNIT_TYPES["Beasts and Cavalry"].move, ("Gallop",)),
    "Moves as Jump Infantry": (UNIT_TYPES["Jump Infantry"].move, ("Jump",)),
    "Moves as Jetbike": (UNIT_TYPES["Jetbikes"].move, ("Airborne", "Fleet", "Fast")),
}
"""Another type's Move, and its rules for movement and terrain only (R126)."""


def _has(group: Group, rule: str) -> bool:
    borrowed = (rules for name, (_, rules) in _MOVES_AS.items() if name in group.rules)
    return rule in group.rules or any(rule in rules for rules in borrowed)


def all_have(squad: Squad, *rules: str) -> bool:
    """Whether each model has one of these movement rules."""
    return all(any(_has(group, rule) for rule in rules) for group in squad.present)


def lumbers(squad: Squad) -> bool:
    return squad.any_has("Lumbering") or squad.any_has("Agile")


def _of_type(group: Group, squad: Squad) -> int:
    borrowed = (move for name, (move, _) in _MOVES_AS.items() if name in group.rules)
    move = next(borrowed, group.type.move)
    if "Jump" in group.rules and not group.vehicle:
        move = max(move, UNIT_TYPES["Jump Infantry"].move)
    return move + 2 * (_has(group, "Fleet") and not lumbers(squad))


def retreat(squad: Squad) -> int:
    return min((_of_type(group, squad) for group in squad.present), default=0)


def move_value(game: Game, unit: str) -> int:
    """That of its slowest model, or what it rolled (R54, R56)."""
    squad = units.squad(game, unit)
    each = (_AGILE if "Agile" in g.rules else _of_type(g, squad) for g in squad.present)
    return game.get(keys.SPEED, unit) or min(each, default=0)


def shuns_difficult(squad: Squad, kind: str) -> bool:
    """Whether difficult terrain bars this kind of move (R36, R43, R45)."""
    if kind == "run":
        return not (all_have(squad, "Airborne") or all_have(squad, "Move Through Cover"))
    return kind == "flat out"


def is_bogged(game: Game, unit: str) -> str:
    """Why it counts as being in difficult terrain wherever it goes."""
    if game.has(unit, "Entangled"):
        return "It is entangled."
    trapped = units.bought_against(game, game.owner(unit), "gravity-traps")
    return "Gravity Traps hold it." if trapped and game.round == 1 else ""


def gait(squad: Squad, kind: str) -> Gait:
    flies = kind in ("teleport", "supersonic") or all_have(squad, "Jump", "Airborne")
    climb = 0 if flies else None if squad.vehicle else _CLIMB
    return Gait(flies, ("difficult",) * shuns_difficult(squad, kind), climb)


def consolidating(squad: Squad) -> Gait:
    flies = all_have(squad, "Jump", "Airborne")
    return Gait(flies, climb=None if squad.vehicle and not flies else 0)
