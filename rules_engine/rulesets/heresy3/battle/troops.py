"""Units as they stand: their living models in typed values, and the `Side` that attacks use."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from rules_engine.battle import state as keys
from rules_engine.battle.game import Game
from rules_engine.combat.sides import Ability, Models, Side, Weapon
from rules_engine.rulesets.heresy3.battle import powers, state
from rules_engine.rulesets.heresy3.battle.powers import Power
from rules_engine.rulesets.heresy3.combat.reading import read_arm, read_groups
from rules_engine.rulesets.heresy3.combat.units import LEADERS, Group
from rules_engine.rulesets.heresy3.combat.vocabulary import STATUSES, key_of, look_up

_NAME_AND_X = re.compile(r"(.*?)\s*(?:\((\d{0,3})[^)]*\))?\W*", re.S)
_STATS = {"s": "S", "t": "T", "i": "I", "ws": "WS", "a": "A"}


@dataclass(frozen=True, eq=False)
class Kind:
    """Models of one piece that are alike."""

    id: str
    models: Models
    """Without the rules that the game plays itself, outside an attack's plan."""
    group: Group
    talents: Mapping[str, int]
    """Every rule by its key, with its X or 0."""
    powers: tuple[Power, ...]


@dataclass(frozen=True, eq=False)
class Figure:
    """One model."""

    piece: str
    place: int
    kind: Kind

    @cached_property
    def id(self) -> str:
        return f"{self.piece}#{self.place}"

    @property
    def name(self) -> str:
        return self.kind.models.name

    @property
    def group(self) -> Group:
        return self.kind.group

    def stat(self, name: str) -> int:
        return self.kind.group.stats.get(name, 0)

    def level(self, rule: str) -> int:
        return self.kind.talents.get(key_of(rule), 0)

    def has(self, rule: str) -> bool:
        return key_of(rule) in self.kind.talents

    def is_a(self, *types: str) -> bool:
        return not self.kind.group.types.isdisjoint(types)


def rule_of(name: str) -> tuple[str, int]:
    """A rule's key and its X."""
    found = _NAME_AND_X.fullmatch(name)
    return (key_of(found[1]), int(found[2] or 0)) if found else (key_of(name), 0)


def _kind(kind_id: str, models: Models, side: Side) -> Kind:
    abilities = (*models.rules, *side.rules)
    words = (*models.keywords, *side.keywords)
    talents: dict[str, int] = {}
    for key, level in (rule_of(ability.name) for ability in abilities):
        talents[key] = max(level, talents.get(key, 0))
    found = [powers.power_of(ability) for ability in (*abilities, *map(Ability, words))]
    found += [powers.MEDIC] * ("medic" in talents)
    planned = tuple(
        ability
        for ability in abilities
        if key_of(ability.name) not in powers.KNOWN and rule_of(ability.name)[0] != "explodes"
    )
    return Kind(
        kind_id,
        replace(models, rules=planned, keywords=words),
        read_groups(replace(models, count=1, hurt=()), side)[0],
        talents,
        tuple(dict.fromkeys(filter(None, found))),
    )


def figures_of(game: Game, piece: str) -> list[Figure]:
    """A piece's models, living or not, in the order of its wounds."""
    readings = game.setup.readings
    if piece not in readings:
        side = game.piece(piece).side
        kinds = [_kind(f"{piece}/{n}", models, side) for n, models in enumerate(side.models)]
        each = [kind for kind in kinds for _ in range(kind.models.count)]
        readings[piece] = [Figure(piece, place, kind) for place, kind in enumerate(each)]
    found: list[Figure] = readings[piece]
    return found


def figure(game: Game, figure_id: str) -> Figure:
    piece, _, place = figure_id.rpartition("#")
    return figures_of(game, piece)[int(place)]


def wounds_left(game: Game, model: Figure) -> int:
    left = game.get(keys.WOUNDS, model.piece)
    return model.group.wounds if left is None else left[model.place]


def unit_of(game: Game, piece: str) -> str:
    return game.get(keys.JOINED, piece) or piece


def units(game: Game, player: int | None = None, place: str | None = "table") -> list[str]:
    """Those that act: a character that has joined a unit is part of it."""
    return [unit for unit in game.units(player, place) if not game.get(keys.JOINED, unit)]


def troops(game: Game, player: int | None = None, place: str | None = "table") -> list[Troop]:
    return [Troop(game, unit) for unit in units(game, player, place)]


class Troop:
    """A view of a unit and its characters that follows the game. It may have no models left."""

    def __init__(self, game: Game, unit: str) -> None:
        self.game, self.id = game, unit
        self.player, self.name = game.owner(unit), game.name(unit)
        self._pieces = list(dict.fromkeys((unit, *game.members(unit))))

    @property
    def figures(self) -> list[Figure]:
        found: list[Figure] = []
        for piece in self._pieces:
            left, models = self.game.get(keys.WOUNDS, piece), figures_of(self.game, piece)
            found += models if left is None else [m for m in models if left[m.place]]
        return found

    @property
    def kinds(self) -> list[Figure]:
        """One living model of each kind."""
        return list({model.kind: model for model in self.figures}.values())

    @property
    def on_table(self) -> bool:
        return bool(self.figures) and self.game.get(keys.PLACE, self.id) == "table"

    @property
    def statuses(self) -> list[str]:
        return [status for status in STATUSES if self.game.has(self.id, status)]

    @property
    def locked(self) -> bool:
        return bool(self.game.get(keys.ENGAGED, self.id)) and not self.vehicle

    @property
    def vehicle(self) -> bool:
        return self.any_is("vehicle")

    @property
    def takes_statuses(self) -> bool:
        return not self.all_are("automata", "flyer", "ordinatus", "malefic")

    @property
    def powers(self) -> dict[Power, Figure]:
        return {power: model for model in self.kinds for power in model.kind.powers}

    def any_is(self, *types: str) -> bool:
        return any(model.is_a(*types) for model in self.kinds)

    def all_are(self, *types: str) -> bool:
        return all(model.is_a(*types) for model in self.kinds)

    def any_has(self, rule: str) -> bool:
        return any(model.has(rule) for model in self.kinds)

    def all_have(self, rule: str) -> bool:
        return all(model.has(rule) for model in self.kinds)

    def has_trait(self, trait: str) -> bool:
        return any(key_of(trait) in model.group.traits for model in self.kinds)

    def highest(self, rule: str) -> int:
        return max((model.level(rule) for model in self.kinds), default=0)

    def least(self, rule: str) -> int:
        """0 unless every model has the rule."""
        return min((model.level(rule) for model in self.kinds), default=0)

    def majority(self, rule: str) -> int:
        """0 unless most models have the rule."""
        levels = [model.level(rule) for model in self.figures]
        return max(levels) if 2 * sum(map(bool, levels)) > len(levels) else 0

    def slowest(self, stat: str) -> int:
        return min((model.stat(stat) for model in self.kinds), default=0)

    def for_check(self, stat: str) -> int:
        """The lowest value, unless a Sergeant, Command model or Paragon lends a better one."""
        models = [m for m in self.figures if not m.is_a("automata")] or self.figures
        halved = self.game.get(state.DISGRACED) if self.game.phase == state.ASSAULT else ()
        values = {m: m.stat(stat) // (1 + (stat == "Ld" and m.id in halved)) for m in models}
        lent = [value for model, value in values.items() if model.is_a(*LEADERS)]
        return max([min(values.values(), default=0), *lent])

    def weapons(self, model: Figure) -> tuple[Weapon, ...]:
        """Without the Limited ones that are used up."""
        spent = Counter(self.game.get(state.SPENT, model.piece))
        return tuple(
            weapon
            for weapon in model.kind.models.weapons
            if not spent[weapon.name]
            or spent[weapon.name] < read_arm(weapon).rules.level("Limited")
        )

    def side(self, only: Iterable[Figure] | None = None) -> Side:
        """In the order in which they take wounds. A group's id lists its models' ids."""
        game, first = self.game, self.game.get(state.TAKES_FIRST, self.id)
        disgraced = game.get(state.DISGRACED)
        alike: dict[object, list[Figure]] = {}
        for model in sorted(
            self.figures if only is None else only, key=lambda m: m.kind.id != first
        ):
            apart = wounds_left(game, model) < model.group.wounds or model.id in disgraced
            alike.setdefault(model if apart else model.kind, []).append(model)
        rushed = ["Rushed"] * (game.get(state.MOVED, self.id) == "Rushed")
        return Side(
            self.name,
            tuple(map(self._models, alike.values())),
            effects=tuple(e for piece in self._pieces for e in game.piece(piece).side.effects),
            conditions=frozenset((*self.statuses, *rushed)),
        )

    def _models(self, alike: list[Figure]) -> Models:
        game, model = self.game, alike[0]
        boons = [powers.KNOWN[key_of(name)] for name in game.get(state.BOONS, self.id)]
        changes = Counter(dict(change for boon in boons for change in boon.changes))
        changes.subtract(_STATS[stat] for stat in game.get(state.PHAGE, model.piece))
        disgraced = model.id in game.get(state.DISGRACED)
        if disgraced:
            changes["WS"] -= model.stat("WS") - model.stat("WS") // 2
        known = model.group.stats
        stats = {s: str(max(known[s] + change, 0)) for s, change in changes.items() if s in known}
        lost = model.group.wounds - wounds_left(game, model)
        gained = (Ability(rule) for boon in boons for rule in boon.rules)
        return replace(
            model.kind.models,
            count=len(alike),
            stats={**model.kind.models.stats, **stats},
            weapons=self.weapons(model),
            rules=(*self._rules(model), *gained),
            keywords=(*model.kind.models.keywords, *["Disgraced"] * disgraced),
            hurt=(lost,) if lost else (),
            id=" ".join(each.id for each in alike),
        )

    def _rules(self, model: Figure) -> Iterator[Ability]:
        lost = self.game.get(state.SHIELDS_LOST, model.piece)
        for ability in model.kind.models.rules:
            shields = dict(look_up(ability.name) or ()).get("Void Shields") if lost else None
            if not isinstance(shields, int):
                yield ability
            elif shields > lost:
                yield Ability(f"Void Shields ({shields - lost})")
