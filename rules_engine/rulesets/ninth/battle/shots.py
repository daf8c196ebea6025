"""The Shooting phase: who can be shot, and what is asked."""

from __future__ import annotations

from functools import partial

from rules_engine.battle.game import Game
from rules_engine.battle.prompts import Field
from rules_engine.battle.queries import Rarely, Sees, folded
from rules_engine.battle.rules import Action
from rules_engine.battle.state import Key
from rules_engine.rulesets.turns import shooting, units
from rules_engine.rulesets.turns.edition import Form
from rules_engine.rulesets.turns.queries import Screened, Terrain

DEFENDING = Key("defending", False, "turn")
"""Whether a unit has been charged in Defensible terrain, and may still make use of that."""
_SCREENED_WOUNDS, _SCREEN_RANGE, _SCREEN_SIZE = 9, 3, 3


def actions(game: Game, player: int) -> list[Action]:
    return shooting.actions(game, player, partial(shooting.refusal, titanic_falls_back=True))


def target_refusal(game: Game, unit: str, target: str) -> str:
    if foes := units.engaged(game, unit):
        return "" if target in foes else "It can shoot only at a unit that it is engaged with."
    return "The target is engaged with one of your units." if units.engaged(game, target) else ""


def _is_small_character(game: Game, unit: str) -> bool:
    small = max(game.full_wounds(unit)) <= _SCREENED_WOUNDS
    return small and "character" in units.keywords(game, unit)


def _screens(game: Game, unit: str) -> bool:
    if units.is_large(game, unit):
        return not _is_small_character(game, unit)
    return game.alive(unit) >= _SCREEN_SIZE and "character" not in units.keywords(game, unit)


def form(game: Game, unit: str, target: str, overwatch: bool) -> Form:
    found = Form(read=lambda answers: {} if answers["seen"] else {"unseen": "on"})
    if units.engaged(game, unit):
        found.options["engaged"] = "on"
    elif not overwatch and _is_small_character(game, target):
        guards = tuple(u for u in units.units(game, game.owner(target)) if _screens(game, u))
        if guards:
            found.queries["look_out_sir"] = Screened(unit, target, _SCREEN_RANGE, guards)
    if overwatch and game.get(DEFENDING, unit):
        found.options["defensible"] = "on"
    found.queries["seen"] = Rarely(Sees(unit, target))
    found.queries["dense_cover"] = Rarely(Terrain("dense cover", unit, target))
    if any("combi" in gun.words for gun in shooting.all_guns(game, unit)):
        label = "Combi-weapons fire both profiles"
        found.fields.append(folded(Field("both_profiles", label, "yes", False)))
    return found
