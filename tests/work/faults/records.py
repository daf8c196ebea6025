"""Run on the server's database: `seed` stores a club, and `audit` checks what is there."""

import json
import sys
from collections import Counter

ARMIES = {"army": "lamplighter-companies-500", "their_army": "drowned-court-500"}
PLAYERS = 120
UNITS = 400
"""In each catalogue that is imported."""


def seed():
    from django.test import Client

    from listbuilder.accounts.models import User
    from listbuilder.codices.models import Revision
    from listbuilder.leagues.services import clubs, events, importing
    from listbuilder.rosters.starting import examples
    from rules_engine.league.model import Player

    user, client = User.objects.create_user("host", is_superuser=True), Client()
    club = clubs.start(user, "Host", name="Open")
    host, revision = club.players.get(), Revision.objects.first()
    event = events.create(club, events.Plan(3), by=host, name="Open", revision=revision)
    players = [Player(f"player {n}", f"Player {n}") for n in range(PLAYERS)]
    importing.import_players(club, event, players, by=host)
    client.force_login(user, backend="django.contrib.auth.backends.ModelBackend")
    return {
        "session": client.cookies["sessionid"].value,
        "event": event.get_absolute_url(),
        "points": next(iter(examples()[ARMIES["army"]].roster.limits)),
    }


def half_written_rosters():
    from listbuilder.rosters.models import Roster

    for record in Roster.objects.all():
        steps = list(record.steps.all())
        positions = [step.position for step in steps]
        if positions != list(range(record.step - len(steps) + 1, record.step + 1)):
            yield f"a roster at step {record.step} has the steps {positions}"
        elif steps[-1].document != record.document or record.version != record.step:
            yield "a roster is not as its last step left it"
        if record.points_limit not in record.roster.limits.values():
            yield "a roster's summary is not of its document"


def half_written_battles():
    from listbuilder.battles.models import Battle
    from listbuilder.battles.position import Position
    from rules_engine.battle.documents import load_event
    from rules_engine.battle.engine import replay

    for battle in Battle.objects.all():
        steps = list(battle.steps.defer("snapshot"))
        events = [load_event(event) for step in steps for event in step.events]
        if [step.number for step in steps] != list(range(1, battle.last_step + 1)) or not steps:
            yield f"a battle at step {battle.last_step} has {len(steps)} steps"
        elif replay(events) != Position.of(battle).snapshot.state:
            yield "a battle's log does not replay to its state"


def half_written_rounds():
    from listbuilder.leagues.models import LogLine, Round, Seat

    round_ = Round.objects.get(number=1)
    found = round_.pairings.count(), Seat.objects.count()
    if found != ((0, 0) if round_.is_planned else (PLAYERS // 2, PLAYERS)):
        yield f"a round that is {round_.state} has (games, seats) {found}"
    said = Counter(line.action.split()[0] for line in LogLine.objects.all())
    if said["paired"] - said["discarded"] != (not round_.is_planned):
        yield f"the log of a round that is {round_.state} has {said}"


def half_written_imports():
    from listbuilder.codices.models import CodexEntry, Job, Revision

    for revision in Revision.objects.filter(is_starter=False):
        entries = CodexEntry.objects.filter(faction__revision=revision).count()
        if (revision.files.count(), entries) != (2, UNITS):
            yield f"a revision has {revision.files.count()} files and {entries} entries"
    for job in Job.objects.all():
        if job.state == Job.State.DONE and not job.revisions.exists():
            yield "an import is done, and stored nothing"
        if job.is_over == job.uploads.exists():
            yield f"an import that is {job.state} has {job.uploads.count()} uploads"


def audit():
    from django.db import connection, transaction

    checks = half_written_rosters, half_written_battles, half_written_rounds, half_written_imports
    with transaction.atomic(), connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            verdict = cursor.execute("PRAGMA integrity_check").fetchall()
            assert verdict == [("ok",)], verdict
        else:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
        return [fault for check in checks for fault in check()]


if __name__ == "__main__":
    import django

    django.setup()
    print(json.dumps({"seed": seed, "audit": audit}[sys.argv[1]]()))
