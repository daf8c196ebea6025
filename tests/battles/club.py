"""A league with one published game."""

from listbuilder.leagues.models import Club, Entry, Event, Pairing, Round
from listbuilder.leagues.scoring import to_document
from listbuilder.leagues.services import lists
from listbuilder.rosters.starting import examples
from rules_engine.league.scoring import Scoring
from tests.battles.devices import ARMIES


def league_game(revision, users, *, with_lists=True, revealed=True):
    club = Club.objects.create(name="Tin Soldiers", slug="tin")
    event = Event.objects.create(
        club=club,
        name="Spring",
        revision=revision,
        ruleset="playtest6",
        scoring=to_document(Scoring()),
    )
    round_ = event.rounds.create(number=1, points_limit=500, takes_lists=with_lists)
    entries = []
    for user, army in zip(users, ARMIES.values(), strict=True):
        name = user.username.title()
        player = club.players.create(user=user, name=name, name_key=user.username)
        entries.append(Entry.objects.create(event=event, player=player))
        if with_lists:
            lists.hand_in(entries[-1], round_, examples()[army].roster, by=player)
    round_.state, round_.lists_revealed = Round.State.PUBLISHED, revealed
    round_.save()
    return Pairing.objects.create(round=round_, table=1, a=entries[0], b=entries[1])
