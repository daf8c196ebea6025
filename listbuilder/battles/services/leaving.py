"""What becomes of somebody's battles when their account is deleted."""

from contextlib import suppress
from typing import Any

from django.db import transaction
from django.db.models import Q

from listbuilder.accounts.models import User
from listbuilder.accounts.names import Rewrite, renaming
from listbuilder.battles.models import Battle, Seat, Step
from listbuilder.battles.position import Position
from listbuilder.battles.services import playing, seating
from listbuilder.battles.services.record import changing
from rules_engine.battle.commands import Concede
from rules_engine.errors import RollcallError

STAND_IN = "Former player"
STEPS_AT_ONCE = 50


def seats_of(user: User) -> Q:
    """Those that they hold, and those of their league games that the opponent's device holds."""
    return Q(user=user) | Q(entry__player__user=user)


def leave_all(user: User) -> None:
    """Call it in a transaction, while the user's league records are still theirs."""
    theirs = Seat.objects.filter(seats_of(user)).values("battle")
    for key in list(Battle.objects.filter(pk__in=theirs).values_list("pk", flat=True)):
        if battle := Battle.objects.select_for_update().filter(pk=key).first():
            _leave(battle, user)


def _leave(battle: Battle, user: User) -> None:
    shared = battle.pairing_id or any(s.user_id not in (None, user.pk) for s in battle.players)
    held = [seat for seat in battle.players if seat.user_id == user.pk]
    if not (battle.has_begun or battle.pairing_id or any(seat.is_host for seat in held)):
        seating.give_up(battle, [seat.number for seat in held])
        return
    if not battle.has_begun or not shared:
        battle.delete()
        return
    own = [seat for seat in battle.players if _is_named_for(seat, user)]
    if not battle.finished_at and 0 < len(held) < len(battle.players):
        # The game would otherwise wait for them for ever.
        with suppress(RollcallError), transaction.atomic():
            playing.play(battle, Position.of(battle), Concede(held[0].number), by=user)
    with changing(battle):
        battle.seats.filter(user=user).update(invitation="")
        for seat in own:
            _remove_name(battle, seat)


def _is_named_for(seat: Seat, user: User) -> bool:
    named = seat.entry.player.user_id if seat.entry else seat.user_id
    return named == user.pk


def _remove_name(battle: Battle, seat: Seat) -> None:
    """It works on the stored documents, so it needs no rule to be as it was."""
    assert battle.setup is not None
    army = battle.setup["armies"][seat.number]
    others = [each for each in battle.setup["armies"] if each is not army]
    spared = [each["player_name"] for each in others]
    taken = any(name.startswith(STAND_IN) for name in spared)
    stand_in = f"{STAND_IN} {seat.number + 1}" if taken else STAND_IN
    spared += [piece["side"]["name"] for each in others for piece in each["pieces"]]
    rewrite = renaming([army["player_name"]], stand_in, sparing=spared)

    seat.name, seat.army_name = stand_in, f"{stand_in}'s army"  # Armies are named for players too.
    seat.save(update_fields=["name", "army_name"])
    army["player_name"], army["name"] = seat.name, seat.army_name
    for piece in army["pieces"]:
        piece["side"]["name"] = rewrite(piece["side"]["name"])
    if seat.is_host and (drawn := battle.setup.get("layout", {}).get("map")):
        drawn["name"] = rewrite(drawn["name"])
    battle.save(update_fields=["setup"])
    battle.standing, battle.league_fault = rewrite(battle.standing), rewrite(battle.league_fault)
    for start in range(0, battle.last_step + 1, STEPS_AT_ONCE):
        for step in battle.steps.filter(number__range=(start, start + STEPS_AT_ONCE - 1)):
            _rewrite_step(step, rewrite)


def _rewrite_step(step: Step, rewrite: Rewrite) -> None:
    changed = {
        "label": rewrite(step.label),
        "moment": rewrite(step.moment),
        "events": [_rewrite_event(event, rewrite) for event in step.events],
        "snapshot": _in_sentences(step.snapshot, rewrite),
    }
    if pending := step.snapshot.get("pending"):
        changed["snapshot"]["pending"][0] = pending[0]
    if any(getattr(step, column) != value for column, value in changed.items()):
        Step.objects.filter(pk=step.pk).update(**changed)


def _rewrite_event(event: dict[str, Any], rewrite: Rewrite) -> dict[str, Any]:
    return {**_in_sentences(event, rewrite), "kind": event["kind"], "text": rewrite(event["text"])}


def _in_sentences(value: Any, rewrite: Rewrite) -> Any:
    """A single word is left alone: it is an id or a key, and a player may be called “reserve”."""
    if isinstance(value, str):
        return rewrite(value) if " " in value else value
    if isinstance(value, list):
        return [_in_sentences(each, rewrite) for each in value]
    if isinstance(value, dict):
        return {key: _in_sentences(each, rewrite) for key, each in value.items()}
    return value
