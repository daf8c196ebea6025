"""A unit as it now stands, in the typed values that attacks use."""

from __future__ import annotations

from dataclasses import replace
from functools import lru_cache
from typing import Any

from rules_engine.battle import state
from rules_engine.battle.game import Game
from rules_engine.combat.sides import Models, Side
from rules_engine.rulesets.playtest6.battle import keys
from rules_engine.rulesets.playtest6.combat import Group, Squad, names, read_squad, settings
from rules_engine.rulesets.playtest6.combat.vocabulary import Levelled, argument, key_of
from rules_engine.rulesets.playtest6.combat.weapons import Mode

_OF_A_MEMBER: tuple[state.Key[Any], ...] = (
    state.WOUNDS, keys.GAINED, keys.PASSING, keys.POWERS, keys.WEAPONS_LOST, keys.SPENT,
)  # fmt: skip
_MOST_READINGS = 2_000


def full_wounds(models: Models) -> int:
    return _wounds(*(models.stats.get(stat, "") for stat in ("W", "Front", "AV")))


@lru_cache(maxsize=256)
def _wounds(*printed: str) -> int:
    stats = {stat: text for stat, text in zip(("W", "Front", "AV"), printed, strict=True) if text}
    [group] = read_squad(Side("", (Models("", 1, stats),))).groups
    return 1 if group.vehicle else group.wounds


def fielded(game: Game, piece: str) -> Squad:
    """One piece as it took the field."""
    if piece not in game.setup.readings:
        game.setup.readings[piece] = read_squad(game.piece(piece).side)
    found: Squad = game.setup.readings[piece]
    return found


def squad(game: Game, unit: str, phase: str = "") -> Squad:
    """With its joined characters, its conditions and all that it has gained or used up."""
    return game.once(("squad", unit, phase), lambda: _squad(game, unit, phase))


def _squad(game: Game, unit: str, phase: str) -> Squad:
    members = game.members(unit)
    key = (
        unit, phase, *members, *(game.get(k, m) for m in members for k in _OF_A_MEMBER),
        conditions(game, unit), game.get(keys.LOSE_FIRST, unit), game.get(keys.MOVED, unit),
        game.get(keys.VALUES), *_reeling(game, members),
    )  # fmt: skip
    readings = game.setup.readings
    if key not in readings:
        if len(readings) > _MOST_READINGS:
            readings.clear()
        readings[key] = _read(game, unit, phase) if members else _none_left(game, unit)
    found: Squad = readings[key]
    return found


def conditions(game: Game, unit: str) -> tuple[str, ...]:
    own = game.get(state.CONDITIONS, unit)
    return (*own, "Locked") if game.get(state.ENGAGED, unit) else own


def _reeling(game: Game, members: list[str]) -> list[str]:
    turn = game.get(keys.TURN)
    return [group for m in members for group, when in game.get(keys.REELING, m) if when == turn]


def _none_left(game: Game, unit: str) -> Squad:
    whole = fielded(game, unit)
    groups = (replace(g, id=f"{unit}/{i}", count=0) for i, g in enumerate(whole.groups))
    return replace(whole, groups=tuple(groups))


def _read(game: Game, unit: str, phase: str) -> Squad:
    side, members = game.side(unit), game.members(unit)
    first = game.get(keys.LOSE_FIRST, unit)
    had = {*conditions(game, unit), "Flying" if game.has(unit, "Flying") else "Hovering"}
    had |= {name for m in members for name in (*game.get(keys.POWERS, m), *_passive(game, m))}
    models = tuple(sorted(side.models, key=lambda group: group.id != first))
    read = read_squad(
        replace(side, models=models, conditions=frozenset(had)), phase, dict(game.get(keys.VALUES))
    )
    gained = [pair for member in members for pair in _gained(game, member)]
    shared = [pair for pair in gained if pair[0] in names.UNIVERSAL]
    groups = [_group(game, unit, group, shared) for group in read.groups]
    leader = _leader(game, members, groups)
    if "Standard Bearer" in groups[leader].rules:
        groups[leader] = replace(groups[leader], character=True)
    foes = () if ("Forsworn", 1) in gained else read.foes
    rules = read.rules.plus(shared)
    return replace(read, groups=tuple(groups), leader=leader, rules=rules, foes=foes)


def _gained(game: Game, member: str) -> tuple[Levelled, ...]:
    return (*game.get(keys.GAINED, member), *game.get(keys.PASSING, member))


def _passive(game: Game, member: str) -> list[str]:
    rules = (rule for group in game.piece(member).side.models for rule in group.rules)
    return [rule.name for rule in rules if rule.text.casefold().startswith("passive")]


def _group(game: Game, unit: str, group: Group, shared: list[Levelled]) -> Group:
    member, _, index = group.id.rpartition("/")
    gained = [*shared, *_gained(game, member)]
    if more := sum(level for name, level in gained if name == "Bolstered"):
        gained.append(("Multi-targeting", group.multi_targeting + more))
    if group.id in _reeling(game, [member]):
        gained.append(("Always Strike Last", 1))
    saves = group.saves._replace(deflects="Witchblade" in game.get(keys.POWERS, member))
    if "Shifting Field" in group.rules and not game.get(keys.MOVED, unit):
        saves = saves._replace(invulnerable=0)
    lost = [number for whose, number in game.get(keys.WEAPONS_LOST, member) if whose == group.id]
    spent = game.get(keys.SPENT, member)
    return replace(
        group,
        rules=group.rules.plus(gained),
        saves=saves,
        arms=tuple(arm for arm in group.arms if (group.id, arm.name) not in spent),
        hurt=tuple(sorted(lost, reverse=True))[: group.count] if group.vehicle else group.hurt,
        character=fielded(game, member).groups[int(index)].character,
    )


def _leader(game: Game, members: list[str], groups: list[Group]) -> int:
    """A joined character leads. Otherwise the unit's own leader, or his heir (R135)."""
    alive = {group.id: group.count for group in groups}
    leaders = []
    for member in members:
        whole = fielded(game, member)
        heir = whole.led_by([alive.get(f"{member}/{i}", 0) for i in range(len(whole.groups))])
        rank = (heir.leadership or 0, "Independent Character" in heir.rules)
        leaders.append((rank, f"{member}/{whole.groups.index(heir)}"))
    return list(alive).index(max(leaders, key=lambda pair: pair[0])[1])


def leader(game: Game, unit: str) -> Group:
    found = squad(game, unit)
    return found.groups[found.leader]


def member_of(group: Group) -> str:
    return group.id.rpartition("/")[0]


def only(whole: Squad, member: str) -> Squad:
    """One piece of a combined unit."""
    if all(member_of(group) == member for group in whole.groups):
        return whole
    return whole.with_counts(g.count * (member_of(g) == member) for g in whole.groups)


def with_rules(whole: Squad, *rules: Levelled) -> Squad:
    groups = tuple(replace(group, rules=group.rules.plus(rules)) for group in whole.groups)
    return replace(whole, groups=groups, rules=whole.rules.plus(rules))


def with_conditions(whole: Squad, *more: str) -> Squad:
    added = settings.conditions_of(more).items()
    return replace(whole, conditions=whole.conditions.plus(added)) if added else whole


@lru_cache(maxsize=1024)
def changed(mode: Mode, dropped: tuple[str, ...], *added: Levelled) -> Mode:
    return replace(mode, rules=mode.rules.without(*dropped).plus(added))


def head(game: Game, piece: str) -> str:
    return game.get(state.JOINED, piece) or piece


def heads(game: Game, player: int | None = None, place: str | None = "table") -> list[str]:
    """Living units, without the characters that have joined one."""
    return [unit for unit in game.units(player, place) if not game.get(state.JOINED, unit)]


def enemies(game: Game, unit: str) -> tuple[str, ...]:
    owner = game.owner(unit)
    return tuple(other for other in heads(game) if game.owner(other) != owner)


def in_play(game: Game, *units: str) -> bool:
    """Players may take a unit away by hand while any prompt is open."""
    return all(
        game.members(unit) and game.get(state.PLACE, unit) in ("table", "embarked")
        for unit in units
    )


def acts(game: Game, unit: str) -> bool:
    """Whether this is its turn."""
    if game.owner(unit) != game.active:
        return False
    return game.setup.mission != "massive-attack" or game.get(keys.ACTED, unit) == game.get(
        keys.TURN
    )


def acting(game: Game) -> list[str]:
    units = (*heads(game, game.active), *heads(game, game.active, "embarked"))
    return [unit for unit in units if acts(game, unit)]


def is_stuck(game: Game, unit: str) -> bool:
    stuck = game.has(unit, "Immobilised") or game.has(unit, "Immobile")
    return stuck or squad(game, unit).any_has("Immobile")


def leaps(whole: Squad) -> bool:
    return all("Jump" in g.rules or "Airborne" in g.rules for g in whole.present)


def deep_strike_kinds(game: Game, piece: str) -> set[str]:
    """What follows Deep Strike in brackets: `heroic` or `ambush`."""
    side = game.piece(piece).side
    rules = (*side.rules, *(rule for group in side.models for rule in group.rules))
    return {argument(r.name).casefold() for r in rules if key_of(r.name) == key_of("Deep Strike")}


def bought(game: Game, player: int, stratagem: str) -> int:
    return sum(key == stratagem for key, _ in game.get(keys.BOUGHT, player))


def bought_against(game: Game, player: int, stratagem: str) -> bool:
    return any(bought(game, other, stratagem) for other in game.players if other != player)


def bought_by_any(game: Game, stratagem: str) -> bool:
    return any(bought(game, player, stratagem) for player in game.players)


def chosen_for(game: Game, player: int, stratagem: str) -> list[str]:
    purchases = game.get(keys.BOUGHT, player)
    return [unit for key, units in purchases if key == stratagem for unit in units]


def house_rule(game: Game, key: str) -> bool:
    """As the battle was set up, or else as the first player's roster has it."""
    if chosen := game.setup.options.get(key):
        return chosen == "on"
    return bool(
        game.setup.armies[0].facts.get("house_rules", {}).get(key, key == "bailers_quarter")
    )
