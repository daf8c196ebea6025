"""The engine's public surface; docs/python-api.md shows it in use. Other modules may change.

It has values of its own, so that it promises nothing about the engine's.
"""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from random import Random
from typing import Any

from rules_engine.assist.generate import NoLegalArmy, generate_for
from rules_engine.catalogue.game_data import GameData
from rules_engine.combat.solver import solve
from rules_engine.errors import (
    LimitExceeded,
    MissingData,
    RefusedEdit,
    RollcallError,
    UnreadableInput,
)
from rules_engine.formats import rosters
from rules_engine.formats.attack import read_attack
from rules_engine.formats.game_data import read_game_data
from rules_engine.formats.league.reading import read_results
from rules_engine.league import standings as table
from rules_engine.league import swiss
from rules_engine.league.model import CannotPair
from rules_engine.league.scoring import Scoring
from rules_engine.roster import edits, model, offers, prices
from rules_engine.roster.nodes import Node
from rules_engine.rulesets import Report, check, ruleset_for

__all__ = [
    "CannotPair",
    "Game",
    "LimitExceeded",
    "MissingData",
    "NoLegalArmy",
    "Odds",
    "Option",
    "Problem",
    "RefusedEdit",
    "RollcallError",
    "Roster",
    "Selection",
    "Standing",
    "UnreadableInput",
    "load_games",
    "next_round",
    "odds",
    "standings",
]


@dataclass(frozen=True)
class Problem:
    severity: str
    """`error`, `warning` or `info`. Only an error makes a roster illegal."""
    where: str
    message: str


@dataclass(frozen=True)
class Selection:
    """A force, or a unit, model or item in one."""

    id: str
    name: str
    number: int
    points: float
    """With all that it holds."""
    selections: tuple[Selection, ...]


@dataclass(frozen=True)
class Option:
    """Something that a force or a selection can take."""

    parent_id: str
    key: str
    name: str
    group: str
    points: float
    amount: int
    """How many are taken."""
    blocked: str
    """Why one more would break a rule; empty if it would not."""


@dataclass(frozen=True)
class Odds:
    slain: tuple[float, ...]
    """The chance that exactly 0, 1, 2… models die."""
    mean_slain: float
    mean_lost: float
    not_applied: tuple[str, ...]
    exact: bool


@dataclass(frozen=True)
class Standing:
    rank: int
    player: str
    points: float
    wins: int
    draws: int
    losses: int


class Game:
    """One game's data, from `load_games`."""

    def __init__(self, data: GameData) -> None:
        self._data = data
        self.name: str = data.name
        self.factions: tuple[str, ...] = tuple(header.name for header in data.factions)

    def read_roster(self, content: bytes | str) -> Roster:
        """From .ros, .rosz, New Recruit's JSON or a text list, with every price recomputed."""
        reading = rosters.read_roster("The roster", _bytes(content), [self._data])
        unread = tuple(Problem(p.severity, p.where, p.message) for p in reading.problems)
        return Roster(reading.roster, self._data, unread, reading.notes)

    def new_roster(
        self, faction: str, *, points: float | None = None, name: str = "", force: str = ""
    ) -> Roster:
        """With one force, of the kind named or else the first, and what that must hold."""
        data = self._data
        blank = _with_limit(edits.new_roster(data, name or faction), data, points)
        return Roster(blank, data).add_force(faction, force=force)

    def generate(self, faction: str, points: float, *, seed: int = 0) -> Roster:
        """A legal army, the same for the same seed. Raises `NoLegalArmy`."""
        catalogue_id = _catalogue_id(self._data, faction)
        army = generate_for(self._data, catalogue_id, points, Random(seed), faction)
        return Roster(army.report.roster, self._data)


class Roster:
    """A checked roster, from a `Game`. It never changes: each edit gives a new one."""

    def __init__(
        self,
        roster: model.Roster,
        data: GameData,
        unread: tuple[Problem, ...] = (),
        notes: tuple[str, ...] = (),
    ) -> None:
        self._roster, self._data, self._unread = roster, data, unread
        report = self._report()
        evaluation = report.evaluation
        found = (Problem(p.severity, p.where, p.message) for p in report.problems)
        self.name: str = roster.name
        self.points: float = evaluation.points
        self.limit: float | None = evaluation.points_limit
        self.costs: dict[str, float] = {}
        for kind, spent in evaluation.costs.items():
            label = evaluation.cost_types[kind].name.strip()
            self.costs[label] = prices.tidy(self.costs.get(label, 0) + spent)
        self.problems: tuple[Problem, ...] = (*unread, *found)
        self.legal: bool = report.legal and not unread
        self.notes: tuple[str, ...] = notes
        self.forces: tuple[Selection, ...] = tuple(map(_selection, evaluation.forces))
        self.units: tuple[Selection, ...] = tuple(u for f in self.forces for u in f.selections)

    def __repr__(self) -> str:
        return f"<Roster {self.name!r}, {self.points} points>"

    def options(self, parent: Selection) -> tuple[Option, ...]:
        """The units on offer to a force, or the models and wargear on offer to a selection."""
        return tuple(_options(offers.offers(self._report().evaluation.node(parent.id)), ""))

    def add(self, option: Option) -> Roster:
        """One more of an option, with its defaults."""
        return self._next(edits.select(self._roster, self._data, option.parent_id, option.key)[0])

    def set_amount(self, option: Option, amount: int) -> Roster:
        """In a group that is full, such as a choice of one weapon, the new replace the old."""
        parent_id, key = option.parent_id, option.key
        return self._next(edits.set_amount(self._roster, self._data, parent_id, key, amount))

    def remove(self, selection: Selection) -> Roster:
        return self._next(edits.remove(self._roster, self._data, selection.id))

    def add_force(self, faction: str, *, force: str = "") -> Roster:
        """One more force, of the kind named or else the faction's first."""
        data, report = self._data, self._report()
        catalogue_id = _catalogue_id(data, faction)
        kinds = offers.force_offers(report.evaluation.root, catalogue_id)
        kinds.sort(key=lambda kind: bool(report.ruleset.optional_content(kind.carrier)))
        chosen = next((kind for kind in kinds if force in ("", kind.name)), None)
        if chosen is None:
            offered = "; ".join(kind.name for kind in kinds) or "none"
            raise RefusedEdit(f"{faction} has no force “{force}” on offer. It has: {offered}.")
        roster, _ = edits.add_force(self._roster, data, chosen.option.entry_id, catalogue_id)
        return self._next(report.ruleset.start(roster, data))

    def with_name(self, name: str) -> Roster:
        return self._next(replace(self._roster, name=name))

    def with_limit(self, points: float | None) -> Roster:
        """None lifts the limit. Settings that follow from it, such as a battle's size, follow."""
        roster = _with_limit(self._roster, self._data, points)
        return self._next(ruleset_for(self._data).start(roster, self._data))

    def write(self, format: str) -> bytes:
        """As `ros`, `rosz`, `json`, `txt`, `tournament`, `md` or `bbcode`."""
        if format not in rosters.FORMATS:
            raise ValueError(f"{format!r} is none of the formats {', '.join(rosters.FORMATS)}.")
        return rosters.write_roster(self._report(), format)

    def _report(self) -> Report:
        """Afresh each time: a report fills caches as it is read, so threads cannot share one."""
        return check(self._roster, self._data)

    def _next(self, roster: model.Roster) -> Roster:
        return Roster(roster, self._data, self._unread, self.notes)


def load_games(files: Mapping[str, bytes]) -> list[Game]:
    """The games in some files, given by name: zips, BattleScribe or New Recruit data, codices."""
    return [Game(data) for data in read_game_data(files.items())]


def odds(attack: Mapping[str, Any] | bytes | str) -> Odds:
    """The result of an attack, described as for `rollcall odds`: a mapping, JSON or YAML."""
    content = json.dumps(dict(attack), indent=1) if isinstance(attack, Mapping) else attack
    found = solve(read_attack("The attack", _bytes(content)).plan())
    unknown = tuple(found.plan.not_applied)
    return Odds(tuple(found.slain), found.mean_slain, found.mean_lost, unknown, not found.trials)


def standings(
    results: bytes | str, *, win: float = 3, draw: float = 1, loss: float = 0
) -> list[Standing]:
    """The table, best first, from CSV as `rollcall league` reads it."""
    rows = table.standings(read_results(_bytes(results)), Scoring(win=win, draw=draw, loss=loss))
    return [Standing(r.rank, r.player.name, r.points, r.wins, r.draws, r.losses) for r in rows]


def next_round(
    results: bytes | str, *, win: float = 3, draw: float = 1, loss: float = 0, seed: int = 0
) -> list[tuple[str, str | None]]:
    """The next Swiss round in table order; None stands for a bye. Raises `CannotPair`."""
    league = read_results(_bytes(results))
    games = swiss.pair(league, Scoring(win=win, draw=draw, loss=loss), seed=seed).games
    names = league.names
    return [(names[game.a], names[game.b] if game.b else None) for game in games]


def _bytes(content: bytes | str) -> bytes:
    return content.encode(errors="replace") if isinstance(content, str) else content


def _catalogue_id(data: GameData, faction: str) -> str:
    for header in data.factions:
        if header.name == faction:
            return header.id
    offered = "; ".join(header.name for header in data.factions) or "none"
    raise MissingData(f"{data.name} has no faction “{faction}”. It has: {offered}.")


def _with_limit(roster: model.Roster, data: GameData, points: float | None) -> model.Roster:
    return edits.set_limit(roster, data.points_type.id, points) if data.points_type else roster


def _selection(node: Node) -> Selection:
    inside = tuple(map(_selection, node.children))
    return Selection(node.id, node.name, node.number, node.points, inside)


def _options(found: Iterable[offers.Offer], group: str) -> Iterator[Option]:
    for offer in found:
        if offer.option.is_group:
            yield from _options(offer.children, offer.name)
        else:
            figures = offer.points, offer.amount
            yield Option(offer.parent.id, offer.key, offer.name, group, *figures, offer.blocked)
