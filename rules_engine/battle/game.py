"""A battle as rules read it."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from dataclasses import replace
from typing import TYPE_CHECKING, Any, TypeVar

from rules_engine.battle import state as keys
from rules_engine.battle.setup import Piece, Setup
from rules_engine.battle.state import Key, State
from rules_engine.combat.sides import Models, Side

if TYPE_CHECKING:
    from rules_engine.battle.rules import BattleRules
    from rules_engine.battle.table import Table

T = TypeVar("T")


class Game:
    def __init__(self, setup: Setup, rules: BattleRules, table: Table, state: State) -> None:
        self.setup = setup
        self.rules = rules
        self.table = table
        self.state = state
        self._known: dict[Hashable, Any] = {}
        self._known_of = state

    def once(self, key: Hashable, work: Callable[[], T]) -> T:
        """Keep what follows from the state and the key, until the state changes."""
        if self._known_of is not self.state:
            self._known, self._known_of = {}, self.state
        if key not in self._known:
            self._known[key] = work()
        value: T = self._known[key]
        return value

    def get(self, key: Key[T], owner: str | int = "") -> T:
        value: T = self.state.get(f"{key.prefix}{owner}", key.default)
        return value

    @property
    def round(self) -> int:
        return self.get(keys.ROUND)

    @property
    def active(self) -> int:
        return self.get(keys.ACTIVE)

    @property
    def phase(self) -> str:
        return self.get(keys.PHASE)

    @property
    def over(self) -> bool:
        return bool(self.get(keys.ENDING))

    @property
    def players(self) -> range:
        return range(len(self.setup.armies))

    def player_name(self, player: int) -> str:
        return self.setup.armies[player].player_name

    def after(self, player: int) -> int:
        """The next player round the table: with two, the opponent."""
        return (player + 1) % len(self.setup.armies)

    def victory_points(self, player: int) -> int:
        return sum(points for _, _, points in self.get(keys.SCORE, player))

    def piece(self, unit: str) -> Piece:
        return self.setup.pieces[unit]

    def name(self, unit: str) -> str:
        return self.piece(unit).name

    def owner(self, unit: str) -> int:
        return self.piece(unit).player

    def full_wounds(self, unit: str) -> tuple[int, ...]:
        groups = self.piece(unit).side.models
        return tuple(w for group in groups for w in [self.rules.full_wounds(group)] * group.count)

    def wounds(self, unit: str) -> tuple[int, ...]:
        """What each model has left, group by group."""
        return self.get(keys.WOUNDS, unit) or self.full_wounds(unit)

    def alive(self, unit: str) -> int:
        """How many of its models are left."""
        left = self.get(keys.WOUNDS, unit)
        return self.piece(unit).side.count if left is None else len(left) - left.count(0)

    def has(self, unit: str, condition: str) -> bool:
        return condition in self.get(keys.CONDITIONS, unit)

    def units(self, player: int | None = None, place: str | None = "table") -> list[str]:
        """Living units: a player's or everybody's, in one place or (with None) anywhere."""
        return list(self.once(("units", player, place), lambda: self._units(player, place)))

    def _units(self, player: int | None, place: str | None) -> list[str]:
        return [
            unit
            for unit, piece in self.setup.pieces.items()
            if player in (None, piece.player) and self.alive(unit)
            if (at := self.get(keys.PLACE, unit)) == place or (place is None and at != "absent")
        ]

    def enemies(self, player: int) -> list[str]:
        return [unit for unit in self.units() if self.owner(unit) != player]

    def members(self, unit: str) -> list[str]:
        """The unit and the characters that have joined it, as far as they live."""
        return list(self.once(("members", unit), lambda: self._members(unit)))

    def _members(self, unit: str) -> list[str]:
        pieces = self.setup.armies[self.owner(unit)].pieces
        joined = [piece.id for piece in pieces if self.get(keys.JOINED, piece.id) == unit]
        return [member for member in (unit, *joined) if self.alive(member)]

    def passengers(self, transport: str) -> list[str]:
        return [u for u in self.units(place="embarked") if self.get(keys.ABOARD, u) == transport]

    def side(self, unit: str) -> Side:
        """Its living models, with those of joined characters. A group's id is `unit/index`."""
        members = self.members(unit)
        sides = [self.piece(member).side for member in members]
        return replace(
            self.piece(unit).side,
            name=" + ".join(side.name for side in sides) or self.name(unit),
            models=tuple(group for member in members for group in self._living(member)),
            points=sum(side.points for side in sides),
            effects=tuple(effect for side in sides for effect in side.effects),
            conditions=frozenset(self.get(keys.CONDITIONS, unit)),
        )

    def group_places(self, group_id: str) -> tuple[str, range]:
        """The unit that a group of `side` belongs to, and its models' places in `wounds`."""
        unit, _, index = group_id.rpartition("/")
        groups = self.piece(unit).side.models
        start = sum(group.count for group in groups[: int(index)])
        return unit, range(start, start + groups[int(index)].count)

    def _living(self, unit: str) -> list[Models]:
        wounds, found, start = self.wounds(unit), [], 0
        for index, group in enumerate(self.piece(unit).side.models):
            left = [w for w in wounds[start : start + group.count] if w]
            start += group.count
            full = self.rules.full_wounds(group)
            hurt = tuple(full - w for w in left if w < full)
            if left:
                found.append(replace(group, count=len(left), hurt=hurt, id=f"{unit}/{index}"))
        return found
