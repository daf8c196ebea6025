"""Changing a proposed round by hand, and what to warn of in any round."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from rules_engine.league.history import History
from rules_engine.league.model import CannotPair, Game, League


def swap(games: Sequence[Game], one: str, other: str) -> tuple[Game, ...]:
    """Two players change seats. Either may hold the bye, or have no game."""
    seats = {one: other, other: one}
    touched = [game for game in games if one in game.players or other in game.players]
    if any(game.b is not None and game.finished for game in touched):
        raise CannotPair("A game that has a result cannot change its players.")
    return tuple(
        replace(game, a=seats.get(game.a, game.a), b=game.b and seats.get(game.b, game.b))
        for game in games
    )


def warnings(league: League, games: Sequence[Game]) -> list[str]:
    """Repeats, second byes and impossible seats in one round, which `league` may already hold."""
    if not games:
        return []
    number, names = games[0].round, league.names
    history = History(game for game in league.games if game.round != number)
    found = []
    for game in games:
        if rounds := history.rounds(game.a, game.b):
            when = f"round{'s' if len(rounds) > 1 else ''} {', '.join(map(str, sorted(rounds)))}"
            if game.b is None:
                found.append(f"{names[game.a]} already had a bye in {when}.")
            else:
                found.append(f"{names[game.a]} and {names[game.b]} already met in {when}.")
    active = {player.id for player in league.active(number)}
    for player, seats in Counter(one for game in games for one in game.players).items():
        if seats > 1:
            found.append(f"{names[player]} is paired more than once.")
        if player not in active:
            found.append(f"{names[player]} is not playing in round {number}.")
    return found
