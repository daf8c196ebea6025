"""What a battle came to: the score turn by turn, each unit's deeds, and each player's luck.

It is read from the events alone, so it holds whatever becomes of the rules. Leave out the events
that were undone, and the undoing.
"""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field

from rules_engine.battle import state as keys
from rules_engine.battle.game import Game
from rules_engine.battle.rules import BattleRules
from rules_engine.battle.setup import Setup
from rules_engine.battle.state import Event, applied
from rules_engine.battle.table import AskingTable

_NOTICEABLE = 0.05
"""A smaller swing of luck would be shown as 0."""


@dataclass
class Turn:
    """One player's turn. Round 0 is all that comes before the first."""

    round: int
    player: int
    totals: list[int]
    """Each player's victory points at its end."""
    scored: list[tuple[int, str, int]] = field(default_factory=list)
    """Who scored, for what, and how many."""


@dataclass
class Deeds:
    unit: str
    name: str
    points: float
    models: int
    models_slain: int = 0
    wounds_dealt: int = 0
    points_dealt: float = 0
    """Each enemy's cost, shared by the wounds that were taken from it."""
    destroyed: list[str] = field(default_factory=list)
    """The enemy units that it finished off."""
    models_lost: int = 0
    wounds_lost: int = 0


@dataclass(frozen=True)
class Attack:
    text: str
    round: int
    dealt: float
    expected: float

    @property
    def swing(self) -> float:
        return self.dealt - self.expected


@dataclass
class Luck:
    """The wounds that a player's attacks took, against the mean of each attack's odds."""

    attacks: list[Attack] = field(default_factory=list)

    @property
    def dealt(self) -> float:
        return sum(attack.dealt for attack in self.attacks)

    @property
    def expected(self) -> float:
        return sum(attack.expected for attack in self.attacks)

    @property
    def swing(self) -> float:
        return self.dealt - self.expected

    @property
    def best(self) -> Attack | None:
        return max(
            (a for a in self.attacks if a.swing >= _NOTICEABLE), key=lambda a: a.swing, default=None
        )

    @property
    def worst(self) -> Attack | None:
        return min(
            (a for a in self.attacks if a.swing <= -_NOTICEABLE),
            key=lambda a: a.swing,
            default=None,
        )


@dataclass
class BattleReport:
    game: Game
    """As the last event left it."""
    turns: list[Turn]
    deeds: dict[str, Deeds]
    luck: list[Luck]
    overrides: list[str] = field(default_factory=list)
    not_applied: set[str] = field(default_factory=set)


def report(setup: Setup, rules: BattleRules, events: Iterable[Event]) -> BattleReport:
    game = Game(setup, rules, AskingTable(), {})
    deeds = {u: Deeds(u, p.name, p.side.points, p.side.count) for u, p in setup.pieces.items()}
    found = BattleReport(game, [], deeds, [Luck() for _ in game.players])
    for event in events:
        before = [game.get(keys.SCORE, player) for player in game.players]
        game.state = applied(game.state, event.changes)
        _score(found, before)
        if event.kind == "casualties":
            _credit(found, event)
        elif event.kind == "override":
            found.overrides.append(event.text)
        elif "expected" in (details := event.details):
            attack = Attack(event.text, game.round, details["lost"], details["expected"])
            found.luck[details["player"]].attacks.append(attack)
        found.not_applied.update(event.details.get("not_applied", ()))
    for unit, its in deeds.items():
        its.models_lost = its.models - game.alive(unit)
        its.wounds_lost = sum(game.full_wounds(unit)) - sum(game.wounds(unit))
    found.turns = [turn for turn in found.turns if turn.round or turn.scored]
    return found


def _score(found: BattleReport, before: list[tuple[tuple[int, str, int], ...]]) -> None:
    game, turns = found.game, found.turns
    now = game.round, game.active if game.round else 0
    if not turns or (turns[-1].round, turns[-1].player) != now:
        turns.append(Turn(*now, []))
    turns[-1].totals = [game.victory_points(player) for player in game.players]
    for player, old in enumerate(before):
        new = game.get(keys.SCORE, player)
        if new[: len(old)] == old:
            turns[-1].scored += [(player, why, points) for _, why, points in new[len(old) :]]
        elif change := turns[-1].totals[player] - sum(points for _, _, points in old):
            turns[-1].scored.append((player, "Counted again", change))


def _credit(found: BattleReport, event: Event) -> None:
    game, details = found.game, event.details
    victim, by = details["unit"], details["by"]
    if by not in found.deeds or details["lost"] <= 0 or game.owner(by) == game.owner(victim):
        return
    deeds, share = found.deeds[by], details["lost"] / sum(game.full_wounds(victim))
    deeds.models_slain += details["slain"]
    deeds.wounds_dealt += details["lost"]
    deeds.points_dealt += share * game.piece(victim).side.points
    if not game.alive(victim):
        deeds.destroyed.append(game.name(victim))
