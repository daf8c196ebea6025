"""A seeded knockout, alone or as a top cut, and the bracket that a page draws."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from rules_engine.league.model import CannotPair, Game, League, Outcome, Pairing

_NAMES = {1: "Final", 2: "Semi-finals", 4: "Quarter-finals"}


@dataclass(frozen=True)
class Slot:
    """One side of a match: a player, nobody yet (`pending`), or nobody at all (a bye)."""

    player: str | None = None
    name: str = ""
    seed: int | None = None
    pending: bool = False
    score: float | None = None
    won: bool = False


@dataclass(frozen=True)
class Match:
    a: Slot
    b: Slot
    game: Game | None = None
    decided: bool = False

    @property
    def slots(self) -> tuple[Slot, Slot]:
        return self.a, self.b

    @property
    def winner(self) -> Slot:
        """Who goes on. Nobody does after a double forfeit."""
        for slot in self.slots:
            if slot.won:
                return Slot(slot.player, slot.name, slot.seed)
        return Slot(pending=not self.decided)


@dataclass(frozen=True)
class Stage:
    """A column of the bracket. Matches 2n and 2n + 1 feed match n of the next."""

    round: int
    name: str
    matches: tuple[Match, ...]


@dataclass(frozen=True)
class Bracket:
    stages: tuple[Stage, ...]

    @property
    def champion(self) -> str | None:
        return self.stages[-1].matches[0].winner.player


def seed_order(players: int) -> list[int]:
    """The seeds down a full bracket, placed so that the best meet last: 1, 4, 2, 3."""
    order = [1, 2]
    while len(order) < players:
        order = [seed for high in order for seed in (high, 2 * len(order) + 1 - high)]
    return order


def bracket(league: League) -> Bracket:
    if league.knockout is None or len(league.knockout.seeds) < 2:
        raise CannotPair("A knockout needs at least two players.")
    names, number = league.names, league.knockout.first_round
    seeded = {n: Slot(one, names[one], n) for n, one in enumerate(league.knockout.seeds, 1)}
    draw = [seeded.get(seed, Slot()) for seed in seed_order(len(seeded))]
    slots, stages = draw, []
    while len(slots) > 1:
        games = {one: g for g in league.games if g.round == number for one in g.players}
        active = {player.id for player in league.active(number)}
        width = len(draw) // len(slots)
        sides = [
            _as_paired(slot, draw[n * width : (n + 1) * width], games)
            for n, slot in enumerate(slots)
        ]
        matches = tuple(
            _match(a, b, games, active) for a, b in zip(sides[::2], sides[1::2], strict=True)
        )
        stages.append(Stage(number, _NAMES.get(len(matches), f"Last {len(slots)}"), matches))
        slots, number = [match.winner for match in matches], number + 1
    return Bracket(tuple(stages))


def pair(league: League) -> Pairing:
    """The next round of the bracket. The best seeds have the byes."""
    drawn = bracket(league)
    for stage in drawn.stages:
        if all(match.decided for match in stage.matches):
            continue
        if any(match.game for match in stage.matches):
            raise CannotPair(f"Round {stage.round} still has games to be reported.")
        games: list[Game] = []
        byes = []
        for match in stage.matches:
            if match.a.player and not match.decided:
                table = len(games) + 1
                games.append(Game(stage.round, match.a.player, match.b.player, table=table))
            elif match.winner.player:
                byes.append(Game(stage.round, match.winner.player))
        return Pairing(stage.round, (*games, *byes))
    raise CannotPair("The knockout is over.")


def progress(league: League) -> dict[str, int]:
    """How far each seed has come: 1 for the first stage, and one more for each that they won."""
    if league.knockout is None or len(league.knockout.seeds) < 2:
        return {}
    reached: dict[str, int] = {}
    for depth, stage in enumerate(bracket(league).stages, 1):
        for match in stage.matches:
            reached |= {slot.player: depth + slot.won for slot in match.slots if slot.player}
    return reached


def _as_paired(slot: Slot, branch: Sequence[Slot], games: Mapping[str, Game]) -> Slot:
    """A round that was published stands, even if an earlier result is corrected afterwards."""
    return next((one for one in branch if one.player in games), slot)


def _match(a: Slot, b: Slot, games: Mapping[str, Game], active: set[str]) -> Match:
    game = games.get(a.player or "") or games.get(b.player or "")
    if game is None:
        present = [slot.player for slot in (a, b) if slot.player in active]
        if a.pending or b.pending or len(present) == 2:
            return Match(a, b)
        winner = present[0] if present else None
        scores = {}
    else:
        winner = _winner(game, a, b)
        scores = {game.a: game.score_a, game.b: game.score_b} if game.played else {}
    a, b = (
        replace(slot, score=scores.get(slot.player), won=slot.player == winner)
        if slot.player
        else slot
        for slot in (a, b)
    )
    return Match(a, b, game, decided=game is None or game.finished)


def _winner(game: Game, a: Slot, b: Slot) -> str | None:
    """A drawn game goes to the player with more kill points, then to the better seed."""
    if game.outcome(game.a) is not Outcome.DRAW:
        return next((one for one in game.players if game.outcome(one) is Outcome.WIN), None)
    if game.kills_a != game.kills_b:
        return game.a if game.kills_a > game.kills_b else game.b
    return min(a, b, key=lambda slot: slot.seed or 0).player
