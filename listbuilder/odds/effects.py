"""What a player says that an ability does: kept with the unit in its roster, or in the address."""

from collections.abc import Callable, Mapping
from dataclasses import asdict, replace
from typing import Any

from listbuilder.odds.armies import Army
from listbuilder.odds.matchup import Corner
from listbuilder.odds.sources import RosterSource
from listbuilder.rosters import services
from rules_engine.catalogue.game_data import GameData
from rules_engine.combat.from_units import EFFECTS_KEY, saved_effects
from rules_engine.combat.rules import CombatRules, Setting
from rules_engine.combat.sides import Ability, Effect, Side
from rules_engine.errors import RefusedEdit
from rules_engine.roster import edits
from rules_engine.roster.model import Roster
from rules_engine.roster.units import Unit

PHASES = (("", "Always"), ("shooting", "Shooting only"), ("melee", "Close combat only"))
MOST_EFFECTS = 40
_LARGEST = 10


def abilities(side: Side) -> list[Ability]:
    return [
        *side.rules,
        *(rule for group in side.models for rule in group.rules),
        *(rule for group in side.models for weapon in group.weapons for rule in weapon.rules),
    ]


def chosen_setting(combat: CombatRules, data: Mapping[str, Any], *, defends: bool) -> Setting:
    """The kind in the menu, which starts on one that suits the unit's part."""
    stated = (setting for setting in combat.effects if setting.key == data.get("effect-kind"))
    usual = (setting for setting in combat.effects if (setting.group == "Defending") == defends)
    return next(stated, None) or next(usual, combat.effects[0])


def read(combat: CombatRules, data: Mapping[str, Any], source: str) -> Effect:
    setting = chosen_setting(combat, data, defends=False)
    value = str(data.get(f"effect-value-{setting.key}", "")).strip()
    if setting.kind == "tick":
        value = "on"
    elif setting.kind == "choice" and value not in dict(setting.choices):
        raise RefusedEdit(f"{setting.label}: choose a value.")
    elif setting.kind == "number" and value not in map(str, range(-_LARGEST, _LARGEST + 1)):
        raise RefusedEdit(f"{setting.label}: give a whole number from -{_LARGEST} to {_LARGEST}.")
    phase: Any = data.get("effect-phase")
    return Effect(setting.key, value, phase if phase in dict(PHASES) else "", source)


def describe(effect: Effect, combat: CombatRules) -> str:
    setting = next((each for each in combat.effects if each.key == effect.kind), None)
    words = setting.label if setting else effect.kind
    if setting and setting.kind != "tick":
        words += f": {dict(setting.choices).get(effect.value, effect.value)}"
    return f"{words} ({dict(PHASES)[effect.phase].lower()})" if effect.phase else words


def add(corner: Corner, effect: Effect, seen_version: int) -> None:
    if effect in corner.side.effects:
        return
    if len(corner.side.effects) >= MOST_EFFECTS:
        raise RefusedEdit(f"A unit has at most {MOST_EFFECTS} added effects.")
    if members := _own_members(corner):
        owners = (unit for unit in members if effect.source in _rule_names(unit))
        unit = next(owners, members[0])
        _save(corner, [unit], lambda own: [*own, effect], seen_version, "Add an effect")
    else:
        corner.change(replace(corner.side, effects=(*corner.side.effects, effect)))


def remove(corner: Corner, place: str, seen_version: int) -> None:
    gone = [effect for n, effect in enumerate(corner.side.effects) if str(n) == place]

    def kept(own: list[Effect]) -> list[Effect]:
        return [effect for effect in own if effect not in gone]

    if members := _own_members(corner):
        _save(corner, members, kept, seen_version, "Remove an effect")
    else:
        corner.change(replace(corner.side, effects=tuple(kept(list(corner.side.effects)))))


def _rule_names(unit: Unit) -> list[str]:
    return [profile.name for profile in unit.abilities] + [rule.name for rule in unit.rules]


def _own_members(corner: Corner) -> list[Unit]:
    """The units behind it, if they are in one of the visitor's own rosters."""
    source, pick = corner.source, corner.pick
    if isinstance(source, RosterSource) and pick.unit in source.army.units:
        return list(source.army.members(pick.unit, pick.joined_by))
    return []


def _save(
    corner: Corner,
    units: list[Unit],
    change: Callable[[list[Effect]], list[Effect]],
    seen_version: int,
    label: str,
) -> None:
    def edit(roster: Roster, data: GameData) -> Roster:
        for unit in units:
            listed = [asdict(effect) for effect in dict.fromkeys(change(saved_effects(unit)))]
            value = {"version": 1, "effects": listed} if listed else None
            roster = edits.set_extra(roster, data, unit.node.id, EFFECTS_KEY, value)
        return roster

    source = corner.source
    assert isinstance(source, RosterSource)
    source.army = Army(services.apply_edit(source.record, seen_version, edit, label=label))
    corner.change(corner.current() or corner.side)
