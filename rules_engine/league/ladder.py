"""An open ladder: players challenge those a little above them, and a win takes the place."""

from rules_engine.league.model import Ladder, League, Outcome


def places(league: League) -> list[str]:
    """The ids of those still on the ladder, from the top.

    Whoever beats a higher player takes that place, and everybody between moves down one.
    """
    order = [player.id for player in sorted(league.players, key=lambda one: one.first_round)]
    for game in league.games:
        if game.b is not None:
            high, low = sorted((order.index(game.a), order.index(game.b)))
            if game.outcome(order[low]) is Outcome.WIN:
                order.insert(high, order.pop(low))
    gone = {player.id for player in league.players if player.last_round is not None}
    return [player for player in order if player not in gone]


def targets(league: League, challenger: str) -> list[str]:
    """Whom a player may challenge now, from the top."""
    order = places(league)
    if challenger not in order:
        return []
    place = order.index(challenger)
    near = order[max(place - (league.ladder or Ladder()).reach, 0) : place]
    return [one for one in near if not _refusal(league, order, challenger, one)]


def refusal(league: League, challenger: str, defender: str) -> str | None:
    """Why this challenge cannot be made, or None if it can. An unreported game is an open one."""
    return _refusal(league, places(league), challenger, defender)


def _refusal(league: League, order: list[str], challenger: str, defender: str) -> str | None:
    names, reach = league.names, (league.ladder or Ladder()).reach
    for player in (challenger, defender):
        if player not in order:
            return f"{names.get(player, 'That player')} is not on the ladder."
    climb = order.index(challenger) - order.index(defender)
    if climb <= 0:
        return "A challenge goes to somebody higher on the ladder."
    if climb > reach:
        return f"{names[defender]} is {climb} places up, and a challenge reaches {reach}."
    for player in (challenger, defender):
        if any(player in game.players and not game.finished for game in league.games):
            return f"{names[player]} has a challenge to play first."
    if len(order) > 2 and _just_met(league, challenger, defender):
        return (
            f"{names[challenger]} and {names[defender]} have just played. "
            "One of them must play somebody else first."
        )
    return None


def _just_met(league: League, one: str, other: str) -> bool:
    for game in reversed(league.games):
        if one in game.players or other in game.players:
            return {one, other} == set(game.players)
    return False
