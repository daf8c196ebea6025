"""All play all, by the circle method, mended by matching when players drop or come late."""

from collections.abc import Sequence
from random import Random

from rules_engine.league.history import History
from rules_engine.league.matching import cheapest_pairs
from rules_engine.league.model import CannotPair, League, Pairing
from rules_engine.league.tables import seat

_LUCK = 2**20


def games_left(league: League) -> int:
    """The pairs of remaining players who have yet to be drawn together."""
    ids = {player.id for player in league.players if player.last_round is None}
    met = {frozenset(game.players) for game in league.games if game.a in ids and game.b in ids}
    return len(ids) * (len(ids) - 1) // 2 - len(met)


def pair(league: League, *, vary_tables: bool = False) -> Pairing:
    """The next round. Nobody meets twice; whoever is left over rests, for no points."""
    number, history = league.next_round, History(league.games)
    ids = [player.id for player in league.active(number)]
    if len(ids) < 2:
        raise CannotPair(f"Round {number} needs at least two players.")
    pairs = _circle(ids, number)
    if len(ids) != len(league.players) or any(history.rounds(a, b) for a, b in pairs):
        pairs = _mend(ids, _circle([one.id for one in league.players], number), history)
    if not pairs:
        raise CannotPair("Everybody has played everybody else.")
    seated = {player for both in pairs for player in both}
    games = seat(number, pairs, history if vary_tables else None)
    return Pairing(number, tuple(games), resting=tuple(one for one in ids if one not in seated))


def _circle(ids: Sequence[str], number: int) -> list[tuple[str, str]]:
    """One seat stays, empty in an odd field, and the others turn by one each round."""
    fixed, turning = (None, list(ids)) if len(ids) % 2 else (ids[0], list(ids[1:]))
    turn = (number - 1) % len(turning)
    ring = turning[turn:] + turning[:turn]
    pairs = [(ring[n], ring[-n]) for n in range(1, len(ring) // 2 + 1)]
    return pairs if fixed is None else [(fixed, ring[0]), *pairs]


def _mend(
    ids: Sequence[str], planned: Sequence[tuple[str, str]], history: History
) -> list[tuple[str, str]]:
    """As many new games as possible, first for those with most left to play, then as planned."""
    plan, present, luck = {frozenset(both) for both in planned}, set(ids), Random(0)
    done = [len(present.intersection(history.met[player])) for player in ids]
    costs = {
        (a, b): (done[a] + done[b], frozenset((one, ids[b])) not in plan, luck.randrange(_LUCK))
        for a, one in enumerate(ids)
        for b in range(a + 1, len(ids))
        if not history.rounds(one, ids[b])
    }
    return [(ids[a], ids[b]) for a, b in cheapest_pairs(len(ids), costs)]
