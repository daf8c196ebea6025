"""A league game played as a battle: who sits where, with which lists, and the result sent back."""

from django.db import transaction

from listbuilder.accounts.models import User
from listbuilder.battles.models import Battle, Seat
from listbuilder.battles.services.record import Refused
from listbuilder.leagues.models import Entry, Pairing
from listbuilder.leagues.services import lists, results
from rules_engine.battle import state as keys
from rules_engine.battle.game import Game
from rules_engine.errors import RollcallError
from rules_engine.rulesets import Report


def handed_in(entry: Entry, pairing: Pairing) -> Report | None:
    army = lists.list_for(entry, pairing.round)
    return lists.report_for(army) if army else None


def lists_are_hidden(pairing: Pairing) -> bool:
    """If so, only the two players' own accounts may open a battle, which shows both lists."""
    round_ = lists.list_round(pairing.round)
    return round_ is not None and not round_.lists_are_shown


def is_current(battle: Battle, pairing: Pairing) -> bool:
    """Whether the pairing is still between those who sat down to it."""
    return [seat.entry_id for seat in battle.players] == [pairing.a_id, pairing.b_id]


def send_result(battle: Battle, game: Game, by: User | None) -> None:
    """While `changing` a battle that has ended. A refusal is kept, and the battle ends anyway."""
    pairing = battle.pairing
    if pairing is None or not is_current(battle, pairing):
        return
    try:
        with transaction.atomic():
            reporter = pairing.sides[_reporter(battle, pairing, by).number].player
            results.report(pairing, _result(game), by=reporter)
    except RollcallError as refusal:
        battle.league_fault = str(refusal)


def _reporter(battle: Battle, pairing: Pairing, by: User | None) -> Seat:
    """A link proves nobody's identity, so a guest's last move is reported in the host's name.

    Otherwise a host who also took the other seat could confirm their own report.
    """
    users = [side.player.user_id for side in pairing.sides]
    own = [seat for seat in battle.players if by and users[seat.number] == by.pk]
    return own[0] if own else next(seat for seat in battle.players if seat.is_host)


def _result(game: Game) -> results.Result:
    scores = [game.victory_points(player) for player in game.players]
    kills = [game.rules.kill_points(game, player) for player in game.players]
    winners = game.get(keys.WINNERS)
    if not winners and scores[0] != scores[1]:
        raise Refused(
            "The battle is a draw, but the league would take its unequal scores for a win. "
            "Report equal scores there."
        )
    against_score = len(winners) == 1 and scores[winners[0]] <= scores[game.after(winners[0])]
    winner = "ab"[winners[0]] if against_score else ""
    return results.Result(scores[0], scores[1], kills[0], kills[1], winner=winner)
