"""Pairing a round, changing it by hand, and publishing or withdrawing it.

Each call names its round, so a second press finds the work done. Calls queue on the event's row;
behind that, the constraints on `Round`, `Pairing` and `Seat` refuse a round made twice.
"""

from collections.abc import Iterable
from random import Random

from django.db import transaction
from django.db.models import Max

from listbuilder.leagues import loading, mail
from listbuilder.leagues.errors import Refused
from listbuilder.leagues.history import History
from listbuilder.leagues.models import Entry, Event, Pairing, Player, Round, Seat
from listbuilder.leagues.services import events, results
from listbuilder.leagues.services.log import lock, note
from rules_engine.league import knockout, round_robin, swaps, swiss
from rules_engine.league import model as engine
from rules_engine.league.standings import standings


@transaction.atomic
def pair(
    event: Event, number: int, *, by: Player | None, cut: int = 0, anyway: bool = False
) -> Round:
    """Put round `number` in preview. `cut` starts a top cut of that many players with it.

    `anyway` lets a Swiss round be paired while earlier games are still out.
    """
    lock(event)
    round_ = events.add_round(event, number, by=by)
    if not round_.is_planned:
        return round_
    if event.rounds.filter(number__lt=number).exclude(state=Round.State.PUBLISHED).exists():
        raise Refused("Publish the rounds before this one first.")
    if event.is_ladder:
        _set_state(round_, Round.State.PUBLISHED, by, "opened")
        return round_
    in_knockout = bool(cut or event.knockout_from or event.format == Event.Format.KNOCKOUT)
    if in_knockout or (event.format == Event.Format.SWISS and not anyway):
        _require_results(event)
    if in_knockout and not event.knockout_from:
        _draw(event, number, cut)
    store(round_, _propose(event))
    _set_state(round_, Round.State.PREVIEW, by, "paired")
    return round_


@transaction.atomic
def publish(round_: Round, *, by: Player | None) -> None:
    _hold(round_)
    if round_.is_published:
        return
    if round_.is_planned:
        raise Refused(f"{round_} has no pairings to publish.")
    pairings = loading.pairings_of(round_)
    for side in (side for game in pairings if not game.has_result for side in game.sides):
        if not side.is_playing:
            raise Refused(f"{side} has dropped. Swap them out, or discard this and pair again.")
    _set_state(round_, Round.State.PUBLISHED, by, "published")
    mail.paired(round_, pairings)


@transaction.atomic
def withdraw(round_: Round, *, by: Player) -> None:
    """Back to preview. Its results are kept, and count again when it is published."""
    _hold(round_)
    if not round_.is_published:
        return
    if round_.event.rounds.filter(number__gt=round_.number).exclude(state="planned").exists():
        raise Refused("Only the latest round can be withdrawn. Discard the later ones first.")
    round_.clock_ends_at = round_.clock_paused_at = None
    _set_state(round_, Round.State.PREVIEW, by, "withdrew")
    mail.withdrawn(round_, loading.pairings_of(round_))


@transaction.atomic
def discard(round_: Round, *, by: Player) -> None:
    """Forget a preview. Any result that goes with it is written to the log."""
    _hold(round_)
    event = round_.event
    if round_.is_published:
        raise Refused(f"{round_} is published. Withdraw it first.")
    if round_.is_planned:
        return
    for game in loading.pairings_of(round_):
        if game.has_result:
            results.log(game, by, f"discarded the result {results.of(game).words}")
    round_.pairings.all().delete()
    if event.knockout_from == round_.number:
        event.entries.update(seed=None)
        event.knockout_from = None
    event.seed += 1
    event.save(update_fields=["knockout_from", "seed"])
    _set_state(round_, Round.State.PLANNED, by, "discarded the pairings of")


@transaction.atomic
def swap(round_: Round, one: Entry, other: Entry, *, by: Player) -> None:
    """Two players change seats. Either may have the bye or no game. In a draw they change seeds."""
    _hold(round_)
    event, both = round_.event, {one.pk, other.pk}
    pairings = loading.pairings_of(round_)
    touched = [game for game in pairings if both & {game.a_id, game.b_id}]
    if event.is_ladder or one == other or not touched or one.is_waiting or other.is_waiting:
        raise Refused("Choose two different players, at least one of them paired in this round.")
    if any(game.has_result for game in touched):
        raise Refused("A game that has a result cannot change its players. Clear the result first.")
    if event.is_knockout_in(round_.number):
        _swap_seeds(round_, one, other)
    else:
        swapped = swaps.swap(loading.games_of(round_, touched), str(one.pk), str(other.pk))
        _replace(round_, touched, swapped)
    note(event, by, f"swapped $a and $b in round {round_.number}", one.player, other.player)


@transaction.atomic
def seat(round_: Round, entry: Entry, *, by: Player) -> None:
    """Add a late entry to a paired round: against whoever has the bye, or else with the bye."""
    _hold(round_)
    event, pairings = round_.event, loading.pairings_of(round_)
    if any(entry in game.sides for game in pairings):
        return
    if round_.is_planned or event.is_ladder or event.is_knockout_in(round_.number):
        raise Refused("A player can be added only to a Swiss or all-play-all round that is paired.")
    if not entry.is_playing:
        raise Refused(f"{entry} has no place in the event.")
    byes = [game for game in pairings if game.b is None and game.a.is_playing][:1]
    game = engine.Game(round_.number, str(entry.pk))
    if byes:
        game = engine.Game(round_.number, str(byes[0].a_id), game.a, table=next_table(round_))
    _replace(round_, byes, [game])
    note(event, by, f"added $a to round {round_.number}", entry.player)


def warnings(round_: Round, pairings: list[Pairing]) -> list[str]:
    """What an organiser should know before publishing these games."""
    event = round_.event
    league, games = loading.league_of(event, to_pair=True), loading.games_of(round_, pairings)
    if league.knockout:
        return []
    found = swaps.warnings(league, games)
    if event.format == Event.Format.SWISS:
        found += [f"{clash}." for clash in swiss.clashes(league, games, _options(event))]
    return found


def next_table(round_: Round) -> int:
    return int(round_.pairings.aggregate(last=Max("table"))["last"] or 0) + 1


def store(round_: Round, games: Iterable[engine.Game]) -> list[Pairing]:
    """Unreported games as rows. A bye needs no result."""
    pairings = Pairing.objects.bulk_create(
        Pairing(
            round=round_,
            table=game.table if game.b else None,
            a_id=int(game.a),
            b_id=int(game.b) if game.b else None,
            state=Pairing.State.OPEN if game.b else Pairing.State.CONFIRMED,
        )
        for game in games
    )
    if not round_.event.is_ladder:
        Seat.objects.bulk_create(
            Seat(pairing=game, round=round_, entry_id=side)
            for game in pairings
            for side in (game.a_id, game.b_id)
            if side
        )
    return pairings


def _replace(round_: Round, old: list[Pairing], games: Iterable[engine.Game]) -> None:
    """New rows, so that a result typed for the old pairing cannot land on the new one."""
    round_.pairings.filter(pk__in=[game.pk for game in old]).delete()
    stored = store(round_, games)
    if round_.is_published:
        mail.paired(round_, stored)


def _propose(event: Event) -> tuple[engine.Game, ...]:
    league = loading.league_of(event, to_pair=True)
    if league.knockout:
        return knockout.pair(league).games
    if event.format == Event.Format.ROUND_ROBIN:
        return round_robin.pair(league, vary_tables=event.vary_tables).games
    return swiss.pair(league, loading.scoring_of(event), _options(event), seed=event.seed).games


def _options(event: Event) -> swiss.Options:
    return swiss.Options(event.teams_apart, event.factions_apart, event.vary_tables)


def _draw(event: Event, number: int, cut: int) -> None:
    """Seed a top cut by the standings, and a knockout by club rating and then by lot."""
    league = loading.league_of(event, to_pair=True)
    table = standings(league, loading.scoring_of(event))
    seeds = [int(row.player.id) for row in table if row.player.plays_in(number)]
    if number == 1:
        rated = {int(each.player): each.rating for each in History(event.club).ratings}
        players = dict(event.entries.values_list("pk", "player"))
        Random(event.seed).shuffle(seeds)
        seeds.sort(key=lambda entry: -rated.get(players[entry], 0))
    seeded = [Entry(pk=entry, seed=n) for n, entry in enumerate(seeds[: cut or None], 1)]
    Entry.objects.bulk_update(seeded, ["seed"], batch_size=200)
    event.knockout_from = number
    event.save(update_fields=["knockout_from"])


def _swap_seeds(round_: Round, one: Entry, other: Entry) -> None:
    event = round_.event
    begun = round_.pairings.exclude(b=None).exclude(state=Pairing.State.OPEN).exists()
    if begun or not round_.is_preview or event.knockout_from != round_.number:
        raise Refused("A bracket can be changed only in the preview of its first round.")
    seeds = dict(event.entries.values_list("pk", "seed"))
    event.entries.filter(pk=one.pk).update(seed=seeds[other.pk])
    event.entries.filter(pk=other.pk).update(seed=seeds[one.pk])
    round_.pairings.all().delete()
    store(round_, _propose(event))


def _require_results(event: Event) -> None:
    out = Pairing.objects.filter(round__event=event).exclude(state=Pairing.State.CONFIRMED).count()
    if out:
        games = "1 game has" if out == 1 else f"{out} games have"
        raise Refused(f"{games} no confirmed result yet.")


def _hold(round_: Round) -> None:
    event = round_.event
    lock(event)
    round_.refresh_from_db(fields=["state", "clock_ends_at", "clock_paused_at"])


def _set_state(round_: Round, state: Round.State, by: Player | None, verb: str) -> None:
    round_.state = state
    round_.save(update_fields=["state", "clock_ends_at", "clock_paused_at"])
    note(round_.event, by, f"{verb} round {round_.number}")
