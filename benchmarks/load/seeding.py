"""Fills a store in bulk, with the rows that the pages would have left."""

import itertools
import math
import os
import random
from datetime import timedelta
from pathlib import Path
from uuid import uuid4

from django.db import connection, transaction
from django.test import Client
from django.utils import timezone
from django_tasks_db.models import DBTaskResult

from benchmarks import armies
from benchmarks.load import roles
from listbuilder.accounts.guests import PASSWORD_BACKEND
from listbuilder.accounts.models import User
from listbuilder.battles import armies as fielded
from listbuilder.battles.services import seating
from listbuilder.codices import library
from listbuilder.codices.files import read_path
from listbuilder.codices.importing import import_files
from listbuilder.codices.models import Job, Revision
from listbuilder.leagues.models import ArmyList, Entry, Event, LogLine, Pairing, Player, Round, Seat
from listbuilder.leagues.services import clubs, events
from listbuilder.rosters import services, starting
from listbuilder.rosters.models import Roster, Step
from listbuilder.trials.models import Trial
from rules_engine.formats.battlescribe.roster_reader import read_saved_roster
from rules_engine.roster.document import from_document, to_document
from rules_engine.roster.relink import relink
from tests.battles.measured import start_measured

ROUNDS = 5
PAST_FIELD = 100
"""The players in each past event, which so holds 250 results."""
OTHER_CLUBS = 10
SAVED = armies.SYSTEMS.parent / "rosters" / "9e-chaos-space-marines-2156"
FIELDED = ("lamplighter-companies-1000", "drowned-court-1000")
FACTIONS = [f"Faction {letter}" for letter in "ABCDEFGHIJKL"]


def real_armies():
    """Those of `benchmarks.builder_click`: each one's document, and the path of its data."""
    saved = read_saved_roster("roster.rosz", (SAVED / "roster.rosz").read_bytes()).roster
    found = [
        (saved, SAVED / "data.zip"),
        (armies.heaviest_eleventh()[0], armies.SYSTEMS / "wh40k-11e.zip"),
        (armies.heaviest_heresy()[0], armies.SYSTEMS / "heresy-3e.zip"),
    ]
    return [(to_document(roster), str(path)) for roster, path in found]


@transaction.atomic
def found_club(real=()):
    """The club, its organiser, and the armies that everybody else's are copies of."""
    host = User.objects.create_user("organiser", is_superuser=True)
    clubs.start(host, "Organiser", name="Harbour Wargamers", is_public=True)
    for example in starting.examples().values():
        if example.limit == 1500:
            starting.copy_example(host, example)
    for document, path in real:
        revision = import_files(read_path(Path(path)), origin="Benchmark")[0].revision
        roster = relink(from_document(document), library.game_data(revision))
        services.create(host, roster, revision)


@transaction.atomic
def grow(users, rosters, results):
    """Bring the store up to these figures. Half of the results are the users' own club's."""
    club, luck = _host().club, random.Random(results)
    known = User.objects.filter(username__startswith="user").count()
    made = User.objects.bulk_create(User(username=f"user{n}") for n in range(known, users))
    _players(club, [user.username for user in made], made)
    _copies(list(User.objects.exclude(pk=_host().user_id)), rosters - Roster.objects.count())
    past = Pairing.objects.exclude(round__event__finished_at=None).count()
    wanted = math.ceil((results - past) / (ROUNDS * PAST_FIELD // 2))
    if wanted > 0:
        guests = [f"Visitor {results}-{n}" for n in range(PAST_FIELD + wanted)]
        _players(club, guests)
        others = [clubs.create(name=f"Club {n}", is_public=True) for n in range(OTHER_CLUBS)]
        for other in others:
            _players(other, guests[:PAST_FIELD])
    for n in range(wanted):
        where = others[n // 2 % OTHER_CLUBS] if n % 2 else club
        field = luck.sample(list(where.players.all()), PAST_FIELD)
        start = timezone.now() - timedelta(days=Event.objects.count() + 1)
        event = _event(where, field, start, luck, still_out=False)
        Event.objects.filter(pk=event.pk).update(finished_at=start + timedelta(hours=12))


@transaction.atomic
def morning(users):
    """A new event in its last round, new lists and new battles. Gives what each user must know."""
    host = _host()
    host.club.events.filter(finished_at=None).delete()
    names = [f"user{n}" for n in range(users)]
    players = list(host.club.players.filter(name__in=names).select_related("user").order_by("pk"))
    start = timezone.now() - timedelta(hours=ROUNDS)
    event = _event(host.club, players, start, random.Random(users), still_out=True)
    games = list(Pairing.objects.filter(round__event=event, round__number=ROUNDS))
    people = [
        {"session": _session(player.user), "page": player.get_absolute_url()} for player in players
    ]
    builders = [n for n in range(users) if roles.role_of(n) == roles.BUILDER]
    lists = _copies([players[n].user for n in builders], len(builders))
    for n, roster in zip(builders, lists, strict=True):
        people[n]["roster"] = roster.get_absolute_url()
    for n in range(0, users, 2):
        shared = {"game": games[n // 2].get_absolute_url()}
        if roles.role_of(n) in (roles.AT_TABLE, roles.ON_SCREEN):
            shared["battle"] = _battle(players[n : n + 2], roles.role_of(n)).get_absolute_url()
        people[n].update(shared)
        people[n + 1].update(shared)
    return {
        "club": host.club.get_absolute_url(),
        "event": event.get_absolute_url(),
        "people": people,
        "host": {
            "session": _session(host.user),
            "rosters": [str(roster.pk) for roster in _models()],
        },
    }


def come_to_rest():
    """A store that grew over years would not be catching up with it during the run."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("VACUUM ANALYZE")
            cursor.execute("CHECKPOINT")
    os.sync()


def forget_tasks():
    """Those that a stopped server left unfinished, which the next would take up."""
    for model in (DBTaskResult, Job, Trial):
        model.objects.all().delete()


def census():
    stored = Pairing.objects.filter(state=Pairing.State.CONFIRMED).count()
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT page_count * page_size FROM pragma_page_count(), pragma_page_size()"
            if connection.vendor == "sqlite"
            else "SELECT pg_database_size(current_database())"
        )
        size = cursor.fetchone()[0]
    return {"rosters": Roster.objects.count(), "results": stored, "bytes": size}


def _host():
    return Player.objects.select_related("club", "user").get(user__username="organiser")


def _models():
    return list(Roster.objects.filter(owner__username="organiser").order_by("created_at"))


def _session(user):
    client = Client()
    client.force_login(user, backend=PASSWORD_BACKEND)
    return client.cookies["sessionid"].value


def _players(club, names, users=()):
    Player.objects.bulk_create(
        Player(club=club, name=name, name_key=name.casefold(), user=user)
        for name, user in itertools.zip_longest(names, users)
    )


def _copies(owners, count):
    """Of the organiser's armies in turn, each with the step that made it."""
    copied = ("revision_id", "document", "name", "faction", "catalogue_id", "points", "errors")
    models = [{key: vars(each)[key] for key in (*copied, "points_limit")} for each in _models()]
    made = [
        Roster(uuid4(), owner=owners[n % len(owners)], **models[n % len(models)])
        for n in range(count)
    ]
    Roster.objects.bulk_create(made, 200)
    steps = (Step(None, each.pk, 1, "Create", each.revision_id, each.document) for each in made)
    Step.objects.bulk_create(steps, 200)
    return made


def _event(club, players, start, luck, *, still_out):
    """Opponents are drawn by lot, but in a last round that is `still_out` they sit in order."""
    plan = events.Plan(ROUNDS, starts_at=start, gap=timedelta(hours=1))
    revision = Revision.objects.filter(is_starter=True).first()
    event = events.create(club, plan, by=None, name=f"Open of {start:%d %b %Y}", revision=revision)
    event.rounds.update(state=Round.State.PUBLISHED, lists_revealed=True)
    entries = Entry.objects.bulk_create(
        Entry(event=event, player=player, faction=luck.choice(FACTIONS)) for player in players
    )
    rounds, games = list(event.rounds.all()), []
    for round_ in rounds:
        is_out = still_out and round_.number == ROUNDS
        drawn = entries if is_out else luck.sample(entries, len(entries))
        for table, (a, b) in enumerate(zip(drawn[::2], drawn[1::2], strict=True), 1):
            games.append(game := Pairing(round=round_, table=table, a=a, b=b))
            if not is_out:
                game.state, game.played_at = Pairing.State.CONFIRMED, round_.starts_at
                game.score_a, game.score_b = luck.randrange(21), luck.randrange(21)
    _store(club, event, games)
    if still_out:
        _hand_in(entries, rounds[0])
    return event


def _store(club, event, games):
    Pairing.objects.bulk_create(games)
    Seat.objects.bulk_create(
        Seat(None, game.pk, game.round_id, side)
        for game in games
        for side in (game.a_id, game.b_id)
    )
    LogLine.objects.bulk_create(
        LogLine(None, club.pk, event.pk, game.pk, None, "entered a result")
        for game in games
        if game.is_confirmed
    )


def _hand_in(entries, round_):
    model = _models()[0]
    copied = {key: vars(model)[key] for key in ("revision_id", "document", "name", "points")}
    ArmyList.objects.bulk_create(
        ArmyList(entry=entry, round=round_, version=1, faction=entry.faction, errors=0, **copied)
        for entry in entries
    )


def _battle(players, role):
    if role == roles.ON_SCREEN:
        return start_measured(*(player.user for player in players), fielded=FIELDED)
    offered = fielded.choices(None)
    entrants = [
        seating.Entrant(player.name, player.user, offered[key].report())
        for player, key in zip(players, FIELDED, strict=True)
    ]
    return seating.create(seating.Terms("playtest6"), entrants)
