"""News for players, sent by the task worker once the change is committed, if mail is set up."""

from collections.abc import Iterable
from functools import partial

from django.conf import settings
from django.core.mail import send_mass_mail
from django.db import transaction

from listbuilder.leagues.models import Entry, Event, Pairing, Player, Role, Round
from listbuilder.work.tasks import background

Letter = tuple[Player, str, str]
"""To whom, the subject, and the text."""


@background(queue="errands", seconds=600)
def deliver(letters: list[list[str]]) -> None:
    send_mass_mail((subject, text, None, [address]) for address, subject, text in letters)


def paired(round_: Round, pairings: Iterable[Pairing]) -> None:
    letters = []
    for game in pairings:
        for side, other in ((game.a, game.b), (game.b, game.a)):
            if side:
                text = f"You play {other} at table {game.table}." if other else "You have a bye."
                subject = f"your pairing for round {round_.number}"
                letters.append((side.player, subject, f"{text} {round_.terms}".strip()))
    _send(round_.event, letters)


def withdrawn(round_: Round, pairings: Iterable[Pairing]) -> None:
    subject = f"round {round_.number} is withdrawn"
    text = "Your pairing may change. You will hear when the round is published again."
    _send(round_.event, [(side.player, subject, text) for game in pairings for side in game.sides])


def result(game: Pairing, subject: str, text: str, *, by: Player | None) -> None:
    """To the game's players but for whoever acted; a dispute goes to the organisers too."""
    event = game.round.event
    players = {side.player for side in game.sides}
    if game.state == Pairing.State.DISPUTED:
        players |= set(event.club.players.filter(role__gte=Role.ORGANISER))
    _send(event, [(player, subject, text) for player in players if player != by])


def place_given(entry: Entry) -> None:
    _send(entry.event, [(entry.player, "you have a place", "You are on the list of players.")])


def _send(event: Event, letters: list[Letter]) -> None:
    if not settings.ROLLCALL_SENDS_MAIL:
        return
    readers = event.club.players.filter(wants_mail=True, role__gte=Role.MEMBER)
    addresses = dict(readers.values_list("pk", "user__email"))
    link = settings.ROLLCALL_URL and f"{settings.ROLLCALL_URL}{event.get_absolute_url()}\n\n"
    footer = f"{link}To stop these mails, open your page in {event.club} on Rollcall."
    ready = [
        [address, " ".join(f"{event}: {subject}".split()), f"{text}\n\n{footer}"]
        for player, subject, text in letters
        if (address := addresses.get(player.pk))
    ]
    if ready:
        transaction.on_commit(partial(deliver.enqueue, ready), robust=True)
