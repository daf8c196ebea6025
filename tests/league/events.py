"""Short ways to write an event down."""

from dataclasses import replace
from random import Random

from rules_engine.league.model import Game, League, Player


def league(players, *games, **rest):
    """Players are letters, or `Player`s."""
    entered = tuple(Player(one, one) if isinstance(one, str) else one for one in players)
    return League(entered, games, **rest)


def wins(number, *results):
    """One round, in which "AB" is a win for A over B, and "E" a bye."""
    return [Game(number, *both, *((1, 0) if len(both) == 2 else ())) for both in results]


def pairs(pairing):
    return {"".join(sorted(game.players)) for game in pairing.games}


def play(event, pairing, decide=lambda game: (1, 0)):
    games = list(pairing.games)
    for index, game in enumerate(games):
        if game.b is not None:
            a, b = decide(game)
            games[index] = replace(game, score_a=a, score_b=b)
    return replace(event, games=(*event.games, *games))


def change(event, player, **fields):
    players = [replace(one, **fields) if one.id == player else one for one in event.players]
    return replace(event, players=tuple(players))


def random_history(size, rounds, seed):
    """Rounds drawn from a hat, with repeats and second byes."""
    luck, ids, games = Random(seed), [f"p{n}" for n in range(size)], []
    for number in range(1, rounds + 1):
        order = luck.sample(ids, size)
        for a, b in zip(order[::2], order[1::2], strict=False):
            games.append(Game(number, a, b, luck.randrange(3), luck.randrange(3)))
        if size % 2:
            games.append(Game(number, order[-1]))
    return league(ids, *games)
