"""Challenges on an open ladder. Each is a pairing in the round that is open."""

from django.db import transaction

from listbuilder.leagues import loading, mail
from listbuilder.leagues.errors import Refused
from listbuilder.leagues.models import Entry, Pairing, Player, Round
from listbuilder.leagues.services import results, rounds
from listbuilder.leagues.services.log import lock
from rules_engine.league import ladder
from rules_engine.league.model import Game


@transaction.atomic
def challenge(challenger: Entry, defender: Entry, *, by: Player) -> Pairing:
    event = challenger.event
    lock(event)
    round_ = event.rounds.filter(state=Round.State.PUBLISHED).last()
    if round_ is None or not event.is_ladder:
        raise Refused("This event is not open for challenges.")
    a, b = str(challenger.pk), str(defender.pk)
    if reason := ladder.refusal(loading.league_of(event), a, b):
        raise Refused(reason)
    (game,) = rounds.store(round_, [Game(round_.number, a, b, table=rounds.next_table(round_))])
    results.log(game, by, "made the challenge of $a to $b")
    mail.result(game, "a challenge", f"{challenger} has challenged {defender}.", by=by)
    return game


@transaction.atomic
def call_off(game: Pairing, *, by: Player) -> None:
    """The challenger can, or an organiser; the defender cannot duck out."""
    results.hold(game)
    if not game.round.event.is_ladder or game.has_result:
        raise Refused("Only a challenge with no result can be called off.")
    if not by.is_organiser and game.a.player != by:
        raise Refused("Only the challenger or an organiser can call a challenge off.")
    results.log(game, by, "called off the challenge of $a to $b")
    mail.result(game, "a challenge is off", f"{game} has been called off.", by=by)
    game.delete()
